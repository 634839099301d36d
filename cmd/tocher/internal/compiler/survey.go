package compiler

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/gotool"
)

// A unit is a package, or the test files of one.
type unit struct {
	*program
	listed *gotool.Package
	types  *types.Package
	info   *types.Info
	files  []*file
	failed bool // its generated code did not build
	stale  bool // a function has been left alone since its waits were worked out

	functions []*function // in the order of the source
	byNode    map[ast.Node]*function
	calls     map[*ast.CallExpr]*call
	values    map[ast.Expr]*value
	targets   map[*ast.BranchStmt]ast.Stmt // of each break and continue
	named     map[ast.Stmt]string          // the label that such a statement has used
	assigned  map[*types.Var]bool          // after its declaration, in whole or in part
	addressed map[*types.Var]bool

	signatures []*types.Signature      // of the function values that wait
	outOfLine  map[*ast.BlockStmt]bool // the bodies that have generated closures in them
	fallbacks  map[token.Pos]Fallback
}

// A function is a declaration or a literal.
type function struct {
	file      *file
	node      ast.Node
	body      *ast.BlockStmt
	signature *types.Signature
	object    *types.Func // nil for a literal
	outer     *function
	calls     []*call
	call      *call // the one that calls a literal where it stands

	waits    bool
	obstacle string // why it can have no resumable form
	hidden   bool   // it never runs as part of a process, so its waits are not listed
}

func (fn *function) compiled() bool { return fn != nil && fn.waits && fn.obstacle == "" && !fn.hidden }

// A call is a call of a function, not a conversion or a call of a builtin.
type call struct {
	*ast.CallExpr
	in        *function
	signature *types.Signature
	reference
	literal   *function
	statement ast.Stmt // the go or defer statement that makes it
	given     bool     // it calls a parameter, for which some caller gives a function that waits

	// For an interface's method, the types that have been found to have it.
	candidates []implementation
	searched   bool
}

// A reference is an expression that names a declared function or a method.
type reference struct {
	object    *types.Func
	name      *ast.Ident
	selector  *ast.SelectorExpr // if it has a receiver or a package's name
	selection *types.Selection  // if it is a method
}

// abstract reports whether the method is one of an interface.
func (r reference) abstract() bool {
	return r.selection != nil && types.IsInterface(r.object.Signature().Recv().Type())
}

// A value is a function that is not called where it is written.
type value struct {
	ast.Expr
	in        *function
	signature *types.Signature
	reference
	literal  *function
	passedTo *types.Func
	position int // among its arguments
}

func (u *unit) survey() {
	u.byNode, u.calls, u.values = map[ast.Node]*function{}, map[*ast.CallExpr]*call{}, map[ast.Expr]*value{}
	u.targets, u.named = map[*ast.BranchStmt]ast.Stmt{}, map[ast.Stmt]string{}
	u.assigned, u.addressed = map[*types.Var]bool{}, map[*types.Var]bool{}
	for _, f := range u.files {
		seen := map[*ast.Ident]bool{}
		ast.PreorderStack(f.tree, nil, func(n ast.Node, stack []ast.Node) bool {
			u.surveyChanges(n)
			switch n := n.(type) {
			case *ast.FuncDecl:
				if object, ok := u.info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
					u.add(&function{file: f, node: n, body: n.Body, signature: object.Signature(), object: object})
				}
			case *ast.FuncLit:
				u.surveyLiteral(f, n, stack)
			case *ast.CallExpr:
				seen[u.surveyCall(n, stack).name] = true
			case *ast.BranchStmt:
				u.surveyBranch(n, stack)
			case ast.Expr:
				if r := u.referenceOf(n); r.object != nil && !seen[r.name] {
					seen[r.name] = true
					u.addValue(&value{Expr: n, reference: r}, stack)
				}
			}
			return true
		})
	}
	for _, fn := range u.functions {
		fn.obstacle, fn.hidden = u.obstacleTo(fn), u.isHidden(fn)
	}
}

func (u *unit) add(fn *function) {
	u.functions, u.byNode[fn.node] = append(u.functions, fn), fn
}

// around returns the innermost function on the stack, if any.
func (u *unit) around(stack []ast.Node) *function {
	for _, n := range slices.Backward(stack) {
		if fn := u.byNode[n]; fn != nil {
			return fn
		}
	}
	return nil
}

// parentCall returns the call whose function or argument is the next node down the stack.
func (u *unit) parentCall(stack []ast.Node) *call {
	for _, n := range slices.Backward(stack) {
		if _, ok := n.(*ast.ParenExpr); !ok {
			parent, _ := n.(*ast.CallExpr)
			return u.calls[parent]
		}
	}
	return nil
}

func (u *unit) surveyLiteral(f *file, n *ast.FuncLit, stack []ast.Node) {
	fn := &function{file: f, node: n, body: n.Body, signature: u.info.TypeOf(n).(*types.Signature), outer: u.around(stack)}
	u.add(fn)
	if c := u.parentCall(stack); c != nil && ast.Unparen(c.Fun) == n {
		fn.call, c.literal = c, fn
	} else {
		u.addValue(&value{Expr: n, literal: fn}, stack)
	}
}

func (u *unit) addValue(v *value, stack []ast.Node) {
	signature, ok := u.info.TypeOf(v.Expr).(*types.Signature)
	if !ok {
		return
	}
	if instance, ok := u.info.Instances[v.name]; ok {
		signature = instance.Type.(*types.Signature)
	}
	v.in, v.signature, u.values[v.Expr] = u.around(stack), signature, v
	if c := u.parentCall(stack); c != nil && !c.abstract() {
		v.passedTo = c.object
		v.position = slices.IndexFunc(c.Args, func(e ast.Expr) bool { return within(v.Pos(), e) })
	}
}

func (u *unit) surveyCall(n *ast.CallExpr, stack []ast.Node) reference {
	fun := u.info.Types[n.Fun]
	signature, ok := core(fun.Type).(*types.Signature)
	if !ok || fun.IsType() || fun.IsBuiltin() {
		return reference{}
	}
	c := &call{CallExpr: n, in: u.around(stack), signature: signature, reference: u.referenceOf(n.Fun)}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		c.statement = parent.(ast.Stmt)
	}
	if u.calls[n] = c; c.in != nil {
		c.in.calls = append(c.in.calls, c)
	}
	return c.reference
}

func (u *unit) referenceOf(e ast.Expr) (r reference) {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return u.referenceOf(e.X)
	case *ast.IndexExpr:
		return u.referenceOf(e.X)
	case *ast.IndexListExpr:
		return u.referenceOf(e.X)
	case *ast.SelectorExpr:
		r = reference{name: e.Sel, selector: e, selection: u.info.Selections[e]}
	case *ast.Ident:
		r.name = e
	}
	if r.object, _ = u.info.Uses[r.name].(*types.Func); r.object == nil {
		return reference{}
	}
	return r
}

func (u *unit) surveyBranch(n *ast.BranchStmt, stack []ast.Node) {
	if n.Tok != token.BREAK && n.Tok != token.CONTINUE {
		return
	}
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.LabeledStmt:
			if n.Label != nil && n.Label.Name == outer.Label.Name {
				u.targets[n], u.named[outer.Stmt] = outer.Stmt, n.Label.Name
			}
		case *ast.ForStmt, *ast.RangeStmt:
			if n.Label == nil {
				u.targets[n] = outer.(ast.Stmt)
			}
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if n.Label == nil && n.Tok == token.BREAK {
				u.targets[n] = outer.(ast.Stmt)
			}
		}
		if u.targets[n] != nil {
			return
		}
	}
}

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
