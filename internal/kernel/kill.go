package kernel

import (
	"runtime"

	"github.com/tocher-sim/tocher/internal/callsite"
)

// Kill ends p, and returns once its deferred calls have run. A process that
// kills itself does not go on.
func (p *Process) Kill() {
	e, s := p.e, p.e.sim
	if e.Killed() || !s.Mutable("") {
		return
	}
	if s.borrowed {
		s.Misuse("", "a filter, key or distribution must not kill")
		return
	}
	s.seatCurrent()
	if s.deferrals > 0 {
		s.Misuse("", "a desk must not kill: schedule that with After")
		return
	}
	e.flags |= doomed
	e.withdraw()
	s.Settle()
	switch {
	case e.worker == nil && !e.deferring():
		e.unwindFrames()
		s.finish(e)
	case e == s.current:
		e.unwind()
	case e.state == waiting:
		s.awaitUnwinding(e)
	}
	// Otherwise e is itself inside Kill, further up this chain of calls, and
	// unwinds when that call returns.
}

// Retire is a Kill after which p counts as finished.
func (p *Process) Retire() {
	if !p.e.Killed() {
		p.e.flags |= retiring
		p.Kill()
	}
}

// RetireItself is Retire as all that a sequel does. If the kernel has called the sequel, it
// can return there, which is much quicker than ending the goroutine.
func (p *Process) RetireItself() {
	if e := p.e; e.state == running && e.extras.nested == 0 {
		e.Arm()
	}
	p.Retire()
}

// unwind has the running process make its deferred calls and end. If its caller is
// armed, that happens once it has returned to the kernel.
func (e *Entity) unwind() {
	s := e.sim
	if e.state == armed {
		e.state = dying
		return
	}
	if s.stack == nil {
		s.stack = make([]uintptr, 64)
	}
	// Goexit would discard a panic that a deferred call has held up by waiting.
	if !s.failed() && callsite.InPanic(s.stack) {
		s.Record(s.stackFault("panic, held up by a wait in a deferred call"))
	}
	e.state = dying
	runtime.Goexit()
}

// awaitUnwinding lends control to the victim's goroutine until its deferred calls have run.
func (s *Sim) awaitUnwinding(victim *Entity) {
	killer, here := s.current, s.thisWorker()
	if victim.worker == nil {
		if victim.state = dying; !s.hire(victim, &s.root) {
			s.abandonCaller()
			return
		}
	}
	isProcess := killer != nil && killer.worker != nil
	var was state
	if isProcess {
		was, killer.state = killer.state, suspended
	}
	victim.worker.killer, s.current = here, victim
	s.baton.Pass(&here.thread, &victim.worker.thread)
	s.bury()
	s.current = killer
	killedMeanwhile := killer != nil && killer.flags&doomed != 0
	if isProcess {
		killer.state = was
	} else if killedMeanwhile {
		s.current = nil
	}
	if isProcess && killedMeanwhile && was != dying {
		killer.unwind()
	}
	if s.failed() {
		s.abandonCaller()
	}
}
