package machine

import (
	"math"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// value evaluates e to a number or a text.
func (m *Machine) value(e *compile.Expr) float64 {
	if e.Op == compile.Constant {
		return e.Value
	}
	return m.compute(e)
}

// compute is value for all but a constant.
func (m *Machine) compute(e *compile.Expr) float64 {
	switch e.Op {
	case compile.Text:
		return boxed(uint64(e.Index))
	case compile.Unspecified:
		return boxed(unspecified)
	case compile.LocalElement:
		return *m.localElement(e)
	case compile.UtilityCall:
		return m.utility(e)
	case compile.Named, compile.Valued:
		if n := m.names[e.Index]; n.set {
			if m.notingNames() {
				m.note(&m.global)
			}
			return n.value
		}
		return m.numberName(e)
	case compile.Local:
		return m.slots[m.frame+e.Index]
	case compile.Candidate:
		return m.candidate
	case compile.Attribute:
		switch {
		case e.Class <= compile.MB:
			return m.ofTransaction(e)
		case e.Class < compile.F:
			return m.ofSystem(e)
		}
		return m.ofEntity(e)
	case compile.Library:
		return m.library(e)
	case compile.Invoke:
		return m.invoke(e)
	case compile.Truncate:
		return m.stored(m.value(e.A))
	case compile.Typed:
		return float64(m.positive(e.A, "the number of an entity") + e.Index*typeStride)
	}
	if e.Op >= compile.Equal {
		return truth(m.holds(e.Op, m.value(e.A), m.value(e.B)))
	}
	return m.finite(m.arithmetic(e.Op, m.number(e.A), m.number(e.B)))
}

// numberName gives the next number to a name that is evaluated for the first time.
func (m *Machine) numberName(e *compile.Expr) float64 {
	text := m.Names[e.Index].Text
	if e.Op == compile.Valued {
		m.stop("%s has not yet been given a value", text)
	}
	m.names[e.Index], m.named = nameFor(float64(firstName+len(m.named))), append(m.named, text)
	return m.names[e.Index].value
}

func (m *Machine) setName(name *compile.Expr, v float64) {
	if old := m.names[name.Index]; m.cleared.waiting && (!old.set || old.value != v) {
		m.noteChange(compile.X, name)
	}
	m.names[name.Index] = nameFor(v)
	m.global.changed()
}

func (m *Machine) arithmetic(op compile.Op, a, b float64) float64 {
	switch op {
	case compile.Add:
		return a + b
	case compile.Subtract:
		return a - b
	case compile.Multiply:
		return a * b
	case compile.Power:
		return math.Pow(a, b)
	case compile.And:
		return truth(a != 0 && b != 0)
	case compile.Or:
		return truth(a != 0 || b != 0)
	}
	switch {
	case b == 0 && m.Classic:
		return 0
	case b == 0:
		m.stop("division by zero")
	case op == compile.Quotient:
		return math.Trunc(a / b)
	case op == compile.Remainder:
		return math.Mod(a, b)
	}
	return a / b
}

// holds compares two values. Least and Greatest tell whether a improves on b.
func (m *Machine) holds(relation compile.Op, a, b float64) bool {
	if math.IsNaN(a) || math.IsNaN(b) {
		return m.holdsForTexts(relation, a, b)
	}
	switch relation {
	case compile.Equal:
		return a == b
	case compile.Unequal:
		return a != b
	case compile.Less, compile.Least:
		return a < b
	case compile.LessOrEqual:
		return a <= b
	case compile.GreaterOrEqual:
		return a >= b
	}
	return a > b
}

// holdsForTexts compares as numbers if both can be read so, as the lines of a file often can.
// GPSS World always does, so that any two words are equal.
func (m *Machine) holdsForTexts(relation compile.Op, a, b float64) bool {
	x, isNumber := m.numberIn(a)
	if y, also := m.numberIn(b); isNumber && also {
		return m.holds(relation, x, y)
	}
	asTexts := m.holds(relation, float64(strings.Compare(m.format(a), m.format(b))), 0)
	if isUnspecified(a) || isUnspecified(b) || m.Classic || m.Differences[textsAsNumbers] != "" {
		return asTexts
	}
	x, _ = numberAtStartOf(m.format(a))
	y, _ := numberAtStartOf(m.format(b))
	if m.holds(relation, x, y) == asTexts {
		return asTexts
	}
	if m.Exact {
		return !asTexts
	}
	m.differ(textsAsNumbers, "it compares %.20q and %.20q as the numbers %v and %v", m.format(a), m.format(b), x, y)
	return asTexts
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (m *Machine) finite(v float64) float64 {
	if v*0 != 0 {
		m.overflow()
	}
	return v
}

//go:noinline
func (m *Machine) overflow() { m.stop("the result is too large, or is not a number") }

func (m *Machine) format(v float64) string {
	if text, ok := m.Text(v); ok {
		return text
	}
	return strconv.FormatFloat(v, 'g', 15, 64)
}

func (m *Machine) number(e *compile.Expr) float64 {
	if e.Op == compile.Constant {
		return e.Value
	}
	return m.evaluate(e)
}

//go:noinline
func (m *Machine) evaluate(e *compile.Expr) float64 { return m.toNumber(m.compute(e)) }

func (m *Machine) toNumber(v float64) float64 {
	if math.IsNaN(v) {
		return m.parse(v)
	}
	return v
}

// parse returns the number that a text starts with. GPSS World also takes a word
// for 0 and 1,5 for 1, which would hide a fault in the data.
func (m *Machine) parse(v float64) float64 {
	if number, ok := m.numberIn(v); ok {
		return number
	}
	if isUnspecified(v) {
		m.stop("a value is UNSPECIFIED")
	}
	number, plain := numberAtStartOf(m.format(v))
	if !plain && !m.Exact {
		m.stop("the text %.80q is not a number: to read it as %v, as GPSS World does, use VALUE or give --exact", m.format(v), number)
	}
	return m.finite(number)
}

// numberIn returns v, or the number that its text spells.
func (m *Machine) numberIn(v float64) (float64, bool) {
	text, isText := m.Text(v)
	if !isText {
		return v, true
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && v*0 == 0
}

func (m *Machine) integer(e *compile.Expr) int {
	if e.Whole > 0 {
		return e.Whole
	}
	return m.computeInteger(e)
}

func (m *Machine) computeInteger(e *compile.Expr) int {
	if (e.Op == compile.Named || e.Op == compile.Valued) && !m.notingNames() {
		if n := m.names[e.Index].whole; n > 0 {
			return n
		}
	}
	v := m.value(e)
	if math.Abs(v) <= maxInteger {
		return int(v)
	}
	return m.toInteger(v)
}

func (m *Machine) notingNames() bool { return m.noting && m.NamesChange }

// fixed reports whether e is a number, or a name that keeps its value once it has one.
func (m *Machine) fixed(e *compile.Expr) bool {
	return e.Op == compile.Constant || (e.Op == compile.Named || e.Op == compile.Valued) && !m.NamesChange
}

// maxInteger keeps whole numbers exact, and their sums within an int.
const maxInteger = min(1<<53, endless/2)

func (m *Machine) toInteger(v float64) int {
	if v = m.toNumber(v); math.Abs(v) > maxInteger {
		m.stop("%v is too large for a count or the number of an entity", v)
	}
	return int(v)
}

func (m *Machine) integerOr(e *compile.Expr, omitted int) int {
	if e == nil {
		return omitted
	}
	return m.integer(e)
}

func (m *Machine) atLeast(least, n int, what string) int {
	if n < least {
		m.tooFew(least, n, what)
	}
	return n
}

//go:noinline
func (m *Machine) tooFew(least, n int, what string) {
	m.stop("%s is %d, but must be %d or more", what, n, least)
}

func (m *Machine) positive(e *compile.Expr, what string) int { return m.atLeast(1, m.integer(e), what) }

// count evaluates an operand that may be omitted, and may not be negative.
func (m *Machine) count(e *compile.Expr, omitted int, what string) int {
	if e == nil {
		return omitted
	}
	return m.atLeast(0, m.integer(e), what)
}

func (m *Machine) units(e *compile.Expr) int {
	if e == nil {
		return 1
	}
	return m.givenUnits(e)
}

//go:noinline
func (m *Machine) givenUnits(e *compile.Expr) int { return m.count(e, 1, "the number of units") }
