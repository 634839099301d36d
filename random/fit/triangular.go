package fit

import (
	"cmp"
	"math"
	"slices"
)

// A triangle is a candidate for the triangular distribution of sorted values.
type triangle struct {
	lo, hi        float64
	mode          int // an index of the values
	logLikelihood float64
}

// estimateTriangular tries each value as the mode. The likelihood has a peak at every one,
// so the maximum is at a value, and a search would stop at the nearest.
//
// Of more than 1,000 values it tries the least, the greatest, and those that are likeliest
// between the best ends so far, until these stay the same.
func estimateTriangular(x []float64) []float64 {
	n := len(x)
	margin := (x[n-1] - x[0]) / math.Sqrt(float64(n))
	best := triangle{lo: x[0] - margin, hi: x[n-1] + margin, logLikelihood: math.Inf(-1)}
	try := func(modes []int) {
		t := best
		for i, mode := range modes {
			if i > 0 && x[mode] == x[modes[i-1]] {
				continue
			}
			if t = fitEnds(x, mode, t); t.logLikelihood > best.logLikelihood {
				best = t
			}
		}
	}
	if n <= 1000 {
		try(indices(n))
	} else {
		for last, rounds := -1, 0; best.mode != last && rounds < 10; rounds++ {
			last = best.mode
			try(likeliestModes(x, best, max(2, 1_000_000/n)))
		}
		try([]int{0, n - 1})
	}
	return []float64{best.lo, x[best.mode], best.hi}
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// likeliestModes ranks the values as modes between t's ends, and returns the best in order.
func likeliestModes(x []float64, t triangle, count int) []int {
	score := make([]float64, len(x))
	sum := 0.0 // over the values below the mode, of log(x-lo) - log(hi-x)
	for i, v := range x {
		rise, fall := math.Log(max(v-t.lo, 1e-300)), math.Log(max(t.hi-v, 1e-300))
		score[i] = sum - float64(i)*rise - float64(len(x)-i)*fall
		sum += rise - fall
	}
	top := slices.Max(score)
	modes := slices.DeleteFunc(indices(len(x)), func(i int) bool { return score[i] < top-10 })
	slices.SortFunc(modes, func(a, b int) int { return cmp.Compare(score[b], score[a]) })
	modes = modes[:min(count, len(modes))]
	slices.Sort(modes)
	return modes
}

// fitEnds finds the ends for a mode, starting from those of a nearby triangle.
func fitEnds(x []float64, mode int, near triangle) triangle {
	n, least, greatest := float64(len(x)), x[0], x[len(x)-1]
	below, above := least-near.lo, near.hi-greatest
	for range 50 {
		before := [2]float64{below, above}
		below = min(improveMargin(x[:mode], least, x[mode], below, greatest-least+above, n), least)
		above = improveMargin(x[mode+1:], greatest, x[mode], above, greatest-least+below, n)
		if math.Abs(below-before[0]) <= 0.01*below && math.Abs(above-before[1]) <= 0.01*above {
			break
		}
	}
	t := triangle{lo: least - below, hi: greatest + above, mode: mode}
	t.logLikelihood = n*math.Log(2/(t.hi-t.lo)) + logSlope(x[:mode], t.lo, x[mode]) + logSlope(x[mode+1:], t.hi, x[mode])
	return t
}

// improveMargin takes one of Newton's steps, in logarithms, for the distance of an end
// beyond the outermost value of a side. At the maximum, the side's pull equals n/width.
func improveMargin(side []float64, outermost, mode, margin, rest, n float64) float64 {
	if outermost == mode {
		return 0
	} else if margin <= 0 {
		margin = math.Abs(mode-outermost) / n
	}
	reach := math.Abs(mode-outermost) + margin
	var pull, slope float64
	for _, v := range side {
		inverse := 1 / (math.Abs(v-outermost) + margin)
		term := math.Abs(mode-v) * inverse
		pull, slope = pull+term, slope+term*inverse
	}
	excess := math.Log(pull / reach * (rest + margin) / n)
	step := excess / (margin * (slope/pull + 1/reach - 1/(rest+margin)))
	return margin * math.Exp(min(max(step, -2), 2))
}

// logSlope sums the logarithms of a side's heights, as fractions of the peak. It multiplies
// first, since a logarithm for each value would be most of the cost of a fit.
func logSlope(side []float64, end, mode float64) float64 {
	if end == mode {
		return 0
	}
	sum, product, slope := 0.0, 1.0, 1/(mode-end)
	for _, v := range side {
		if product *= (v - end) * slope; product < 1e-200 {
			sum, product = sum+math.Log(product), 1
		}
	}
	return sum + math.Log(product)
}

// triangularStarts spreads the mode over the values, for a search of rounded data.
func triangularStarts(x []float64) (starts [][]float64) {
	margin := (x[len(x)-1] - x[0]) / 10
	for i := range 11 {
		starts = append(starts, []float64{max(x[0]-margin, 0), x[i*(len(x)-1)/10], x[len(x)-1] + margin})
	}
	return starts
}
