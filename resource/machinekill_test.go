package resource_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// The victim is killed after each event of the run in turn, so also between the events of one instant.
func TestCalendarsAndMachinesSurviveAKillAtAnyMoment(t *testing.T) {
	hours := calendar.Hours("Mon-Fri 09:00-13:00")
	for steps, lived := 0, true; lived; steps++ {
		sim := proc.New(fromMonday...)
		office, mechanic := resource.NewCalendar(sim, "office", hours), resource.NewFacility(sim, "mechanic")
		lathe := resource.NewFacility(sim, "lathe", resource.NoOvertime())
		lathe.Follow(hours)
		lathe.Breakdowns(resource.BusyTime(random.Constant(2)), resource.RepairedBy(mechanic.Seizing(), random.Constant(1)))
		lathe.Breakdowns(resource.Jobs(random.Constant(1)), random.Constant(1))
		finished := 0
		job := func(p *proc.Process) {
			office.AwaitOpen(p)
			lathe.Seize(p)
			lathe.SetUp(p, p.Name(), 3)
			lathe.Spend(p, "cleaning", 2)
			office.Work(p, 3)
			lathe.Release(p)
			p.Select(office.Closing())
			finished++
		}
		victim := sim.Spawn("victim", job)
		sim.Spawn("other", job)
		for range steps {
			if _, err := sim.Step(); err != nil {
				t.Fatal(err)
			}
		}
		lived = victim.Alive()
		victim.Kill()
		before := finished
		if err := sim.Run(); err != nil || finished != before+1 || lathe.InUse() > 0 || lathe.LastJob() != "other" {
			t.Fatalf("killed after %d events: %d more finished, set for %q, error %v", steps, finished-before, lathe.LastJob(), err)
		}
		// Nothing may go on counting for the dead.
		runTo(t, sim, 500)
		sim.ResetStats()
		runTo(t, sim, 500+168)
		wantStates(t, lathe.States(), 168, resource.States{Idle: 20, OffShift: 148, Named: map[string]float64{"cleaning": 0}})
		if runTo(t, sim, math.Inf(1)); sim.Now() != 500+168 {
			t.Errorf("killed after %d events: an event was left for %v", steps, sim.Now())
		}
		sim.Close()
	}
}
