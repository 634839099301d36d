package pool

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/serve"
)

// Policy is what becomes of an evicted holder.
type Policy uint8

// The policies, which resource.Policy numbers alike.
const (
	NoPreemption Policy = iota
	Resume
	Restart
	Drop
)

type eviction struct {
	policy     Policy
	noOvertime bool
	putOff     bool // a plan has been put off for a busy holder
	shedding   bool // a call of endOvertime is scheduled
	topWaiting int  // no waiter has a higher priority, which mostly spares serveEvictor its walk
	outranks   func(requester, holder *kernel.Entity) bool
	victims    []*kernel.Holding // what the last successful plan would evict
	topic      notice
}

// Evicted returns the case of a holder being evicted.
func (p *Pool) Evicted() kernel.Case {
	if p.topic == "" {
		p.topic = notice(fmt.Sprintf("an eviction from %q", p.line.Name()))
	}
	return kernel.TriggerCase(&p.topic)
}

// A notice is the kernel.Trigger of an eviction, and its description.
type notice string

func (*notice) Check(*kernel.Entity) bool     { return true }
func (*notice) Try(*kernel.Entity) bool       { return false }
func (*notice) Set(*kernel.Request, bool)     {}
func (*notice) Withdraw(*kernel.Request, int) {}
func (n *notice) Describe() string            { return string(*n) }

// heeded returns e's request to be told of an eviction, or nil.
func (p *Pool) heeded(e *kernel.Entity) *kernel.Request {
	for r := range e.Requests() {
		if n, _ := r.Value.Arg.(*notice); n == &p.topic {
			return r
		}
	}
	return nil
}

// planEvictions reports whether evicting p.victims, which it fills, frees n units for e.
func (p *Pool) planEvictions(e *kernel.Entity, n int) bool {
	if p.policy == NoPreemption || p.Down() || n > p.capacity || p.sim.Err() != nil {
		return false
	}
	short := n - (p.capacity - p.held)
	p.victims = p.victims[:0]
	for h := p.store.first(); h != nil && short > 0 && p.mayOutrank(e, h.Value.Owner); h = h.Next() {
		if p.mayEvict(e, h.Value.Owner) {
			p.victims = append(p.victims, h)
			short -= h.Size
		}
	}
	if short > 0 {
		return false
	}
	p.spare(-short)
	if slices.ContainsFunc(p.victims, isBusy) {
		p.line.Postpone()
		p.putOff = true
		return false
	}
	return true
}

func isBusy(h *kernel.Holding) bool { return h.Value.Owner.Busy() }

// spare takes out of the plan the victims, of so many units in all, that it can do without.
func (p *Pool) spare(units int) {
	for i, h := range slices.Backward(p.victims) {
		if h.Size <= units {
			units -= h.Size
			p.victims[i] = nil
		}
	}
	p.victims = slices.DeleteFunc(p.victims, func(h *kernel.Holding) bool { return h == nil })
}

// aboutToEvict reports whether all that keeps n units from e is a holder who must
// first run in this instant.
func (p *Pool) aboutToEvict(e *kernel.Entity, n int) bool {
	p.putOff = false
	return !p.obtainable(e, n) && p.putOff && p.letsIn(e, n)
}

// mayOutrank reports false once priorities rule out the holder, and so all those after it.
func (p *Pool) mayOutrank(e, holder *kernel.Entity) bool {
	return p.outranks != nil || holder.Priority() < e.Priority()
}

// mayEvict is for a holder that the order of priorities has not ruled out. Two that
// outrank each other would take turns for ever, so the evicted one waits.
func (p *Pool) mayEvict(e, holder *kernel.Entity) bool {
	if holder == e || p.outranks == nil {
		return holder != e
	}
	if !p.outranks(e, holder) {
		return false
	}
	own := p.store.of(e)
	return own == nil || own.Value.Claim == nil || !p.outranks(holder, e)
}

// couldEvict reports whether e could take n units from the holders that count.
func (p *Pool) couldEvict(e *kernel.Entity, n int, counts func(*kernel.Entity) bool) bool {
	for h := p.store.first(); h != nil && n > 0 && p.policy != NoPreemption && p.mayOutrank(e, h.Value.Owner); h = h.Next() {
		if holder := h.Value.Owner; counts(holder) && p.mayEvict(e, holder) {
			n -= h.Size
		}
	}
	return n <= 0
}

// noneBehindCanEvict reports whether it is plain that the waiters from r on can
// have only what is free, which spares a first-fit line the walk.
func (p *Pool) noneBehindCanEvict(r *kernel.Request) bool {
	lowest := p.store.first()
	return lowest == nil || p.line.Rules.Order == line.ByPriority && !p.mayOutrank(r.Value.Owner, lowest.Value.Owner)
}

// Outranks reports whether e could evict other, were that a holder.
func (p *Pool) Outranks(e, other *kernel.Entity) bool {
	return p.policy != NoPreemption && p.mayOutrank(e, other) && p.mayEvict(e, other)
}

// evictsPast reports whether r, which has its place, needs an eviction and need not wait
// for those ahead of it, since it could evict them too if they were served first.
func (p *Pool) evictsPast(r *kernel.Request) bool {
	if r.Size <= p.capacity-p.held {
		return false
	}
	e := r.Value.Owner
	unplaced := r.Value.Status != kernel.InLine && p.line.Rules.Order == line.AtRandom
	for ahead := p.line.First(); ahead != nil && (unplaced || ahead.Before(r)); ahead = p.line.After(ahead) {
		if ahead.Value.Owner == e {
			break // an entity's cases share its foremost place
		}
		if !p.Outranks(e, ahead.Value.Owner) {
			return false
		}
	}
	return true
}

// serveEvictor serves the first behind head that can evict past all who are ahead of it.
func (p *Pool) serveEvictor(head *kernel.Request) bool {
	if lowest := p.store.first(); lowest == nil || p.outranks == nil && p.topWaiting <= lowest.Value.Owner.Priority() {
		return false
	}
	top := math.MinInt
	for r := p.line.Head(); r != nil; r = r.Next() {
		top = max(top, r.Value.Owner.Priority())
		if head.Before(r) && !kernel.PassedOver(r) && p.servePast(r) {
			return true
		}
	}
	p.topWaiting = top
	return false
}

// servePast is serveOne for one who is not at the head, so that only a request that evicts may go.
func (p *Pool) servePast(r *kernel.Request) bool {
	if r.Value.Again {
		return p.evictsPast(r) && p.serveOne(r)
	}
	for own := range r.Value.Owner.Requests() {
		if own.Value.Line == &p.line && p.evictsPast(own) && p.Can(own) && serve.Admit(&p.line, own) {
			return true
		}
	}
	return false
}

// noteWaiter keeps topWaiting from being too low.
func (p *Pool) noteWaiter(r *kernel.Request) {
	p.topWaiting = max(p.topWaiting, r.Value.Owner.Priority())
}

func (p *Pool) evictVictims() {
	for _, h := range p.victims {
		p.evict(h)
	}
	p.victims = p.victims[:0]
	p.Changed() // whole holdings go, so there may be units over
}

func (p *Pool) evict(h *kernel.Holding) {
	e := h.Value.Owner
	p.sim.NoteOf(note.Evict, e, &p.line, h.Size)
	p.evictions++
	p.account()
	p.held -= h.Size
	switch told := p.heeded(e); {
	case told != nil:
		p.shrink(h, h.Size)
		e.Meet(told)
	case p.policy == Drop:
		booking.Mark(e)
		e.Pause()
		p.shrink(h, h.Size)
		e.KillSoon()
	default:
		booking.Mark(e)
		p.store.holders.Remove(h)
		e.Pause()
		if p.store.thaw(h); p.policy == Restart {
			e.RestartWork()
		}
		p.line.Claim(h)
	}
	if p.watcher != nil {
		p.watcher(e)
	}
}

// restore grants the claim of an evicted holder.
func (p *Pool) restore(h *kernel.Holding) {
	e := h.Value.Owner
	booking.SoFar(e)
	if p.line.EndClaim(h.Value.Claim, true); h.Size > p.capacity-p.held {
		p.evictVictims()
	}
	p.account()
	p.held += h.Size
	h.Value.Claim = nil
	p.store.enrol(h)
	if e.Unpause(); p.shared {
		p.changed(e)
	}
	if p.sim.Spin() {
		p.sim.Record(p.sim.Fault(fmt.Sprintf("%q", p.line.Name()), fault.ErrStalled, "",
			"its holders evict each other in a circle, so the clock cannot move"))
	}
}

// NoOvertime has a capacity that falls below what is held evict the holders that no longer fit.
func (p *Pool) NoOvertime() {
	p.noOvertime, p.plain = true, false
	p.store.rank()
}

// endOvertime evicts until the holders fit. If one of them has yet to run in this
// instant, and so may leave by itself, that waits for the end of the instant.
func (p *Pool) endOvertime() {
	if p.held <= p.capacity || p.shedding {
		return
	}
	for h := p.store.first(); h != nil; h = h.Next() {
		if isBusy(h) {
			p.shedding = true
			p.sim.LateChore(p.sim.Now(), math.MaxInt, func() {
				p.shedding = false
				p.endOvertime()
				p.sim.Settle()
			})
			return
		}
	}
	p.planShedding(p.capacity)
	p.evictVictims()
}

// planShedding fills and returns p.victims, with the holders that do not fit in a capacity.
func (p *Pool) planShedding(capacity int) []*kernel.Holding {
	over := p.held - capacity
	p.victims = p.victims[:0]
	for h := p.store.first(); h != nil && over > 0; h = h.Next() {
		p.victims = append(p.victims, h)
		over -= h.Size
	}
	p.spare(-over)
	return p.victims
}
