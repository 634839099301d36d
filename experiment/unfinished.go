package experiment

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// meanUnfinished returns how many waits a replication leaves out of the figure.
func (c *column) meanUnfinished() float64 { return float64(c.unfinished) / float64(max(1, c.rows)) }

// changedByUnfinished reports whether the waits that have not ended would raise the
// figure by more than both its sampling error and 5%, or give it a value that it lacks.
func (c *column) changedByUnfinished() bool {
	if c.soFar == nil {
		return false
	}
	ended := &c.sample
	noise := 2 * ended.StdDev() / math.Sqrt(float64(ended.Count()))
	rise := c.soFar.sample.Mean() - ended.Mean()
	return ended.Count() == 0 || rise > 0.05*math.Abs(ended.Mean()) && !(rise <= noise)
}

// missedBy returns the mean wait or stay of those whom one of the model's own tallies
// misses, or nil. A tally cannot know of waits that go on. But one that has an
// observation for each wait that ended at some place is taken to lack the others.
func (l *ledger) missedBy(tally *column) *column {
	if role := tally.figure.Role; role != stats.ObservedMean && role != stats.Spread {
		return nil
	}
	observed := l.figure(tally.place(), stats.Total).sample.Mean()
	i := slices.IndexFunc(l.censored, func(wait *column) bool {
		return math.Abs(l.figure(wait.place(), stats.Served).sample.Mean()-observed) <= 0.1*observed
	})
	if i < 0 {
		return nil
	}
	return l.censored[i]
}

// findCensored notes the mean waits and stays that unfinished ones would change.
func (l *ledger) findCensored() {
	l.censored = only(l.columns, func(c *column) bool {
		return (c.figure.Role == stats.MeanWait || c.figure.Role == stats.MeanStay) && c.changedByUnfinished()
	})
}

// flatteredBy reports whether a tally misses waits that would double their mean.
func (l *ledger) flatteredBy(tally *column) bool {
	wait := l.missedBy(tally)
	return wait != nil && wait.soFar.sample.Mean() > 2*wait.sample.Mean()
}

// unfinishedWaits returns a warning if they would change a measure, or else "".
func (a *analysis) unfinishedWaits(l *ledger) string {
	if a.Batches > 0 || !l.usable() {
		return ""
	}
	var changes []string
	for _, m := range a.measures {
		switch c := l.column(m.Statistic); {
		case c.changedByUnfinished():
			changes = append(changes, m.Label+" leaves out "+c.leftOut("it"))
		case l.missedBy(c) != nil:
			wait := l.missedBy(c)
			changes = append(changes, m.Label+" seems to leave out "+wait.leftOut(wait.label()))
		}
	}
	if len(changes) == 0 {
		return ""
	}
	if len(changes) > 1 {
		return fmt.Sprintf("%s, and such waits would change %s too", changes[0], counted(len(changes)-1, "other measure"))
	}
	return changes[0]
}

func (c *column) leftOut(name string) string {
	figure := func(x float64, unit stats.Unit) string { return table.Figure(stats.Value{Number: x, Unit: unit}) }
	text := fmt.Sprintf("waits that have not ended, %s in a run: with them as they stand, %s would be %s",
		figure(c.meanUnfinished(), stats.Count), name, figure(c.soFar.sample.Mean(), c.figure.Unit))
	if c.sample.Count() > 0 {
		text += ", not " + figure(c.sample.Mean(), c.figure.Unit)
	}
	return text
}
