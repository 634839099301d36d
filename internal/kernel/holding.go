package kernel

import (
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
)

// A Holding is all the units, in Size, that one entity has from one Store. Holdings are recycled.
type Holding = line.Node[Holder]

// Holder is what a Holding says beyond its place among the holders. Only the kernel changes it.
type Holder struct {
	Owner      *Entity
	Store      *Store
	prev, next *Holding // the owner's other holdings
	Claim      *Request // while it is evicted, its request to have the units back
	Frozen     bool     // the store has paused the owner
}

// A Keeper owns the units of a Store, and decides who has them.
type Keeper interface {
	// Forfeit settles a holding whose owner is ending, with [Store.Shrink].
	Forfeit(*Holding)
	// Release gives back n of the units that a process holds.
	Release(p *Process, n int)
	// Changed is called when the order of the holders has changed.
	Changed()
}

// A Store is who holds units of something. The kernel knows no more of a resource
// than this: enough to take back what a dead entity held, and to say who blocks whom.
type Store struct {
	holders line.Line[Holder] // in the order of their grants, unless ranked
	ranked  bool              // the lowest priority is first, and then the latest grant
	frozen  int               // holders whom it has paused
	keeper  Keeper
	lines   []*Line // that hand its units out; the first is its own, where the evicted wait
}

// Init readies a store.
func (t *Store) Init(own *Line, keeper Keeper) {
	t.keeper = keeper
	own.DrawOn(t)
}

// DrawOn says that the line's desk hands out the store's units.
func (w *Line) DrawOn(t *Store) { w.stores, t.lines = append(w.stores, t), append(t.lines, w) }

// Stores returns where the line's units come from.
func (w *Line) Stores() []*Store { return w.stores }

// Lines returns the lines that hand out the store's units, its own first.
func (t *Store) Lines() []*Line { return t.lines }

// Keeper returns the owner of the units.
func (t *Store) Keeper() Keeper { return t.keeper }

// Rank keeps the holders in the order of eviction: the lowest priority, and then the latest grant, first.
func (t *Store) Rank() {
	t.ranked = true
	for _, h := range t.holders.Nodes() {
		t.holders.Remove(h)
		t.enrol(h)
	}
}

// First returns the first holding, or nil. The evicted are not among the holders.
func (t *Store) First() *Holding { return t.holders.First() }

// Len returns the number of holders.
func (t *Store) Len() int { return t.holders.Len() }

// Frozen returns the number of holders whom the store has paused.
func (t *Store) Frozen() int { return t.frozen }

// Holdings yields all that e holds or has been evicted from, the latest first.
func (e *Entity) Holdings() iter.Seq[*Holding] {
	return func(yield func(*Holding) bool) {
		for h := e.holds; h != nil && yield(h); h = h.Value.next {
		}
	}
}

// Holds reports whether e holds anything, or has been evicted from it.
func (e *Entity) Holds() bool { return e.holds != nil }

// Of returns e's holding, evicted or not, or nil.
func (t *Store) Of(e *Entity) *Holding {
	h := e.holds
	if h != nil && h.Value.Store != t {
		h = search(t, e)
	}
	return h
}

// search goes through e's holdings and the store's holders at once, since either may be many.
func search(t *Store, e *Entity) *Holding {
	for own, other := e.holds, t.holders.First(); own != nil; own = own.Value.next {
		switch {
		case own.Value.Store == t:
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

// Latest returns the latest holding of p, if that is of this store and p is running and free to release it.
func (t *Store) Latest(p *Process) *Holding {
	if p != nil && p.e.holds != nil && p.e.holds.Value.Store == t && p.e == p.e.sim.current && p.e.sim.mayChange {
		return p.e.holds
	}
	return nil
}

// Give adds n units to what e holds.
func (t *Store) Give(e *Entity, n int) {
	if e.state == waiting && e.wake == nil { // it is handed the units while it waits for something else
		e.bookPart()
		e.hintAtAwaitable()
	}
	if h := t.Of(e); h != nil {
		t.holders.Remove(h)
		h.Size += n
		t.enrol(h)
	} else {
		t.Add(e, n)
	}
}

// Add is Give for an entity that is not waiting and has none of the store.
func (t *Store) Add(e *Entity, n int) {
	e.sim.holdings.Reserve()
	h := e.sim.holdings.Pop()
	h.Value.Store, h.Size = t, n
	e.own(h)
	t.enrol(h)
}

// enrol puts h among the holders, as the latest.
func (t *Store) enrol(h *Holding) {
	e := h.Value.Owner
	h.Key, h.Seq = 0, e.sim.Ticket()
	if t.ranked {
		h.Key, h.Seq = line.Ascending(e.priority), -h.Seq
	}
	if !t.holders.Append(h) {
		t.holders.Insert(h)
	}
}

// Shrink takes n units from a holding, which ends if it has none left. If it is evicted, its claim shrinks.
func (t *Store) Shrink(h *Holding, n int) {
	e := h.Value.Owner
	e.bookSoFar()
	h.Size -= n
	switch {
	case h.Value.Claim != nil:
		t.shrinkClaim(h)
	case h.Size == 0:
		if h.Value.Frozen {
			t.Thaw(h)
		}
		t.End(h)
	}
}

// End is Shrink by all of a holding that is neither evicted nor frozen, and whose owner is not waiting.
func (t *Store) End(h *Holding) {
	if t.holders.Indexed() {
		t.holders.Remove(h)
	} else {
		t.holders.Unlink(h)
	}
	disown(h)
	h.Value.Owner.sim.holdings.Put(h)
}

// Pass is End and Add at half the cost, for a store that is not ranked.
func (t *Store) Pass(h *Holding, to *Entity) {
	disown(h)
	if to.own(h); h.Next() != nil {
		t.holders.Unlink(h)
		h.Seq = to.sim.Ticket()
		t.holders.Append(h)
	}
}

// releaseLatest gives back n units of the last that p took from any of the line's stores.
func (w *Line) releaseLatest(p *Process, n int) {
	for h := range p.e.Holdings() {
		if slices.Contains(h.Value.Store.lines, w) {
			h.Value.Store.keeper.Release(p, n)
			return
		}
	}
	w.sim.Misuse(w.name, "%v holds none of it any more", p)
}

// rerank follows a change in the priority of h's owner.
func (t *Store) rerank(h *Holding) {
	if t.ranked {
		t.holders.Rekey(h, line.Ascending(h.Value.Owner.priority))
		t.keeper.Changed()
	}
}

func (e *Entity) own(h *Holding) {
	next := e.holds
	h.Value.Owner, h.Value.prev, h.Value.next, e.holds = e, nil, next, h
	if next != nil {
		next.Value.prev = h
	}
}

func disown(h *Holding) {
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
