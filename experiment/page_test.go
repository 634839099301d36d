package experiment_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
)

// manyNames has n tallies, and tally i has the mean i. The names are long enough that
// looking one up by its spelling allocates.
func manyNames(n int) experiment.Study {
	return experiment.Study{Until: 1, Reps: 2, Sweep: []experiment.Axis{experiment.Vary("unused", 1, 2)}, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		for i := range n {
			sim.Tally(fmt.Sprintf("%040d", i)).Add(float64(i))
		}
	}}
}

func TestAPageOfManyNamesCostsInProportion(t *testing.T) {
	allocations := func(n int) float64 {
		result := mustRun(t, manyNames(n))
		measures := result.Page().Study.Measures
		if len(measures) != n || measures[n-1].Estimates[1].Mean != float64(n-1) {
			t.Fatalf("%d measures for %d names, or the last has another's mean", len(measures), n)
		}
		return testing.AllocsPerRun(1, func() { result.Page() })
	}
	if few, many := allocations(100), allocations(400); many > 5*few {
		t.Errorf("100 names take %v allocations, and 400 take %v", few, many)
	}
}

// Scenario k has the cost 10k plus noise that all share, so each difference is exact.
func TestAPageComparesAnyTwoScenarios(t *testing.T) {
	for _, goal := range []experiment.Goal{"", experiment.Maximize} {
		study := mustRun(t, experiment.Study{
			Until: 1, Reps: 50, Goal: goal, Sweep: []experiment.Axis{experiment.Vary("k", 0, 1, 2)},
			Measures: []experiment.Measure{{Statistic: "cost.mean"}, {Statistic: "noise.mean"}},
			Build: func(sim *proc.Sim, s experiment.Scenario) {
				k, _ := strconv.ParseFloat(s.Value("k"), 64)
				noise := float64(sim.Identity().Replication % 7)
				sim.Tally("cost").Add(10*k + noise)
				sim.Tally("noise").Add(noise)
			},
		}).Page().Study
		for m, measure := range study.Measures {
			if len(measure.Differences) != 6 {
				t.Errorf("%s has %d differences among 3 scenarios", measure.Label, len(measure.Differences))
			}
			for _, d := range measure.Differences {
				want := 10 * (d.Scenario - d.Against) * (1 - m)
				if d.Mean != float64(want) || d.N != 50 || d.Verdict != []string{"lower", "the same", "higher"}[1+cmp.Compare(want, 0)] {
					t.Errorf("goal %q: %s has the difference %+v, want %d in 50 pairs", goal, measure.Label, d, want)
				}
			}
		}
		if goal != "" && !slices.Equal(study.Ranking, []int{2, 1, 0}) {
			t.Errorf("the ranking is %v", study.Ranking)
		}
	}
}
