package experiment_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// In an M/M/1 queue at load r, n or more are present for a share r^n of the time.
func TestFiguresByTimeAgreeWithTheory(t *testing.T) {
	want := map[string]float64{
		"desk.busy_at_least_1": 0.5, "desk.queue_at_least_2": 0.125, "customer.present_at_least_2": 0.25, "facility.DESK.p80_queue": 1,
		"desk.p40_busy": 0, "customer.p82.5_present": 2, "inside.level_at_least_0.5": 0.5, "inside.p65_level": 1, "forms.level_at_least_1000": 0.5,
		"seldom.level_at_least_-1": 1, "seldom.p1_level": 4, "seldom.level_at_least_5": 0.05,
	}
	study := experiment.Study{Seed: 1, Warmup: 100, Until: 2100, Reps: 40, Confidence: 0.999, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		desk, forms := resource.NewFacility(sim, "desk"), resource.NewStock(sim, "forms", 1000)
		sim.Source("customer", random.Every(random.Exponential(1)), func(p *proc.Process) {
			sim.Level("inside", 0).Add(1)
			forms.Attach(p, 1)
			desk.Use(p, p.Draw(random.Exponential(0.5)))
			forms.Detach(p, 1)
			sim.Level("inside", 0).Add(-1)
		})
		if sim.Identity().Replication%10 == 3 {
			sim.At(1100, func() { sim.Level("seldom", 4).Set(5) })
		}
	}}
	for name := range want {
		study.Measures = append(study.Measures, experiment.Measure{Statistic: name})
	}
	result := mustRun(t, study)
	for i, m := range result.Measures {
		e, want := result.Scenarios[0].Estimate(m.String()), want[study.Measures[i].Statistic]
		if e.N != 40 || !(math.Abs(e.Mean-want) <= e.HalfWidth+1e-12) || e.HalfWidth > 0.25 {
			t.Errorf("%v is %+v, and should be %v", m, e.Interval, want)
		}
	}
}

func TestAStudyThatBranchesForecastsFromOnePast(t *testing.T) {
	// The count at time 100 is one draw, and so is the next arrival. The rest is Poisson.
	var past, next float64
	study := experiment.Study{Seed: 5, Until: 109, Reps: 400, BranchAt: new(100.0), Build: func(sim *proc.Sim, _ experiment.Scenario) {
		count := sim.Counter("calls")
		sim.Figure("cost", func() float64 { return 2 * float64(count.Count()) })
		sim.Source("call", random.Every(random.Exponential(1)), func(*proc.Process) {
			if count.Add(1); sim.Identity().Replication == 0 && sim.Now() > 100 && next == 0 {
				past, next = float64(count.Count()), sim.Now()
			}
		})
	}}
	result := mustRun(t, study)
	cost, left := result.Scenarios[0].Estimate("cost.value"), 109-next
	if deviation := cost.HalfWidth / 1.97 * 20; !cost.Covers(2*(past+left)) || math.Abs(deviation/(2*math.Sqrt(left))-1) > 0.15 {
		t.Errorf("the cost is %+v, after %v calls by time %v", cost.Interval, past, next)
	}
	if result.Measures[1].Label != "cost" || !strings.Contains(strings.Join(result.Findings(), " "), "share one history up to time 100") {
		t.Errorf("%v: %q", result.Measures, result.Findings())
	}
	study.BranchAt = new(109.0)
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "before the horizon") {
		t.Errorf("branching at the horizon: %v", err)
	}
}
