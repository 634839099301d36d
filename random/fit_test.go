package random_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/tocher-sim/tocher/random"
)

var nan, inf = math.NaN(), math.Inf(1)

type (
	cdf = func(x float64) float64
	pmf = func(k float64) float64
)

func seeded() *random.Stream {
	var s random.Stream
	s.Seed(0x243f6a8885a308d3, 0x13198a2e03707344)
	return &s
}

func draws(d random.Distribution, n int) []float64 {
	s, xs := seeded(), make([]float64, n)
	for i := range xs {
		xs[i] = d.Sample(s)
	}
	return xs
}

// kolmogorov returns √n times the largest distance between the sample's
// distribution function and f.
func kolmogorov(xs []float64, f cdf) float64 {
	slices.Sort(xs)
	n, worst := float64(len(xs)), 0.0
	for i, x := range xs {
		p := f(x)
		worst = max(worst, p-float64(i)/n, float64(i+1)/n-p)
	}
	return worst * math.Sqrt(n)
}

// A right sampler exceeds this once in 1,000 seeds.
const kolmogorovLimit = 1.95

func fitContinuous(t *testing.T, xs []float64, f cdf) {
	t.Helper()
	if k := kolmogorov(xs, f); !(k < kolmogorovLimit) {
		t.Errorf("Kolmogorov statistic %.2f, limit %.2f", k, kolmogorovLimit)
	}
}

// fitDiscrete is Pearson's test, on cells that expect at least 20 draws.
func fitDiscrete(t *testing.T, xs []float64, f pmf) {
	t.Helper()
	counts := map[float64]float64{}
	for _, x := range xs {
		counts[x]++
	}
	for x := range counts {
		if x != math.Trunc(x) || !(f(x) > 0) {
			t.Fatalf("drew the impossible value %v", x)
		}
	}
	n := float64(len(xs))
	var chi2, cells, seen, expected float64
	seenLeft, expectedLeft := n, n
	for k, last := slices.Min(xs), slices.Max(xs); k <= last; k++ {
		seen += counts[k]
		expected += n * f(k)
		if expected >= 20 && expectedLeft-expected >= 20 {
			chi2 += (seen - expected) * (seen - expected) / expected
			cells++
			seenLeft, expectedLeft = seenLeft-seen, expectedLeft-expected
			seen, expected = 0, 0
		}
	}
	chi2 += (seenLeft - expectedLeft) * (seenLeft - expectedLeft) / expectedLeft
	if p := mathext.GammaIncRegComp(cells/2, chi2/2); !(p > 0.001) {
		t.Errorf("chi-squared %.1f on %v degrees of freedom: p = %.2g", chi2, cells, p)
	}
}

func normalTail(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }

func truncatedCDF(mean, sd, lo, hi float64) cdf {
	sign := 1.0
	if hi < mean {
		sign = -1 // use the tail that does not round to 1
	}
	tail := func(x float64) float64 { return normalTail(sign * (x - mean) / sd) }
	return func(x float64) float64 { return (tail(lo) - tail(x)) / (tail(lo) - tail(hi)) }
}

func exponentialCDF(mean float64) cdf {
	return func(x float64) float64 { return -math.Expm1(-x / mean) }
}

func gammaCDF(shape, scale float64) cdf {
	return func(x float64) float64 { return mathext.GammaIncReg(shape, x/scale) }
}

func logFactorial(n float64) float64 {
	v, _ := math.Lgamma(n + 1)
	return v
}

func poissonPMF(mean float64) pmf {
	return func(k float64) float64 { return math.Exp(k*math.Log(mean) - mean - logFactorial(k)) }
}

func binomialPMF(n, p float64) pmf {
	return func(k float64) float64 {
		return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) + k*math.Log(p) + (n-k)*math.Log1p(-p))
	}
}

func listed(p map[float64]float64) pmf { return func(k float64) float64 { return p[k] } }

type law struct {
	d random.Distribution
	f func(float64) float64
}

func truncatedLaw(mean, sd, lo, hi float64) law {
	return law{random.TruncatedNormal(mean, sd, lo, hi), truncatedCDF(mean, sd, lo, hi)}
}

// The laws cover each branch of each sampler, gonum's included.
func continuousLaws() map[string]law {
	return map[string]law{
		"Uniform":     {random.Uniform(-3, 5), func(x float64) float64 { return (x + 3) / 8 }},
		"Exponential": {random.Exponential(4), exponentialCDF(4)},
		"Erlang": {random.Erlang(3, 6), func(x float64) float64 {
			return 1 - math.Exp(-x/2)*(1+x/2+x*x/8)
		}},
		"Gamma":           {random.Gamma(2.5, 3), gammaCDF(2.5, 3)},
		"Gamma shape 1":   {random.Gamma(1, 3), exponentialCDF(3)},
		"Gamma shape 0.5": {random.Gamma(0.5, 2), func(x float64) float64 { return math.Erf(math.Sqrt(x / 2)) }},
		"Gamma shape 0.1": {random.Gamma(0.1, 7), gammaCDF(0.1, 7)},
		"Normal":          {random.Normal(10, 2), func(x float64) float64 { return normalTail((10 - x) / 2) }},
		// The standard lognormal has mean √e and variance e(e-1).
		"LogNormal": {random.LogNormal(5*math.SqrtE, 5*math.Sqrt(math.E*(math.E-1))), func(x float64) float64 {
			return normalTail(-math.Log(x / 5))
		}},
		"Triangular": {random.Triangular(1, 2, 5), func(x float64) float64 {
			if x < 2 {
				return (x - 1) * (x - 1) / 4
			}
			return 1 - (5-x)*(5-x)/12
		}},
		"Triangular ramp": {random.Triangular(0, 2, 2), func(x float64) float64 { return x * x / 4 }},
		"Weibull":         {random.Weibull(2, 10), func(x float64) float64 { return 1 - math.Exp(-x*x/100) }},
		"Beta":            {random.Beta(2, 3), func(x float64) float64 { return x * x * (6 - 8*x + 3*x*x) }},
		"Beta arcsine":    {random.Beta(0.5, 0.5), func(x float64) float64 { return 2 / math.Pi * math.Asin(math.Sqrt(x)) }},
		"Pareto":          {random.Pareto(3, 2), func(x float64) float64 { return 1 - 8/(x*x*x) }},
		"InterpolatedTable": {
			random.InterpolatedTable([]float64{0, 1, 2, 6}, []float64{0, 0.6, 0.6, 1}),
			func(x float64) float64 { return 0.6*min(x, 1) + 0.1*max(x-2, 0) },
		},
		"NonNegativeNormal":                {random.NonNegativeNormal(3, 2), truncatedCDF(3, 2, 0, inf)},
		"TruncatedNormal":                  truncatedLaw(10, 2, 7, 14),
		"TruncatedNormal unbounded":        truncatedLaw(1, 2, -inf, inf),
		"TruncatedNormal narrow":           truncatedLaw(10, 2, 6.5, 11),
		"TruncatedNormal half":             truncatedLaw(5, 2, 5, inf),
		"TruncatedNormal slice":            truncatedLaw(0, 1, 1, 2),
		"TruncatedNormal tail":             truncatedLaw(0, 2, 60, inf),
		"TruncatedNormal tail sliver":      truncatedLaw(0, 1, 20, 20.04),
		"TruncatedNormal left tail":        truncatedLaw(100, 3, -inf, 10),
		"TruncatedNormal left tail sliver": truncatedLaw(0, 1, -8.1, -8),
		// So far out, the tail is exponential with mean sd²/(lo-mean).
		"TruncatedNormal remote": {random.TruncatedNormal(-1e12, 1, 0, inf), exponentialCDF(1e-12)},
	}
}

func discreteLaws() map[string]law {
	return map[string]law{
		"DiscreteUniform":          {random.DiscreteUniform(-1, 3), listed(map[float64]float64{-1: .2, 0: .2, 1: .2, 2: .2, 3: .2})},
		"Bernoulli":                {random.Bernoulli(0.3), listed(map[float64]float64{0: .7, 1: .3})},
		"Binomial":                 {random.Binomial(10, 0.7), binomialPMF(10, 0.7)},
		"Binomial rare":            {random.Binomial(30, 0.03), binomialPMF(30, 0.03)},
		"Binomial skewed":          {random.Binomial(25, 0.05), binomialPMF(25, 0.05)},
		"Binomial large":           {random.Binomial(1000, 0.8), binomialPMF(1000, 0.8)},
		"Binomial largest":         {random.Binomial(1e9, 0.001), binomialPMF(1e9, 0.001)},
		"NegativeBinomial":         {random.NegativeBinomial(2, 0.2), func(k float64) float64 { return (k + 1) * 0.04 * math.Pow(0.8, k) }},
		"Shifted and ZeroInflated": {random.ZeroInflated(0.2, random.Shifted(3, random.Bernoulli(0.25))), listed(map[float64]float64{0: .2, 3: .6, 4: .2})},
		"Geometric":                {random.Geometric(0.2), func(k float64) float64 { return 0.2 * math.Pow(0.8, k) }},
		"Poisson":                  {random.Poisson(3), poissonPMF(3)},
		"Poisson 10":               {random.Poisson(10), poissonPMF(10)},
		"Poisson largest":          {random.Poisson(1e9), poissonPMF(1e9)},
		"Weighted": {
			random.Weighted([]float64{9, 5, 1, 7, 3, 8}, []float64{0, 2, 5, 0, 3, 0}),
			listed(map[float64]float64{5: .2, 1: .5, 3: .3}),
		},
		"Empirical": {random.Empirical(4, 1, 4, 9), listed(map[float64]float64{1: .25, 4: .5, 9: .25})},
		"StepTable": {
			random.StepTable([]float64{6, 2, 4, 3}, []float64{0.1, 0.1, 0.75, 1}),
			listed(map[float64]float64{6: .1, 4: .65, 3: .25}),
		},
	}
}

func TestGoodnessOfFit(t *testing.T) {
	const n = 50_000
	for name, l := range continuousLaws() {
		t.Run(name, func(t *testing.T) { fitContinuous(t, draws(l.d, n), l.f) })
	}
	for name, l := range discreteLaws() {
		t.Run(name, func(t *testing.T) { fitDiscrete(t, draws(l.d, n), l.f) })
	}
}

func TestFitNoticesAMeanThatIsFivePercentOff(t *testing.T) {
	if k := kolmogorov(draws(random.Exponential(1.05), 50_000), exponentialCDF(1)); k < kolmogorovLimit {
		t.Errorf("Kolmogorov statistic only %.2f", k)
	}
}

// hasShare checks how many of n draws meet a condition, to within 3.5 standard
// deviations.
func hasShare(t *testing.T, d random.Distribution, n int, want float64, meets func(float64) bool) {
	t.Helper()
	count := float64(len(slices.DeleteFunc(draws(d, n), func(x float64) bool { return !meets(x) })))
	if expected := want * float64(n); math.Abs(count-expected) > 3.5*math.Sqrt(expected*(1-want)) {
		t.Errorf("%v of %d draws, want about %.0f", count, n, expected)
	}
}

func TestPoissonOfALargeMeanCanBeZero(t *testing.T) {
	hasShare(t, random.Poisson(10), 1_000_000, math.Exp(-10), func(x float64) bool { return x == 0 })
}

func TestBetaOfTinyShapesIsNearZeroOrOne(t *testing.T) {
	d := random.Beta(1e-4, 3e-4)
	hasShare(t, d, 20_000, 0.25, func(x float64) bool { return x > 0.5 })
	hasShare(t, d, 20_000, 0, math.IsNaN)
}

func TestInterpolatedTableCanHoldSingleValues(t *testing.T) {
	d := random.InterpolatedTable([]float64{1, 2, 2, 3}, []float64{0.2, 0.5, 0.9, 1})
	hasShare(t, d, 20_000, 0.2, func(x float64) bool { return x == 1 })
	hasShare(t, d, 20_000, 0.4, func(x float64) bool { return x == 2 })
}
