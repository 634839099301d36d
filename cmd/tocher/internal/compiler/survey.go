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
	iterated  bool     // it is in the body of a loop that cannot be flattened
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
		c.iterated = slices.ContainsFunc(stack, func(outer ast.Node) bool {
			loop, ok := outer.(*ast.RangeStmt)
			return ok && within(loop.Pos(), c.in.body) && within(n.Pos(), loop.Body) && u.isIterator(loop.X)
		})
		c.in.calls = append(c.in.calls, c)
	}
	return c.reference
}

// isIterator reports whether the operand of a range is a function, or may be.
func (u *unit) isIterator(e ast.Expr) bool {
	t := core(u.info.TypeOf(e))
	_, isFunction := t.(*types.Signature)
	return isFunction || t == nil
}

// resumable reports whether a form can stop where c stands.
func (c *call) resumable() bool { return c.statement == nil && !c.iterated }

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
