package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
	"github.com/tocher-sim/tocher/internal/spelling"
)

// A symbol is what is known of a name.
type symbol struct {
	index    int
	label    *syntax.Statement
	starts   int      // how many STARTs come before its label
	assigned bool     // by EQU or in a procedure
	entity   bool     // it is used as the name of something
	defines  []string // "storage", "table" and so on
}

type compiler struct {
	*Model
	texts         map[string]int
	errors        []*syntax.Error
	afterwards    []func() // checks that need all of the program
	here          int      // the number of the block being compiled
	arithmetic    arithmetic
	definitions   map[string]*syntax.Statement // the last of each procedure, which replaces any before it
	locals        map[string]int
	localMatrices map[string]int
	spanned       *int // by ranges, in this job and those before
}

func newCompiler(options syntax.Options, spanned *int) *compiler {
	model := &Model{Options: options, symbols: map[string]*symbol{}, procedures: map[string]int{}}
	return &compiler{Model: model, spanned: spanned, texts: map[string]int{}}
}

func (c *compiler) errorf(at syntax.Pos, format string, args ...any) {
	c.errors = append(c.errors, at.Errorf(format, args...))
}

// undefined reports a name, with the most likely of the others that would do.
func (c *compiler) undefined(e *syntax.Expr, problem string, fits func(*symbol) bool) {
	var names []string
	if c.maySuggest() {
		names = slices.DeleteFunc(slices.Collect(maps.Keys(c.symbols)), func(name string) bool { return !fits(c.symbols[name]) })
	}
	c.errorf(e.Pos, "%s %s%s", e.Name, problem, suggestion(e.Name, names))
}

// maySuggest keeps the search for near names from slowing a huge, faulty program down.
func (c *compiler) maySuggest() bool {
	return len(c.errors)*(len(c.symbols)+len(c.procedures)+50) < 100_000
}

func suggestion(word string, candidates []string) string {
	slices.Sort(candidates)
	if near := spelling.Nearest(word, candidates); near != "" {
		return spelling.Suggest(word, near)
	}
	return ""
}

func (c *compiler) symbol(name string) *symbol {
	s := c.symbols[name]
	if s == nil {
		s = &symbol{index: len(c.Names)}
		c.symbols[name], c.Names = s, append(c.Names, Name{Text: name})
	}
	return s
}

func (c *compiler) job(statements []*syntax.Statement) {
	c.statements(statements)
	if len(c.errors) == 0 && !slices.ContainsFunc(statements, func(st *syntax.Statement) bool { return st.Broken }) {
		c.findOwn()
		c.findArrivalInputs()
	}
}

func (c *compiler) statements(statements []*syntax.Statement) {
	numbers := c.declare(statements)
	for i, st := range statements {
		c.here, c.arithmetic = numbers[i], plain
		switch {
		case st.Broken:
		case st.IsProcedure():
			c.procedure(st)
		case !syntax.IsBlock(st.Verb):
			c.command(st)
		case st.Interactive:
			c.manual(st)
		case c.Blocks[c.here-1] == nil:
			c.Blocks[c.here-1] = c.block(st)
		default:
			c.Commands = append(c.Commands, &Command{Pos: st.Pos, Verb: "BLOCK", Block: c.block(st)})
		}
	}
	// Procedures take their numbers before any command is obeyed.
	late := func(cmd *Command) int {
		if cmd.Verb == "PROCEDURE" {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c.Commands, func(a, b *Command) int { return late(a) - late(b) })
	for _, check := range c.afterwards {
		check()
	}
}

// declare notes what every label is, and returns the number of each block.
func (c *compiler) declare(statements []*syntax.Statement) []int {
	c.definitions = map[string]*syntax.Statement{}
	numbers, starts := make([]int, len(statements)), 0
	for i, st := range statements {
		isBlock := syntax.IsBlock(st.Verb) && !st.Interactive
		if isBlock {
			numbers[i] = len(c.Blocks) + 1
		}
		switch {
		case st.Verb == "START":
			starts++
		case st.IsProcedure() && st.Label != nil:
			c.declareProcedure(st)
		case st.Verb == "STORAGE" && st.Label == nil:
			for _, o := range st.Operands {
				if o.Expr != nil && o.Kind == syntax.Attribute && len(o.Args) == 1 && o.Args[0].Kind == syntax.Name {
					c.symbol(o.Args[0].Name).defines = []string{"storage"}
				}
			}
		case st.Label == nil || st.Label.Kind != syntax.Name:
		case isBlock:
			numbers[i] = c.declareLabel(st, numbers[i], starts)
		default:
			c.declareDefinition(st.Label.Name, st.Verb)
		}
		if numbers[i] > len(c.Blocks) {
			c.Blocks = append(c.Blocks, nil)
		}
	}
	return numbers
}

func (c *compiler) declareDefinition(name, verb string) {
	switch s := c.symbol(name); {
	case verb == "EQU" || verb == "INTEGRATE" || verb == "": // a line with no verb is an error already
		s.assigned = true
	case !slices.Contains(s.defines, defined(verb)):
		s.defines = append(slices.Clip(s.defines), defined(verb))
	}
}

// defined returns the kind of entity that a verb defines.
func defined(verb string) string {
	if verb == "QTABLE" || verb == "FVARIABLE" {
		verb = verb[1:]
	}
	return strings.ToLower(verb)
}

// declareLabel returns the block's number. A label that comes again after a START
// redefines its block for the next run.
func (c *compiler) declareLabel(st *syntax.Statement, number, starts int) int {
	s := c.symbol(st.Label.Name)
	switch {
	case s.label == nil:
		c.Names[s.index].Block = number
	case s.starts == starts:
		c.errorf(st.Label.Pos, "%s already labels the block on line %d", st.Label.Name, s.label.Line)
	default:
		number = c.Names[s.index].Block
	}
	s.label, s.starts = st, starts
	return number
}

// operands compiles a statement's operands according to its form.
func (c *compiler) operands(st *syntax.Statement, form string) (exprs [8]*Expr, words [8]Keyword) {
	fields := strings.Split(form, ",")
	for i := range max(len(fields), len(st.Operands)) {
		o, letter := operandAt(st, i), 'A'+rune(i)
		if i >= len(fields) || form == "" {
			// In GPSS World, the blank has made a comment of it.
			if o.Expr != nil && !(c.Exact && st.Gap != nil) {
				c.errorf(o.Pos, "%s has too many operands: the last is %c", st.Verb, 'A'+rune(len(fields)-1))
				break
			}
			continue
		}
		role, keywords := strings.ToLower(fields[i][:1]), strings.Fields(fields[i][1:])
		switch {
		case o.Expr == nil && role != fields[i][:1] && c.Exact && st.Gap != nil:
			c.errorf(*st.Gap, "%s needs operand %c, and to GPSS World a blank after a comma is an empty operand", st.Verb, letter)
		case o.Expr == nil && role != fields[i][:1]:
			c.errorf(st.Pos, "%s needs operand %c", st.Verb, letter)
		case o.Expr == nil || role == "c":
		case o.Sign != 0 && (i > 0 || !slices.Contains([]string{"ASSIGN", "SAVEVALUE", "MSAVEVALUE", "TABLE"}, st.Verb)):
			c.errorf(o.Pos, "operand %c of %s cannot end in a sign", letter, st.Verb)
		case slices.Contains(keywords, o.Word):
			words[i] = Keyword(o.Word)
		case role == "k":
			c.errorf(o.Pos, "operand %c of %s must be %s, or be left out", letter, st.Verb, strings.Join(keywords, " or "))
		default:
			exprs[i] = c.operand(o.Expr, role[0])
		}
	}
	return exprs, words
}

func operandAt(st *syntax.Statement, i int) syntax.Operand {
	if i < len(st.Operands) {
		return st.Operands[i]
	}
	return syntax.Operand{}
}

func (s *symbol) hasValue() bool { return s.label != nil || s.assigned }

func (c *compiler) operand(e *syntax.Expr, role byte) *Expr {
	_, local := c.locals[e.Name]
	bare := e.Kind == syntax.Name && !local
	switch {
	case role == 'm' && (bare || e.Kind == syntax.Number):
		return &Expr{Op: Attribute, Class: P, A: c.operand(e, 'e')}
	case !bare:
		return c.expression(e)
	}
	s := c.symbol(e.Name)
	if role == 'q' || role == 'b' {
		if !s.hasValue() {
			c.undefined(e, map[byte]string{'q': "has no value", 'b': "is not the label of a block"}[role], (*symbol).hasValue)
		}
		return &Expr{Op: Valued, Index: s.index}
	}
	s.entity = true
	kind := map[byte]string{'s': "storage", 't': "table", 'f': "function", 'x': "matrix", 'r': "variable", 'l': "bvariable"}[role]
	isKind := func(s *symbol) bool { return slices.Contains(s.defines, kind) }
	if kind != "" && !isKind(s) && !s.assigned && !(role == 's' && c.Classic) {
		c.undefined(e, "is not defined as a "+kind, isKind)
	}
	return &Expr{Op: Named, Index: s.index}
}
