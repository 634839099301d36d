package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/handoff"
	"github.com/tocher-sim/tocher/internal/note"
)

// Advance is a Select on time d passing.
func (p *Process) Advance(d float64) { p.work(d, 0) }

// work is the whole wait of an entity whose only case is work. Cleared is 0, or a state in
// which the caller has found that it may wait.
func (p *Process) work(d float64, cleared state) {
	if p == nil {
		panic(nilProcess)
	}
	e, s := p.e, p.e.sim
	t, caller, ev := s.now+d, e.state, s.future.Free
	if caller&(s.mayWait|cleared) == 0 || e.flags&backdated != 0 || !(t > s.now && t <= math.MaxFloat64) ||
		ev == nil || s.board.Topics&note.Steps != 0 || s.shuffled {
		if !p.workAny(d, cleared) {
			return
		}
	} else {
		if !decimal.Plain(t, d) {
			t = decimal.Add(s.now, d)
		}
		key, l := eventlist.TimeKey(t), &s.future
		if caller != stepping && l.ComesFirst(key) && key < s.quickUntil && s.agenda.First == nil && !s.halt.Load() {
			// The end of the work is the next thing to happen, as it often is among few entities.
			s.seq++
			s.now, s.spins, s.unscanned, e.span, e.chosen = t, 0, true, d, 0
			s.stampWake(e)
			return
		}
		l.Free, ev.Owner, e.wake = ev.Next, e, ev
		e.span, e.state, ev.Key, ev.Place = d, waiting, key, eventlist.InFuture
		if s.number(ev, elapse, 0); l.Ringless {
			if !l.SortIn(l.Accept(ev)) {
				l.File(ev)
			}
		} else if ev = l.Accept(ev); ev != nil {
			if b := l.BucketOf(ev.Time()); l.Covers(b) {
				l.Drop(ev, b)
			} else {
				l.File(ev)
			}
		}
		if caller != running {
			return
		}
	}
	sit(p, 0, s.dispatch(e.seat()), (*handoff.Spot).Park, (*Process).rested)
}

// rested is like woken, but inlines, since work alone leaves nothing to collect.
func (p *Process) rested() (_ int, spot *handoff.Spot) {
	if p.e.state != running {
		spot = p.e.disturbed()
	}
	return 0, spot
}

// workAny reports whether p must now park.
func (p *Process) workAny(d float64, cleared state) bool {
	e, caller := p.e, p.e.state
	if caller&(e.sim.mayWait|cleared) == 0 || e.flags&backdated != 0 || !(d >= 0) {
		p.Select([]Case{AdvanceCase(d)})
		return false
	}
	e.state = waiting
	e.startWork(d, 0)
	return caller == running
}

// startWork has e woken after d, by its case with the given index.
func (e *Entity) startWork(d float64, index int) {
	e.noteWork(d)
	e.span, e.wake = d, e.sim.after(d, elapse, e, index, nil).ev
}

// stopWork cancels whatever would have woken e.
func (e *Entity) stopWork() {
	if e.wake != nil {
		e.sim.future.Cancel(e.wake, e.sim.now)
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

// endWork withdraws the cases that e's work has beaten.
func (s *Sim) endWork(e *Entity) {
	s.current, e.state = nil, suspended // so that those who are served now cannot evict it
	s.Borrow(func() {
		e.dropCases(e.chosen)
		s.Settle()
	})
	if e.state = waiting; !s.failed() {
		s.current = e
	}
}

// Blocked reports whether e is waiting, with nothing scheduled for it.
func (e *Entity) Blocked() bool { return e.state == waiting && e.wake == nil }

// Scheduled reports whether e is at work, is ready, or has yet to start, and is not paused.
func (e *Entity) Scheduled() bool { return e.wake != nil }
