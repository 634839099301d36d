package scenariofile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// Kind says which of a spreadsheet's spellings a parameter's values may have.
type Kind int

// The kinds.
const (
	Unknown  Kind = iota // it is Real if the whole column is numbers, and else Text
	Text                 // taken as it is
	Real                 // whole or not, with either decimal mark, separated thousands or a percent sign
	Switch               // true or false
	Duration             // numbers with units
	Numbers              // a list, with commas between the items, and perhaps in brackets
)

// readValues rewrites each cell as a command line would have it, and checks it.
func (t *table) readValues() error {
	kinds := make([]Kind, len(t.columns))
	for i, p := range t.columns {
		if p == nil {
			continue
		}
		kinds[i] = p.Kind
		isText := func(r row) bool { return !isMissing(r.cell(i)) && len(readings(r.cell(i))) == 0 }
		if p.Kind == Unknown && !slices.ContainsFunc(t.rows, isText) {
			kinds[i] = Real
		}
	}
	mark := t.decimalMark(kinds)
	for _, r := range t.rows {
		for i, p := range t.columns {
			if p == nil || r.cell(i) == "" {
				continue
			}
			value, err := respell(r.cells[i], kinds[i], mark)
			if err == nil && value != "" && p.Check != nil {
				err = p.Check(value)
			}
			if err != nil {
				return t.faultAt(r.line, "column %q: %w", t.header.cells[i], err)
			}
			r.cells[i] = value
		}
	}
	return nil
}

// isMissing is true of an empty cell, and of what R and pandas write for one.
func isMissing(cell string) bool {
	return slices.Contains([]string{"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}, strings.ToLower(cell))
}

// readings returns what a cell is as a number, by each decimal mark that can explain it.
func readings(cell string) map[rune]float64 {
	cell = strings.ReplaceAll(norm.NFKC.String(cell), "−", "-")
	cell, isPercent := strings.CutSuffix(cell, "%")
	found := map[rune]float64{}
	for _, mark := range ".," {
		x, ok := sheet.ParseNumber(strings.TrimSpace(cell), mark == ',')
		if ok && isPercent {
			x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e-2", 64) // dividing would round
		}
		if ok {
			found[mark] = x
		}
	}
	return found
}

// decimalMark returns the mark of the first number that only one can explain, or 0.
func (t *table) decimalMark(kinds []Kind) rune {
	for _, r := range t.rows {
		for i, kind := range kinds {
			if found := readings(r.cell(i)); kind == Real && len(found) == 1 {
				for mark := range found {
					return mark
				}
			}
		}
	}
	// Where commas separate the columns, a point is decimal.
	if t.separator == ',' {
		return '.'
	}
	return 0
}

var (
	whole        = regexp.MustCompile(`^-?[1-9]\d*$`)
	decimalComma = regexp.MustCompile(`^(\d+),(\d\d?\s*\pL+)$`)
)

func respell(cell string, kind Kind, mark rune) (string, error) {
	switch {
	case kind == Text || kind == Unknown:
		return cell, nil
	case isMissing(cell):
		return "", nil
	case kind == Duration:
		return strings.ReplaceAll(decimalComma.ReplaceAllString(cell, "$1.$2"), " ", ""), nil
	case kind == Numbers:
		if mark == ',' && strings.Contains(cell, ",") && len(readings(cell)) > 0 {
			return "", fmt.Errorf("%.40q is either one number or a list: write a list in brackets, with decimal points", cell)
		}
		return strings.ReplaceAll(strings.Trim(cell, "[] "), ", ", ","), nil
	case kind == Switch:
		return respellSwitch(cell)
	case whole.MatchString(cell), strings.EqualFold(strings.TrimLeft(cell, "+-"), "inf"):
		return cell, nil // a float64 would round a long one
	}
	found := readings(cell)
	x, ok := found[mark]
	switch {
	case len(found) == 0:
		return "", fmt.Errorf("%.40q is not a number", cell)
	case mark == 0 && found['.'] != found[',']:
		return "", fmt.Errorf("%q has either a decimal mark or a thousands separator: write %v or %v", cell, unambiguous(found['.']), unambiguous(found[',']))
	case mark == 0:
		x = found['.']
	case !ok:
		return "", fmt.Errorf("%q does not have the decimal mark %q, as another number in the file has", cell, mark)
	}
	return strconv.FormatFloat(x, 'f', -1, 64), nil
}

// unambiguous writes a fraction with four decimals, which no group of thousands has.
func unambiguous(x float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 4, 64), ".0000")
}

func respellSwitch(cell string) (string, error) {
	switch strings.ToLower(cell) {
	case "true", "t", "yes", "y", "on", "1", "1.0":
		return "true", nil
	case "false", "f", "no", "n", "off", "0", "0.0":
		return "false", nil
	}
	return "", errors.New(strconv.Quote(cell) + " is neither true nor false")
}

var totals = regexp.MustCompile(`(?i)^(grand |sub)?(total|sum)s?:?$`)

// refuseTotal keeps a spreadsheet's last row of sums from being run as a scenario.
func (t *table) refuseTotal() error {
	last := t.rows[len(t.rows)-1]
	if !totals.MatchString(last.cell(t.names)) {
		return nil
	}
	for i, p := range t.columns {
		sum := 0.0
		for _, r := range t.rows[:len(t.rows)-1] {
			x, _ := strconv.ParseFloat(r.cell(i), 64)
			sum += x
		}
		if x, err := strconv.ParseFloat(last.cell(i), 64); p != nil && err == nil && math.Abs(x-sum) < 1e-9*math.Abs(sum) {
			return t.faultAt(last.line, "the row %q has the sum of the column %q: delete it, or rename it if it is a scenario", last.cell(t.names), t.header.cells[i])
		}
	}
	return nil
}
