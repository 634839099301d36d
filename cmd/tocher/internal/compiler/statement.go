package compiler

import (
	"go/ast"
	"go/token"
	"go/types"
)

// jumps are the labels to which break and continue go.
type jumps struct{ end, next string }

func (m *form) statements(all []ast.Stmt) {
	for _, s := range all {
		m.statement(s)
	}
}

func (m *form) statement(s ast.Stmt) {
	if s == nil {
		return
	}
	m.pos = s.Pos()
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.LabeledStmt:
		m.label(s.Label.Name + mark)
		m.statement(s.Stmt)
	case *ast.DeclStmt:
		m.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		m.prepare(children(s))
		if s.Tok == token.DEFINE {
			m.define(s.Lhs, list(m.texts(s.Rhs, m.scope)), true)
		} else {
			m.keep(s)
		}
	case *ast.ExprStmt:
		if c := m.waitIn(s.X); c != nil {
			m.call(c, false)
		} else {
			m.prepare(children(s))
			m.keep(s)
		}
	case *ast.IncDecStmt, *ast.SendStmt, *ast.GoStmt, *ast.ReturnStmt:
		m.prepare(children(s))
		m.keep(s)
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH { // the next clause follows
			m.keep(s)
		}
	case *ast.DeferStmt:
		m.deferCall(s)
	default:
		m.compound(s)
	}
}

func (m *form) compound(s ast.Stmt) {
	if !m.hasWait(s) && !hasDefer(s) {
		m.keep(s)
		return
	}
	switch s := s.(type) {
	case *ast.BlockStmt:
		m.statements(s.List)
	case *ast.IfStmt:
		m.ifStatement(s)
	case *ast.ForStmt:
		m.forLoop(s)
	case *ast.RangeStmt:
		m.rangeLoop(s)
	case *ast.SwitchStmt:
		m.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		m.typeSwitch(s)
	case *ast.SelectStmt:
		m.selectStatement(s)
	}
}

// keep adds a statement as it is written, but for the edits.
func (m *form) keep(s ast.Stmt) {
	m.kept = s
	text := m.show(s)
	if label := m.named[s]; label != "" {
		text = label + ": " + text
	}
	m.kept = nil
	_, isReturn := s.(*ast.ReturnStmt)
	_, isBranch := s.(*ast.BranchStmt)
	m.add(step{text: text, final: isReturn || isBranch})
}

// edit returns the text for an expression that has been evaluated, or for a statement
// that leaves the one which is being kept.
func (m *form) edit(n ast.Node) (string, bool) {
	if text, ok := m.replaced[n]; ok {
		return text, true
	}
	switch n := n.(type) {
	case *ast.ReturnStmt:
		if len(n.Results) == 0 {
			return jumpTo(m.exit), true
		}
		targets := m.namedResults()
		if targets == "" {
			targets = resultsIn("(*"+m.result.String()+")", m.signature.Results())
		}
		return "{ " + targets + " = " + list(m.texts(n.Results, m.scope)) + "; " + jumpTo(m.exit) + " }", true
	case *ast.BranchStmt:
		to, isFlattened := m.jumps[m.targets[n]]
		switch {
		case n.Tok == token.GOTO && !within(m.info.Uses[n.Label].Pos(), m.kept):
			return jumpTo(n.Label.Name + mark), true
		case isFlattened && n.Tok == token.BREAK:
			return jumpTo(to.end), true
		case isFlattened:
			return jumpTo(to.next), true
		}
	case *ast.CallExpr:
		if c := m.waitIn(n); c != nil && (m.kindOf(c) != valueCall || m.expectsWait(c)) {
			m.note(c.Fun, "it is in the head of a select case, or on the left of a range")
		}
	}
	return "", false
}

func (m *form) declaration(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if decl.Tok == token.CONST {
				m.scope.names[m.info.Defs[name]] = m.fresh(name.Name)
			} else if len(spec.Values) == 0 {
				m.declareZero(m.local(m.info.Defs[name].(*types.Var)))
			}
		}
		if decl.Tok == token.VAR && len(spec.Values) > 0 {
			m.prepare(spec.Values)
			m.define(names, list(m.texts(spec.Values, m.scope)), spec.Type == nil)
		}
	}
	if decl.Tok == token.CONST {
		m.constants += m.show(decl) + "\n"
	}
}

// define adds a short declaration or a var, in which some of the names may be old.
func (m *form) define(names []ast.Expr, values string, inferred bool) {
	fresh := make([]*variable, len(names))
	simple := true
	for i, name := range names {
		if object, ok := m.info.Defs[name.(*ast.Ident)].(*types.Var); ok {
			fresh[i] = m.local(object)
			simple = simple && !fresh[i].boxed
		} else if name.(*ast.Ident).Name != "_" {
			simple = false
		}
	}
	if simple {
		m.add(step{text: values, declares: fresh, inferred: inferred})
		return
	}
	for _, v := range fresh {
		if v != nil {
			m.declareZero(v)
		}
	}
	m.code(list(m.texts(names, m.scope)) + " = " + values)
}

// assign gives values to the left side of a range clause or a select case.
func (m *form) assign(left []ast.Expr, operator token.Token, values string) {
	if operator == token.DEFINE {
		m.define(left, values, true)
	} else {
		m.code(list(m.texts(left, m.scope)) + " = " + values)
	}
}

// evaluate adds the steps for the waits in e, and returns the text of what remains.
func (m *form) evaluate(e ast.Expr) string {
	m.prepare([]ast.Expr{e})
	return "(" + m.show(e) + ")"
}

func (m *form) ifStatement(s *ast.IfStmt) {
	otherwise, end := m.fresh("else"), m.fresh("end")
	m.statement(s.Init)
	m.jumpUnless(m.evaluate(s.Cond), otherwise)
	m.statement(s.Body)
	if s.Else != nil {
		m.jump(end)
	}
	m.label(otherwise)
	m.statement(s.Else)
	m.label(end)
}
