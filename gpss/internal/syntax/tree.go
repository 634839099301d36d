// Package syntax parses GPSS statements and PLUS procedures.
package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// Pos is a place in a file.
type Pos struct {
	File   string
	Line   int    // from 1
	Text   string // the whole line
	Offset int    // in bytes, within Text
}

// Column counts characters from 1.
func (p Pos) Column() int { return len([]rune(p.Text[:p.Offset])) + 1 }

// Error is a fault in a program's text.
type Error struct {
	Pos
	Message string
}

// Errorf returns an error at p.
func (p Pos) Errorf(format string, args ...any) *Error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

// Error gives the place and the cause, then the line with a mark under the place.
func (e *Error) Error() string {
	const context = 100
	before, after := []rune(e.Text[:e.Offset]), []rune(e.Text[e.Offset:])
	before, after = before[max(0, len(before)-context):], after[:min(len(after), context)]
	keep := func(keep func(rune) bool, text string) string {
		return strings.Map(func(r rune) rune {
			if r == '\t' || keep(r) {
				return r
			}
			return ' '
		}, text)
	}
	return fmt.Sprintf("%s:%d:%d: %s\n    %s\n    %s^", e.File, e.Line, e.Column(), e.Message,
		strings.TrimRight(keep(unicode.IsPrint, string(before)+string(after)), " \t"),
		keep(func(rune) bool { return false }, string(before)))
}

// Kind is the kind of an expression.
type Kind uint8

// The kinds of expression.
const (
	Number    Kind = iota
	String         // Name holds the text
	Name           // in capitals, like all names
	Attribute      // Name is the class; Args are the entity, if any, and a matrix's indices
	Call           // of the procedure Name
	Element        // of the matrix Name
	Operation      // Name is the operator, in its shortest spelling
	Here           // the number of the block that it is in
)

// Expr is an expression.
type Expr struct {
	Pos
	Kind  Kind
	Value float64
	Name  string
	Args  []*Expr
}

// Operand is one field of a statement. Its Expr is nil if it is omitted.
type Operand struct {
	*Expr
	Word string // in capitals, if the field is a single word, which may be a keyword
	Sign int    // 1 or -1, if the field ends in + or -
}

// Point is one pair of a FUNCTION. X may be omitted in a list.
type Point struct{ X, Y *Expr }

// Statement is a block, a command or a procedure.
type Statement struct {
	Pos
	Label       *Expr // a name or, for a definition, a number
	Verb        string
	Operator    string
	Operands    []Operand
	Points      []Point
	Body        *Step // of a PROCEDURE, whose Operands are its parameters
	Gap         *Pos  // the first blank between a comma and an operand
	Remark      bool  // text follows the operands, with no semicolon
	Interactive bool  // it is sent to a simulation that exists, so a block acts at once
	Broken      bool  // it has an error, and only its label counts
}

// IsProcedure reports whether the statement is a PROCEDURE or an EXPERIMENT.
func (st *Statement) IsProcedure() bool { return st.Verb == "PROCEDURE" || st.Verb == "EXPERIMENT" }

// Step is a PLUS statement.
type Step struct {
	Pos
	Keyword string // BEGIN, TEMPORARY, MATRIX (a temporary one), IF, WHILE, GOTO, RETURN, "=", ":" for a label, or "" for a call
	Exprs   []*Expr
	Steps   []*Step
}
