package chain

import (
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// Signal gives a value to all who are listening at the time. It is not kept for
// those who come later.
type Signal[T any] struct {
	hall[message[T]]
	heard T // by the Listen that is returning
}

// A message is a value on its way to a listener's variable. That is set only as
// the listener goes on, since stepped entities may share it.
type message[T any] struct {
	into *T
	v    T
}

// NewSignal returns a signal that nobody listens to yet.
func NewSignal[T any](sim *proc.Sim, name string) *Signal[T] {
	s := new(Signal[T])
	s.init(sim, "signal", name, wait.Rules{}, wait.Desk[message[T]]{Deliver: func(r wait.Request[message[T]]) {
		if m := r.Arg(); m.into != nil {
			*m.into = m.v
		}
	}})
	return s
}

// Listen waits for the next broadcast, and returns its value.
//
//tocher:waits twice
func (s *Signal[T]) Listen(p *proc.Process) T {
	return takeIf(s.line.Wait(p, 1, message[T]{into: &s.heard}), &s.heard)
}

// ListenWithin is Listen with a limit on the wait. It reports whether there was a broadcast.
//
//tocher:waits twice
func (s *Signal[T]) ListenWithin(p *proc.Process, patience float64) (v T, ok bool) {
	ok = s.line.Within(p, 1, message[T]{into: &s.heard}, patience)
	return takeIf(ok, &s.heard), ok
}

// Listening is Listen as a case. The value is stored in *v, unless that is nil.
func (s *Signal[T]) Listening(v *T) proc.Case { return s.line.Case(1, message[T]{into: v}) }

// Broadcast wakes all the listeners with v, and returns how many there were.
func (s *Signal[T]) Broadcast(v T) int {
	return s.line.GrantSome(math.MaxInt, func(r wait.Request[message[T]]) bool {
		r.Arg().v = v
		return true
	})
}

// takeIf empties the place in which a desk has left a verb's result, if the verb has one.
func takeIf[T any](ok bool, place *T) (v T) {
	if ok {
		v, *place = *place, v
	}
	return v
}
