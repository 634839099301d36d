package pool

import (
	"math"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/dates"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// following is what a pool knows of its calendar.
type following struct {
	hours  *calendar.Timeline
	full   int     // its capacity at the level 1
	level  int     // the calendar's, as of the last change
	most   int     // the highest level that may yet come
	waited float64 // the working time in the waits that have ended in a grant
}

// Follow has the pool keep its present capacity in the hours of a calendar, and none out of them.
func (p *Pool) Follow(c calendar.Calendar) {
	if !p.mutable() || !p.unscheduled() {
		return
	}
	f := &following{hours: dates.Timeline(p.sim, p.line.Name(), c), full: p.capacity}
	if f.hours == nil {
		return
	}
	for _, level := range f.hours.Levels() {
		if p.kind == Exclusive && level != 1 {
			p.misuse("its calendar has hours marked x%v, but this serves one entity at a time", level)
			return
		}
		if level != math.Trunc(level) || level > math.MaxInt32 {
			p.misuse("its calendar has hours marked x%v, which must be a whole number, up to %d", level, math.MaxInt32)
			return
		}
		f.most = int(level)
	}
	p.scheduled, p.following = true, f
	for _, w := range p.store.Lines {
		p.timeWaits(w)
	}
	p.upcoming = func() int {
		level, _ := f.hours.At(p.sim.Now())
		return f.full * int(level)
	}
	rhythm := p.newRhythm("calendar of")
	var change func()
	change = func() {
		level, until := f.hours.At(p.sim.Now())
		if f.level = int(level); math.IsInf(until, 1) {
			f.most, p.lowest = f.level, f.full*f.level
		}
		p.SetCapacity(f.full)
		rhythm.at(until, change)
	}
	change()
}

// staff takes n as the capacity in the calendar's hours, and returns what that makes it now.
func (p *Pool) staff(n int) int {
	f := p.following
	if f.most > 0 && n > math.MaxInt/f.most {
		p.misuse("%d times %d units would overflow an int", f.most, n)
		return p.capacity
	}
	f.full, p.highest = n, n*f.most
	return n * f.level
}

// timeWaits has the waits in w counted in working time, if it is the main line of the pool's own station.
func (p *Pool) timeWaits(w *kernel.Line) {
	if f := p.following; f != nil && w.Subject() == p.line.Subject() && w.Account() == p.line.Account() {
		w.Waited = func(since float64) { f.waited += f.hours.Between(since, p.sim.Now()) }
	}
}

// WorkingWait returns the mean of so many waits, in the working time of the pool's calendar.
// It reports false if there is no calendar.
func (p *Pool) WorkingWait(waits int) (float64, bool) {
	if p.following == nil {
		return math.NaN(), false
	}
	return integral.Ratio(p.following.waited, float64(waits)), true
}
