package compiler

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A callKind says how a resumable form makes a call.
type callKind int

const (
	plainCall     callKind = iota // as it is written
	verbCall                      // of a verb, which is complete when the process next runs
	twiceCall                     // of a verb that must be called again for its results
	formCall                      // of the resumable form of a function or a literal
	valueCall                     // of a function value, which may turn out to have such a form
	interfaceCall                 // of an interface's method, for which some types have such a form
)

// findWaiting marks the functions that make a call at which they can be resumed, and
// lists the waits of those that are left alone.
func (u *unit) findWaiting() {
	u.signatures, u.fallbacks = nil, map[token.Pos]Fallback{}
	for _, fn := range u.functions {
		fn.waits = false
		if u.failed {
			fn.obstacle = "the code that was generated for its package does not build"
		}
		if fn.object != nil {
			u.waiting[keyOf(fn.object)] = fn
		}
	}
	for changed := true; changed; {
		changed = u.followValues()
		for _, fn := range u.functions {
			if !fn.waits && slices.ContainsFunc(fn.calls, func(c *call) bool { return u.waitsAt(c) }) {
				fn.waits, changed = true, true
			}
		}
	}
	for _, fn := range u.functions {
		for _, c := range fn.calls {
			if reason := u.whyBlocking(c); reason != "" && !fn.hidden {
				u.note(c.Fun, reason)
			}
		}
	}
	u.noteValues()
	u.findOutOfLine()
}

// waitsAt reports whether a call makes its function one that waits. In a downloaded module
// nothing is compiled, but its users are to be told which of its functions wait.
func (u *unit) waitsAt(c *call) bool {
	if u.listed.Downloaded() {
		return u.kindOf(c) != plainCall || u.isDownloadedWait(c.reference)
	}
	return c.resumable() && u.kindOf(c) != plainCall
}

func (u *unit) isDownloadedWait(r reference) bool {
	if r.object == nil || r.abstract() {
		return false
	}
	fn := u.waiting[keyOf(r.object)]
	return fn != nil && fn.waits && fn.file.listed.Downloaded()
}

func (u *unit) findOutOfLine() {
	u.outOfLine = map[*ast.BlockStmt]bool{}
	for _, v := range u.values {
		// The ordinary form of a literal is called where it stands, and so is apt to be inlined.
		if u.valueWaits(v) && !u.isCallback(v) || v.literal != nil && v.in.compiled() && v.in.object == nil {
			for fn := v.in; fn != nil; fn = fn.outer {
				u.outOfLine[fn.body] = true
			}
		}
	}
}

func (u *unit) kindOf(c *call) callKind {
	_, isStarted := c.statement.(*ast.GoStmt)
	switch {
	case isStarted:
	case c.literal != nil:
		if c.literal.compiled() {
			return formCall
		}
	case isMethodExpression(c.reference):
	case c.abstract():
		if len(u.implementations(c)) > 0 {
			return interfaceCall
		}
	case c.object != nil:
		return u.kindOfReference(c.reference)
	case u.mayCallWrapper(c):
		return valueCall
	}
	return plainCall
}

func isMethodExpression(r reference) bool {
	return r.selection != nil && r.selection.Kind() == types.MethodExpr
}

func (u *unit) kindOfReference(r reference) callKind {
	if r.abstract() || u.packageOf(r.object).Standard {
		return plainCall
	}
	if u.waiting[keyOf(r.object)].compiled() {
		return formCall
	}
	return u.declarationOf(r.object).kind
}

// whyBlocking returns why a call that waits must take a goroutine, or "". The reasons
// that only flattening can find are noted there.
func (u *unit) whyBlocking(c *call) string {
	kind := u.kindOf(c)
	switch {
	case u.isDownloadedWait(c.reference):
		return inDownloadedModule
	case isMethodExpression(c.reference) && u.kindOfReference(c.reference) != plainCall:
		return "it is called as a method expression"
	case kind == plainCall, kind == valueCall && !u.expectsWait(c):
		return ""
	case c.statement != nil:
		return inDeferredCall
	case c.iterated:
		return "it is in a range over a function"
	}
	return c.in.obstacle
}

const (
	inDeferredCall     = "it is in a deferred call"
	inDownloadedModule = "it is in a downloaded module, whose files the go command will not replace"
)

func (u *unit) note(what ast.Expr, reason string) {
	name := types.ExprString(what)
	if _, ok := ast.Unparen(what).(*ast.FuncLit); ok {
		name = "function literal"
	}
	u.fallbacks[what.End()] = Fallback{u.fset.Position(what.Pos()), name, reason}
}
