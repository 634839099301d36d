package summary

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/misuse"
)

// Tally summarises observations such as waiting times. The zero Tally is empty.
type Tally struct {
	// Zeros are only counted, since they are the usual wait. The other fields
	// describe the observations that are not zero.
	zeros, others int
	guard         *guard.Guard
	sum           float64
	// Squares are taken about the first value, so that a large mean does not
	// swamp a small variance.
	origin, shifted, squares float64
	min, max                 float64
	above, below             sketch
	// Since the last Lap. Add tests only these, as they lie within min and max.
	low, high float64
	lapZeros  int
}

// Add records one observation.
func (t *Tally) Add(x float64) {
	cell := cellOf(x) - t.above.first
	if !(x > 0 && x >= t.low && x <= t.high) || uint(cell) >= uint(len(t.above.counts)) || !t.guard.Open() {
		t.addAny(x)
		return
	}
	t.above.counts[cell]++
	t.accumulate(x)
}

// AddZero is Add(0) for a tally that has no guard. Unlike Add it inlines.
func (t *Tally) AddZero() { t.zeros++ }

func (t *Tally) addAny(x float64) {
	switch {
	case !t.guard.Open() && !t.guard.Allows("Add"):
	case x == 0:
		t.zeros++
	default:
		if t.widen(x); x > 0 {
			t.above.add(x)
		} else {
			t.below.add(-x)
		}
		t.accumulate(x)
	}
}

func (t *Tally) accumulate(x float64) {
	t.others++
	t.sum += x
	d := x - t.origin
	t.shifted += d
	t.squares += d * d
}

// widen admits a new extreme, so that Add need not check for a first or bad value.
func (t *Tally) widen(x float64) {
	MustBeFinite("Add", x)
	if t.others == 0 {
		t.origin, t.min, t.max = x, x, x
	}
	if t.low == 0 { // only at the start of a lap, since x is never 0
		t.low, t.high = x, x
	}
	t.low, t.high = min(t.low, x), max(t.high, x)
	t.min, t.max = min(t.min, x), max(t.max, x)
}

// MustBeFinite panics, as misuse of the named call, for NaN and the infinities.
func MustBeFinite(call string, x float64) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		panic(misuse.New(call, "the value is %v, not a finite number", x))
	}
}

// Count returns the number of observations.
func (t *Tally) Count() int { return t.zeros + t.others }

// Zeros returns the number of observations that were exactly 0.
func (t *Tally) Zeros() int { return t.zeros }

// Sum returns the total of the observations.
func (t *Tally) Sum() float64 { return t.sum }

// Mean returns the mean, or NaN for an empty tally.
func (t *Tally) Mean() float64 { return integral.Ratio(t.sum, float64(t.Count())) }

// StdDev returns the sample standard deviation, or NaN below two observations.
func (t *Tally) StdDev() float64 {
	n, k := float64(t.Count()), float64(t.others)
	if n < 2 {
		return math.NaN()
	}
	if k == 0 {
		return 0
	}
	within := max(0, t.squares-t.shifted*t.shifted/k)
	mean := t.sum / k
	between := mean * mean * k * float64(t.zeros) / n
	return math.Sqrt((within + between) / (n - 1))
}

// Min returns the smallest observation, or NaN for an empty tally.
func (t *Tally) Min() float64 { return t.extreme(t.min, math.Min) }

// Max returns the largest observation, or NaN for an empty tally.
func (t *Tally) Max() float64 { return t.extreme(t.max, math.Max) }

func (t *Tally) extreme(x float64, pick func(a, b float64) float64) float64 {
	switch {
	case t.zeros > 0:
		return pick(x, 0)
	case t.others > 0:
		return x
	}
	return math.NaN()
}

// Quantile returns, to within 1%, the smallest observation that a share q of
// the observations do not exceed: Quantile(0.99) is p99. It is NaN for an empty
// tally.
func (t *Tally) Quantile(q float64) float64 {
	if !(q >= 0 && q <= 1) {
		panic(misuse.New("Quantile", "q is %v, not between 0 and 1", q))
	}
	n := t.Count()
	// The slack keeps 0.07 × 100, which rounds to just above 7, at rank 7.
	rank := int(math.Ceil(q * float64(n) * (1 - 1e-15)))
	if rank <= 1 {
		return t.Min()
	}
	if rank >= n {
		return t.Max()
	}
	var x float64
	switch negative := t.below.total(); {
	case rank <= negative:
		x = -t.below.at(negative - rank + 1)
	case rank <= negative+t.zeros:
		return 0
	default:
		x = t.above.at(rank - negative - t.zeros)
	}
	return min(max(x, t.min), t.max)
}

// Below returns the number of observations that are less than x, give or take those
// within 2% of it. It is exact for 0, and for 1 to 128 times a power of two.
func (t *Tally) Below(x float64) int {
	if x > 0 {
		return t.below.total() + t.zeros + t.above.under(cellOf(x))
	}
	return t.below.total() - t.below.under(cellOf(math.Abs(x)))
}

// Lap is for charts. It returns the extremes of the observations since the last
// Lap or Reset, or zeros if there were none. It changes no figure.
func (t *Tally) Lap() (low, high float64) {
	low, high = t.low, t.high
	if t.zeros > t.lapZeros {
		low, high = min(low, 0), max(high, 0)
	}
	t.low, t.high, t.lapZeros = 0, 0, t.zeros
	return low, high
}

// Clone returns a copy that takes observations, whatever guards the tally.
func (t *Tally) Clone() *Tally {
	c := *t
	c.above.counts, c.below.counts, c.guard = slices.Clone(t.above.counts), slices.Clone(t.below.counts), nil
	return &c
}

// Reset empties the tally.
func (t *Tally) Reset() {
	if t.guard.Allows("Reset") {
		*t = Tally{guard: t.guard}
	}
}

// SetGuard puts the tally under a simulation's guard.
func (t *Tally) SetGuard(g *guard.Guard) { t.guard = g }

// Guard returns the tally's guard, which may be nil.
func (t *Tally) Guard() *guard.Guard { return t.guard }
