package compile

import (
	"math"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// An arithmetic says where the classic dialect drops fractions.
type arithmetic uint8

const (
	plain    arithmetic = iota // from attributes
	integral                   // from attributes, and after every operation
	exact                      // nowhere
)

func constant(v float64) *Expr {
	e := &Expr{Op: Constant, Value: v}
	if v >= 1 && v <= math.MaxInt32/4 {
		e.Whole = int(v)
	}
	return e
}

func not(e *Expr) *Expr { return &Expr{Op: Equal, A: e, B: constant(0)} }

// whole drops the fraction of e in the classic dialect.
func (c *compiler) whole(e *Expr) *Expr {
	if !c.Classic || e == nil || e.Op == Truncate {
		return e
	}
	return &Expr{Op: Truncate, A: e}
}

// unrounded undoes the dropping of a function's fraction.
func unrounded(e *Expr) *Expr {
	if e != nil && e.Op == Truncate && e.A.Op == Attribute && e.A.Class == FN {
		return e.A
	}
	return e
}

func (c *compiler) expression(e *syntax.Expr) *Expr {
	switch e.Kind {
	case syntax.String:
		if _, known := c.texts[e.Name]; !known {
			c.texts[e.Name], c.Texts = len(c.Texts), append(c.Texts, e.Name)
		}
		return &Expr{Op: Text, Index: c.texts[e.Name]}
	case syntax.Name:
		return c.name(e)
	case syntax.Attribute:
		return c.attribute(e)
	case syntax.Element:
		if i, ok := c.localMatrices[e.Name]; ok {
			return &Expr{Op: LocalElement, Index: i, Args: c.expressions(e.Args)}
		}
		matrix := c.operand(&syntax.Expr{Pos: e.Pos, Kind: syntax.Name, Name: e.Name}, 'x')
		return &Expr{Op: Attribute, Class: MX, A: matrix, Args: c.expressions(e.Args)}
	case syntax.Call:
		return c.call(e)
	case syntax.Operation:
		result := &Expr{Op: operators[e.Name], A: c.expression(e.Args[0]), B: c.expression(e.Args[1])}
		// A mean is often written as one over a rate.
		if a, b := result.A, result.B; result.Op == Divide && a.Op == Constant && b.Op == Constant && !math.IsInf(a.Value/b.Value, 0) && b.Value != 0 {
			result = constant(a.Value / b.Value)
		}
		if c.arithmetic == integral {
			return c.whole(result)
		}
		return result
	case syntax.Here:
		if c.here == 0 {
			c.errorf(e.Pos, "* is the number of a block, and this is not one")
		}
		return constant(float64(c.here))
	}
	return constant(e.Value)
}

func (c *compiler) expressions(list []*syntax.Expr) []*Expr {
	exprs := make([]*Expr, len(list))
	for i, e := range list {
		exprs[i] = c.expression(e)
	}
	return exprs
}

// name compiles a name inside an expression. One that stands for nothing else in
// the program would silently be 10000 or so, and is surely a slip.
func (c *compiler) name(e *syntax.Expr) *Expr {
	if slot, ok := c.locals[e.Name]; ok {
		return &Expr{Op: Local, Index: slot}
	}
	s := c.symbol(e.Name)
	if s.hasValue() {
		return &Expr{Op: Valued, Index: s.index}
	}
	known := func(s *symbol) bool { return s.hasValue() || s.entity || s.defines != nil }
	c.afterwards = append(c.afterwards, func() {
		if !known(s) {
			c.undefined(e, "has no value", known)
		}
	})
	return &Expr{Op: Named, Index: s.index}
}

// roleOf returns the role of the entity that a class describes. See forms.
func roleOf(class Class) byte {
	switch {
	case class >= S && class <= SV:
		return 's'
	case class >= TB && class <= TD:
		return 't'
	}
	if role, ok := map[Class]byte{N: 'b', W: 'b', MB: 'b', FN: 'f', MX: 'x', V: 'r', BV: 'l'}[class]; ok {
		return role
	}
	return 'e'
}

func (c *compiler) attribute(e *syntax.Expr) *Expr {
	if len(e.Args) == 0 {
		class, _ := classOf(e.Name)
		return &Expr{Op: Attribute, Class: class}
	}
	name, index := e.Name, 0
	if t, ok := typed[name]; ok && (name != "MB" || len(e.Args) > 1) {
		name, index = t.class, t.index
	}
	result, _ := c.describe(name, func(class Class) *Expr { return withType(c.operand(e.Args[0], roleOf(class)), index) })
	if len(e.Args) > 1 {
		result.Args = c.expressions(e.Args[1:])
	}
	return result
}

// describe returns the attribute or state with the given name of some entity.
func (c *compiler) describe(name string, entity func(Class) *Expr) (*Expr, bool) {
	negated := false
	if state, ok := states[name]; ok {
		name, negated = strings.CutPrefix(state, "!")
	}
	class, ok := classOf(name)
	if !ok {
		return constant(0), false
	}
	e := &Expr{Op: Attribute, Class: class, A: entity(class)}
	switch {
	case negated:
		e = not(e)
	case c.arithmetic != exact && slices.Contains([]Class{FN, FR, FT, SA, SR, ST, QA, QT, QX, TB, TD, CA, CT}, class):
		e = c.whole(e)
	}
	return e, true
}

func withType(number *Expr, index int) *Expr {
	if index == 0 || number == nil {
		return number
	}
	return &Expr{Op: Typed, Index: index, A: number}
}
