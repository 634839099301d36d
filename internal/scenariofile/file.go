// Package scenariofile reads a table that has a row for each scenario, as people save it.
package scenariofile

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tocher-sim/tocher/internal/sheet"
	"github.com/tocher-sim/tocher/internal/spelling"
)

const (
	maxFile      = 16 << 20
	maxRows      = 1000
	maxColumns   = 10_000
	maxTitleRows = 100
	nameColumn   = "scenario"
)

// Parameter is a column that a file may have.
type Parameter struct {
	Name  string
	Kind  Kind
	Check func(value string) error // may be nil
}

// setting and scenario are the types of package experiment, which imports this one.
type (
	setting              = struct{ Name, Value string }
	scenario[S ~setting] = struct {
		Name     string
		Settings []S
	}
)

// A row has the cells of one line, without the spaces around them.
type row struct {
	line  int
	cells []string
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// Load reads the file at path. Its errors name the file, the line and the column.
func Load[T ~scenario[S], S ~setting](path string, parameters []Parameter) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, fits, err := sheet.Text(file, maxFile)
	if err != nil {
		return nil, err
	} else if !fits {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, maxFile>>20)
	}
	t := &table{path: path}
	if err := t.read(text, parameters); err != nil {
		return nil, err
	}
	var scenarios []T
	for _, r := range t.rows {
		one := scenario[S]{Name: r.cell(t.names)}
		for i, p := range t.columns {
			if p != nil && r.cell(i) != "" {
				one.Settings = append(one.Settings, S{p.Name, r.cell(i)})
			}
		}
		scenarios = append(scenarios, T(one))
	}
	return scenarios, nil
}

type table struct {
	path      string
	separator rune
	header    row
	names     int          // the index of the column of names
	columns   []*Parameter // nil for a column that sets nothing
	rows      []row
}

func (t *table) faultAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", t.path, line, fmt.Errorf(format, args...))
}

func (t *table) read(text string, parameters []Parameter) error {
	if strings.ContainsAny(text, "\uFFFD\x00") {
		return fmt.Errorf("%s: the file is not UTF-8 text: save it as CSV UTF-8", t.path)
	}
	below, err := t.findHeader(text, parameters)
	if err != nil {
		return err
	}
	if err := t.matchColumns(parameters); err != nil {
		return err
	}
	if err := t.readRows(text[:len(text)-len(below)], below); err != nil {
		return err
	}
	if err := t.readValues(); err != nil {
		return err
	}
	return t.refuseTotal()
}

// key removes from a name what differs between a flag, a field and a heading.
func key(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, sheet.Plain(name))
}

func trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = norm.NFC.String(strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }))
	}
	return cells
}

// findHeader takes the row with the column of names that has the most parameters, since
// a title may say "scenario" too. It returns the text below it.
func (t *table) findHeader(text string, parameters []Parameter) (below string, err error) {
	weights := map[string]int{}
	for _, p := range parameters {
		weights[key(p.Name)] = maxColumns
	}
	best := 0
	for _, separator := range sheet.Separators {
		r := sheet.NewReader(text, separator)
		for range maxTitleRows + 1 {
			cells, err := r.Read()
			if err != nil || len(cells) > maxColumns {
				break
			}
			weight, names := 0, -1
			for i, cell := range trimmed(cells) {
				if weight += weights[key(cell)] + min(len(cell), 1); names < 0 && key(cell) == nameColumn {
					names = i
				}
			}
			if names >= 0 && weight > best {
				line, _ := r.FieldPos(0)
				best, below = weight, text[r.InputOffset():]
				t.separator, t.header, t.names = separator, row{line, cells}, names
			}
		}
	}
	if best == 0 {
		return "", fmt.Errorf("%s: none of the first %d rows has a column %q, for the scenarios' names", t.path, maxTitleRows+1, nameColumn)
	}
	return below, nil
}

var remarks = regexp.MustCompile(`^(note|comment|remark|description)s?$`)

func (t *table) matchColumns(parameters []Parameter) error {
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	t.columns = make([]*Parameter, len(t.header.cells))
	for i, heading := range t.header.cells {
		if i == t.names || heading == "" || strings.HasPrefix(heading, "#") {
			continue
		}
		at := slices.Index(names, heading)
		if at < 0 {
			at = slices.IndexFunc(names, func(name string) bool { return key(name) == key(heading) })
		}
		switch {
		case at < 0 && key(heading) == nameColumn, at >= 0 && slices.Contains(t.columns, &parameters[at]):
			return t.faultAt(t.header.line, "there are two columns for %.40q", heading)
		case at < 0 && remarks.MatchString(key(heading)) && spelling.Nearest(key(heading), names) == "":
			continue
		case at < 0:
			return t.faultAt(t.header.line, "the column %.40q is not a parameter%s (start its name with # to make it a comment)", heading, spelling.Offer(heading, names))
		}
		t.columns[i] = &parameters[at]
	}
	return nil
}

func (t *table) readRows(above, body string) error {
	linesAbove, lineOf := strings.Count(above, "\n"), map[string]int{}
	reader := sheet.NewReader(body, t.separator)
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if err != nil {
			break // with lazy quotes, the only error is the end
		}
		line, _ := reader.FieldPos(0)
		r := row{linesAbove + line, trimmed(cells)}
		if sheet.SwallowsRows(body[start:reader.InputOffset()], t.separator) {
			return t.faultAt(r.line, "the row's quotes do not match")
		}
		if isAside(r.cells) {
			continue
		}
		name := r.cell(t.names)
		if err := t.checkRow(r, lineOf[name]); err != nil {
			return t.faultAt(r.line, "%w", err)
		}
		t.rows, lineOf[name] = append(t.rows, r), r.line
	}
	if len(t.rows) == 0 {
		return t.faultAt(t.header.line, "there are no scenarios below the header")
	}
	return nil
}

// isAside reports whether a row is empty, a comment, or the rule or fence of a Markdown table.
func isAside(cells []string) bool {
	text := strings.Join(cells, "")
	return strings.Trim(text, "-:`") == "" || text == "#" || strings.HasPrefix(text, "# ")
}

// checkRow is given the line of an earlier row with the same name, or 0.
func (t *table) checkRow(r row, namesake int) error {
	for i, cell := range r.cells {
		if cell != "" && i >= len(t.columns) {
			return fmt.Errorf("the row has %d fields and the header %d; a value with %q in it needs quotes", len(r.cells), len(t.columns), t.separator)
		}
		// A first column with no heading is the row numbers that pandas and R write.
		if cell != "" && t.header.cell(i) == "" && (i > 0 || strings.Trim(cell, "0123456789") != "") {
			return fmt.Errorf("%.40q is in column %d, which has no heading", cell, i+1)
		}
	}
	name := r.cell(t.names)
	switch {
	case name == "":
		return errors.New("the scenario has no name")
	case namesake > 0:
		return fmt.Errorf("the scenario %.40q is on line %d too", name, namesake)
	case len(r.cells) == 1 && len(t.columns) > 1 && strings.ContainsAny(name, sheet.Separators+":"):
		return fmt.Errorf("%.40q is one field, where the header has %d that are separated by %q; if it is a comment, start it with \"# \"", name, len(t.columns), t.separator)
	case len(t.rows) == maxRows:
		return fmt.Errorf("the file is over the limit of %d scenarios", maxRows)
	}
	return nil
}
