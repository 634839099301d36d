package kernel

import (
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// Length returns the number in line over time.
func (w *Line) Length() *integral.Step { return &w.length }

// Waits returns the waits that have ended in a grant.
func (w *Line) Waits() *stats.Tally { return &w.waits }

// Stats returns the line's figures up to now.
func (w *Line) Stats() stats.Line {
	w.sim.guard.Read()
	figures := LineStats(w.sim.now, &w.length, &w.waits)
	figures.Abandoned, figures.TurnedAway = w.abandoned, w.turnedAway
	return figures
}

// LineStats returns the figures that follow from a line's length and its waits.
func LineStats(now float64, length *integral.Step, waits *stats.Tally) stats.Line {
	return stats.Line{
		Entries: waits.Count(), ZeroWaits: waits.Zeros(),
		Waiting: int(length.Value()), MeanQueue: length.Mean(now), MaxQueue: int(length.Peak()),
		MeanWait: waits.Mean(), P50Wait: waits.Quantile(0.5), P95Wait: waits.Quantile(0.95),
		P99Wait: waits.Quantile(0.99), MaxWait: waits.Max(),
	}
}

// WithUnfinished tells figures of the line's waits about those that go on. It walks the line.
func (w *Line) WithUnfinished(values []stats.Value) []stats.Value {
	return stats.WithUnfinished(values, &w.waits, func(yield func(float64) bool) {
		for r := w.Head(); r != nil; r = r.Next() {
			// A wait after an eviction is in no figure of waits, ended or not.
			if !r.Value.Again && !yield(w.sim.now-r.Value.Since) {
				return
			}
		}
	})
}

// ResetStats starts the line's figures afresh.
func (w *Line) ResetStats() {
	w.length.Reset(w.sim.now)
	w.waits.Reset()
	w.abandoned, w.turnedAway = 0, 0
}

// Demand returns the waiting in the line, for the Load of a record.
func (w *Line) Demand(need stats.Need, servedBy ...stats.Ref) stats.Demand {
	delayed := w.waits.Count() - w.waits.Zeros()
	if w.account.Delay != nil {
		delayed = 0 // those who are served in the line spend time there without having to wait
	}
	return stats.Demand{
		Name: w.account.Line, Waiting: w.sim.Ledger().Waiting(w.account), Need: need, ServedBy: servedBy,
		Served: w.waits.Count(), Delayed: delayed, Lost: w.turnedAway,
	}
}

// WatchWaits has waited told of the start of each wait that the figures count, as it ends.
// It is not told of waits that took no time.
func (w *Line) WatchWaits(waited func(since float64)) {
	w.waited = waited
}
