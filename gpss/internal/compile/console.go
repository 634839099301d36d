package compile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// maxWords limits the names, strings and procedures that a console may bring a model to.
const maxWords = 1_000_000

// A Console compiles the statements that an experiment sends to its simulation. They may
// bring new names, so it has its own copy of the model.
type Console struct {
	*Model
	texts map[string]int
}

// NewConsole returns a console for one run of the model.
func NewConsole(shared *Model) *Console {
	m := new(*shared)
	m.Names, m.Texts, m.Procedures = slices.Clip(m.Names), slices.Clip(m.Texts), slices.Clip(m.Procedures)
	m.Temporaries, m.FileNames = slices.Clip(m.Temporaries), slices.Clip(m.FileNames)
	m.procedures, m.symbols = maps.Clone(m.procedures), map[string]*symbol{}
	for name, s := range shared.symbols {
		m.symbols[name] = new(*s)
	}
	return &Console{m, map[string]int{}}
}

// Compile returns the commands that a statement comes to.
func (console *Console) Compile(text string) ([]*Command, error) {
	statements, errs := syntax.Parse("DoCommand", text, console.Options)
	for _, st := range statements {
		if st.Interactive = true; st.Verb == "INCLUDE" || st.Verb == "CONDUCT" {
			return nil, fmt.Errorf("an experiment cannot give the command %s", st.Verb)
		}
	}
	c := &compiler{Model: console.Model, texts: console.texts, spanned: new(int), errors: errs}
	c.Commands = nil
	switch c.statements(statements); {
	case len(c.errors) > 0:
		return nil, errors.New(c.errors[0].Message)
	case len(c.Names)+len(c.Texts)+len(c.Procedures) > maxWords:
		return nil, fmt.Errorf("the commands have brought more than %d names and strings", maxWords)
	}
	return c.Commands, nil
}

// manual compiles a block that acts at once, with no transaction.
func (c *compiler) manual(st *syntax.Statement) {
	b := c.block(st)
	if !slices.Contains([]Verb{Savevalue, Msavevalue, Logic, Plus, Integration}, b.Verb) {
		c.errorf(st.Pos, "%s needs a transaction: only SAVEVALUE, MSAVEVALUE, LOGIC, PLUS and INTEGRATION can be given as commands", st.Verb)
	}
	if b.Verb == Plus && b.B != nil {
		c.errorf(st.Pos, "PLUS needs a transaction to put its result in a parameter")
	}
	c.Commands = append(c.Commands, &Command{Pos: st.Pos, Verb: st.Verb, Block: b})
}

// experiment returns the call that a CONDUCT makes.
func (c *compiler) experiment(st *syntax.Statement) *Expr {
	call := operandAt(st, 0).Expr
	if call == nil {
		all := slices.DeleteFunc(slices.Clone(c.Procedures), func(p *Procedure) bool { return !p.Experiment || c.Procedures[c.procedures[p.Name]] != p })
		if len(all) != 1 {
			c.errorf(st.Pos, "CONDUCT needs the name of an experiment, since the program has %d", len(all))
			return nil
		}
		call = &syntax.Expr{Pos: st.Pos, Kind: syntax.Call, Name: all[0].Name}
	}
	i, ok := c.procedures[call.Name]
	if !ok || call.Kind != syntax.Call && call.Kind != syntax.Name {
		c.errorf(call.Pos, "CONDUCT needs a call of one of the program's experiments")
		return nil
	}
	return c.invocation(call, i)
}

// declareCommanded notes what a step such as DoCommand("Bays STORAGE 2") will define, so
// that the rest of the program may use it.
func (c *compiler) declareCommanded(s *syntax.Step) {
	if s.Keyword != "" || s.Exprs[0].Name != "DOCOMMAND" {
		return
	}
	start := s.Exprs[0]
	for start.Kind == syntax.Call && len(start.Args) > 0 {
		start = start.Args[0]
	}
	if words := strings.Fields(strings.ToUpper(start.Name)); start.Kind == syntax.String && len(words) > 1 && syntax.IsDefinition(words[1]) {
		c.declareDefinition(words[0], words[1])
	}
}
