package compile

import "slices"

// This file follows expressions into the variables, functions and procedures that they use.

// A subject is an entity that has a constant number, or anything that has a name.
type subject struct {
	class        Class
	number, name int // the name counts from 1
}

func subjectOf(class Class, e *Expr) (s subject, ok bool) {
	switch {
	case e == nil:
		return s, false
	case e.Op == Named || e.Op == Valued:
		return subject{name: e.Index + 1}, true
	}
	return subject{class: class, number: e.Whole}, e.Op == Constant
}

// formulas returns the expressions in all definitions of each variable and function.
func (m *Model) formulas() map[subject][]*Expr {
	all := map[subject][]*Expr{}
	classes := map[string]Class{"VARIABLE": V, "FVARIABLE": V, "BVARIABLE": BV, "FUNCTION": FN}
	for _, cmd := range m.Commands {
		class, defines := classes[cmd.Verb]
		if s, ok := subjectOf(class, cmd.Entity); ok && defines {
			if all[s] = append(all[s], cmd.Operands...); cmd.Function != nil {
				all[s] = append(append(all[s], cmd.Function.Argument), cmd.Function.Y...)
			}
		}
	}
	return all
}

// ArrivalsRead reports whether a GENERATE may read the name e, or the entity of a class that e stands for.
func (m *Model) ArrivalsRead(class Class, e *Expr) bool {
	s, ok := subjectOf(class, e)
	return ok && m.arrivalInputs[s]
}

func (m *Model) findArrivalInputs() {
	var left []*Expr
	for _, b := range m.Blocks {
		if b.Verb == Generate {
			left = append(left, b.A, b.B, b.C, b.D, b.E)
		}
	}
	formulas, invoked := m.formulas(), map[int]bool{}
	for m.arrivalInputs = map[subject]bool{}; len(left) > 0; {
		e := left[len(left)-1]
		if left = left[:len(left)-1]; e == nil {
			continue
		}
		left = append(append(left, e.A, e.B), e.Args...)
		s, ok := subjectOf(0, e)
		if e.Op == Attribute {
			s, ok = subjectOf(e.Class, e.A)
		}
		if ok && e.Op != Constant && !m.arrivalInputs[s] {
			m.arrivalInputs[s], left = true, append(left, formulas[s]...)
		}
		if e.Op == Invoke && !invoked[e.Index] {
			invoked[e.Index] = true
			for _, in := range m.Procedures[e.Index].Code {
				left = append(left, in.Value)
			}
		}
	}
}

// A steadiness tells which values stay the same while a transaction waits.
type steadiness struct {
	changing nameSet
	formulas map[subject][]*Expr
	known    map[subject]bool
}

// order reports whether the order that e gives to waiters stays the same. Times since a mark all grow alike.
func (s steadiness) order(e *Expr) bool {
	return e != nil && e.Op == Attribute && slices.Contains([]Class{P, M1, MP}, e.Class) || s.value(e, 0)
}

func (s steadiness) value(e *Expr, depth int) bool {
	const deepest = 100
	all := func(list ...*Expr) bool {
		return !slices.ContainsFunc(list, func(e *Expr) bool { return !s.value(e, depth+1) })
	}
	switch {
	case s.changing.dependence(e) <= onSubject:
		return true
	case depth > deepest:
		return false
	case e.Op >= Add:
		return all(e.A, e.B)
	case e.Op == Library:
		return Builtin(e.Index) < Beta && all(e.Args...)
	case e.Op != Attribute || !slices.Contains([]Class{V, BV, FN}, e.Class) || s.changing.dependence(e.A) != onNothing:
		return false
	}
	of, ok := subjectOf(e.Class, e.A)
	if _, seen := s.known[of]; ok && !seen && s.formulas[of] != nil {
		s.known[of] = false // in case it refers to itself
		s.known[of] = all(s.formulas[of]...)
	}
	return ok && s.known[of]
}
