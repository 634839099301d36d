package compiler

import (
	"cmp"
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// tokens matches what stands for a variable or a label in a step. Go source has no NUL.
var tokens = regexp.MustCompile("\x00[vj][^\x00]*\x00")

// A flow is how control and values pass between the steps of a form. A section is the
// steps from one label that is jumped to until the next. It is printed as a block.
type flow struct {
	*form
	from    [][]int        // the steps that can come just before each
	uses    [][]int        // the steps that refer to each variable, but for declaring it
	starts  [][]int        // and those that declare it
	section []int          // of each step
	labels  map[string]int // the steps of the labels that are jumped to

	// Where each variable is kept.
	spelling []string
	inBlock  []bool // it is declared where it first has a value, as in the source
	fields   []*field
	locals   []*variable // those that are declared at the top, and not kept across a wait
}

// A field of the frame holds variables of one type that are never needed at once.
type field struct {
	name, typeName string
	live           []bool // at each step
	pointers       bool   // it may hold some
}

// trace finds the flow. The constants count as step 0, since they may ask for the
// length of an array.
func (m *form) trace() *flow {
	m.steps = slices.Insert(m.steps, 0, step{text: m.constants})
	n := len(m.variables)
	w := &flow{
		form: m, from: make([][]int, len(m.steps)), uses: make([][]int, n), starts: make([][]int, n),
		labels: map[string]int{}, spelling: make([]string, n), inBlock: make([]bool, n),
	}
	jumps := map[string][]int{}
	for _, label := range w.entries() {
		jumps[label] = nil
	}
	for i, s := range m.steps {
		for _, token := range tokens.FindAllString(s.text, -1) {
			if number, label := readToken(token); label != "" {
				jumps[label] = append(jumps[label], i)
			} else {
				w.uses[number] = append(w.uses[number], i)
			}
		}
		for _, v := range s.declares {
			if v != nil {
				w.starts[v.number] = append(w.starts[v.number], i)
			}
		}
	}
	section := 0
	for i, s := range m.steps {
		from, isTarget := jumps[s.label]
		if isTarget {
			w.labels[s.label] = i
		}
		if isTarget || i == 1 {
			section++
		}
		if i > 0 && !m.steps[i-1].final {
			from = append(from, i-1)
		}
		w.from[i], w.section = from, append(w.section, section)
	}
	return w
}

func readToken(token string) (variable int, label string) {
	body := token[2 : len(token)-1]
	if token[1] == 'j' {
		return 0, body
	}
	variable, _ = strconv.Atoi(body)
	return variable, ""
}

// entries returns the labels at which the form can be entered, other than its start.
func (w *flow) entries() []string {
	if w.hasDefers() {
		return append(slices.Clip(w.resumes), w.exit)
	}
	return w.resumes
}

// liveness returns the steps before which v has a value that may still be needed.
func (w *flow) liveness(v *variable) []bool {
	live := make([]bool, len(w.steps))
	for todo := slices.Clone(w.uses[v.number]); len(todo) > 0; {
		i := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; live[i] {
			continue
		}
		live[i] = true
		for _, before := range w.from[i] {
			if !slices.Contains(w.starts[v.number], before) {
				todo = append(todo, before)
			}
		}
	}
	return live
}

// house decides where v is kept.
func (w *flow) house(v *variable) {
	w.spelling[v.number] = v.name
	all := slices.Concat(w.starts[v.number], w.uses[v.number])
	if len(all) == 0 {
		return
	}
	if !v.given && !slices.ContainsFunc(all, func(i int) bool { return w.section[i] != w.section[all[0]] }) {
		w.inBlock[v.number] = true
		return
	}
	live := w.liveness(v)
	if !v.given && !slices.ContainsFunc(w.entries(), func(label string) bool { return live[w.labels[label]] }) {
		w.locals = append(w.locals, v)
		return
	}
	// A kill or a panic can lead to the exit from any step.
	always := w.hasDefers() && live[w.labels[w.exit]]
	for i := range live {
		live[i] = live[i] || always || i == 0 && v.given || slices.Contains(w.starts[v.number], i)
	}
	w.spelling[v.number] = variables + "." + w.fieldFor(v, live)
}

func (w *flow) fieldFor(v *variable, live []bool) string {
	typeName := w.storageType(v)
	for _, f := range w.fields {
		free := f.typeName == typeName
		for i := 0; free && i < len(live); i++ {
			free = !(live[i] && f.live[i])
		}
		if free {
			for i := range live {
				f.live[i] = f.live[i] || live[i]
			}
			return f.name
		}
	}
	basic, isBasic := core(v.typ).(*types.Basic)
	w.fields = append(w.fields, &field{v.name, typeName, live, !isBasic || basic.Info()&(types.IsNumeric|types.IsBoolean) == 0})
	return v.name
}

func (m *form) storageType(v *variable) string {
	if v.typ == nil {
		return v.typeText
	}
	return m.typeName(v.typ)
}

// print returns the statements that take a frame, fill it and run it.
func (m *form) print() string {
	w := m.trace()
	for _, v := range m.variables {
		w.house(v)
	}
	var fields, filling string
	for _, f := range w.fields {
		fields += f.name + " " + f.typeName + "; "
	}
	for _, g := range m.entry {
		if len(w.uses[g.number]) > 0 {
			filling += w.spelling[g.number] + " = " + g.value + "; "
		}
	}
	return strings.NewReplacer("PACKAGE", support, "CALL", thisCall, "FRAME", thisFrame, "VARIABLES", variables,
		"TYPE", "frame"+mark, "FIELDS", fields, "BODY", w.body(), "FILLING", filling, "\n", "\n"+m.place(m.at)).Replace(start)
}

const start = `
type TYPE struct { FRAME PACKAGE.Frame; FIELDS}
VARIABLES := PACKAGE.Reuse[TYPE](CALL)
if VARIABLES == nil {
VARIABLES = new(TYPE)
VARIABLES.FRAME.Init(CALL, VARIABLES, func(FRAME *PACKAGE.Frame) bool {
VARIABLES := FRAME.Variables.(*TYPE); FRAME = &VARIABLES.FRAME
BODY})
}
FILLINGVARIABLES.FRAME.Start(CALL)`

func (w *flow) body() string {
	var out strings.Builder
	for _, v := range w.locals {
		fmt.Fprintf(&out, "var %[1]s %s; _ = %[1]s\n", v.name, w.storageType(v))
	}
	fmt.Fprintf(&out, "%s%sswitch %s.At {", w.spell(w.constants), w.place(w.at), thisFrame)
	for i, label := range w.resumes {
		fmt.Fprintf(&out, " case %d: goto %s;", i+1, label)
	}
	if w.hasDefers() {
		fmt.Fprintf(&out, " case %s.Unwinding: goto %s", support, w.exit)
	}
	out.WriteString(" }\n{\n")
	for _, s := range w.steps[1:] {
		if _, isTarget := w.labels[s.label]; isTarget {
			out.WriteString("}\n" + s.label + ": {\n")
		} else if s.text != "" {
			out.WriteString(w.place(s.pos) + w.stepText(s) + "\n")
		}
	}
	out.WriteString("}\n")
	for _, f := range w.fields {
		if f.pointers { // a free frame must keep nothing alive
			fmt.Fprintf(&out, "%s.%s = *new(%s); ", variables, f.name, f.typeName)
		}
	}
	return out.String() + w.place(w.pos) + "return " + thisFrame + ".Return()\n"
}

func (w *flow) stepText(s step) string {
	if len(s.declares) == 0 {
		return w.spell(s.text)
	}
	names, declared := make([]string, len(s.declares)), []*variable{}
	short := s.inferred
	for i, v := range s.declares {
		if v != nil {
			names[i], short = w.spelling[v.number], short && w.inBlock[v.number]
			if w.inBlock[v.number] {
				declared = append(declared, v)
			}
		}
		names[i] = cmp.Or(names[i], "_")
	}
	before, operator, after := "", " = ", ""
	for _, v := range declared {
		if after += "; _ = " + v.name; short {
			operator = " := "
		} else {
			before += "var " + v.name + " " + w.storageType(v) + "; "
		}
	}
	return before + list(names) + operator + w.spell(s.text) + after
}

func (w *flow) spell(text string) string {
	return tokens.ReplaceAllStringFunc(text, func(token string) string {
		number, label := readToken(token)
		if label != "" {
			return label
		}
		return w.spelling[number]
	})
}
