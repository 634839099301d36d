package choice

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/stats"
)

// Cautious returns an interval for the mean of each series of one figure, to hold against a
// limit. Where nearly all values are the same, it allows for more of the others than were
// seen: 30 runs that lost nobody do not show that under 1% of runs do. Whole is as in [Rule].
func Cautious(all []Series, confidence float64, whole bool) []stats.Interval {
	sorted, smallestEvent := make([]Series, len(all)), math.Inf(1)
	for i, series := range all {
		sorted[i] = slices.DeleteFunc(slices.Sorted(slices.Values(series)), math.IsNaN)
		if event := sorted[i].span(); event > 0 {
			smallestEvent = min(smallestEvent, event)
		}
	}
	intervals := make([]stats.Interval, len(all))
	for i, values := range sorted {
		intervals[i] = all[i].Sample().Interval(confidence)
		n := len(values)
		if n < 2 {
			continue
		}
		usual, event := values[n/2], values.span()
		others := len(slices.DeleteFunc(values, func(x float64) bool { return x == usual }))
		switch {
		case !Seldom(others, n):
			continue
		case event > 0:
		case !math.IsInf(smallestEvent, 1):
			event = smallestEvent
		case usual == 0 || usual == 1:
			event = 1
		default:
			continue // it varies in no series, as a wage bill does not
		}
		if whole {
			event = max(event, 1)
		}
		// This is Garwood's upper bound on the mean of a Poisson count.
		most := distuv.Gamma{Alpha: float64(others + 1), Beta: 1}.Quantile((1 + confidence) / 2)
		intervals[i].HalfWidth = max(intervals[i].HalfWidth, event*(most-float64(others))/float64(n))
	}
	return intervals
}

// span is the range of a sorted series.
func (s Series) span() float64 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1] - s[0]
}
