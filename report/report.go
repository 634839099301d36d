package report

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Report is the statistics of a run at one moment.
type Report struct {
	Run         proc.Identity
	From, To    float64 // the model time that the figures cover
	Fingerprint uint64
	Records     []stats.Record
}

// Of returns the report of sim as it is now. That may be during a run, between
// runs or after Close.
func Of(sim *proc.Sim) *Report {
	return &Report{sim.Identity(), sim.StatsSince(), sim.Now(), sim.Fingerprint(), sim.Records()}
}

// Every runs sim until the given time, and yields an interim report after each
// interval and one at the end. An error of the run is yielded last, with the
// report so far. Call [proc.Sim.ResetStats] in the loop for figures by interval.
func Every(sim *proc.Sim, interval, until float64) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
		if !(interval > 0) {
			yield(Of(sim), fmt.Errorf("report.Every: %w: the interval is %v, and must be above 0", proc.ErrMisuse, interval))
			return
		}
		for start, i := sim.Now(), 1.0; ; i++ {
			t := min(until, decimal.Snap(start+i*interval))
			err := sim.RunUntil(t)
			if !yield(Of(sim), err) || err != nil || t == until || (*kernel.Sim)(sim).Stopped() {
				return
			}
		}
	}
}

// Number returns one figure, and whether the report has it. For example,
// Number("facility", "counter", "mean_wait").
func (r *Report) Number(kind, name, figure string) (float64, bool) {
	i := slices.IndexFunc(r.Records, func(rec stats.Record) bool { return rec.Kind == kind && rec.Name == name })
	if i < 0 {
		return 0, false
	}
	return r.Records[i].Number(figure)
}

func (r *Report) date(t float64) string { return r.Run.Date(t).Format(time.RFC3339Nano) }
