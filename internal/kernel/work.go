package kernel

import (
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/eventlist"
)

// startWork has e woken after d, by its case with the given index.
func (e *Entity) startWork(d float64, index int) {
	e.span, e.wake = d, e.sim.after(d, elapse, e, index)
}

// workThrough does work of d with no event, and reports true, if the end of it is plainly
// the next thing to happen. In a model with few entities it often is.
func (e *Entity) workThrough(d float64) bool {
	s := e.sim
	t := s.now + d
	if key := eventlist.TimeKey(t); !s.future.ComesFirst(key) || key >= s.quickUntil || key <= eventlist.TimeKey(s.now) ||
		s.agenda.First != nil || s.topics&Steps != 0 || s.halt.Load() || !decimal.Plain(t) || !decimal.Plain(d) {
		return false
	}
	s.seq++
	s.now, s.spins, s.unscanned, e.span, e.chosen = t, 0, true, d, 0
	s.stampWake(e)
	return true
}

// stopWork cancels whatever would have woken e.
func (e *Entity) stopWork() {
	if e.wake != nil {
		e.sim.cancel(e.wake)
		e.wake = nil
	} else if e.extras != nil {
		e.extras.heldKind = cancelled
	}
}

// workToDo returns the rest of the work that e is in the middle of, paused or not.
func (e *Entity) workToDo() (left float64, working bool) {
	switch {
	case e.wake != nil && e.wake.Kind == elapse:
		return e.timeToWake(), true
	case e.extras != nil && e.extras.heldKind == elapse:
		return e.extras.heldLeft, true
	}
	return 0, false
}

func (e *Entity) timeToWake() float64 {
	if e.wake.Place == eventlist.InReady {
		return 0
	}
	return decimal.Sub(e.wake.Time(), e.sim.now)
}

// WorkLeft returns the rest of the work that e is doing or has asked to Use something
// for. Otherwise it is what another case cut off e's last Work.
func (e *Entity) WorkLeft() float64 {
	e.sim.guard.Read()
	if left, working := e.workToDo(); working {
		return left
	}
	if e.flags&using != 0 {
		return e.span
	}
	if e.extras == nil {
		return 0
	}
	return e.extras.workLeft
}

// Working reports whether e is in the middle of work, paused or not.
func (e *Entity) Working() bool {
	_, working := e.workToDo()
	return working
}

// Due returns the time at which e is next to run, if that is scheduled.
func (e *Entity) Due() (at float64, ok bool) {
	switch {
	case e.wake == nil:
		return 0, false
	case e.wake.Place == eventlist.InReady:
		return e.sim.now, true
	}
	return e.wake.Time(), true
}

// endWork withdraws the cases that e's work has beaten, and reports whether the run goes on.
func (s *Sim) endWork(e *Entity) bool {
	s.current, e.state = nil, suspended // so that those who are served now cannot evict it
	s.borrow(func() {
		e.dropCases(e.chosen)
		s.Settle()
	})
	if e.state = waiting; s.failed() {
		return false
	}
	s.current = e
	return true
}
