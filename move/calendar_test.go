package move_test

import (
	"testing"
	"time"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

var monday = []proc.Option{proc.TimeUnit(time.Hour), proc.Epoch(time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC))}

func TestBeltsAndFleetsKeepWorkingHours(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		s, hours := stage{sim, simtest.NewLog(sim), "verbs"}, calendar.Hours("Mon-Fri 08:00-16:00")
		floor, at := row(sim, 2)
		belt, fleet := move.NewConveyor(sim, "belt", 10, 1, 2), move.NewFleet(floor, "truck", 1, 1, at[0])
		belt.Follow(hours)
		fleet.Follow(hours)
		s.enter("box", 0, ride(belt), s.say("in"))
		s.enter("a", 0, carry(fleet, at[0], at[1]), s.say("in"))
		s.enter("b", 0, carry(fleet, at[1], at[0]), s.say("in"))
		s.log.Run(t, "a in@18", "box in@34", "b in@42")
		f := fleet.Stats()
		wantFigures(t, "the fleet's shares", []float64{f.Loaded, f.Idle}, 1, 0)
		for _, record := range sim.Records() {
			if record.Kind == "conveyor" {
				var got []float64
				for _, name := range []string{"time_working", "time_idle", "time_off_shift", "utilization"} {
					share, _ := record.Number(name)
					got = append(got, share)
				}
				wantFigures(t, "the belt's states", got, 2.0/42, 14.0/42, 26.0/42, 2.0/16)
			}
		}
	}, monday...)
}

func TestAWorkingWaitLeavesOutTheRideAndThePickup(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		s, hours := stage{sim, simtest.NewLog(sim), "verbs"}, calendar.Hours("Mon-Fri 08:00-16:00")
		floor, at := row(sim, 2)
		belt, fleet := move.NewConveyor(sim, "belt", 4, 1, 2), move.NewFleet(floor, "truck", 1, 10, at[0])
		belt.Follow(hours)
		fleet.Follow(hours)
		for range 2 { // the second waits 2 hours: for the first to move a spacing, or to be fetched and delivered
			s.enter("box", 8, ride(belt))
			s.enter("pallet", 8, carry(fleet, at[1], at[0]))
		}
		runUntil(t, sim, 16)
		var got []float64
		for _, record := range sim.Records() {
			if mean, ok := record.Number("mean_working_wait"); ok {
				got = append(got, mean)
			}
		}
		wantFigures(t, "the working waits", got, 1, 1)
	}, monday...)
}

func TestABeltFailsByItemsAndWaitsForAMechanic(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		belt, mechanic := move.NewConveyor(s.Sim, "belt", 4, 1, 1), resource.NewFacility(s.Sim, "mechanic")
		belt.Breakdowns(resource.Jobs(random.Constant(2)), resource.RepairedBy(mechanic.Seizing(), random.Constant(3)))
		s.enter("other", 0, oneOf(mechanic.Seizing()), work(10))
		for _, name := range []string{"a", "b", "c"} {
			s.enter(name, 0, ride(belt), s.say("in"), do(belt.Leave))
		}
		s.log.Run(t, "a in@4", "b in@5", "c in@14")
	})
}
