package calibration

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func reps(n int, s study) study { return with(s, func(s *study) { s.Reps = n }) }

func TestOverloadIsSeen(t *testing.T) {
	trials := []trial{
		{name: "load 1.1", study: reps(30, mm1(1.1, 0, 1000))},
		{name: "two runs", study: reps(2, mm1(1.5, 0, 1000))},
		{name: "GPSS line", study: reps(10, gpssServer("", "", "DESK.utilization", 1.5, 30, 300))},
		{name: "GPSS gate", study: reps(10, gpssServer("GATE NU Desk", "", "DESK.utilization", 1.5, 30, 300))},
	}
	// Callers who find the desk busy try again later, and so are in no line.
	callers := reps(10, way{figure: "x.utilization", build: func(sim *proc.Sim) life {
		x := resource.NewFacility(sim, "x")
		return func(p *proc.Process) {
			for !x.SeizeWithin(p, 0) {
				p.Advance(3 * p.Draw(unit))
			}
			p.Advance(p.Draw(unit))
			x.Release(p)
		}
	}}.study(1.5, 30, 300))
	afterDelay := reps(10, way{figure: "job.mean_time", build: func(sim *proc.Sim) life {
		x := resource.NewFacility(sim, "")
		return func(p *proc.Process) {
			p.Advance(100)
			x.Use(p, p.Draw(unit))
		}
	}}.study(1.5, 100, 400))
	trials = append(trials, trial{name: "callers who try again", study: callers}, trial{name: "after a long delay", study: afterDelay})
	for _, w := range ways {
		s := reps(10, w.study(1.5, 30, 300))
		trials = append(trials, trial{name: w.name, study: s}, trial{name: w.name + " stopped", study: stopped(s)})
	}
	for i := range trials {
		trials[i].right = unstable
	}
	calibrate(t, trials)
}

func TestWhatIsNotOverload(t *testing.T) {
	// Nobody waits, but the number present takes the whole run to level off.
	ward := reps(30, way{figure: "job.mean_present", build: func(*proc.Sim) life {
		stay := random.Exponential(100)
		return func(p *proc.Process) { p.Advance(p.Draw(stay)) }
	}}.study(1, 0, 150))
	// People pass a desk at load 0.5, and then live for 50 times as long as the run.
	town := reps(10, way{figure: "x.mean_wait", build: func(sim *proc.Sim) life {
		desk, rest := facility(sim), random.Exponential(10_000)
		return func(p *proc.Process) {
			desk(p)
			p.Advance(p.Draw(rest))
		}
	}}.study(0.5, 30, 200))
	trials := []trial{
		{name: "a town that fills", study: town},
		{name: "a town that fills stopped", study: stopped(town)},
		{name: "a town that fills in batches", study: with(town, func(s *study) { s.Reps, s.Batches, s.Until = 1, 10, 1000 })},
		{name: "a GPSS town that fills", study: reps(10, program("GENERATE (EXPONENTIAL(1,0,2))\nSEIZE Desk\nADVANCE 1\nRELEASE Desk\nADVANCE 10000\nTERMINATE\n"+
			"GENERATE 200\nTERMINATE 1\nSTART 1", "DESK.utilization"))},
		{name: "load 0.9 still filling", study: reps(30, mm1(0.9, 0, 100))},
		{name: "load 0.9 two runs", study: reps(2, mm1(0.9, 0, 1000))},
		{name: "load 0.98", study: reps(10, mm1(0.98, 0, 1000))},
		{name: "load 0.98 stopped", study: stopped(reps(10, mm1(0.98, 0, 1000)))},
		{name: "a ward that fills", study: ward},
		{name: "a ward that fills stopped", study: stopped(ward)},
	}
	for _, w := range ways {
		trials = append(trials, trial{name: w.name, study: reps(10, w.study(0.9, 30, 300))})
	}
	for i := range trials {
		trials[i].right = not(unstable)
	}
	calibrate(t, trials)
}

// M/M/1 forgets its past in about (1+ρ)/(1−ρ)² services: 19 at load 0.7, and 190 at 0.9.
func TestShortRuns(t *testing.T) {
	short := says("too short for a steady state")
	unwarned := func(r *experiment.Result) bool { return len(r.Warnings) == 0 }
	withheld := func(r *experiment.Result) bool { return math.IsNaN(r.Scenarios[0].Estimate("x.mean_wait").HalfWidth) }
	batches := func(n int, s study) study { return with(s, func(s *study) { s.Batches = n }) }
	dry := func(load, until float64) study {
		return study{Warmup: 100, Build: func(sim *proc.Sim, _ scenario) {
			sim.Source("job", poisson(load).Limit(int(load*until)), facility(sim))
		}}
	}
	trials := []trial{
		{name: "stopped", study: stopped(mm1(0.9, 100, 500)), right: short, slow: true},
		{name: "run dry", study: dry(0.9, 500), right: short, slow: true},
		{name: "GPSS", study: gpssServer("", "", "DESK.mean_wait", 0.9, 100, 500), right: short, slow: true},
		{name: "batches", study: batches(20, mm1(0.9, 500, 5000)), right: all(says("too short"), withheld)},
		{name: "many runs and a brief warm-up", study: reps(300, mm1(0.7, 1, 1100)), right: short, slow: true},
		{name: "long enough", study: mm1(0.7, 100, 1100), right: unwarned, slow: true},
		{name: "long enough stopped", study: stopped(mm1(0.7, 100, 1100)), right: unwarned, slow: true},
		{name: "long enough run dry", study: dry(0.7, 1100), right: unwarned, slow: true},
		{name: "long enough batches", study: batches(40, mm1(0.7, 100, 30_100)), right: unwarned},
	}
	for _, w := range ways {
		trials = append(trials, trial{name: w.name, study: reps(30, w.study(0.9, 50, 250)), right: short})
	}
	calibrate(t, trials)
}
