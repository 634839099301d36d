package html

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/diagnose"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

const maxWaiters = 5 // that are named

// run is a recording as the scripts read it.
type run struct {
	report *report.Report

	Width    float64       `json:"width"` // of a bucket
	Window   windowData    `json:"window"`
	Runs     int           `json:"runs"` // that an interpreter has made, of which this is the last
	Stations []stationData `json:"stations"`
	Skipped  int           `json:"skipped"`
	Waiters  []waiter      `json:"waiters"`
	Blocked  group         `json:"blocked"`  // entities that wait in no line
	Putters  group         `json:"putters"`  // for room in a queue, whose figures are those of its items
	Unlisted group         `json:"unlisted"` // and in a line that has no name, and so no figures
	Flow     flowData      `json:"flow"`
	Timeline timelineData  `json:"timeline"`
	Floor    *floorData    `json:"floor"`
	Dates    *datesData    `json:"dates"`
}

type stationData struct {
	Kind       string         `json:"kind"`
	Name       string         `json:"name"`
	ID         []byte         `json:"id"`
	Capacity   float64        `json:"capacity,omitzero"` // if it is fixed, and so has no series
	Subject    string         `json:"subject"`
	Label      string         `json:"label,omitzero"`    // what its first series counts
	Serves     bool           `json:"serves,omitzero"`   // those in its line are being served
	Items      bool           `json:"items,omitzero"`    // its line is of items
	Measures   bool           `json:"measures,omitzero"` // it counts those who may be in another's line
	Conditions []condition    `json:"conditions,omitempty"`
	Series     []seriesData   `json:"series"`
	Histogram  *histogramData `json:"histogram"`
}

// fixedCapacity returns 0 for none.
func (s *station) fixedCapacity() float64 {
	if s.Ramp != nil && s.Ramp.Most <= math.MaxFloat64 {
		return s.Ramp.Most
	}
	return float64(s.Capacity)
}

// identity joins a station to its record. JSON would make two names one, if they
// differ only in bytes that are not UTF-8.
func identity(kind, name string) []byte { return []byte(kind + "\n" + name) }

type waiter struct {
	Name    string `json:"name"`
	Station string `json:"station"`
	Doing   string `json:"doing"`
	Site    string `json:"site"`
	For     string `json:"for"`
}

func (r *Recorder) snapshot() *run {
	r.catchUp()
	now := r.sim.Now()
	r.chart.collect(now)
	window := r.window.data(now)
	out := &run{
		report: report.Of(r.sim), Width: r.chart.width, Window: window, Runs: r.runs, Stations: []stationData{},
		Skipped: r.skipped, Waiters: r.oldestWaiters(), Flow: r.flow.data(r.stations), Timeline: r.window.timeline.data(window.period),
	}
	out.Floor, out.Dates = r.window.floor.data(window.period), datesOf(r.sim)
	r.countOtherWaiters(out)
	for _, s := range r.stations {
		d := stationData{
			Kind: s.Kind, Name: s.Name, ID: identity(s.Kind, s.Name), Capacity: s.fixedCapacity(), Conditions: s.conditions, Subject: subjectWords[s.Subject],
			Label: s.Label, Serves: s.Serves, Items: s.Items, Measures: s.Level != nil && s.Subject == stats.Equipment && !s.Holds,
			Series: []seriesData{}, Histogram: histogramOf(s.Tally, s.Length != nil),
		}
		if s.spread != nil {
			d.Histogram = s.spread.histogram()
		}
		for _, series := range s.series {
			d.Series = append(d.Series, r.chart.data(series, now, window.digits()))
		}
		out.Stations = append(out.Stations, d)
	}
	return out
}

// A group is a number of entities, and the names of a few.
type group struct {
	Count int      `json:"count"`
	Some  []string `json:"some"`
}

func (g *group) add(e *kernel.Entity) {
	if g.Count++; g.Count <= maxWaiters {
		g.Some = append(g.Some, e.Process().String())
	}
}

// countOtherWaiters finds those who wait, but are in none of the report's figures.
func (r *Recorder) countOtherWaiters(out *run) {
	for e := range r.core().Entities() {
		if diagnose.Blocked(e) {
			out.Blocked.add(e)
		} else if line := diagnose.LineOf(e); line != nil && line.Name() == "" {
			out.Unlisted.add(e)
		}
	}
	for _, s := range r.stations {
		if s.Items {
			for request := s.Lines[0].Head(); request != nil; request = request.Next() {
				out.Putters.add(request.Value.Owner)
			}
		}
		// To the kernel, a transaction on a GPSS user chain is in no line.
		if s.Holds && s.Level.Value() > 0 {
			out.Blocked = group{Count: out.Blocked.Count - int(s.Level.Value())}
		}
	}
}

// oldestWaiters leaves out servers that wait for work.
func (r *Recorder) oldestWaiters() []waiter {
	type candidate struct {
		*kernel.Request
		at *station
	}
	var oldest []candidate
	for _, s := range r.stations {
		if len(s.Lines) == 0 || s.Serves || slices.Contains(s.Idle, s.Lines[0]) {
			continue
		}
		for request := s.Lines[0].Head(); request != nil; request = request.Next() {
			i := len(oldest)
			for i > 0 && request.Value.Since < oldest[i-1].Value.Since {
				i--
			}
			sameOwner := func(other candidate) bool { return other.Value.Owner == request.Value.Owner }
			if i < maxWaiters && !slices.ContainsFunc(oldest, sameOwner) {
				oldest = slices.Insert(oldest, i, candidate{request, s})[:min(len(oldest)+1, maxWaiters)]
			}
		}
	}
	waiters := []waiter{}
	for _, c := range oldest {
		status := diagnose.StatusOf(c.Value.Owner)
		age := table.Figure(stats.Value{Number: r.sim.Now() - c.Value.Since})
		waiters = append(waiters, waiter{status.Process.String(), c.at.Name, status.Doing, status.Site, age})
	}
	return waiters
}
