package table

import (
	"fmt"
	"math"
	"strings"

	"github.com/tocher-sim/tocher/stats"
)

// PlusMinus writes a mean, and its half-width if it has one.
func PlusMinus(i stats.Interval, unit stats.Unit) string {
	if i.HalfWidth < 1e-13*math.Abs(i.Mean) {
		i.HalfWidth = 0 // it is only rounding
	}
	if unit == stats.Count && i.HalfWidth > 0 {
		unit = stats.Real // it is whole only by chance
	}
	mean := Figure(stats.Value{Number: i.Mean, Unit: unit})
	if math.IsNaN(i.HalfWidth) {
		return mean
	}
	halfWidth := Figure(stats.Value{Number: i.HalfWidth, Unit: unit})
	if unit == stats.Fraction || i.HalfWidth == 0 || strings.Contains(mean+halfWidth, "e") {
		return mean + " ± " + halfWidth
	}
	// Both take the same decimals: the mean's, or more if the half-width needs them.
	_, fraction, _ := strings.Cut(mean, ".")
	decimals := max(len(fraction), -int(math.Floor(math.Log10(i.HalfWidth))))
	return fmt.Sprintf("%.*f ± %.*f", decimals, i.Mean, decimals, i.HalfWidth)
}

// Signed is PlusMinus for a difference, which has a plus sign if it is above 0.
func Signed(i stats.Interval, unit stats.Unit) string {
	if i.Mean > 0 {
		return "+" + PlusMinus(i, unit)
	}
	return PlusMinus(i, unit)
}
