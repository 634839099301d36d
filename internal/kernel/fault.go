package kernel

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/misuse"
)

// The kinds of fault. Package proc documents them.
var (
	ErrMisuse     = errors.New("misuse")
	ErrPanic      = errors.New("panic")
	ErrDeadlock   = errors.New("deadlock")
	ErrStalled    = errors.New("stalled")
	ErrOverloaded = errors.New("overloaded")
)

// Fault is an error with the place, the culprit and the model time.
type Fault struct {
	text    string
	causes  []error
	inPanic bool // it came from a deferred call during a panic or Goexit, which matters more
}

func (f *Fault) Error() string   { return f.text }
func (f *Fault) Unwrap() []error { return f.causes }

// blaming is the first fault, and what tells whose it is.
type blaming struct {
	fault     atomic.Pointer[Fault]
	actor     *Actor  // the source, activity or routine that is running
	lastActor *Actor  // the last activity or routine to be started
	spinner   *Entity // blamed for a stall, and not yet asked where

	checksCallers bool
	checks        int       // calls that were open to such a check
	stack         []uintptr // room to read one
}

// newFault words a fault of the running code.
func (s *Sim) newFault(kind error, at callsite.Site, text string) *Fault {
	f := s.Fault(s.culprit(), kind, at.String(), text)
	f.inPanic = at.Panicking
	return f
}

// Fault words a fault. Who did it and where may be empty, and empty text stands for kind's own.
func (s *Sim) Fault(who string, kind error, where, text string) *Fault {
	if text == "" {
		text = kind.Error()
	}
	text = "at t=" + FormatTime(s.now) + ": " + text
	if who != "" {
		text = who + " " + text
	}
	if where != "" {
		text = where + ": " + text
	}
	return &Fault{text: text, causes: []error{kind}}
}

// FormatTime writes a model time for a message.
func FormatTime(t float64) string { return strconv.FormatFloat(t, 'g', 14, 64) }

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
func (s *Sim) Record(f *Fault) {
	if first := s.fault.Load(); first != nil && first.inPanic && !f.inPanic {
		s.fault.Store(f)
	}
	s.fault.CompareAndSwap(nil, f)
	s.mayChange = false
	s.halt.Store(true)
}

// fail records f, and does not return to code that is part of a run.
func (s *Sim) fail(f *Fault) {
	s.Record(f)
	if !f.inPanic {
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
	var f *Fault
	if refused, ok := v.(*misuse.Error); ok {
		f = s.newFault(ErrMisuse, s.callSite(), refused.Error())
		f.inPanic = false
	} else {
		f = s.stackFault(fmt.Sprint("panic: ", v))
	}
	if err, ok := v.(error); ok {
		f.causes = append(f.causes, err)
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
	if first := s.fault.Load(); first == nil || first.inPanic {
		s.Record(s.stackFault("runtime.Goexit was called, as t.Fatal does"))
	}
}

func (s *Sim) stackFault(text string) *Fault {
	at := s.callSite()
	at.Panicking = false
	return s.newFault(ErrPanic, at, text+"\n\n"+string(debug.Stack()))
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
