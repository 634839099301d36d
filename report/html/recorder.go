package html

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Components past these numbers are not drawn, which bounds memory and the page.
const (
	maxStations = 2000
	maxKinds    = 100 // names of entities
)

// Recorder follows one simulation for a [Page].
type Recorder struct {
	sim      *proc.Sim
	stations []*station
	ofLine   []uint16           // a place, by the line's index, so that a grant need not read its station
	kinds    int                // the names of entities that it has seen
	added    []kernel.Component // since it last caught up
	behind   bool
	skipped  int

	chart    chart
	playback playback
	flow     flow
	timeline *timeline
	final    *run // as it was before Close, or before the clock went back to 0
}

// A station is a component that is drawn.
type station struct {
	exhibit.Exhibit
	index  int
	series []*series
	polled poolState
	spread *spread // of the model's own level
}

// Record starts to record sim, which can have one recorder. Call it before the
// run, since the page shows only what happens from now on.
func Record(sim *proc.Sim) *Recorder {
	r := &Recorder{sim: sim}
	r.start()
	if core := r.core(); !core.ClaimTags() {
		core.Misuse("", "the simulation is being recorded already")
	} else if !core.Closed() {
		core.Listen(kernel.Visits|kernel.Milestones, r.hear)
		r.add(core.Components()...)
	}
	return r
}

func (r *Recorder) core() *kernel.Sim { return (*kernel.Sim)(r.sim) }

func (r *Recorder) start() {
	r.chart, r.playback, r.flow = chart{}, playback{}, flow{names: map[uint16]string{}}
	r.flow.grow()
	r.timeline = newTimeline(r)
}

// placeOf returns outside for a line that is not drawn.
func (r *Recorder) placeOf(w *kernel.Line) uint16 {
	if w == nil || w.Index() >= len(r.ofLine) {
		return outside
	}
	return r.ofLine[w.Index()]
}

func (r *Recorder) stationOf(w *kernel.Line) *station {
	if place := r.placeOf(w); place != outside {
		return r.stations[place-1]
	}
	return nil
}

// add puts off looking at components, which may not be fully made yet, until the next note.
func (r *Recorder) add(components ...kernel.Component) {
	r.added, r.behind = append(r.added, components...), true
	r.core().TickAt(0)
}

func (r *Recorder) hear(n *kernel.Note) {
	if n.Action == kernel.Added {
		r.add(n.Component)
		return
	}
	switch r.catchUp(); n.Action {
	case kernel.Visit:
		if place := r.placeOf(n.Line); place != outside {
			r.flow.move(n.Process.Entity(), place)
		}
	case kernel.End, kernel.Killed:
		r.flow.move(n.Process.Entity(), outside)
	case kernel.Tick:
		r.core().TickAt(r.sample(n.Duration))
	case kernel.Resetting:
		r.reset()
	case kernel.Rewinding:
		r.rewind()
	case kernel.Closing:
		r.keepFinal()
	}
}

// catchUp makes stations of the entities and components that are new.
func (r *Recorder) catchUp() {
	if !r.behind {
		return
	}
	for _, k := range r.core().Kinds()[r.kinds:] {
		if r.kinds++; r.kinds > maxKinds {
			r.skipped++
		} else {
			r.show(exhibit.OfKind(k))
		}
	}
	seen := map[kernel.Component]bool{}
	for _, c := range r.added {
		if x, ok := c.(exhibit.Exhibitor); ok && !seen[c] {
			seen[c] = true
			r.show(x.Exhibit())
		}
	}
	r.added, r.behind = nil, false
}

func (r *Recorder) show(x exhibit.Exhibit) {
	if x.Name == "" {
		return
	}
	if x.Subject != stats.Entities && len(r.stations)-min(r.kinds, maxKinds) >= maxStations {
		r.skipped++
		return
	}
	s := &station{Exhibit: x, index: len(r.stations), series: seriesOf(x, r.sim.Now)}
	if x.Level != nil && x.Subject == stats.Statistic {
		s.spread = watch(x.Level, r.sim.Now)
	}
	r.stations = append(r.stations, s)
	lines := x.Lines
	if x.Pool != nil {
		lines = append(slices.Clip(lines), x.Pool.Line()) // which tells of releases
	}
	for _, w := range lines {
		r.ofLine = append(r.ofLine, make([]uint16, max(0, w.Index()+1-len(r.ofLine)))...)
		r.ofLine[w.Index()] = uint16(s.index) + 1
	}
	r.chart.add(s.series, r.sim.Now())
}

// sample comes before the clock moves to a time, and returns when it wants to be called next.
func (r *Recorder) sample(to float64) (next float64) {
	now := r.sim.Now()
	r.final = nil
	if to >= r.chart.edge {
		r.chart.advance(now, to)
	}
	if r.playback.poll(r.stations, now) {
		return 0
	}
	r.chart.grown = true
	return r.chart.edge
}

func (r *Recorder) reset() {
	r.chart.reset(r.sim.Now())
	r.flow.reset()
	for _, s := range r.stations {
		if s.spread != nil {
			s.spread.reset()
		}
	}
}

func (r *Recorder) rewind() {
	r.keepFinal()
	r.timeline.stop(r.sim.Now())
	r.start()
	for _, s := range r.stations {
		s.series, s.polled = seriesOf(s.Exhibit, r.sim.Now), poolState{}
		r.chart.add(s.series, 0)
	}
	r.chart.rewound = true
	r.core().TickAt(0)
}

func (r *Recorder) keepFinal() {
	if r.final == nil {
		r.final = r.snapshot()
	}
}
