package html

import (
	"time"

	"github.com/tocher-sim/tocher/proc"
)

// maxClockChanges is those of a thousand years. Later dates keep the last offset.
const maxClockChanges = 2000

// datesData carries the zone's own offsets, since a browser may not know its name.
type datesData struct {
	Start   float64   `json:"start"` // in seconds since 1970
	Zone    string    `json:"zone"`
	Changes []float64 `json:"changes"` // the model times from which each offset applies
	Offsets []int     `json:"offsets"` // in seconds east of UTC
}

// datesOf returns nil for a simulation with no epoch.
func datesOf(sim *proc.Sim) *datesData {
	run := sim.Identity()
	end := run.Date(sim.Now())
	if end.IsZero() || end.Year() > 9999 {
		return nil
	}
	seconds := func(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }
	d := &datesData{Start: seconds(run.Epoch), Zone: run.Epoch.Location().String()}
	if run.Epoch.Location() == time.Local || d.Zone == "" {
		d.Zone = run.Epoch.Format("MST")
	}
	for t := run.Epoch; !t.IsZero() && !t.After(end) && len(d.Changes) < maxClockChanges; {
		_, offset := t.Zone()
		d.Changes, d.Offsets = append(d.Changes, (seconds(t)-d.Start)/run.TimeUnit.Seconds()), append(d.Offsets, offset)
		// Where a zone's rule is carried forward, the end of a leap year is given a day early.
		if _, next := t.ZoneBounds(); next.IsZero() || next.After(t) {
			t = next
		} else {
			t = t.Add(24 * time.Hour)
		}
	}
	return d
}
