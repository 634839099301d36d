package calibration

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
)

// A problem is a search whose truth is known. The search was tuned on the project, and must
// not be tuned on the others. They draw their runs directly, to be cheap.
type problem struct {
	name  string
	sweep []experiment.Axis
	limit float64 // on the tally "lost", if not 0
	run   func(*proc.Sim, experiment.Scenario)
	truth func(experiment.Scenario) (cost, lost float64)
	least float64 // the true cost of the best scenario that meets the limit
}

func (p problem) study() experiment.Study {
	s := experiment.Study{Sweep: p.sweep, Build: p.run, Goal: experiment.Minimize, Measures: []experiment.Measure{{Statistic: "cost.mean"}}}
	if p.limit != 0 {
		s.SubjectTo = []experiment.Limit{experiment.AtMost("lost.mean", p.limit)}
	}
	return s
}

// tasks are the arcs of a project's network, each after all that lead to it. A task
// takes an exponential time, and costs its price divided by its mean.
var tasks = [...]struct {
	name     string
	from, to int
	price    float64
}{
	{"a", 0, 1, 1}, {"b", 0, 2, 4}, {"c", 1, 2, 0.5}, {"d", 1, 3, 2}, {"e", 2, 3, 1},
	{"f", 2, 4, 3}, {"g", 3, 4, 0.3}, {"h", 3, 5, 6}, {"i", 4, 5, 1}, {"j", 1, 5, 2},
}

// projectCost is the mean length of some projects, plus the cost of their tasks.
func projectCost(s experiment.Scenario, projects int, exponential func() float64) (cost float64) {
	var means [len(tasks)]float64
	for i, task := range tasks {
		means[i] = s.Number(task.name)
		cost += task.price / means[i]
	}
	for range projects {
		var reached [6]float64
		for i, task := range tasks {
			reached[task.to] = max(reached[task.to], reached[task.from]+means[i]*exponential())
		}
		cost += reached[5] / float64(projects)
	}
	return cost
}

const manyProjects = 100_000

var manyDraws = sync.OnceValue(func() []float64 {
	draws, stream := make([]float64, manyProjects*len(tasks)), new(random.Stream)
	stream.Seed(1, 2)
	for i := range draws {
		draws[i] = -math.Log(1 - stream.Float64())
	}
	return draws
})

// project has ten real parameters. Its truth is the mean of 100,000 projects.
func project() problem {
	p := problem{name: "project", least: 19.761}
	for _, task := range tasks {
		p.sweep = append(p.sweep, experiment.Between(task.name, 0.1, 8))
	}
	p.run = func(sim *proc.Sim, s experiment.Scenario) {
		stream := sim.Stream("tasks")
		sim.Tally("cost").Add(projectCost(s, 20, func() float64 { return -math.Log(1 - stream.Float64()) }))
	}
	p.truth = func(s experiment.Scenario) (float64, float64) {
		draws, i := manyDraws(), -1
		return projectCost(s, manyProjects, func() float64 { i++; return draws[i] }), 0
	}
	return p
}

// callCentre is M/M/c/K with 12 calls a minute, of which at most 2% may be lost. Agents
// cost more the faster they are, and so do places to wait and the time spent in them.
func callCentre() problem {
	const calls, events = 12.0, 4000
	read := func(s experiment.Scenario) (agents, places int, speed, fixed float64, shares []float64) {
		agents, places, speed = int(s.Number("agents")), int(s.Number("places")), s.Number("speed")
		shares = []float64{1}
		total := 1.0
		for n := 1; n <= agents+places; n++ {
			shares = append(shares, shares[n-1]*calls/(speed*float64(min(n, agents))))
			total += shares[n]
		}
		for n := range shares {
			shares[n] /= total
		}
		return agents, places, speed, float64(agents)*(10+6*speed*speed) + 1.5*float64(places), shares
	}
	return problem{
		name: "call centre", limit: 0.02, least: 231.92,
		sweep: []experiment.Axis{experiment.Range("agents", 1, 40), experiment.Range("places", 0, 60), experiment.Between("speed", 0.3, 3)},
		// The chain starts in its steady state, and steps at a constant rate.
		run: func(sim *proc.Sim, s experiment.Scenario) {
			agents, places, speed, fixed, shares := read(s)
			stream, n := sim.Stream("calls"), 0
			for u := stream.Float64() - shares[0]; u > 0 && n < agents+places; u -= shares[n] {
				n++
			}
			waiting, full := 0, 0
			for range events {
				if waiting += max(0, n-agents); n == agents+places {
					full++
				}
				if u := stream.Float64()*(calls+speed*float64(agents)) - calls; u < 0 {
					n = min(n+1, agents+places)
				} else if u < speed*float64(min(n, agents)) {
					n--
				}
			}
			sim.Tally("cost").Add(fixed + 2*float64(waiting)/events)
			sim.Tally("lost").Add(float64(full) / events)
		},
		truth: func(s experiment.Scenario) (cost, lost float64) {
			agents, places, _, cost, shares := read(s)
			for n, share := range shares {
				cost += 2 * share * float64(max(0, n-agents))
			}
			return cost, shares[agents+places]
		},
	}
}

// maintenance replaces a part at a set age, or when it fails. It has two named
// parameters, a real one and a whole one. Its truth is by renewal theory.
func maintenance() problem {
	parts := map[string]struct{ shape, scale, price float64 }{
		"plain": {1.5, 60, 30}, "coated": {2.5, 80, 55}, "forged": {4, 70, 60}, "ceramic": {1.8, 190, 120}, "rebuilt": {3, 40, 28},
	}
	oils := map[string]struct{ life, perDay float64 }{"mineral": {1, 0.1}, "synthetic": {1.25, 0.3}, "grease": {0.85, 0.02}}
	read := func(s experiment.Scenario) (shape, scale, age, price, breakdown, perDay float64) {
		part, oil, crew := parts[s.Value("part")], oils[s.Value("oil")], s.Number("crew")
		return part.shape, part.scale * oil.life, s.Number("age"), part.price, 80 + 900/crew, oil.perDay + 0.04*crew
	}
	meanLife := func(shape, scale, age float64) (life float64) {
		const steps = 200
		for i := range steps {
			life += math.Exp(-math.Pow((float64(i)+0.5)*age/steps/scale, shape)) * age / steps
		}
		return life
	}
	return problem{
		name: "maintenance", least: 2.0086,
		sweep: []experiment.Axis{
			experiment.Vary("part", "plain", "coated", "forged", "ceramic", "rebuilt"),
			experiment.Vary("oil", "mineral", "synthetic", "grease"), experiment.Between("age", 5, 250), experiment.Range("crew", 1, 20),
		},
		run: func(sim *proc.Sim, s experiment.Scenario) {
			shape, scale, age, price, breakdown, perDay := read(s)
			stream, spent, days := sim.Stream("lives"), 0.0, 0.0
			for range 500 {
				life := scale * math.Pow(-math.Log(1-stream.Float64()), 1/shape)
				if spent, days = spent+price, days+min(life, age); life < age {
					spent += breakdown
				}
			}
			sim.Tally("cost").Add(perDay + spent/days)
		},
		truth: func(s experiment.Scenario) (float64, float64) {
			shape, scale, age, price, breakdown, perDay := read(s)
			return perDay + (price+breakdown*(1-math.Exp(-math.Pow(age/scale, shape))))/meanLife(shape, scale, age), 0
		},
	}
}

// spares has a whole stock level for each of nine parts. Each has a Poisson demand while it is
// being resupplied, and the plant stands still whenever any is short.
func spares() problem {
	parts := [...]struct{ demand, holding float64 }{{2, 9}, {11, 1}, {5, 4}, {16, 2}, {1, 20}, {8, 0.5}, {3, 3}, {13, 5}, {6, 7}}
	const standstill, perShortage, periods = 900, 40, 400
	read := func(s experiment.Scenario) (holding float64, enough [len(parts)]float64) {
		for i, part := range parts {
			level := s.Number(fmt.Sprint("part", i))
			holding, enough[i] = holding+part.holding*level, distuv.Poisson{Lambda: part.demand}.CDF(level)
		}
		return holding, enough
	}
	p := problem{name: "spares", least: 511.64}
	for i := range parts {
		p.sweep = append(p.sweep, experiment.Range(fmt.Sprint("part", i), 0, 40))
	}
	p.run = func(sim *proc.Sim, s experiment.Scenario) {
		cost, enough := read(s)
		stream := sim.Stream("demands")
		for range periods {
			short := 0.0
			for _, chance := range enough {
				if stream.Float64() >= chance {
					short++
				}
			}
			cost += (standstill*min(short, 1) + perShortage*short) / periods
		}
		sim.Tally("cost").Add(cost)
	}
	p.truth = func(s experiment.Scenario) (float64, float64) {
		cost, enough := read(s)
		running := 1.0
		for _, chance := range enough {
			cost, running = cost+perShortage*(1-chance), running*chance
		}
		return cost + standstill*(1-running), 0
	}
	return p
}
