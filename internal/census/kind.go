package census

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// kindRecord is given the ages of the kind's live entities.
func kindRecord(s *kernel.Sim, k *kernel.Kind, ages []float64) stats.Record {
	live, lives := &k.Present, &k.Lives
	peak := stats.Figure("max_present", stats.PeakBacklog, int(live.Peak()))
	peak.Detail = true
	ledger := booking.Ledger(s)
	present := ledger.MeanOf(live.Area(s.Now()))
	load := stats.Load{Units: present, Held: present, Blocked: ledger.Blockages(k.Account())}
	return stats.Record{Kind: "entity", Name: k.Name(), Subject: stats.Entities, Load: load, Values: stats.WithUnfinished([]stats.Value{
		stats.Figure("started", stats.Total, k.Started),
		stats.Figure("finished", stats.Served, lives.Count()),
		stats.Figure("killed", stats.Mishap, k.Killed),
		stats.Figure("in_progress", stats.Backlog, int(live.Value())),
		stats.Figure("mean_present", stats.MeanBacklog, live.Mean(s.Now())),
		stats.Figure("mean_time", stats.MeanStay, lives.Mean()),
		stats.Figure("p95_time", stats.TailWait, lives.Quantile(0.95)),
		stats.Figure("max_time", stats.LongestWait, lives.Max()),
		peak,
	}, lives, slices.Values(ages))}
}

// agesByKind returns how long each live entity has lived, by the index of its kind.
func agesByKind(s *kernel.Sim) [][]float64 {
	ages := make([][]float64, len(s.Kinds()))
	for e := range s.Entities() {
		if i := e.Kind().Index(); e.Started() {
			ages[i] = append(ages[i], s.Now()-e.Process().Born())
		}
	}
	return ages
}
