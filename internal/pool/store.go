package pool

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// A store is the holdings of a pool, in the order of their grants unless it is ranked.
//
// Keeping that order costs mispredicted branches, and is seldom needed. So a store that
// is not ranked only numbers its grants, and leaves a holding that has ended in place
// for the next. It is tidied when someone asks for the first holder.
type store struct {
	kernel.Store
	holders line.Line[kernel.Holder] // the evicted are not among them
	vacant  []*kernel.Holding        // those in holders that have ended
	spares  line.Spares[kernel.Holder]
	sorted  []*kernel.Holding // room for sort
	grants  int64
	tidied  int64 // grants when it was last in order
	ranked  bool  // the lowest priority is first, and then the latest grant: the order of eviction
	frozen  int   // holders whom it has paused
}

func (t *store) len() int { return t.holders.Len() - len(t.vacant) }

// unordered returns the head of the holders, which may be out of order.
func (t *store) unordered() *kernel.Holding {
	for _, h := range t.vacant {
		t.holders.Unlink(h)
		t.spares.Put(h)
	}
	t.vacant = t.vacant[:0]
	return t.holders.First()
}

func (t *store) first() *kernel.Holding {
	if t.unordered(); !t.ranked && t.tidied != t.grants {
		t.sort()
	}
	return t.holders.First()
}

func (t *store) sort() {
	t.tidied, t.sorted = t.grants, t.sorted[:0]
	for h := t.holders.First(); h != nil; h = h.Next() {
		t.sorted = append(t.sorted, h)
	}
	slices.SortFunc(t.sorted, line.Compare)
	t.holders = line.Line[kernel.Holder]{}
	for _, h := range t.sorted {
		t.holders.Push(h)
	}
}

// of returns e's holding, evicted or not, or nil.
func (t *store) of(e *kernel.Entity) *kernel.Holding {
	h := e.Latest()
	if h != nil && h.Value.Store != &t.Store {
		h = t.search(e)
	}
	return h
}

// search goes through e's holdings and the store's holders at once, since either may be many.
func (t *store) search(e *kernel.Entity) *kernel.Holding {
	other := t.holders.First()
	for own := range e.Holdings() {
		switch {
		case own.Value.Store == &t.Store:
			return own
		case other != nil && other.Value.Owner == e && other.Size > 0:
			return other
		case other != nil:
			other = other.Next()
		case !e.Paused():
			return nil
		}
	}
	return nil
}

// rank keeps the holders in the order of eviction from now on.
func (t *store) rank() {
	t.first()
	t.ranked = true
	for _, h := range t.holders.Nodes() {
		t.renew(h)
	}
}

// Reranked implements kernel.Keeper.
func (p *Pool) Reranked(h *kernel.Holding) {
	if p.store.ranked {
		p.store.holders.Rekey(h, line.Ascending(h.Value.Owner.Priority()))
		p.Changed()
	}
}

// give adds n units to what e holds.
func (t *store) give(e *kernel.Entity, n int) {
	if e.Blocked() { // it is handed the units while it waits for something else
		booking.Mark(e)
		hint.AtLinesOf(e)
	}
	switch h := t.of(e); {
	case h != nil:
		h.Size += n
		t.renew(h)
	case len(t.vacant) > 0:
		e.Own(t.renumber(t.reuse(n)))
	default:
		h = t.spares.Get()
		h.Value.Store, h.Size = &t.Store, n
		e.Own(h)
		t.enrol(h)
	}
}

// reuse returns a vacant holding, with n units.
func (t *store) reuse(n int) *kernel.Holding {
	h := t.vacant[len(t.vacant)-1]
	t.vacant, h.Size = t.vacant[:len(t.vacant)-1], n
	return h
}

// renumber is renew for a store that is not ranked.
func (t *store) renumber(h *kernel.Holding) *kernel.Holding {
	t.grants++
	h.Seq = t.grants
	return h
}

// renew makes h the latest of the holdings.
func (t *store) renew(h *kernel.Holding) {
	t.holders.Remove(h)
	t.enrol(h)
}

// enrol puts h among the holders, as the latest.
func (t *store) enrol(h *kernel.Holding) {
	t.grants++
	if h.Key, h.Seq = 0, t.grants; t.ranked {
		h.Key, h.Seq = line.Ascending(h.Value.Owner.Priority()), -t.grants
	}
	t.holders.Insert(h)
}

// shrink takes n units from a holding, which ends if it has none left. If it is evicted, its claim shrinks.
func (p *Pool) shrink(h *kernel.Holding, n int) {
	e, claim := h.Value.Owner, h.Value.Claim
	booking.SoFar(e)
	if h.Size -= n; h.Size > 0 {
		if claim != nil {
			p.line.ResizeClaim(claim, h.Size)
			p.Changed()
		}
		return
	}
	if claim != nil {
		p.line.EndClaim(claim, false)
		h.Value.Claim = nil
		defer e.Unpause()
	}
	t := &p.store
	t.thaw(h)
	if kernel.Disown(h); !t.ranked {
		t.vacant = append(t.vacant, h)
		return
	}
	if claim == nil {
		t.holders.Remove(h)
	}
	t.spares.Put(h)
}

// freeze pauses the owner of h, who keeps the units.
func (t *store) freeze(h *kernel.Holding) {
	booking.Mark(h.Value.Owner)
	h.Value.Frozen = true
	t.frozen++
	h.Value.Owner.Pause()
}

// thaw undoes a freeze, if there has been one.
func (t *store) thaw(h *kernel.Holding) {
	if h.Value.Frozen {
		booking.SoFar(h.Value.Owner)
		h.Value.Frozen = false
		t.frozen--
		h.Value.Owner.Unpause()
	}
}
