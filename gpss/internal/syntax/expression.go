package syntax

import (
	"strconv"
	"strings"
)

// MaxDepth limits the nesting of expressions and of PLUS statements, and
// MaxOperators the length of one expression.
const (
	MaxDepth     = 200
	MaxOperators = 1000
)

// operators has the longer spellings first.
var operators = []struct {
	spelling, name string
	precedence     int
}{
	{"'OR'", "|", 1}, {"|", "|", 1}, {"'AND'", "&", 2}, {"&", "&", 2},
	{"'NE'", "!=", 3}, {"!=", "!=", 3}, {"/=", "!=", 3}, {"<>", "!=", 3}, {"'E'", "=", 3}, {"==", "=", 3}, {"=", "=", 3},
	{"'LE'", "<=", 4}, {"<=", "<=", 4}, {"'GE'", ">=", 4}, {">=", ">=", 4}, {"'L'", "<", 4}, {"<", "<", 4}, {"'G'", ">", 4}, {">", ">", 4},
	{"+", "+", 5}, {"-", "-", 5}, {"@", "@", 6}, {"#", "#", 7}, {"*", "#", 7}, {"/", "/", 7}, {`\`, `\`, 7}, {"^", "^", power},
}

const power = 8

func (p *parser) deeper() {
	if p.depth++; p.depth > MaxDepth {
		p.fail("this is nested more than %d deep", MaxDepth)
	}
}

// expression parses operators that bind at least as tightly as least. Unless it
// is spaced, a blank ends it.
func (p *parser) expression(least int, spaced bool) *Expr {
	p.deeper()
	left := p.unary(spaced)
	for {
		from := p.cursor
		if spaced {
			p.blanks()
		}
		pos := p.pos()
		name, precedence := p.operator()
		// A sign at the end of a field is a mode, as in ASSIGN 1+,5.
		if precedence < least || !spaced && precedence == 5 && p.endsField() {
			p.cursor = from
			p.depth--
			return left
		}
		if p.operations++; p.operations > MaxOperators {
			p.fail("this statement has more than %d operators", MaxOperators)
		}
		if precedence < power {
			precedence++
		}
		left = &Expr{Pos: pos, Kind: Operation, Name: name, Args: []*Expr{left, p.expression(precedence, spaced)}}
	}
}

func (p *parser) endsField() bool { return p.atEnd() || p.sees(",") || isBlank(p.peek()) }

func (p *parser) operator() (name string, precedence int) {
	if !p.sees("**") && !p.sees("//") && !p.sees("/*") {
		for _, op := range operators {
			if p.acceptFolded(op.spelling) {
				return op.name, op.precedence
			}
		}
	}
	return "", 0
}

func (p *parser) unary(spaced bool) *Expr {
	if spaced {
		p.blanks()
	}
	switch pos := p.pos(); {
	case p.accept("-"):
		e := p.expression(power, spaced)
		if e.Kind == Number {
			return &Expr{Pos: pos, Value: -e.Value}
		}
		return &Expr{Pos: pos, Kind: Operation, Name: "-", Args: []*Expr{{Pos: pos}, e}}
	case p.accept("+"):
		return p.expression(power, spaced)
	case p.accept("~"), p.acceptFolded("'NOT'"):
		return &Expr{Pos: pos, Kind: Operation, Name: "=", Args: []*Expr{p.expression(power, spaced), {Pos: pos}}}
	}
	return p.primary(spaced)
}

func (p *parser) primary(spaced bool) *Expr {
	if e := p.number(); e != nil {
		return e
	}
	pos := p.pos()
	switch {
	case p.accept("("):
		e := p.expression(1, true)
		p.expect(")")
		return e
	case p.sees(`"`):
		return &Expr{Pos: pos, Kind: String, Name: p.quoted()}
	case p.accept("*"):
		if p.endsField() || p.sees("+") || p.sees("-") {
			return &Expr{Pos: pos, Kind: Here}
		}
		return p.indirect()
	}
	word := p.word()
	if word == "" {
		p.unexpected("a number, a name or an attribute")
	}
	if e := p.attribute(pos, word); e != nil {
		if e.Name == "MX" || e.Name == "MH" || e.Name == "ML" || e.Name == "MB" && p.sees("(") {
			p.expect("(")
			e.Args = append(e.Args, p.list(")")...)
		}
		return e
	}
	from := p.cursor
	if spaced {
		p.blanks()
	}
	switch {
	case p.accept("("):
		if classes.has(word) || typedClasses.has(word) {
			panic(pos.Errorf("%s(...): %s", word, NotGPSSH))
		}
		return &Expr{Pos: pos, Kind: Call, Name: word, Args: p.list(")")}
	case p.accept("["):
		return &Expr{Pos: pos, Kind: Element, Name: word, Args: p.list("]")}
	}
	p.cursor = from
	return &Expr{Pos: pos, Kind: Name, Name: word}
}

func (p *parser) list(closer string) (items []*Expr) {
	if p.blanks(); p.accept(closer) {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		items = append(items, p.expression(1, true))
		p.blanks()
	}
	p.expect(closer)
	return items
}

// numbered returns the attribute that a word such as Q5 or M1 is, or nil.
func (p *parser) numbered(pos Pos, word string) *Expr {
	if plainAttributes.has(word) {
		return &Expr{Pos: pos, Kind: Attribute, Name: word}
	}
	class := strings.TrimRightFunc(word, isDigit)
	n, err := strconv.ParseFloat(word[len(class):], 64)
	switch {
	case err != nil:
		return nil
	case class == "K" && p.Classic:
		return &Expr{Pos: pos, Value: n}
	case classes.has(class), logicalClasses.has(class) && (p.Classic || p.logical), typedClasses.has(class) && p.Classic:
		return &Expr{Pos: pos, Kind: Attribute, Name: class, Args: []*Expr{{Pos: pos, Value: n}}}
	}
	return nil
}

// attribute parses the rest of an attribute that starts with word, or returns nil.
func (p *parser) attribute(pos Pos, word string) *Expr {
	isClass := classes.has(word) || logicalClasses.has(word) || typedClasses.has(word) && word != "K"
	switch {
	case p.sees("$") && !isClass:
		panic(pos.Errorf("%s is not a class of attribute", word))
	case p.accept("$"):
		return &Expr{Pos: pos, Kind: Attribute, Name: word, Args: []*Expr{p.identifier()}}
	case isClass && p.accept("*"):
		return &Expr{Pos: pos, Kind: Attribute, Name: word, Args: []*Expr{p.indirect()}}
	}
	return p.numbered(pos, word)
}

// identifier takes the name or number of an entity.
func (p *parser) identifier() *Expr {
	if e := p.number(); e != nil {
		return e
	}
	e := &Expr{Pos: p.pos(), Kind: Name, Name: p.word()}
	if e.Name == "" {
		p.unexpected("a name")
	}
	return e
}

// indirect parses what follows the * of an indirect address.
func (p *parser) indirect() *Expr {
	p.deeper()
	defer func() { p.depth-- }()
	named := p.accept("$")
	id := p.identifier()
	if id.Kind == Name && !named {
		if e := p.attribute(id.Pos, id.Name); e != nil {
			return e
		}
	}
	return &Expr{Pos: id.Pos, Kind: Attribute, Name: "P", Args: []*Expr{id}}
}
