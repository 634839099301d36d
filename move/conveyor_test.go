package move_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func TestAPlainBeltStopsWhileAnItemStandsAtItsEnd(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt := move.NewConveyor(s.Sim, "belt", 10, 2, 2)
		s.enter("a", 0, ride(belt), s.say("in"), work(4), do(belt.Leave))
		s.enter("b", 0, ride(belt), s.say("in"), do(belt.Leave))
		s.enter("c", 3, ride(belt), s.say("in"), do(belt.Leave))
		s.log.Run(t, "a in@5", "b in@10", "c in@12")
		f := belt.Stats()
		wantFigures(t, "figures", []float64{float64(f.Entries), f.MeanWait, f.MeanRide, f.MeanItems, f.Stopped, f.Utilization},
			3, 1.0/3, (5+9+9)/3.0, (9+9+9)/12.0, 4.0/12, (4+3)/12.0)
	})
}

func TestAnAccumulatingBeltClosesUp(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt := move.NewConveyor(s.Sim, "belt", 10, 2, 2, move.Accumulating())
		s.enter("a", 0, ride(belt), s.say("in"), work(4), do(belt.Leave))
		s.enter("b", 0, ride(belt), s.say("in"), do(belt.Leave))
		s.enter("c", 3, ride(belt), s.say("in"), do(belt.Leave))
		s.log.Run(t, "a in@5", "b in@10", "c in@11")
	})
}

func TestABeltHoldsItsLengthOverItsSpacing(t *testing.T) {
	for _, c := range []struct {
		length, spacing float64
		want            int
	}{{10, 1, 10}, {2.1, 0.7, 3}, {0.3, 0.1, 3}, {10, 4, 3}, {1, 5, 1}, {1, 0, 20}} {
		sim := proc.New()
		belt := move.NewConveyor(sim, "belt", c.length, 3, c.spacing, move.Accumulating())
		for range 20 {
			sim.Spawn("item", func(p *proc.Process) {
				belt.Ride(p)
				p.Advance(math.Inf(1))
			})
		}
		if runUntil(t, sim, 100); belt.Len() != c.want || belt.Waiting() != 20-c.want {
			t.Errorf("%+v: it holds %d, and %d wait", c, belt.Len(), belt.Waiting())
		}
		sim.Close()
	}
}

func TestABeltHandsOnOnlyWhenTheNextHasRoom(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		fast, slow := move.NewConveyor(s.Sim, "fast", 4, 1, 1), move.NewConveyor(s.Sim, "slow", 6, 1, 3)
		for _, name := range []string{"a", "b", "c"} {
			s.enter(name, 0, ride(fast), s.say("hands"), ride(slow), s.say("in"), do(fast.Leave), do(slow.Leave))
		}
		s.log.Run(t, "a hands@4", "b hands@5", "c hands@8", "a in@10", "b in@13", "c in@16")
	})
}

func TestBoardingLetsAMachineGo(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt, press := move.NewConveyor(s.Sim, "belt", 8, 1, 2), resource.NewFacility(s.Sim, "press")
		for name, painting := range []float64{3, 20} {
			s.enter(string(rune('a'+name)), 0, oneOf(press.Seizing()), work(1), board(belt), do(press.Release), s.say("on"),
				work(painting), ride(belt), s.say("in"))
		}
		s.log.Run(t, "a on@1", "b on@3", "a in@9", "b in@23")
		f := belt.Stats()
		wantFigures(t, "figures", []float64{float64(f.Entries), f.MeanWait, f.MeanRide, float64(belt.Len())}, 2, 0.5, 8, 0)
	})
}

func TestPatienceAndPriorityApplyToTheWaitForRoom(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt := move.NewConveyor(s.Sim, "belt", 10, 1, 2)
		s.enter("a", 0, oneOf(belt.Riding(), proc.Timeout(1)), s.say("done"))
		s.enter("b", 0, oneOf(belt.Riding(), proc.Timeout(1)), s.say("done"))
		s.enter("c", 0, oneOf(proc.Timeout(4), belt.Riding()), s.say("done"))
		s.enter("urgent", 1, ride(belt), s.say("done")).SetPriority(1)
		s.log.Run(t, "b done@1", "a done@10", "urgent done@12", "c done@14")
	})
}

func TestStopsAndBreakdownsAddToARide(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt := move.NewConveyor(s.Sim, "belt", 10, 1, 1)
		belt.Breakdowns(random.Constant(6), random.Constant(3))
		s.At(1, belt.Stop)
		s.At(3, belt.Start)
		s.enter("a", 0, ride(belt), s.say("in"), work(1), s.say("off"))
		s.enter("b", 2, ride(belt), s.say("in"))
		// The second breakdown begins as a arrives, and Run waits for the repair and no longer.
		s.log.Run(t, "a in@15", "a off@16", "b in@19")
		wantFigures(t, "the end", []float64{s.Now()}, 19)
	})
}

func TestThoseBehindAKilledItemCloseUpAtTheBeltsSpeed(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt := move.NewConveyor(s.Sim, "belt", 6, 1, 2, move.Accumulating())
		head := s.enter("a", 0, ride(belt), work(99))
		middle := s.enter("b", 0, ride(belt))
		s.enter("c", 0, ride(belt), s.say("in"))
		waiting := s.enter("d", 0, ride(belt))
		s.enter("e", 0, board(belt), s.say("on"))
		s.At(9, waiting.Kill)
		s.At(10, middle.Kill)
		s.At(11, head.Kill)
		s.log.Run(t, "e on@10", "c in@14")
	})
}

func TestAJammedLoopOfBeltsIsADeadlock(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		out, back := move.NewConveyor(s.Sim, "out", 2, 1, 1, move.Accumulating()), move.NewConveyor(s.Sim, "back", 2, 1, 1)
		for range 2 {
			s.enter("tray", 0, ride(out), ride(back))
			s.enter("tray", 0, ride(back), ride(out))
		}
		simtest.WantError(t, s.RunUntil(50), proc.ErrDeadlock,
			`tray#1 waits for "back" (to get on), held by tray#2`, `tray#2 waits for "out" (to get on), held by tray#1`)
	})
}

func TestWaitingForTheBeltToMoveOnIsNoDeadlock(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt, robot := move.NewConveyor(s.Sim, "belt", 10, 1, 2, move.Accumulating()), resource.NewFacility(s.Sim, "robot")
		s.enter("a", 0, ride(belt), oneOf(robot.Seizing()), s.say("lifted"))
		s.enter("b", 9, ride(belt))
		s.enter("c", 9, oneOf(robot.Seizing()), board(belt), do(robot.Release))
		runUntil(t, s.Sim, 10.5)
		s.log.Run(t, "a lifted@11")
	})
}

func TestAChildIsNotOnItsParentsBelt(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	belt, log := move.NewConveyor(sim, "belt", 5, 1, 1), simtest.NewLog(sim)
	sim.Spawn("parent", func(p *proc.Process) {
		defer belt.Leave(p)
		belt.Board(p)
		sim.Spawn("child", func(child *proc.Process) {
			belt.Ride(child)
			log.Add("child")
		}, proc.ChildOf(p))
		p.Await(func() bool { return belt.AtEnd() == p }, belt)
		log.Add("parent")
		p.Kill()
	})
	log.Run(t, "parent@5", "child@6")
}

func TestTheStatesThatAPageReadsIncludeMovingUp(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		s, belt := stage{sim, simtest.NewLog(sim), "verbs"}, move.NewConveyor(sim, "belt", 4, 1, 2)
		s.enter("box", 0, ride(belt), work(1)) // it takes 2 to cover the last spacing, and stands for 1
		runUntil(t, sim, 10)
		spent := map[string]float64{}
		for _, c := range census.Components((*kernel.Sim)(sim)) {
			if x, ok := c.(exhibit.Exhibitor); ok && x.Exhibit().Pool != nil {
				for _, state := range x.Exhibit().Pool.States() {
					spent[state.Name] = state.UnitTime
				}
			}
		}
		wantFigures(t, "the time working and idle", []float64{spent["working"], spent["idle"]}, 3, 7)
	})
}
