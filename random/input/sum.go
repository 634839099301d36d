package input

import (
	"math"
	"strings"
)

// refuseSum refuses a value that is the sum of the others, or of five or more above it. A few
// small values, such as 5, 10, 15, 30, often add up by chance. So unless its row is set apart,
// the sum needs evidence: the number of values in it, times the number of its digits.
func (s *source) refuseSum(values []float64) error {
	const atEnds, elsewhere = 8, 36
	total, nonzero := 0.0, 0
	for _, x := range values {
		if total += x; x != 0 {
			nonzero++
		}
	}
	above, counted := 0.0, 0
	for i, x := range values {
		terms := 0
		if math.Abs(total-2*x) < 1e-9*total && nonzero > 2 {
			terms = nonzero - 1
		} else if math.Abs(above-x) < 1e-9*x && counted >= 5 {
			terms = counted
		}
		if at := s.cells[i]; terms > 0 {
			const problem = "is exactly the sum of the other values, or of those above it; delete its row, or label it Total"
			switch evidence := terms * significantDigits(at.text); {
			case at.apart || evidence >= elsewhere:
				return s.fault(at, problem)
			case evidence >= atEnds && (i == 0 || i == len(values)-1):
				return s.fault(at, problem+"; if it is data, move it to the middle")
			}
		}
		if above += x; x != 0 {
			counted++
		}
	}
	return nil
}

func significantDigits(text string) int {
	all := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
	return len(strings.Trim(all, "0"))
}
