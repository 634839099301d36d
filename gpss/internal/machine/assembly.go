package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// A meetingPlace has no padding, which would slow its hashing.
type meetingPlace struct{ block, assembly int }

func (x *xact) placeIn(block int32) meetingPlace { return meetingPlace{int(block), x.assembly} }

// A gathering is the members of one assembly set that wait in one block.
type gathering struct {
	members []*xact
	first   [1]*xact // the room that members starts with
	missing int
}

func (m *Machine) split(x *xact, b *block) {
	copies := m.atLeast(0, m.integer(b.A), "the number of copies")
	m.makeRoom(copies)
	m.spend(copies * (1 + len(x.parameters)/4))
	var serial float64
	if b.C != nil {
		slot := m.slot(x, b.C)
		serial = m.toNumber(*slot) + 1
		*slot = serial
	}
	for range copies {
		y := m.launch(m.sim.Now(), x.e.Priority())
		y.assembly, y.mark, y.current, y.next, y.traced = x.assembly, x.mark, x.current, x.next, x.traced
		y.inherit(x)
		b.current++
		if serial++; b.C != nil {
			*m.slot(y, b.C) = serial
		}
		m.subject = y
		m.branch(y, b.B)
		m.subject = x
	}
}

// convene starts a gathering in x's block.
func (m *Machine) convene(x *xact, missing int) *gathering {
	g := &gathering{missing: missing}
	g.members = g.first[:0]
	m.gatherings[x.placeIn(x.current)] = g
	return g
}

// await has x wait in its block for others of its set.
func (g *gathering) await(x *xact) {
	g.members = append(g.members, x)
	x.place = gathered
	x.m.blockHoldings(x, &x.m.global)
	x.m.sim.Idle(x.e)
}

func (m *Machine) leaveGathering(x *xact) {
	at := x.placeIn(x.current)
	g := m.gatherings[at]
	if g.members[0] == x {
		g.members = g.members[1:]
	} else {
		g.members = slices.DeleteFunc(g.members, func(y *xact) bool { return y == x })
	}
	if g.missing++; len(g.members) == 0 {
		delete(m.gatherings, at)
	}
}

// gather is ASSEMBLE, in which later members are destroyed, and GATHER.
func (m *Machine) gather(x *xact, b *block) outcome {
	at := x.placeIn(x.current)
	g := m.gatherings[at]
	if g == nil {
		n := m.positive(b.A, "the count")
		if n == 1 {
			return moved
		}
		m.convene(x, n-1).await(x)
		return halted
	}
	if b.Verb == compile.Gather {
		g.await(x)
	} else {
		m.checkOwnsNothing(x)
		m.dispose(x)
	}
	if g.missing--; g.missing == 0 {
		delete(m.gatherings, at)
		for _, y := range g.members {
			m.resume(y, 0)
		}
	}
	return halted
}

func (m *Machine) match(x *xact, b *block) outcome {
	other := m.blocks[m.destination(b.A)]
	if other.Verb != compile.Match {
		m.stop("block %d is a %v, not a MATCH", other.Number, other.Verb)
	}
	g := m.gatherings[x.placeIn(other.at)]
	if g == nil {
		if g = m.gatherings[x.placeIn(x.current)]; g == nil {
			g = m.convene(x, 1)
		}
		g.await(x)
		return halted
	}
	partner := g.members[0]
	m.leaveGathering(partner)
	m.resume(partner, 0)
	other.changed()
	if x.extras != nil && x.extras.preemptions > 0 {
		m.resume(x, 0)
		return halted
	}
	return moved
}

// hasRelativeIn reports whether another of x's assembly set is in b. Classic GPSS sees only those that wait for the set.
func (m *Machine) hasRelativeIn(x *xact, b *block) bool {
	if b.current == 0 || m.Classic || b.verb == compile.Match || b.verb == compile.Assemble || b.verb == compile.Gather {
		return m.gatherings[x.placeIn(b.at)] != nil
	}
	m.spend(m.live / 16)
	for y := range m.transactions() {
		if y != x && y.current == b.at && y.assembly == x.assembly && y.place != ended {
			return true
		}
	}
	return false
}
