package input

import (
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// Numbers returns the column as plain numbers, in the order of the file and with
// no change of unit.
func (c *Column) Numbers() ([]float64, error) { return c.numbers(c.cells) }

// numbers parses cells that share one decimal mark.
func (c *Column) numbers(cells []cell) ([]float64, error) {
	mark, settledOn, err := c.decimalMark(cells)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(cells))
	for i, at := range cells {
		var ok bool
		if values[i], ok = parseNumber(at.text, mark); ok {
			continue
		}
		if !isNumber(at.text) {
			return nil, c.unreadable(at, "a number")
		} else if settledOn > 0 {
			return nil, c.fault(at, "does not have a decimal %s, as line %d has", mark, settledOn)
		}
		return nil, c.fault(at, "is not a number with a decimal %s", mark)
	}
	return values, nil
}

// decimalMark finds the mark from the first cell that only one mark can explain,
// and gives that cell's line.
func (c *Column) decimalMark(cells []cell) (Decimal, int, error) {
	if c.options.Decimal != "" {
		return c.options.Decimal, 0, nil
	}
	var doubtful *cell
	allPoints := true
	for i, at := range cells {
		allPoints = allPoints && strings.Contains(at.text, ".")
		withPoint, pointOK := parseNumber(at.text, Point)
		withComma, commaOK := parseNumber(at.text, Comma)
		switch {
		case pointOK && !commaOK:
			return Point, at.line, nil
		case commaOK && !pointOK:
			return Comma, at.line, nil
		case withPoint != withComma && doubtful == nil:
			doubtful = &cells[i]
		}
	}
	// Three decimals throughout, between commas, is how programs write CSV.
	if doubtful == nil || c.commas && allPoints {
		return Point, 0, nil
	}
	return "", 0, c.ambiguousMark(*doubtful)
}

func (c *Column) ambiguousMark(at cell) *Error {
	return c.fault(at, "has either a decimal mark or a thousands separator").settledBy("Decimal", "point or comma")
}

func isNumber(text string) bool {
	_, pointOK := parseNumber(text, Point)
	if pointOK {
		return true
	}
	_, commaOK := parseNumber(text, Comma)
	return commaOK
}

func parseNumber(text string, mark Decimal) (float64, bool) {
	return sheet.ParseNumber(text, mark == Comma)
}
