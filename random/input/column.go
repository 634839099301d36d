package input

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tocher-sim/tocher/internal/sheet"
)

const (
	maxFile      = 256 << 20
	maxLine      = 1 << 20
	maxRows      = 5_000_000
	maxCell      = 100
	maxTitleRows = 100
	maxGroups    = 1000
	maxNotes     = 10 // of one kind
)

// A Column holds the cells under one name. Its methods interpret them.
type Column struct {
	*source
	group string
	rows  []int // the cells of a group, or nil for all
}

// A source is a whole column. Its spellings are settled once, for all its groups.
type source struct {
	file, sheet, name string
	options           Options
	separator         rune // 0 in a workbook
	heading           heading

	cells  []cell // never empty
	dates  []cell // the date beside each, if the cells are times of day and a column has it
	groups []string
	hole   int // the first line at which a value may be missing, or 0
	notes  []string

	skipped []int // the lines of remarks, and of repeats of the header or a title

	// dateDoubt is why the dates beside the cells cannot be told, which matters only to times.
	dateDoubt error
	dateName  string
	usedDates atomic.Bool

	amounts func() ([]float64, error)
	moments func() (moments, error)
}

type cell struct {
	text   string
	line   int
	group  uint16 // an index of source.groups
	number bool   // as in [Cell]
	apart  bool   // its row starts with an empty cell, or follows the only empty row
}

// Name returns the name that found the column, or else its heading or its number. For one of
// the [Column.Groups], it is the value that its rows share.
func (c *Column) Name() string { return cmp.Or(c.group, c.name) }

// Notes says which rows with something in them were left out, and why, and what was
// taken from the heading or from another column.
func (c *Column) Notes() []string {
	notes := slices.Clone(c.notes)
	if c.usedDates.Load() {
		notes = append(notes, fmt.Sprintf("took the dates from column %.40q", c.dateName))
	}
	return notes
}

// Groups returns a column for each value of [Options.By], in order of first appearance.
// They share one time 0. With no By, the only group is the column itself.
func (c *Column) Groups() []*Column {
	if c.groups == nil || c.rows != nil {
		return []*Column{c}
	}
	groups := make([]*Column, len(c.groups))
	for i, name := range c.groups {
		groups[i] = &Column{source: c.source, group: name}
	}
	for i, at := range c.cells {
		groups[at.group].rows = append(groups[at.group].rows, i)
	}
	return slices.DeleteFunc(groups, func(g *Column) bool { return g.rows == nil })
}

// own returns a copy of those of the whole column's values that belong to c.
func own[T any](c *Column, all []T) []T {
	if c.rows == nil || all == nil {
		return slices.Clone(all)
	}
	values := make([]T, len(c.rows))
	for i, row := range c.rows {
		values[i] = all[row]
	}
	return values
}

// columns are the indices of those that are read, or -1.
type columns struct{ value, date, group int }

func (s *source) read(t table, rows iter.Seq2[row, error]) (*Column, error) {
	value, err := s.find(t, s.name)
	if err != nil {
		return nil, err
	}
	if t.columnNamed(s.name) < 0 {
		if s.name = t.name(value); t.header != nil && t.header.line > t.top[0].line {
			s.note("took line %d for the header, and what is above it for titles", t.header.line)
		}
	}
	s.readHeading(t, value)
	wanted := columns{value: value, group: -1}
	if wanted.date, err = s.findDates(t, value); err != nil {
		return nil, err
	}
	s.dateName = t.name(wanted.date)
	if s.options.By != "" {
		if wanted.group, err = s.find(t, s.options.By); err != nil {
			return nil, err
		}
	}
	labels, err := s.readRows(t, s.dataRows(t, rows, value), wanted)
	if err != nil {
		return nil, err
	}
	if err := s.keepData(s.summaryRows(labels)); err != nil {
		return nil, err
	}
	if len(s.cells) == 0 {
		return nil, s.faultAt(t.lastLineOfHeader(), "there are no values below the header")
	}
	if s.hole == 0 && len(t.valued) == 1 {
		s.findHole(t.lastLineOfHeader())
	}
	s.amounts, s.moments = sync.OnceValues(s.readDurations), sync.OnceValues(s.readMoments)
	return &Column{source: s}, nil
}

// readHeading takes from the heading what the options leave open.
func (s *source) readHeading(t table, column int) {
	s.heading = splitHeading(t.heading(column))
	if t.units != nil {
		s.heading = append(s.heading, splitHeading("("+t.units.text(column)+")")...)
	}
	s.options.Clock = cmp.Or(s.options.Clock, s.heading.clock())
	if unit := s.heading.unit(); unit != 0 && s.options.NumbersIn == 0 && s.options.Unit != 0 {
		if s.options.NumbersIn = unit; unit != s.options.Unit {
			s.note("plain numbers count units of %v, as the heading %.40q says", unit, t.heading(column))
		}
	}
}

// readRows collects the cells, and returns the labels of the rows that might be summaries.
func (s *source) readRows(t table, rows iter.Seq2[row, error], wanted columns) (labels []label, err error) {
	width, previous, breaks := 0, t.lastLineOfHeader(), 0
	groups := map[string]uint16{}
	for r, err := range rows {
		if _, placed := err.(*Error); placed {
			return nil, err
		} else if err != nil {
			return nil, s.faultAt(r.line, "%v", err)
		}
		at := cell{text: r.text(wanted.value), line: r.line, apart: r.text(0) == "" && t.heading(0) != ""}
		at.number = at.text != "" && r.cells[wanted.value].Number
		if r.line > previous+1 && len(s.cells) > 0 && (s.skipped == nil || s.skipped[len(s.skipped)-1] != r.line-1) {
			breaks++
			at.apart = at.apart || breaks == 1
		}
		previous, width = r.line, cmp.Or(width, len(r.cells))
		named := width
		if t.header != nil {
			named = len(t.header.cells)
		}

		l, labelled := labelOf(r, wanted.value)
		switch {
		case len(s.cells) == maxRows:
			return nil, s.faultAt(r.line, "the column is over the limit of %d values", maxRows)
		case labelled:
			l.index = len(s.cells)
			labels = append(labels, l)
		case len(at.text) > maxCell:
			return nil, s.fault(at, "is over the limit of %d bytes", maxCell)
		}
		if t.separator != 0 && !l.total && len(r.cells) > named && (len(r.cells) != width || r.nextFilled(named) >= 0) {
			return nil, s.faultAt(r.line, "the row has %d fields and the header %d; a value with %q in it needs quotes", len(r.cells), named, t.separator)
		}
		if wanted.group >= 0 {
			if at.group, err = s.groupNamed(r.text(wanted.group), groups); err != nil {
				return nil, err
			}
		}
		if wanted.date >= 0 {
			s.dates = append(s.dates, cell{text: r.text(wanted.date), line: r.line})
		}
		s.cells = append(s.cells, at)
	}
	return labels, nil
}

// groupNamed numbers the groups, whose names may differ in case and spacing.
func (s *source) groupNamed(name string, numbers map[string]uint16) (uint16, error) {
	if number, ok := numbers[name]; ok {
		return number, nil
	}
	number, ok := numbers[sheet.Plain(name)]
	if !ok {
		if len(s.groups) == maxGroups {
			return 0, s.faultAt(0, "the column %q is over the limit of %d groups", s.options.By, maxGroups)
		}
		number, s.groups = uint16(len(s.groups)), append(s.groups, cmp.Or(name, "(empty)"))
	}
	numbers[name], numbers[sheet.Plain(name)] = number, number
	return number, nil
}

// keepData removes the summaries, given by their indices, and the missing values.
func (s *source) keepData(summaries map[int]bool) error {
	kept, missing := 0, 0
	var date cell
	for i, at := range s.cells {
		if summaries[i] {
			continue
		}
		// People write a date once, on the first row of its day.
		if s.dates != nil && (s.dates[i].text != "" || date.line == 0) {
			date = s.dates[i]
		}
		if isMissing(at.text) {
			if !s.options.SkipMissing {
				return s.faultAt(at.line, "the value is missing (%q)", at.text).settledBy("SkipMissing", "")
			}
			missing, s.hole = missing+1, cmp.Or(s.hole, at.line)
			continue
		}
		if s.dates != nil {
			s.dates[kept] = date
		}
		s.cells[kept] = at
		kept++
	}
	s.cells, s.dates = s.cells[:kept], s.dates[:min(kept, len(s.dates))]
	if missing > 0 {
		s.note("left out missing values: %d, the first on line %d", missing, s.hole)
	}
	return nil
}

// findHole is for a lone column, where an empty row and an empty cell look the same.
func (s *source) findHole(above int) {
	expected, skipped := above+1, s.skipped
	for _, at := range s.cells {
		for len(skipped) > 0 && skipped[0] == expected {
			expected, skipped = expected+1, skipped[1:]
		}
		if at.line != expected {
			s.hole = expected
			return
		}
		expected++
	}
}

func (s *source) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *source) faultAt(line int, format string, args ...any) *Error {
	return &Error{File: s.file, Sheet: s.sheet, Line: line, Column: s.name, Problem: fmt.Sprintf(format, args...)}
}

// fault reports a cell, with a problem that reads on from its value.
func (s *source) fault(at cell, format string, args ...any) *Error {
	return s.faultAt(at.line, "%.40q %s", at.text, fmt.Sprintf(format, args...))
}

// all reports whether every cell's text passes a test.
func (s *source) all(holds func(text string) bool) bool {
	return !slices.ContainsFunc(s.cells, func(at cell) bool { return !holds(at.text) })
}

func hasColon(text string) bool { return strings.Contains(text, ":") }
