// Package integral accumulates a step function over model time. The caller
// passes the time, so that every method inlines into the hot path.
package integral

import "math"

// Step is a value that changes at instants. The zero Step is 0 from time 0.
type Step struct {
	value, area, since, start, peak float64
	earlierPeak                     float64 // before the last Lap
}

// Set changes the value at time now.
func (s *Step) Set(now, v float64) {
	// A value that lasts no time is no peak: it would depend on the order of ties.
	if s.value > s.peak && now > s.since {
		s.peak = s.value
	}
	s.area += s.value * (now - s.since)
	s.value, s.since = v, now
}

// Value returns the present value.
func (s *Step) Value() float64 { return s.value }

// Mean returns the time-weighted mean up to now, or NaN if no time has passed.
func (s *Step) Mean(now float64) float64 { return Ratio(s.Area(now), s.Span(now)) }

// Area returns the integral from the last Reset to now.
func (s *Step) Area(now float64) float64 { return s.area + s.value*(now-s.since) }

// Span returns the time from the last Reset to now.
func (s *Step) Span(now float64) float64 { return now - s.start }

// Peak returns the largest value that lasted some time or is the present one.
// It suits values that are never negative.
func (s *Step) Peak() float64 { return max(s.earlierPeak, s.peak, s.value) }

// Lap returns the area from the last Reset to now, and the Peak since the last Lap.
func (s *Step) Lap(now float64) (area, peak float64) {
	peak = max(s.peak, s.value)
	s.earlierPeak, s.peak = max(s.earlierPeak, s.peak), 0
	return s.Area(now), peak
}

// Reset starts afresh at now and keeps the value.
func (s *Step) Reset(now float64) { *s = Step{value: s.value, since: now, start: now} }

// Ratio divides, and gives NaN for a share of nothing.
func Ratio(part, whole float64) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return part / whole
}
