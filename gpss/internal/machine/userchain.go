package machine

import (
	"math"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/stats"
)

type userChain struct {
	entity
	occupancy
	members    chain
	catalogues []*catalogue
	exit       int32 // the block that its members were last sent to
	flag       bool  // the link indicator: a LINK with an exit has let someone past
}

func (m *Machine) newUserChain(e entity) *userChain {
	c := &userChain{entity: e, occupancy: m.newOccupancy()}
	m.report("user chain", &c.entity, func() []stats.Value { return c.values() }, c.reset).exhibit = &exhibit.Exhibit{Kind: "user chain", Name: e.name, Level: c.content, Holds: true}
	m.describeChain(c)
	return c
}

func (m *Machine) link(x *xact, b *block) outcome {
	c := m.chains.at(b.A)
	passes := b.C != nil && !c.flag
	if c.flag = true; passes {
		m.branch(x, b.C)
		return moved
	}
	var key uint64
	var behind []*xact
	switch {
	case b.Words[1] == "LIFO":
	case b.Words[1] == "FIFO":
		key = math.MaxUint64
	case b.Drifts:
		key, behind = c.findPlace(x, b.B)
	default:
		key = m.linkKey(x, b.B)
	}
	m.changeCrowd(&c.entity, 1)
	m.wait(x, &c.entity, &c.members, key, b.Words[1] == "LIFO")
	for _, y := range behind {
		c.members.Remove(y.spot())
		m.join(&y.extras.link, y, &c.members, key, false)
	}
	x.extras.userChain = c
	for _, k := range c.catalogues {
		k.enrol(x)
	}
	c.admit(1)
	c.changed()
	return halted
}

// findPlace reads every member's value anew, up to the first that is below x's. It returns
// the key of that place, and the members with that key who must go behind x.
func (c *userChain) findPlace(x *xact, order *compile.Expr) (key uint64, behind []*xact) {
	m, n := x.m, c.members.First()
	m.spend(c.members.Len() / 16)
	for own := m.number(order); n != nil && own <= m.toNumber(m.valueFor(n.Value, order)); {
		n = n.Next()
	}
	if n == nil {
		return math.MaxUint64, nil
	}
	for key = n.Key; n != nil && n.Key == key; n = n.Next() {
		behind = append(behind, n.Value)
	}
	c.dropCatalogues() // which know the members by their places
	return key, behind
}

func (c *userChain) dropCatalogues() {
	for n := c.members.First(); n != nil && c.catalogues != nil; n = n.Next() {
		for _, k := range c.catalogues {
			k.catchUp(n.Value)
		}
		n.Value.unfile()
	}
	c.catalogues = nil
}

// linkKey sorts a chain. GPSS World puts the highest value first, unless it is a
// parameter's. Classic GPSS puts the lowest first, unless it is the priority.
func (m *Machine) linkKey(x *xact, order *compile.Expr) uint64 {
	is := func(class compile.Class) bool { return order.Op == compile.Attribute && order.Class == class }
	var v float64
	// A time since a mark grows during the wait, but the order of the marks stays.
	switch {
	case is(compile.M1):
		v = 0 - x.mark
	case is(compile.MP):
		v = 0 - m.toNumber(m.parameter(x, order.A))
	default:
		v = m.number(order)
	}
	if is(compile.PR) || !m.Classic && !is(compile.P) {
		v = 0 - v
	}
	return line.Real(v)
}

func (c *userChain) left(x *xact) {
	for _, k := range c.catalogues {
		k.catchUp(x)
	}
	if c.members.Len() == 0 {
		c.catalogues = nil
	}
	x.m.changeCrowd(&c.entity, -1)
	c.content.Add(-1)
	c.changed()
}

func (m *Machine) unlink(x *xact, b *block) {
	c := m.chains.at(b.A)
	if c.members.Len() == 0 {
		c.flag = false
	}
	limit := m.limit(b.C)
	var leaving []*xact
	if b.Words[3] == "BACK" {
		for n := c.members.Last(); n != nil && len(leaving) < limit; n = n.Previous() {
			leaving = append(leaving, n.Value)
		}
	} else {
		leaving = m.pickLinked(c, b, limit)
	}
	for _, y := range leaving {
		m.send(y, b.B)
		c.exit = y.next
	}
	if len(leaving) == 0 || !m.Classic && b.C != nil && len(leaving) < limit {
		m.branch(x, b.F)
	}
}

func (m *Machine) pickLinked(c *userChain, b *block, limit int) []*xact {
	wanted := m.wanted(b, b.E)
	if limit > 0 && !math.IsNaN(wanted) {
		if k := m.catalogueFor(c, b); k != nil {
			return m.lookUp(c, k, wanted, limit)
		}
	}
	return m.pick(&c.members, b, wanted, limit)
}

// limit reads how many members to take, where the default is all.
func (m *Machine) limit(e *compile.Expr) int {
	return m.count(e, endless, "the count")
}

// wanted returns the value that b compares members with.
func (m *Machine) wanted(b *block, reference *compile.Expr) float64 {
	switch {
	case b.Test == nil || b.Relation >= compile.Least:
		return 0
	case reference != nil:
		return m.value(reference)
	case b.Test.Op == compile.Attribute && b.Test.Class == compile.BV:
		return 1
	case b.Verb == compile.Scan && !m.Classic:
		return 0
	}
	return m.value(b.Test)
}

// pick returns the first members of c, up to a limit, whose attribute b.Test has
// the block's relation to the wanted value. The list is good until the next call.
func (m *Machine) pick(c *chain, b *block, wanted float64, limit int) []*xact {
	relation := b.Relation
	if relation >= compile.Least {
		for n := c.First(); n != nil; n = n.Next() {
			if v := m.valueFor(n.Value, b.Test); n == c.First() || m.holds(relation, v, wanted) {
				wanted = v
			}
		}
		relation = compile.Equal
	}
	m.picked = m.picked[:0]
	for n := c.First(); n != nil && len(m.picked) < limit; n = n.Next() {
		if b.Test == nil || m.holds(relation, m.valueFor(n.Value, b.Test), wanted) {
			m.picked = append(m.picked, n.Value)
		}
	}
	return m.picked
}

func (m *Machine) valueFor(member *xact, e *compile.Expr) float64 {
	m.subject = member
	v := m.value(e)
	m.subject = m.active
	return v
}
