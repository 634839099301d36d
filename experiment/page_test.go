package experiment_test

import (
	"fmt"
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
