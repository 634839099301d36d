package experiment

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// isNumber reports whether x can be averaged.
func isNumber(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// series is the values of one figure in one scenario, a row at a time.
type series struct {
	sample stats.Sample
	rows   int       // how many it has been told of
	latest float64   // NaN for no value
	kept   []float64 // likewise, for the first rows
}

func (s *series) add(x float64, keep int) {
	if isNumber(x) {
		s.sample.Add(x)
	} else {
		x = math.NaN()
	}
	if s.rows < keep {
		s.kept = append(s.kept, x)
	}
	s.rows, s.latest = s.rows+1, x
}

// at returns the value in a row that is kept or is the latest, or else NaN.
func (s *series) at(row int) float64 {
	switch {
	case row < len(s.kept):
		return s.kept[row]
	case row == s.rows-1:
		return s.latest
	}
	return math.NaN()
}

// interval treats the kept values as the batches of one run, if batched is set.
func (s *series) interval(batched bool, confidence float64) stats.Interval {
	if !batched {
		return s.sample.Interval(confidence)
	}
	interval := stats.BatchMeans(slices.DeleteFunc(slices.Clone(s.kept), math.IsNaN), confidence)
	interval.N = s.sample.Count()
	return interval
}

// column is a statistic in one scenario's ledger.
type column struct {
	Statistic
	subject stats.Subject
	figure  stats.Value // as it was first seen, for its unit and its role
	absent  float64     // its value in a run that never made the component
	keep    int         // how many rows to keep
	series

	// soFar is the figure with the unfinished waits counted, in the rows where that
	// raises it. They have further to go, so they prove nothing where they lower it.
	// It is nil until there is such a wait.
	soFar      *series
	unfinished int // over all rows
}

func (c *column) enter(x float64, unfinished stats.Unfinished) {
	if unfinished.Count > 0 && c.soFar == nil {
		c.soFar = new(c.series)
		c.soFar.kept = slices.Clone(c.kept)
	}
	c.add(x, c.keep)
	if c.soFar != nil {
		if unfinished.Count > 0 && !(x >= unfinished.Number) {
			x = unfinished.Number
		}
		c.soFar.add(x, c.keep)
		c.unfinished += unfinished.Count
	}
}

// counting returns the column's values, with or without the unfinished waits.
func (c *column) counting(unfinished bool) *series {
	if unfinished && c.soFar != nil {
		return c.soFar
	}
	return &c.series
}

// place returns the line, or the like, that the column is a figure of.
func (c *column) place() place { return place{c.Kind, c.Name, c.figure.Line, c.subject} }

// zeroGoesWithoutSaying is true of what never happened, such as kills and breakdowns,
// and of what follows from a mean wait of 0.
func (c *column) zeroGoesWithoutSaying() bool {
	switch c.figure.Role {
	case stats.Mishap, stats.TailWait, stats.LongestWait, stats.OldestWait, stats.MeanBacklog:
		return true
	case stats.Total:
		return c.subject != stats.Statistic
	}
	return c.figure.Unit == stats.Count
}
