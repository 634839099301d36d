package stats

import "github.com/tocher-sim/tocher/internal/summary"

// Level is a quantity that holds between changes, such as the number of beds in
// use. Its mean is weighted by time, and runs up to the present.
type Level level

type level = summary.Level

// NewLevel returns a level that starts at initial, and reads the time from now.
func NewLevel(now func() float64, initial float64) *Level {
	return (*Level)(summary.NewLevel(now, initial))
}

// core also notes the reading, in case it is a condition's.
func (l *Level) core() *summary.Level {
	(*summary.Level)(l).Guard().Read()
	return (*summary.Level)(l)
}

// Set changes the level.
func (l *Level) Set(v float64) { (*summary.Level)(l).Set(v) }

// Add raises the level by d, or lowers it if d is negative.
func (l *Level) Add(d float64) { (*summary.Level)(l).Add(d) }

// Value returns the present level.
func (l *Level) Value() float64 { return l.core().Value() }

// Mean returns the time-weighted mean, or NaN if no time has passed.
func (l *Level) Mean() float64 { return l.core().Mean() }

// Min returns the lowest level reached.
func (l *Level) Min() float64 { return l.core().Min() }

// Max returns the highest level reached.
func (l *Level) Max() float64 { return l.core().Max() }

// Reset starts the figures afresh and keeps the level.
func (l *Level) Reset() { l.core().Reset() }

// Values returns the figures that a report shows.
func (l *Level) Values() []Value {
	values := []Value{
		Figure("mean", TimeMean, l.Mean()),
		Figure("min", State, l.Min()),
		Figure("max", State, l.Max()),
		Figure("now", State, l.Value()),
	}
	for i := range values {
		values[i].Absent = l.core().Initial()
	}
	return values
}
