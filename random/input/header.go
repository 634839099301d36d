package input

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// sampleRows is how many rows below the titles show what the columns hold.
const sampleRows = 60

// A table is the top of a file, and what that shows of its layout.
type table struct {
	separator rune   // 0 in a workbook
	top       []row  // none is empty
	valued    []bool // for each column, whether it holds values and not words
	header    *row   // nil if there is none
	units     *row   // a row of units below the header, or nil
	spaced    bool   // most rows are
	remarks   bool   // most rows start as a remark does
}

func topRows(rows iter.Seq2[row, error]) ([]row, error) {
	var top []row
	for r, err := range rows {
		if err != nil || len(top) == maxTitleRows+sampleRows {
			return top, err
		} else if !r.isAside() {
			top = append(top, r.clone())
		}
	}
	return top, nil
}

// newTable finds the header by its place or, if that one lacks the wanted name, as the
// fullest row that has it.
func newTable(top []row, separator rune, name string) table {
	t := table{separator: separator, top: top}
	t.spaced, t.remarks = t.mostly(func(r row) bool { return r.spaced }), t.mostly(row.isRemark)
	t.findValued()
	t.findHeader()
	if number, err := strconv.Atoi(name); t.columnNamed(name) >= 0 || name == "" || err == nil && number <= len(t.valued) {
		return t
	}
	named := t
	for i, r := range top[:min(len(top), maxTitleRows+1)] {
		fuller := named.header == t.header || r.filled() > named.header.filled()
		if fuller && (table{header: &r}).columnNamed(name) >= 0 {
			named.header, named.units = &top[i], nil
		}
	}
	return named
}

func (t *table) findValued() {
	var votes []int
	for _, r := range t.sample() {
		votes = append(votes, make([]int, max(0, len(r.cells)-len(votes)))...)
		texts := r.texts()
		hasValue := slices.ContainsFunc(texts, isValue) // a title has no vote
		for i, text := range texts {
			if isValue(text) {
				votes[i] += 2
			} else if hasValue && !isMissing(text) {
				votes[i]--
			}
		}
	}
	for _, v := range votes {
		t.valued = append(t.valued, v > 0)
	}
}

// findHeader takes the fullest row that has a word above a column of values, and no row of
// values above it. Of equals it takes the last, as a title comes first, unless that looks
// like a bad value.
func (t *table) findHeader() {
	top := t.top
	for i, r := range top[:min(len(top), maxTitleRows+1)] {
		words, values := 0, 0
		for column, valued := range t.valued {
			if valued && isWord(r.text(column)) {
				words++
			} else if valued && isValue(r.text(column)) {
				values++
			}
		}
		switch {
		case values > words && 2*r.filled() > t.sample()[0].filled() && !t.isPreamble(i):
			return
		case t.header == &top[max(i-1, 0)] && isRowOfUnits(r, *t.header):
			t.units = &top[i]
		case words == 0 && slices.Contains(t.valued, true):
		case t.header != nil && r.filled() == 1 && strings.ContainsAny(r.text(r.nextFilled(0)), digits):
		case t.header == nil || r.filled() > t.header.filled() || r.filled() == t.header.filled() && values == 0 && words > 0:
			t.header, t.units = &top[i], nil
		}
	}
}

// isPreamble reports whether a row such as "Exported,2024-03-14" stands above the header:
// it starts with a word, and a row of words alone, at least as full, soon follows.
func (t table) isPreamble(i int) bool {
	return t.header == nil && isWord(t.top[i].text(0)) && slices.ContainsFunc(t.top[i:min(i+10, len(t.top))], func(r row) bool {
		return r.filled() >= t.top[i].filled() && !slices.ContainsFunc(r.texts(), func(text string) bool { return !isWord(text) })
	})
}

// isRowOfUnits allows bare units only in a table of several columns. In a lone one, the
// row above "minutes" may be a title.
func isRowOfUnits(r, above row) bool {
	return slices.ContainsFunc(r.texts(), isWord) && !slices.ContainsFunc(r.texts(), func(text string) bool {
		bracketed := strings.HasPrefix(text, "(") || strings.HasPrefix(text, "[")
		return !isMissing(text) && !bracketed && (above.filled() == 1 || unitWord(strings.ToLower(text)) == 0 && !strings.Contains(text, ":mm"))
	})
}

// sample returns the rows that are least likely to be titles.
func (t table) sample() []row {
	return t.top[max(len(t.top)/3, len(t.top)-sampleRows):]
}

func (t table) mostly(holds func(row) bool) bool {
	n := 0
	for _, r := range t.sample() {
		if holds(r) {
			n++
		}
	}
	return 2*n > len(t.sample())
}

// body returns the rows of the top that are below the header.
func (t table) body() []row {
	return slices.DeleteFunc(slices.Clone(t.top), func(r row) bool { return r.line <= t.lastLineOfHeader() })
}

func (t table) lastLineOfHeader() int {
	if t.units != nil {
		return t.units.line
	} else if t.header != nil {
		return t.header.line
	}
	return 0
}

func (t table) heading(column int) string {
	if t.header == nil {
		return ""
	}
	return t.header.text(column)
}

func (t table) name(column int) string {
	return cmp.Or(t.heading(column), strconv.Itoa(t.number(column)))
}

// number counts columns from 1. The bar that opens each row of a Markdown table has no column before it.
func (t table) number(column int) int {
	if t.separator == '|' && t.heading(0) == "" && t.mostly(func(r row) bool { return r.text(0) == "" && r.text(len(r.cells)-1) == "" }) {
		return column
	}
	return column + 1
}

// matches returns the columns with the given name, spelled as closely as any is.
func (t table) matches(name string) (columns []int) {
	if t.header == nil || name == "" {
		return nil
	}
	for _, key := range nameKeys() {
		wanted := key(name)
		for i, heading := range t.header.texts() {
			if wanted != "" && key(heading) == wanted {
				columns = append(columns, i)
			}
		}
		if columns != nil {
			break
		}
	}
	return columns
}

func (t table) columnNamed(name string) int { return append(t.matches(name), -1)[0] }

// find returns the index of the column with a name or a number, or of the only one.
func (s *source) find(t table, name string) (int, error) {
	if len(t.top) == 0 {
		return 0, s.faultAt(0, "the file is empty")
	}
	name = strings.TrimSpace(name)
	first := t.top[0]
	if t.header != nil {
		first = *t.header
	}
	margin := 1 - t.number(0)
	shown := first.texts()[margin:min(len(first.cells), 30)]
	number, notNumber := strconv.Atoi(name)
	switch columns := t.matches(name); {
	case len(columns) == 1:
		return columns[0], nil
	case len(columns) > 1:
		return 0, s.faultAt(first.line, "two columns have this name; give its number, %d or %d", t.number(columns[0]), t.number(columns[1]))
	case notNumber == nil && 1 <= number && number <= max(len(t.valued), len(first.cells))-margin:
		return number - 1 + margin, nil
	case name == "" && first.filled() == 1 && t.mostly(func(r row) bool { return r.filled() == 1 }):
		return first.nextFilled(0), nil
	case name == "" && len(slices.DeleteFunc(slices.Clone(t.valued), func(valued bool) bool { return !valued })) == 1:
		return slices.Index(t.valued, true), nil
	case name == "":
		return 0, s.faultAt(0, "there are several columns, so one must be given by its name or number; line %d has %.40q", first.line, shown)
	case strings.ContainsRune(strings.Join(shown, ""), '\uFFFD'):
		return 0, s.faultAt(0, "no column is named %q, and the file is not UTF-8 text; save it as CSV UTF-8", name)
	case t.header == nil:
		return 0, s.faultAt(0, "no column is named %q, as there is no header in the first %d rows; line %d has %.40q, so give the column's number",
			name, maxTitleRows+1, first.line, shown)
	}
	return 0, s.faultAt(0, "no column is named %q in the first %d rows; line %d has %.40q", name, maxTitleRows+1, first.line, shown)
}
