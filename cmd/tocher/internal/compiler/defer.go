package compiler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// defers are a form's deferred calls. If each defer statement runs once at most, it
// stores its operands and sets a bit of Pending, and the call is printed at the exit.
// Otherwise they go on a stack of closures, and Pending says whether it has any.
type defers struct {
	atExit []func() string // each prints a call
	stack  *variable
}

const pendingBits = 8

func isDefer(n ast.Node) bool {
	_, ok := n.(*ast.DeferStmt)
	return ok
}

func hasDefer(n ast.Node) bool { return contains(n, isDefer) }

func (m *form) planDefers(fn *function) {
	count := 0
	needsStack := contains(fn.body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			count++
		case *ast.ForStmt, *ast.RangeStmt:
			return hasDefer(n)
		case *ast.BranchStmt:
			return n.Tok == token.GOTO && hasDefer(fn.body)
		}
		return count > pendingBits
	})
	if needsStack {
		m.stack = m.temporary(types.NewSlice(types.NewSignatureType(nil, nil, nil, nil, nil, false)))
		m.declareZero(m.stack)
	}
}

func (m *form) isPrintedAtExit(literal, in *function) bool {
	return m.stack == nil && literal.outer == in && literal.call != nil && isDefer(literal.call.statement)
}

func (m *form) hasDefers() bool { return m.stack != nil || len(m.atExit) > 0 }

func (m *form) deferCall(s *ast.DeferStmt) {
	callee, arguments := m.operands(s.Call)
	var literal *function
	if c := m.calls[s.Call]; c != nil {
		literal = c.literal
	}
	if m.stack == nil {
		m.code(fmt.Sprintf("%s.Pending |= %d", thisFrame, 1<<len(m.atExit)))
		m.atExit = append(m.atExit, func() string {
			if literal != nil {
				callee = m.ordinary(literal, &scope{outer: m.scope, form: m, deferred: true})
			}
			return m.callText(s.Call, callee, arguments)
		})
		return
	}
	text := m.copyVariables(m.callText(s.Call, callee, arguments))
	if literal != nil {
		text = m.literal(literal, m.scope) + text
	}
	m.code(fmt.Sprintf("%[1]s = append(%[1]s, func() { %s }); %s.Pending = 1", m.stack, text, thisFrame))
}

// copyVariables returns text with a snapshot in place of each variable.
func (m *form) copyVariables(text string) string {
	return tokens.ReplaceAllStringFunc(text, m.snapshot)
}

// runDefers adds the steps that make the pending calls, last first. Each is taken off
// before it is made, so that the form can be entered here again if it panics.
func (m *form) runDefers() {
	for i, print := range slices.Backward(m.atExit) {
		m.code(fmt.Sprintf("if %[1]s.Pending&%[2]d != 0 { %[1]s.Pending &^= %[2]d; %s }", thisFrame, 1<<i, print()))
	}
	if m.stack != nil {
		m.code(fmt.Sprintf("for len(%[1]s) > 0 { %[2]s := %[1]s[len(%[1]s)-1]; %[1]s = %[1]s[:len(%[1]s)-1]; %[2]s() }; %s.Pending = 0",
			m.stack, m.fresh("deferred"), thisFrame))
	}
	if m.hasDefers() {
		m.code(fmt.Sprintf("if %s.At == %s.Unwinding { return true }", thisFrame, support))
	}
}
