package kernel

import (
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/line"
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

// Freeze pauses the owner of h, who keeps the units.
func (t *Store) Freeze(h *Holding) {
	h.Value.Owner.bookPart()
	h.Value.Frozen = true
	t.frozen++
	h.Value.Owner.pause()
}

// Thaw undoes Freeze.
func (t *Store) Thaw(h *Holding) {
	h.Value.Owner.bookSoFar()
	h.Value.Frozen = false
	t.frozen--
	h.Value.Owner.unpause()
}

// Evict pauses the owner of h, who waits at the front of the store's line to have the units
// back. With restart, its work then starts again from the beginning.
func (t *Store) Evict(h *Holding, restart bool) {
	e, w := h.Value.Owner, t.lines[0]
	e.bookPart()
	t.holders.Remove(h)
	e.pause()
	if h.Value.Frozen {
		t.Thaw(h)
	}
	if restart {
		e.extras.heldLeft = e.span
	}
	r := e.addRequest(&h.Value.Claim, InLine, 0)
	r.Value.Arg, r.Size = h, h.Size
	w.place(r)
	w.returnToFront(r)
}

// Expel ends a holding, and pauses its owner for good. The owner is killed later in this
// instant, since this code may be running on its stack.
func (t *Store) Expel(h *Holding) {
	e := h.Value.Owner
	e.bookPart()
	e.pause()
	t.Shrink(h, h.Size)
	e.sim.timer(activation, e.sim.now, topPriority, e.handle.Kill)
}

// ClaimOf returns the holding that r asks to have back, or nil if r is an ordinary request.
func ClaimOf(r *Request) *Holding {
	h, _ := r.Value.Arg.(*Holding)
	return h
}

// Restore gives an evicted holding its units back. It calls makeRoom once the claim has been granted.
func (t *Store) Restore(h *Holding, makeRoom func()) {
	e, r := h.Value.Owner, h.Value.Claim
	e.bookSoFar()
	t.lines[0].leave(r, true)
	e.sim.recycle(r)
	makeRoom()
	h.Value.Claim = nil
	t.enrol(h)
	e.unpause()
}

// shrinkClaim makes the claim of an evicted holding as small as that has become.
func (t *Store) shrinkClaim(h *Holding) {
	e, r, w := h.Value.Owner, h.Value.Claim, t.lines[0]
	if h.Size > 0 {
		w.waiters.Remove(r)
		if r.Size = h.Size; w.order.Rule == line.SmallestFirst {
			r.Key = line.Ascending(r.Size)
		}
		w.waiters.Insert(r)
		t.keeper.Changed()
		return
	}
	w.Abandon(r)
	e.sim.recycle(r)
	h.Value.Claim = nil
	disown(h)
	e.sim.holdings.Put(h)
	e.unpause()
}

func (e *Entity) pause() {
	x := e.more()
	if x.pauses++; x.pauses > 1 {
		return
	}
	if ev := e.wake; ev != nil {
		x.heldKind, x.heldCase, x.heldLeft = ev.Kind, ev.Arg, e.timeToWake()
		e.sim.cancel(ev)
		e.wake = nil
	}
	e.pauseChanged(Pause)
}

func (e *Entity) unpause() {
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
	e.pauseChanged(Unpause)
}

func (e *Entity) pauseChanged(action Action) {
	e.sim.NoteOf(action, e, nil, 0)
	for r := range e.Requests() {
		if w := r.Value.Line; r.Value.Status == InLine {
			if w.hooks.Paused != nil {
				w.hooks.Paused(r)
			}
			w.Touch()
		} else if r.Value.Status == OnTask {
			r.Value.Arg.(Task).Paused(e)
		}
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
