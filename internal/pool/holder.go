package pool

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/serve"
)

// HeldBy returns the units that e holds, or has been evicted from.
func (p *Pool) HeldBy(e *kernel.Entity) int {
	if h := p.store.of(e); h != nil {
		return h.Size
	}
	return 0
}

// Holders yields the entities that hold units. The loop must not change the pool.
func (p *Pool) Holders() iter.Seq[*kernel.Entity] {
	return func(yield func(*kernel.Entity) bool) {
		for h := p.store.first(); h != nil && yield(h.Value.Owner); h = h.Next() {
		}
	}
}

// FirstHolding returns the head of the list of holdings, or nil.
func (p *Pool) FirstHolding() *kernel.Holding { return p.store.first() }

// AnyHolding is FirstHolding for a walk that needs no order.
func (p *Pool) AnyHolding() *kernel.Holding { return p.store.unordered() }

// Take gives e n units that are free, or that the last plan frees by evictions.
func (p *Pool) Take(e *kernel.Entity, n int) {
	if n == 0 {
		return
	}
	if n > p.capacity-p.held {
		p.evictVictims()
	}
	p.account()
	p.held += n
	if p.kind != Unowned {
		p.store.give(e, n)
	}
	if p.shared {
		p.changed(e)
	}
}

// Release gives back n of proc's units. Anyone may call it.
func (p *Pool) Release(proc *kernel.Process, n int) {
	// Mostly the caller gives back its latest holding whole, and either nobody is waiting
	// or the head of the line takes the holding over as it is.
	if proc == nil || !p.plain || p.Down() || !p.sim.Acting(proc.Entity()) || p.line.Watched() {
		p.releaseAny(proc, n)
		return
	}
	switch t, h, r := &p.store, proc.Entity().Latest(), p.line.Head(); {
	case h == nil || h.Value.Store != &t.Store || h.Size != n:
	case r == nil:
		p.tellWatchers()
		p.times.serve(p)
		p.held, p.line.Exhausted = p.held-n, false
		kernel.Disown(h)
		h.Size, t.vacant = 0, append(t.vacant, h)
		return
	case r.Size == n && p.held == p.capacity && kernel.CanInherit(r):
		p.tellWatchers()
		heir := r.Value.Owner
		p.line.Grant(r)
		heir.Inherit(t.renumber(h))
		return
	}
	p.releaseAny(proc, n)
}

func (p *Pool) releaseAny(proc *kernel.Process, n int) {
	if h := p.releasable(proc, n); h != nil {
		p.reduce(h, n)
		p.sim.Settle()
	}
}

// releasable returns the holding that n of proc's units are in, or nil if the
// call does nothing or is misuse.
func (p *Pool) releasable(proc *kernel.Process, n int) *kernel.Holding {
	if !p.mutable() || !p.sim.Owns(p.line.Name(), proc) {
		return nil
	}
	e := proc.Entity()
	h := p.store.of(e)
	switch {
	case h != nil && 0 < n && n <= h.Size:
		return h
	case !p.isCount(n) || n == 0 || !e.Alive() || e.Dying():
	case p.kind != Exclusive:
		p.misuse("%v holds %d, not %d", proc, p.HeldBy(e), n)
	case p.held > 0:
		p.misuse("held by %v", p.store.first().Value.Owner.Process())
	default:
		p.misuse("not held by anyone")
	}
	return nil
}

// reduce frees n units of h, or gives up the claim to them if h is evicted.
func (p *Pool) reduce(h *kernel.Holding, n int) {
	if h.Value.Claim != nil {
		p.shrink(h, n)
		if p.shared {
			p.changed(nil) // other desks may have left units to the claim
		}
		return
	}
	e := h.Value.Owner
	p.account()
	p.held -= n
	p.sim.NoteOf(note.Release, e, &p.line, n)
	p.shrink(h, n)
	p.changed(e)
}

// Forfeit implements kernel.Keeper.
func (p *Pool) Forfeit(h *kernel.Holding) {
	if p.kind != Consumable {
		p.reduce(h, h.Size)
		return
	}
	p.account()
	p.capacity -= h.Size
	p.held -= h.Size
	p.shrink(h, h.Size)
	p.line.Subject().Changed()
}

// undo puts back stock whose taker was killed before it could run. Other units come back as the entity ends.
func (p *Pool) undo(r *kernel.Request) {
	if h := p.store.of(r.Value.Owner); h != nil {
		p.reduce(h, min(r.Size, h.Size))
	}
}

// HandOver moves n of from's units to another process, with no wait between. If
// that is waiting for just so many, its request is met.
func (p *Pool) HandOver(from, to *kernel.Process, n int) {
	h := p.releasable(from, n)
	if h == nil || !p.sim.Owns(p.line.Name(), to) || from == to {
		return
	}
	heir := to.Entity()
	if own := p.store.of(heir); h.Value.Claim != nil || own != nil && own.Value.Claim != nil {
		p.misuse("an evicted process can neither hand over nor be handed units")
		return
	}
	asked := serve.RequestOf(&p.line, heir, func(r *kernel.Request) bool { return r.Size == n })
	if asked != nil && asked.Value.Joint && p.kind == Exclusive {
		p.misuse("%v waits for it as part of All, and cannot be handed it alone", to)
		return
	}
	defer p.sim.Settle()
	if !heir.Alive() {
		p.reduce(h, n)
		return
	}
	p.sim.NoteOf(note.Release, from.Entity(), &p.line, n)
	p.shrink(h, n)
	if asked != nil && !asked.Value.Joint {
		p.line.Grant(asked)
		p.Changed()
	} else {
		p.line.Hand(heir, n)
	}
	p.store.give(heir, n)
	if p.watcher != nil {
		p.watcher(from.Entity())
		p.watcher(heir)
	}
	p.line.Postpone() // the heir may have to be frozen or evicted
}

// Vacate frees n units of an Unowned pool, whoever took them, and serves its line.
// The entity, which may be nil, is for the trace.
func (p *Pool) Vacate(e *kernel.Entity, n int) {
	// As in Release, the head of the line mostly takes the units over.
	r, plain := p.line.Head(), !p.Down() && !p.shared && !p.line.Watched() && !p.sim.Deferred()
	if plain && r != nil && r.Size == n && p.held == p.capacity && kernel.CanInherit(r) {
		p.tellWatchers()
		p.sim.Defer()
		p.line.Grant(r)
		p.sim.Resume()
	} else {
		p.sim.NoteOf(note.Release, e, &p.line, n)
		p.account()
		p.held -= n
		p.changed(nil)
	}
	p.sim.Settle()
}

// Most returns the largest capacity that a schedule will bring, and false if there is no limit.
func (p *Pool) Most() (units int, limited bool) { return p.ceiling(), p.kind != Consumable }

// CouldServe reports whether r could be served if all but the stuck gave back what they hold,
// which leaves so many units locked. A request above the capacity waits for a larger one. A
// stock may be supplied until the run is exhausted, and one who has had some of it is a
// consumer that waits for more. None of these waits for what the stuck hold.
func (p *Pool) CouldServe(r *kernel.Request, locked int, exhausted bool, stuck func(*kernel.Entity) bool) bool {
	e, most := r.Value.Owner, p.ceiling()
	switch {
	case p.kind == Consumable && (!exhausted || p.HeldBy(e) > 0), r.Size > most:
		return true
	case r.Size > most-locked:
		return p.couldEvict(e, r.Size-most+locked, stuck)
	}
	// Another desk has rules of its own. If it refuses when all the holders are stuck, and
	// nothing else can happen, it is waiting for those.
	w := r.Value.Line
	return w == &p.line || !exhausted || locked == 0 || locked < p.held || w.Desk().Can(r)
}
