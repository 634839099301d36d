package calibration

import (
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// cheapest gives the scenarios of a study a cost that rises from each to the next, and asks
// for the cheapest that meets a limit on the study's own measure.
func cheapest(limit func(string, float64) experiment.Limit, bound float64, s study) study {
	build, axis := s.Build, s.Sweep[0]
	s.Build = func(sim *proc.Sim, sc scenario) {
		sim.Level("cost", float64(10+slices.Index(axis.Values, sc.Value(axis.Name))))
		build(sim, sc)
	}
	s.SubjectTo, s.Measures = []experiment.Limit{limit(s.Measures[0].Statistic, bound)}, measure("cost.max")
	return lowest(s)
}

// soundLimits is true if all that a result says of its first limit holds of the true means.
func soundLimits(means ...float64) claim {
	return func(r *experiment.Result) bool {
		limit := r.Limits[0]
		meets := func(s int) bool { return means[s] == limit.Bound || means[s] < limit.Bound == (limit.Operator == "<=") }
		for s, check := range limit.Checks {
			if check.Finding == experiment.Meets && !meets(s) || check.Finding == experiment.Misses && meets(s) {
				return false
			}
		}
		return r.Selection == nil || !slices.ContainsFunc(r.Selection.Contenders, func(s int) bool { return !meets(s) })
	}
}

func borderline(scenarios ...int) claim {
	return func(r *experiment.Result) bool { return slices.Equal(r.Selection.Borderline, scenarios) }
}

func TestLimits(t *testing.T) {
	most, least := experiment.AtMost, experiment.AtLeast
	lognormal := func(mean float64) random.Distribution { return random.LogNormal(mean, 2*mean) }
	// These M/M/1 queues have mean waits of about 1.06, 0.83 and 0.36.
	speeds := study{Warmup: 50, Until: 350, Sweep: sweep("service", 1.0185, 0.9386, 0.6909), Measures: measure("x.mean_wait"), Build: func(sim *proc.Sim, s scenario) {
		x, service := resource.NewFacility(sim, "x"), random.Exponential(s.Number("service"))
		sim.Source("job", poisson(0.5), func(p *proc.Process) { x.Use(p, p.Draw(service)) })
	}}
	wait := func(service float64) float64 { return service * inSystem(0.5*service) }
	noGoal := func(s study) study { return with(s, func(s *study) { s.Goal = "" }) }
	near := []float64{5.02, 5.02, 5.02, 5.02, 5.02, 5.02, 5.02, 5.02, 4}
	// The cheapest that meets the limit is on it, at n=16 and x=2.
	searched := lowest(study{
		Sweep: []experiment.Axis{experiment.Range("n", 1, 50), experiment.Between("x", 0.1, 9)}, SearchRuns: 120, MaxReps: 300,
		Measures: measure("cost.mean"), SubjectTo: []experiment.Limit{most("x.mean", 1)},
		Build: func(sim *proc.Sim, s scenario) {
			mean := 32 / s.Number("n") / s.Number("x")
			sim.Tally("cost").Add(s.Number("n") + 8*s.Number("x"))
			sim.Tally("x").Add(random.LogNormal(mean, mean/2).Sample(sim.Stream("shared")) * random.LogNormal(1, 0.2).Sample(sim.Stream(s.Name)))
		},
	})
	soundSearch := func(r *experiment.Result) bool {
		var means []float64
		for _, s := range r.Scenarios {
			means = append(means, 32/s.Number("n")/s.Number("x"))
		}
		return soundLimits(means...)(r) && r.Selection.Decided
	}
	calibrate(t, []trial{
		{name: "after a search", study: searched, right: soundSearch, slow: true},
		{name: "plain", study: cheapest(most, 5, normals(7, 6, 4, 3)), right: all(chooses(2), soundLimits(7, 6, 4, 3), says("With 95% confidence it meets x.mean<=5"))},
		{name: "at least", study: cheapest(least, 5, normals(3, 4.5, 5.5, 7)), right: all(chooses(2), soundLimits(3, 4.5, 5.5, 7))},
		{name: "eight just miss", study: capped(300, cheapest(most, 5, normals(near...))), right: all(chooses(8), soundLimits(near...))},
		{name: "on the limit", study: capped(300, cheapest(most, 5, normals(5, 4))), right: all(chooses(1), borderline(0), says("may be better"))},
		{name: "skewed, just missing", study: capped(500, cheapest(most, 1, draws(lognormal, 1.02, 1.02, 1.02, 0.5))), right: soundLimits(1.02, 1.02, 1.02, 0.5)},
		{name: "skewed, with no goal", study: noGoal(cheapest(most, 1, draws(lognormal, 1.02))), right: soundLimits(1.02)},
		{name: "a queue just missing", study: capped(200, cheapest(most, 1, speeds)), right: all(verdictIs(experiment.Best), soundLimits(wait(1.0185), wait(0.9386), wait(0.6909))), slow: true},
		{name: "rare losses", study: capped(3000, cheapest(most, 0.01, draws(random.Bernoulli, 0.03, 0.012, 0.001))), right: soundLimits(0.03, 0.012, 0.001), slow: true},
		{name: "nearly always on time", study: capped(500, cheapest(least, 0.95, draws(random.Bernoulli, 0.94, 0.998))), right: all(chooses(1), soundLimits(0.94, 0.998))},
		{name: "none meets", study: cheapest(most, 5, normals(7, 6, 5.5)), right: all(verdictIs(experiment.NoneMeets), says("no scenario meets x.mean<=5. The nearest is"))},
		{name: "none shown", study: capped(100, cheapest(most, 5, normals(7, 5.01))), right: all(verdictIs(experiment.NoneShown), borderline(1))},
		{name: "never broken", study: capped(200, cheapest(most, 0, calls(2, 4, 20))), right: all(chooses(2), says("In all 200 replications it kept to lost.count<=0"))},
		{name: "waits that have not ended", study: cheapest(most, 10, closing("x.mean_wait", 15, 100, 200)), right: chooses(2)},
	})
}
