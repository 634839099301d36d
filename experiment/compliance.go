package experiment

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/experiment/internal/choice"
	"github.com/tocher-sim/tocher/stats"
)

// Compliance is how the scenarios stand to one limit.
type Compliance struct {
	Limit
	Measure Heading
	Checks  []Check // one for each scenario
}

// Check is how one scenario stands to one limit. At the study's confidence, the intervals of
// all checks hold together, so they are wider than those of the estimates.
type Check struct {
	stats.Interval
	Finding          Finding
	CountsUnfinished bool // it goes by [Estimate.Unfinished]
}

// Finding is what a [Check] shows.
type Finding string

// The findings, from the best to the worst.
const (
	Meets Finding = "meets" // the whole interval does
	// NeverBroken is a figure that equalled its bound in every replication, as a count does
	// that must be 0. No number of runs proves more, so the scenario can be chosen.
	NeverBroken Finding = "never_broken"
	NearLimit   Finding = "too_close"
	Unjudged    Finding = "unjudged" // it is unstable, or the figure is mostly missing or misses long waits
	Misses      Finding = "misses"
)

// admits reports whether a scenario with the finding can be chosen.
func (f Finding) admits() bool { return f == Meets || f == NeverBroken }

// overall returns the worst finding on a scenario.
func overall(limits []Compliance, scenario int) Finding {
	order, worst := []Finding{Meets, NeverBroken, NearLimit, Unjudged, Misses}, 0
	for _, c := range limits {
		worst = max(worst, slices.Index(order, c.Checks[scenario].Finding))
	}
	return order[worst]
}

// looks are the numbers of replications at which the study may judge.
func (a *analysis) looks() []int {
	if a.Goal == "" && a.Precision == 0 {
		return []int{a.Reps}
	}
	return choice.Looks(a.Reps, a.MaxReps)
}

// compliance judges every limit on all that has been run. A verdict on a limit can be wrong
// on one side only, so these take half of the study's chance of error.
func (a *analysis) compliance() (all []Compliance) {
	looks := a.looks()
	confidence := shared(a.Confidence, len(a.limited)*len(a.usable)*len(looks))
	for _, l := range a.ledgers {
		l.findCensored()
	}
	for i, measure := range a.limited {
		c := Compliance{a.SubjectTo[i], measure, make([]Check, len(a.ledgers))}
		values := make([]choice.Series, len(a.ledgers))
		for s, l := range a.ledgers {
			column := l.column(measure.Statistic)
			c.Checks[s].CountsUnfinished = c.isUpper() && column.changedByUnfinished()
			values[s] = column.counting(c.Checks[s].CountsUnfinished).kept
		}
		for s, interval := range choice.Cautious(values, confidence, measure.Unit == stats.Count) {
			l, check := a.ledgers[s], &c.Checks[s]
			check.Interval, check.Finding = interval, c.finding(interval)
			switch column := l.column(measure.Statistic); {
			case !l.usable() || 2*interval.N <= l.rows:
				check.HalfWidth, check.Finding = math.NaN(), Unjudged
			case check.Finding != Misses && c.isUpper() && l.missedBy(column, 1) != nil:
				check.Finding = Unjudged
			case check.Finding == NearLimit && c.holdsAt(interval.Mean) && interval.Mean == c.Bound && column.sample.StdDev() == 0 &&
				(a.Goal == "" || l.reps >= min(patience, a.MaxReps)):
				check.Finding = NeverBroken
			}
		}
		all = append(all, c)
	}
	return all
}

func (l Limit) finding(interval stats.Interval) Finding {
	switch low, high := l.holdsAt(interval.Low()), l.holdsAt(interval.High()); {
	case math.IsNaN(interval.HalfWidth) || low != high:
		return NearLimit
	case low:
		return Meets
	}
	return Misses
}

// holdsAt lets off the rounding errors of a figure that is meant to equal the bound.
func (l Limit) holdsAt(x float64) bool {
	if math.Abs(x-l.Bound) <= 1e-12*math.Abs(l.Bound) {
		return len(l.Operator) == len("<=")
	}
	return l.excess(x) < 0
}
