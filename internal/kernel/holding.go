package kernel

import (
	"iter"
	"strings"

	"github.com/tocher-sim/tocher/internal/line"
)

// A holding is all the units, in Size, that one entity has of one pool. Holders
// are in the order of their grants or, in a preemptive pool, of eviction.
type (
	holding = line.Node[holder]
	holders = line.Line[holder]
)

type holder struct {
	owner      *Entity
	pool       *Pool
	prev, next *holding // the owner's other holdings
	reclaim    *Request // set while it is evicted, and so not among the holders
	frozen     bool     // a breakdown has paused the owner
}

// holdingOf searches from both sides at once, since either may be long.
func (p *Pool) holdingOf(e *Entity) *holding {
	for own, other := e.holds, p.holders.First(); own != nil; own = own.Value.next {
		switch {
		case own.Value.pool == p:
			return own
		case other != nil && other.Value.owner == e:
			return other
		case other != nil:
			other = other.Next()
		case !e.Paused():
			return nil
		}
	}
	return nil
}

// HeldBy returns the units that e holds, or has been evicted from.
func (p *Pool) HeldBy(e *Entity) int {
	if h := p.holdingOf(e); h != nil {
		return h.Size
	}
	return 0
}

// Holders yields the processes that hold units. The loop must not change the pool.
func (p *Pool) Holders() iter.Seq[*Process] {
	return func(yield func(*Process) bool) {
		for h := p.holders.First(); h != nil && yield(h.Value.owner.handle); h = h.Next() {
		}
	}
}

// Take gives e n units that are free, or that the last plan frees by evictions.
func (p *Pool) Take(e *Entity, n int) {
	if n == 0 {
		return
	}
	if n > p.capacity-p.held {
		p.evictVictims()
	}
	p.account()
	p.held += n
	if p.kind != Unowned {
		p.assign(e, n)
	}
}

func (p *Pool) assign(e *Entity, n int) {
	e.bookSoFar()
	var h *holding
	if e.holds != nil {
		h = p.holdingOf(e)
	}
	if h == nil {
		h = e.sim.holdings.Get()
		h.Size, h.Value.pool = 0, p
		e.own(h)
	} else {
		p.holders.Remove(h)
	}
	h.Size += n
	p.enrol(h)
}

func (p *Pool) enrol(h *holding) {
	e := h.Value.owner
	h.Key, h.Seq = 0, e.sim.Ticket()
	if p.preemption != NoPreemption {
		h.Key, h.Seq = line.Ascending(e.priority), -h.Seq
	}
	p.holders.Insert(h)
}

// releaseGenerally is Release with no shortcut.
func (p *Pool) releaseGenerally(proc *Process, n int) {
	if h := p.releasable(proc, n); h != nil {
		p.reduce(h, n)
		p.line.sim.Settle()
	}
}

// releasable returns the holding that n of proc's units are in, or nil if the
// call is inert or misuse.
func (p *Pool) releasable(proc *Process, n int) *holding {
	s, name := p.line.sim, p.line.name
	if !s.Mutable(name) || !s.Owns(name, proc) {
		return nil
	}
	e := proc.e
	h := p.holdingOf(e)
	if h != nil && 0 < n && n <= h.Size {
		return h
	}
	if p.isCount(n) && n > 0 && e.Alive() && !e.Dying() {
		p.notHeld(e, n)
	}
	return nil
}

func (p *Pool) notHeld(e *Entity, n int) {
	s, name := p.line.sim, p.line.name
	switch {
	case p.kind != Exclusive:
		s.Misuse(name, "%v holds %d, not %d", e.handle, p.HeldBy(e), n)
	case p.held > 0:
		s.Misuse(name, "held by %s", p.holderNames())
	default:
		s.Misuse(name, "not held by anyone")
	}
}

func (p *Pool) holderNames() string {
	var names []string
	for holder := range p.Holders() {
		if len(names) == 5 {
			return strings.Join(names, ", ") + " and others"
		}
		names = append(names, holder.String())
	}
	return strings.Join(names, ", ")
}

// reduce frees n units of h, or gives up the claim to them if h is evicted.
func (p *Pool) reduce(h *holding, n int) {
	if h.Value.reclaim != nil {
		p.reduceClaim(h, n)
		return
	}
	p.account()
	p.held -= n
	p.unassign(h, n)
	p.Changed()
}

func (p *Pool) unassign(h *holding, n int) {
	h.Value.owner.bookSoFar()
	if s := p.line.sim; s.observed {
		s.note(Release, h.Value.owner, &p.line, n)
	}
	if h.Size -= n; h.Size == 0 {
		p.holders.Remove(h)
		if h.Value.frozen {
			p.thaw(h)
		}
		discard(h)
	}
}

func (e *Entity) own(h *holding) {
	next := e.holds
	h.Value.owner, h.Value.prev, h.Value.next, e.holds = e, nil, next, h
	if next != nil {
		next.Value.prev = h
	}
}

func disown(h *holding) {
	v := &h.Value
	if v.prev == nil {
		v.owner.holds = v.next
	} else {
		v.prev.Value.next = v.next
	}
	if v.next != nil {
		v.next.Value.prev = v.prev
	}
}

func discard(h *holding) {
	disown(h)
	h.Value.owner.sim.holdings.Put(h)
}

// forfeit settles a holding whose owner is ending.
func (p *Pool) forfeit(h *holding) {
	if p.kind != Consumable {
		p.reduce(h, h.Size)
		return
	}
	p.account()
	p.capacity -= h.Size
	p.held -= h.Size
	p.holders.Remove(h)
	p.line.Changed()
	discard(h)
}

// HandOver moves n of from's units to another process, with no wait between. If
// that is waiting for just so many, its request is met.
func (p *Pool) HandOver(from, to *Process, n int) {
	s := p.line.sim
	h := p.releasable(from, n)
	if h == nil || !s.Owns(p.line.name, to) || from == to {
		return
	}
	heir := to.e
	if own := p.holdingOf(heir); h.Value.reclaim != nil || own != nil && own.Value.reclaim != nil {
		s.Misuse(p.line.name, "an evicted process can neither hand over nor be handed units")
		return
	}
	asked := p.requestOf(heir, n)
	if asked != nil && isJoint(asked) && p.kind == Exclusive {
		s.Misuse(p.line.name, "%v waits for it as part of All, and cannot be handed it alone", to)
		return
	}
	if heir.Alive() {
		p.unassign(h, n)
		if asked != nil && !isJoint(asked) {
			p.line.Grant(asked)
			p.Changed()
		} else {
			p.line.granted(heir, n)
		}
		p.assign(heir, n)
		heir.entangle()
		s.postpone(&p.line)
	} else {
		p.reduce(h, n)
	}
	s.Settle()
}

// requestOf returns the first of e's cases that waits for n units of the pool, or nil.
func (p *Pool) requestOf(e *Entity, n int) *Request {
	r := e.waits
	for r != nil && (r.Value.line != &p.line || r.Value.status != inLine || r.Size != n) {
		r = r.Value.sibling
	}
	return r
}
