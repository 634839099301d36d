package compiler

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// hasMaker reports whether the run-time package can wrap a function of this type.
func hasMaker(s *types.Signature) bool {
	return s.Params().Len() <= 3 && s.Results().Len() <= 1 && !s.Variadic()
}

// literal returns the text of a function literal, wrapped if it is a value that waits.
func (f *file) literal(fn *function, s *scope) string {
	inner := f.closureScope(fn, s)
	ordinary := f.ordinary(fn, inner)
	if !fn.compiled() || fn.call != nil {
		return ordinary
	}
	v := f.values[fn.node.(ast.Expr)]
	near, ok := f.nearSim(v, s)
	if !ok {
		return ordinary
	}
	return f.tryForm(fn, func() string {
		return f.wrap(v, near, ordinary, func(names []string) string { return f.resumable(fn, "", names, inner) })
	})
}

// closureScope returns the scope inside a literal. A frame is used again, so a closure
// must not refer to it: it captures a copy of each variable, or of the pointer to it.
func (f *file) closureScope(fn *function, s *scope) *scope {
	if s.form == nil {
		return s
	}
	inner := &scope{outer: s, names: map[types.Object]string{}}
	for _, object := range f.freeVariables(fn.node) {
		if v := s.form.variableOf[object]; v != nil {
			inner.names[object] = v.through(s.form.snapshot(v.storage()))
		}
	}
	return inner
}

// nearSim returns an expression for the simulation in which a value will look for its
// invitation, and reports whether the value is worth wrapping.
func (f *file) nearSim(v *value, s *scope) (string, bool) {
	switch {
	case s.form != nil:
		return thisFrame + ".Sim()", true
	case processParameter(v.signature) >= 0:
		return "nil", true
	case v.in.compiled():
		return "", false // this is the ordinary form, whose waits block in any case
	}
	var around []*types.Var
	if v.in != nil {
		around = slices.Collect(v.in.signature.Params().Variables())
	}
	if v.literal != nil {
		around = append(around, f.freeVariables(v.literal.node)...)
	}
	for _, p := range around {
		if isProcess(p) && !f.changes(p) && (namer{f, v.Pos()}).resolves(p) {
			return support + ".SimOf(" + s.spell(p) + ")", true
		}
	}
	if v.in == nil || !v.in.hidden || v.signature.Params().Len() > 0 {
		f.note(v.Expr, "it has no process as a parameter, and is made outside compiled code")
	}
	return "", false
}

// wrap returns a call of the maker for v. What it is given is one closure for both forms.
func (f *file) wrap(v *value, near, ordinary string, resumable func(parameters []string) string) string {
	n, s, at := namer{f, v.Pos()}, v.signature, f.place(v.Pos())
	n.needPredeclared()
	names, declared := n.parameters(s)
	maker, result := fmt.Sprint("Do", len(names)), ""
	first, last := fmt.Sprintf("%s%s(%s); return", ordinary, at, list(names)), ""
	switch {
	case s.Results().Len() > 0:
		maker, result = fmt.Sprint("Get", len(names)), n.typeName(s.Results().At(0).Type())
		first = fmt.Sprintf("return %s%s(%s)", ordinary, at, list(names))
		last = "; return *" + n.resultPointer(s.Results().At(0).Type())
	case len(names) == 1 && processParameter(s) == 0:
		maker = "Life"
	}
	return fmt.Sprintf("%s.%s(%s, func(%s %s.Call, %s) %s { if %s.Ordinary() { %s }; %s%s%s })",
		support, maker, near, thisCall, support, list(declared), result, thisCall, first, at, resumable(names), last)
}

// namedValue returns the wrapped form of a function or method that is used as a value.
func (f *file) namedValue(v *value, s *scope) (string, bool) {
	if !f.valueWaits(v) || f.isCallback(v) {
		return "", false
	}
	text, reason := "", f.obstacleToValue(v)
	if reason == "" {
		near, ok := f.nearSim(v, s)
		if !ok {
			return "", false
		}
		text, reason = attempt(func() string { return f.wrapNamed(v, near, s) })
	}
	if reason != "" {
		f.note(v.Expr, reason)
	}
	return text, reason == ""
}

func (f *file) wrapNamed(v *value, near string, s *scope) string {
	n, self := namer{f, v.Pos()}, ""
	// The user's own words stay, since they may be the only use of an import.
	ordinary := fmt.Sprintf("func() %s { return %s }()", n.typeName(v.signature), f.between(v.Pos(), v.End()))
	var receiver operand
	if v.selection != nil {
		self, receiver = "r"+mark, f.receiver(v.reference, s)
		ordinary = n.callee(v.reference, self, "")
	}
	wrapped := f.wrap(v, near, ordinary, func(names []string) string {
		if f.kindOfReference(v.reference) == formCall {
			return n.callee(v.reference, self, mark) + "(" + list(slices.Insert(names, 0, thisCall)) + ")"
		}
		return f.verbForm(v, receiver.typ, self, names)
	})
	if v.selection == nil {
		return wrapped
	}
	// A method value evaluates its receiver once, when it is made.
	return fmt.Sprintf("func(%s %s) %s { %s return %s }(%s)",
		self, n.typeName(receiver.typ), n.typeName(v.signature), noInlining, wrapped, receiver.text)
}

// callee returns the name of a function, with its receiver and its type arguments.
func (n namer) callee(r reference, receiver, suffix string) string {
	name := r.name.Name + suffix + n.typeArguments(n.info.Instances[r.name].TypeArgs)
	switch {
	case r.selection != nil:
		return receiver + "." + name
	case r.selector != nil:
		return n.between(r.selector.X.Pos(), r.selector.X.End()) + "." + name
	}
	return name
}

// An operand is the text of a value, and its type.
type operand struct {
	text string
	typ  types.Type
}

// receiver returns what a method is really called on, once embedded fields have been
// followed and the address taken or the pointer followed. Two calls on it are alike.
func (f *file) receiver(r reference, s *scope) operand {
	o := operand{"(" + f.text(r.selector.X, s) + ")", r.selection.Recv()}
	reached := true
	for _, field := range embeddings(r.selection) {
		if reached = f.canSee(field); !reached {
			break
		}
		o = operand{o.text + "." + field.Name(), field.Type()}
	}
	switch {
	case isPointer(o.typ) && reached && !wantsPointer(r.selection):
		return operand{"*" + o.text, pointee(o.typ)}
	case !isPointer(o.typ) && wantsPointer(r.selection) && (reached || !crossesPointer(r.selection)):
		return operand{"&" + o.text, types.NewPointer(o.typ)}
	}
	return o
}
