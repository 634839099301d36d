package compiler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A form is a resumable form in the making. Go cannot jump into a block, so the
// statements that have waits in them are flattened into one list of steps. Those
// that have none keep their text.
type form struct {
	namer
	scope     *scope
	signature *types.Signature
	pos       token.Pos // of the statement that is being flattened

	steps     []step
	resumes   []string // the label for each value of At, from 1
	exit      string   // the label to which a return goes
	constants string
	entry     []given

	variables  []*variable
	variableOf map[*types.Var]*variable
	captured   map[*types.Var]bool
	result     *variable // points to where the caller wants the results

	replaced map[ast.Node]string // the expressions that earlier steps have evaluated
	jumps    map[ast.Stmt]jumps  // of the flattened loops and switches
	kept     ast.Stmt            // the statement that is being printed whole
	defers
}

// A step is a label, a piece of code, or a declaration. Its text refers to variables and
// labels by tokens, from which frame.go finds how values and control flow.
type step struct {
	label    string
	pos      token.Pos
	text     string      // for a declaration, the values
	declares []*variable // a nil one is blank
	inferred bool        // those take the types of the values
	final    bool        // control does not pass to the next step
}

// A variable is one of the function's own, or holds a value between steps.
type variable struct {
	name     string
	number   int
	typ      types.Type // of its storage
	typeText string     // in place of typ, for a type of the run-time package
	// A boxed variable is allocated each time that it is declared, and its storage is a
	// pointer. So it can outlive the frame, and each turn of a loop has its own.
	boxed bool
	given bool // it is stored in the frame before the first step
}

// A given is a variable's first value, which is known when the form is called.
type given struct {
	*variable
	value string
}

func (v *variable) storage() string { return fmt.Sprint("\x00v", v.number, "\x00") }

// through returns how to read or write v, given its storage or a copy of that.
func (v *variable) through(storage string) string {
	if v.boxed {
		return "(*" + storage + ")"
	}
	return storage
}

func (v *variable) String() string { return v.through(v.storage()) }

func jumpTo(label string) string { return "goto \x00j" + label + "\x00" }

func (f *file) newForm(at token.Pos, signature *types.Signature, outer *scope) *form {
	m := &form{
		namer: namer{f, at}, signature: signature, pos: at, exit: f.fresh("exit"),
		variableOf: map[*types.Var]*variable{}, captured: map[*types.Var]bool{},
		replaced: map[ast.Node]string{}, jumps: map[ast.Stmt]jumps{},
	}
	m.scope = &scope{outer: outer, names: map[types.Object]string{}, form: m}
	m.needPredeclared()
	if results := signature.Results(); results.Len() > 0 {
		t := resultType(results)
		m.result = m.give(m.temporary(types.NewPointer(t)), m.resultPointer(t))
	}
	return m
}

// resumable returns the statements that start fn's resumable form. They stand in outer,
// where its receiver and parameters have the given names.
func (f *file) resumable(fn *function, receiver string, parameters []string, outer *scope) string {
	arguments := map[types.Object]string{}
	objects := slices.Collect(fn.signature.Params().Variables())
	for i, object := range objects {
		arguments[object] = parameters[i]
	}
	if object := fn.signature.Recv(); object != nil {
		objects, arguments[object] = append(objects, object), receiver
	}
	if text, ok := f.tailCall(fn, &scope{outer: outer, names: arguments}); ok {
		return text
	}

	m := f.newForm(fn.body.Lbrace, fn.signature, outer)
	m.planDefers(fn)
	m.findCaptured(fn)
	for _, object := range objects {
		if v := m.local(object); v.boxed {
			m.give(v, "new("+arguments[object]+")")
		} else {
			m.give(v, arguments[object])
		}
	}
	m.importCaptured(fn, outer)
	for object := range fn.signature.Results().Variables() {
		if object.Name() != "" {
			m.declareZero(m.local(object))
		}
	}
	m.statements(fn.body.List)
	m.pos = fn.body.Rbrace
	return m.finish()
}

// tailCall returns the form of a function that only calls another, as many lives do.
// It needs no frame.
func (f *file) tailCall(fn *function, s *scope) (string, bool) {
	if len(fn.body.List) != 1 || len(fn.calls) != 1 {
		return "", false
	}
	c := fn.calls[0]
	only, ok := fn.body.List[0].(*ast.ExprStmt)
	if !ok || only.X != c.CallExpr || c.object == nil || f.kindOf(c) != formCall || c.signature.Results().Len() > 0 {
		return "", false
	}
	if contains(c.CallExpr, func(n ast.Node) bool { e, _ := n.(ast.Expr); return f.values[e] != nil }) {
		return "", false // a function value may need the frame to find its simulation
	}
	return namer{f, c.Pos()}.callOfForm(c, thisCall, s), true
}

// verbForm returns the statements that start a form which only calls a verb, for one
// that is used as a value.
func (f *file) verbForm(v *value, receiverType types.Type, receiver string, parameters []string) string {
	m := f.newForm(v.Pos(), v.signature, nil)
	if receiver != "" {
		receiver = m.give(m.temporary(receiverType), receiver).String()
	}
	var arguments []string
	for i, t := range typesOf(v.signature.Params()) {
		arguments = append(arguments, m.give(m.temporary(t), parameters[i]).String())
	}
	text := m.callee(v.reference, receiver, "") + "(" + list(arguments) + ")"
	if results := m.verb(f.kindOfReference(v.reference), text, text, v.signature.Results()); results != "" {
		m.code("*" + m.result.String() + " = " + results)
	}
	return m.finish()
}

// findCaptured notes the variables that closures use. A deferred literal that is
// printed in the form itself is no closure.
func (m *form) findCaptured(fn *function) {
	ast.Inspect(fn.body, func(n ast.Node) bool {
		literal, ok := n.(*ast.FuncLit)
		if !ok || m.isPrintedAtExit(m.byNode[literal], fn) {
			return true
		}
		for _, object := range m.freeVariables(literal) {
			m.captured[object] = true
		}
		return false
	})
}

// importCaptured stores what a literal captures in its frame, so that its Body is no
// closure and needs no allocation.
func (m *form) importCaptured(fn *function, outer *scope) {
	const largestCopy = 4 // words
	for _, object := range m.freeVariables(fn.node) {
		if m.changes(object) || words(object.Type()) > largestCopy {
			m.give(m.bind(object, true), "&"+outer.spell(object))
		} else {
			m.give(m.bind(object, false), outer.spell(object))
		}
	}
}

func (m *form) finish() string {
	m.label(m.exit)
	m.runDefers()
	if named := m.namedResults(); named != "" {
		m.code(resultsIn("(*"+m.result.String()+")", m.signature.Results()) + " = " + named)
	}
	return m.print()
}

// namedResults returns the variables of the results, if they have names.
func (m *form) namedResults() string {
	var names []string
	for object := range m.signature.Results().Variables() {
		if v := m.variableOf[object]; v != nil {
			names = append(names, v.String())
		}
	}
	return list(names)
}

func (m *form) temporary(t types.Type) *variable { return m.newVariable("t", t) }

func (m *form) newVariable(stem string, t types.Type) *variable {
	v := &variable{name: m.fresh(stem), number: len(m.variables), typ: t}
	m.variables = append(m.variables, v)
	return v
}

// local returns a new variable for one that the function declares.
func (m *form) local(object *types.Var) *variable {
	return m.bind(object, m.addressed[object] || m.assigned[object] && m.captured[object])
}

func (m *form) bind(object *types.Var, boxed bool) *variable {
	v := m.newVariable(object.Name(), object.Type())
	if boxed {
		v.boxed, v.typ = true, types.NewPointer(v.typ)
	}
	m.variableOf[object], m.scope.names[object] = v, v.String()
	return v
}

func (m *form) give(v *variable, value string) *variable {
	v.given, m.entry = true, append(m.entry, given{v, value})
	return v
}

func (m *form) add(s step) {
	s.pos = m.pos
	m.steps = append(m.steps, s)
}

func (m *form) code(text string)  { m.add(step{text: text}) }
func (m *form) label(name string) { m.add(step{label: name}) }
func (m *form) jump(label string) { m.add(step{text: jumpTo(label), final: true}) }

func (m *form) jumpIf(condition, label string) {
	m.code("if " + condition + " { " + jumpTo(label) + " }")
}

func (m *form) jumpUnless(condition, label string) { m.jumpIf("!("+condition+")", label) }

// declare starts the storage of each variable afresh, with values of their own types.
func (m *form) declare(values string, all ...*variable) {
	m.add(step{text: values, declares: all, inferred: true})
}

func (m *form) declareZero(v *variable) {
	if v.boxed {
		m.declare("new("+m.typeName(pointee(v.typ))+")", v)
	} else {
		m.declare("*new("+m.typeName(v.typ)+")", v)
	}
}

// snapshot returns a new Go variable with the value, for a closure in the next step.
func (m *form) snapshot(value string) string {
	name := m.fresh("s")
	m.code(name + " := " + value + "; _ = " + name)
	return name
}

func (m *form) show(n ast.Node) string { return m.text(n, m.scope) }
