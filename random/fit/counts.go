package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/random"
)

// nearlyPoisson is the size at which a binomial or a negative binomial is Poisson in all
// but name. Counts that are more spread out than Poisson, or less, drive one of them to it.
const nearlyPoisson = 1e6

func countFamilies() []family {
	chance := func(p float64) float64 { return max(min(p, 1-p), 1e-9) }
	return []family{{
		name:      "Poisson",
		construct: func(p []float64) random.Distribution { return random.Poisson(p[0]) },
		law:       func(p []float64) law { return distuv.Poisson{Lambda: p[0]} },
		start:     func(x []float64) []float64 { return []float64{stat.Mean(x, nil)} },
		sizes:     func(p []float64) []float64 { return []float64{min(p[0], math.Sqrt(p[0]))} },
	}, {
		name:      "Geometric",
		construct: func(p []float64) random.Distribution { return random.Geometric(p[0]) },
		law:       func(p []float64) law { return negativeBinomial{1, p[0]} },
		start:     func(x []float64) []float64 { return []float64{1 / (1 + stat.Mean(x, nil))} },
		sizes:     func(p []float64) []float64 { return []float64{chance(p[0])} },
	}, {
		name:      "Binomial",
		construct: func(p []float64) random.Distribution { return random.Binomial(int(min(p[0], 2e9)), p[1]) },
		law:       func(p []float64) law { return distuv.Binomial{N: p[0], P: p[1]} },
		start:     estimateBinomial,
		sizes:     func(p []float64) []float64 { return []float64{1000, chance(p[1])} },
	}, {
		name:      "NegativeBinomial",
		construct: func(p []float64) random.Distribution { return random.NegativeBinomial(p[0], p[1]) },
		law:       func(p []float64) law { return negativeBinomial{p[0], p[1]} },
		start:     estimateNegativeBinomial,
		sizes:     func(p []float64) []float64 { return []float64{p[0], chance(p[1])} },
	}}
}

// countsFromOne are for sizes of groups and orders, which are never 0.
func countsFromOne() (all []family) {
	for _, f := range countFamilies() {
		all = append(all, shifted(f, func(family, []float64) float64 { return 1 }))
	}
	return all
}

type negativeBinomial struct{ r, p float64 }

func (d negativeBinomial) CDF(x float64) float64 {
	return mathext.RegIncBeta(d.r, math.Floor(x)+1, d.p)
}

func (d negativeBinomial) LogProb(k float64) float64 {
	return d.r*math.Log(d.p) + k*math.Log1p(-d.p) - math.Log(d.r+k) - mathext.Lbeta(d.r, k+1)
}

func estimateNegativeBinomial(x []float64) []float64 {
	mean, tally := stat.Mean(x, nil), tallyOf(x)
	r := math.Exp(peak(math.Log(1e-4), math.Log(nearlyPoisson), 1e-4, func(logR float64) float64 {
		r := math.Exp(logR)
		return tally.logLikelihood(negativeBinomial{r, r / (r + mean)})
	}))
	return []float64{r, r / (r + mean)}
}

func estimateBinomial(x []float64) []float64 {
	mean, tally, greatest := stat.Mean(x, nil), tallyOf(x), max(x[len(x)-1], 1)
	likelihood := func(n float64) float64 { return tally.logLikelihood(distuv.Binomial{N: n, P: mean / n}) }
	n := math.Exp(peak(math.Log(greatest), math.Log(greatest+nearlyPoisson), 1e-4, func(logN float64) float64 {
		return likelihood(max(math.Exp(logN), greatest))
	}))
	if n = max(math.Floor(n), greatest); likelihood(n+1) > likelihood(n) {
		n++
	}
	return []float64{n, mean / n}
}

// A tally has each different count once.
type tally []struct{ value, times float64 }

func tallyOf(sorted []float64) (t tally) {
	for i, x := range sorted {
		if i == 0 || x != sorted[i-1] {
			t = append(t, struct{ value, times float64 }{x, 0})
		}
		t[len(t)-1].times++
	}
	return t
}

func (t tally) logLikelihood(l law) float64 {
	sum := 0.0
	for _, k := range t {
		sum += k.times * l.LogProb(k.value)
	}
	return sum
}

// counted is a sample of counts. It is tested as rounded values are, but needs no search.
type counted struct {
	grouped
	sorted []float64
}

func (c counted) estimate(f family) []float64 { return f.start(c.sorted) }
func (c counted) logLikelihood(l law) float64 { return tallyOf(c.sorted).logLikelihood(l) }

// withoutLimit drops whichever of the binomial and the negative binomial has no maximum.
func withoutLimit(all []family, mean, variance float64) []family {
	return slices.DeleteFunc(all, func(f family) bool {
		return f.name == "Binomial" && variance >= mean || f.name == "NegativeBinomial" && variance <= mean
	})
}
