package machine

import (
	"iter"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// A change in an entity has all on its retry chain try again, one straight after
// another. If the first is refused for a reason that is not its own, so are those
// next to it that wait for the same. They therefore wait as its followers, off the
// chains, and a change costs the same however many there are.
//
// Followers may be of lower priorities than their leader. They count as woken at the
// leader's turn, and part from it where something else that is ready may come between.
//
// At a TEST that compares a waiter's own value with a shared one, a sieve finds the
// first follower that may pass. Those ahead of it are refused with their leader.

// A vigil is what a transaction has from its first refusal until it passes.
type vigil struct {
	link // on the first of its retry chains, and leading to the others
	// A leader's first and last followers. In a follower, the next one and the one before.
	first, last *xact
	entity      *entity // whose chain that first one is
	woken       kernel.Turn
}

// note has the transaction that is being tested, if it is refused, wait for e to change.
func (m *Machine) note(e *entity) {
	if m.noting {
		m.read = append(m.read, e)
	}
}

func (m *Machine) noteBlock(b *block) {
	m.intricate = m.intricate || m.noting
	m.note(&b.entity)
}

// startReading comes before a try that may be refused.
func (m *Machine) startReading() { m.read, m.personal = m.read[:0], false }

// side evaluates one side of a TEST that has an Own, which a sieve allows for.
func (m *Machine) side(b *block, e *compile.Expr) float64 {
	personal := m.personal
	v := m.value(e)
	if e == b.Own {
		m.own, m.personal = v, personal
	} else {
		m.shared, m.personal = v, m.personal || math.IsNaN(v)
	}
	return v
}

// block puts a transaction that b has refused on the retry chains of all that was read for it.
func (m *Machine) block(x *xact, b *block) {
	if len(m.read) == 0 && x.retries == nil && !m.Classic {
		m.stop("the transaction would wait for ever, since the condition reads no entity that could change: the clock is not one")
	}
	if b.Continuous {
		m.stop("a transaction cannot wait for an integrated variable: give its INTEGRATE a threshold")
	}
	from := m.blocks[x.current]
	m.countRetrying(x, from, -1)
	for _, e := range m.read {
		if v := x.retries; v == nil {
			x.retries = &vigil{entity: e}
			m.await(&x.retries.link, x, e)
		} else if v.on(&e.retry) == nil {
			x.promote() // its followers have no place on this chain
			v.next = &link{next: v.next}
			m.await(v.next, x, e)
		}
	}
	m.countRetrying(x, from, 1)
	m.blockHoldings(x, m.awaited(x, from))
	if x.choosing {
		from.choices = append(from.choices[:0], m.read...)
	}
	x.place, x.delayed = retrying, true
	switch m.sim.Idle(x.e); {
	case x.retries == nil:
	// The chain tells which entity x has picked, unless an ALTER has put x on a second.
	case m.solitary, m.personal && !(b.Picks && x.retries.next == nil):
		x.promote()
	default:
		m.refuseFollowers(x, b)
		m.follow(x, b)
	}
}

// leaveRetries ends the wait of x, which is in the block from, if it has been refused.
func (m *Machine) leaveRetries(x *xact, from *block) {
	if x.retries == nil {
		return
	}
	m.countRetrying(x, from, -1)
	x.retries.leaveAll()
	x.unfile()
	x.promote()
	x.retries = nil
}

// await puts x on the retry chain of e. Nobody may wait amid another's followers,
// so those that x outranks get a leader of their own.
func (m *Machine) await(l *link, x *xact, e *entity) {
	m.join(l, x, &e.retry, x.rank(), false)
	before := l.node.Previous()
	if before == nil {
		return
	}
	switch leader, y := before.Value, m.followerBelow(before.Value, x.rank()); {
	case y == nil:
	case leader.place == retrying:
		leader.part(y)
		y.place = retrying
	default:
		leader.handOver(y)
	}
}

// followerBelow returns the first follower of x whose priority is below a rank,
// which is not above x's own, or nil.
func (m *Machine) followerBelow(x *xact, rank uint64) *xact {
	if x.retries.first == nil || x.retries.last.rank() <= rank {
		return nil
	}
	heads := x.retries.entity.heads
	m.probe.Key, m.probe.Seq = rank, math.MaxInt64
	heads.Insert(&m.probe)
	defer heads.Remove(&m.probe)
	return m.probe.Next().Value
}

// refuseFollowers keeps those followers of x that are sure to be refused as it was, and has the rest try.
func (m *Machine) refuseFollowers(x *xact, b *block) {
	v := x.retries
	if next, anyReady := m.sim.NextRank(); anyReady {
		if y := m.followerBelow(x, max(next, x.rank()+1)-1); y != nil {
			x.handOver(y)
		}
	}
	if v.first != nil && b.Own != nil {
		// The followers of x are all that lie between it and the last of them.
		if y := b.sieves[v.chain].next(&v.node, m.shared); y != nil && !v.last.retries.node.Before(&y.retries.node) {
			x.handOver(y)
		}
	}
}

// follow has x, with its followers, follow the one before it on all its retry chains, if it can.
func (m *Machine) follow(x *xact, b *block) {
	leader, v := x.leader(), x.retries
	if leader == nil {
		return
	}
	v.leaveAll()
	before := leader.rear()
	leader.retries.last = x.rear()
	before.retries.first, v.last, x.place = x, before, following
	if b.Own != nil && x.filed == nil {
		b.sieveFor(v.chain).add(x, &v.node, m.own)
	}
	if e := v.entity; before.rank() != x.rank() && x.filed.on(e.heads) == nil {
		if e.heads == nil {
			e.heads = new(chain)
		}
		x.file(e.heads, &v.node, 0)
	}
}

func (b *block) sieveFor(c *chain) *sieve {
	if b.sieves == nil {
		b.sieves = map[*chain]*sieve{}
	}
	if b.sieves[c] == nil {
		b.sieves[c] = &sieve{relation: b.Test.Op}
		if b.Own == b.B {
			b.sieves[c].relation = b.Test.Op.Converse()
		}
	}
	return b.sieves[c]
}

// changed has all who wait for the entity try again. They stay on its chain until they pass.
func (e *entity) changed() {
	if e.retry.Len() > 0 {
		e.wake()
	}
}

func (e *entity) wake() {
	for n := e.retry.First(); n != nil; n = n.Next() {
		if x := n.Value; x.place == retrying {
			x.place = moving
			x.m.sim.Ready(x.e, false)
			x.retries.woken = x.m.sim.Turn(x.e)
		}
	}
}

// leader returns the one before x on all its retry chains, if x can follow it.
func (x *xact) leader() *xact {
	if x.retries.node.Previous() == nil {
		return nil
	}
	leader := x.retries.node.Previous().Value
	if leader.place != retrying || leader.next != x.next || leader.choosing != x.choosing ||
		!leader.undisturbed() || !x.undisturbed() {
		return nil
	}
	other := &leader.retries.link
	for l := &x.retries.link; l != nil; l, other = l.next, other.next {
		// An ALTER of the priority leaves a waiter where it was on the chain.
		if other == nil || l.node.Previous() != &other.node || l.node.Key != x.rank() || other.node.Key != leader.rank() {
			return nil
		}
	}
	if other != nil {
		return nil
	}
	return leader
}

// rear returns the last of a leader and its followers.
func (x *xact) rear() *xact {
	if x.retries.first == nil {
		return x
	}
	return x.retries.last
}

// undisturbed reports whether neither a facility nor a group can reach x while it waits.
func (x *xact) undisturbed() bool {
	return !x.claims() && (!x.hasLists() || len(x.lists().groups) == 0)
}

// reachesAnyone reports whether the model can displace a waiter, or redefine the block that it waits for.
func reachesAnyone(model *compile.Model) bool {
	return slices.ContainsFunc(model.Blocks, func(b *compile.Block) bool { return b.Verb == compile.Displace }) ||
		slices.ContainsFunc(model.Commands, func(c *compile.Command) bool { return c.Verb == "BLOCK" })
}

// promote has the first follower of x, which has just had its try, lead the rest and try.
func (x *xact) promote() {
	if x.retries.first != nil {
		x.handOver(x.retries.first)
	}
}

// handOver has a follower of x lead those behind it, and try at the turn they were woken for.
func (x *xact) handOver(next *xact) {
	x.part(next)
	next.place, next.retries.woken = moving, x.retries.woken
	next.m.sim.ReadyAt(next.e, next.retries.woken)
}

// part has a follower of x lead those behind it.
func (x *xact) part(next *xact) {
	before := next.retries.last
	next.retries.last, x.retries.last, before.retries.first = x.retries.last, before, nil
	for l := &next.retries.link; l != nil; l = l.next {
		l.chain.Insert(&l.node)
	}
}

// company yields x and its followers.
func (x *xact) company() iter.Seq[*xact] {
	return func(yield func(*xact) bool) {
		for y := x; y != nil && yield(y) && y.retries != nil; {
			y = y.retries.first
		}
	}
}

// retrying counts those who wait for the entity to change.
func (e *entity) retrying() (waiters int) {
	for n := e.retry.First(); n != nil; n = n.Next() {
		for range n.Value.company() {
			waiters++
		}
	}
	return waiters
}
