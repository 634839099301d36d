package kernel

import (
	"cmp"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/handoff"
)

// crew is the goroutines. The root is the one that called Run.
type crew struct {
	baton      handoff.Baton
	root       worker
	host       *worker // the latest to run events and steps: the root, or a worker that is free
	idle       []*worker
	goroutines int
	carried    *event  // what a worker popped and left for the root to run
	departed   *Entity // whose deferred calls have run, and who is yet to be finished
	borrowed   bool    // the running code is on some process's stack, and not part of it
	hostExited bool    // an event or a step has ended a worker, in the root's stead

	inspector *worker // who has woken a process to ask where it waits
	inspected string
}

// A worker is a goroutine that lives one process after another.
type worker struct {
	thread handoff.Thread
	entity *Entity // the process that is on its stack
	killer *worker // who waits for that to unwind
}

// canHire reports whether a goroutine can be found for e without the root's help.
func (s *Sim) canHire(e *Entity, here *worker) bool {
	return !e.Stepped() && (here.entity == nil || len(s.idle) > 0)
}

// hire finds a goroutine for a process that has none. The one that is running
// the scheduler is best if it is free, since that takes no switch.
func (s *Sim) hire(e *Entity, here *worker) bool {
	w := here
	if here == &s.root || here.entity != nil {
		if n := len(s.idle); n > 0 {
			w, s.idle = s.idle[n-1], s.idle[:n-1]
		} else if w = s.newWorker(); w == nil {
			return false
		}
	}
	w.entity, e.worker = e, w
	return true
}

func (s *Sim) newWorker() *worker {
	if s.goroutines >= cmp.Or(s.config.LiveLimit, DefaultGoroutineLimit) && !s.Closed() {
		s.overloaded(s.goroutines, "processes")
		return nil
	}
	w := new(worker)
	s.baton.Start(&w.thread, func() { s.work(w) })
	s.goroutines++
	return w
}

// work is a worker's goroutine. A kill, a panic or Close ends it.
func (s *Sim) work(w *worker) {
	defer s.retire(w)
	defer s.unwindFrames(w)
	for e := w.entity; e != nil; e = w.entity {
		if e.state == dying {
			s.unwindFor(w)
			continue
		}
		p := e.handle
		e.receive()
		if e.body.Run(p); e.state != waiting {
			s.runOn(p)
		}
		e.worker, w.entity = nil, nil
		for spot := s.dispatch(w); spot != nil; spot = s.baton.Woken(&w.thread) {
			spot.Park()
		}
	}
}

// seat returns the goroutine of a running process. A compiled one borrows the host's, and
// takes it for itself only here, when it must block or end there.
func (e *Entity) seat() *worker {
	if e.worker == nil {
		e.worker, e.sim.host.entity = e.sim.host, e
	}
	return e.worker
}

// seatCurrent returns the running entity, seated, if that is a process whose code is on the stack.
func (s *Sim) seatCurrent() *Entity {
	e := s.current
	if e == nil || e.Stepped() || e.worker == nil && (s.host == &s.root || s.host.entity != nil) {
		return nil
	}
	e.seat()
	return e
}

// unwindFrames makes the deferred calls of the compiled frames that a panic or Goexit has passed through.
func (s *Sim) unwindFrames(w *worker) {
	if w == s.host && w.entity == nil {
		s.seatCurrent()
	}
	if w.entity != nil {
		w.entity.unwindFrames()
	}
}

// unwindFor makes the deferred calls of a compiled entity that was killed while it
// had no goroutine. It returns when w is next hired.
func (s *Sim) unwindFor(w *worker) {
	e, to := w.entity, cmp.Or(w.killer, &s.root)
	e.unwindFrames()
	e.worker, w.entity, w.killer, s.departed = nil, nil, nil, e
	s.idle = append(s.idle, w)
	s.baton.Pass(&w.thread, &to.thread)
}

// retire runs as a worker's goroutine ends, and passes control on.
func (s *Sim) retire(w *worker) {
	e, to := w.entity, cmp.Or(w.killer, &s.root)
	w.killer = nil // or the dead would keep each other
	// Whether this is a Goexit is not always known. Assuming so is only slower.
	defer func() { s.baton.Leave(&w.thread, &to.thread, e != nil || !s.Closed()) }()
	s.goroutines--
	v := recover()
	s.recovered(v)
	if !s.Closed() && (e == nil || e.state != dying) {
		s.hostExited = e == nil && v == nil
		s.exited()
	}
	if e != nil {
		e.worker, s.departed = nil, e
	}
}

// bury ends the entity whose deferred calls have just run, if any. Its goroutine leaves
// that to the next, since to grow its own stack would cost more than all the rest.
func (s *Sim) bury() {
	e := s.departed
	if s.departed = nil; e != nil && !s.Closed() && !s.failed() {
		defer func() { s.current = nil }() // even if a filter ends this goroutine
		s.Catch(func() { s.finish(e) })
	}
}

// disturbed returns where a process must park again, if it has woken though its wait is not over.
func (e *Entity) disturbed() *handoff.Spot {
	s, thread := e.sim, &e.worker.thread
	if spot := s.baton.Woken(thread); spot != nil {
		return spot
	}
	if s.inspector == nil {
		e.unwind()
	}
	s.inspected = s.CallSite()
	return s.baton.Hand(thread, &s.inspector.thread)
}

// thisWorker returns the worker, or the root, on whose goroutine the modeller's code is running.
func (s *Sim) thisWorker() *worker {
	switch {
	case s.current != nil && s.current.worker != nil:
		return s.current.worker
	}
	return s.host
}

// Site returns the modeller's file and line at which e waits, or "". It wakes
// e's goroutine to ask, so that waiting itself need record nothing. For a stepped
// entity it is the start of the next step.
func (e *Entity) Site() string {
	s := e.sim
	switch {
	case e.Stepped():
		return callsite.Of(e.body).String()
	case e.state != waiting || s.borrowed || s.Closed() || s.failed():
		return ""
	case e.worker == nil:
		return e.compiledSite().String()
	}
	s.inspector = s.thisWorker()
	s.baton.Pass(&s.inspector.thread, &e.worker.thread)
	s.inspector = nil
	return s.inspected
}

// dismissCrew has every process make its deferred calls, and ends every goroutine.
func (s *Sim) dismissCrew() {
	for e := range s.Entities() {
		if e.worker != nil || e.deferring() && s.hire(e, &s.root) {
			s.current, e.state = e, dying
			s.baton.Pass(&s.root.thread, &e.worker.thread)
		}
	}
	for _, w := range s.idle {
		s.baton.Pass(&s.root.thread, &w.thread)
	}
	s.current, s.idle = nil, nil
}
