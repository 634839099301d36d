package random_test

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tocher-sim/tocher/internal/misuse"
	"github.com/tocher-sim/tocher/random"
)

func allLaws() map[string]law {
	laws := continuousLaws()
	maps.Copy(laws, discreteLaws())
	return laws
}

// raised returns the error that f panics with, if any.
func raised(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func wantMisuse(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*misuse.Error](err); !ok || !strings.HasPrefix(err.Error(), "random."+want) {
		t.Errorf("got %v, want misuse %q", err, want)
	}
}

type list = []float64

func TestBadParameters(t *testing.T) {
	for want, d := range map[string]random.Distribution{
		"Uniform(3, 1): hi is 1, but must be at least lo": random.Uniform(3, 1),
		"Uniform(-1e+308, 1e+308): hi is":                 random.Uniform(-1e308, 1e308),
		"Exponential(0): mean is 0, but must be positive": random.Exponential(0),
		"Exponential(-2.5): mean is -2.5":                 random.Exponential(-2.5),
		"Erlang(0, 1): k is 0":                            random.Erlang(0, 1),
		"Erlang(2, 0): mean is 0":                         random.Erlang(2, 0),
		"Gamma(0, 1): shape is 0":                         random.Gamma(0, 1),
		"Gamma(1, -1): scale is -1":                       random.Gamma(1, -1),
		"Normal(0, -1): sd is -1":                         random.Normal(0, -1),
		"LogNormal(0, 1): mean is 0":                      random.LogNormal(0, 1),
		"LogNormal(1, -1): sd is -1":                      random.LogNormal(1, -1),
		"LogNormal(1, 1e+200): sd is":                     random.LogNormal(1, 1e200),
		"NonNegativeNormal(1, -1): sd is -1":              random.NonNegativeNormal(1, -1),
		"NonNegativeNormal(-1, 0): sd is 0":               random.NonNegativeNormal(-1, 0),
		"TruncatedNormal(NaN, 1, 0, 1): mean is NaN":      random.TruncatedNormal(nan, 1, 0, 1),
		"TruncatedNormal(0, +Inf, 0, 1): sd is +Inf":      random.TruncatedNormal(0, inf, 0, 1),
		"TruncatedNormal(0, 0, 1, 2): sd is 0":            random.TruncatedNormal(0, 0, 1, 2),
		"TruncatedNormal(0, 1, NaN, 1): lo is NaN":        random.TruncatedNormal(0, 1, nan, 1),
		"TruncatedNormal(0, 1, +Inf, +Inf): lo is +Inf":   random.TruncatedNormal(0, 1, inf, inf),
		"TruncatedNormal(0, 1, -Inf, -Inf): hi is -Inf":   random.TruncatedNormal(0, 1, -inf, -inf),
		"TruncatedNormal(0, 1, 0, NaN): hi is NaN":        random.TruncatedNormal(0, 1, 0, nan),
		"TruncatedNormal(0, 1, 2, 1): hi is 1":            random.TruncatedNormal(0, 1, 2, 1),
		"Triangular(1, 5, 3): mode is 5":                  random.Triangular(1, 5, 3),
		"Triangular(1, 0, 3): mode is 0":                  random.Triangular(1, 0, 3),
		"Triangular(3, 2, 1): hi is 1":                    random.Triangular(3, 2, 1),
		"Weibull(0, 1): shape is 0":                       random.Weibull(0, 1),
		"Weibull(1, 0): scale is 0":                       random.Weibull(1, 0),
		"Beta(0, 1): alpha is 0":                          random.Beta(0, 1),
		"Beta(1, 0): beta is 0":                           random.Beta(1, 0),
		"Pareto(0, 1): shape is 0":                        random.Pareto(0, 1),
		"Pareto(1, 0): scale is 0":                        random.Pareto(1, 0),
		"DiscreteUniform(6, 1): hi is 1":                  random.DiscreteUniform(6, 1),
		"Bernoulli(1.5): p is 1.5":                        random.Bernoulli(1.5),
		"Binomial(-1, 0.5): n is -1":                      random.Binomial(-1, 0.5),
		"Binomial(2000000000, 0.5): n is 2000000000":      random.Binomial(2e9, 0.5),
		"Binomial(1, -0.5): p is -0.5":                    random.Binomial(1, -0.5),
		"Geometric(0): p is 0":                            random.Geometric(0),
		"NegativeBinomial(0, 0.5): r is 0":                random.NegativeBinomial(0, 0.5),
		"NegativeBinomial(2, 1e-12): p is 1e-12":          random.NegativeBinomial(2, 1e-12),
		"Shifted(nil): d must not be nil":                 random.Shifted(1, nil),
		"ZeroInflated(2): p is 2":                         random.ZeroInflated(2, random.Constant(1)),
		"Geometric(2): p is 2":                            random.Geometric(2),
		"Poisson(-1): mean is -1":                         random.Poisson(-1),
		"Poisson(1e+18): mean is 1e+18":                   random.Poisson(1e18),

		"Weighted: values must not be empty":                random.Weighted(nil, nil),
		"Weighted: len(values) is 1, but len(weights) is 2": random.Weighted(list{1}, list{1, 2}),
		"Weighted: values[1] is NaN":                        random.Weighted(list{1, nan}, list{1, 2}),
		"Weighted: weights[1] is -2":                        random.Weighted(list{1, 2}, list{3, -2}),
		"Weighted: the sum of weights is 0":                 random.Weighted(list{1, 2}, list{0, 0}),
		"Weighted: the sum of weights is +Inf":              random.Weighted(list{1, 2}, list{1e308, 1e308}),
		"Empirical(): observations must not be empty":       random.Empirical(),
		"Empirical: observations[2] is +Inf":                random.Empirical(1, 2, inf),
		"StepTable: values must not be empty":               random.StepTable(nil, nil),
		"StepTable: len(values) is 2":                       random.StepTable(list{1, 2}, list{1}),
		"StepTable: values[0] is NaN":                       random.StepTable(list{nan}, list{1}),
		"StepTable: cumulative[0] is -0.1":                  random.StepTable(list{1, 2}, list{-0.1, 1}),
		"StepTable: cumulative[1] is 0.3":                   random.StepTable(list{1, 2}, list{0.7, 0.3}),
		"StepTable: the last of cumulative is 100":          random.StepTable(list{1, 2}, list{50, 100}),
		"InterpolatedTable: values must not be empty":       random.InterpolatedTable(nil, nil),
		"InterpolatedTable: values[1] is 1":                 random.InterpolatedTable(list{2, 1}, list{0, 1}),
		"InterpolatedTable: cumulative[0] is NaN":           random.InterpolatedTable(list{1, 2}, list{nan, 1}),
		"InterpolatedTable: the last of cumulative is 0.9":  random.InterpolatedTable(list{1, 2}, list{0, 0.9}),
		"InterpolatedTable: the range of values is +Inf":    random.InterpolatedTable(list{-1e308, 1e308}, list{0, 1}),
	} {
		wantMisuse(t, random.Check(d), want)
		wantMisuse(t, raised(func() { d.Sample(seeded()) }), want)
	}
	wantMisuse(t, random.Check(nil), "Check(nil)")
}

func TestEveryParameterMustBeFinite(t *testing.T) {
	for _, x := range []float64{nan, inf, -inf} {
		for _, c := range []struct {
			name string
			d    random.Distribution
		}{
			{"v", random.Constant(x)}, {"lo", random.Uniform(x, 1)}, {"hi", random.Uniform(1, x)},
			{"mean", random.Exponential(x)}, {"mean", random.Erlang(1, x)},
			{"shape", random.Gamma(x, 1)}, {"scale", random.Gamma(1, x)},
			{"mean", random.Normal(x, 1)}, {"sd", random.Normal(1, x)},
			{"mean", random.LogNormal(x, 1)}, {"sd", random.LogNormal(1, x)},
			{"mean", random.NonNegativeNormal(x, 1)}, {"sd", random.NonNegativeNormal(1, x)},
			{"lo", random.Triangular(x, 1, 2)}, {"mode", random.Triangular(0, x, 2)}, {"hi", random.Triangular(0, 1, x)},
			{"shape", random.Weibull(x, 1)}, {"scale", random.Weibull(1, x)},
			{"alpha", random.Beta(x, 1)}, {"beta", random.Beta(1, x)},
			{"shape", random.Pareto(x, 1)}, {"scale", random.Pareto(1, x)},
			{"p", random.Bernoulli(x)}, {"p", random.Binomial(1, x)}, {"p", random.Geometric(x)},
			{"mean", random.Poisson(x)}, {"weights[0]", random.Weighted(list{1}, list{x})},
		} {
			if err := random.Check(c.d); err == nil || !strings.Contains(err.Error(), ": "+c.name+" is ") {
				t.Errorf("%s = %v: got %v", c.name, x, err)
			}
		}
	}
}

func TestDegenerateParametersGiveOneValue(t *testing.T) {
	for want, ds := range map[float64][]random.Distribution{
		0: {
			random.Bernoulli(0), random.Binomial(0, 0.5), random.Binomial(100, 0), random.Geometric(1),
			random.Poisson(0), random.NonNegativeNormal(0, 0),
		},
		1: {random.Bernoulli(1), random.TruncatedNormal(-1e308, 1e-308, 1, 2)},
		70: {
			random.Constant(70), random.Uniform(70, 70), random.DiscreteUniform(70, 70), random.Normal(70, 0),
			random.LogNormal(70, 0), random.Triangular(70, 70, 70), random.Binomial(70, 1), random.Empirical(70),
			random.TruncatedNormal(0, 1, 70, 70), random.TruncatedNormal(70, 1, 70, 70), random.TruncatedNormal(70, 0, 0, 99),
			random.InterpolatedTable(list{70}, list{1}), random.StepTable(list{70}, list{1 - 1e-12}),
		},
	} {
		for i, d := range ds {
			if got := slices.Compact(draws(d, 200)); !slices.Equal(got, list{want}) {
				t.Errorf("distribution %d of those that give %v gave %v", i, want, got)
			}
		}
	}
}

type counting struct {
	rand.Source
	calls int
}

func (c *counting) Uint64() uint64 {
	c.calls++
	return c.Source.Uint64()
}

func TestTruncatedNormalIsInRangeAndCheapAnywhere(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		lo := r.NormFloat64() * math.Pow10(r.IntN(8)-1)
		hi := lo + math.Pow(10, 8*r.Float64()-6)
		const n = 200
		d, src := random.TruncatedNormal(0, 1, lo, hi), &counting{Source: r}
		s := random.NewStream(src)
		for range n {
			if x := d.Sample(s); !(lo <= x && x <= hi) {
				t.Fatalf("drew %v from [%v, %v]", x, lo, hi)
			}
		}
		if src.calls > 6*n {
			t.Errorf("[%v, %v] took %d numbers for %d draws", lo, hi, src.calls, n)
		}
	}
}

func TestDrawsDoNotAllocate(t *testing.T) {
	s := seeded()
	for name, l := range allLaws() {
		if n := testing.AllocsPerRun(100, func() { l.d.Sample(s) }); n != 0 {
			t.Errorf("%s: %v allocations a draw", name, n)
		}
	}
}

func TestDistributionsCanBeShared(t *testing.T) {
	var wg sync.WaitGroup
	for name, l := range allLaws() {
		want := draws(l.d, 100)
		for range 2 {
			wg.Go(func() {
				if !slices.Equal(draws(l.d, 100), want) {
					t.Errorf("%s differs when shared", name)
				}
			})
		}
	}
	wg.Wait()
}

func TestListsAreCopiedAndLeftAlone(t *testing.T) {
	for i, build := range []func(a, b list) random.Distribution{
		random.Weighted, random.StepTable, random.InterpolatedTable,
		func(a, _ list) random.Distribution { return random.Empirical(a...) },
	} {
		values, odds := list{1, 2, 3}, list{0.2, 0.5, 1 - 1e-12}
		d := build(values, odds)
		if odds[2] != 1-1e-12 {
			t.Errorf("constructor %d changed its argument", i)
		}
		want := draws(d, 50)
		clear(values)
		clear(odds)
		if !slices.Equal(draws(d, 50), want) {
			t.Errorf("constructor %d kept its arguments", i)
		}
	}
}

type fixed uint64

func (f fixed) Uint64() uint64 { return uint64(f) }

func TestChoice(t *testing.T) {
	c := random.Choose([]string{"never", "first", "last", "never"}, list{0, 0.1, 0.2, 0})
	if err := c.Check(); err != nil {
		t.Fatal(err)
	}
	for bits, want := range map[fixed]string{0: "first", math.MaxUint64: "last"} {
		if got := c.Pick(random.NewStream(bits)); got != want {
			t.Errorf("picked %q from bits %x, want %q", got, bits, want)
		}
	}
	for want, bad := range map[string]random.Choice[string]{
		"Choose: weights[0] is -1": random.Choose([]string{"a"}, list{-1}),
		"Choice{}":                 {},
	} {
		wantMisuse(t, bad.Check(), want)
		wantMisuse(t, raised(func() { bad.Pick(seeded()) }), want)
	}
}

func TestStreamMatchesTheStandardLibrary(t *testing.T) {
	reseeded := random.NewStream(fixed(0))
	reseeded.Seed(1, 2)
	for _, s := range []*random.Stream{reseeded, random.NewStream(rand.NewPCG(1, 2))} {
		r := rand.New(rand.NewPCG(1, 2))
		for n := 1; n < 1000; n++ {
			if s.Uint64() != r.Uint64() || s.Float64() != r.Float64() || s.IntN(n) != r.IntN(n) ||
				s.Chance(0.3) != (r.Float64() < 0.3) {
				t.Fatalf("differs in round %d", n)
			}
		}
	}
}

func TestStreamMisuse(t *testing.T) {
	wantMisuse(t, raised(func() { seeded().IntN(0) }), "Stream.IntN(0): n is 0")
	wantMisuse(t, raised(func() { seeded().Chance(30) }), "Stream.Chance(30): p is 30")
	wantMisuse(t, raised(func() { seeded().Chance(nan) }), "Stream.Chance(NaN): p is NaN")
	wantMisuse(t, raised(func() { random.NewStream(nil).Float64() }), "NewStream(nil)")
}

func TestStreamIsSmall(t *testing.T) {
	if size := reflect.TypeFor[random.Stream]().Size(); size > 24 {
		t.Errorf("a Stream takes %d bytes of every entity", size)
	}
}
