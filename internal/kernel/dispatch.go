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
// It is one function, since a call costs as much as 15 instructions. Here and in the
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
		ev := s.agenda.First
		switch {
		case s.halt.Load():
			ev = nil
		case ev != nil && s.spins < s.quickSpins && ev.Kind != cancelled:
			s.agenda.First = ev.Next
			s.spins++
		case ev != nil || s.quickUntil == 0:
			ev = nil
		default:
			if ev = s.future.PopLone(s.quickUntil); ev != nil {
				s.now, s.spins = ev.Time(), 0
			}
		}
		if ev == nil {
			if ev = s.nextEvent(); ev == nil {
				break
			}
		}
		s.unscanned = true

		// Run an event that wakes no entity itself.
		if kind, call := ev.Kind, ev.Call; kind > resume {
			if kind <= activation && hosted == 0 {
				s.carry(ev)
				break
			}
			ev.Call, ev.Next, s.future.Free, s.current = nil, s.future.Free, ev, nil
			if ev.Kind = cancelled; kind == timeout {
				s.Borrow(ev.Owner.expire)
				continue
			}
			if s.Stamp(eventlist.TimeKey(s.now)); hosted == 0 {
				s.Borrow(call)
				continue
			}
			if kind == callback {
				s.NoteOf(note.Event, nil, nil, 0)
			}
			s.borrowed = kind >= chore
			call()
			s.borrowed = false
			continue
		}

		// Wake an entity.
		e := ev.Owner
		if e.flags&hosted == 0 && e.worker == nil && !s.canHire(e, here) {
			s.carry(ev)
			break
		}
		e.wake, ev.Next, s.future.Free, s.current = nil, s.future.Free, ev, e
		if ev.Kind == elapse {
			if e.chosen = int16(ev.Arg); e.waits != nil {
				if s.endWork(e); s.failed() {
					break
				}
			}
		}
		s.stampWake(e)
		if s.board.Topics&note.Steps != 0 {
			s.noteWake(e)
		}
		if e.flags&(unborn|using) != 0 {
			if e.flags&using != 0 {
				if e.waits != nil {
					e.collect()
				}
				if !e.startUse() {
					continue
				}
			} else {
				e.flags &^= unborn
				e.kind.countStart()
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
		if e.waits != nil || e.extras != nil {
			e.receive()
		}
		e.beginRun()
		if e.body.Run(p); e.state != waiting {
			s.runOn(p)
		}
		if here.entity != nil {
			// The body took the goroutine for itself, and others may have been the host meanwhile.
			here.entity.worker, here.entity, s.host = nil, nil, here
		}
	}
	return s.handOver(here, &s.root)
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
	if e.state = running; e.Stepped() {
		e.state = stepping
	}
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
	if e := p.e; e.state&(running|stepping) != 0 && e.extras == nil && !s.failed() {
		s.finish(e)
		return
	}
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
