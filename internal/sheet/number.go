package sheet

import (
	"strconv"
	"strings"
)

// ParseNumber reads a finite decimal number whose thousands may be separated.
func ParseNumber(text string, decimalComma bool) (float64, bool) {
	point, separators := ".", ", '’"
	if decimalComma {
		point, separators = ",", ". '’"
	}
	whole, fraction, hasFraction := strings.Cut(text, point)
	if i := strings.IndexAny(whole, separators); i >= 0 {
		lead := strings.TrimLeft(whole[:i], "+-")
		if len(lead) < 1 || len(lead) > 3 || lead[0] == '0' {
			return 0, false
		}
		groups := strings.Split(whole, string([]rune(whole[i:])[0]))
		for j, group := range groups[1:] {
			// Indian grouping has pairs above the thousands: 1,23,456.
			pair := len(group) == 2 && j < len(groups)-2 && whole[i] == ','
			if len(group) != 3 && !pair {
				return 0, false
			}
		}
		text = strings.Join(groups, "")
		if hasFraction {
			text += "." + fraction
		}
	} else if hasFraction && decimalComma {
		text = whole + "." + fraction
	}
	// ParseFloat would also take hexadecimal, underscores, Inf and NaN.
	if strings.Trim(text, "0123456789.eE+-") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, false
	}
	return x, true
}
