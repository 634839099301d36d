package experiment

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/stats"
)

// roughness returns a warning if any measure is rough, or else "".
func (r *Result) roughness() string {
	rough := map[Statistic]bool{}
	measured := map[Statistic]bool{}
	for _, m := range r.Measures {
		measured[m.Statistic] = true
	}
	scenarios := only(r.Scenarios, func(s Summary) (found bool) {
		for _, e := range s.Estimates {
			if e.Rough && measured[e.Statistic] {
				rough[e.Statistic], found = true, true
			}
		}
		return found
	})
	if len(scenarios) == 0 {
		return ""
	}
	where := ""
	if len(r.Scenarios) > 1 {
		where = "with " + list(scenarios, func(s Summary) string { return s.Name }) + ", "
	}
	measures := only(r.Measures, func(m Heading) bool { return rough[m.Statistic] })
	return fmt.Sprintf("%sa few replications carry most of the variance of %s, or it has a long tail, so the true mean may lie "+
		"well outside the interval: rarer and larger values may be yet to come", where, list(measures, func(m Heading) string { return m.Label }))
}

// unseen returns a warning if a measure that was asked for has only been 0, since its
// interval of no width says nothing of rare events. Choices and limits speak of those themselves.
func (a *analysis) unseen(l *ledger) string {
	if len(a.Measures) == 0 || a.selector != nil || a.Batches > 0 {
		return ""
	}
	zeros := only(a.measures, func(m Heading) bool {
		sample := &l.column(m.Statistic).sample
		isLimited := slices.ContainsFunc(a.limited, func(h Heading) bool { return h.Statistic == m.Statistic })
		return !isLimited && sample.Mean() == 0 && sample.StdDev() == 0
	})
	if len(zeros) == 0 {
		return ""
	}
	n := l.column(zeros[0].Statistic).sample.Count()
	return fmt.Sprintf("%s was 0 in all %s, which does not rule out an event in up to %.2g%% of runs",
		list(zeros, func(m Heading) string { return m.Label }), counted(n, "replication"), 100*chanceUnseen(a.Confidence, n))
}

// chanceUnseen is the greatest chance that an event may have if it was in none of n runs.
func chanceUnseen(confidence float64, n int) float64 { return 1 - math.Pow(1-confidence, 1/float64(n)) }

// needed returns how many observations bring a sample's half-width down to a share
// of its mean. It is +Inf if the sample cannot tell.
//
// Stopping as soon as the interval looks narrow enough favours samples whose spread
// is too small by chance, and those cover too seldom. So the size comes from an
// upper 90% bound on the spread, and a study looks again only when it has that many.
func needed(t tail, precision, confidence float64) float64 {
	sample := t.sample
	interval := sample.Interval(confidence)
	n := float64(interval.N)
	switch {
	case n < 2, interval.Mean == 0: // a rare event may have yet to happen
		return math.Inf(1)
	case interval.HalfWidth == 0:
		return n
	}
	caution := (n - 1) / distuv.ChiSquared{K: n - 1}.Quantile(0.1)
	ratio := interval.HalfWidth / (precision * math.Abs(interval.Mean))
	need := math.Ceil(n * ratio * ratio * caution)
	// A loose target, or one that is met four times over, has room for what a sample has
	// missed, unless the tail is long.
	if t.isUndersampled() && precision < 0.25 && ratio > 0.25 || t.isRough(interval) || t.isLong(interval) && n < fewestForLongTail {
		// Much of the width is then for skew, which more observations will take away.
		return min(max(need, 1.5*n), 3*n)
	}
	return need
}

// repsForPrecision returns how many replications the least precise measure needs.
// It is at most the number made if all are precise enough.
func (a *analysis) repsForPrecision() float64 {
	measures := a.measures
	if len(a.Measures) > 0 {
		measures = measures[:min(1, len(measures))]
	}
	most := 0.0
	for _, s := range a.usable {
		l := a.ledgers[s]
		tailOf := l.tails()
		for _, m := range measures {
			switch c := l.column(m.Statistic); {
			case c.sample.Count() == 0:
			case len(a.Measures) == 0 && c.subject != stats.Statistic && c.sample.Mean() == 0:
				// Nobody asked for this one, and many a line never has a wait.
			default:
				// Some replications give no value, and the same share of those to come will not.
				n := float64(c.sample.Count())
				most = max(most, needed(tailOf(c), a.Precision, a.Confidence)*float64(l.reps)/n)
			}
		}
	}
	return most
}
