package records

import (
	"math"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
)

// Each function here appends a cell and its comma. EndRow replaces the last comma.

// Text appends what a spreadsheet must not take for a formula.
func Text(row []byte, s string) []byte {
	s = table.CSVText(s)
	if strings.ContainsAny(s, ",\"\r\n;\t") || strings.HasPrefix(s, " ") {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return append(append(row, s...), ',')
}

// Number appends x in full precision, and NaN as an empty cell.
func Number(row []byte, x float64) []byte {
	if math.IsInf(x, 1) {
		return append(row, "Inf,"...) // with a plus it would be a formula
	}
	return append(table.AppendCSVNumber(row, x), ',')
}

// Int appends a whole number.
func Int(row []byte, n int) []byte { return append(strconv.AppendInt(row, int64(n), 10), ',') }

// Bool appends true or false, which pandas and R both read as such.
func Bool(row []byte, b bool) []byte { return append(strconv.AppendBool(row, b), ',') }

// EndRow ends a row of at least one cell.
func EndRow(row []byte) []byte {
	row[len(row)-1] = '\n'
	return row
}

// Header returns the row of names. One that repeats gets a number, as pandas would give it.
func Header(names ...string) string {
	var row []byte
	seen := map[string]bool{}
	for _, name := range names {
		unique := name
		for n := 1; seen[unique]; n++ {
			unique = name + "." + strconv.Itoa(n)
		}
		row, seen[unique] = Text(row, unique), true
	}
	return string(EndRow(row))
}
