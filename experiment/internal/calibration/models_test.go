package calibration

import (
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

type (
	study    = experiment.Study
	scenario = experiment.Scenario
	life     = func(*proc.Process)
)

var unit = random.Exponential(1)

func poisson(rate float64) random.Arrivals { return random.Every(random.Exponential(1 / rate)) }

func measure(statistic string) []experiment.Measure {
	return []experiment.Measure{{Statistic: statistic}}
}

func with(s study, amend func(*study)) study {
	amend(&s)
	return s
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// A way is one server of rate 1, made of some component that is named x. It returns a
// job's life. Fed at a rate ρ below 1, its figure has the true mean that truth gives.
type way struct {
	name   string
	build  func(*proc.Sim) life
	figure string
	truth  func(ρ float64) float64
}

// inSystem and inLine are the mean numbers in M/M/1.
func inSystem(ρ float64) float64 { return ρ / (1 - ρ) }
func inLine(ρ float64) float64   { return ρ * inSystem(ρ) }

// ticking calls turn at rate 1. If each turn lets one job go, the line is all of M/M/1.
func ticking(sim *proc.Sim, turn life) {
	sim.Spawn("server", func(p *proc.Process) {
		for {
			p.Advance(p.Draw(unit))
			turn(p)
		}
	})
}

func facility(sim *proc.Sim) life {
	x := resource.NewFacility(sim, "x")
	return func(p *proc.Process) { x.Use(p, p.Draw(unit)) }
}

var ways = []way{
	{"facility", facility, "x.mean_wait", inSystem},
	{"storage", func(sim *proc.Sim) life {
		x := resource.NewStorage(sim, "x", 3, resource.LIFO())
		return func(p *proc.Process) { x.Use(p, 2, p.Draw(unit)) }
	}, "x.mean_queue", inLine},
	{"processor", func(sim *proc.Sim) life {
		x := resource.NewProcessor(sim, "x", 1)
		return func(p *proc.Process) { x.Use(p, p.Draw(unit)) }
	}, "x.mean_jobs", inSystem},
	{"team", func(sim *proc.Sim) life {
		x := resource.NewTeam(sim, "x")
		x.Add("member", "skill")
		return func(p *proc.Process) { x.For("skill").Use(p, p.Draw(unit)) }
	}, "x/skill.mean_queue", inLine},
	{"stock", func(sim *proc.Sim) life {
		x := resource.NewStock(sim, "x", 1)
		return func(p *proc.Process) {
			x.Attach(p, 1)
			p.Advance(p.Draw(unit))
			x.Detach(p, 1)
		}
	}, "x.mean_level", func(ρ float64) float64 { return 1 - ρ }},
	{"gate", func(sim *proc.Sim) life {
		x := resource.NewGate(sim, "x")
		x.Close()
		ticking(sim, func(*proc.Process) { x.Admit(1) })
		return x.Pass
	}, "x.mean_queue", inSystem},
	{"user chain", func(sim *proc.Sim) life {
		x := chain.NewUserChain(sim, "x")
		ticking(sim, func(*proc.Process) { x.Unlink(1) })
		return x.Link
	}, "x.mean_queue", inSystem},
	{"items", func(sim *proc.Sim) life {
		x := chain.NewQueue[int](sim, "x")
		ticking(sim, func(*proc.Process) { x.TryGet() })
		return func(p *proc.Process) { x.Put(p, 1) }
	}, "x.mean_queue", inSystem},
	{"getters", func(sim *proc.Sim) life {
		x := chain.NewQueue[int](sim, "x")
		x.TryPut(1)
		return func(p *proc.Process) {
			token := x.Get(p)
			p.Advance(p.Draw(unit))
			x.Put(p, token)
		}
	}, "x.get_wait", inSystem},
	{"putters", func(sim *proc.Sim) life {
		x := chain.NewQueue[int](sim, "x", chain.Capacity(1))
		ticking(sim, func(*proc.Process) { x.TryGet() })
		return func(p *proc.Process) { x.Put(p, 1) }
	}, "x.put_wait", inSystem},
	{"attendees", func(sim *proc.Sim) life {
		x := chain.NewMeeting[int](sim, "x")
		ticking(sim, func(p *proc.Process) { x.LeadWithin(p, 0, func(int) {}) })
		return func(p *proc.Process) { x.Attend(p, 1) }
	}, "x.mean_queue", inSystem},
	{"leaders", func(sim *proc.Sim) life {
		x := chain.NewMeeting[int](sim, "x")
		ticking(sim, func(p *proc.Process) { x.AttendWithin(p, 1, 0) })
		return func(p *proc.Process) { x.Lead(p, func(int) {}) }
	}, "x.leader_mean_queue", inSystem},
	{"condition", func(sim *proc.Sim) life {
		busy := false
		return func(p *proc.Process) {
			p.Await(func() bool { return !busy })
			busy = true
			p.Advance(p.Draw(unit))
			busy = false
		}
	}, "job.mean_present", inSystem},
	{"unnamed line", func(sim *proc.Sim) life {
		x := resource.NewFacility(sim, "")
		return func(p *proc.Process) { x.Use(p, p.Draw(unit)) }
	}, "job.mean_time", func(ρ float64) float64 { return 1 / (1 - ρ) }},
	{"own component", func(sim *proc.Sim) life {
		x := inbox{stats.NewLevel(sim.Now, 0)}
		sim.Register(x)
		ticking(sim, func(*proc.Process) { x.Set(max(0, x.Value()-1)) })
		return func(*proc.Process) { x.Add(1) }
	}, "x.usual", inSystem},
}

// inbox is a user's own component, whose figures have names that nothing else knows.
type inbox struct{ *stats.Level }

func (x inbox) ResetStats() { x.Reset() }

func (x inbox) Record() stats.Record {
	return stats.Record{Kind: "inbox", Name: "x", Values: []stats.Value{
		stats.Figure("unread", stats.Backlog, x.Value()),
		stats.Figure("usual", stats.MeanBacklog, x.Mean()),
		stats.Figure("worst", stats.PeakBacklog, x.Max()),
	}}
}

func (w way) study(load, warmup, until float64) study {
	return study{Warmup: warmup, Until: until, Measures: measure(w.figure), Build: func(sim *proc.Sim, _ scenario) {
		sim.Source("job", poisson(load), w.build(sim))
	}}
}

func mm1(load, warmup, until float64) study { return ways[0].study(load, warmup, until) }

// stopped is the study with a model that ends its own runs, so that they cannot be watched.
func stopped(s study) study {
	build, until := s.Build, s.Until
	s.Until, s.Build = math.Inf(1), func(sim *proc.Sim, sc scenario) {
		build(sim, sc)
		sim.At(until, sim.Stop)
	}
	return s
}

// mg1 has arrivals at rate 1.
func mg1(service random.Distribution) study {
	return study{Warmup: 200, Until: 2200, Measures: measure("x.mean_wait"), Build: func(sim *proc.Sim, _ scenario) {
		x := resource.NewFacility(sim, "x")
		sim.Source("job", poisson(1), func(p *proc.Process) { x.Use(p, p.Draw(service)) })
	}}
}

// program is a study of a GPSS program, whose parameters are those of the sweep.
func program(text, statistic string, sweep ...experiment.Axis) study {
	parsed := must(gpss.Parse("trial.gps", []byte(text), gpss.Options{}))
	return study{Sweep: sweep, Measures: measure(statistic), Drive: func(sim *proc.Sim, s scenario) ([]stats.Record, error) {
		settings := gpss.Settings{Independent: true, Set: map[string]float64{}}
		for _, axis := range sweep {
			settings.Set[axis.Name] = s.Number(axis.Name)
		}
		result, err := parsed.Run(sim, settings)
		if err != nil {
			return nil, err
		}
		return result.Records, nil
	}}
}

// gpssServer is M/M/1 in GPSS, with some blocks before the SEIZE and after it.
func gpssServer(before, after, statistic string, load, warmup, until float64) study {
	return program(fmt.Sprintf(`
		GENERATE  (EXPONENTIAL(1,0,%v))
		%s
		SEIZE     Desk
		%s
		ADVANCE   (EXPONENTIAL(2,0,1))
		RELEASE   Desk
		TERMINATE
		GENERATE  %v
		TERMINATE 1
		START     1,NP
		RESET
		START     %v`, 1/load, before, after, warmup, until/warmup-1), statistic)
}

// observing has a scenario for each of the parameters, and one observation in each run.
func observing(observe func(sim *proc.Sim, own *random.Stream, parameter float64) float64, parameters ...float64) study {
	indexes := make([]int, len(parameters))
	for i := range indexes {
		indexes[i] = i
	}
	return study{Sweep: []experiment.Axis{experiment.Vary("i", indexes...)}, Measures: measure("x.mean"), Build: func(sim *proc.Sim, s scenario) {
		sim.Tally("x").Add(observe(sim, sim.Stream(s.Name), parameters[int(s.Number("i"))]))
	}}
}

// normals has the given means, with noise of variance 2 that is half shared.
func normals(means ...float64) study {
	noise := random.Normal(0, 1)
	return observing(func(sim *proc.Sim, own *random.Stream, mean float64) float64 {
		return mean + noise.Sample(sim.Stream("shared")) + noise.Sample(own)
	}, means...)
}

// draws has independent observations of a family, with a scenario for each mean.
func draws(family func(mean float64) random.Distribution, means ...float64) study {
	return observing(func(_ *proc.Sim, own *random.Stream, mean float64) float64 { return family(mean).Sample(own) }, means...)
}
