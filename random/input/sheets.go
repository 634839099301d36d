package input

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// A Sheet is a table that does not come from CSV text. Package workbook makes them.
type Sheet struct {
	Name   string
	Hidden bool // read only if [Options.Sheet] names it
	// Rows gives every row from the first, empty ones too. It is run more than once.
	Rows iter.Seq2[[]Cell, error]
}

// A Cell of a [Sheet] is spelled as it might be in a CSV file.
type Cell struct {
	Text   string
	Number bool // Text is a number with a decimal point, whatever mark the others have
}

// ReadSheets is [Read] from the one sheet that has the column, or that
// [Options.Sheet] names. The file is named in errors.
func ReadSheets(file string, sheets []Sheet, name string, options Options) (*Column, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	book := &source{file: file}
	if options.Sheet != "" {
		i := slices.IndexFunc(sheets, func(s Sheet) bool { return sheet.Plain(s.Name) == sheet.Plain(options.Sheet) })
		if number, err := strconv.Atoi(options.Sheet); i < 0 && err == nil && number <= len(sheets) {
			i = number - 1
		}
		if i < 0 {
			return nil, book.faultAt(0, "no sheet is named %q; there are %.40q", options.Sheet, sheetNames(sheets))
		}
		sheets = sheets[i : i+1]
	}

	var found []Sheet
	var read func() (*Column, error)
	var fullest int
	var absent error
	for _, candidate := range sheets {
		if candidate.Hidden && options.Sheet == "" {
			continue
		}
		s := &source{file: file, sheet: candidate.Name, name: name, options: options}
		rows, err := topRows(candidate.numberedRows)
		if err != nil {
			return nil, s.faultAt(0, "%v", err)
		}
		t := newTable(rows, 0, name)
		if _, err := s.find(t, name); err != nil {
			// The sheet with the most rows is the likeliest to have been meant.
			if len(rows) > fullest {
				fullest, absent = len(rows), err
			}
		} else if slices.Contains(t.valued, true) || len(sheets) == 1 {
			found = append(found, candidate)
			read = func() (*Column, error) { return s.read(t, candidate.numberedRows) }
		}
	}
	switch len(found) {
	case 0:
		return nil, cmp.Or(absent, error(book.faultAt(0, "no sheet has any values")))
	case 1:
		return read()
	}
	return nil, book.faultAt(0, "the sheets %.40q all have such a column", sheetNames(found)).settledBy("Sheet", "the name of one")
}

func (s Sheet) numberedRows(yield func(row, error) bool) {
	line := 0
	for cells, err := range s.Rows {
		if line++; !yield(row{line: line, cells: cells}, err) {
			return
		}
	}
}

func sheetNames(sheets []Sheet) []string {
	var names []string
	for _, s := range sheets[:min(len(sheets), 30)] {
		names = append(names, s.Name)
	}
	return names
}
