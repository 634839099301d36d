package calibration

import (
	"cmp"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
)

// gap is how far a scenario's true cost is above the least, as a share.
func (p problem) gap(s experiment.Scenario) (gap float64, meets bool) {
	cost, lost := p.truth(s)
	return cost/p.least - 1, lost <= p.limit
}

// confirmed is true if the choice meets the limit, and its interval covers its true cost.
func (p problem) confirmed(r *experiment.Result) bool {
	if len(r.Selection.Contenders) == 0 {
		return false
	}
	chosen := r.Scenarios[r.Selection.Contenders[0]]
	cost, lost := p.truth(chosen.Scenario)
	return lost <= p.limit && chosen.Estimate("cost.mean").Covers(cost) && says("A scenario that is not among them may be better")(r)
}

// TestSearches wants a choice within 20% of the least cost, which few points are. It logs how good the leader was on the way.
func TestSearches(t *testing.T) {
	for _, p := range []problem{spares(), callCentre(), maintenance(), project()} {
		marks := []int{300, 600, 1200, 0} // and then the choice
		gaps, breaches := make([][]float64, len(marks)), make([]int, len(marks))
		note := func(r *experiment.Result) bool {
			for i, mark := range marks {
				best := r.Scenarios[append(slices.Clone(r.Selection.Contenders), 0)[0]].Scenario
				for _, round := range r.Search.Rounds {
					if round.Runs <= mark {
						best = r.Search.Tried[round.Leader].Scenario
					}
				}
				gap, meets := p.gap(best)
				if gaps[i] = append(gaps[i], 100*gap); !meets {
					breaches[i]++
				}
			}
			return gaps[len(marks)-1][len(gaps[0])-1] < 20
		}
		study := p.study()
		if *seeds == 0 {
			study.SearchRuns, study.MaxReps = 400, 100
		}
		calibrate(t, []trial{{name: p.name, study: study, right: all(note, p.confirmed), slow: true, mostSeeds: 20}})
		for i, mark := range marks {
			if n := len(gaps[i]); n > 0 {
				slices.Sort(gaps[i])
				within, _ := slices.BinarySearchFunc(gaps[i], 1, cmp.Compare[float64])
				t.Logf("%s after %d runs: median %.2f%% above the least, worst %.2f%%, within 1%% in %d of %d, over the limit in %d",
					p.name, mark, (gaps[i][n/2]+gaps[i][(n-1)/2])/2, gaps[i][n-1], within, n, breaches[i])
			}
		}
	}
}
