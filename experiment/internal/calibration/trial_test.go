package calibration

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/experiment"
)

var seeds = flag.Int("seeds", 0, "seeds for each trial; 200 for the rates in the manual")

// A claim reports whether what a result says is true.
type claim func(*experiment.Result) bool

// A trial is a study whose truth is known.
type trial struct {
	name  string
	study experiment.Study
	right claim
	// The share of seeds in which it must be right: from 0.95 to 1 unless these are set.
	atLeast, atMost float64
	slow            bool // it gets one seed in a quick sample
	mostSeeds       int  // if not 0, it gets no more
}

// tally counts what the seeds of a trial gave.
type tally struct{ seeds, wrong, wrongUnwarned, decided, runs, mostRuns int }

func (tr trial) run(t *testing.T, seeds int) (n tally) {
	for n.seeds < seeds {
		n.seeds++
		tr.study.Seed = uint64(n.seeds)
		r, err := tr.study.Run(t.Context())
		if err != nil {
			t.Fatalf("seed %d: %v", n.seeds, err)
		}
		if why := contradiction(r); why != "" {
			t.Errorf("seed %d: %s:\n%s", n.seeds, why, textOf(r))
		}
		if !tr.right(r) {
			n.wrong++
			if len(r.Warnings) == 0 {
				n.wrongUnwarned++
			}
		}
		if r.Selection != nil && r.Selection.Decided || r.Precision != nil && r.Precision.Reached {
			n.decided++
		}
		n.runs, n.mostRuns = n.runs+runsOf(r), max(n.mostRuns, runsOf(r))
	}
	return n
}

func runsOf(r *experiment.Result) (runs int) {
	for _, s := range r.Scenarios {
		runs += s.Reps
	}
	if r.Search != nil {
		runs += r.Search.Runs
	}
	return runs
}

// unlikely is the chance below which a count is put down to a fault and not to sampling.
const unlikely = 0.002

// chanceOfAtLeast is that of k or more in n tries.
func chanceOfAtLeast(k, n int, p float64) float64 {
	if k == 0 || p == 1 {
		return 1
	}
	return distuv.Binomial{N: float64(n), P: p}.Survival(float64(k - 1))
}

// calibrate holds each trial to its rate, and all of them together to theirs, which is
// what gives a quick sample its power.
func calibrate(t *testing.T, trials []trial) {
	wrong, allowed := 0, 0.0
	for _, tr := range trials {
		t.Run(tr.name, func(t *testing.T) {
			quick := quickSeeds
			if tr.slow {
				quick /= 3
			}
			if cmp.Or(*seeds, quick) == 0 {
				t.Skip("too slow under the race detector")
			}
			n, least := tr.run(t, min(cmp.Or(*seeds, quick), cmp.Or(tr.mostSeeds, math.MaxInt))), cmp.Or(tr.atLeast, 0.95)
			right := n.seeds - n.wrong
			t.Logf("right %.1f%%, wrong with no warning %d, decided %d of %d, runs %d on average and %d at most",
				100*float64(right)/float64(n.seeds), n.wrongUnwarned, n.decided, n.seeds, n.runs/n.seeds, n.mostRuns)
			if chanceOfAtLeast(n.wrong, n.seeds, 1-least) < unlikely || chanceOfAtLeast(right, n.seeds, cmp.Or(tr.atMost, 1)) < unlikely {
				t.Errorf("right in %d of %d, want a rate from %v to %v", right, n.seeds, least, cmp.Or(tr.atMost, 1))
			}
			wrong, allowed = wrong+n.wrong, allowed+(1-least)*float64(n.seeds)
		})
	}
	if wrong > 0 && (distuv.Poisson{Lambda: allowed}).Survival(float64(wrong-1)) < unlikely {
		t.Errorf("%d were wrong in all, where %.1f are to be expected", wrong, allowed)
	}
}

func all(claims ...claim) claim {
	return func(r *experiment.Result) bool {
		return !slices.ContainsFunc(claims, func(c claim) bool { return !c(r) })
	}
}

func not(c claim) claim { return func(r *experiment.Result) bool { return !c(r) } }

// covers is of the first measure in the first scenario.
func covers(truth float64) claim {
	return func(r *experiment.Result) bool {
		m := r.Measures[0]
		return r.Scenarios[0].Estimate(m.Kind + "." + m.String()).Covers(truth)
	}
}

// differencesCover is given the true mean of each scenario.
func differencesCover(means ...float64) claim {
	return func(r *experiment.Result) bool {
		return len(r.Differences) == len(means)-1 && !slices.ContainsFunc(r.Differences, func(d experiment.Difference) bool {
			return !d.Covers(means[d.Scenario] - means[d.Against])
		})
	}
}

// soundChoice is true if all that a selection says holds of the true means.
func soundChoice(means ...float64) claim {
	return func(r *experiment.Result) bool {
		sel := r.Selection
		best := slices.Min(means)
		if sel.Goal == experiment.Maximize {
			best = slices.Max(means)
		}
		chosen := means[sel.Contenders[0]]
		for s, mean := range means {
			if slices.Contains(sel.Tied, s) && math.Abs(mean-chosen) > sel.Indifference || mean == best && !slices.Contains(sel.Contenders, s) {
				return false
			}
		}
		return !sel.Decided || math.Abs(chosen-best) <= sel.Indifference
	}
}

func chooses(scenario int) claim {
	return func(r *experiment.Result) bool { return r.Selection.Decided && r.Selection.Contenders[0] == scenario }
}

func verdictIs(verdicts ...experiment.Verdict) claim {
	return func(r *experiment.Result) bool { return slices.Contains(verdicts, r.Selection.Verdict) }
}

func runsUnder(n int) claim { return func(r *experiment.Result) bool { return runsOf(r) < n } }

func unstable(r *experiment.Result) bool { return len(r.Scenarios[0].Unstable) > 0 }
