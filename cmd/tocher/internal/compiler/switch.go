package compiler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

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
