package random

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// DiscreteUniform gives each whole number from lo to hi, both included, with
// equal probability.
func DiscreteUniform(lo, hi int) Distribution {
	// Beyond about 9e15, a float64 cannot tell neighbouring integers apart.
	exact := func(name string, n int) param {
		return param{name, float64(n), math.Abs(float64(n)) <= 1e15, "from -1e15 to 1e15"}
	}
	end := exact("hi", hi)
	if end.ok {
		end = upperEnd(float64(hi), float64(lo))
	}
	if bad := vet("DiscreteUniform", exact("lo", lo), end); bad != nil {
		return bad
	}
	n := int64(hi) - int64(lo) + 1
	return sampler(func(s *Stream) float64 { return float64(int64(lo) + rand.New(s.source()).Int64N(n)) })
}

// Bernoulli is 1 with probability p, and otherwise 0. [Stream.Chance] gives the
// same as a bool.
func Bernoulli(p float64) Distribution {
	if bad := vet("Bernoulli", probability("p", p)); bad != nil {
		return bad
	}
	return sampler(func(s *Stream) float64 { return distuv.Bernoulli{P: p, Src: s.source()}.Rand() })
}

// Binomial counts the successes in n trials, at most 1e9, each of which
// succeeds with probability p.
func Binomial(n int, p float64) Distribution {
	if bad := vet("Binomial", countable("n", float64(n)), probability("p", p)); bad != nil {
		return bad
	}
	return sampler(func(s *Stream) float64 { return distuv.Binomial{N: float64(n), P: p, Src: s.source()}.Rand() })
}

// Geometric counts the failures before the first success, in trials that each
// succeed with probability p. It starts at 0, and has mean (1-p)/p.
func Geometric(p float64) Distribution {
	if bad := vet("Geometric", param{"p", p, p > 0 && p <= 1, "above 0 and at most 1"}); bad != nil {
		return bad
	}
	logFailure := math.Log1p(-p)
	return sampler(func(s *Stream) float64 { return math.Floor(math.Log1p(-s.Float64()) / logFailure) })
}

// Poisson is a count with the given mean, at most 1e9. For Poisson arrivals, use
// [Every] with [Exponential] gaps, or [Rates].
func Poisson(mean float64) Distribution {
	if bad := vet("Poisson", countable("mean", mean)); bad != nil {
		return bad
	}
	return sampler(func(s *Stream) float64 { return poisson(s, mean) })
}

func poisson(s *Stream, mean float64) float64 {
	d := distuv.Poisson{Lambda: mean, Src: s.source()}
	if mean < 10 {
		return d.Rand()
	}
	// From a mean of 10 up, gonum's sampler never gives 0, though it is right
	// about the other values. So 0 is decided here, and the rest left to it.
	if s.Float64() < math.Exp(-mean) {
		return 0
	}
	for {
		if k := d.Rand(); k > 0 {
			return k
		}
	}
}

// NegativeBinomial counts the failures before the r-th success, in trials that each
// succeed with probability p. Its mean, r(1-p)/p, is at most 1e9, and its variance is
// that over p. It suits counts that vary more than Poisson ones, and r need not be whole.
func NegativeBinomial(r, p float64) Distribution {
	chance := param{"p", p, p > 0 && p <= 1, "above 0 and at most 1"}
	if chance.ok && positive("r", r).ok && r*(1-p)/p > maxCount {
		chance.ok, chance.want = false, "large enough for a mean of at most 1e9"
	}
	if bad := vet("NegativeBinomial", positive("r", r), chance); bad != nil {
		return bad
	}
	mean := gamma(r, (1-p)/p)
	return sampler(func(s *Stream) float64 { return poisson(s, mean(s)) })
}
