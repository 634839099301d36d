package compiler

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A wait inside an expression becomes steps of its own, and a temporary takes its place.
// The calls and receives that come before it are moved out too, to keep their order.
// Variables are read afterwards. The language leaves that open, but it is what Go's
// compiler does, and "total += q.Get(p)" depends on it.

// children returns the expressions directly below n, in the order of the source.
func children(n ast.Node) (all []ast.Expr) {
	if _, ok := n.(*ast.FuncLit); ok {
		return nil
	}
	ast.Inspect(n, func(child ast.Node) bool {
		if e, ok := child.(ast.Expr); ok && child != n {
			all = append(all, e)
		}
		return child == n
	})
	return all
}

// waitIn returns the call that n is, if the form can be resumed at it.
func (m *form) waitIn(n ast.Node) *call {
	e, _ := n.(ast.Expr)
	expr, _ := ast.Unparen(e).(*ast.CallExpr)
	if c := m.calls[expr]; c != nil && c.resumable() && m.kindOf(c) != plainCall {
		return c
	}
	return nil
}

func (m *form) hasWait(n ast.Node) bool {
	return contains(n, func(n ast.Node) bool { return m.waitIn(n) != nil })
}

// isInert reports whether e is never evaluated, or has been already.
func (m *form) isInert(e ast.Expr) bool {
	t := m.info.Types[e]
	_, isDone := m.replaced[e]
	return isDone || t.Value != nil || t.IsType() || t.IsNil() || t.IsBuiltin()
}

// prepare adds the steps for every wait in the expressions, and for what precedes the last.
func (m *form) prepare(all []ast.Expr) {
	last := len(all) - 1
	for last >= 0 && (m.isInert(all[last]) || !m.hasWait(all[last])) {
		last--
	}
	if last < 0 {
		return
	}
	for _, e := range all[:last] {
		m.settle(e)
	}
	e := all[last]
	if c := m.waitIn(e); c != nil {
		m.replaced[e] = m.call(c, true)
	} else if b, ok := e.(*ast.BinaryExpr); ok && isLogical(b) && m.hasWait(b.Y) {
		m.shortCircuit(b)
	} else {
		m.prepare(children(e))
	}
}

func isLogical(b *ast.BinaryExpr) bool { return b.Op == token.LAND || b.Op == token.LOR }

func (m *form) shortCircuit(b *ast.BinaryExpr) {
	v, end := m.temporary(types.Default(m.info.TypeOf(b))), m.fresh("end")
	m.add(step{text: m.evaluate(b.X), declares: []*variable{v}})
	if b.Op == token.LAND {
		m.jumpUnless(v.String(), end)
	} else {
		m.jumpIf(v.String(), end)
	}
	m.add(step{text: m.evaluate(b.Y), declares: []*variable{v}})
	m.label(end)
	m.replaced[b] = v.String()
}

// settle adds steps for all of e that Go evaluates in order, so that only reads remain.
func (m *form) settle(e ast.Expr) {
	m.prepare([]ast.Expr{e})
	switch {
	case m.isInert(e):
	case m.isOrdered(ast.Unparen(e)):
		m.store(e)
	default:
		for _, child := range children(e) {
			m.settle(child)
		}
	}
}

func (m *form) callsOrReceives(n ast.Node) bool {
	if call, ok := n.(*ast.CallExpr); ok {
		return !m.info.Types[call.Fun].IsType() && m.info.Types[call].Value == nil
	}
	unary, ok := n.(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

// isOrdered reports whether Go's compiler evaluates n in its turn from left to right.
func (m *form) isOrdered(n ast.Node) bool {
	if m.callsOrReceives(n) {
		return true
	}
	switch n := n.(type) {
	case *ast.CallExpr:
		if !m.info.Types[n.Fun].IsType() {
			return false
		}
		_, toSlice := core(m.info.TypeOf(n)).(*types.Slice)
		_, fromString := core(m.info.TypeOf(n.Args[0])).(*types.Basic)
		return toSlice && fromString
	case *ast.UnaryExpr:
		literal, _ := ast.Unparen(n.X).(*ast.CompositeLit)
		return n.Op == token.AND && literal != nil && m.isOrdered(literal)
	case *ast.CompositeLit:
		_, isMap := core(m.info.TypeOf(n)).(*types.Map)
		return isMap && n.Type != nil // without its type it cannot stand alone
	case *ast.BinaryExpr:
		return isLogical(n)
	case *ast.TypeAssertExpr:
		return !isPointer(m.info.TypeOf(n))
	case *ast.SliceExpr:
		return true
	}
	return false
}

// store evaluates e into temporaries, which take its place.
func (m *form) store(e ast.Expr) {
	all := m.temporaries(m.info.TypeOf(e))
	inferred := true
	switch n := ast.Unparen(e).(type) {
	case *ast.BinaryExpr: // a comparison or a shift may take its type from where it stands
		inferred = false
	case *ast.UnaryExpr:
		inferred = n.Op == token.AND || n.Op == token.ARROW
	}
	m.add(step{text: m.show(e), declares: all, inferred: inferred})
	m.replaced[e] = valuesOf(all)
}

// fix evaluates e, and returns a text that will have its value whenever it is read.
func (m *form) fix(e ast.Expr) string {
	m.prepare([]ast.Expr{e})
	if !m.isInert(e) && !m.isFixed(e) {
		m.store(e)
	}
	return m.show(e)
}

// isFixed reports whether e is a local variable that never changes, or a function's name.
func (m *form) isFixed(e ast.Expr) bool {
	if r := m.referenceOf(e); r.object != nil {
		return r.selection == nil && m.kindOfReference(r) == plainCall
	}
	id, _ := ast.Unparen(e).(*ast.Ident)
	object, _ := m.info.Uses[id].(*types.Var)
	return m.variableOf[object] != nil && !m.changes(object)
}

func (m *form) temporaries(t types.Type) (all []*variable) {
	for _, t := range typesOf(t) {
		all = append(all, m.temporary(t))
	}
	return all
}

func valuesOf(all []*variable) string {
	var values []string
	for _, v := range all {
		values = append(values, v.String())
	}
	return list(values)
}
