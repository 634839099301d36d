package calibration

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/stats/queueing"
)

func TestIntervalsOfEveryComponent(t *testing.T) {
	trials := []trial{
		{name: "GPSS queue", study: gpssServer("QUEUE Line", "DEPART Line", "LINE.mean_queue", 0.4, 30, 330), right: covers(inLine(0.4))},
		// Those who listen wait for the next of a Poisson stream.
		{name: "signal", right: covers(0.4), study: way{figure: "x.mean_queue", build: func(sim *proc.Sim) life {
			x := chain.NewSignal[int](sim, "x")
			ticking(sim, func(*proc.Process) { x.Broadcast(1) })
			return func(p *proc.Process) { x.Listen(p) }
		}}.study(0.4, 30, 330)},
		// Of two siblings the first waits for the second, for an exponential time of mean 1.
		{name: "junction", right: covers(0.4), study: way{figure: "x.mean_queue", build: func(sim *proc.Sim) life {
			x := chain.NewJunction(sim, "x")
			return func(p *proc.Process) {
				chain.Split(p, "part", 2, func(part *proc.Process, _ int) {
					part.Advance(part.Draw(unit))
					x.Gather(part, 2)
				})
			}
		}}.study(0.4, 30, 230)},
		{name: "calls lost", right: covers(100 * 2 * must(queueing.MMcK(2, 1, 4, 4)).Lost), study: way{figure: "x.turned_away", build: func(sim *proc.Sim) life {
			x := resource.NewStorage(sim, "x", 4, resource.MaxWaiting(0))
			return func(p *proc.Process) { x.Use(p, 1, p.Draw(unit)) }
		}}.study(2, 10, 110)},
		// Outages of 1 come at rate 0.01, and only those of the last unit of time are cut short.
		{name: "a level that few runs make", right: covers(0.01 * (1 - 0.5/10)), study: with(way{figure: "x.mean", build: func(sim *proc.Sim) life {
			return func(p *proc.Process) {
				sim.Level("x", 0).Add(1)
				p.Advance(1)
				sim.Level("x", 0).Add(-1)
			}
		}}.study(0.01, 0, 10), func(s *study) {
			build := s.Build
			s.Reps, s.Build = 200, func(sim *proc.Sim, sc scenario) {
				if build(sim, sc); sim.Identity().Replication == 0 {
					sim.Level("x", 0) // so that the measure is known
				}
			}
		})},
	}
	for _, w := range ways {
		trials = append(trials, trial{name: w.name, study: w.study(0.4, 30, 330), right: covers(w.truth(0.4))})
	}
	calibrate(t, trials)
}

// meanWaitFromEmpty is the truth for a short period of M/M/1, by Lindley's recursion.
func meanWaitFromEmpty(load, until float64) float64 {
	var truth stats.Sample
	r := rand.New(rand.NewPCG(1, 2))
	for range 4000 * max(1, *seeds/10) {
		var waits stats.Sample
		for arrival, free := r.ExpFloat64()/load, 0.0; max(arrival, free) <= until; arrival += r.ExpFloat64() / load {
			waits.Add(max(0, free-arrival))
			free = max(arrival, free) + r.ExpFloat64()
		}
		truth.Add(waits.Mean())
	}
	return truth.Mean()
}

func TestIntervalsByEveryMethod(t *testing.T) {
	busy, wait := mm1(0.7, 100, 1100), covers(inSystem(0.7))
	trials := []trial{
		{name: "normal", study: with(normals(3), func(s *study) { s.Reps = 10 }), right: covers(3), atMost: 0.97},
		{name: "four differences", study: with(normals(0, 1, 2, 3, 4), func(s *study) { s.Reps = 10 }), right: differencesCover(0, 1, 2, 3, 4), atMost: 0.98},
		{name: "load 0.7", study: busy, right: wait, atMost: 0.98, slow: true},
		{name: "load 0.7 to 6%", study: with(busy, func(s *study) { s.Precision = 0.06 }), right: wait, slow: true},
		{name: "load 0.7 found warm-up", study: with(busy, func(s *study) { s.Until, s.FindWarmup = 3100, true }), right: wait, slow: true},
		{name: "load 0.7 batches", study: with(busy, func(s *study) { s.Until, s.Batches = 30_100, 40 }), right: wait},
		{name: "exponential to 30%", study: with(draws(random.Exponential, 1), func(s *study) { s.Reps, s.Precision = 2, 0.3 }), right: covers(1)},
		{name: "one run in 50", study: draws(random.Bernoulli, 0.02), right: func(r *experiment.Result) bool { return covers(0.02)(r) || says("was 0 in all")(r) }},
		{name: "one run in 50 to 50%", study: with(draws(random.Bernoulli, 0.02), func(s *study) { s.Precision = 0.5 }), right: covers(0.02)},
	}
	for _, load := range []float64{0.8, 0.95} {
		trials = append(trials, trial{name: fmt.Sprint("a short day at load ", load), study: mm1(load, 0, 200), right: covers(meanWaitFromEmpty(load, 200))})
	}
	calibrate(t, trials)
}

// The Pollaczek-Khinchine formula gives the waits. A run's mean wait with Pareto(2.5)
// service has no variance, so no interval can keep its promise, and those rates are floors.
func TestIntervalsWithLongTails(t *testing.T) {
	lognormal, pareto := mg1(random.LogNormal(0.5, 1.5)), mg1(random.Pareto(2.5, 0.3))
	noFalsePrecision := func(r *experiment.Result) bool { return !r.Precision.Reached || covers(0.45)(r) }
	calibrate(t, []trial{
		{name: "lognormal", study: lognormal, right: covers(2.5), atLeast: 0.9, slow: true},
		{name: "lognormal 30 runs", study: with(lognormal, func(s *study) { s.Reps = 30 }), right: covers(2.5), atLeast: 0.9},
		{name: "Pareto", study: pareto, right: covers(0.45), atLeast: 0.75, slow: true},
		{name: "Pareto or a warning", study: pareto, right: func(r *experiment.Result) bool { return covers(0.45)(r) || says("long tail")(r) }, atLeast: 0.99, slow: true},
		{name: "Pareto to 10%", study: with(pareto, func(s *study) { s.Precision, s.MaxReps = 0.1, 500 }), right: noFalsePrecision, atLeast: 0.98, slow: true},
	})
}

// With these seeds the first 30 replications miss the tail, and their interval is narrow and wrong.
func TestATameSampleOfALongTailSupportsNoPrecision(t *testing.T) {
	s := mg1(random.Pareto(2.5, 0.3))
	s.Precision, s.MaxReps = 0.1, 30
	for _, s.Seed = range []uint64{1, 39, 46} {
		if r := must(s.Run(t.Context())); r.Precision.Reached || covers(0.45)(r) {
			t.Errorf("seed %d:\n%s", s.Seed, textOf(r))
		}
	}
}
