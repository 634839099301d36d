package compiler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
			m.note(c.Fun, m.whyKept())
		}
	}
	return "", false
}

func (m *form) whyKept() string {
	if _, ok := m.kept.(*ast.RangeStmt); ok {
		return "it is in a range over a function, or over a type parameter of several kinds"
	}
	return "it is in the head of a select case, or on the left of a range"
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

// clauses flattens a switch or a select. The steps that choose adds must jump to the
// label of a clause, or to end. The steps that enter adds come first in each clause.
func (m *form) clauses(s ast.Stmt, body *ast.BlockStmt, choose func(labels []string, end string), enter func(i int)) {
	labels, end := make([]string, len(body.List)), m.fresh("end")
	for i := range labels {
		labels[i] = m.fresh("case")
	}
	m.jumps[s] = jumps{end: end}
	choose(labels, end)
	for i, clause := range body.List {
		m.label(labels[i])
		enter(i)
		var statements []ast.Stmt
		switch clause := clause.(type) {
		case *ast.CaseClause:
			statements = clause.Body
		case *ast.CommClause:
			statements = clause.Body
		}
		if m.statements(statements); !fallsThrough(statements) {
			m.jump(end)
		}
	}
	m.label(end)
}

func fallsThrough(body []ast.Stmt) bool {
	for _, s := range slices.Backward(body) {
		switch s := s.(type) {
		case *ast.EmptyStmt:
			continue
		case *ast.LabeledStmt:
			return fallsThrough([]ast.Stmt{s.Stmt})
		case *ast.BranchStmt:
			return s.Tok == token.FALLTHROUGH
		}
		break
	}
	return false
}

func (m *form) valueSwitch(s *ast.SwitchStmt) {
	m.statement(s.Init)
	tag := "true"
	if s.Tag != nil {
		tag = m.fix(s.Tag)
	}
	m.clauses(s, s.Body, func(labels []string, otherwise string) {
		for i, clause := range s.Body.List {
			cases := clause.(*ast.CaseClause).List
			if cases == nil {
				otherwise = labels[i]
			}
			for _, e := range cases {
				m.jumpIf("("+tag+") == "+m.evaluate(e), labels[i])
			}
		}
		m.jump(otherwise)
	}, func(int) {})
}

func (m *form) typeSwitch(s *ast.TypeSwitchStmt) {
	m.statement(s.Init)
	guard := children(s.Assign)
	subject := guard[len(guard)-1].(*ast.TypeAssertExpr).X
	tag := "(" + m.fix(subject) + ")"
	m.clauses(s, s.Body, func(labels []string, end string) {
		var cases []string
		for i, clause := range s.Body.List {
			head := "default"
			if all := clause.(*ast.CaseClause).List; all != nil {
				head = "case " + list(m.texts(all, m.scope))
			}
			cases = append(cases, head+": "+jumpTo(labels[i]))
		}
		m.code("switch " + tag + ".(type) { " + strings.Join(cases, "; ") + " }")
		m.jump(end)
	}, func(i int) {
		object, ok := m.info.Implicits[s.Body.List[i]].(*types.Var)
		if !ok {
			return
		}
		value := tag
		if !types.Identical(object.Type(), m.info.TypeOf(subject)) {
			value += ".(" + m.typeName(object.Type()) + ")"
		}
		v := m.local(object)
		if v.boxed {
			value = "new(" + value + ")"
		}
		m.declare(value, v)
	})
}

func (m *form) selectStatement(s *ast.SelectStmt) {
	received := make([]string, len(s.Body.List))
	m.clauses(s, s.Body, func(labels []string, _ string) {
		var cases []string
		for i, clause := range s.Body.List {
			head := "default"
			switch comm := clause.(*ast.CommClause).Comm.(type) {
			case nil:
			case *ast.AssignStmt:
				all := m.temporaries(m.info.TypeOf(comm.Rhs[0]))
				for _, v := range all {
					m.declareZero(v)
				}
				received[i] = valuesOf(all)
				head = fmt.Sprint("case ", received[i], " = ", m.show(comm.Rhs[0]))
			default:
				head = "case " + m.show(comm)
			}
			cases = append(cases, head+": "+jumpTo(labels[i]))
		}
		m.add(step{text: "select { " + strings.Join(cases, "; ") + " }", final: true})
	}, func(i int) {
		if comm, ok := s.Body.List[i].(*ast.CommClause).Comm.(*ast.AssignStmt); ok {
			m.assign(comm.Lhs, comm.Tok, received[i])
		}
	})
}
