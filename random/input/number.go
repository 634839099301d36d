package input

import (
	"cmp"
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// Numbers returns the column as plain numbers, in the order of the file and with
// no change of unit. It refuses timestamps such as 20240131, unless [Options.As] says
// that they are durations or counts.
func (c *Column) Numbers() ([]float64, error) {
	values, err := c.numbers(c.cells)
	if err == nil {
		err = cmp.Or(c.refuseCompactStamps("number"), c.refuseSum(values))
	}
	if err != nil {
		return nil, err
	}
	return own(c, values), nil
}

// numbers parses cells that share one decimal mark.
func (s *source) numbers(cells []cell) ([]float64, error) {
	mark, settledOn, err := s.decimalMark(cells)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(cells))
	for i, at := range cells {
		var ok bool
		if values[i], ok = sheet.ParseNumber(at.text, mark == Comma && !at.number); ok {
			continue
		}
		if !isNumber(at.text) {
			return nil, s.fault(at, "is not a number")
		} else if settledOn > 0 {
			return nil, s.fault(at, "does not have a decimal %s, as line %d has", mark, settledOn)
		}
		return nil, s.fault(at, "is not a number with a decimal %s", mark)
	}
	return values, nil
}

// decimalMark finds the mark from the first cell that only one mark can explain,
// and gives that cell's line.
func (s *source) decimalMark(cells []cell) (Decimal, int, error) {
	if s.options.Decimal != "" {
		return s.options.Decimal, 0, nil
	}
	var doubtful *cell
	allPoints := true
	for i, at := range cells {
		if at.number {
			continue
		}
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
	if doubtful == nil || s.separator == ',' && allPoints {
		return Point, 0, nil
	}
	return "", 0, s.ambiguousMark(*doubtful)
}

func (s *source) ambiguousMark(at cell) *Error {
	return s.fault(at, "has either a decimal mark or a thousands separator").settledBy("Decimal", "point or comma")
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
