package summary

import (
	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/integral"
)

// Level is a quantity that holds between changes, such as the number of beds in
// use. Its mean is weighted by time, and runs up to the present.
type Level struct {
	now                    func() float64
	initial                float64
	step                   integral.Step
	min, max               float64 // since the last Lap
	earlierMin, earlierMax float64
	guard                  *guard.Guard
	watcher                func()
}

// NewLevel returns a level that starts at initial, and reads the time from now.
func NewLevel(now func() float64, initial float64) *Level {
	MustBeFinite("Level", initial)
	l := &Level{now: now, initial: initial}
	l.step.Set(now(), initial)
	l.Reset()
	return l
}

// Set changes the level.
func (l *Level) Set(v float64) {
	if !l.guard.Open() && !l.guard.Allows("Set") {
		return
	}
	if l.watcher != nil {
		l.watcher()
	}
	// Only a new extreme can be other than finite.
	if !(v >= l.min && v <= l.max) {
		MustBeFinite("Set", v)
		l.min, l.max = min(l.min, v), max(l.max, v)
	}
	l.step.Set(l.now(), v)
}

// Add raises the level by d, or lowers it if d is negative.
func (l *Level) Add(d float64) { l.Set(l.Value() + d) }

// Initial returns the level that it was made with.
func (l *Level) Initial() float64 { return l.initial }

// Value returns the present level.
func (l *Level) Value() float64 { return l.step.Value() }

// Mean returns the time-weighted mean, or NaN if no time has passed.
func (l *Level) Mean() float64 { return l.step.Mean(l.now()) }

// Min returns the lowest level reached.
func (l *Level) Min() float64 { return min(l.min, l.earlierMin) }

// Max returns the highest level reached.
func (l *Level) Max() float64 { return max(l.max, l.earlierMax) }

// Lap is for charts. It returns the integral of the level since the last Reset,
// and its extremes since the last Lap or Reset. It changes no figure.
func (l *Level) Lap() (area, low, high float64) {
	area, _ = l.step.Lap(l.now())
	low, high = l.min, l.max
	l.earlierMin, l.earlierMax, l.min, l.max = l.Min(), l.Max(), l.Value(), l.Value()
	return area, low, high
}

// Watch is for charts. It has one function called just before each change.
func (l *Level) Watch(watcher func()) { l.watcher = watcher }

// Reset starts the figures afresh and keeps the level.
func (l *Level) Reset() {
	if l.guard.Allows("Reset") {
		l.step.Reset(l.now())
		l.min, l.max = l.Value(), l.Value()
		l.earlierMin, l.earlierMax = l.min, l.max
	}
}

// SetGuard puts the level under a simulation's guard.
func (l *Level) SetGuard(g *guard.Guard) { l.guard = g }

// Guard returns the level's guard, which may be nil.
func (l *Level) Guard() *guard.Guard { return l.guard }
