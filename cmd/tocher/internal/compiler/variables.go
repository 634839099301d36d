package compiler

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// surveyChanges notes the variables that n assigns to, or takes the address of.
func (u *unit) surveyChanges(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, e := range n.Lhs {
			u.assigned[u.storageOf(e)] = true
		}
	case *ast.IncDecStmt:
		u.assigned[u.storageOf(n.X)] = true
	case *ast.RangeStmt:
		u.assigned[u.storageOf(n.Key)], u.assigned[u.storageOf(n.Value)] = true, true
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			u.addressed[u.storageOf(n.X)] = true
		}
	case *ast.SliceExpr:
		if u.mayBeArray(n.X) {
			u.addressed[u.storageOf(n.X)] = true
		}
	case *ast.SelectorExpr:
		if s := u.info.Selections[n]; s != nil && s.Kind() == types.MethodVal && wantsPointer(s) && !crossesPointer(s) {
			u.addressed[u.storageOf(n.X)] = true
		}
	case *ast.FuncType:
		if n.Results != nil { // a return statement assigns to them
			for _, field := range n.Results.List {
				for _, name := range field.Names {
					v, _ := u.info.Defs[name].(*types.Var)
					u.assigned[v] = true
				}
			}
		}
	}
}

// storageOf returns the variable that e is, or is a part of. It is nil if there is
// none, or if e declares it.
func (u *unit) storageOf(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := u.info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if s := u.info.Selections[e]; s != nil && !crossesPointer(s) {
			return u.storageOf(e.X)
		}
	case *ast.IndexExpr:
		if u.mayBeArray(e.X) {
			return u.storageOf(e.X)
		}
	}
	return nil
}

func (u *unit) mayBeArray(e ast.Expr) bool {
	t := core(u.info.TypeOf(e))
	_, isArray := t.(*types.Array)
	return isArray || t == nil
}

// changes reports whether a local variable can ever differ from its first value.
func (u *unit) changes(v *types.Var) bool { return u.assigned[v] || u.addressed[v] }

// freeVariables returns the local variables that a literal uses and does not declare.
func (u *unit) freeVariables(literal ast.Node) []*types.Var {
	var free []*types.Var
	for n := range ast.Preorder(literal) {
		id, _ := n.(*ast.Ident)
		if v, ok := u.info.Uses[id].(*types.Var); ok && isLocal(v) && !within(v.Pos(), literal) && !slices.Contains(free, v) {
			free = append(free, v)
		}
	}
	return free
}

func isLocal(v *types.Var) bool { return !v.IsField() && v.Pkg().Scope().Lookup(v.Name()) != v }

func within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }
