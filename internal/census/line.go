package census

import (
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// Line returns a line's figures up to now.
func Line(w *kernel.Line) stats.Line {
	w.Sim().Guard().Read()
	figures := LineStats(w.Sim().Now(), &w.Length, &w.Waits)
	figures.Abandoned, figures.TurnedAway = w.Abandoned, w.TurnedAway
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
func WithUnfinished(w *kernel.Line, values []stats.Value) []stats.Value {
	return stats.WithUnfinished(values, &w.Waits, func(yield func(float64) bool) {
		for r := w.Head(); r != nil; r = r.Next() {
			// A wait after an eviction is in no figure of waits, ended or not.
			if !r.Value.Again && !yield(w.Sim().Now()-r.Value.Since) {
				return
			}
		}
	})
}

// Demand returns the waiting in the line, for the Load of a record.
func Demand(w *kernel.Line, need stats.Need, servedBy ...stats.Ref) stats.Demand {
	delayed := w.Waits.Count() - w.Waits.Zeros()
	if w.Account().Delay != nil {
		delayed = 0 // those who are served in the line spend time there without having to wait
	}
	return stats.Demand{
		Name: w.Account().Line, Waiting: booking.Ledger(w.Sim()).Waiting(w.Account()), Need: need, ServedBy: servedBy,
		Served: w.Waits.Count(), Delayed: delayed, Lost: w.TurnedAway,
	}
}
