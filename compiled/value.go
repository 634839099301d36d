package compiled

import (
	"cmp"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
)

// A function value that waits is wrapped where it is made. The wrapper has the type
// of the original, and runs the ordinary form unless its caller has invited it. Only
// a function whose code is in this package is ever invited, so no maker is inlined.
//
// A wrapper finds its invitation through the first process among its arguments, or
// else through near, the simulation in which it was made.

// Life is [Do1] for a function of a process, and is quicker.
//
//go:noinline
func Life(near *proc.Sim, form func(Call, *proc.Process)) func(*proc.Process) {
	return func(p *proc.Process) {
		if p != nil {
			// Only a frame makes offers, so an entity that has none yet is starting its life.
			e := (*kernel.Process)(p).Entity()
			if _, started := e.Body().(*frame); !started && e.Invited() {
				form(Call{entity: e}, p)
				return
			}
		}
		callLife(near, form, p)
	}
}

//go:noinline
func callLife(near *proc.Sim, form func(Call, *proc.Process), p *proc.Process) {
	form(invitation(cmp.Or(SimOf(p), near)), p)
}

// Do0 wraps a function with no parameter and no result.
//
//go:noinline
func Do0(near *proc.Sim, form func(Call)) func() {
	return func() { form(invitation(near)) }
}

// Do1 wraps a function with one parameter and no result.
//
//go:noinline
func Do1[A any](near *proc.Sim, form func(Call, A)) func(A) {
	return func(a A) { form(invitation(nearest(near, a)), a) }
}

// Do2 wraps a function with two parameters and no result.
//
//go:noinline
func Do2[A, B any](near *proc.Sim, form func(Call, A, B)) func(A, B) {
	return func(a A, b B) { form(invitation(nearest(near, a, b)), a, b) }
}

// Do3 wraps a function with three parameters and no result.
//
//go:noinline
func Do3[A, B, C any](near *proc.Sim, form func(Call, A, B, C)) func(A, B, C) {
	return func(a A, b B, c C) { form(invitation(nearest(near, a, b, c)), a, b, c) }
}

// Get0 is [Do0] for a function with a result.
//
//go:noinline
func Get0[R any](near *proc.Sim, form func(Call) R) func() R {
	return func() R { return form(invitation(near)) }
}

// Get1 is [Do1] for a function with a result.
//
//go:noinline
func Get1[A, R any](near *proc.Sim, form func(Call, A) R) func(A) R {
	return func(a A) R { return form(invitation(nearest(near, a)), a) }
}

// Get2 is [Do2] for a function with a result.
//
//go:noinline
func Get2[A, B, R any](near *proc.Sim, form func(Call, A, B) R) func(A, B) R {
	return func(a A, b B) R { return form(invitation(nearest(near, a, b)), a, b) }
}

// Get3 is [Do3] for a function with a result.
//
//go:noinline
func Get3[A, B, C, R any](near *proc.Sim, form func(Call, A, B, C) R) func(A, B, C) R {
	return func(a A, b B, c C) R { return form(invitation(nearest(near, a, b, c)), a, b, c) }
}

// SimOf returns the simulation of p, which may be nil.
func SimOf(p *proc.Process) *proc.Sim {
	if p == nil {
		return nil
	}
	return p.Sim()
}

func nearest(near *proc.Sim, arguments ...any) *proc.Sim {
	for _, a := range arguments {
		if p, _ := a.(*proc.Process); p != nil {
			return p.Sim()
		}
	}
	return near
}

// Offer invites a function, if it is a wrapper, to run as a callee of f. It must be called next.
func (f *Frame) Offer(function, result any) {
	if f.entity.Invite(function) {
		sparesOf(f.entity).offer = f.Call(result)
	}
}

// invitation returns the call that the running process has invited, if any.
func invitation(sim *proc.Sim) Call {
	if sim == nil {
		return Call{}
	}
	e := (*kernel.Sim)(sim).Current()
	if e == nil || !e.Invited() {
		return Call{}
	}
	s := sparesOf(e)
	offer := s.offer
	if offer.Ordinary() {
		return Call{entity: e}
	}
	s.offer.entity = nil
	return offer
}
