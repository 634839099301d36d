package experiment_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func TestWhatComesAfterTheHorizonChangesNoResult(t *testing.T) {
	day := func(period float64) experiment.Study {
		return experiment.Study{Until: 600, Terminating: true, Reps: 40, Build: func(sim *proc.Sim, _ experiment.Scenario) {
			desk := resource.NewFacility(sim, "desk")
			desk.Schedule(period, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 480})
			sim.Source("guest", random.Every(random.Exponential(10)).Until(480), func(p *proc.Process) {
				desk.Use(p, p.Draw(random.Exponential(8)))
			})
		}}
	}
	once, daily := mustRun(t, day(math.Inf(1))).Scenarios[0], mustRun(t, day(1440)).Scenarios[0]
	if left := once.Estimate("desk.waiting"); !(left.Mean > 0) {
		t.Fatalf("nobody is left at closing time: %+v", left)
	}
	if got, want := once.Estimate("desk.mean_wait"), daily.Estimate("desk.mean_wait"); got.N != 40 || got.Mean != want.Mean {
		t.Errorf("a desk that shuts for good gives %+v, and one that opens again %+v", got, want)
	}
}
