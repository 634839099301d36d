package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/stat"
)

// Significance is the p-value at or below which a family is rejected.
const Significance = 0.05

// With less than this, the families cannot be told apart.
const (
	minValues         = 10
	minDistinct       = 5
	minDistinctCounts = 3
)

// tie is the difference in BIC below which two fits are as good as each other.
const tie = 2.0

// A Result describes the data, and how well each family fits them.
type Result struct {
	N                      int
	Mean, StdDev, Min, Max float64
	Step                   float64 // the grid that the fits allow for, or 0 if none or too fine to matter
	Counts                 bool    // whether the values were fitted as counts

	// Trend is the rank correlation of the values with their position, and Correlation that
	// of each with the next. Each is 0 unless it is beyond chance.
	Trend, Correlation float64

	Fits     []Fit  // best first
	Unfitted string // why there are no Fits, if there are none
}

// Durations fits the families to values, which must lie from 0 to 1e100.
func Durations(values []float64) (Result, error) { return fitAll(values, recording{}) }

// Gaps is [Durations] for the gaps between timestamps. If those were rounded,
// then both ends of each gap were, and the fits allow for that.
func Gaps(gaps []float64) (Result, error) { return fitAll(gaps, recording{gaps: true}) }

// Counts fits the Poisson, geometric, binomial and negative binomial to whole numbers.
func Counts(values []float64) (Result, error) {
	return fitAll(values, recording{step: 1, counts: true})
}

// WholeNumbers is for values that may be counts or rounded durations. It gives [Counts] if
// one of those passes and explains the values better than any duration does. A tie goes to a
// Poisson or a binomial, but not to the other two, which are much like a rounded gamma.
func WholeNumbers(values []float64) (Result, error) {
	counts, err := Counts(values)
	if err != nil {
		return counts, err
	}
	durations, err := Durations(values)
	count, countPasses := counts.Best()
	duration, durationPasses := durations.Best()
	margin := -tie
	if count.Family == "Geometric" || count.Family == "NegativeBinomial" {
		margin = tie
	}
	if countPasses && durations.Step <= 1 && (!durationPasses || count.BIC < duration.BIC-margin) {
		return counts, nil
	}
	return durations, err
}

// Best returns the first fit that the test does not reject.
func (r Result) Best() (Fit, bool) {
	for _, f := range r.Fits {
		if f.P > Significance {
			return f, true
		}
	}
	return Fit{}, false
}

func fitAll(values []float64, recording recording) (Result, error) {
	if len(values) == 0 {
		return Result{}, errors.New("there are no values to fit")
	}
	for i, x := range values {
		if !(0 <= x && x <= 1e100) {
			return Result{}, fmt.Errorf("value %d is %v, but must be from 0 to 1e100", i+1, x)
		} else if recording.counts && x != math.Trunc(x) {
			return Result{}, fmt.Errorf("value %d is %v, but a count must be whole", i+1, x)
		}
	}
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	r := Result{N: len(sorted), Min: sorted[0], Max: sorted[len(sorted)-1], Counts: recording.counts}
	r.Mean, r.StdDev = stat.MeanStdDev(sorted, nil)

	levels, needed := distinct(sorted, recording.gaps), minDistinctCounts
	if !recording.counts {
		recording, needed = recordingOf(sorted, levels, recording.gaps), minDistinct
	}
	switch {
	case len(levels) == 1 && r.N > 1:
		r.Max, r.Mean, r.StdDev = r.Min, r.Min, 0
		r.Unfitted = "all the values are equal"
	case r.N < minValues:
		r.Unfitted = fmt.Sprintf("a fit needs at least %d values", minValues)
	case len(levels) < needed:
		r.Unfitted = fmt.Sprintf("a fit needs at least %d different values, and there are %d", needed, len(levels))
	case recording.step == 0 && sorted[r.N-minValues] == 0:
		r.Unfitted = fmt.Sprintf("a fit needs at least %d values that are not 0", minValues)
	default:
		r.Step, r.Fits = recording.step, fitFamilies(sorted, recording)
		r.Trend, r.Correlation = dependence(values, sorted)
	}
	return r, nil
}

// A candidate is a family with a sample to fit it to.
type candidate struct {
	family
	sample
	recording
	zeros int // left out of the sample, to be drawn apart

	Fit
	p []float64 // the family's parameters
}

// fitFamilies lists each plain family. A floor or a share of zeros must earn its place: it
// is listed only if it beats them all by more than a tie, or passes where none of them does.
func fitFamilies(sorted []float64, r recording) []Fit {
	plainFamilies, withFloor := families(), shiftedFamilies()
	if r.counts {
		mean, variance := stat.PopMeanVariance(sorted, nil)
		plainFamilies, withFloor = withoutLimit(countFamilies(), mean, variance), withoutLimit(countsFromOne(), mean-1, variance)
	}
	var plain, further []*candidate
	add := func(to *[]*candidate, all []family, s sample, r recording, zeros int) {
		for _, f := range all {
			*to = append(*to, &candidate{family: f, sample: s, recording: r, zeros: zeros})
		}
	}
	zeros := sort.Search(len(sorted), func(i int) bool { return sorted[i] > 0 && sorted[i] >= r.step/2 })
	if zeros == 0 || r.step > 0 {
		s := r.sample(sorted)
		add(&plain, plainFamilies, s, r, 0)
		if zeros == 0 {
			add(&further, withFloor, s, r, 0)
		}
	}
	if zeros > 0 && !r.counts && len(sorted)-zeros >= minValues {
		r.positive = true
		s := r.sample(sorted)
		add(&further, append(plainFamilies, withFloor...), s, r, zeros)
	}

	plain = each(each(plain, (*candidate).fit), (*candidate).test)
	passes := func(c *candidate) bool { return c.P > Significance }
	bar, needed := math.Inf(1), !slices.ContainsFunc(plain, passes)
	if len(plain) > 0 {
		bar = plain[0].BIC - tie
	}
	further = each(further, (*candidate).fit)
	// With zeros as without, a floor must beat the families that have none.
	floorBar := math.Inf(1)
	if i := slices.IndexFunc(further, func(c *candidate) bool { return !c.shifted }); i >= 0 {
		floorBar = further[i].BIC - tie
	}
	further = slices.DeleteFunc(further, func(c *candidate) bool { return c.BIC >= bar && !needed || c.shifted && c.BIC >= floorBar })
	further = slices.DeleteFunc(each(further, (*candidate).test), func(c *candidate) bool { return c.BIC >= bar && !passes(c) })

	var fits []Fit
	for _, c := range append(plain, further...) {
		fits = append(fits, c.Fit)
	}
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(a.BIC, b.BIC) })
	return fits
}

// each works on the candidates side by side, and returns those with a fit, best first.
// Extreme data can put a family's parameters beyond floating point.
func each(all []*candidate, work func(*candidate)) []*candidate {
	var running sync.WaitGroup
	for _, c := range all {
		running.Go(func() { work(c) })
	}
	running.Wait()
	all = slices.DeleteFunc(all, func(c *candidate) bool { return math.IsNaN(c.BIC) || math.IsInf(c.BIC, 0) })
	slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(a.BIC, b.BIC) })
	return all
}

func (c *candidate) fit() {
	c.p, c.BIC = c.sample.estimate(c.family), math.NaN()
	if !c.admits(c.p) {
		return
	}
	c.Family, c.Parameters = c.name, c.p
	if c.shifted {
		c.Parameters, c.Shift = c.p[:len(c.p)-1], c.p[len(c.p)-1]
	}
	l, n, parameters := c.law(c.p), float64(c.size()+c.zeros), len(c.p)
	logLikelihood := c.logLikelihood(l)
	if c.zeros > 0 {
		// Some of the zeros are small values that were rounded down.
		share, small := float64(c.zeros)/n, c.roundedToZero(l)
		if c.Zeros = (share - small) / (1 - small); !(c.Zeros > 0) {
			return
		}
		logLikelihood += n * (share*math.Log(share) + (1-share)*math.Log1p(-share))
		parameters++
	}
	c.BIC = float64(parameters)*math.Log(n) - 2*logLikelihood
}

func (c *candidate) test() {
	c.AndersonDarling, c.Distance = c.misfit(c.law(c.p))
	c.Distance *= float64(c.size()) / float64(c.size()+c.zeros)
	c.P = bootstrap(c.family, c.p, c.AndersonDarling, c.size(), c.recording)
}
