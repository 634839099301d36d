package machine

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

func (m *Machine) utility(e *compile.Expr) float64 {
	m.personal = true
	switch u := compile.Utility(e.Index); {
	case u == compile.DataType:
		return m.newText(m.dataType(e.Args[0]))
	case u == compile.Value:
		return m.leadingNumber(m.value(e.Args[0]))
	case u == compile.Find, u == compile.Length, u == compile.StringCompare:
		return float64(m.measureText(u, e.Args))
	case u < compile.OpenStream:
		return m.newText(m.buildText(u, e.Args))
	case u < compile.QueryXNExist:
		return m.callData(u, e.Args)
	case u < compile.DoCommand:
		return m.query(u, e.Args)
	default:
		return m.callControl(u, e.Args)
	}
}

// text evaluates e to a string. GPSS World writes a number with 16 digits.
func (m *Machine) text(e *compile.Expr) string {
	v := m.value(e)
	if text, ok := m.Text(v); ok {
		m.spend(len(text) / 64)
		return text
	}
	return strconv.FormatFloat(v+0, 'g', 16, 64)
}

func (m *Machine) dataType(e *compile.Expr) string {
	if (e.Op == compile.Named || e.Op == compile.Valued) && !m.names[e.Index].set {
		return "UNSPECIFIED"
	}
	switch v := m.value(e); {
	case isUnspecified(v):
		return "UNSPECIFIED"
	case math.IsNaN(v):
		return "STRING"
	case v == math.Trunc(v) && math.Abs(v) <= math.MaxInt32:
		return "INTEGER"
	}
	return "REAL"
}

var numberAtStart = regexp.MustCompile(`^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(,\d)?`)

// numberAtStartOf returns the number that a text starts with, or else 0. It is plain if
// there is one, and it does not end at what may be a decimal comma.
func numberAtStartOf(text string) (number float64, plain bool) {
	match := numberAtStart.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	number, _ = strconv.ParseFloat(match[1], 64) // which is infinite if it is too large
	return number, match[2] == ""
}

// leadingNumber is VALUE.
func (m *Machine) leadingNumber(v float64) float64 {
	if number, ok := m.numberIn(v); ok || isUnspecified(v) {
		return m.toNumber(number)
	}
	text := m.format(v)
	number, plain := numberAtStartOf(text)
	if !plain && m.Doubt == "" && numberAtStart.MatchString(text) {
		m.Doubt = fmt.Sprintf("VALUE reads %.40q as %v, as in GPSS World: if that is a decimal comma, write a point.", text, number)
	}
	return m.finite(number)
}

func (m *Machine) measureText(u compile.Utility, args []*compile.Expr) int {
	first := m.text(args[0])
	if u == compile.Length {
		return utf8.RuneCountInString(first)
	}
	second := m.text(args[1])
	if u == compile.StringCompare {
		return strings.Compare(first, second)
	}
	if before, _, found := strings.Cut(second, first); found {
		return utf8.RuneCountInString(before) + 1
	}
	return 0
}

func (m *Machine) buildText(u compile.Utility, args []*compile.Expr) string {
	if u == compile.Catenate || u == compile.PolyCatenate {
		var joined strings.Builder
		for _, arg := range args {
			joined.WriteString(m.text(arg))
			m.checkLength(float64(joined.Len()))
		}
		return joined.String()
	}
	text := m.text(args[0])
	switch u {
	case compile.Align, compile.Place:
		insert, source, offset := []rune(text), []rune(m.text(args[1])), m.integer(args[2])
		if u == compile.Align {
			offset -= len(insert) - 1
		}
		return m.overwrite(source, insert, offset-1)
	case compile.Copies:
		count := max(0, m.integer(args[1]))
		m.checkLength(float64(len(text)) * float64(count))
		return strings.Repeat(text, count)
	case compile.Left:
		return excerptOf(text, 0, m.integer(args[1]))
	case compile.Right:
		count := m.integer(args[1])
		return excerptOf(text, utf8.RuneCountInString(text)-count, count)
	case compile.Substring:
		return excerptOf(text, m.integer(args[1])-1, m.integer(args[2]))
	case compile.Lowercase:
		return strings.ToLower(text)
	case compile.Uppercase:
		return strings.ToUpper(text)
	case compile.Trim:
		return strings.Clone(strings.Trim(text, " \t"))
	case compile.Word:
		if words, n := strings.Fields(text), m.integer(args[1]); n >= 1 && n <= len(words) {
			return strings.Clone(words[n-1])
		}
		return ""
	}
	return text
}

// excerptOf returns up to count characters, after the first skip.
func excerptOf(text string, skip, count int) string {
	runes := []rune(text)
	runes = runes[min(max(skip, 0), len(runes)):]
	return string(runes[:min(max(count, 0), len(runes))])
}

// overwrite puts insert at an index of source, which grows by blanks. What falls before the start is lost.
func (m *Machine) overwrite(source, insert []rune, at int) string {
	if at < 0 {
		insert, at = insert[min(-at, len(insert)):], 0
	}
	m.checkLength(float64(at + len(insert)))
	for len(source) < at+len(insert) {
		source = append(source, ' ')
	}
	copy(source[at:], insert)
	return string(source)
}
