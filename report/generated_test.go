// These runs are long, and would show the race detector nothing new.

//go:build !race

package report_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

var generated = flag.Int("models", 20, "how many random models to check the bottleneck of")

// A stage is one station of a random model.
type stage struct {
	name    string
	units   int
	time    random.Distribution
	mean    float64
	room    int  // before it; 0 for no limit
	frail   bool // it breaks down
	helped  bool // it needs the shared operator first
	skipped float64
}

func randomStages(r *rand.Rand) []stage {
	stages := make([]stage, 2+r.IntN(4))
	for i := range stages {
		s := stage{name: fmt.Sprint("s", i+1), units: []int{1, 1, 2, 4}[r.IntN(4)], room: []int{0, 1, 2, 5}[r.IntN(4)], frail: r.IntN(6) == 0, helped: r.IntN(4) == 0}
		s.time = []random.Distribution{random.Exponential(1), random.Uniform(0.5, 1.5), random.LogNormal(1, 1.5), random.Constant(1)}[r.IntN(4)]
		s.mean, s.skipped = float64(s.units)*(0.2+0.7*r.Float64()), []float64{0, 0, 0.3}[r.IntN(3)]
		stages[i] = s
	}
	return stages
}

// randomSubject returns a line of stations with blocking, breakdowns and a shared operator. Its
// jobs are either entities, which arrive or are fixed in number, or items between processes.
func randomSubject(seed uint64) subject {
	r := rand.New(rand.NewPCG(seed, 0))
	stages, style, setup, crowd := randomStages(r), r.IntN(3), 0.1+0.3*r.Float64(), 4+r.IntN(20)
	work := func(t *trial) (visits []func(*proc.Process), pools []*resource.Storage) {
		operator := resource.NewFacility(t.Sim, "operator")
		for _, s := range stages {
			mean, pool := s.mean*t.pace(s.name), resource.NewStorage(t.Sim, s.name, s.units)
			if s.frail {
				pool.Breakdowns(random.Exponential(40), random.Exponential(4))
			}
			help := func(*proc.Process) {}
			if s.helped {
				time := t.time("operator", setup)
				help = func(p *proc.Process) { operator.Use(p, time(p)) }
			}
			pools, visits = append(pools, pool), append(visits, func(p *proc.Process) {
				if p.Draw(random.Uniform(0, 1)) >= s.skipped {
					help(p)
					p.Advance(mean * p.Draw(s.time))
				}
			})
		}
		return visits, pools
	}
	entities := func(t *trial) func(*proc.Process) {
		visits, pools := work(t)
		var buffers []*resource.Storage
		for i, s := range stages {
			if s.room == 0 || i == 0 {
				s.room = math.MaxInt32
			}
			buffers = append(buffers, resource.NewStorage(t.Sim, "before "+s.name, s.room))
		}
		return func(p *proc.Process) {
			for i, pool := range pools {
				if buffers[i].Enter(p, 1); i > 0 {
					pools[i-1].Leave(p, 1)
				}
				pool.Enter(p, 1)
				buffers[i].Leave(p, 1)
				visits[i](p)
			}
			pools[len(pools)-1].Leave(p, 1)
		}
	}
	switch style {
	case 0:
		return subject{name: "open", goal: shortStays, build: func(t *trial) { t.arrivals(1, entities(t)) }}
	case 1:
		return subject{name: "closed", goal: mostDone, build: func(t *trial) {
			life := entities(t)
			t.repeat("job", crowd, func(p *proc.Process) { life(p); t.finish(0) })
		}}
	}
	return subject{name: "processes", goal: mostDone, build: func(t *trial) {
		visits, pools := work(t)
		queues := make([]*chain.Queue[int], len(stages))
		for i, s := range stages[1:] {
			queues[i+1] = chain.NewQueue[int](t.Sim, "before "+s.name, chain.Capacity(1+s.room))
		}
		for i, s := range stages {
			t.repeat(s.name, s.units, func(p *proc.Process) {
				if i > 0 {
					queues[i].Get(p)
				}
				pools[i].Enter(p, 1)
				visits[i](p)
				if pools[i].Leave(p, 1); i+1 < len(stages) {
					queues[i+1].Put(p, 0)
				} else {
					t.finish(0)
				}
			})
		}
	}}
}

// What is named may fall short of the best by the experiment's own error, which is taken as a tenth.
func TestBottlenecksOfRandomModels(t *testing.T) {
	var verdicts, bests, wrong, clear, clearNamed int
	for seed := range uint64(*generated) {
		s := randomSubject(seed)
		r, _, _ := s.run(t, 1, 2000, "")
		name := named(r.Verdict())
		if name == "" && *generated < 100 {
			continue
		}
		gains := s.gains(t, min(20_000, 250*float64(*generated)))
		most, second := gains[best(gains)], 0.0
		for thing, gain := range gains {
			if thing != best(gains) {
				second = max(second, gain)
			}
		}
		if most > 3*second && most > 0.08 {
			if clear++; name != "" {
				clearNamed++
			}
		}
		if name == "" {
			continue
		}
		if verdicts++; name == best(gains) {
			bests++
		} else if gains[name] < 0.9*most {
			wrong++
			t.Logf("model %d, %s: %v But relief gains %v", seed, s.name, r.Verdict(), gains)
		}
	}
	t.Logf("%d of %d models have a verdict, and %d name the best relief; %d of the %d with one clear best have a verdict",
		verdicts, *generated, bests, clearNamed, clear)
	if verdicts < *generated/4 || wrong > 1+verdicts/30 {
		t.Errorf("%d verdicts, of which %d are wrong", verdicts, wrong)
	}
}
