package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A row is one line of a table.
type row struct {
	line   int
	cells  []Cell
	spaced bool // commas divide it, and each has a space after it
}

func (r row) clone() row {
	r.cells = slices.Clone(r.cells)
	return r
}

// text returns the tidied text of a cell, or "" beyond the end of the row.
func (r row) text(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return tidy(r.cells[i].Text)
}

func (r row) texts() []string {
	texts := make([]string, len(r.cells))
	for i := range texts {
		texts[i] = r.text(i)
	}
	return texts
}

// nextFilled returns the index of the first cell from i on that is not empty, or -1.
func (r row) nextFilled(i int) int {
	for ; i < len(r.cells); i++ {
		if r.text(i) != "" {
			return i
		}
	}
	return -1
}

func (r row) filled() int {
	n := 0
	for i := r.nextFilled(0); i >= 0; i = r.nextFilled(i + 1) {
		n++
	}
	return n
}

// isAside reports whether a row is empty, a comment, Excel's line that names the separator, or a rule or a fence of Markdown.
func (r row) isAside() bool {
	first := r.nextFilled(0)
	if first < 0 {
		return true
	}
	text := r.text(first)
	remark := strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "sep=")
	return remark && r.filled() == 1 || strings.HasPrefix(text, "```") || len(text) >= 3 && strings.Trim(text, "-=:") == "" && !strings.ContainsAny(strings.Join(r.texts(), ""), digits)
}

// tidy makes wide characters narrow, and all spaces and minus signs plain. It leaves
// superscripts alone, since 11² is 11 with a footnote and not 112.
func tidy(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			text = strings.Map(plainRune, width.Fold.String(text))
			break
		}
	}
	return strings.TrimSpace(text)
}

func plainRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	case r == '−':
		return '-'
	case r == 'µ': // the micro sign, for the Greek letter
		return 'μ'
	}
	return r
}

func isMissing(text string) bool {
	return text == "" || !isDigit(text[0]) && slices.ContainsFunc(
		[]string{"-", "–", "—", "na", "n/a", "#n/a", "nan", "nat", "null", "none"},
		func(word string) bool { return strings.EqualFold(text, word) })
}

// isValue reports whether text is spelled like a number, a duration or a date.
func isValue(text string) bool {
	if !strings.ContainsAny(text, digits) || len(text) > maxCell {
		return false
	}
	if isNumber(text) {
		return true
	}
	reader := source{options: Options{Clock: HoursMinutes}}
	_, err := reader.parseDuration(cell{text: text})
	return err == nil || err.(*Error).Option != "" || isTimeOfDay(text) || isDate(text)
}

// isWord reports whether text could be a heading.
func isWord(text string) bool {
	return !isMissing(text) && strings.IndexFunc(text, unicode.IsLetter) >= 0 && !isValue(text) &&
		!strings.HasSuffix(text, "!") && !strings.EqualFold(text, "inf") // #VALUE! and inf are bad values
}

const digits = "0123456789"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func allDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }
