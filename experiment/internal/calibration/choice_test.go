package calibration

import (
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func choosing(goal experiment.Goal, indifference float64, s study) study {
	s.Goal, s.Indifference = goal, indifference
	return s
}

func lowest(s study) study { return choosing(experiment.Minimize, 0, s) }

func capped(reps int, s study) study { return with(s, func(s *study) { s.MaxReps = reps }) }

func sweep[T int | float64](name string, values ...T) []experiment.Axis {
	return []experiment.Axis{experiment.Vary(name, values...)}
}

// clerks is a day in a shop, where each clerk more shortens the wait.
func clerks(counts ...int) study {
	return study{Until: 480, Terminating: true, Sweep: sweep("n", counts...), Measures: measure("x.mean_wait"), Build: func(sim *proc.Sim, s scenario) {
		x, service := resource.NewStorage(sim, "x", int(s.Number("n"))), random.Exponential(8)
		sim.Source("job", poisson(0.2), func(p *proc.Process) { x.Use(p, 1, p.Draw(service)) })
	}}
}

// calls counts those that find no line free. More lines never lose more.
func calls(lines ...int) study {
	return study{Until: 60, Sweep: sweep("n", lines...), Measures: measure("lost.count"), Build: func(sim *proc.Sim, s scenario) {
		x := resource.NewStorage(sim, "x", int(s.Number("n")))
		sim.Source("job", poisson(1.5), func(p *proc.Process) {
			if x.Available() == 0 {
				sim.Counter("lost").Add(1)
				return
			}
			x.Use(p, 1, p.Draw(unit))
		})
	}}
}

// closing has a teller who goes home early. Going earlier never shortens anyone's wait.
func closing(statistic string, times ...float64) study {
	return study{Until: 200, Terminating: true, Sweep: sweep("close", times...), Measures: measure(statistic), Build: func(sim *proc.Sim, s scenario) {
		x := resource.NewFacility(sim, "x")
		x.Schedule(1000, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: s.Number("close"), Capacity: 0})
		sim.Source("job", poisson(0.8), func(p *proc.Process) {
			x.Seize(p)
			sim.Tally("own").Add(p.Now() - p.Born())
			p.Advance(p.Draw(unit))
			x.Release(p)
		})
	}}
}

func TestChoices(t *testing.T) {
	best, tie := verdictIs(experiment.Best), verdictIs(experiment.Tie)
	lognormal := func(mean float64) random.Distribution { return random.LogNormal(mean, 2*mean) }
	// The waits are 1.25, 1 and 1.25, and the desks share no random numbers.
	desks := study{Warmup: 50, Until: 300, Sweep: sweep("i", 0, 1, 2), Measures: measure("x.mean_wait"), Build: func(sim *proc.Sim, s scenario) {
		sim.Source(s.Name, poisson([]float64{5.0 / 9, 0.5, 5.0 / 9}[int(s.Number("i"))]), facility(sim))
	}}
	// The machine limits the output, whatever the number of carts.
	carts := study{Until: 600, Sweep: sweep("n", 1, 2, 3), Measures: measure("job.finished"), Build: func(sim *proc.Sim, s scenario) {
		machine, x := facility(sim), resource.NewStorage(sim, "carts", int(s.Number("n")))
		sim.Source("job", poisson(0.8), func(p *proc.Process) {
			machine(p)
			x.Use(p, 1, 0.4)
		})
	}}
	calibrate(t, []trial{
		{name: "all trail by the indifference", study: choosing(experiment.Maximize, 0.4, normals(0, 0, 0, 0.4, 0)), right: all(chooses(3), soundChoice(0, 0, 0, 0.4, 0))},
		{name: "three queues", study: choosing(experiment.Minimize, 0.25, desks), right: chooses(1), slow: true},
		{name: "twenty in a row", study: lowest(normals(69, 68, 67, 66, 65, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50)), right: all(chooses(19), best)},
		{name: "skewed", study: lowest(draws(lognormal, 2, 1, 1.5)), right: all(chooses(1), soundChoice(2, 1, 1.5)), slow: true},
		{name: "clerks 1..6", study: lowest(clerks(1, 2, 3, 4, 5, 6)), right: all(chooses(5), runsUnder(2000))},
		{name: "best mean of 0", study: lowest(normals(1, 0, 5)), right: all(chooses(1), best, runsUnder(500))},
		{name: "two equal means of 0", study: lowest(normals(0, 0, 5)), right: all(tie, soundChoice(0, 0, 5)), slow: true},
		{name: "four equal", study: lowest(normals(50, 50, 50, 50)), right: all(tie, soundChoice(50, 50, 50, 50))},
		{name: "a gap that does not matter", study: lowest(normals(200.5, 200, 210)), right: all(tie, soundChoice(200.5, 200, 210))},
		{name: "carts that tie", study: choosing(experiment.Maximize, 0, carts), right: all(tie, says("No difference that matters among n=1, n=2, n=3"))},
		{name: "equal at the cap", study: capped(100, lowest(normals(5, 5, 5))), right: all(verdictIs(experiment.Undecided), soundChoice(5, 5, 5))},
		{name: "rare", study: capped(2000, lowest(draws(random.Bernoulli, 0.008, 0.002, 0))), right: all(soundChoice(0.008, 0.002, 0), verdictIs(experiment.Best, experiment.TooRare)), slow: true},
		{name: "rare and equal", study: capped(1000, lowest(draws(random.Bernoulli, 0.005, 0.005))), right: verdictIs(experiment.TooRare)},
		{name: "rare but plain", study: lowest(draws(random.Bernoulli, 0.1, 0.01)), right: all(chooses(1), best)},
		{name: "a counter never made", study: lowest(calls(2, 4, 15)), right: all(chooses(2), best)},
		{name: "a savevalue never made", right: all(chooses(2), best), study: lowest(program(`
Lines   STORAGE   2
        GENERATE  (EXPONENTIAL(1,0,2))
        GATE SNF  Lines,Busy
        ENTER     Lines
        ADVANCE   3,2
        LEAVE     Lines
        TERMINATE
Busy    SAVEVALUE Lost+,1
        TERMINATE
        GENERATE  200
        TERMINATE 1
        START     1`, "LOST.value", experiment.Vary("LINES", 2, 4, 15)))},
	})
}

func TestUnfinishedWaits(t *testing.T) {
	warned := says("waits that have not ended")
	calibrate(t, []trial{
		{name: "mean wait", study: lowest(closing("x.mean_wait", 15, 100, 200)), right: all(chooses(2), warned)},
		{name: "not terminating", study: with(lowest(closing("x.mean_wait", 15, 100, 200)), func(s *study) { s.Terminating = false }), right: chooses(2)},
		{name: "a little early", study: lowest(closing("x.mean_wait", 180, 200)), right: chooses(1)},
		{name: "nobody served", study: lowest(closing("x.mean_wait", 0.001, 200)), right: chooses(1)},
		{name: "95th percentile", study: lowest(closing("x.p95_wait", 15, 100, 200)), right: chooses(2)},
		{name: "time in the model", study: lowest(closing("job.mean_time", 15, 100, 200)), right: chooses(2)},
		{name: "own tally", study: lowest(closing("own.mean", 15, 100, 200)), right: all(chooses(2), warned)},
		{name: "warned of with no goal", study: closing("x.mean_wait", 150), right: warned},
		{name: "too few to matter", study: closing("x.mean_wait", 200), right: not(warned)},
	})
}
