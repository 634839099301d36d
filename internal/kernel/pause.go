package kernel

import (
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
)

// An entity is paused while a store has frozen it or evicted it. Its work stands
// still, its conditions are not tested, and its requests are passed over.

type pausing struct {
	pauses int
	// The event that it would have, were it not paused.
	heldKind eventKind
	heldCase int
	heldLeft float64
}

// Paused reports whether an eviction or a breakdown holds the entity up.
func (e *Entity) Paused() bool { return e.extras != nil && e.extras.pauses > 0 }

// Busy reports whether e must run on to its next wait before it can be paused.
func (e *Entity) Busy() bool {
	return e.state != waiting || e == e.sim.current && e.Stepped() || e.flags&doomed != 0 ||
		e.wake != nil && e.wake.Kind == elapse && e.wake.Place == eventlist.InReady
}

// Claim has the paused owner of h wait at the front of the line, to have its units back.
func (w *Line) Claim(h *Holding) {
	r := h.Value.Owner.addRequest(&h.Value.Claim, InLine, 0)
	r.Value.Arg, r.Size = h, h.Size
	w.Place(r)
	w.ReturnToFront(r)
}

// ClaimOf returns the holding that r asks to have back, or nil if r is an ordinary request.
func ClaimOf(r *Request) *Holding {
	h, _ := r.Value.Arg.(*Holding)
	return h
}

// ResizeClaim makes a claim ask for n units.
func (w *Line) ResizeClaim(r *Request, n int) {
	w.waiters.Remove(r)
	if r.Size = n; w.order.Rule == line.SmallestFirst {
		r.Key = line.Ascending(n)
	}
	w.waiters.Insert(r)
}

// EndClaim takes a claim out of the line.
func (w *Line) EndClaim(r *Request, served bool) {
	if served {
		w.leave(r, true)
	} else {
		w.Abandon(r)
	}
	w.sim.recycle(r)
}

// RestartWork has the work of a paused entity start again from the beginning.
func (e *Entity) RestartWork() { e.extras.heldLeft = e.span }

// KillSoon kills e later in this instant, for code that may be running on its stack.
func (e *Entity) KillSoon() { e.sim.timer(e.sim.now, activation, nil, topPriority, e.handle.Kill) }

// Pause holds e up until each such call has had its Unpause.
func (e *Entity) Pause() {
	x := e.More()
	if x.pauses++; x.pauses > 1 {
		return
	}
	if ev := e.wake; ev != nil {
		x.heldKind, x.heldCase, x.heldLeft = ev.Kind, ev.Arg, e.timeToWake()
		e.sim.future.Cancel(ev, e.sim.now)
		e.wake = nil
	}
	e.pauseChanged(note.Pause)
}

// Unpause ends one Pause.
func (e *Entity) Unpause() {
	s, x := e.sim, e.extras
	if x.pauses--; x.pauses > 0 {
		return
	}
	if x.heldKind != cancelled {
		at := s.now
		if x.heldKind == elapse {
			at = decimal.Add(s.now, x.heldLeft)
		} else if e.flags&unborn != 0 {
			at = max(at, e.handle.born)
		}
		e.wake, x.heldKind = s.at(at, x.heldKind, e, x.heldCase), cancelled
	}
	e.pauseChanged(note.Unpause)
}

func (e *Entity) pauseChanged(action note.Action) {
	e.sim.NoteOf(action, e, nil, 0)
	for r := range e.Requests() {
		if w := r.Value.Line; r.Value.Status == InLine {
			if w.Hooks.Paused != nil {
				w.Hooks.Paused(r)
			}
			w.Touch()
		}
		tellTrigger(r)
	}
}

// readyOrHold readies e, or has that done when its pause ends.
func (e *Entity) readyOrHold() {
	if e.Paused() {
		e.extras.heldKind = resume
	} else {
		e.ready()
	}
}
