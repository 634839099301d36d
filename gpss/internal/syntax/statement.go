package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tocher-sim/tocher/internal/spelling"
)

// MaxErrors is how many errors are collected before the rest of a file is skipped.
const MaxErrors = 200

// Options says how to read a program.
type Options struct {
	Classic bool // K5, XH1, LR2 and the like are attributes, not names
	Exact   bool // GPSS World's flaws are kept
}

type parser struct {
	scanner
	Options
	logical           bool // inside a BVARIABLE
	depth, operations int
	errors            []*Error
}

// Parse returns the statements of one file, up to END, and all their errors.
func Parse(file, text string, options Options) ([]*Statement, []*Error) {
	p := &parser{scanner: scanner{file: file, text: text}, Options: options}
	var statements []*Statement
	for len(p.errors) < MaxErrors && p.nextLine() {
		if p.blanks(); p.atComment() {
			continue
		}
		st := &Statement{Pos: p.pos()}
		p.depth, p.operations = 0, 0
		st.Broken = !p.attempt(func() { p.statement(st) })
		if p.inPLUS = false; st.Broken && st.Verb == "FUNCTION" {
			p.skipPoints()
		}
		if st.Verb != "" || st.Label != nil {
			statements = append(statements, st)
		}
		if st.Verb == "END" {
			break
		}
	}
	return statements, p.errors
}

func (p *parser) atComment() bool { return p.atEnd() || p.sees("*") }

// attempt runs parse, and keeps the error that it fails with, if any.
func (p *parser) attempt(parse func()) (ok bool) {
	defer func() {
		if v := recover(); v != nil {
			err, isError := v.(*Error)
			if !isError {
				panic(v)
			}
			p.errors = append(p.errors, err)
		}
	}()
	parse()
	return true
}

func (p *parser) statement(st *Statement) {
	var number *Expr
	for isDigit(p.peek()) {
		number = p.number()
		p.blanks()
	}
	if p.atComment() {
		return
	}
	p.verb(st)
	if st.Label == nil && definitions.has(st.Verb) {
		st.Label = number
	}
	if st.IsProcedure() {
		p.procedure(st)
		return
	}
	p.blanks()
	p.logical = st.Verb == "BVARIABLE"
	switch {
	case bare.has(st.Verb), st.Verb == "CONDUCT" && p.atEnd(),
		st.Verb == "TERMINATE" && p.peek() == utf8.RuneError:
		return
	case formulas.has(st.Verb):
		st.Operands = []Operand{{Expr: p.expression(1, true)}}
	case st.Verb == "INCLUDE" && !p.sees(`"`):
		p.unexpected("a file name in double quotes")
	default:
		p.auxiliary(st)
		p.operands(st)
	}
	p.remark(st)
	if st.Verb == "FUNCTION" {
		p.points(st)
	}
}

// verb takes the label, if any, and the verb. Only the list of verbs tells them apart.
func (p *parser) verb(st *Statement) {
	first := p.identifier()
	if p.peek() == utf8.RuneError {
		p.unexpected("a name")
	}
	afterFirst := p.cursor
	colon := p.accept(":")
	// A label with a colon may have a line to itself.
	for p.blanks(); colon && p.atComment() && !verbs.has(first.Name) && p.nextLine(); p.blanks() {
	}
	second := &Expr{Pos: p.pos(), Kind: Name, Name: p.word()}
	labelled := verbs.has(second.Name)
	switch {
	case verbs.has(first.Name) && !(labelled && unreserved.has(first.Name)):
		if (blocks + definitions).has(second.Name) && !unreserved.has(second.Name) && !p.sees("(") {
			st.Label = first
			panic(first.Errorf("%s and %s are both verbs, and a verb cannot be a name", first.Name, second.Name))
		}
		p.cursor, st.Verb = afterFirst, first.Name
	case labelled:
		st.Label, st.Verb, st.Pos = first, second.Name, second.Pos
		if p.numbered(first.Pos, first.Name) != nil {
			panic(first.Errorf("%s is an attribute, so it cannot be a label", first.Name))
		}
		return
	case second.Line != first.Line:
		p.cursor, st.Label = afterFirst, first
		panic(unknownVerb(first, &Expr{}, false))
	default:
		st.Label = first
		panic(unknownVerb(first, second, p.sees("&") || !p.endsField()))
	}
	st.Pos = first.Pos
}

func unknownVerb(first, second *Expr, secondIsOperand bool) *Error {
	words := []*Expr{second, first}
	if second.Name == "" || secondIsOperand {
		words = words[1:]
	}
	var near *Expr
	var verb string
	for _, w := range words {
		if gpssH.has(w.Name) {
			return w.Errorf("%s: %s", w.Name, NotGPSSH)
		}
		v := spelling.Nearest(w.Name, strings.Fields(string(verbs)))
		if v != "" && (near == nil || spelling.Distance([]rune(w.Name), []rune(v)) < spelling.Distance([]rune(near.Name), []rune(verb))) {
			near, verb = w, v
		}
	}
	if near != nil {
		return near.Errorf("unknown verb %s%s", near.Name, spelling.Suggest(near.Name, verb))
	}
	return first.Errorf("this line has no GPSS verb; if it is a comment, start it with ; or *")
}

// auxiliary takes the operator that comes between some verbs and their operands.
func (p *parser) auxiliary(st *Statement) {
	from := p.cursor
	word := p.word()
	spaced := p.blanks() || p.sees("(")
	switch {
	case needOperator.has(st.Verb) && word != "" && spaced,
		allowOperator.has(st.Verb) && relations.has(word) && spaced && !p.atEnd() && !p.sees(","):
		st.Operator = word
	default:
		p.cursor = from
	}
}

func (p *parser) operands(st *Statement) {
	// These list several entities, as in INITIAL X1,5/X2,7.
	listed := st.Verb == "INITIAL" || st.Verb == "STORAGE" && st.Label == nil
	for !p.afterOperands() {
		var o Operand
		if !p.sees(",") {
			o = p.operand(st, listed)
		}
		st.Operands = append(st.Operands, o)
		from := p.cursor
		if p.blanks(); listed && p.accept("/") {
			if len(st.Operands)%2 == 1 {
				st.Operands = append(st.Operands, Operand{})
			}
		} else if !p.accept(",") {
			p.cursor = from
			return
		}
		if gap := p.pos(); p.blanks() && p.text[gap.Offset+p.start-1] == ',' && !p.afterOperands() && !p.sees(",") {
			if st.Gap == nil {
				st.Gap = &gap
			}
			if p.Exact {
				st.Operands = append(st.Operands, Operand{})
			}
		}
	}
}

func (p *parser) afterOperands() bool {
	return p.atEnd() || p.sees("**") || p.sees("* ") || p.sees("//")
}

func (p *parser) operand(st *Statement, listed bool) (o Operand) {
	word, from := p.peekWord(), p.at
	if listed {
		o.Expr = p.expression(power, false)
		if pos := p.pos(); p.accept("-") {
			o.Expr = &Expr{Pos: pos, Kind: Operation, Name: "-", Args: []*Expr{o.Expr, p.primary(false)}}
		}
	} else {
		o.Expr = p.expression(1, st.Verb == "INTEGRATE" && len(st.Operands) == 0)
	}
	if strings.ToUpper(p.text[from:p.at]) == word {
		o.Word = word
	}
	switch {
	case p.accept("+"):
		o.Sign = 1
	case p.accept("-"):
		o.Sign = -1
	case p.Classic && st.Verb == "GENERATE" && len(st.Operands) >= 5:
		p.word() // a number of parameters and their type, such as 4PH
	}
	return o
}

// remark checks that what follows the operands is a comment, and not more of them.
func (p *parser) remark(st *Statement) {
	separated := p.blanks() || p.at > p.start && isBlank(rune(p.text[p.at-1]))
	if p.atEnd() || p.sees("**") || p.sees("//") {
		return
	}
	if !separated {
		p.unexpected("a comma or a blank")
	}
	st.Remark = true
	from := p.cursor
	if p.sees("(") && len(st.Operands) > 0 && st.Operands[len(st.Operands)-1].Word != "" {
		p.span(func(r rune) bool { return r == '(' || isBlank(r) })
		if p.number() != nil && p.sees(",") {
			p.cursor = from
			p.fail("put the call in parentheses, or remove the blank before its arguments")
		}
	}
	p.cursor = from
	p.operator()
	p.blanks()
	if p.number() != nil || p.at > from.at && strings.Contains(p.text[p.at:p.at+min(4, p.end-p.at)], "$") {
		if p.span(func(r rune) bool { return inName(r) || r == '$' }); p.blanks() && p.atEnd() || p.atEnd() || p.sees(",") {
			p.cursor = from
			p.fail("a blank ends the operands: use commas between them, parentheses around an expression, and ; before a comment")
		}
	}
}

// points takes the lines of x,y pairs that follow a FUNCTION.
func (p *parser) points(st *Statement) {
	n := 0
	if len(st.Operands) == 2 && st.Operands[1].Word != "" && strings.Contains("CDELM", st.Operands[1].Word[:1]) {
		n, _ = strconv.Atoi(st.Operands[1].Word[1:])
	}
	if n < 1 {
		panic(st.Errorf("FUNCTION needs an argument, then a type (C, D, E, L or M) with its number of points, as in RN1,C24"))
	}
	for p.nextPoints() {
		p.accept("/") // which some put at the start of a line, and not at the end of the one before
		p.blanks()
		for more := true; more && !p.atEnd(); p.blanks() {
			var point Point
			if !p.sees(",") {
				point.X = p.expression(power, false)
			}
			p.expect(",")
			p.blanks()
			point.Y = p.expression(power, false)
			st.Points = append(st.Points, point)
			if !p.endsField() && !p.sees("/") || p.sees(",") {
				p.unexpected(`"/" between two points`)
			}
			p.blanks()
			more = p.accept("/")
		}
	}
	if len(st.Points) != n {
		panic(st.Operands[1].Errorf("%s calls for %d points, but %d follow", st.Operands[1].Word, n, len(st.Points)))
	}
}

// nextPoints moves to the next line if it holds points, and past its line number.
func (p *parser) nextPoints() bool {
	from := p.cursor
	for p.nextLine() {
		if p.blanks(); p.atComment() {
			continue
		}
		start := p.cursor
		if p.span(isDigit) == "" || !p.blanks() || p.sees(",") {
			p.cursor = start
		}
		if r := p.peek(); isDigit(r) && !p.numbersDefinition() || p.seesNamedPoint() || strings.ContainsRune(".,-+(", r) || r == '/' && !p.sees("//") && !p.sees("/*") {
			return true
		}
		break
	}
	p.cursor = from
	return false
}

// seesNamedPoint reports whether a name that is no verb is next, and then a comma.
func (p *parser) seesNamedPoint() bool {
	from := p.cursor
	word := p.word()
	found := word != "" && !verbs.has(word) && p.sees(",")
	p.cursor = from
	return found
}

// numbersDefinition reports whether a number and a verb are next.
func (p *parser) numbersDefinition() bool {
	from := p.cursor
	p.span(isDigit)
	found := p.blanks() && verbs.has(p.word())
	p.cursor = from
	return found
}

func (p *parser) skipPoints() {
	for p.nextPoints() {
	}
}
