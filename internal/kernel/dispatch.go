package kernel

import (
	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/handoff"
	"github.com/tocher-sim/tocher/internal/note"
)

// dispatch runs the scheduler on here's goroutine, and hands the baton to the worker
// that is to run next. That is the root if the run is over or the root has a job.
// It returns where here must park, or nil if here is next itself.
//
// The usual event is dealt with in place, since a call costs as much as 15 instructions. Here and in the
// other hot paths, pointers are stored side by side to share one test of the
// garbage collector's write barrier.
func (s *Sim) dispatch(here *worker) *handoff.Spot {
	// The entities whose bodies are called straight from here. The goroutine may run the
	// modeller's events too if there are any. Compiled bodies may block, so the root, which
	// must be free to return, leaves them to a worker. That then takes on the root's jobs.
	var hosted flags
	switch {
	case here == &s.root:
		hosted, s.host = stepped, here
	case here.entity == nil && s.anyCompiled:
		hosted, s.host = stepped|compiled, here
	}
	for {
		// Take the first on the agenda, or an event that has its instant to itself.
		// Anything else is for nextEvent to decide.
		ev, l := s.agenda.First, &s.future
		switch {
		case s.halt.Load():
		case ev != nil:
			if s.spins < s.quickSpins && ev.Kind != cancelled {
				s.agenda.First = ev.Next
				s.spins++
				goto run
			}
		case s.quickUntil != 0:
			if ev = l.Front; l.Unopened() {
				if ev = l.Open(l.NextFilled()); ev.Next != nil {
					ev = l.SortFront()
				}
			}
			if ev != nil && l.Lone(ev, s.quickUntil) {
				l.Take(ev)
				s.now, s.spins = ev.Time(), 0
				goto run
			}
		}
		if ev = s.nextEvent(); ev == nil {
			return s.handOver(here, &s.root)
		}
	run:
		if s.unscanned = true; ev.Kind > resume {
			if ev.Kind != chore || hosted == 0 {
				if !s.runEvent(ev, hosted) {
					return s.handOver(here, &s.root)
				}
				continue
			}
			call := s.takeCall(ev)
			s.borrowed = true
			call()
			s.borrowed = false
			continue
		}

		// Wake an entity.
		e := ev.Owner
		if e.waits != nil || s.board.Topics&note.Steps != 0 || e.flags&hosted == 0 && e.worker == nil {
			if !s.wakeAny(e, ev, here, hosted) {
				return s.handOver(here, &s.root)
			}
		} else {
			s.wake(e, ev)
			s.stampWake(e)
		}
		if e.flags&unborn != 0 {
			e.flags &^= unborn
			e.kind.countStart()
		} else if e.flags&using != 0 {
			if e.startUse(); e.wake != nil {
				continue
			}
		}
		if e.flags&hosted == 0 || e.worker != nil {
			if e.worker == nil && !s.hire(e, here) {
				continue
			}
			e.state = running
			return s.handOver(here, e.worker)
		}

		// It has no goroutine, and runs on this one.
		p := e.handle
		if e.extras != nil {
			e.receive()
		}
	again:
		e.beginRun()
		if e.body.Run(p); e.state == waiting && here.entity == nil {
			continue
		}
		if e.state == diverted && e.extras == nil {
			goto again // a step's wait was met at once
		}
		if p.e == e && e.state&(running|stepping) != 0 && e.extras == nil && !s.failed() {
			s.finish(e)
		} else {
			s.runOn(p)
		}
		if here.entity != nil {
			// The body took the goroutine for itself, and others may have been the host meanwhile.
			here.entity.worker, here.entity, s.host = nil, nil, here
		}
	}
}

// runEvent runs an event that wakes no entity itself, or reports false and leaves it for the root.
func (s *Sim) runEvent(ev *event, hosted flags) bool {
	kind := ev.Kind
	switch {
	case kind <= activation && hosted == 0:
		s.carry(ev)
		return false
	case kind == timeout:
		s.current = nil
		s.future.Put(ev)
		s.Borrow(ev.Owner.expire)
	case hosted == 0:
		s.Borrow(s.takeCall(ev))
	default:
		call := s.takeCall(ev)
		if kind == callback {
			s.NoteOf(note.Event, nil, nil, 0)
		}
		s.borrowed = kind >= chore
		call()
		s.borrowed = false
	}
	return true
}

func (s *Sim) takeCall(ev *event) func() {
	call := ev.Call
	ev.Call, ev.Next, s.future.Free, s.current = nil, s.future.Free, ev, nil
	ev.Kind = cancelled
	s.Stamp(eventlist.TimeKey(s.now))
	return call
}

// wake makes e, whose event has come, the current entity.
func (s *Sim) wake(e *Entity, ev *event) {
	chosen, worked := e.chosen, int16(ev.Arg)
	if ev.Kind == elapse {
		chosen = worked
	}
	e.wake, ev.Next, s.future.Free, s.current, e.chosen = nil, s.future.Free, ev, e, chosen
}

// wakeAny is wake and stampWake for an entity with more to it. It reports false if the root must take over.
func (s *Sim) wakeAny(e *Entity, ev *event, here *worker, hosted flags) bool {
	if e.flags&hosted == 0 && e.worker == nil && !s.canHire(e, here) {
		s.carry(ev)
		return false
	}
	if s.wake(e, ev); ev.Kind == elapse && e.waits != nil {
		if s.endWork(e); s.failed() {
			return false
		}
	}
	if s.stampWake(e); s.board.Topics&note.Steps != 0 {
		s.noteWake(e)
	}
	if e.flags&using != 0 || e.flags&hosted != 0 && e.worker == nil {
		e.collect() // a goroutine does that for itself
	}
	return true
}

func (s *Sim) handOver(here, to *worker) *handoff.Spot {
	if to == here {
		return nil
	}
	if here.entity == nil && here != &s.root {
		s.idle = append(s.idle, here)
	}
	return s.baton.Hand(&here.thread, &to.thread)
}

func (s *Sim) stampWake(e *Entity) {
	s.Stamp(eventlist.TimeKey(s.now) + uint64(e.id)<<16 + uint64(e.chosen))
}

// carry leaves ev for the root. A step or a modeller's event could kill the process
// whose stack it ran on, and the making of a goroutine would double that stack.
func (s *Sim) carry(ev *event) {
	s.carried, s.current = ev, nil
	s.slowDown()
}

// beginRun readies an entity that has no stack for a call of its body.
func (e *Entity) beginRun() {
	// With no branch: stepped is the lowest flag.
	e.state = running + state(e.flags&stepped)*(stepping-running)
}

// receive gives e what its wait has won, which may be a sequel to run first.
func (e *Entity) receive() {
	if e.collect(); e.extras != nil && e.extras.sequel != nil {
		e.enterSequel()
	}
}

// runOn follows a call of p's body that has returned. It calls the next bodies until
// one leaves p waiting, or p has ended.
func (s *Sim) runOn(p *Process) {
	for e := p.e; p.e == e && e.Alive() && e.state != waiting; e.body.Run(p) {
		if e.state != diverted && (e.extras == nil || e.state == dying || !e.leaveSequel()) {
			if e.state == dying {
				e.unwindFrames()
			}
			if e.flags &^= compiled; s.failed() {
				e.state = dying // after a fault nothing more may happen
			} else {
				s.finish(e)
			}
			return
		}
		if e.extras != nil {
			e.receive()
		}
		e.beginRun()
	}
}

// Borrow runs f, which may reach the modeller's code, without letting a panic unwind
// the process whose stack the scheduler is on.
func (s *Sim) Borrow(f func()) {
	was := s.borrowed
	s.borrowed = true
	s.Catch(f)
	s.borrowed = was
}
