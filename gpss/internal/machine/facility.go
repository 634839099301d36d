package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/stats"
)

// A facility is a pool of one unit, whose line is the delay chain. The pending and
// interrupt chains come before that line, and take the unit without freeing it.
type facility struct {
	resource
	owner       claim
	holding     int32   // its owner's
	interrupted []claim // the next to be restored is last
	pending     chain

	unavailable      bool
	carryInterrupted bool  // while it is unavailable, those it interrupted may still have it
	latecomers       chain // refused while it is unavailable but serves its old line
}

type claim struct {
	*xact
	preempting bool
}

func (m *Machine) newFacility(e entity) *facility {
	f := new(facility)
	f.init(m, "facility", e, 1, f.granted, func() []stats.Value {
		return f.values(stats.Figure("utilization", stats.Utilization, f.mean()))
	})
	f.holding = m.newHolding(holding{of: &f.resource, units: 1, facility: true})
	return f
}

// request is SEIZE and PREEMPT.
func (f *facility) request(x *xact, b *block) outcome {
	m, patient := f.m, !x.choosing
	if (x.held != 0 || x.extras != nil) && x.claims() && (f.owner.xact == x || f.claimOf(x) >= 0) && patient {
		m.stop("the transaction already has facility %s, and would wait for itself", f.name)
	}
	interrupting := b.verb == compile.Preempt && b.Words[1] == ""
	switch {
	case f.unavailable:
	case f.owner.xact == nil:
		f.pool.Try(x.e, 1, nil)
		f.granted(x, b, 1)
		return moved
	case f.owner.xact == x:
	case interrupting && !f.owner.preempting, b.Words[1] == "PR" && f.owner.priority() < x.e.Priority():
		m.enter(x, b)
		f.pool.Line().Pass(x.e, 1)
		f.disown()
		f.evict(b.C, b.D, b.Words[4] == "RE")
		f.capture(x, true)
		return moved
	}
	switch {
	case patient && f.unavailable && !f.pool.Down():
		m.wait(x, &f.entity, &f.latecomers, x.rank(), false)
	case !patient || !interrupting || f.unavailable && !m.Classic:
		return f.refuse(x, 1)
	case m.Classic:
		m.wait(x, &f.entity, &f.pending, x.rank(), false)
	default:
		m.wait(x, &f.entity, &f.pending, 0, false) // whatever its priority
	}
	x.delayed = true
	return halted
}

func (c claim) priority() int {
	if c.place == ended {
		return 0
	}
	return c.e.Priority()
}

func (f *facility) claimOf(x *xact) int {
	return slices.IndexFunc(f.interrupted, func(c claim) bool { return c.xact == x })
}

func (f *facility) granted(x *xact, b *block, _ int) {
	f.m.enter(x, b)
	f.capture(x, b.verb == compile.Preempt)
}

func (f *facility) capture(x *xact, preempting bool) {
	f.entries++
	f.setOwner(claim{x, preempting})
}

func (f *facility) setOwner(c claim) {
	if c.xact != nil {
		c.take(f.holding)
	}
	if f.owner = c; f.content.Value() != truth(c.xact != nil) {
		f.content.Set(truth(c.xact != nil))
	}
	f.changed()
}

// disown ends the holding of an owner that may be waiting elsewhere.
func (f *facility) disown() {
	f.m.endBlock(&f.m.holdings[f.holding])
	f.owner.drop(f.holding)
}

// evict takes the facility from its owner, which goes to the block to, if that is
// given, and keeps its claim unless it is removed.
func (f *facility) evict(to, remainder *compile.Expr, removed bool) {
	m, x := f.m, f.owner.xact
	f.note(note.Evict, x)
	if removed {
		f.note(note.Abandon, x)
	}
	var left float64
	if to != nil {
		left = m.send(x, to)
	}
	if !removed {
		// The latest is restored first, but classic GPSS puts higher priorities before it.
		i := len(f.interrupted)
		for m.Classic && i > 0 && f.interrupted[i-1].priority() > f.owner.priority() {
			i--
		}
		f.interrupted = slices.Insert(f.interrupted, i, f.owner)
		if x.more().preemptions++; x.place == future {
			m.resume(x, m.recall(x))
		}
		if x.place == preempted {
			left = x.extras.left
			m.blockHoldings(x, &f.entity)
		} else {
			m.guardAdvances()
		}
	}
	if remainder != nil {
		*m.slot(x, remainder) = left
	}
}

// note tells of a change of owner, which the pool may not see.
func (f *facility) note(action note.Action, x *xact) {
	if f.m.sim.Wants(note.Visits) && x.place != ended {
		f.m.sim.Tell(note.Visits, kernel.Note{Action: action, Process: x.e.Process(), Line: f.pool.Line(), Units: 1})
	}
}

// endPreemption takes a claim off the interrupt chain.
func (f *facility) endPreemption(i int, how note.Action) claim {
	c := f.interrupted[i]
	f.interrupted = slices.Delete(f.interrupted, i, i+1)
	f.note(how, c.xact)
	if c.extras.preemptions--; c.place == preempted {
		if c.extras.preemptions == 0 {
			f.m.unblock(c.xact)
		}
		f.m.resume(c.xact, c.extras.left)
	}
	return c
}

func (m *Machine) checkNotPreempted(x *xact) {
	for _, f := range m.facilities.all {
		if f.claimOf(x) >= 0 {
			m.stop("the transaction still has a claim on facility %s, which it was preempted from: RELEASE or RETURN it first, or preempt with RE", f.name)
		}
	}
}

// dropInterruptedClaims keeps facilities from going back to a transaction that has ended.
func (m *Machine) dropInterruptedClaims(x *xact) {
	for _, f := range m.facilities.all {
		if i := f.claimOf(x); i >= 0 {
			f.endPreemption(i, note.Abandon)
			f.changed()
		}
	}
}

// release is RELEASE and RETURN.
func (f *facility) release(x *xact) {
	if f.owner.xact == x {
		x.drop(f.holding)
		if f.m.sim.Wants(note.Visits) { // which saves the call
			f.note(note.Release, x)
		}
		f.handOver(x.e)
	} else if i := f.claimOf(x); i >= 0 {
		f.endPreemption(i, note.Abandon)
		f.changed()
	} else if f.owner.xact != nil {
		f.m.stop("facility %s belongs to transaction %d", f.name, f.owner.number)
	} else {
		f.m.stop("facility %s is not in use", f.name)
	}
}

// handOver passes on the unit, which is taken but has no owner any more.
func (f *facility) handOver(from *kernel.Entity) {
	switch {
	case f.pending.Len() > 0 && !f.pool.Down():
		x := f.pending.First().Value
		f.m.recall(x)
		f.pool.Line().Pass(x.e, 1)
		f.granted(x, f.m.blocks[x.next], 1)
		x.m.sim.Ready(x.e, false)
	case len(f.interrupted) > 0 && (!f.unavailable || f.carryInterrupted):
		f.setOwner(f.endPreemption(len(f.interrupted)-1, note.Unpause))
	default:
		f.owner = claim{}
		if f.pool.Vacate(from, 1); f.owner.xact == nil {
			f.setOwner(claim{})
		}
	}
}

// withdraw is FUNAVAIL.
func (f *facility) withdraw(b *block) {
	if f.unavailable {
		return
	}
	m := f.m
	f.unavailable, f.carryInterrupted = true, b.Words[4] == "CO"
	if b.Words[6] != "CO" {
		f.pool.Break()
	}
	if b.H != nil {
		for f.pending.Len() > 0 {
			m.send(f.pending.First().Value, b.H)
		}
		for line := f.pool.Line(); line.Len() > 0; {
			m.send(f.m.xactOf(line.Head()), b.H)
		}
	}
	for i, c := range slices.Backward(f.interrupted) {
		if b.F != nil {
			m.send(c.xact, b.F)
			m.guardAdvances()
		}
		if b.Words[4] == "RE" {
			f.endPreemption(i, note.Abandon)
		}
	}
	switch x := f.owner.xact; {
	case x == nil:
	case b.Words[1] != "CO":
		// It must not be the one that carries on, so it joins the chain afterwards.
		owner := f.owner
		f.disown()
		f.handOver(nil)
		next := f.owner
		f.owner = owner
		f.evict(b.C, b.D, b.Words[1] == "RE")
		f.owner = next
	case b.C != nil:
		if left := m.send(x, b.C); b.D != nil {
			*m.slot(x, b.D) = left
		}
	}
	f.changed()
}

// restore is FAVAIL.
func (f *facility) restore() {
	if !f.unavailable {
		return
	}
	f.unavailable = false
	claimed := f.owner.xact == nil && f.pending.Len()+len(f.interrupted) > 0
	if claimed {
		f.pool.Take(nil, 1)
	}
	if f.pool.Down() {
		f.pool.Repair()
	}
	if claimed {
		f.handOver(nil)
	}
	for f.latecomers.Len() > 0 {
		x := f.latecomers.First().Value
		f.m.recall(x)
		x.m.sim.Ready(x.e, false)
	}
	f.changed()
}

// empty frees the facility without serving anyone.
func (f *facility) empty() {
	for line := f.pool.Line(); line.Len() > 0; {
		f.m.recall(f.m.xactOf(line.Head()))
	}
	if f.owner.xact != nil {
		f.disown()
	}
	f.owner, f.interrupted, f.unavailable = claim{}, nil, false
	f.resource.empty()
}
