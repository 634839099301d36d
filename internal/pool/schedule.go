package pool

import (
	"cmp"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/decimal"
)

// Shift sets the capacity from a time in each period of a schedule.
type Shift struct {
	From     float64
	Capacity int
}

// Schedule repeats the shifts, given in any order, in every period counted from time 0.
func (p *Pool) Schedule(period float64, shifts []Shift) {
	sim := p.sim
	if !p.mutable() || !p.validSchedule(period, shifts) {
		return
	}
	p.scheduled = true
	shifts = slices.SortedFunc(slices.Values(shifts), func(a, b Shift) int { return cmp.Compare(a.From, b.From) })
	// These are the largest and the smallest capacity from shifts[i] on.
	highest, lowest := make([]int, len(shifts)+1), slices.Repeat([]int{math.MaxInt}, len(shifts)+1)
	for i, shift := range slices.Backward(shifts) {
		highest[i], lowest[i] = max(highest[i+1], shift.Capacity), min(lowest[i+1], shift.Capacity)
	}
	p.highest, p.lowest = highest[0], lowest[0]
	// Shift number i of all time is shifts[i%n] in period i/n.
	n, repeats := len(shifts), !math.IsInf(period, 1)
	start := func(i int) float64 {
		if i < n {
			return shifts[i].From
		}
		if !repeats {
			return period
		}
		return decimal.Add(decimal.Snap(float64(i/n)*period), shifts[i%n].From)
	}
	next := n * max(0, int(sim.Now()/period)-1)
	p.upcoming = func() int {
		if start(next) > sim.Now() {
			return p.capacity
		}
		return shifts[next%n].Capacity
	}
	rhythm := p.newRhythm("schedule of")
	var change func()
	change = func() {
		for start(next) <= sim.Now() {
			next++
		}
		if next > 0 || repeats {
			p.SetCapacity(shifts[(next+n-1)%n].Capacity)
		}
		if !repeats {
			p.highest, p.lowest = highest[next], lowest[next]
		}
		rhythm.at(start(next), change)
	}
	change()
}

func (p *Pool) unscheduled() bool {
	if p.scheduled {
		p.misuse("it already has a schedule or a calendar")
	}
	return !p.scheduled
}

func (p *Pool) validSchedule(period float64, shifts []Shift) bool {
	refuse := func(format string, args ...any) bool {
		p.misuse(format, args...)
		return false
	}
	switch {
	case !p.unscheduled():
		return false
	case !(period > 0):
		return refuse("the period is %v, and must be above 0", period)
	case len(shifts) == 0:
		return refuse("there are no shifts")
	}
	taken := map[float64]bool{}
	for i, shift := range shifts {
		switch {
		case !(shift.From >= 0 && shift.From < period):
			return refuse("shift %d starts at %v, outside the period of %v", i+1, shift.From, period)
		case taken[shift.From]:
			return refuse("two shifts start at %v", shift.From)
		case shift.Capacity < 0:
			return refuse("shift %d has a negative capacity", i+1)
		case shift.Capacity > 1 && p.kind == Exclusive:
			return refuse("shift %d has capacity %d, but this serves one entity at a time", i+1, shift.Capacity)
		}
		taken[shift.From] = true
	}
	return true
}
