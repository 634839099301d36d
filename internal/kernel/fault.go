package kernel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/misuse"
)

// blaming is the first fault, and what tells whose it is.
type blaming struct {
	fault     atomic.Pointer[fault.Fault]
	actor     *fault.Actor // the source, activity or routine that is running
	lastActor *fault.Actor // the last activity or routine to be started
	spinner   *Entity      // blamed for a stall, and not yet asked where

	checksCallers bool
	checks        int       // calls that were open to such a check
	stack         []uintptr // room to read one
}

// newFault words a fault of the running code.
func (s *Sim) newFault(kind error, at callsite.Site, text string) *fault.Fault {
	f := s.Fault(s.culprit(), kind, at.String(), text)
	f.InPanic = at.Panicking
	return f
}

// Fault is fault.New at the present time.
func (s *Sim) Fault(who string, kind error, where, text string) *fault.Fault {
	return fault.New(who, kind, where, s.now, text)
}

func (s *Sim) culprit() string {
	switch {
	case s.testing != nil:
		return "condition of " + s.testing.String()
	case s.current != nil:
		return s.current.handle.String()
	case s.actor != nil:
		return s.actor.String()
	case s.running:
		return "event"
	}
	return ""
}

func (s *Sim) failed() bool { return s.fault.Load() != nil }

// Err returns the first fault, or nil.
func (s *Sim) Err() error {
	if f := s.fault.Load(); f != nil {
		return f
	}
	return nil
}

// Record keeps f if it is the first fault, and halts the run.
func (s *Sim) Record(f *fault.Fault) {
	if first := s.fault.Load(); first != nil && first.InPanic && !f.InPanic {
		s.fault.Store(f)
	}
	s.fault.CompareAndSwap(nil, f)
	s.mayChange = false
	s.halt.Store(true)
}

// fail records f, and does not return to code that is part of a run.
func (s *Sim) fail(f *fault.Fault) {
	s.Record(f)
	if !f.InPanic {
		s.abandonCaller()
	}
}

// abort is the panic that ends a callback after a fault.
type abort struct{}

// abandonCaller stops the modeller's code after a fault. A process stays parked,
// so that its deferred calls run at Close like any other's.
func (s *Sim) abandonCaller() {
	switch e := s.current; {
	case !s.borrowed && s.seatCurrent() != nil:
		if e.state != dying {
			e.state = waiting
			s.baton.Pass(&e.worker.thread, &s.root.thread)
		}
		e.state = dying
		runtime.Goexit()
	case s.running:
		panic(abort{})
	}
}

// Fail fails the run with the model's own error.
func (s *Sim) Fail(err error) {
	if !s.Closed() && s.Given("", "error", err != nil) {
		s.fail(s.newFault(err, s.callSite(), ""))
	}
}

// FailAt fails the run with a fault of the running code.
func (s *Sim) FailAt(kind error, at callsite.Site, text string) { s.fail(s.newFault(kind, at, text)) }

// recovered turns the value of a panic, if any, into the run's fault.
func (s *Sim) recovered(v any) {
	if _, aborted := v.(abort); v == nil || aborted {
		return
	}
	var f *fault.Fault
	if refused, ok := v.(*misuse.Error); ok {
		f = s.newFault(fault.ErrMisuse, s.callSite(), refused.Error())
		f.InPanic = false
	} else {
		f = s.stackFault(fmt.Sprint("panic: ", v))
	}
	if err, ok := v.(error); ok {
		f.Causes = append(f.Causes, err)
	}
	s.Record(f)
}

// interrupted records why code did not return: the panic v, or else a Goexit.
func (s *Sim) interrupted(v any) {
	if v != nil {
		s.recovered(v)
	} else {
		s.exited()
	}
}

// exited records that the modeller's code ended its goroutine.
func (s *Sim) exited() {
	if first := s.fault.Load(); first == nil || first.InPanic {
		s.Record(s.stackFault("runtime.Goexit was called, as t.Fatal does"))
	}
}

func (s *Sim) stackFault(text string) *fault.Fault {
	at := s.callSite()
	at.Panicking = false
	return s.newFault(fault.ErrPanic, at, text+"\n\n"+string(debug.Stack()))
}

// Protect runs f, which may panic over the modeller's values. Outside a run a
// panic in it becomes the fault that Run returns, as it would inside.
func (s *Sim) Protect(f func()) {
	if s.running {
		f()
	} else {
		s.Catch(f)
	}
}

// Catch runs f, and makes a panic or Goexit in it the run's fault.
func (s *Sim) Catch(f func()) {
	returned := false
	defer func() {
		if !returned {
			s.interrupted(recover())
		}
	}()
	f()
	returned = true
}
