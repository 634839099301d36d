package fit

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// dependence returns the rank correlation of the values with their position, and that of
// each with the next once the trend is taken out. Either is 0 if chance would give it one
// time in 200, or if it is too small to matter.
func dependence(values, sorted []float64) (trend, correlation float64) {
	const z, least = 2.81, 0.05
	scale := quantiles(sorted, 1024)
	ranks, positions := make([]float64, len(values)), make([]float64, len(values))
	for i, x := range values {
		above := sort.Search(len(scale), func(j int) bool { return scale[j] > x })
		ranks[i], positions[i] = float64(above+sort.SearchFloat64s(scale[:above], x)), float64(i)
	}
	trend = stat.Correlation(positions, ranks, nil)
	if math.Abs(trend) > 0.95 {
		return trend, 0 // sorted, which says nothing of the order in which they came
	}
	_, slope := stat.LinearRegression(positions, ranks, nil, false)
	for i := range ranks {
		ranks[i] -= slope * positions[i]
	}
	n := float64(len(values))
	// Taking out a mean and a slope leaves a correlation of about -2/n.
	correlation = stat.Correlation(ranks[1:], ranks[:len(ranks)-1], nil)
	if !(math.Abs(correlation+2/n) > max(z/math.Sqrt(n), least)) {
		correlation = 0
	}
	// Correlated values wander, which looks like a trend more often.
	wander := max(1, (1+correlation)/(1-correlation))
	if !(math.Abs(trend) > max(z*math.Sqrt(wander/(n-1)), least)) {
		trend = 0
	}
	return trend, correlation
}
