package compiler

import (
	"fmt"
	"go/ast"
	"go/types"
)

// loop flattens a loop. The steps that head adds come before each turn, and jump to end
// when there is none. Those that tail adds come after it.
func (m *form) loop(s ast.Stmt, body *ast.BlockStmt, head func(end string), tail func()) {
	top, to := m.fresh("loop"), jumps{end: m.fresh("end"), next: m.fresh("next")}
	m.jumps[s] = to
	m.label(top)
	head(to.end)
	m.statement(body)
	m.label(to.next)
	m.pos = s.Pos()
	tail()
	m.jump(top)
	m.label(to.end)
}

func (m *form) forLoop(s *ast.ForStmt) {
	m.statement(s.Init)
	m.loop(s, s.Body, func(end string) {
		if s.Cond != nil {
			m.jumpUnless(m.evaluate(s.Cond), end)
		}
	}, func() {
		// Each turn has its own variables, which only a closure or a pointer can tell.
		if init, ok := s.Init.(*ast.AssignStmt); ok {
			for _, name := range init.Lhs {
				id, _ := name.(*ast.Ident)
				object, _ := m.info.Defs[id].(*types.Var)
				if v := m.variableOf[object]; v != nil && v.boxed {
					m.declare("new("+v.String()+")", v)
				}
			}
		}
		m.statement(s.Post)
	})
}

// A walk is how a range loop goes through one kind of operand.
type walk struct {
	more       string // the condition for another turn
	key, value string
	before     func() // adds the steps that come before the condition
	after      string // the statement that ends a turn
}

func (m *form) rangeLoop(s *ast.RangeStmt) {
	w, ok := m.walkOver(s)
	if !ok {
		if hasDefer(s) {
			panic(refusal("its function defers a call in a range over a function"))
		}
		m.prepare([]ast.Expr{s.X})
		m.keep(s)
		return
	}
	m.loop(s, s.Body, func(end string) {
		if w.before != nil {
			w.before()
		}
		m.jumpUnless(w.more, end)
		if wantsValue(s) {
			m.assign([]ast.Expr{s.Key, s.Value}, s.Tok, w.key+", "+w.value)
		} else if s.Key != nil {
			m.assign([]ast.Expr{s.Key}, s.Tok, w.key)
		}
	}, func() { m.code(w.after) })
}

func wantsValue(s *ast.RangeStmt) bool {
	id, isName := s.Value.(*ast.Ident)
	return s.Value != nil && !(isName && id.Name == "_")
}

// walkOver evaluates the operand of a range, unless it is one that cannot be resumed.
func (m *form) walkOver(s *ast.RangeStmt) (walk, bool) {
	operandType := types.Default(m.info.TypeOf(s.X))
	switch t := core(pointee(operandType)).(type) {
	case *types.Basic:
		if t.Info()&types.IsString != 0 {
			return m.walkString(m.fix(s.X)), true
		}
		return m.count(operandType, m.fix(s.X), ""), true
	case *types.Slice:
		x := "(" + m.fix(s.X) + ")"
		return m.count(types.Typ[types.Int], "len"+x, x), true
	case *types.Array:
		// Go does not evaluate an array of which only the length is needed.
		x := ""
		if wantsValue(s) || contains(s.X, m.callsOrReceives) {
			x = "(" + m.fix(s.X) + ")"
		}
		return m.count(types.Typ[types.Int], fmt.Sprint(t.Len()), x), true
	case *types.Map:
		return m.walkMap(m.fix(s.X), t), true
	case *types.Chan:
		x, item, open := m.fix(s.X), m.temporary(t.Elem()), m.temporary(types.Typ[types.Bool])
		return walk{more: open.String(), key: item.String(), before: func() { m.declare("<-("+x+")", item, open) }}, true
	}
	return walk{}, false
}

func (m *form) count(t types.Type, limit, indexed string) walk {
	i := m.temporary(t)
	m.declareZero(i)
	return walk{more: fmt.Sprintf("%s < (%s)", i, limit), key: i.String(), value: fmt.Sprintf("%s[%s]", indexed, i), after: i.String() + "++"}
}

func (m *form) walkString(x string) walk {
	w := m.count(types.Typ[types.Int], "len("+x+")", "")
	letter, width := m.temporary(types.Typ[types.Rune]), m.temporary(types.Typ[types.Int])
	rest := fmt.Sprintf("%s(%s)[%s:]", m.typeName(types.Typ[types.String]), x, w.key)
	w.before = func() { m.declare(m.imported("unicode/utf8")+".DecodeRuneInString("+rest+")", letter, width) }
	w.value, w.after = letter.String(), w.key+" += "+width.String()
	return w
}

func (m *form) walkMap(x string, t *types.Map) walk {
	place := m.temporary(nil)
	place.typeText = fmt.Sprintf("*%s.Entries[%s, %s]", support, m.typeName(t.Key()), m.typeName(t.Elem()))
	m.declare(support+".Range("+x+")", place)
	return walk{more: place.String() + ".Next()", key: place.String() + ".Key", value: place.String() + ".Value"}
}
