package compile

import "slices"

// A dependence is the most that an expression's value can turn on.
type dependence uint8

const (
	onNothing dependence = iota
	onSubject            // what a transaction carries, which stays the same while it waits
	onAnything
)

// findOwn works out what stays the same while a transaction waits.
func (m *Model) findOwn() {
	changing := m.changingNames()
	m.NamesChange = len(changing) > 0
	integrated := nameSet{}
	for _, cmd := range m.Commands {
		if cmd.Verb == "INTEGRATE" {
			integrated[cmd.Entity.Index], changing[cmd.Entity.Index], m.NamesChange = true, true, true
		}
	}
	steady := steadiness{changing, m.formulas(), map[subject]bool{}}
	for _, b := range m.Blocks {
		b.Continuous = b.Verb == Test && integrated.readBy(b.Test)
		b.Picks = (b.Verb == Test || b.Verb == Gate) && changing.picks(b.Test)
		switch {
		case b.Verb == Link && !m.Classic:
			b.Drifts = !steady.order(b.B)
		case b.Verb == Test && b.C == nil:
			for _, side := range []*Expr{b.A, b.B} {
				if changing.dependence(side) == onSubject {
					b.Own = side
				}
			}
		case b.Verb == Unlink && b.Test != nil && b.Relation < Least:
			if e := b.Test; e.Op == Attribute && changing.dependence(e) == onSubject && changing.dependence(e.A) == onNothing {
				b.Own = e
			}
		}
	}
}

// A nameSet holds the indices of names.
type nameSet map[int]bool

// changingNames returns the names that can be given a value while there are transactions.
func (m *Model) changingNames() nameSet {
	names, running := nameSet{}, false
	for _, cmd := range m.Commands {
		running = running || slices.Contains([]string{"START", "STEP", "CONDUCT"}, cmd.Verb)
		if running && cmd.Verb == "EQU" {
			names[cmd.Entity.Index] = true
		}
	}
	for _, p := range m.Procedures {
		for _, in := range p.Code {
			if in.Target != nil && (in.Target.Op == Named || in.Target.Op == Valued) {
				names[in.Target.Index] = true
			}
		}
	}
	for i := range m.Names {
		if m.doesCommands {
			names[i] = true
		}
	}
	return names
}

// readBy reports whether one of the names stands in e itself.
func (names nameSet) readBy(e *Expr) bool {
	return e != nil && ((e.Op == Named || e.Op == Valued) && names[e.Index] ||
		names.readBy(e.A) || names.readBy(e.B) || slices.ContainsFunc(e.Args, names.readBy))
}

func (changing nameSet) dependence(e *Expr) dependence {
	switch {
	case e == nil || e.Op == Constant || (e.Op == Named || e.Op == Valued) && !changing[e.Index]:
		return onNothing
	case e.Op == Attribute && slices.Contains([]Class{P, PR, XN1, A1}, e.Class):
		return max(onSubject, changing.dependence(e.A))
	case e.Op == Truncate || e.Op == Typed || e.Op >= Add:
		return max(changing.dependence(e.A), changing.dependence(e.B))
	}
	return onAnything
}

// picks reports whether e turns only on the state of one entity, which the transaction's own values choose.
func (changing nameSet) picks(e *Expr) bool {
	switch {
	case e == nil:
		return false
	case e.Op == Attribute:
		return (e.Class >= F || e.Class == X || e.Class == LS) && changing.dependence(e.A) == onSubject
	}
	return e.Op >= Add && (changing.picks(e.A) && changing.dependence(e.B) == onNothing ||
		changing.picks(e.B) && changing.dependence(e.A) == onNothing)
}

// Converse returns the relation that b has to a, if a has this one to b.
func (relation Op) Converse() Op {
	switch relation {
	case Less:
		return Greater
	case LessOrEqual:
		return GreaterOrEqual
	case Greater:
		return Less
	case GreaterOrEqual:
		return LessOrEqual
	}
	return relation
}
