package proc_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func TestWaitersOnOneConditionWakeOldestFirst(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		open := false
		for _, since := range []float64{3, 1, 5, 2, 4} {
			sim.Spawn("guest", func(p *proc.Process) {
				p.Await(func() bool { return open })
				log.Add("%v", since)
			}, proc.StartAt(since))
		}
		sim.At(9, func() { open = true })
		log.Run(t, "1@9", "2@9", "3@9", "4@9", "5@9")
	})
}

func TestTheScanRestartsAfterBIsDrained(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		var raw, cut int
		sim.Activity("cut", func() bool { return raw > 0 }, func() {
			raw--
			log.Add("cut")
			sim.After(0, func() { cut++; log.Add("moved") }, proc.Priority(-5))
		})
		sim.Activity("pack", func() bool { return cut > 0 }, func() { cut--; log.Add("pack") }, proc.Priority(1))
		sim.Spawn("scavenger", func(p *proc.Process) { p.Await(func() bool { return raw+cut > 0 }); log.Add("scavenger") })
		sim.At(1, func() { raw = 2 })
		sim.At(1, func() { log.Add("B") }, proc.Priority(-5))
		log.Run(t, "B@1", "cut@1", "moved@1", "pack@1", "cut@1", "moved@1", "pack@1")
	})
}

func TestAConditionStillHoldsWhenItsProcessGoesOn(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		seats := 0
		for range 3 {
			sim.Spawn("guest", func(p *proc.Process) { p.Await(func() bool { return seats > 0 }); seats--; log.Add("%v", p) })
		}
		sim.At(1, func() { seats++ })
		sim.At(2, func() { seats++ })
		sim.At(2, func() { seats-- })
		sim.At(3, func() { seats++ })
		log.Run(t, "guest#1@1", "guest#2@3")
	})
}

func TestHorizonsAndCancelledEventsCauseNoScan(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		sim.Spawn("watcher", func(p *proc.Process) { p.Await(func() bool { return p.Now() > 1 }); log.Add("watcher") })
		beaten := sim.Spawn("beaten", func(p *proc.Process) { p.Select(proc.Timeout(3), proc.Work(4), proc.Interrupted(nil)) })
		timer := sim.At(2, doNothing)
		sim.At(1, func() { timer.Stop(); beaten.Interrupt(nil) })
		sim.At(9, doNothing)
		noError(t, sim.RunUntil(5))
		noError(t, sim.RunUntil(6))
		log.Run(t, "watcher@9")
	})
}

func TestAChangeBetweenRunsCausesAScan(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		open := proc.NewVar(sim, false)
		sim.Spawn("plain", func(p *proc.Process) { p.Await(open.Get); log.Add("plain") })
		sim.Spawn("named", func(p *proc.Process) { p.Await(open.Get, open); log.Add("named") })
		noError(t, sim.RunUntil(4))
		open.Set(true)
		log.Run(t, "plain@4", "named@4")
	})
}

// conditionMaze runs a random model of conditions on variables, a storage and a
// queue. It returns who fired when, and how many tests that took.
func conditionMaze(t *testing.T, seed uint64, names func(id int) bool, opts ...proc.Option) (fired []string, tests int) {
	sim, r := proc.New(opts...), rand.New(rand.NewPCG(seed, 0))
	defer sim.Close()
	bays, crates := resource.NewStorage(sim, "bays", 3), chain.NewQueue[int](sim, "crates")
	state := []proc.Observable{bays, bays, crates, crates}
	read := []func() int{bays.Available, bays.Waiting, crates.Len, crates.Waiting}
	change := []func(){
		func() { sim.Spawn("truck", func(p *proc.Process) { bays.EnterWithin(p, 2, 2); p.Advance(3) }) },
		func() { sim.Spawn("picker", func(p *proc.Process) { crates.GetWithin(p, 4) }) },
		func() { bays.SetCapacity(2 + r.IntN(3)) },
		func() { crates.TryPut(1) },
		func() { crates.TryGet() },
	}
	for range 6 {
		v := proc.NewVar(sim, 0)
		state, read, change = append(state, v), append(read, v.Get), append(change, func() { v.Set(r.IntN(5)) })
	}
	stir := func() { change[r.IntN(len(change))]() }
	condition := func(id int) (func() bool, []proc.Observable) {
		a, b, rest := r.IntN(len(read)), r.IntN(len(read)), r.IntN(5)
		holds := func() bool { tests++; return (read[a]()+2*read[b]())%5 == rest }
		if !names(id) {
			return holds, nil
		}
		return holds, []proc.Observable{state[a], state[b]}
	}
	var waiters []*proc.Process
	for id := range 30 {
		waiters = append(waiters, sim.Spawn("waiter", func(p *proc.Process) {
			for {
				holds, on := condition(id)
				fired = append(fired, fmt.Sprint(p, p.Select(proc.When(holds, on...), proc.Timeout(15)), p.Now()))
				stir()
				p.Advance(float64(1 + r.IntN(9)))
			}
		}, proc.Priority(r.IntN(3))))
	}
	for id := range 5 {
		rested := proc.NewVar(sim, true)
		holds, on := condition(id)
		if on != nil {
			on = append(on, rested)
		}
		sim.Activity("chore", func() bool { return rested.Get() && holds() }, func() {
			fired = append(fired, fmt.Sprint(id, sim.Now()))
			rested.Set(false)
			sim.After(2, func() { rested.Set(true) })
			stir()
		}, proc.DependsOn(on...), proc.Priority(r.IntN(3)))
	}
	sim.Source("tick", random.Every(random.Constant(0.5)), func(*proc.Process) {
		waiters[r.IntN(len(waiters))].SetPriority(r.IntN(3))
		stir()
	})
	noError(t, sim.RunUntil(100))
	return fired, tests
}

func TestDependenciesKeepTheOrderAndSaveTests(t *testing.T) {
	for seed := range uint64(10) {
		want, full := conditionMaze(t, seed, func(int) bool { return false })
		for _, names := range []func(int) bool{func(int) bool { return true }, func(id int) bool { return id%2 == 0 }} {
			got, tests := conditionMaze(t, seed, names, []proc.Option{{}, proc.Coroutines()}[seed%2])
			if !slices.Equal(got, want) || len(got) < 100 {
				t.Fatalf("seed %d:\n got %q\nwant %q", seed, got, want)
			}
			if tests >= full {
				t.Errorf("seed %d: %d tests, against %d in full scans", seed, tests, full)
			}
		}
	}
}

func TestADependentConditionIsTestedOncePerChange(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		level, seen := proc.NewVar(sim, 0), []int{}
		sim.Spawn("lock keeper", func(p *proc.Process) {
			p.Await(func() bool { seen = append(seen, level.Get()); return level.Get() == 3 }, level)
			log.Add("%v", seen)
		})
		sim.Source("boat", random.Every(random.Constant(1)).Limit(20), endAtOnce)
		sim.At(5, func() { level.Set(1); level.Set(2) })
		sim.At(9, func() { level.Set(3) })
		sim.At(12, func() { level.Set(4) })
		log.Run(t, "[0 2 3]@9")
	})
}

func TestAPlainVariableInADependentConditionIsMisuse(t *testing.T) {
	for name, arrivals := range map[string]random.Arrivals{"run dry": random.Times(1), "horizon": random.Every(random.Constant(1))} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				named, forgotten := proc.NewVar(sim, true), false
				sim.Spawn("guard", func(p *proc.Process) { p.Await(func() bool { return named.Get() && forgotten }, named) })
				at := lineAt(-1)
				sim.Source("guest", arrivals, func(*proc.Process) { forgotten = true })
				simtest.WantError(t, sim.RunUntil(5), proc.ErrMisuse, at+": condition of guard#1 at t=5", "dependency")
			})
		})
	}
}

func TestAResetWakesAConditionOnStatistics(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		crane, woke := resource.NewFacility(sim, "crane"), 0.0
		sim.Spawn("truck", func(p *proc.Process) {
			crane.Use(p, 1)
			p.Await(func() bool { return crane.Stats().Entries == 0 }, crane)
			woke = p.Now()
		})
		sim.At(5, sim.ResetStats)
		noError(t, sim.RunUntil(10))
		wantEqual(t, "the time of waking", woke, 5)
	})
}
