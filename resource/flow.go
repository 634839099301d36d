package resource

import (
	"math"

	"github.com/tocher-sim/tocher/wait"
)

// A flow is a level that changes steadily between 0 and a capacity, as it stood at one time.
type flow struct {
	capacity, level, since float64
	rate                   rateSum
	flowTotals
}

// flowTotals are sums over all the time up to since.
type flowTotals struct {
	span, area         float64
	full, empty        float64 // lengths of time
	spilled, shortfall float64
}

// at returns the flow as it will stand at a later time.
func (f flow) at(now float64) flow {
	rate, elapsed := f.rate.value(), wait.Between(f.since, now)
	moving, level := elapsed, f.level+rate*elapsed
	if limit, end := f.limit(); end <= now {
		moving, level = wait.Between(f.since, end), limit
	}
	level = min(max(level, 0), f.capacity)
	still := elapsed - moving
	f.area += (f.level+level)/2*moving + level*still
	f.spilled += max(0, rate) * still
	f.shortfall += max(0, -rate) * still
	if rate == 0 {
		still = elapsed
	}
	if level == f.capacity {
		f.full += still
	} else if level == 0 {
		f.empty += still
	}
	f.level, f.since, f.span = level, now, f.span+elapsed
	return f
}

// limit returns the level at which the flow will stop, and the time, which may be infinite.
func (f *flow) limit() (level, time float64) {
	if f.rate.value() > 0 {
		return f.capacity, f.timeOf(f.capacity, +1)
	}
	return 0, f.timeOf(0, -1)
}

// timeOf returns when the level will get to x by going up, if sign is +1, or else down.
// That is infinite if it never will.
func (f *flow) timeOf(x, sign float64) float64 {
	rate := f.rate.value()
	if rate*sign <= 0 || x < 0 || x > min(f.capacity, math.MaxFloat64) {
		return math.Inf(1)
	}
	return wait.Later(f.since, max(0, (x-f.level)/rate))
}

// reaches reports whether the level at a time is at or above x, if sign is +1, or else at or below it.
func (f *flow) reaches(x, sign, now float64) bool {
	const rounding = 1e-14 // so that 3 times 0.7 is as much as 2.1
	level := f.at(now).level
	return (level-x)*sign >= -rounding*level || f.timeOf(x, sign) <= now
}

// pin is for a level x that has been reached. If that was just now, it makes the level exactly x.
func (f *flow) pin(x, sign, now float64) {
	if later := f.at(now); (later.level-x)*sign < 0 || f.since < now && f.timeOf(x, sign) == now {
		later.level = min(x, f.capacity)
		*f = later
	}
}

func (f *flow) add(amount float64) {
	level := f.level + amount
	if math.Abs(level) <= 1e-14*f.level {
		level = 0
	}
	f.spilled += max(0, level-f.capacity)
	f.shortfall += max(0, -level)
	f.level = min(max(level, 0), f.capacity)
}

// A rateSum adds up rates so that those which cancel leave exactly 0. A remainder from
// rounding would have a tank that stands still run empty after some 1e18 units of time.
type rateSum struct {
	sum, lost float64 // lost is what rounding has taken from sum (Neumaier's summation)
	largest   float64 // of the rates added since the sum was 0
}

func (s *rateSum) value() float64 { return s.sum + s.lost }

func (s *rateSum) add(r float64) {
	sum := s.sum + r
	if math.Abs(s.sum) >= math.Abs(r) {
		s.lost += s.sum - sum + r
	} else {
		s.lost += r - sum + s.sum
	}
	s.sum, s.largest = sum, max(s.largest, math.Abs(r))
	if math.Abs(s.value()) <= 0x1p-50*s.largest {
		*s = rateSum{}
	}
}
