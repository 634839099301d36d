package kernel

import (
	"github.com/tocher-sim/tocher/internal/callsite"
)

// A compiled process waits as a stepped entity does, by returning to the kernel, and so
// needs no goroutine meanwhile. Generated code calls each verb like this:
//
//	e.Arm(); verb(); if e.Left() { remember the place; return }
//	e.Again(); result = verb() // on resuming, for a verb that is marked "twice"
//
// A verb that is called with no Arm blocks, and the process keeps its goroutine until
// that call has returned.

// Frames is a chain of compiled calls: one life, or one sequel.
type Frames interface {
	// Run goes on from where it left. It returns after Left, or when the chain has finished.
	Run(*Process)
	// Deferring reports whether some frame has a deferred call pending.
	Deferring() bool
	// Unwind makes those calls, innermost first, and frees the frames.
	Unwind()
	// Site returns the place of the wait at which it left.
	Site() (file string, line int)
}

type resuming struct {
	anyCompiled bool
	wrappers    callsite.Wrappers
}

// Arm says that the next verb's caller can return to the kernel.
func (e *Entity) Arm() { e.state = armed }

// Left reports whether the caller of an armed verb must now return to the kernel.
func (e *Entity) Left() bool {
	if e.state != armed {
		return true
	}
	e.state = running
	return false
}

// Again says that the next verb is the second call of the one at which e left.
func (e *Entity) Again() { e.state = returning }

// isReturning reports, once, whether this is such a second call.
func (p *Process) isReturning() bool {
	if p == nil || p.e.state != returning {
		return false
	}
	p.e.state = running
	return true
}

// Invite lets f, which is about to be called, take its resumable form, and reports whether
// it has one. Whatever lies between the kernel and f must return when f does.
func (e *Entity) Invite(f any) bool {
	if e.Stepped() || e.extras != nil && e.extras.nested > 0 || !e.sim.wrappers.Has(f) {
		return false
	}
	e.flags |= invited | compiled
	e.sim.anyCompiled = true
	return true
}

// Invited reports, once, whether e is running a function that has been invited.
func (e *Entity) Invited() bool {
	if e.flags&invited == 0 || e != e.sim.current {
		return false
	}
	e.flags &^= invited
	return true
}

// Body returns the entity's life, its next step, or the frames that it has Become.
func (e *Entity) Body() Body { return e.body }

// Become makes frames the body that the kernel runs when e next goes on.
func (e *Entity) Become(frames Body) { e.body = frames }

// Spares is a slot of the entity's kind, in which package compiled keeps frames for reuse.
func (e *Entity) Spares() *any { return &e.kind.spares }

// frames yields e's chains of compiled calls, the outermost first.
func (e *Entity) frames(yield func(Frames) bool) {
	if e.flags&compiled == 0 {
		return
	}
	if e.extras != nil {
		for _, c := range e.extras.callers {
			if f, ok := c.body.(Frames); ok && !yield(f) {
				return
			}
		}
	}
	if f, ok := e.body.(Frames); ok {
		yield(f)
	}
}

func (e *Entity) deferring() bool {
	for f := range e.frames {
		if f.Deferring() {
			return true
		}
	}
	return false
}

func (e *Entity) unwindFrames() {
	if e.flags&compiled != 0 {
		e.flags &^= compiled
		var outer []caller
		if e.extras != nil {
			outer = e.extras.callers
		}
		unwind(outer, e.body)
	}
}

// unwind makes the deferred calls of body, and then of those that wait for it to end.
func unwind(outer []caller, body Body) {
	if last := len(outer) - 1; last >= 0 {
		defer unwind(outer[:last], outer[last].body) // even after a Goexit or a panic
	}
	if f, ok := body.(Frames); ok {
		f.Unwind()
	}
}

// compiledSite returns the place of the innermost compiled wait, if any.
func (e *Entity) compiledSite() (at callsite.Site) {
	for f := range e.frames {
		at.File, at.Line = f.Site()
	}
	return at
}
