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

// rise is what the waits that have not ended would add to the figure. There must be some.
func (c *column) rise() float64 { return c.soFar.sample.Mean() - c.sample.Mean() }

// changedByUnfinished reports whether the waits that have not ended would raise the
// figure by more than both its sampling error and 5%, or give it a value that it lacks.
func (c *column) changedByUnfinished() bool {
	if c.soFar == nil {
		return false
	}
	ended := &c.sample
	noise := 2 * max(ended.StdDev(), c.soFar.sample.StdDev()) / math.Sqrt(float64(c.soFar.sample.Count()))
	return ended.Count() == 0 || c.rise() > notable*math.Abs(ended.Mean()) && !(c.rise() <= noise)
}

const notable = 0.05

// missedBy returns the mean wait or stay of those whom one of the model's own tallies
// misses, if they would add more than a share of the tally to it, or else nil. A tally
// cannot know of waits that go on. But one that has an observation for each wait that
// ended at some place is taken to lack the others.
func (l *ledger) missedBy(tally *column, share float64) *column {
	if role := tally.figure.Role; role != stats.ObservedMean && role != stats.Spread {
		return nil
	}
	observed := l.figure(tally.place(), stats.Total).sample.Mean()
	i := slices.IndexFunc(l.censored, func(wait *column) bool {
		served := l.figure(wait.place(), stats.Served).sample.Mean()
		return math.Abs(served-observed) <= 0.1*observed && wait.rise() > share*max(math.Abs(tally.sample.Mean()), wait.sample.Mean())
	})
	if i < 0 {
		return nil
	}
	return l.censored[i]
}

// findCensored notes the mean waits and stays that unfinished ones would change.
func (l *ledger) findCensored() {
	l.censored = only(l.columns, func(c *column) bool {
		return (c.figure.Role == stats.MeanWait || c.figure.Role == stats.MeanStay) && c.figure.Line == "" && c.changedByUnfinished()
	})
}

// unfinishedWaits returns a warning if they would change a measure, or else "".
func (a *analysis) unfinishedWaits(l *ledger) string {
	if a.Batches > 0 || !l.usable() {
		return ""
	}
	var changes []string
	for _, m := range a.measures {
		if c := l.column(m.Statistic); c.changedByUnfinished() {
			changes = append(changes, m.Label+" leaves out "+c.leftOut("it"))
		} else if wait := l.missedBy(c, notable); wait != nil {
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
