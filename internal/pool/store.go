package pool

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// A store is the holdings of a pool. They are in the order of their grants, unless it is ranked.
type store struct {
	kernel.Store
	spares line.Spares[kernel.Holder]
	grants int64
	ranked bool // the lowest priority is first, and then the latest grant: the order of eviction
	frozen int  // holders whom it has paused
}

func (t *store) first() *kernel.Holding { return t.Holders.First() }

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
	other := t.first()
	for own := range e.Holdings() {
		switch {
		case own.Value.Store == &t.Store:
			return own
		case other != nil && other.Value.Owner == e:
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
	t.ranked = true
	for _, h := range t.Holders.Nodes() {
		t.Holders.Remove(h)
		t.enrol(h)
	}
}

// Reranked implements kernel.Keeper.
func (p *Pool) Reranked(h *kernel.Holding) {
	if p.store.ranked {
		p.store.Holders.Rekey(h, line.Ascending(h.Value.Owner.Priority()))
		p.Changed()
	}
}

// give adds n units to what e holds.
func (t *store) give(e *kernel.Entity, n int) {
	if e.Blocked() { // it is handed the units while it waits for something else
		e.BookPart()
		e.HintAtAwaitable()
	}
	h := t.of(e)
	if h == nil {
		h = t.spares.Get()
		h.Value.Store, h.Size = &t.Store, 0
		e.Own(h)
	} else {
		t.Holders.Remove(h)
	}
	h.Size += n
	t.enrol(h)
}

// enrol puts h among the holders, as the latest.
func (t *store) enrol(h *kernel.Holding) {
	if !t.ranked {
		t.Holders.Push(h)
		return
	}
	t.grants++
	h.Key, h.Seq = line.Ascending(h.Value.Owner.Priority()), -t.grants
	t.Holders.Insert(h)
}

// shrink takes n units from a holding, which ends if it has none left. If it is evicted, its claim shrinks.
func (p *Pool) shrink(h *kernel.Holding, n int) {
	e, claim := h.Value.Owner, h.Value.Claim
	e.BookSoFar()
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
	} else {
		p.store.thaw(h)
		p.store.Holders.Remove(h)
	}
	kernel.Disown(h)
	p.store.spares.Put(h)
}

// freeze pauses the owner of h, who keeps the units.
func (t *store) freeze(h *kernel.Holding) {
	h.Value.Owner.BookPart()
	h.Value.Frozen = true
	t.frozen++
	h.Value.Owner.Pause()
}

// thaw undoes a freeze, if there has been one.
func (t *store) thaw(h *kernel.Holding) {
	if h.Value.Frozen {
		h.Value.Owner.BookSoFar()
		h.Value.Frozen = false
		t.frozen--
		h.Value.Owner.Unpause()
	}
}
