// Package choice finds the best of several alternatives from paired observations.
//
// It keeps no state. [Rule.Judge] looks at all that has been observed, and says where
// each alternative stands and which need more observations. So a caller may add
// alternatives or observations in any order, and an alternative that was dropped comes
// back if a new leader does not beat it.
package choice

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/stats"
)

// Series is an alternative's value in each replication from the first, with NaN where
// it had none. Values at the same index share their random numbers.
type Series []float64

// Sample summarises the values that there are.
func (s Series) Sample() *stats.Sample {
	sample := new(stats.Sample)
	for _, x := range s {
		if !math.IsNaN(x) {
			sample.Add(x)
		}
	}
	return sample
}

// Rule is what a choice goes by.
type Rule struct {
	Maximize bool
	// Indifference is the smallest difference that matters. With 0 it comes from the data.
	Indifference float64
	// Confidence is that of each interval. For all verdicts to hold together, the caller
	// shares its error among all pairs and all the looks that it may take.
	Confidence float64
	Whole      bool // the values are counts, so an event would change one by 1 at least
}

// Status is how an alternative stands to the leader.
type Status int

// The statuses.
const (
	Leading  Status = iota
	Worse           // its interval lies wholly on the bad side of 0
	Tied            // its interval lies within the indifference of 0
	NoBetter        // neither, but it cannot be better by the indifference
	Open            // neither
	Rare            // neither, and it has seldom differed from the leader
	Unseen          // neither, and both have been 0 throughout
)

// Settled reports whether more observations are of no use.
func (s Status) Settled() bool { return s <= Tied }

// Standing is the outcome of one look.
type Standing struct {
	Leader       int // the best mean among those with the most observations
	Indifference float64
	Statuses     []Status
	Means        []float64
}

// Order compares two means so that the better sorts first.
func (r Rule) Order(a, b float64) int { return cmp.Compare(0, r.gain(a, b)) }

func (r Rule) better(a, b float64) bool { return r.gain(a, b) > 0 }

// gain is by how much a is better than b.
func (r Rule) gain(a, b float64) float64 {
	if r.Maximize {
		return a - b
	}
	return b - a
}

// Judge compares each alternative with the leader. There must be one at least, and each
// must have a value.
func (r Rule) Judge(all []Series) Standing {
	s := Standing{Statuses: make([]Status, len(all)), Means: make([]float64, len(all))}
	spreads := make([]float64, len(all))
	for i, series := range all {
		sample := series.Sample()
		s.Means[i], spreads[i] = sample.Mean(), sample.StdDev()
		if more := len(series) - len(all[s.Leader]); more > 0 || more == 0 && r.better(s.Means[i], s.Means[s.Leader]) {
			s.Leader = i
		}
	}
	leader := all[s.Leader]
	s.Indifference = cmp.Or(r.Indifference, defaultIndifference(leader, s.Means))
	for i, series := range all {
		if i == s.Leader {
			continue
		}
		s.Statuses[i] = r.compare(leader, series, s.Indifference, r.event(max(spreads[i], spreads[s.Leader]), s.Means[s.Leader], spreads))
		// Its early replications may have been easy ones for all. It catches up, so that
		// the leader's mean is the best of those printed.
		if len(series) < len(leader) && r.better(s.Means[i], s.Means[s.Leader]) {
			s.Statuses[i] = Open
		}
	}
	return s
}

// Against returns how an alternative that took no part in a look stands to its leader.
func (r Rule) Against(leader, rival Series, indifference float64) Status {
	sample := leader.Sample()
	return r.compare(leader, rival, indifference, r.event(max(sample.StdDev(), rival.Sample().StdDev()), sample.Mean(), nil))
}

// event is how large a difference may have yet to be seen, between two with a given spread.
func (r Rule) event(spread, leadersMean float64, allSpreads []float64) float64 {
	switch {
	case r.Whole && spread > 0:
		return max(spread, 1)
	case spread == 0 && leadersMean == 0:
		return r.unseenEvent(allSpreads)
	}
	return spread
}

// compare takes a difference that has yet to be seen to be as large as event, or as any seen.
func (r Rule) compare(leader, rival Series, indifference, event float64) Status {
	var gains stats.Sample
	differing, zeros, varies := 0, true, false
	for row := range min(len(leader), len(rival)) {
		if gain := r.gain(leader[row], rival[row]); !math.IsNaN(gain) {
			gains.Add(gain)
			zeros = zeros && gain == 0 && leader[row] == 0
			varies = varies || leader[row] != leader[0]
			if gain != 0 {
				differing, event = differing+1, max(event, math.Abs(gain))
			}
		}
	}
	gain, n := gains.Interval(r.Confidence), gains.Count()
	reach := math.Abs(gain.Mean) + gain.HalfWidth
	rare := Seldom(differing, n)
	if rare {
		// What has not happened in n replications may still happen in 3 of every n.
		reach = max(reach, 3*event/float64(n))
	}
	switch {
	case n < 10 && gain.HalfWidth == 0 && varies:
		return Open // a few values that vary may well differ by the same amount by chance
	case reach < indifference:
		return Tied
	case gain.Low() > 0:
		return Worse
	case zeros && n > 0:
		return Unseen
	case rare:
		return Rare
	case gain.Low() > -indifference:
		return NoBetter
	}
	return Open
}

// Seldom reports whether something that happened in some of n replications is too rare
// for its interval to be trusted.
func Seldom(some, n int) bool { return some < 30 && 4*some < n }

// unseenEvent guesses how far from 0 an event would take a value that has always been 0.
func (r Rule) unseenEvent(spreads []float64) float64 {
	seen := slices.DeleteFunc(slices.Clone(spreads), func(spread float64) bool { return !(spread > 0) })
	if r.Whole || len(seen) == 0 {
		return 1
	}
	return slices.Min(seen)
}

// defaultIndifference is 1% of the leader's mean, in two digits. A mean that is within
// a standard deviation of 0 is no measure of what matters. Then it is a tenth of the
// typical size of a value, or a ten-thousandth of the range of the means if that is more.
func defaultIndifference(leader Series, means []float64) float64 {
	sample := leader.Sample()
	delta := math.Abs(sample.Mean()) / 100
	if sample.StdDev() >= math.Abs(sample.Mean()) {
		sizes := make(Series, len(leader))
		for i, x := range leader {
			sizes[i] = math.Abs(x)
		}
		delta = max(sizes.Sample().Mean()/10, (slices.Max(means)-slices.Min(means))/10_000)
	}
	delta, _ = strconv.ParseFloat(strconv.FormatFloat(delta, 'e', 1, 64), 64)
	return delta
}

// Looks returns the numbers of replications at which to judge, from first to last.
// Each is half as much again as the one before, since every look costs confidence.
func Looks(first, last int) []int {
	looks := []int{first}
	for n := first; n < last; {
		n = min(n+max(10, n/2), last)
		looks = append(looks, n)
	}
	return looks
}
