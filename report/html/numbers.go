package html

import (
	"math"
	"strconv"
)

// How many significant digits the page keeps of what it draws.
const (
	valueDigits = 7
	allDigits   = -1
)

// numbers is a JSON array of rounded numbers, with null for those that are not finite.
type numbers struct {
	values []float64
	digits int
}

func (n numbers) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, x := range n.values {
		if i > 0 {
			out = append(out, ',')
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			out = append(out, "null"...)
		} else {
			out = strconv.AppendFloat(out, x, 'g', n.digits, 64)
		}
	}
	return append(out, ']'), nil
}
