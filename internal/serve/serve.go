// Package serve says whose turn it is: how a desk walks its line, and when a joint request,
// which stands in several lines, may be granted.
package serve

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// InOrder grants requests from the head on, for as long as the desk can meet them
// or the rules let others overtake.
func InOrder(w *kernel.Line) {
	for r := w.First(); r != nil; {
		switch {
		case Owner(w, r), !w.Rules.FirstFit && Overtaker(w, r):
			r = w.First()
		case w.Rules.FirstFit:
			r = w.After(r)
		default:
			return
		}
	}
}

// Owner serves r or another of its owner's cases in this line, whichever is
// the first in argument order that can be met. An entity does not block itself.
func Owner(w *kernel.Line, r *kernel.Request) bool {
	first := r.Value.Owner.FirstRequest()
	if first.Value.Sibling == nil {
		return w.Desk().Can(r) && Admit(w, r)
	}
	for own := first; own != nil; own = own.Value.Sibling {
		if own.Value.Line == w && w.Desk().Can(own) && Admit(w, own) {
			return true
		}
	}
	return false
}

// Admit grants r, which its own desk can meet, and has the desk give it. It reports
// false if r is a part of a joint request whose other parts must wait.
func Admit(w *kernel.Line, r *kernel.Request) bool {
	if r.Value.Joint {
		return admitJoint(r)
	}
	w.Grant(r)
	w.Desk().Give(r)
	return true
}

// Each calls visit for each waiter, paused or not, until that returns false. Visit may grant the waiter.
func Each(w *kernel.Line, visit func(*kernel.Request) bool) {
	for r := w.Head(); r != nil; {
		// A grant withdraws the owner's other requests too.
		other := r.Next()
		for other != nil && other.Value.Owner == r.Value.Owner {
			other = other.Next()
		}
		switch {
		case !visit(r):
			return
		case has(w, r):
			r = r.Next()
		case other == nil || has(w, other):
			r = other
		default:
			r = w.Head()
		}
	}
}

func has(w *kernel.Line, r *kernel.Request) bool {
	return r.Value.Status == kernel.InLine && r.Value.Line == w
}

// Ahead reports whether a newcomer would go ahead of r.
func Ahead(w *kernel.Line, newcomer, r *kernel.Request) bool {
	if w.Rules.Order == line.AtRandom {
		return false // it draws its place on joining, and the line is looked at then
	}
	w.Place(newcomer)
	return newcomer.Before(r)
}

// LetsIn reports whether the line's rules let a newcomer be served ahead of those in it.
func LetsIn(w *kernel.Line, newcomer *kernel.Request) bool {
	head := w.First()
	return head == nil || w.Rules.FirstFit || Ahead(w, newcomer, head) || w.Rules.Overtake && w.Hooks.Passes(newcomer)
}

// Position returns the number of waiters ahead of e, which is all of them if e is not in line.
func Position(w *kernel.Line, e *kernel.Entity) int {
	own := RequestOf(w, e, func(*kernel.Request) bool { return true })
	if own == nil {
		return w.Len()
	}
	// Both ways at once, since one who thinks of leaving is mostly near the tail.
	for n, ahead, behind := 0, own.Previous(), own.Next(); ; n, ahead, behind = n+1, ahead.Previous(), behind.Next() {
		if ahead == nil {
			return n
		}
		if behind == nil {
			return w.Len() - 1 - n
		}
	}
}

// RequestOf returns the first of e's cases that is in this line and matches, or nil.
func RequestOf(w *kernel.Line, e *kernel.Entity, match func(*kernel.Request) bool) *kernel.Request {
	for r := range e.Requests() {
		if has(w, r) && match(r) {
			return r
		}
	}
	return nil
}
