package kernel

import (
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
)

// A Holding is all the units, in Size, that one entity has from one Store.
type Holding = line.Node[Holder]

// Holder is what a Holding says beyond its place among the holders.
type Holder struct {
	Owner      *Entity
	Store      *Store
	prev, next *Holding // the owner's other holdings
	Claim      *Request // while it is evicted, its request to have the units back
	Frozen     bool     // the store has paused the owner
}

// A Store is who holds units of something. The kernel knows no more of a resource
// than this: enough to take back what a dead entity held, and to say who blocks whom.
type Store struct {
	Keeper Keeper
	Lines  []*Line // that hand its units out; the first is its own, where the evicted wait
}

// A Keeper owns the units of a Store, and decides who has them.
type Keeper interface {
	// Forfeit ends a holding whose owner is ending.
	Forfeit(*Holding)
	// Release gives back n of the units that a process holds.
	Release(p *Process, n int)
	// Reranked is called when a holder has a new priority.
	Reranked(*Holding)
}

// DrawOn says that the line's desk hands out the store's units.
func (w *Line) DrawOn(t *Store) {
	if w.stores, t.Lines, w.lender = append(w.stores, t), append(t.Lines, w), t.Keeper; len(w.stores) > 1 {
		w.lender = (*anyStore)(w)
	}
}

// Stores returns where the line's units come from.
func (w *Line) Stores() []*Store { return w.stores }

// Holdings yields all that e holds or has been evicted from, the latest first.
func (e *Entity) Holdings() iter.Seq[*Holding] {
	return func(yield func(*Holding) bool) {
		for h := e.holds; h != nil && yield(h); h = h.Value.next {
		}
	}
}

// Holds reports whether e holds anything, or has been evicted from it.
func (e *Entity) Holds() bool { return e.holds != nil }

// Latest returns the first of Holdings, or nil.
func (e *Entity) Latest() *Holding { return e.holds }

// Acting reports whether it is plain that e is running, and may start a change.
func (s *Sim) Acting(e *Entity) bool { return e == s.current && s.mayChange && !s.Deferred() }

// Own makes h one of e's holdings.
func (e *Entity) Own(h *Holding) {
	next := e.holds
	h.Value.Owner, h.Value.prev, h.Value.next, e.holds = e, nil, next, h
	if next != nil {
		next.Value.prev = h
	}
}

// Inherit moves h to e, which holds nothing. It must be the Latest of its present owner.
func (e *Entity) Inherit(h *Holding) {
	giver, next := h.Value.Owner, h.Value.next
	if giver.holds, e.holds, h.Value.Owner = next, h, e; next != nil {
		next.Value.prev, h.Value.next = nil, nil
	}
}

// Disown takes h from its owner.
func Disown(h *Holding) {
	v := &h.Value
	if v.prev == nil {
		v.Owner.holds = v.next
	} else {
		v.prev.Value.next = v.next
	}
	if v.next != nil {
		v.next.Value.prev = v.prev
	}
}

// A lender takes back what a Use has had.
type lender interface{ Release(p *Process, n int) }

// anyStore is the lender of a line that has no store, or several.
type anyStore Line

// Release gives back n units of the last that p took from any of the line's stores.
func (a *anyStore) Release(p *Process, n int) {
	w := (*Line)(a)
	if n <= 0 {
		return
	}
	for h := range p.e.Holdings() {
		if slices.Contains(h.Value.Store.Lines, w) {
			h.Value.Store.Keeper.Release(p, n)
			return
		}
	}
	w.sim.Misuse(w.name, "%v holds none of it any more", p)
}
