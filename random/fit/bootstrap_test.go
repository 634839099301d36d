package fit

import (
	"flag"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var (
	nullTrials = flag.Int("null.trials", 0, "test the p-values of every family on this many samples")
	nullSize   = flag.Int("null.size", 60, "the size of those samples")
)

// If the family is right, p-values are uniform. Had the test ignored the fitting,
// their mean would be near 0.7; had it ignored the rounding, near 0.
func TestPValuesAreUniformUnderTheNull(t *testing.T) {
	for _, truth := range truths {
		for _, r := range recordings {
			trials := *nullTrials
			if trials == 0 {
				quick := truth.Family == "Exponential" && !r.gaps || r.name == "exact" && truth.Family == "LogNormal"
				if !quick {
					continue
				}
				trials = 60
			}
			t.Run(truth.Family+"/"+r.name, func(t *testing.T) {
				var ps []float64
				rejected := 0.0
				for seed := range uint64(trials) {
					values := r.record(draw(truth.Distribution(), *nullSize, 100+seed))
					p := pValue(truth.Family, values, r.gaps)
					if ps = append(ps, p); p <= Significance {
						rejected++
					}
				}
				n, mean := float64(trials), stat.Mean(ps, nil)
				t.Logf("mean p %.3f, %.1f%% rejected", mean, 100*rejected/n)
				if math.Abs(mean-0.5) > 3.5*math.Sqrt(1/(12*n)) || math.Abs(rejected/n-Significance) > 3.5*math.Sqrt(Significance*(1-Significance)/n) {
					t.Error("that is not uniform")
				}
			})
		}
	}
}

func pValue(family string, values []float64, gaps bool) float64 {
	slices.Sort(values)
	r := recordingOf(values, distinct(values, gaps), gaps)
	c := candidate{family: familyNamed(family), sample: r.sample(values), recording: r}
	c.fit()
	c.test()
	return c.P
}

// With -null.trials, every family is tried with a short outlier and with a long one.
func TestRoundingMakesAnOutlierNoWorse(t *testing.T) {
	trials, tried := 5, truths[3:4]
	if *nullTrials > 0 {
		trials, tried = *nullTrials, truths[:5]
	}
	for _, truth := range tried {
		for _, tail := range []float64{1e-5, 1 - 1e-5} {
			outlier := peak(0, 1000, 1e-9, func(x float64) float64 { return -math.Abs(truth.CDF(x)-tail) - x*1e-14 })
			var rejected [2]int
			for seed := range uint64(trials) {
				values := append(draw(truth.Distribution(), 200, 300+seed), outlier)
				for i, r := range recordings[:2] {
					if pValue(truth.Family, r.record(values), false) <= Significance {
						rejected[i]++
					}
				}
			}
			t.Logf("%s with %.3g: %d rejected unrounded, %d rounded", truth.Family, outlier, rejected[0], rejected[1])
			if float64(rejected[1]-rejected[0]) > 1+2*math.Sqrt(float64(rejected[0]+1)) {
				t.Error("that is more than chance")
			}
		}
	}
}
