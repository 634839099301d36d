package compiler

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// call adds the steps for a call at which the form can stop, and returns its results.
func (m *form) call(c *call, wanted bool) string {
	kind, results := m.kindOf(c), c.signature.Results()
	if kind == formCall {
		m.prepare(children(c.CallExpr))
		if len(c.Args) == 1 && len(typesOf(m.info.TypeOf(c.Args[0]))) > 1 {
			m.settle(c.Args[0]) // several results cannot follow another argument
		}
		return m.descend(results, func(destination string) {
			m.code(m.callOfForm(c, thisFrame+".Call("+destination+")", m.scope))
		})
	}

	callee, arguments := m.operands(c.CallExpr)
	m.pos = c.Lparen
	text := m.callText(c.CallExpr, callee, arguments)
	if kind == valueCall || kind == interfaceCall {
		return m.descend(results, func(destination string) {
			if holder, ok := strings.CutPrefix(destination, "&"); ok {
				text = resultsIn(holder, results) + " = " + text
			}
			if kind == valueCall {
				m.callValue(c, callee, arguments, text, destination)
			} else {
				m.callInterface(c, strings.TrimSuffix(callee, "."+c.name.Name), arguments, text, destination)
			}
		})
	}
	if c.signature.Variadic() {
		arguments = arguments[:c.signature.Params().Len()-1]
	}
	if !wanted {
		results = nil
	}
	return m.verb(kind, text, callee+m.place(c.Lparen)+"("+list(arguments)+")", results)
}

// operands evaluates the function and the arguments of a call, but does not make it.
func (m *form) operands(e *ast.CallExpr) (callee string, arguments []string) {
	for _, child := range children(e) {
		m.settle(child)
	}
	switch c := m.calls[e]; {
	case c == nil: // a builtin
		callee = m.show(e.Fun)
	case c.literal != nil: // the caller prints it
	case c.object == nil:
		callee = m.fix(e.Fun)
	case c.selection == nil:
		callee = m.callee(c.reference, "", "")
	case isMethodExpression(c.reference):
		callee = m.show(e.Fun)
	default:
		callee = m.callee(c.reference, m.fixReceiver(c.reference), "")
	}
	for _, argument := range e.Args {
		text := m.fix(argument)
		if len(typesOf(m.info.TypeOf(argument))) > 1 {
			return callee, strings.Split(text, ", ") // the temporaries of its results
		}
		arguments = append(arguments, text)
	}
	return callee, arguments
}

func (m *form) fixReceiver(r reference) string {
	receiver := m.receiver(r, m.scope)
	if x := r.selector.X; receiver.text == "("+m.show(x)+")" && (m.isInert(x) || m.isFixed(x)) {
		return receiver.text
	}
	v := m.temporary(receiver.typ)
	m.declare(receiver.text, v)
	return v.String()
}

func (f *file) callText(e *ast.CallExpr, callee string, arguments []string) string {
	dots := ""
	if e.Ellipsis.IsValid() {
		dots = "..."
	}
	return callee + f.place(e.Lparen) + "(" + list(arguments) + dots + ")"
}

// callOfForm returns c as a call of the resumable form, with first as its first argument.
func (n namer) callOfForm(c *call, first string, s *scope) string {
	var callee string
	switch {
	case c.literal != nil:
		names, declared := namer{n.file, c.Pos()}.parameters(c.signature)
		inner := n.closureScope(c.literal, s)
		body := n.tryForm(c.literal, func() string { return n.resumable(c.literal, "", names, inner) })
		callee = fmt.Sprintf("func(%s %s.Call, %s) { %s %s }", thisCall, support, list(declared), noInlining, body)
	case c.selection != nil:
		callee = n.callee(c.reference, n.text(c.selector.X, s), mark)
	default:
		callee = n.callee(c.reference, "", mark)
	}
	return n.callText(c.CallExpr, callee, slices.Insert(n.texts(c.Args, s), 0, first))
}

// resumePoint returns a new value for At, and the label at which the form then goes on.
func (m *form) resumePoint() (at int, label string) {
	if m.resumes = append(m.resumes, m.fresh("resume")); len(m.resumes) >= 1<<16-1 {
		panic(refusal("its function has too many waits"))
	}
	return len(m.resumes), m.resumes[len(m.resumes)-1]
}

// verb adds the steps that call a verb, whose operands have been evaluated.
func (m *form) verb(kind callKind, first, second string, results *types.Tuple) string {
	all := m.temporaries(results)
	makeCall := func(text string) { m.declare(text, all...) }
	at, resume := m.resumePoint()
	stop := fmt.Sprintf("%[1]s.Line, %[1]s.At = %d, %d; return true", thisFrame, m.fset.Position(m.pos).Line, at)
	m.code(thisFrame + ".Arm()")
	makeCall(first)
	if kind == verbCall {
		m.code("if " + thisFrame + ".Left() { " + stop + " }")
		m.label(resume)
		return valuesOf(all)
	}
	done := m.fresh("done")
	m.jumpUnless(thisFrame+".Left()", done)
	m.code(stop)
	m.label(resume)
	m.code(thisFrame + ".Again()")
	makeCall(second)
	m.label(done)
	return valuesOf(all)
}

// descend adds the steps that call another resumable form, which start adds. If that
// stops at a wait, it will leave its results in this frame before resuming it.
func (m *form) descend(results *types.Tuple, start func(destination string)) string {
	destination, values := "nil", ""
	if results.Len() > 0 {
		holder := m.temporary(resultType(results))
		m.declareZero(holder)
		destination, values = "&"+holder.String(), resultsIn(holder.String(), results)
		defer m.code("_ = " + holder.String()) // so that it is in the frame, even if it is not wanted
	}
	start(destination)
	at, resume := m.resumePoint()
	m.code(fmt.Sprintf("if %[1]s.Calling() { %[1]s.At = %d; return true }", thisFrame, at))
	m.label(resume)
	return values
}

// callValue adds the steps that offer to resume a function value, and call it.
func (m *form) callValue(c *call, callee string, arguments []string, text, destination string) {
	offer := fmt.Sprintf("%s.Offer(%s, %s)", thisFrame, callee, destination)
	if i := processParameter(c.signature); i >= 0 {
		// A wrapper looks for the offer in the simulation of that argument.
		offer = fmt.Sprintf("if %s.SimOf(%s) == %s.Sim() { %s }", support, arguments[i], thisFrame, offer)
	}
	m.code(offer)
	m.code(text)
}
