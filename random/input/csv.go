package input

import (
	"cmp"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// Load is [Read] from the file at path.
func Load(path, name string, options Options) (*Column, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	s := &source{file: path, name: name, options: options}
	if info, err := f.Stat(); err == nil && info.Size() > maxFile {
		return nil, s.tooLarge()
	}
	return s.readCSV(f)
}

// Read finds a column in CSV text. The name is its heading in any case and spacing,
// or its number counted from 1, or "" if there is only one column. Read refuses more
// than 256 MiB, 5,000,000 values, 1 MiB in a line, 100 bytes in a value or 100 rows
// above the header.
func Read(r io.Reader, name string, options Options) (*Column, error) {
	return ReadText("", r, name, options)
}

// ReadText is [Read] with the name of a file to give in errors.
func ReadText(file string, r io.Reader, name string, options Options) (*Column, error) {
	return (&source{file: file, name: name, options: options}).readCSV(r)
}

func (s *source) readCSV(r io.Reader) (*Column, error) {
	if err := s.options.check(); err != nil {
		return nil, err
	}
	text, err := s.readText(r)
	if err != nil {
		return nil, err
	}
	t, err := s.splitText(text[:min(len(text), 2*maxLine)])
	if err != nil {
		return nil, err
	}
	s.separator = t.separator
	return s.read(t, s.csvRows(text, t.separator))
}

func (s *source) readText(r io.Reader) (string, error) {
	text, fits, err := sheet.Text(r, maxFile)
	switch {
	case !fits:
		return "", cmp.Or(err, s.tooLarge())
	case strings.HasPrefix(text, "PK\x03\x04"):
		return "", s.faultAt(0, "the file is a workbook; read it with package random/input/workbook")
	case strings.Count(text[:min(len(text), 100)], "\x00") > 3:
		return "", s.faultAt(0, "the file is not UTF-8 text; save it as CSV UTF-8")
	case s.options.Sheet != "":
		return "", s.faultAt(0, "the file is text, and so has no sheet %q", s.options.Sheet)
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) > maxLine {
			return "", s.faultAt(0, "line %d is over the limit of %d MiB", number, maxLine>>20)
		}
	}
	return text, nil
}

func (s *source) tooLarge() error {
	return s.faultAt(0, "the file is over the limit of %d MiB", maxFile>>20)
}

// csvRows reuses the cells of one row for the next.
func (s *source) csvRows(text string, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		r := sheet.NewReader(text, separator)
		r.ReuseRecord = true
		var next row
		for {
			start := r.InputOffset()
			fields, err := r.Read()
			if err != nil {
				return // with lazy quotes, the only error is the end
			}
			next.line, _ = r.FieldPos(0)
			next.cells = next.cells[:0]
			for _, field := range fields {
				next.cells = append(next.cells, Cell{Text: field})
			}
			record := text[start:r.InputOffset()]
			next.spaced = separator == ',' && len(fields) > 1 && strings.Count(record, ", ") == len(fields)-1 && !strings.Contains(record, `"`)
			if sheet.SwallowsRows(record, separator) {
				err = s.faultAt(next.line, "the row's quotes do not match")
			}
			if !yield(next, err) {
				return
			}
		}
	}
}

// splitText finds the separator, as the first that divides most of the rows. Commas
// do not count where each row is one number or date that has a comma in it.
func (s *source) splitText(text string) (table, error) {
	top := func(separator rune) table {
		// The rows are read again later, and a fault in them is reported then.
		rows, _ := topRows(s.csvRows(text, separator))
		return newTable(rows, separator, s.name)
	}
	whole := top('\t')
	for _, separator := range sheet.Separators {
		t := top(separator)
		divided := func(r row) bool { return len(r.cells) > 1 }
		if t.header != nil && divided(*t.header) && t.columnNamed(s.name) >= 0 && len(t.valued) > 1 {
			return t, nil
		}
		single := func(r row) bool {
			text := r.text(0)
			// A date may be followed by more columns, though a comma within one has a space after it.
			return isValue(text) && (!isDate(text) || whole.header != nil || strings.Count(text, ",") == strings.Count(text, ", "))
		}
		switch {
		case !t.mostly(divided):
		case separator != ',' || !whole.mostly(single):
			return t, nil
		case whole.header != nil && !strings.Contains(whole.header.text(0), ","):
			return whole, nil
		case whole.header != nil || s.options.Decimal == Point:
			return t, nil
		case s.options.Decimal == "" && isNumber(whole.top[0].text(0)):
			first := cell{text: whole.top[0].text(0), line: whole.top[0].line}
			return t, s.fault(first, "is either one number or two columns").settledBy("Decimal", "comma for one, or point for two")
		}
	}
	return whole, nil
}
