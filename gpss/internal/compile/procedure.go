package compile

import (
	"maps"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

func (c *compiler) declareProcedure(st *syntax.Statement) {
	p := &Procedure{Name: st.Label.Name, Parameters: len(st.Operands), Experiment: st.Verb == "EXPERIMENT"}
	if _, twice := c.procedures[p.Name]; twice && st.Interactive {
		c.errorf(st.Label.Pos, "the procedure %s is defined already, and a command cannot replace it", p.Name)
	}
	c.definitions[p.Name] = st
	c.procedures[p.Name], c.Procedures = len(c.Procedures), append(c.Procedures, p)
	if st.Body == nil {
		p.Parameters = -1 // it has an error, so its calls cannot be checked
		return
	}
	locals := localsOf(st)
	walk(st.Body, func(s *syntax.Step) {
		c.declareCommanded(s)
		if s.Keyword == "=" && s.Exprs[0].Kind == syntax.Name {
			if _, local := locals[s.Exprs[0].Name]; !local {
				c.symbol(s.Exprs[0].Name).assigned = true
			}
		}
	})
}

func walk(s *syntax.Step, visit func(*syntax.Step)) {
	visit(s)
	for _, inner := range s.Steps {
		walk(inner, visit)
	}
}

// localsOf gives a slot to each parameter and temporary.
func localsOf(st *syntax.Statement) map[string]int {
	locals := map[string]int{}
	for i, o := range st.Operands {
		locals[o.Name] = i
	}
	slots := len(st.Operands)
	walk(st.Body, func(s *syntax.Step) {
		for _, e := range s.Exprs {
			if _, known := locals[e.Name]; s.Keyword == "TEMPORARY" && !known {
				locals[e.Name] = slots
				slots++
			}
		}
	})
	return locals
}

// A routine is a procedure that is being compiled.
type routine struct {
	*Procedure
	labels map[string]int
	gotos  []jump
	line   int // of the step that is being compiled
}

type jump struct {
	from  int
	label *syntax.Expr
}

func (c *compiler) procedure(st *syntax.Statement) {
	if st.Body == nil || c.definitions[st.Label.Name] != st {
		return
	}
	r := &routine{Procedure: c.Procedures[c.procedures[st.Label.Name]], labels: map[string]int{}}
	c.locals, c.arithmetic = localsOf(st), exact
	for _, name := range slices.Sorted(maps.Keys(c.locals)) {
		c.symbol(name) // the report lists them
	}
	name := &Expr{Op: Named, Index: c.symbol(r.Name).index}
	c.Commands = append(c.Commands, &Command{Pos: st.Pos, Verb: "PROCEDURE", Entity: name})
	r.Slots = len(st.Operands) + len(c.locals)
	c.localMatrices = map[string]int{}
	c.step(r, st.Body)
	r.emit(Instruction{Action: Leave, Value: constant(0)})
	for _, j := range r.gotos {
		to, ok := r.labels[j.label.Name]
		if r.Code[j.from].To = to; !ok {
			c.errorf(j.label.Pos, "%s is not a label of this procedure", j.label.Name)
		}
	}
	c.locals, c.localMatrices = nil, nil
}

// temporaryMatrix gives slots to the matrix that e declares.
func (c *compiler) temporaryMatrix(r *routine, e *syntax.Expr) {
	notSize := func(size *syntax.Expr) bool {
		return size.Kind != syntax.Number || size.Value < 1 || size.Value != math.Trunc(size.Value)
	}
	if e.Kind != syntax.Element || len(e.Args) < 1 || len(e.Args) > 6 || slices.ContainsFunc(e.Args, notSize) {
		c.errorf(e.Pos, "a temporary matrix has a name and up to six sizes, as in Counts[2,3]")
		return
	}
	matrix, cells := TemporaryMatrix{Name: e.Name, First: r.Slots}, 1.0
	for _, size := range e.Args {
		matrix.Sizes, cells = append(matrix.Sizes, int(size.Value)), cells*size.Value
	}
	c.localMatrices[e.Name], c.Temporaries = len(c.Temporaries), append(c.Temporaries, matrix)
	if float64(r.Slots)+cells > MaxCells {
		c.errorf(e.Pos, "the matrices would have more than %d elements", MaxCells)
		return
	}
	r.Slots += int(cells)
}

func (r *routine) emit(in Instruction) int {
	in.Line = r.line
	r.Code = append(r.Code, in)
	return len(r.Code) - 1
}

func (c *compiler) step(r *routine, s *syntax.Step) {
	r.line = s.Line
	always := Instruction{Action: JumpUnless, Value: constant(0)}
	switch s.Keyword {
	case "BEGIN":
		for _, inner := range s.Steps {
			c.step(r, inner)
		}
	case "IF", "WHILE":
		test := r.emit(Instruction{Action: JumpUnless, Value: c.expression(s.Exprs[0])})
		c.step(r, s.Steps[0])
		out := r.emit(always)
		r.Code[test].To = len(r.Code)
		if len(s.Steps) > 1 {
			c.step(r, s.Steps[1])
		}
		if r.Code[out].To = len(r.Code); s.Keyword == "WHILE" {
			r.Code[out].To = test
		}
	case "MATRIX":
		for _, e := range s.Exprs {
			c.temporaryMatrix(r, e)
		}
	case "GOTO":
		r.gotos = append(r.gotos, jump{r.emit(always), s.Exprs[0]})
	case ":":
		r.labels[s.Exprs[0].Name] = len(r.Code)
	case "RETURN":
		r.emit(Instruction{Action: Leave, Value: append(c.expressions(s.Exprs), constant(0))[0]})
	case "=":
		r.emit(Instruction{Action: Store, Target: c.expression(s.Exprs[0]), Value: c.expression(s.Exprs[1])})
	case "":
		r.emit(Instruction{Action: Store, Value: c.expression(s.Exprs[0])})
	}
}
