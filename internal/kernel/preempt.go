package kernel

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/line"
)

// Preemption is what becomes of an evicted holder.
type Preemption uint8

// The policies, which resource.Policy numbers alike.
const (
	NoPreemption Preemption = iota
	PreemptResume
	PreemptRestart
	PreemptDrop
)

// planEvictions reports whether evicting p.victims, which it fills, frees n units for e.
func (p *Pool) planEvictions(e *Entity, n int) bool {
	if p.Down() || n > p.capacity || p.line.sim.fault.Load() != nil {
		return false
	}
	short := n - (p.capacity - p.held)
	p.victims = p.victims[:0]
	for h := p.holders.First(); h != nil && short > 0; h = h.Next() {
		holder := h.Value.owner
		if p.outranks == nil && holder.priority >= e.priority {
			break
		}
		if p.mayEvict(e, holder) {
			p.victims = append(p.victims, h)
			short -= h.Size
		}
	}
	if short > 0 {
		return false
	}
	for i, h := range slices.Backward(p.victims) {
		if short+h.Size <= 0 {
			short += h.Size
			p.victims[i] = nil
		} else if h.Value.owner.busy() {
			e.sim.postpone(&p.line)
			p.deferred = true
			return false
		}
	}
	return true
}

// aboutToEvict reports whether all that keeps n units from e is a holder who must
// first run in this instant.
func (p *Pool) aboutToEvict(e *Entity, n int) bool {
	p.deferred = false
	return !p.admits(e, n) && p.deferred && (p.line.firstFit || p.line.Leads(e, n, nil))
}

// mayEvict is for a holder that the order of priorities has not ruled out. Two that
// outrank each other would take turns for ever, so the evicted one waits.
func (p *Pool) mayEvict(e, holder *Entity) bool {
	if holder == e || p.outranks == nil {
		return holder != e
	}
	if !p.outranks(e, holder) {
		return false
	}
	own := p.holdingOf(e)
	return own == nil || own.Value.reclaim == nil || !p.outranks(holder, e)
}

// noneBehindCanEvict reports whether it is plain that the waiters from r on can
// have only what is free, which spares a first-fit line the walk.
func (p *Pool) noneBehindCanEvict(r *Request) bool {
	lowest := p.holders.First()
	return lowest == nil ||
		p.outranks == nil && p.line.order.Rule == ByPriority && r.Value.Owner.priority <= lowest.Value.owner.priority
}

// busy reports whether e must run on to its next wait before it can be paused.
func (e *Entity) busy() bool {
	return e.state != waiting || e == e.sim.current && e.Stepped() || e.flags&doomed != 0 ||
		e.wake != nil && e.wake.kind == elapse && e.wake.place == inReady
}

func (p *Pool) evictVictims() {
	for _, h := range p.victims {
		if h != nil {
			p.evict(h)
		}
	}
	p.victims = p.victims[:0]
	p.Changed() // whole holdings go, so there may be units over
}

func (p *Pool) evict(h *holding) {
	s, e := p.line.sim, h.Value.owner
	if s.observed {
		s.note(Evict, e, &p.line, h.Size)
	}
	p.evictions++
	e.bookPart()
	p.account()
	p.held -= h.Size
	p.holders.Remove(h)
	s.intricate = s.intricate || e.Paused() // it may need two pools at once
	e.pause()
	switch p.preemption {
	case PreemptDrop:
		// The kill is an event, since this code may be running on e's own stack.
		discard(h)
		s.timer(activation, s.now, math.MaxInt, e.handle.Kill)
		return
	case PreemptRestart:
		e.extras.heldLeft = e.span
	}
	r := e.await(&h.Value.reclaim, inLine, h, 0)
	r.Key, _ = p.line.order.Place(e, h.Size, nil)
	r.Seq, r.Size, r.Value.again = s.FrontSeq(), h.Size, true
	p.line.insert(r)
}

// restore grants the request of an evicted holder.
func (p *Pool) restore(r *Request) {
	s, h, e := p.line.sim, r.Value.Arg.(*holding), r.Value.Owner
	e.bookSoFar()
	p.line.served(r)
	s.recycle(r)
	if h.Size > p.capacity-p.held {
		p.evictVictims()
	}
	p.account()
	p.held += h.Size
	h.Value.reclaim = nil
	p.enrol(h)
	e.unpause()
	if s.spins++; s.spins > s.spinLimit && s.spinning() {
		s.record(s.faultOf(fmt.Sprintf("%q", p.line.name), ErrStalled, site{}, "its holders evict each other in a circle, so the clock cannot move"))
	}
}

func (p *Pool) reduceClaim(h *holding, n int) {
	r, e := h.Value.reclaim, h.Value.owner
	e.bookSoFar()
	if h.Size -= n; h.Size > 0 {
		p.line.waiters.Remove(r)
		if r.Size = h.Size; p.line.order.Rule == SmallestFirst {
			r.Key = line.Ascending(r.Size)
		}
		p.line.waiters.Insert(r)
		p.Changed()
		return
	}
	p.line.abandon(r)
	e.sim.recycle(r)
	h.Value.reclaim = nil
	discard(h)
	e.unpause()
}

// rerank follows a change in the priority of h's owner.
func (p *Pool) rerank(h *holding) {
	if r := h.Value.reclaim; r != nil {
		p.line.rerank(r)
	} else if p.preemption != NoPreemption {
		p.holders.Rekey(h, line.Ascending(h.Value.owner.priority))
		p.Changed()
	}
}

// pause stops e's clock, and has its requests passed over, until unpause.
func (e *Entity) pause() {
	x := e.more()
	if x.pauses++; x.pauses > 1 {
		return
	}
	if ev := e.wake; ev != nil {
		x.heldKind, x.heldCase, x.heldLeft = ev.kind, ev.arg, e.timeToWake()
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
		e.wake = s.newEvent(x.heldKind, e, x.heldCase)
		at := s.now
		if x.heldKind == elapse {
			at = decimal.Add(s.now, x.heldLeft)
		} else if e.flags&unborn != 0 {
			at = max(at, e.handle.born)
		}
		s.schedule(e.wake, at)
		x.heldKind = cancelled
	}
	e.pauseChanged(Unpause)
}

func (e *Entity) pauseChanged(action Action) {
	if e.sim.observed {
		e.sim.note(action, e, nil, 0)
	}
	for r := e.waits; r != nil; r = r.Value.sibling {
		if r.Value.status == inLine {
			if desk, ok := r.Value.line.desk.(Pauser); ok {
				desk.PauseChanged(r)
			}
			e.sim.Touch(r.Value.line)
		}
	}
}
