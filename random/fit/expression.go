package fit

import (
	"math"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/random"
)

// A Fit is the member of one family that makes the data most likely.
type Fit struct {
	Family     string    // the name of its constructor in package random
	Parameters []float64 // that constructor's arguments
	Shift      float64   // added to each draw, by [random.Shifted]
	Zeros      float64   // the chance of 0 in place of a draw, by [random.ZeroInflated]

	BIC             float64 // the Bayesian information criterion: lower is better
	AndersonDarling float64
	P               float64 // the chance of so large a statistic if the family is right; at least 0.002
	Distance        float64 // the largest difference between fitted and observed cumulative probability
}

// Distribution returns the fitted distribution.
func (f Fit) Distribution() random.Distribution {
	d := familyNamed(f.Family).construct(f.Parameters)
	if f.Shift != 0 {
		d = random.Shifted(f.Shift, d)
	}
	if f.Zeros != 0 {
		d = random.ZeroInflated(f.Zeros, d)
	}
	return d
}

// CDF returns the chance that a draw is at most x.
func (f Fit) CDF(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x < f.Shift:
		return f.Zeros
	}
	return f.Zeros + (1-f.Zeros)*familyNamed(f.Family).law(f.Parameters).CDF(x-f.Shift)
}

// Expression returns Go source for the distribution, such as
// "random.Gamma(2.013, 4.98)". Its arguments are rounded, to about a thousandth
// of the distribution's spread.
func (f Fit) Expression() string {
	sizes := familyNamed(f.Family).sizes(f.Parameters)
	arguments := make([]string, len(f.Parameters))
	for i, size := range sizes {
		arguments[i] = literal(f.Parameters[i], size)
	}
	source := "random." + f.Family + "(" + strings.Join(arguments, ", ") + ")"
	if f.Shift != 0 {
		source = "random.Shifted(" + literal(f.Shift, min(f.Shift, sizes[len(sizes)-1])) + ", " + source + ")"
	}
	if f.Zeros != 0 {
		source = "random.ZeroInflated(" + literal(f.Zeros, min(f.Zeros, 1-f.Zeros)) + ", " + source + ")"
	}
	return source
}

// literal writes x to the fourth digit of size.
func literal(x, size float64) string {
	if x == 0 {
		return "0"
	}
	place := math.Pow(10, math.Floor(math.Log10(size))-3)
	return strconv.FormatFloat(place*math.Round(x/place), 'g', 15, 64)
}
