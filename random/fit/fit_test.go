package fit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/random"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// truths has a member of each family.
var truths = []Fit{
	{Family: "Exponential", Parameters: []float64{6}},
	{Family: "Gamma", Parameters: []float64{3, 4}},
	{Family: "Weibull", Parameters: []float64{2.5, 14}},
	{Family: "LogNormal", Parameters: []float64{10, 7}},
	{Family: "NonNegativeNormal", Parameters: []float64{8, 6}},
	{Family: "Uniform", Parameters: []float64{11.2, 18.9}},
	{Family: "Triangular", Parameters: []float64{4, 7, 20}},
	{Family: "Pareto", Parameters: []float64{2.5, 5.2}},
}

func draw(d random.Distribution, n int, seed uint64) []float64 {
	var s random.Stream
	s.Seed(seed, 1)
	values := make([]float64, n)
	for i := range values {
		values[i] = d.Sample(&s)
	}
	return values
}

func rounded(values []float64) []float64 {
	for i := range values {
		values[i] = math.Round(values[i])
	}
	return values
}

// clocked returns the gaps that a clock with no seconds would show.
func clocked(gaps []float64) []float64 {
	now := 0.5
	for i, gap := range gaps {
		gaps[i] = math.Floor(now+gap) - math.Floor(now)
		now += gap
	}
	return gaps
}

var recordings = []struct {
	name   string
	record func([]float64) []float64
	gaps   bool
}{
	{"exact", slices.Clone[[]float64], false},
	{"rounded", rounded, false},
	{"clocked", clocked, true},
}

func mustFit(t testing.TB, values []float64, gaps bool) Result {
	t.Helper()
	r, err := fitAll(values, recording{gaps: gaps})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachFamilyIsRecoveredAndComesFirst(t *testing.T) {
	for _, truth := range truths {
		for _, r := range recordings {
			t.Run(truth.Family+"/"+r.name, func(t *testing.T) {
				best := mustFit(t, r.record(draw(truth.Distribution(), 10_000, 1)), r.gaps).Fits[0]
				if best.Family != truth.Family || best.P < 0.005 {
					t.Fatalf("the best is %+v", best)
				}
				for i, want := range truth.Parameters {
					if math.Abs(best.Parameters[i]/want-1) > 0.05 {
						t.Errorf("parameters are %v, want %v", best.Parameters, truth.Parameters)
					}
				}
			})
		}
	}
}

func TestEstimatesAreMaxima(t *testing.T) {
	for _, truth := range truths {
		for _, record := range recordings {
			values := record.record(draw(truth.Distribution(), 200, 2))
			slices.Sort(values)
			s, f := recordingOf(values, distinct(values, record.gaps), record.gaps).sample(values), familyNamed(truth.Family)
			p := s.estimate(f)
			top := s.logLikelihood(f.law(p))
			for i := range p {
				for _, factor := range []float64{0.98, 1.02} {
					q := slices.Clone(p)
					q[i] *= factor
					if f.admits(q) && s.logLikelihood(f.law(q)) > top+0.01 {
						t.Errorf("%s, %s: %v is likelier than %v", f.name, record.name, q, p)
					}
				}
			}
		}
	}
}

// A² = -n - Σ(2i-1)(ln uᵢ + ln(1-uₙ₊₁₋ᵢ))/n, by hand for u = 0.1, 0.5, 0.7.
func TestAndersonDarling(t *testing.T) {
	want := -3 - (math.Log(0.1*0.3)+3*math.Log(0.5*0.5)+5*math.Log(0.7*0.9))/3
	got, distance := exact{1, 5, 7}.misfit(familyNamed("Uniform").law([]float64{0, 10}))
	if math.Abs(got-want) > 1e-12 || math.Abs(distance-0.3) > 1e-12 {
		t.Errorf("statistic %v and distance %v, want %v and 0.3", got, distance, want)
	}
}

func TestMixtureFitsNothing(t *testing.T) {
	for _, r := range recordings {
		values := append(draw(random.Gamma(20, 0.3), 200, 3), draw(random.Gamma(20, 2), 200, 4)...)
		if best, ok := mustFit(t, r.record(values), r.gaps).Best(); ok {
			t.Errorf("%s: %+v passes", r.name, best)
		}
	}
}

func TestOutlierIsNotOverlooked(t *testing.T) {
	for _, r := range recordings {
		values := append(draw(random.Uniform(10, 20), 300, 5), 5000)
		for _, f := range mustFit(t, r.record(values), r.gaps).Fits {
			if f.P > Significance {
				t.Errorf("%s: %+v passes", r.name, f)
			}
		}
	}
}

func TestGridIsFound(t *testing.T) {
	for _, step := range []float64{5, 1, 0.25, 0.1, 1.0 / 60, 1.0 / 3600} {
		values := rounded(draw(random.Exponential(40), 100, 6))
		for i := range values {
			values[i] = (1000 + values[i]*step) - 1000 // with the noise of a subtraction
		}
		slices.Sort(values)
		if got := gridOf(distinct(values, false)); math.Abs(got/step-1) > 1e-6 {
			t.Errorf("the grid is %v, want %v", got, step)
		}
	}
}

func TestTooLittleToFit(t *testing.T) {
	for want, values := range map[string][]float64{
		"equal":              {0.3, 0.1 + 0.2, 0.30000000000000004},
		"at least 10 values": {1, 2, 3, 4, 5, 6},
		"there are 3":        {0, 1, 1, 2, 0, 1, 2, 2, 1, 1, 0, 2},
		"that are not 0":     append(draw(random.Exponential(1), 8, 7), 0, 0, 0),
	} {
		if r := mustFit(t, values, false); len(r.Fits) > 0 || !strings.Contains(r.Unfitted, want) {
			t.Errorf("%d fits because %q, want none because %q", len(r.Fits), r.Unfitted, want)
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for _, values := range [][]float64{nil, {1, -1}, {math.NaN()}, {math.Inf(1)}, {1e101}} {
		if _, err := Durations(values); err == nil {
			t.Errorf("%v was fitted", values)
		}
	}
}

func TestAwkwardDataGiveUsableFits(t *testing.T) {
	for name, values := range map[string][]float64{
		"narrow":       draw(random.Normal(1e6, 0.01), 30, 8),
		"tiny":         draw(random.Exponential(1e-30), 30, 8),
		"huge":         draw(random.Exponential(1e90), 30, 8),
		"wild":         draw(random.Pareto(0.05, 1), 30, 8),
		"near 0":       draw(random.Gamma(0.02, 1), 30, 8),
		"mostly zeros": append(make([]float64, 2000), 1, 2, 3, 4, 5),
	} {
		r := mustFit(t, values, false)
		if len(r.Fits) == 0 {
			t.Errorf("%s: no fits, because %q", name, r.Unfitted)
		}
		for _, f := range r.Fits {
			if !(f.P > 0 && f.P <= 1 && f.Distance <= 1 && f.AndersonDarling >= 0) {
				t.Errorf("%s: %+v", name, f)
			}
		}
	}
}

func TestOrderOfDataDoesNotMatter(t *testing.T) {
	values := draw(random.Gamma(2, 3), 40, 9)
	a := mustFit(t, values, false)
	slices.Reverse(values)
	b := mustFit(t, values, false)
	if !slices.EqualFunc(a.Fits, b.Fits, func(f, g Fit) bool { return f.P == g.P && f.BIC == g.BIC }) {
		t.Errorf("%+v\nbut reversed\n%+v", a, b)
	}
}

func TestExpressionKeepsCloseParametersApart(t *testing.T) {
	for want, f := range map[string]Fit{
		"random.Gamma(2.013, 4.98)":           {Family: "Gamma", Parameters: []float64{2.01345, 4.98001}},
		"random.Exponential(12350)":           {Family: "Exponential", Parameters: []float64{12345.6}},
		"random.Triangular(0, 0, 8.908)":      {Family: "Triangular", Parameters: []float64{6e-12, 7e-12, 8.90836}},
		"random.Uniform(1000.0123, 1000.512)": {Family: "Uniform", Parameters: []float64{1000.0123, 1000.512}},
	} {
		if got := f.Expression(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	for _, r := range recordings {
		values := r.record(draw(random.Gamma(3, 4), 1_000_000, 1))
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				mustFit(b, values, r.gaps)
			}
		})
	}
}
