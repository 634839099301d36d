package fit

import (
	"math"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/random"
)

// shapes are the truths beyond the plain families.
var shapes = []Fit{
	{Family: "Exponential", Parameters: []float64{6}, Shift: 20},
	{Family: "Gamma", Parameters: []float64{2, 5}, Shift: 30},
	{Family: "LogNormal", Parameters: []float64{10, 7}, Zeros: 0.3},
	{Family: "Exponential", Parameters: []float64{6}, Zeros: 0.5},
	{Family: "Exponential", Parameters: []float64{6}, Shift: 20, Zeros: 0.25},
}

var counts = []Fit{
	{Family: "Poisson", Parameters: []float64{8}},
	{Family: "Geometric", Parameters: []float64{0.25}},
	{Family: "Binomial", Parameters: []float64{10, 0.7}},
	{Family: "NegativeBinomial", Parameters: []float64{3, 0.25}},
	{Family: "Geometric", Parameters: []float64{0.5}, Shift: 1},
}

func expectRecovered(t *testing.T, truth Fit, r Result) {
	t.Helper()
	near := func(got, want float64) bool { return math.Abs(got-want) <= 0.12*want }
	best := r.Fits[0]
	if best.Family != truth.Family || best.P < 0.005 || !near(best.Shift, truth.Shift) || !near(best.Zeros, truth.Zeros) ||
		!slices.EqualFunc(best.Parameters, truth.Parameters, near) {
		t.Errorf("%s gives %s, with p = %v", truth.Expression(), best.Expression(), best.P)
	}
}

func TestFloorsAndZerosAreRecovered(t *testing.T) {
	for i, truth := range shapes {
		for _, r := range recordings[:1+(i+1)%2] {
			expectRecovered(t, truth, mustFit(t, r.record(draw(truth.Distribution(), 5000, 1)), false))
		}
	}
}

func TestCountsAreRecovered(t *testing.T) {
	for _, truth := range counts {
		r, err := Counts(draw(truth.Distribution(), 5000, 1))
		if err != nil {
			t.Fatal(err)
		}
		expectRecovered(t, truth, r)
	}
	if _, err := Counts([]float64{1, 2.5}); err == nil {
		t.Error("2.5 was taken for a count")
	}
}

func TestWholeNumbersAreCountsOnlyIfThoseFitBetter(t *testing.T) {
	for want, d := range map[bool]random.Distribution{true: random.Poisson(8), false: random.Exponential(20)} {
		if r, err := WholeNumbers(rounded(draw(d, 200, 1))); err != nil || r.Counts != want {
			t.Errorf("Counts is %v, %v; want %v", r.Counts, err, want)
		}
	}
}

func TestNoSearchBeatsTheTriangularEstimate(t *testing.T) {
	f := familyNamed("Triangular")
	for seed, n := range []int{60, 60, 60, 60, 60, 60, 20, 1500} {
		x := draw(random.Triangular(4, 7+float64(seed), 20), n, uint64(seed))
		slices.Sort(x)
		likelihood := func(p []float64) float64 { return exact(x).logLikelihood(f.law(p)) }
		top := likelihood(f.estimate(x))
		for _, mode := range quantiles(x, min(n, 30_000/n)) {
			if p := f.maximize([]float64{x[0] - 0.5, mode, x[n-1] + 0.5}, likelihood); likelihood(p) > top+1e-3 {
				t.Errorf("of %d values, %v is likelier than %v", n, p, f.estimate(x))
			}
		}
	}
}

func TestTheGridSurvivesStraysAndDecimals(t *testing.T) {
	stray := append(rounded(draw(random.LogNormal(10, 7), 300, 1)), 0.3)
	hours := rounded(draw(random.LogNormal(10, 7), 300, 1))
	for i := range hours {
		hours[i] = math.Round(hours[i]/60*100) / 100
	}
	for want, values := range map[float64][]float64{1: stray, 1.0 / 60: hours} {
		slices.Sort(values)
		if got := coarsestGrid(values, distinct(values, false)); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("the grid is %v, want %v", got, want)
		}
	}
}

func TestTrendAndCorrelationAreToldApart(t *testing.T) {
	judge := func(change func(x []float64, i int)) (trends, correlations int) {
		for seed := range uint64(200) {
			x := draw(random.Exponential(1), 300, seed)
			for i := 1; i < len(x); i++ {
				change(x, i)
			}
			trend, correlation := dependence(x, slices.Sorted(slices.Values(x)))
			trends, correlations = trends+int(math.Ceil(math.Abs(trend))), correlations+int(math.Ceil(math.Abs(correlation)))
		}
		return trends, correlations
	}
	if trends, correlations := judge(func([]float64, int) {}); trends > 5 || correlations > 5 {
		t.Errorf("independent: %d trends and %d correlations in 200", trends, correlations)
	}
	if trends, correlations := judge(func(x []float64, i int) { x[i] += float64(i) / 300 }); trends < 195 || correlations > 10 {
		t.Errorf("rising: %d trends and %d correlations in 200", trends, correlations)
	}
	if trends, correlations := judge(func(x []float64, i int) { x[i] += x[i-1] / 2 }); trends > 5 || correlations < 195 {
		t.Errorf("correlated: %d trends and %d correlations in 200", trends, correlations)
	}
}
