package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/stats"
)

type group struct {
	entity
	members chain
}

type membership struct {
	link
	group *group
}

type numberGroup struct {
	entity
	members map[member]bool
}

// A member is a number, or a text that spells none.
type member struct {
	number float64
	text   string
}

func (m *Machine) newGroup(e entity) *group {
	g := &group{entity: e}
	m.report("group", &g.entity, func() []stats.Value { return []stats.Value{stats.Figure("size", stats.State, g.members.Len())} }, nil)
	return g
}

func (m *Machine) newNumberGroup(e entity) *numberGroup {
	g := &numberGroup{e, map[member]bool{}}
	m.report("numeric group", &g.entity, func() []stats.Value { return []stats.Value{stats.Figure("size", stats.State, len(g.members))} }, nil)
	return g
}

func (g *group) find(x *xact) int {
	return slices.IndexFunc(x.lists().groups, func(in *membership) bool { return in.group == g })
}

func (g *group) remove(x *xact) {
	i := g.find(x)
	g.members.Remove(&x.lists().groups[i].node)
	x.lists().groups = slices.Delete(x.lists().groups, i, i+1)
	g.changed()
}

func (m *Machine) useGroup(x *xact, b *block) {
	switch {
	case b.Verb == compile.Remove && b.C != nil:
		m.useNumberGroup(x, b, b.C, b.F)
	case (b.Verb == compile.Join || b.Verb == compile.Examine) && b.B != nil:
		m.useNumberGroup(x, b, b.B, b.C)
	default:
		if exit := m.useTransactionGroup(x, b); exit != nil {
			m.branch(x, exit)
		}
	}
}

func (m *Machine) useNumberGroup(x *xact, b *block, operand, exit *compile.Expr) {
	g, v := m.numerics.at(b.A), m.value(operand)
	number, isNumber := m.numberIn(v)
	key := member{number: number}
	if !isNumber {
		key = member{text: m.format(v)}
	}
	if !g.members[key] {
		m.branch(x, exit)
	}
	switch b.Verb {
	case compile.Join:
		g.members[key] = true
	case compile.Remove:
		delete(g.members, key)
	}
	g.changed()
}

// useTransactionGroup returns the block's exit if it has failed.
func (m *Machine) useTransactionGroup(x *xact, b *block) (exit *compile.Expr) {
	g := m.groups.at(b.A)
	isMember := g.find(x) >= 0
	switch b.Verb {
	case compile.Join:
		if !isMember {
			in := &membership{group: g}
			m.join(&in.link, x, &g.members, 0, false)
			x.lists().groups = append(x.lists().groups, in)
			g.changed()
		}
	case compile.Examine:
		if !isMember {
			return b.C
		}
	case compile.Scan:
		found := m.pick(&g.members, b, m.wanted(b, b.C), 1)
		if len(found) == 0 {
			return b.F
		}
		if b.D != nil {
			v := m.valueFor(found[0], b.D)
			*m.slot(x, b.E) = v
		}
	case compile.Alter:
		v := m.stored(m.value(b.D))
		return m.forMembers(g, b, b.F, b.G, func(y *xact) {
			if b.C.Class == compile.PR {
				y.e.Process().SetPriority(m.checkedPriority(m.toInteger(v)))
			} else {
				*m.slot(y, b.C.A) = v
			}
		})
	case compile.Remove:
		if b.B != nil || b.Words[1] != "" || b.D != nil {
			return m.forMembers(g, b, b.E, b.F, g.remove)
		}
		if !isMember {
			return b.F
		}
		g.remove(x)
	}
	return nil
}

// forMembers visits the members that b picks, and returns exit if there are none,
// or fewer than operand B asks for.
func (m *Machine) forMembers(g *group, b *block, reference, exit *compile.Expr, visit func(*xact)) *compile.Expr {
	limit := m.limit(b.B)
	found := m.pick(&g.members, b, m.wanted(b, reference), limit)
	for _, y := range found {
		visit(y)
	}
	if len(found) == 0 || b.B != nil && len(found) < limit {
		return exit
	}
	return nil
}
