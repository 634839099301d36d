package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tocher-sim/tocher/internal/sheet"
)

const (
	maxFile      = 256 << 20
	maxLine      = 1 << 20
	maxRows      = 5_000_000
	maxCell      = 100
	maxTitleRows = 100
)

// A Column holds the cells under one name. Its methods interpret them.
type Column struct {
	file, name string
	options    Options
	cells      []cell // never empty
	commas     bool   // whether commas separate the file's columns
	hole       int    // the first line at which a value may be missing, or 0
	notes      []string
}

type cell struct {
	text string
	line int
}

// Load is [Read] from the file at path.
func Load(path, name string, options Options) (*Column, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	c := &Column{file: path, name: name, options: options}
	if info, err := f.Stat(); err == nil && info.Size() > maxFile {
		return nil, c.tooLarge()
	}
	return read(f, c)
}

// Read finds the column with the given name, whatever its case and spacing, in
// CSV text. It refuses more than 256 MiB, 5,000,000 values, 1 MiB in a line, 100
// bytes in a value or 100 rows above the header.
func Read(r io.Reader, name string, options Options) (*Column, error) {
	return read(r, &Column{name: name, options: options})
}

// Notes says which rows with something in them were left out, and why, and
// which were kept though they might be a summary.
func (c *Column) Notes() []string { return slices.Clone(c.notes) }

func read(r io.Reader, c *Column) (*Column, error) {
	if err := c.options.check(); err != nil {
		return nil, err
	}
	if sheet.Plain(c.name) == "" {
		return nil, errors.New("the name of the column is empty")
	}
	text, err := c.readText(r)
	if err != nil {
		return nil, err
	}
	h, err := c.findHeader(text)
	if err != nil {
		return nil, err
	}
	c.commas = h.separator == ','
	if err := c.readRows(text, h); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Column) readText(r io.Reader) (string, error) {
	text, fits, err := sheet.Text(r, maxFile)
	if !fits {
		return "", cmp.Or(err, c.tooLarge())
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) > maxLine {
			return "", c.faultAt(0, "line %d is over the limit of %d MiB", number, maxLine>>20)
		}
	}
	return text, nil
}

func (c *Column) tooLarge() error {
	return c.faultAt(0, "the file is over the limit of %d MiB", maxFile>>20)
}

func (c *Column) readRows(text string, h header) error {
	above, body := strings.Count(text[:h.end], "\n"), text[h.end:]
	r := sheet.NewReader(body, h.separator)
	r.ReuseRecord = true
	var width, missing, summary int
	var seen layouts
	for {
		start := r.InputOffset()
		row, err := r.Read()
		if err != nil {
			break // with lazy quotes, the only error is the end
		}
		if sheet.SwallowsRows(body[start:r.InputOffset()], h.separator) {
			line, _ := r.FieldPos(0)
			return c.faultAt(above+line, "the row's quotes do not match")
		}
		first := slices.IndexFunc(row, isFilled)
		if first < 0 {
			continue
		}
		line, _ := r.FieldPos(min(h.index, len(row)-1))
		at := cell{line: above + line}
		if h.index < len(row) {
			at.text = strings.TrimSpace(norm.NFKC.String(row[h.index]))
		}
		if width == 0 {
			width = len(row)
		}
		switch label := strings.TrimSpace(row[first]); {
		case isSummary(label):
			summary = cmp.Or(summary, at.line)
			c.notes = append(c.notes, fmt.Sprintf("left out line %d, a summary row (%q)", at.line, label))
		case strings.HasPrefix(label, "```") && at.text == "" || at.text == "```":
			// The end of a table that was copied from Markdown.
		case len(row) > len(h.names) && (len(row) != width || slices.ContainsFunc(row[len(h.names):], isFilled)):
			return c.faultAt(at.line, "the row has %d fields and the header %d; a value with %q in it needs quotes",
				len(row), len(h.names), h.separator)
		case isMissing(at.text):
			if !c.options.SkipMissing {
				problem := fmt.Sprintf("the value is missing (%q)", at.text)
				if len(c.cells) == 0 && len(row) > 1 && !strings.ContainsAny(strings.Join(row, ""), "0123456789") {
					problem += " in what looks like a row of units or a second header"
				}
				return c.faultAt(at.line, "%s", problem).settledBy("SkipMissing", "")
			}
			if missing++; missing == 1 {
				c.hole = at.line
			}
		case len(at.text) > maxCell:
			return c.fault(at, "is over the limit of %d bytes", maxCell)
		case len(c.cells) == maxRows:
			return c.faultAt(at.line, "the column is over the limit of %d values", maxRows)
		default:
			c.cells = append(c.cells, at)
			seen.add(row, h)
		}
	}
	if len(c.cells) == 0 {
		return c.faultAt(h.line, "there are no values below the header")
	}
	if err := c.dropFooter(seen.rows, summary); err != nil {
		return err
	}
	if missing > 0 {
		c.notes = append(c.notes, fmt.Sprintf("left out missing values: %d, the first on line %d", missing, c.hole))
	} else if len(h.names) == 1 {
		// With no other column, an empty row and an empty cell look the same.
		for i, at := range c.cells {
			if expected := above + 1 + i; at.line != expected {
				c.hole = expected
				break
			}
		}
	}
	return nil
}

func isFilled(field string) bool { return strings.TrimSpace(field) != "" }

func isMissing(text string) bool {
	return text == "" || isAmong(text, "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none")
}

func isAmong(text string, words ...string) bool {
	return text != "" && !isDigit(text[0]) &&
		slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(text, word) })
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func (c *Column) faultAt(line int, format string, args ...any) *Error {
	return &Error{File: c.file, Line: line, Column: c.name, Problem: fmt.Sprintf(format, args...)}
}

// fault reports a cell, with a problem that reads on from its value.
func (c *Column) fault(at cell, format string, args ...any) *Error {
	return c.faultAt(at.line, "%.40q %s", at.text, fmt.Sprintf(format, args...))
}

// unreadable reports a cell that is not what it should be.
func (c *Column) unreadable(at cell, want string) *Error {
	if at == c.cells[0] && sheet.UnitNamed(strings.Trim(sheet.Plain(at.text), "()[]")) != 0 {
		return c.fault(at, "is a unit, not %s; delete the row of units", want)
	}
	return c.fault(at, "is not %s", want)
}
