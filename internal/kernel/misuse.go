package kernel

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/fault"
)

// NewActor returns an actor that was set up by the present call.
func (s *Sim) NewActor(what, name string) fault.Actor {
	return fault.Actor{What: what, Name: name, Site: s.callSite()}
}

// Act has faults blamed on an actor from now on, or on none if that is nil.
func (s *Sim) Act(a *fault.Actor) { s.actor = a }

// Suspect is Act for an actor that is also to be blamed if its next event stalls the run.
func (s *Sim) Suspect(a *fault.Actor) { s.actor, s.lastActor = a, a }

// callSite returns the modeller's place that led to this call. If the stack has none, it
// is that of the running actor.
func (s *Sim) callSite() callsite.Site {
	at := callsite.Caller()
	if !at.Inside && s.running {
		return at // nothing that the run's own goroutine writes can safely be read
	}
	at.Panicking = at.Panicking || at.Exiting && (s.current == nil || !s.current.Dying())
	if at.File == "" && s.actor != nil {
		at.File, at.Line = s.actor.Site.File, s.actor.Site.Line
		if s.actor.What != "activity" {
			at.Call = "" // the library's own
		}
	}
	return at
}

// CallSite returns the modeller's file and line that led to this call, or "".
func (s *Sim) CallSite() string { return s.callSite().String() }

// CheckCallers has calls look at their stack for a goroutine that is not the
// simulation's. That is slow, so in a long run only a sample of them do.
func (s *Sim) CheckCallers() { s.checksCallers, s.mayWait, s.mayChange = true, 0, false }

// stray reports a call from such a goroutine as misuse.
func (s *Sim) stray(object string) bool {
	if !s.checksCallers || !s.running {
		return false
	}
	if s.checks++; s.checks > 20_000 && s.checks%61 != 0 || s.callSite().Inside {
		return false
	}
	s.Misuse(object, "")
	return true
}

// Misuse fails the run for a bad call on the named object, if any. It returns
// only outside a run, and the call must then do nothing.
func (s *Sim) Misuse(object, format string, args ...any) {
	if s.Closed() {
		return
	}
	at := s.callSite()
	text := at.Call
	if object != "" {
		text = strings.TrimSpace(fmt.Sprintf("%s %q", text, object))
	}
	if s.running && !at.Inside {
		// Nothing that the run's own goroutine writes can safely be read here.
		text = fmt.Sprintf("%v: %s: called from a goroutine that is not part of the simulation", at, text)
		s.fault.CompareAndSwap(nil, &fault.Fault{Text: text, Causes: []error{fault.ErrMisuse}})
		s.halt.Store(true)
		return
	}
	if text != "" {
		text += ": "
	}
	s.fail(s.newFault(fault.ErrMisuse, at, text+fmt.Sprintf(format, args...)))
}

// Given returns present, and if that is false reports the argument as nil.
func (s *Sim) Given(object, what string, present bool) bool {
	if !present {
		s.missing(object, what)
	}
	return present
}

func (s *Sim) missing(object, what string) { s.Misuse(object, "the %s is nil", what) }

// Owns reports whether p is one of the simulation's processes. If not, that is misuse.
func (s *Sim) Owns(object string, p *Process) bool {
	return p != nil && p.e.sim == s || s.foreign(object, p)
}

func (s *Sim) foreign(object string, p *Process) bool {
	if s.Given(object, "process", p != nil) {
		if p.e.sim.running {
			s = p.e.sim
		}
		s.Misuse(object, "%v belongs to another simulation", p)
	}
	return false
}

const nilProcess = "the process is nil"

// refuseNil deals with a wait by a nil process. Only a line can say whose misuse that is.
func refuseNil(cases []Case) int {
	if len(cases) == 0 || cases[0].kind() != requestCase {
		panic(nilProcess)
	}
	w := cases[0].Line()
	w.sim.missing(w.name, "process")
	return Left
}

// mayWaitFor is mayWait for the line, if any, of the first of the cases.
func (p *Process) mayWaitFor(cases []Case) bool {
	if len(cases) == 0 || cases[0].kind() != requestCase {
		return p.mayWait("")
	}
	w := cases[0].Line()
	return w.sim.Owns(w.name, p) && p.mayWait(w.name)
}

// mayWait reports whether p is the running process, and free to wait. If not, the call
// is misuse, or ends a deferred call, or does nothing.
func (p *Process) mayWait(object string) bool {
	s := p.e.sim
	if s.stray(object) {
		return false
	}
	switch current := s.current; {
	case p.e.state&(running|armed) != 0 && s.deferrals > 0:
		s.Misuse(object, "a desk must not wait")
	case p.e.state&(running|armed) != 0:
		return true
	case current != nil && current.state == dying && (current == p.e || s.Closed()):
		runtime.Goexit()
	case s.consulting > 0:
		s.Misuse(object, "a filter or key must not wait")
	case s.testing != nil:
		s.Misuse(object, "a condition must not wait")
	case current == p.e:
		s.Misuse(object, "a stepped entity cannot block: use Then")
	case current != nil:
		s.Misuse(object, "called with the handle of %v: a process can wait only for itself", p)
	case s.running:
		s.Misuse(object, "only a process can wait: spawn one, or use After")
	default:
		s.Misuse(object, "called outside a run with the handle of %v", p)
	}
	return false
}

func (p *Process) refuseThen(cases []Case) {
	if p == nil {
		refuseNil(cases)
		return
	}
	switch e, s := p.e, p.e.sim; {
	case e.state == stepping:
		s.missing("", "step")
	case !e.Alive():
	case !e.Stepped():
		s.Misuse("", "%v is not a stepped entity: use Select", p)
	case e == s.current && s.testing == nil:
		s.Misuse("", "called twice in one step")
	default:
		s.Misuse("", "called outside a step of %v", p)
	}
}
