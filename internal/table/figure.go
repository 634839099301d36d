package table

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/stats"
)

// Figure writes a value for people: a dash for NaN, a percentage for a fraction,
// and otherwise two decimals, or three significant digits if that is more.
func Figure(v stats.Value) string {
	x, size := v.Number, math.Abs(v.Number)
	switch {
	case math.IsNaN(x):
		return "-"
	case v.Unit == stats.Fraction:
		return strconv.FormatFloat(100*x, 'f', 1, 64) + "%"
	case x == 0:
		return "0"
	case size >= 1e15 || size < 1e-5:
		return strconv.FormatFloat(x, 'e', 2, 64)
	case v.Unit == stats.Count && x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'f', max(2, 2-int(math.Floor(math.Log10(size)))), 64)
}

// TimeUnit names a unit of model time in the plural. It is "" for no unit.
func TimeUnit(unit time.Duration) string {
	const day = 24 * time.Hour
	name, ok := map[time.Duration]string{
		0: "", time.Nanosecond: "nanoseconds", time.Microsecond: "microseconds", time.Millisecond: "milliseconds",
		time.Second: "seconds", time.Minute: "minutes", time.Hour: "hours", day: "days", 7 * day: "weeks",
	}[unit]
	if !ok {
		return "units of " + unit.String()
	}
	return name
}

// CSVNumber writes a number in full precision, and NaN as an empty cell.
func CSVNumber(x float64) string { return string(AppendCSVNumber(nil, x)) }

// AppendCSVNumber is CSVNumber for a writer of many.
func AppendCSVNumber(text []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return text
	case size >= 1e-5 && size < 1e15:
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, x, 'g', -1, 64)
}

// CSVText keeps a spreadsheet from running text as a formula.
func CSVText(s string) string {
	if strings.IndexAny(strings.TrimLeft(s, " "), "=+-@\t\r\n") == 0 {
		return "'" + s
	}
	return s
}

// Period says from which date to which some figures run, and in what zone.
func Period(from, to time.Time) string {
	layout := "Mon 2 Jan 2006 15:04"
	if from.Second() != 0 || to.Second() != 0 {
		layout += ":05"
	}
	return "From " + from.Format(layout+" MST") + " to " + to.Format(layout+" MST")
}
