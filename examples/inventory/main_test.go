package main

import (
	"flag"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

var seeds = flag.Int("seeds", 1, "seeds of the search; 20 for the figures in the manual")

// leastCost is the published figure, for a policy near (25, 62).
const leastCost = 118.1

func policyOf(s experiment.Scenario) policy {
	return policy{int(s.Number("reorder")), int(s.Number("up-to"))}
}

func run(t *testing.T, study experiment.Study) *experiment.Result {
	t.Helper()
	study.Build = func(sim *proc.Sim, s experiment.Scenario) { build(sim, policyOf(s)) }
	study.Validate = func(s experiment.Scenario) error { return policyOf(s).Validate() }
	result, err := study.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCostsMatchTheory(t *testing.T) {
	if cost := exactCost(policy{25, 62}); math.Abs(cost-leastCost) > 0.15 {
		t.Errorf("theory gives %v", cost)
	}
	study := cheapestPolicy()
	study.Goal, study.Confidence = "", 0.999
	study.Sweep = []experiment.Axis{experiment.Vary("reorder", 5, 25), experiment.Vary("up-to", 62, 150)}
	for _, s := range run(t, study).Scenarios {
		exampletest.Covers(t, s.Name, s.Estimate("cost.value").Interval, exactCost(policyOf(s.Scenario)), 0.03)
	}
}

func TestTheSearchComesWithinOnePercent(t *testing.T) {
	var early, final []float64
	mostRuns, covered, flattery := 0, 0, 0.0
	for seed := range *seeds {
		study := cheapestPolicy()
		study.Seed = uint64(seed + 1)
		r := run(t, study)
		rounds := slices.DeleteFunc(r.Search.Rounds, func(round experiment.SearchRound) bool { return round.Runs > 300 })
		leader, chosen := r.Search.Tried[rounds[len(rounds)-1].Leader], r.Scenarios[r.Selection.Contenders[0]]
		truth, estimate := exactCost(policyOf(chosen.Scenario)), chosen.Estimate("cost.value")
		early, final = append(early, 100*(exactCost(policyOf(leader.Scenario))/leastCost-1)), append(final, 100*(truth/leastCost-1))
		runs := r.Search.Runs
		for _, s := range r.Scenarios {
			runs += s.Reps
		}
		mostRuns, flattery = max(mostRuns, runs), flattery+(truth-estimate.Mean)/float64(*seeds)
		if estimate.Covers(truth) {
			covered++
		}
	}
	slices.Sort(early)
	slices.Sort(final)
	t.Logf("%% above the least: %.2f after 300 runs, and %.2f in the end", early, final)
	t.Logf("at most %d runs; %d intervals cover the truth, and estimates are %.2f below it on average", mostRuns, covered, flattery)
	if nineteenOfTwenty := (*seeds - 1) * 19 / 20; early[nineteenOfTwenty] > 1 || final[nineteenOfTwenty] > 1 || mostRuns >= 2000 {
		t.Error("the search is too far from the least cost, or too long")
	}
}

func TestCommandKeepsToALimit(t *testing.T) {
	var out strings.Builder
	args := []string{"--subject-to", "owed.mean<=0.5", "--search-runs", "150", "--max-reps", "100"}
	if err := cli.Run(t.Context(), args, &out, io.Discard, build, cheapestPolicy()); err != nil {
		t.Fatal(err)
	}
	if text := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(text, "With 95% confidence it meets owed.mean<=0.5") {
		t.Error(out.String())
	}
}
