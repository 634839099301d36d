package syntax

// procedure parses a PLUS procedure from its name on.
func (p *parser) procedure(st *Statement) {
	p.inPLUS = true
	p.blanks()
	st.Label = p.identifier()
	from := p.cursor
	if p.attempt(func() {
		p.expect("(")
		for _, name := range p.names(p.list(")")) {
			st.Operands = append(st.Operands, Operand{Expr: name})
		}
		st.Body = p.step()
	}) {
		p.inPLUS = false
		return
	}
	p.cursor = from
	p.skipBody()
	p.inPLUS = false
}

// skipBody passes over a procedure that is wrong, up to its last END.
func (p *parser) skipBody() {
	for depth := 0; p.at < len(p.text); p.blanks() {
		switch word := p.word(); {
		case word == "BEGIN":
			depth++
		case word == "END":
			if depth--; depth <= 0 {
				return
			}
		case word != "":
		case depth == 0 && p.sees(";"):
			return
		case p.accept(`"`):
			p.span(func(r rune) bool { return r != '"' })
			p.accept(`"`)
		case p.at < p.end:
			p.at++
		}
	}
}

func (p *parser) names(list []*Expr) []*Expr {
	for _, e := range list {
		if e.Kind != Name {
			panic(e.Errorf("expected a name that is not an attribute"))
		}
	}
	return list
}

func (p *parser) keyword(word string) bool {
	from := p.cursor
	if p.blanks(); p.word() == word {
		return true
	}
	p.cursor = from
	return false
}

func (p *parser) step() *Step {
	p.deeper()
	defer func() { p.depth-- }()
	p.blanks()
	p.operations = 0
	from := p.cursor
	s := &Step{Pos: p.pos(), Keyword: p.word()}
	switch s.Keyword {
	case "BEGIN":
		for !p.keyword("END") {
			if p.blanks(); p.at == len(p.text) {
				panic(s.Errorf("this BEGIN has no END"))
			}
			s.Steps = append(s.Steps, p.step())
		}
		p.span(isBlank)
		p.accept(";")
	case "IF", "WHILE":
		s.Exprs = []*Expr{p.expression(1, true)}
		want := map[string]string{"IF": "THEN", "WHILE": "DO"}[s.Keyword]
		if p.blanks(); !p.keyword(want) {
			p.unexpected(want)
		}
		if s.Steps = []*Step{p.step()}; s.Keyword == "IF" && p.keyword("ELSE") {
			s.Steps = append(s.Steps, p.step())
		}
	case "TEMPORARY", "GOTO":
		if s.Keyword == "TEMPORARY" && p.keyword("MATRIX") {
			s.Keyword, s.Exprs = "MATRIX", p.list(";")
			break
		}
		if s.Exprs = p.names(p.list(";")); s.Keyword == "GOTO" && len(s.Exprs) != 1 {
			panic(s.Errorf("GOTO needs one label"))
		}
	case "RETURN":
		if s.Exprs = p.list(";"); len(s.Exprs) > 1 {
			panic(s.Errorf("RETURN takes one value at most"))
		}
	default:
		p.cursor = from
		p.simpleStep(s)
	}
	return s
}

// simpleStep parses an empty statement, a label, an assignment or a call.
func (p *parser) simpleStep(s *Step) {
	if p.accept(";") {
		s.Keyword = "BEGIN"
		return
	}
	target := p.primary(true)
	s.Exprs = []*Expr{target}
	switch p.blanks(); {
	case target.Kind == Name && p.accept(":"):
		s.Keyword = ":"
		return
	case target.Kind == Call:
		s.Keyword = ""
	case target.Kind == Name || target.Kind == Element:
		p.expect("=")
		s.Keyword, s.Exprs = "=", append(s.Exprs, p.expression(1, true))
	default:
		panic(s.Errorf("only a name or a matrix element can be assigned to"))
	}
	p.expect(";")
}
