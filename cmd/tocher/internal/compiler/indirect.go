package compiler

import (
	"go/ast"
	"go/types"
	"slices"
)

// Which calls of function values wait is a guess. A wrong one either way only costs time.

// followValues notes the types of the function values that wait, and the calls of the
// parameters to which they are given. It reports whether it has found anything new.
func (u *unit) followValues() (found bool) {
	for _, v := range u.values {
		if !u.valueWaits(v) || u.obstacleToValue(v) != "" || u.isCallback(v) {
			continue
		}
		if !u.knows(v.signature) {
			u.signatures, found = append(u.signatures, v.signature), true
		}
		for _, c := range u.callsOfParameter(v) {
			if c.in.file.unit == u && !c.given {
				c.given, found = true, true
			}
		}
	}
	return found
}

func (u *unit) valueWaits(v *value) bool {
	if v.literal != nil {
		return v.literal.compiled()
	}
	return u.kindOfReference(v.reference) != plainCall
}

func (u *unit) knows(s *types.Signature) bool {
	return slices.ContainsFunc(u.signatures, func(known *types.Signature) bool { return types.Identical(known, s) })
}

// callsOfParameter returns where the function that v is given to calls it.
func (u *unit) callsOfParameter(v *value) (calls []*call) {
	if v.passedTo == nil {
		return nil
	}
	callee := u.waiting[keyOf(v.passedTo)]
	if callee == nil || v.position >= callee.signature.Params().Len() {
		return nil
	}
	for _, c := range callee.calls {
		if name, ok := c.Fun.(*ast.Ident); ok && callee.file.info.Uses[name] == callee.signature.Params().At(v.position) {
			calls = append(calls, c)
		}
	}
	return calls
}

// expectsWait reports whether a function value that is known to wait may reach c.
func (u *unit) expectsWait(c *call) bool { return c.given || u.knows(c.signature) }

func (u *unit) mayCallWrapper(c *call) bool {
	s := c.signature
	switch {
	case !hasMaker(s):
		return false
	case c.given, processParameter(s) >= 0 && s.Results().Len() == 0:
		return true
	case !u.knows(s):
		return false
	}
	for fn := c.in; fn != nil; fn = fn.outer {
		if fn.waits || processParameter(fn.signature) >= 0 {
			return true
		}
	}
	return processParameter(s) >= 0
}

// noteValues lists the function values that wait in code which was compiled without
// knowing of them, or was not compiled at all.
func (u *unit) noteValues() {
	for _, v := range u.values {
		if u.isDownloadedWait(v.reference) {
			u.note(v.Expr, inDownloadedModule)
		}
		for _, c := range u.callsOfParameter(v) {
			if other := c.in.file.unit; other != u && u.valueWaits(v) && !(c.in.compiled() && other.mayCallWrapper(c)) {
				u.note(v.Expr, "it is called by "+nameOf(v.passedTo)+", in another package, which does not expect it to wait")
			}
		}
	}
}
