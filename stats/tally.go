package stats

import "github.com/tocher-sim/tocher/internal/summary"

// Tally summarises observations such as waiting times. The zero Tally is empty.
type Tally tally

type tally = summary.Tally

// core also notes the reading, in case it is a condition's.
func (t *Tally) core() *summary.Tally {
	(*summary.Tally)(t).Guard().Read()
	return (*summary.Tally)(t)
}

// Add records one observation.
func (t *Tally) Add(x float64) { (*summary.Tally)(t).Add(x) }

// Count returns the number of observations.
func (t *Tally) Count() int { return t.core().Count() }

// Zeros returns the number of observations that were exactly 0.
func (t *Tally) Zeros() int { return t.core().Zeros() }

// Sum returns the total of the observations.
func (t *Tally) Sum() float64 { return t.core().Sum() }

// Mean returns the mean, or NaN for an empty tally.
func (t *Tally) Mean() float64 { return t.core().Mean() }

// StdDev returns the sample standard deviation, or NaN below two observations.
func (t *Tally) StdDev() float64 { return t.core().StdDev() }

// Min returns the smallest observation, or NaN for an empty tally.
func (t *Tally) Min() float64 { return t.core().Min() }

// Max returns the largest observation, or NaN for an empty tally.
func (t *Tally) Max() float64 { return t.core().Max() }

// Quantile returns, to within 1%, the smallest observation that a share q of
// the observations do not exceed: Quantile(0.99) is p99. It is NaN for an empty
// tally.
func (t *Tally) Quantile(q float64) float64 { return t.core().Quantile(q) }

// Reset empties the tally.
func (t *Tally) Reset() { t.core().Reset() }

// Values returns the figures that a report shows.
func (t *Tally) Values() []Value {
	return []Value{
		Figure("count", Total, t.Count()),
		Figure("mean", ObservedMean, t.Mean()),
		Figure("std_dev", Spread, t.StdDev()),
		Figure("min", Spread, t.Min()),
		Figure("p50", Spread, t.Quantile(0.5)),
		Figure("p95", Spread, t.Quantile(0.95)),
		Figure("p99", Spread, t.Quantile(0.99)),
		Figure("max", Spread, t.Max()),
	}
}
