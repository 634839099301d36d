package input

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// This file tells the rows of data from the text around them, which in files that were
// pasted together also stands between them.

var remarkPattern = regexp.MustCompile(`(?i)^[*_(\[]*(((data )?sources?|notes?|quelle|fuente|fonte|bron) ?:|©|copyright )`)

// opening returns the text that a row starts with, unless that starts with a digit.
func (r row) opening() string {
	if text := r.text(r.nextFilled(0)); text != "" && !isDigit(text[0]) {
		return text
	}
	return ""
}

// isRemark makes a quick test first, since it is asked of every row.
func (r row) isRemark() bool {
	text := r.opening()
	return (hasColon(text) || strings.Contains(text, "©") || strings.HasPrefix(text, "Copyright ")) && remarkPattern.MatchString(text)
}

// key is the same for a row and its repeat. A byte-order mark in the middle of a file keeps
// the quotes on the cell after it.
func (r row) key() string {
	return strings.TrimRight(sheet.Plain(strings.ReplaceAll(strings.Join(r.texts(), "|"), `"`, "")), "|")
}

// isProse reports whether a row has the shape of a sentence, and not that of the table's rows.
func (t table) isProse(r row) bool {
	return r.filled() == 1 || r.spaced && !t.spaced || len(t.valued) > 0 && t.valued[0] && strings.Contains(r.text(0), " ") && isWord(r.text(0))
}

// dataRows gives the rows below the header, less asides, repeats of the header and its titles,
// and remarks. A remark that has the shape of data is left out only at the end of a file, and
// only if none is among the data, as a column may be filled in so. The same goes for a row that
// starts as a title does, such as "Exported,2024-03-14" with another date.
func (s *source) dataRows(t table, rows iter.Seq2[row, error], value int) iter.Seq2[row, error] {
	above, titles := map[string]bool{}, map[string]bool{}
	for _, r := range t.top {
		if r.line <= t.lastLineOfHeader() {
			above[r.key()] = true
			titles[r.opening()] = r.opening() != "" && r.line < t.header.line
		}
	}
	return func(yield func(row, error) bool) {
		var held []row
		var repeats []int
		started, amongData := false, false
		leaveOut := func(remarks ...row) {
			for _, r := range remarks {
				if s.skipped = append(s.skipped, r.line); len(s.skipped)-len(repeats) <= maxNotes {
					s.note("left out line %d, a remark (%.40q)", r.line, r.text(r.nextFilled(0)))
				}
			}
		}
		for r, err := range rows {
			text, remark, title := r.text(value), r.isRemark(), titles[r.opening()]
			switch {
			case err != nil:
			case r.line <= t.lastLineOfHeader() || r.isAside():
				continue
			case (text == "" || !isDigit(text[0]) || title) && above[r.key()]:
				leaveOut(held...)
				held, repeats, s.skipped = nil, append(repeats, r.line), append(s.skipped, r.line)
				continue
			case remark && t.isProse(r):
				leaveOut(r)
				continue
			case (remark || title) && started && !amongData && len(held) < maxTitleRows:
				held = append(held, r.clone())
				continue
			}
			started, amongData = true, amongData || remark || held != nil
			for _, h := range held {
				if !yield(h, s.refuseCitation(t, h, value)) {
					return
				}
			}
			if held = nil; err == nil {
				err = s.refuseCitation(t, r, value)
			}
			if !yield(r, err) {
				return
			}
		}
		leaveOut(held...)
		if more := len(s.skipped) - len(repeats) - maxNotes; more > 0 {
			s.note("left out %d more remarks", more)
		}
		if len(repeats) > 0 {
			s.note("left out rows that repeat the header or a title: %d, the first on line %d", len(repeats), repeats[0])
		}
		slices.Sort(s.skipped)
	}
}

// refuseCitation refuses a row such as "Office for Statistics, 2024", whose value may be a year.
func (s *source) refuseCitation(t table, r row, value int) error {
	year := strings.TrimSuffix(r.text(value), ".")
	if len(year) != 4 || year < "1900" || year > "2099" || !allDigits(year) || r.opening() == "" || !(t.isProse(r) || r.isRemark() && !t.remarks) {
		return nil
	}
	return s.faultAt(r.line, "%.40q and %q look like a title or a remark with its year; delete the row or, if it is data, write it like the others",
		r.opening(), r.text(value))
}
