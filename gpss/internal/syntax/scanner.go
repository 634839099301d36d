package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A cursor is a place in the text, to go back to.
type cursor struct {
	at         int
	line       int
	start, end int // of the line
}

type scanner struct {
	cursor
	file, text string
	inPLUS     bool // line ends and /* */ are blanks
}

func (s *scanner) pos() Pos { return Pos{s.file, s.line, s.text[s.start:s.end], s.at - s.start} }

// fail abandons the statement. The parser recovers, and goes on with the next.
func (s *scanner) fail(format string, args ...any) { panic(s.pos().Errorf(format, args...)) }

// rest returns what is left of the line.
func (s *scanner) rest() string { return s.text[s.at:s.end] }

func (s *scanner) peek() rune {
	if s.at == s.end {
		return '\n'
	}
	r, _ := utf8.DecodeRuneInString(s.rest())
	return r
}

// nextLine moves to the start of the next line, if there is one.
func (s *scanner) nextLine() bool {
	if s.line > 0 && s.end == len(s.text) {
		s.at = s.end
		return false
	}
	if s.line > 0 {
		s.start = s.end + 1
	}
	s.at, s.end = s.start, len(s.text)
	if n := strings.IndexByte(s.rest(), '\n'); n >= 0 {
		s.end = s.start + n
	}
	s.line++
	return true
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func inName(r rune) bool  { return unicode.IsLetter(r) || isDigit(r) || r == '_' || unicode.IsMark(r) }

func (s *scanner) span(in func(rune) bool) string {
	rest := s.rest()
	n := len(rest) - len(strings.TrimLeftFunc(rest, in))
	s.at += n
	return rest[:n]
}

// blanks skips blanks, and reports whether there were any.
func (s *scanner) blanks() bool {
	from := s.at
	for s.span(isBlank); s.inPLUS; s.span(isBlank) {
		if s.accept("/*") {
			s.skipComment()
		} else if s.at < s.end || !s.nextLine() {
			break
		}
	}
	return s.at > from
}

func (s *scanner) skipComment() {
	for opened := s.pos(); ; {
		if n := strings.Index(s.rest(), "*/"); n >= 0 {
			s.at += n + 2
			return
		}
		if !s.nextLine() {
			panic(opened.Errorf("this comment has no */"))
		}
	}
}

func (s *scanner) sees(text string) bool { return strings.HasPrefix(s.rest(), text) }

func (s *scanner) accept(text string) bool {
	found := s.sees(text)
	if found {
		s.at += len(text)
	}
	return found
}

// acceptFolded is accept for an operator. It may be in any case, and have the curled quotes of a word processor.
func (s *scanner) acceptFolded(operator string) bool {
	rest := s.rest()
	for _, want := range operator {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '‘' || r == '’' {
			r = '\''
		}
		if unicode.ToUpper(r) != want {
			return false
		}
		rest = rest[size:]
	}
	s.at = s.end - len(rest)
	return true
}

func (s *scanner) expect(text string) {
	if s.blanks(); !s.accept(text) {
		s.unexpected(strconv.Quote(text))
	}
}

func (s *scanner) unexpected(wanted string) {
	switch r := s.peek(); r {
	case '\n':
		s.fail("expected %s, but the line ends", wanted)
	case utf8.RuneError:
		s.fail("this text is not UTF-8: give the file's encoding, as in --encoding windows-1251")
	case '±':
		s.fail("write a mean and its half-range with a comma, as in 10,5")
	case '%':
		s.fail("write a probability as a fraction, as in 0.3, and a remainder with @")
	case '“', '”', '„', '«', '–', '—', '−':
		s.fail("%c comes from a word processor: write a plain \" or -", r)
	case '&':
		s.fail("%s", "an &variable: "+NotGPSSH)
	default:
		s.fail("expected %s, but found %q", wanted, string(r))
	}
}

// atEnd reports whether nothing but a comment is left of the line.
func (s *scanner) atEnd() bool { return s.at == s.end || s.sees(";") }

// word takes a name, in capitals, or returns "".
func (s *scanner) word() string {
	if !unicode.IsLetter(s.peek()) {
		return ""
	}
	return strings.ToUpper(s.span(inName))
}

func (s *scanner) peekWord() string {
	from := s.cursor
	word := s.word()
	s.cursor = from
	return word
}

var numeral = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// number takes a number, or returns nil.
func (s *scanner) number() *Expr {
	if r := s.peek(); !isDigit(r) && r != '.' {
		return nil
	}
	text := numeral.FindString(s.rest())
	if text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		s.fail("this number is too large")
	}
	e := &Expr{Pos: s.pos(), Value: value}
	s.at += len(text)
	return e
}

// quoted takes a string whose opening quote is next.
func (s *scanner) quoted() string {
	var text strings.Builder
	for s.accept(`"`) {
		n := strings.IndexByte(s.rest(), '"')
		if n < 0 {
			s.fail("this string has no closing quote")
		}
		text.WriteString(s.rest()[:n])
		if s.at += n + 1; s.sees(`"`) {
			text.WriteByte('"')
		}
	}
	return text.String()
}
