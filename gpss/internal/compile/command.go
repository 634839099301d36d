package compile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// commandForms is to commands what forms is to blocks.
var commandForms = map[string]string{
	"STORAGE": "Q", "INTEGRATE": "Q,q,b,q,b", "TABLE": "v IA RT,Q,Q,Q,q", "QTABLE": "E,Q,Q,Q", "MATRIX": "k X H MX MH MB ML,Q,q,q,q,q,q",
	"START": "Q,k NP,q,q", "RMULT": "q,q,q,q,q,q,q,q", "STEP": "Q", "STOP": "q,b,k ON OFF",
	"RESET": "", "REPORT": "", "CONTINUE": "", "HALT": "", "EXIT": "",
}

// maxSpan limits the entities that all the ranges such as X1-X9 stand for.
const maxSpan = 100_000

func (c *compiler) command(st *syntax.Statement) {
	cmd := &Command{Pos: st.Pos, Verb: st.Verb}
	switch st.Verb {
	case "SIMULATE", "REALLOCATE", "JOB", "END":
		return
	case "INITIAL":
		c.pairs(st, func(target *Expr, value *syntax.Expr) { c.initial(st, target, value) })
		return
	case "STORAGE", "TABLE", "QTABLE", "MATRIX", "FUNCTION", "VARIABLE", "FVARIABLE", "BVARIABLE", "EQU", "INTEGRATE":
		if st.Label == nil {
			c.unlabelled(st)
			return
		}
		c.define(cmd, st.Label)
	}
	switch st.Verb {
	case "FUNCTION":
		cmd.Function = c.function(st)
	case "VARIABLE", "FVARIABLE", "BVARIABLE", "EQU", "SHOW":
		cmd.Operands = []*Expr{c.formula(st)}
	case "CONDUCT":
		cmd.Operands = []*Expr{c.experiment(st)}
	case "CLEAR":
		c.clear(cmd, st)
	default:
		// In a classic TABLE, W before the number of classes asks for weights.
		if d := operandAt(st, 3); strings.HasSuffix(st.Verb, "TABLE") && d.Expr != nil && d.Kind == syntax.Attribute && d.Name == "W" && c.Classic {
			st.Operands[3].Expr = d.Args[0]
		}
		operands, words := c.operands(st, commandForms[st.Verb])
		cmd.Operands, cmd.Words = operands[:], words
	}
	switch {
	case (st.Verb == "EQU" || st.Verb == "INTEGRATE") && cmd.Entity.Op != Named:
		c.errorf(st.Pos, "%s needs a name as its label", st.Verb)
	case (st.Verb == "EQU" || st.Verb == "INTEGRATE") && c.symbols[cmd.Name].label != nil:
		c.errorf(st.Pos, "%s labels the block on line %d, so it cannot be given a value", cmd.Name, c.symbols[cmd.Name].label.Line)
	case st.Verb == "INTEGRATE" && ((cmd.Operands[1] == nil) != (cmd.Operands[2] == nil) || (cmd.Operands[3] == nil) != (cmd.Operands[4] == nil)):
		c.errorf(st.Pos, "each threshold of INTEGRATE needs a value, and a block to send a transaction to")
	case st.Verb == "MATRIX":
		cmd.Entity = withType(cmd.Entity, typed[string(cmd.Words[0])].index)
	case st.Verb == "TABLE" && operandAt(st, 0).Sign < 0:
		cmd.Words[0] = "-"
	case st.Verb == "TABLE" && cmd.Words[0] == "RT" && operandAt(st, 4).Expr == nil:
		c.errorf(st.Pos, "TABLE RT needs operand E, the interval to count arrivals in")
	}
	c.Commands = append(c.Commands, cmd)
}

func (c *compiler) define(cmd *Command, label *syntax.Expr) {
	if cmd.Entity, cmd.Name = c.operand(label, 'e'), label.Name; label.Kind == syntax.Number {
		cmd.Name = strconv.Itoa(int(label.Value))
	}
}

// unlabelled compiles the list form of STORAGE. Other definitions need a label.
func (c *compiler) unlabelled(st *syntax.Statement) {
	if st.Verb != "STORAGE" || len(st.Operands) < 2 {
		c.errorf(st.Pos, "%s needs a label, the name of what it defines", st.Verb)
		return
	}
	c.pairs(st, func(target *Expr, size *syntax.Expr) {
		if target.Op != Attribute || target.Class != S || size == nil {
			c.errorf(st.Pos, "STORAGE needs a label, or pairs such as S1,5/S$NAME,3")
			return
		}
		cmd := &Command{Pos: st.Pos, Verb: st.Verb, Entity: target.A, Operands: []*Expr{c.operand(size, 'q')}}
		if cmd.Name = strconv.Itoa(int(target.A.Value)); target.A.Op == Named {
			cmd.Name = c.Names[target.A.Index].Text
		}
		c.Commands = append(c.Commands, cmd)
	})
}

// pairs visits each entity of a list such as X1,5/X2-X4,7, with its value or nil.
func (c *compiler) pairs(st *syntax.Statement, visit func(target *Expr, value *syntax.Expr)) {
	if operandAt(st, 0).Expr == nil {
		c.errorf(st.Pos, "%s needs operand A", st.Verb)
	}
	for i := 0; i < len(st.Operands); i += 2 {
		for _, target := range c.span(st.Operands[i].Expr) {
			visit(target, operandAt(st, i+1).Expr)
		}
	}
}

// span returns the attribute e, or all those of a range such as X2-X4.
func (c *compiler) span(e *syntax.Expr) (targets []*Expr) {
	switch {
	case e == nil:
		return nil
	case e.Kind == syntax.Name:
		return []*Expr{{Op: Attribute, Class: MX, A: c.operand(e, 'x')}}
	case e.Kind != syntax.Operation:
		return []*Expr{c.expression(e)}
	}
	numbered := func(e *syntax.Expr) bool {
		return e.Kind == syntax.Attribute && len(e.Args) == 1 && e.Args[0].Kind == syntax.Number
	}
	from, to := e.Args[0], e.Args[1]
	if e.Name != "-" || !numbered(from) || !numbered(to) || from.Name != to.Name ||
		to.Args[0].Value < from.Args[0].Value {
		c.errorf(e.Pos, "a range is written as X2-X4")
		return nil
	}
	for n := from.Args[0].Value; n <= to.Args[0].Value; n++ {
		if *c.spanned++; *c.spanned > maxSpan {
			c.errorf(e.Pos, "the program's ranges cover more than %d entities", maxSpan)
			return nil
		}
		targets = append(targets, c.attribute(&syntax.Expr{Name: from.Name, Args: []*syntax.Expr{{Value: n}}}))
	}
	return targets
}

func (c *compiler) initial(st *syntax.Statement, target *Expr, value *syntax.Expr) {
	if target.Op != Attribute || target.Class != X && target.Class != MX && target.Class != LS {
		c.errorf(st.Pos, "INITIAL sets a savevalue (X), a switch (LS), a matrix or one of its elements (MX)")
		return
	}
	v := constant(1)
	if value != nil && value.Kind == syntax.Name && value.Name == "UNSPECIFIED" {
		if v = (&Expr{Op: Unspecified}); target.Class == LS {
			c.errorf(value.Pos, "a switch cannot be UNSPECIFIED")
		}
	} else if value != nil {
		v = c.operand(value, 'v')
	}
	c.Commands = append(c.Commands, &Command{Pos: st.Pos, Verb: st.Verb, Entity: target, Operands: []*Expr{v}})
}

// clear compiles the savevalues that a CLEAR spares.
func (c *compiler) clear(cmd *Command, st *syntax.Statement) {
	for _, o := range st.Operands {
		switch {
		case o.Word == "ON" || o.Word == "OFF":
			cmd.Words[0] = Keyword(o.Word)
		case o.Expr != nil && o.Kind == syntax.Name && st.Remark:
		default:
			for _, spared := range c.span(o.Expr) {
				if spared.Op != Attribute || spared.Class != X {
					c.errorf(o.Pos, "CLEAR takes OFF, or the savevalues to keep, as in X1,X10")
					return
				}
				cmd.Operands = append(cmd.Operands, spared.A)
			}
		}
	}
}

func (c *compiler) formula(st *syntax.Statement) *Expr {
	e := st.Operands[0].Expr
	switch st.Verb {
	case "VARIABLE":
		c.arithmetic = integral
		return c.whole(c.expression(e))
	case "FVARIABLE":
		c.arithmetic = exact
		return c.whole(c.expression(e))
	case "BVARIABLE":
		return not(not(c.expression(e)))
	}
	return c.expression(e)
}

func (c *compiler) function(st *syntax.Statement) *Function {
	f := &Function{Type: st.Operands[1].Word[0], Argument: constant(0)}
	if st.Operands[0].Expr == nil {
		c.errorf(st.Pos, "FUNCTION needs operand A")
	} else {
		f.Argument = c.expression(st.Operands[0].Expr)
	}
	if f.IsRandom() && f.listed() {
		c.errorf(st.Pos, "a list cannot have a random argument: use type D or E, with probabilities as the x values")
	}
	named := slices.ContainsFunc(st.Points, func(p syntax.Point) bool { return p.X != nil && p.X.Kind != syntax.Number })
	for i, point := range st.Points {
		x := point.X
		if x == nil {
			x = &syntax.Expr{Pos: point.Y.Pos, Value: float64(i + 1)}
		}
		switch {
		case point.X == nil && !f.listed():
			c.errorf(x.Pos, "this point needs an x")
			return f
		case named:
			f.NamedX = append(f.NamedX, c.operand(x, 'q'))
		default:
			if problem := f.Extend(x.Value); problem != "" {
				c.errorf(x.Pos, "%s", problem)
			}
		}
		f.Y = append(f.Y, c.operand(point.Y, 'v'))
	}
	// Rounded shares may fall a little short. Further short, they were not added up.
	if last := len(f.X) - 1; last >= 0 && f.X[last] < 0.99 && slices.IsSorted(f.X) && f.IsRandom() && (f.Type == 'D' || f.Type == 'E') && !c.Classic {
		c.errorf(st.Points[last].X.Pos, "the last probability is %v, but must be 1: each x is the sum of the probabilities so far", f.X[last])
	}
	if !named {
		f.Finish()
	}
	return f
}

func (f *Function) listed() bool { return f.Type == 'L' || f.Type == 'M' }

// Extend adds the x of the next point, and returns what is wrong with it, or "".
func (f *Function) Extend(x float64) (problem string) {
	i := len(f.X)
	f.X = append(f.X, x)
	switch {
	case f.listed() && x != float64(i+1):
		return "the points of a list must be numbered 1, 2, 3 and so on"
	case i > 0 && x < f.X[i-1]:
		return fmt.Sprintf("the x values must not fall, but %v follows %v", x, f.X[i-1])
	case f.IsRandom() && !f.listed() && (x < 0 || x > 1):
		return "with a random argument the x values are probabilities, from 0 to 1"
	}
	return ""
}

// Finish follows the last call of Extend.
func (f *Function) Finish() {
	// A table of segments has no place for a chance of falling below the first point.
	if f.IsRandom() && !f.listed() && (f.Type != 'C' || f.X[0] == 0) {
		f.Cells = aliasTable(f)
	}
}

// IsRandom reports whether the argument is a random number, and so a fraction.
func (f *Function) IsRandom() bool { return f.Argument.Op == Attribute && f.Argument.Class == RN }
