package compile

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

func (c *compiler) block(st *syntax.Statement) *Block {
	b := &Block{Pos: st.Pos, Number: c.here, Sign: operandAt(st, 0).Sign, Relation: Equal}
	if st.Label != nil {
		b.Label = st.Label.Name
	}
	b.Verb = Verb(slices.IndexFunc(forms[:], func(f struct{ verb, operands string }) bool { return f.verb == st.Verb }))
	o, words := c.operands(st, c.formOf(b.Verb, st))
	b.A, b.B, b.C, b.D, b.E, b.F, b.G, b.H, b.Words = o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7], words
	switch b.Verb {
	case Generate, Advance:
		b.B = unrounded(b.B)
		if b.Verb == Generate && operandAt(st, 0).Expr == nil && operandAt(st, 3).Expr == nil {
			c.errorf(st.Pos, "GENERATE needs an interval (A) or a limit (D)")
		}
	case Assign:
		b.A = withType(b.A, typed[string(words[2]+words[3])].index)
	case Savevalue:
		b.A = withType(b.A, typed[string(words[2])].index)
	case Msavevalue:
		b.A = withType(b.A, typed[string(words[4])].index)
	case Open:
		c.noteFile(b.A)
	case Integration:
		if b.A != nil && (b.A.Op != Named || !c.symbols[c.Names[b.A.Index].Text].assigned) {
			c.errorf(st.Pos, "INTEGRATION needs the name of an integrated variable")
		}
	case Logic:
		b.Words[0] = Keyword(c.operator(st, "S", "R", "I"))
	case Test:
		b.Test = &Expr{Op: relations[c.operator(st, "E", "NE", "L", "LE", "G", "GE")], A: b.A, B: b.B}
	case Gate:
		if _, ok := states[st.Operator]; !ok {
			c.operator(st, "U", "NU", "I", "NI", "FV", "FNV", "SE", "SNE", "SF", "SNF", "SV", "SNV", "LS", "LR", "M", "NM")
		}
		b.Test, _ = c.describe(st.Operator, func(Class) *Expr { return b.A })
		b.C = b.B
	case Count, Select:
		c.search(b, st)
	case Alter, Remove, Scan, Unlink:
		c.comparison(b, st)
	case Transfer:
		c.checkTransfer(b, st)
	case Preempt:
		c.needsExit(st, words[4], 2)
	case Funavail:
		c.needsExit(st, words[1], 2)
		c.needsExit(st, words[6], 7)
	}
	return b
}

// formOf allows for the blocks whose operands depend on a mode.
func (c *compiler) formOf(verb Verb, st *syntax.Statement) string {
	switch first := operandAt(st, 0); {
	case verb == Transfer && first.Word == "FN":
		return "K FN,F,q"
	case verb == Transfer && first.Word == "P":
		return "K P,E,q"
	case verb == Transfer && first.Word == "SBR":
		return "K SBR,B,E"
	case verb == Generate && c.Classic:
		return forms[verb].operands + ",c,c,c"
	case verb == Split && c.Classic:
		return forms[verb].operands + ",c"
	case verb == Gate && states[st.Operator] != "":
		if class := states[st.Operator]; class[len(class)-1] == 'B' {
			return "B,b"
		} else if st.Operator[0] == 'S' {
			return "S,b"
		}
	case verb == Terminate && st.Remark && len(st.Operands) == 1 && first.Expr != nil && first.Kind == syntax.Name:
		// Several words, the first of which has no value, are a comment.
		if s := c.symbols[first.Name]; s == nil || !s.assigned {
			return "c"
		}
	}
	return forms[verb].operands
}

func (c *compiler) operator(st *syntax.Statement, allowed ...string) string {
	if !slices.Contains(allowed, st.Operator) {
		c.errorf(st.Pos, "%s needs one of the operators %v before its operands", st.Verb, allowed)
	}
	return st.Operator
}

func (c *compiler) needsExit(st *syntax.Statement, word Keyword, exit int) {
	if word == "RE" && operandAt(st, exit).Expr == nil {
		c.errorf(st.Pos, "%s with RE needs operand %c, the block to send the transaction to", st.Verb, 'A'+rune(exit))
	}
}

// search compiles the test that COUNT and SELECT apply to each entity.
func (c *compiler) search(b *Block, st *syntax.Statement) {
	candidate := func(Class) *Expr { return &Expr{Op: Candidate} }
	if _, ok := states[st.Operator]; ok {
		b.Test, _ = c.describe(st.Operator, candidate)
		return
	}
	relation, ok := relations[st.Operator]
	if !ok {
		c.errorf(st.Pos, "%s needs a comparison such as LE, or a state such as NU, before its operands", st.Verb)
		return
	}
	b.Relation = relation
	if b.Test, ok = c.describe(operandAt(st, 4).Word, candidate); !ok {
		c.errorf(st.Pos, "%s %s needs a class of attribute, such as Q, as operand E", st.Verb, st.Operator)
	}
	if relation < Least {
		b.Test = &Expr{Op: relation, A: b.Test, B: b.D}
		if operandAt(st, 3).Expr == nil {
			c.errorf(st.Pos, "%s %s needs operand D, the value to compare with", st.Verb, st.Operator)
		}
	}
}

// comparison sets Test to the attribute by which a block picks members.
func (c *compiler) comparison(b *Block, st *syntax.Statement) {
	if st.Operator != "" {
		b.Relation = relations[st.Operator]
	}
	b.Test = map[Verb]*Expr{Alter: b.E, Remove: b.D, Scan: b.B, Unlink: b.D}[b.Verb]
	if b.Test = c.memberAttribute(b.Test); b.Verb == Scan {
		b.D = c.memberAttribute(b.D)
	}
	switch {
	case b.Test == nil && b.Relation >= Least:
		c.errorf(st.Pos, "%s %s needs an attribute to compare", st.Verb, st.Operator)
	case b.Verb == Alter && b.C != nil && (b.C.Op != Attribute || b.C.Class != P && b.C.Class != PR):
		c.errorf(st.Operands[2].Pos, "ALTER can change only PR or a parameter")
	case b.Verb == Scan && (b.D == nil) != (b.E == nil):
		c.errorf(st.Pos, "SCAN needs both the attribute to fetch (D) and the parameter to put it in (E), or neither")
	}
}

func (c *compiler) checkTransfer(b *Block, st *syntax.Statement) {
	hasB, hasC := operandAt(st, 1).Expr != nil, operandAt(st, 2).Expr != nil
	switch mode := b.Words[0]; {
	case c.Exact && st.Gap != nil:
	case !hasB && !hasC && st.Remark:
		c.errorf(st.Pos, "TRANSFER needs a block to go to, and a blank ends its operands: write TRANSFER ,OUT or TRANSFER .5,ONE,OTHER")
	case !hasB && !hasC:
		c.errorf(st.Pos, "TRANSFER needs a block to go to; a plain jump starts with a comma, as in TRANSFER ,OUT")
	case operandAt(st, 0).Expr == nil && (!hasB || hasC):
		c.errorf(st.Pos, "TRANSFER with no mode or probability takes one block, as in TRANSFER ,OUT")
	case (mode == "ALL" || mode == "PICK") && !hasB, (mode == "BOTH" || mode == "PICK") && !hasC:
		c.errorf(st.Pos, "TRANSFER %s needs two blocks", mode)
	case b.D != nil && b.A != nil && b.A.Op == Constant && b.A.Value == 0:
		c.errorf(st.Operands[0].Pos, "a comma parts the operands: write a probability with a point, as in 0.3")
	case b.D != nil && mode != "ALL":
		c.errorf(st.Operands[3].Pos, "only TRANSFER ALL has an operand D")
	}
}

// memberAttribute returns what an operand reads from a member of a chain or a group.
// Unless it is the member's own attribute or a BV, it gives the number of a parameter.
func (c *compiler) memberAttribute(e *Expr) *Expr {
	if e == nil || c.Classic || e.Op == Attribute && slices.Contains([]Class{P, PR, M1, MP, XN1, A1, BV}, e.Class) {
		return e
	}
	return &Expr{Op: Attribute, Class: P, A: e}
}
