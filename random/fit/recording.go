package fit

import (
	"math"
	"slices"
	"sort"

	"github.com/tocher-sim/tocher/random"
)

// A recording is how true durations became data.
type recording struct {
	step     float64 // 0 if they were not rounded
	gaps     bool    // whether the two ends were rounded, and not the duration
	counts   bool    // whether they were whole to begin with
	positive bool    // whether those recorded as 0 are left out
}

// A sample is data that a family can be fitted to and measured against.
type sample interface {
	size() int
	estimate(family) []float64
	logLikelihood(law) float64
	// misfit returns the Anderson-Darling statistic and the largest difference
	// in cumulative probability.
	misfit(law) (statistic, distance float64)
}

// sample prepares the data for the closest fit.
func (r recording) sample(sorted []float64) sample {
	s := r.resample(sorted)
	if g, ok := s.(grouped); ok {
		return thorough{g, group(sorted, r, fineClasses)}
	}
	return s
}

// resample prepares values for one of the bootstrap's many fits.
func (r recording) resample(sorted []float64) sample {
	switch {
	case r.counts:
		return counted{group(sorted, r, coarseClasses), sorted}
	case r.step > 0:
		return group(sorted, r, coarseClasses)
	}
	return exact(sorted[sort.SearchFloat64s(sorted, math.SmallestNonzeroFloat64):])
}

// draw returns a value as it would have been recorded.
func (r recording) draw(d random.Distribution, s *random.Stream) float64 {
	for {
		if x := r.record(d.Sample(s), s); x > 0 || !r.positive {
			return x
		}
	}
}

// below returns the chance that a value is recorded as less than k steps.
func (r recording) below(l law, k float64) float64 {
	switch {
	case k <= 0:
		return 0
	case !r.gaps || k > 30:
		return l.CDF((k - 0.5) * r.step)
	case k == 1:
		// As below, but in the square root, since a density may be infinite at 0.
		return gauss(func(t float64) float64 { return 2 * t * l.CDF(t*t*r.step) })
	}
	// A gap starts anywhere within a step, so it is rounded up or down in
	// proportion to its remainder. Far from 0, that is as good as to the nearest.
	return gauss(func(t float64) float64 { return l.CDF((k - t) * r.step) })
}

func (r recording) roundedToZero(l law) float64 {
	if r.step == 0 {
		return 0
	}
	return r.below(l, 1)
}

func (r recording) record(x float64, s *random.Stream) float64 {
	switch {
	case r.step == 0:
		return max(x, math.SmallestNonzeroFloat64)
	case r.gaps:
		return r.step * math.Floor(x/r.step+s.Float64())
	}
	return r.step * math.Round(x/r.step)
}

// distinct returns the values that differ by more than the error of the
// arithmetic that made them. That of a gap grows with the times it lies between.
func distinct(sorted []float64, gaps bool) []float64 {
	relative, span := 1e-11, 0.0
	if gaps {
		relative = 1e-5 // the times may count from long before the first
		for _, x := range sorted {
			span += x
		}
	}
	levels := []float64{sorted[0]}
	for _, x := range sorted {
		if x-levels[len(levels)-1] > relative*x+1e-14*span {
			levels = append(levels, x)
		}
	}
	return levels
}

// recordingOf finds the rounding, unless it is too fine to move a fit or its test.
func recordingOf(sorted, levels []float64, gaps bool) recording {
	step, n := coarsestGrid(sorted, levels), len(sorted)
	spread := sorted[3*n/4] - sorted[n/4]
	// Rounding adds about n·(step/spread)² to the statistic, and near 0 it
	// distorts the logarithms on which most of the estimates rest.
	if step*math.Sqrt(float64(n)) < spread/10 && sorted[0] > 1.5*step {
		step = 0
	}
	return recording{step: step, gaps: gaps}
}

// coarsestGrid allows for a stray 0.4 among whole numbers, and for minutes that were
// written as 0.02, 0.03 and 0.05 hours. Either would suggest a grid that is too fine, on
// which the ties are too many for any family.
func coarsestGrid(sorted, levels []float64) float64 {
	step := gridOf(levels)
	var tied []float64
	for i, from := 0, 0; i < len(levels); i++ {
		to := from + 1
		for to < len(sorted) && (i == len(levels)-1 || sorted[to] < levels[i+1]) {
			to++
		}
		if to-from > 1+len(sorted)/200 {
			tied = append(tied, levels[i])
		}
		from = to
	}
	if len(tied) >= 3 {
		if coarse := gridOf(tied); coarse > 1.5*step {
			off := 0
			for _, x := range sorted {
				if math.Abs(math.Remainder(x/coarse, 1)) > 1e-3 {
					off++
				}
			}
			if off <= 1+len(sorted)/30 {
				return coarse
			}
		}
	}
	for _, parts := range []float64{1000.0 / 6, 100.0 / 6, 10.0 / 6} {
		off := func(x float64) bool { return math.Abs(math.Remainder(x/step, parts)) > 0.501 }
		if step > 0 && len(levels) >= 15 && !slices.ContainsFunc(levels, off) {
			return step * parts
		}
	}
	return step
}

// gridOf returns the largest step of which all the levels are multiples, or 0.
func gridOf(levels []float64) float64 {
	closest, previous := math.Inf(1), 0.0
	for _, x := range levels {
		if x > previous {
			closest = min(closest, x-previous)
		}
		previous = x
	}
	for parts := 1.0; parts <= 1000; parts++ {
		if step, ok := refineGrid(levels, closest/parts); ok {
			return step
		}
	}
	return 0
}

// refineGrid checks a step against rising levels. Each level that fits gives the
// step more exactly, as the larger ones need.
func refineGrid(levels []float64, step float64) (float64, bool) {
	for _, x := range levels {
		k := math.Round(x / step)
		if !(math.Abs(x/step-k) < 1e-3) || k > 1e12 || k == 0 && x > 0 {
			return 0, false
		}
		if k > 0 {
			step = x / k
		}
	}
	return step, !math.IsInf(step, 1)
}
