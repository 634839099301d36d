package input

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// withoutRepeats leaves out the rows that repeat the header or a title, as in files pasted together.
func (s *source) withoutRepeats(t table, rows iter.Seq2[row, error], value int) iter.Seq2[row, error] {
	// A byte-order mark in the middle of a file keeps the quotes on the cell after it.
	key := func(r row) string {
		return strings.TrimRight(sheet.Plain(strings.ReplaceAll(strings.Join(r.texts(), "|"), `"`, "")), "|")
	}
	above := map[string]bool{}
	for _, r := range t.top {
		if r.line <= t.lastLineOfHeader() {
			above[key(r)] = true
		}
	}
	return func(yield func(row, error) bool) {
		for r, err := range rows {
			text := r.text(value)
			if err == nil && r.line > t.lastLineOfHeader() && (text == "" || !isDigit(text[0])) && above[key(r)] {
				s.repeats = append(s.repeats, r.line)
			} else if !yield(r, err) {
				return
			}
		}
		if len(s.repeats) > 0 {
			s.note("left out rows that repeat the header or a title: %d, the first on line %d", len(s.repeats), s.repeats[0])
		}
	}
}

var remarkPattern = regexp.MustCompile(`(?i)^[*_]*((data )?sources?|notes?) ?:`)

func (r row) isRemark() bool {
	text := r.text(r.nextFilled(0))
	return text != "" && !isDigit(text[0]) && hasColon(text) && remarkPattern.MatchString(text)
}

// dataRows gives the rows below the header, less asides and last rows that start with Source:
// or Note:. Those are kept if such a row is also among the data, as a column may be filled in so.
func (s *source) dataRows(t table, rows iter.Seq2[row, error]) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var held []row
		started, amongData := false, false
		for r, err := range rows {
			if err == nil && (r.line <= t.lastLineOfHeader() || r.isAside()) {
				continue
			}
			remark := err == nil && !amongData && r.isRemark()
			if remark && started && len(held) < maxTitleRows {
				held = append(held, row{r.line, slices.Clone(r.cells)})
				continue
			}
			for _, h := range held {
				if !yield(h, nil) {
					return
				}
			}
			started, amongData, held = true, amongData || remark || held != nil, nil
			if !yield(r, err) {
				return
			}
		}
		for _, r := range held {
			s.note("left out line %d, a remark below the table (%.40q)", r.line, r.text(r.nextFilled(0)))
		}
	}
}
