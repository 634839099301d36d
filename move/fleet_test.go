package move_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func TestWalkersTakeTheShortestRoute(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor := move.NewLayout(s.Sim)
		a, b, c := floor.Place("a", 0, 0), floor.Place("b", 3, 0), floor.Place("c", 3, 4)
		floor.Path(a, b, move.Limit(1))
		floor.Path(b, c, move.Length(9))
		floor.Path(a, c, move.OneWay())
		s.enter("out", 0, walk(floor, a, c, 2), s.say("there"), walk(floor, c, c, 2), walk(floor, c, a, 2), s.say("back"))
		s.enter("round", 0, walk(floor, b, c, 1), s.say("there"))
		s.enter("called", 0, oneOf(floor.Walking(c, a, 1), proc.Timeout(1)), s.say("stops"))
		s.At(3, s.enter("killed", 0, walk(floor, c, a, 0.1), s.say("there")).Kill)
		s.log.Run(t, "called stops@1", "out there@2.5", "round there@8", "out back@8.5")
		far := floor.Place("far", 0, 9)
		wantFigures(t, "distances", []float64{floor.Distance(far, c), s.Now()}, math.Inf(1), 8.5)
		floor.Path(far, a)
		wantFigures(t, "with a new path", []float64{floor.Distance(far, c)}, 14)
	})
}

func TestAWalkStandsStillDuringABreakdown(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 2)
		trolley := resource.NewFacility(s.Sim, "trolley")
		s.enter("porter", 0, oneOf(trolley.Seizing()), walk(floor, at[0], at[1], 1), s.say("there"))
		s.At(4, trolley.Break)
		s.At(24, trolley.Repair)
		s.log.Run(t, "porter there@30")
	})
}

func TestTheNearestVehicleComesAndStaysWhereItDelivers(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 5)
		fleet := move.NewFleet(floor, "trucks", 2, 5, at[0], move.Loading(random.Constant(1)), move.Unloading(random.Constant(2)))
		s.enter("a", 0, carry(fleet, at[1], at[4]), s.say("in"))  // 2 empty, and 1+6+2 loaded
		s.enter("b", 20, carry(fleet, at[3], at[2]), s.say("in")) // from e: 2 and 5
		s.enter("c", 20, carry(fleet, at[3], at[3]), s.say("in")) // from a: 6 and 3
		s.enter("d", 20, carry(fleet, at[0], at[1]), s.say("in")) // from c at t=27: 4 and 5
		s.log.Run(t, "a in@11", "b in@27", "c in@29", "d in@36")
		f := fleet.Stats()
		wantFigures(t, "figures", []float64{f.Empty, f.Loaded, f.Blocked, f.Idle, f.MeanWait, f.MeanPickup}, 14.0/72, 22.0/72, 0, 0.5, 7.0/4, 18.0/4)
	})
}

func TestCallsGoByPriorityAndThenByTheRule(t *testing.T) {
	for _, c := range []struct {
		opts []move.FleetOption
		want []string
	}{
		{nil, []string{"first in@1", "urgent in@4", "far in@8", "near in@11"}},
		{[]move.FleetOption{move.Dispatch(move.Nearest)}, []string{"first in@1", "urgent in@4", "near in@5", "far in@8"}},
	} {
		inEveryStyle(t, func(t *testing.T, s stage) {
			floor, at := row(s.Sim, 5)
			fleet := move.NewFleet(floor, "truck", 1, 10, at[0], c.opts...)
			s.enter("first", 0, oneOf(fleet.Carrying(at[0], at[1]), proc.Timeout(0.5)), s.say("in"))
			s.enter("far", 0, carry(fleet, at[0], at[0]), s.say("in"))
			s.enter("near", 0, carry(fleet, at[3], at[3]), s.say("in"))
			s.enter("impatient", 0, oneOf(fleet.Carrying(at[1], at[4]), proc.Timeout(0.5)))
			s.enter("urgent", 0.5, carry(fleet, at[4], at[4]), s.say("in")).SetPriority(1)
			s.log.Run(t, c.want...)
		})
	}
}

func TestALimitedPathBlocksVehicles(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 2)
		store := floor.Place("store", 30, 0)
		floor.Path(at[1], store, move.Limit(1))
		fleet := move.NewFleet(floor, "trucks", 2, 10, at[0])
		s.enter("a", 0, carry(fleet, at[0], store), s.say("in"))
		s.enter("b", 0, carry(fleet, at[0], store), s.say("in"))
		s.log.Run(t, "a in@3", "b in@5")
		f := fleet.Stats()
		wantFigures(t, "shares", []float64{f.Empty, f.Loaded, f.Blocked, f.Idle}, 0, 0.6, 0.2, 0.2)
	})
}

func TestVehiclesThatBlockEachOtherAreADeadlock(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 3, move.Limit(1))
		east, west := move.NewFleet(floor, "east", 1, 1, at[0]), move.NewFleet(floor, "west", 1, 1, at[2])
		s.enter("load", 0, carry(east, at[0], at[2]))
		s.enter("load", 0, carry(west, at[2], at[0]))
		runUntil(t, s.Sim, 9)
		simtest.WantError(t, s.RunUntil(99), proc.ErrDeadlock, "load#1",
			`east/vehicle#1 waits for "b-c", held by west/vehicle#1`, `west/vehicle#1 waits for "a-b", held by east/vehicle#1`)
	})
}

func TestAVehicleTakesAnItemOffABeltOrOutOfAMachine(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 3)
		belt, oven := move.NewConveyor(s.Sim, "belt", 2, 1, 1), resource.NewFacility(s.Sim, "oven")
		fleet := move.NewFleet(floor, "truck", 1, 2, at[0], move.Loading(random.Constant(1)))
		s.enter("a", 0, ride(belt), carry(fleet, at[1], at[2]), s.say("in"))
		s.enter("b", 0, ride(belt), s.say("at the end"))
		s.enter("c", 3, oneOf(oven.Seizing()), hail(fleet, at[1]), do(oven.Release), s.say("on"), work(2), carry(fleet, at[1], at[0]), s.say("in"))
		s.enter("d", 4, hail(fleet, at[0]), s.say("on"), walk(floor, at[0], at[1], 1))
		s.enter("e", 5, carry(fleet, at[0], at[0]), s.say("in"))
		s.log.Run(t, "b at the end@9", "a in@13", "c on@19", "c in@26", "d on@27", "e in@28")
		wantFigures(t, "calls", []float64{float64(fleet.Stats().Entries), float64(fleet.Available())}, 4, 1)
	})
}

// The vehicle comes until t=2, loads until 3, waits until 5, drives until 7 and unloads until 8.
func TestAKilledPassengerFreesItsVehicle(t *testing.T) {
	for killed, want := range map[float64]string{0: "next in@2", 1: "next in@6", 2.5: "next in@7", 4: "next in@8", 6: "next in@13", 7.5: "next in@14"} {
		inEveryStyle(t, func(t *testing.T, s stage) {
			floor, at := row(s.Sim, 3, move.Limit(1))
			fleet := move.NewFleet(floor, "truck", 1, 5, at[0], move.Loading(random.Constant(1)), move.Unloading(random.Constant(1)))
			s.At(killed, s.enter("victim", 0, hail(fleet, at[1]), work(2), carry(fleet, at[1], at[2]), s.say("in")).Kill, 1)
			s.enter("next", 0, carry(fleet, at[0], at[0]), s.say("in"))
			s.log.Run(t, want)
		})
	}
}

func TestAVehicleThatCannotComeIsPassedOver(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 3, move.OneWay())
		fleet := move.NewFleet(floor, "trucks", 2, 10, at[0])
		s.enter("a", 0, carry(fleet, at[0], at[2]), s.say("in"))
		s.enter("b", 5, carry(fleet, at[1], at[2]), s.say("in"))
		s.enter("c", 9, carry(fleet, at[1], at[2]))
		simtest.WantError(t, s.Run(), proc.ErrMisuse, `no vehicle can reach c#1 at "b"`, `from "c", where trucks/vehicle#1 is left`)
		s.log.Want(t, "a in@2", "b in@7")
	})
}

func TestMisuse(t *testing.T) {
	type floor struct {
		*proc.Process
		*move.Layout
		a, b  *move.Place
		belt  *move.Conveyor
		fleet *move.Fleet
	}
	for text, misuse := range map[string]func(f floor){
		"the length is 0":                        func(f floor) { move.NewConveyor(f.Sim(), "x", 0, 1, 1) },
		"the speed NaN":                          func(f floor) { move.NewConveyor(f.Sim(), "x", 1, math.NaN(), 1) },
		"the spacing is -1":                      func(f floor) { move.NewConveyor(f.Sim(), "x", 1, 1, -1) },
		"Between is nil":                         func(f floor) { move.NewConveyor(f.Sim(), "x", 1, 1, 1, move.Between(nil, nil)) },
		`Leave "belt": user#1 is not on it`:      func(f floor) { f.belt.Leave(f.Process) },
		"is not on it":                           func(f floor) { f.belt.Ride(f.Process); f.belt.Leave(f.Process); f.belt.Leave(f.Process) },
		"must Leave before":                      func(f floor) { f.belt.Ride(f.Process); f.belt.Ride(f.Process) },
		"on the belt already":                    func(f floor) { f.belt.Board(f.Process); f.belt.Board(f.Process) },
		"still in its Ride":                      func(f floor) { f.Sim().At(1, func() { f.belt.Leave(f.Process) }); f.belt.Ride(f.Process) },
		"part 1 of All":                          func(f floor) { f.Select(proc.All(f.belt.Riding())) },
		"both must be finite":                    func(f floor) { f.Place("x", math.Inf(-1), 0) },
		"to itself":                              func(f floor) { f.Path(f.a, f.a) },
		"the length -1":                          func(f floor) { f.Path(f.a, f.b, move.Length(-1)) },
		"the limit 0":                            func(f floor) { f.Path(f.a, f.b, move.Limit(0)) },
		"a place is nil":                         func(f floor) { f.Distance(f.a, nil) },
		`"x" is in another layout`:               func(f floor) { f.Path(f.a, move.NewLayout(f.Sim()).Place("x", 0, 0)) },
		"not a named resource":                   func(f floor) { f.a.Put(proc.NewVar(f.Sim(), 0)) },
		"the speed is 0":                         func(f floor) { f.Walk(f.Process, f.a, f.b, 0) },
		`from "b" to "a": one-way paths`:         func(f floor) { f.Walk(f.Process, f.b, f.a, 1) },
		`Carry "fleet": no route leads from "a"`: func(f floor) { f.fleet.Carry(f.Process, f.a, f.Place("x", 0, 0)) },
		`on a vehicle already, at "a"`:           func(f floor) { f.fleet.Board(f.Process, f.a); f.fleet.Carry(f.Process, f.b, f.b) },
		"number of vehicles is 0":                func(f floor) { move.NewFleet(f.Layout, "x", 0, 1, f.a) },
		"its home":                               func(f floor) { move.NewFleet(f.Layout, "x", 1, 1, nil) },
		"Loading is nil":                         func(f floor) { move.NewFleet(f.Layout, "x", 1, 1, f.a, move.Loading(nil)) },
		"no busy time":                           func(f floor) { f.belt.Breakdowns(resource.BusyTime(random.Constant(1)), random.Constant(1)) },
		"vehicles is fixed":                      func(f floor) { f.fleet.Follow(calendar.Hours("Mon 06:00-07:00 x2")) },
		"to load or unload": func(f floor) {
			move.NewFleet(f.Layout, "x", 1, 1, f.a, move.Unloading(random.Constant(-1))).Carry(f.Process, f.a, f.b)
		},
		"gives NaN": func(f floor) {
			move.NewFleet(f.Layout, "x", 1, 1, f.a, move.Dispatch(func(move.Call) float64 { return math.NaN() })).Carry(f.Process, f.a, f.b)
		},
		"fleet/vehicle#1 was killed": func(f floor) {
			for _, status := range f.Sim().Statuses() {
				status.Process.Kill()
			}
		},
	} {
		t.Run(text, func(t *testing.T) {
			sim := proc.New(monday...)
			defer sim.Close()
			layout, at := row(sim, 2, move.OneWay())
			belt, fleet := move.NewConveyor(sim, "belt", 5, 1, 1), move.NewFleet(layout, "fleet", 1, 1, at[0])
			sim.Spawn("user", func(p *proc.Process) { misuse(floor{p, layout, at[0], at[1], belt, fleet}) })
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, text)
		})
	}
}

func TestWorkBetweenBoardAndCarryBlocksNothing(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		floor, at := row(s.Sim, 2)
		fleet, driver := move.NewFleet(floor, "truck", 1, 1, at[0]), resource.NewFacility(s.Sim, "driver")
		s.enter("pallet", 0, oneOf(driver.Seizing()), hail(fleet, at[0]), work(5), carry(fleet, at[0], at[1]))
		runUntil(t, s.Sim, 20)
		var got []float64
		for _, record := range s.Records() {
			if working, ok := record.Number("time_working"); ok {
				blocked, _ := record.Number("time_blocked")
				got = append(got, working, blocked)
			}
		}
		wantFigures(t, "the states of the truck and the driver", got, 0.75, 0, 0.75, 0)
	})
}
