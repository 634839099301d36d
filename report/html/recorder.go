package html

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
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
	ofLine   []entrance         // by the line's index, so that a grant need not read its station
	kinds    int                // the names of entities that it has seen
	added    []kernel.Component // since it last caught up
	behind   bool
	skipped  int

	chart  chart
	flow   flow
	window window
	final  *run // as it was before Close, or when an interpreter took its figures
	runs   int  // how often one has done so
}

// An entrance is the station that a line leads to.
type entrance struct {
	place   uint16
	idle    bool // those in the line come to serve
	serves  bool // they are being served while they are in it
	further bool // it is not the station's first, and may be only the next stage of one visit
}

// A station is a component that is drawn.
type station struct {
	exhibit.Exhibit
	index      int
	series     []*series
	polled     poolState
	conditions []condition // in the window
	spread     *spread     // of the model's own level
}

// Record starts to record sim, which can have one recorder. Call it before the
// run, since the page shows only what happens from now on.
func Record(sim *proc.Sim, opts ...Option) *Recorder {
	r := &Recorder{sim: sim}
	r.window = window{recorder: r, wanted: period{sim.Now(), math.Inf(1)}, floor: floor{recorder: r}}
	for _, apply := range opts {
		apply(r)
	}
	r.flow = newFlow()
	core := r.core()
	recorders := kernel.Part[recorderCount](core)
	if *recorders++; *recorders > 1 {
		core.Misuse("", "the simulation is being recorded already")
	} else if w := r.window.wanted; !(w.From >= 0 && w.To > w.From) {
		core.Misuse("", "the window from %v to %v must start at 0 or later, and end after it starts", w.From, w.To)
	} else if !core.Closed() {
		core.Listen(note.Visits|note.Milestones, r.hear)
		r.add(census.Components(core)...)
		r.window.restart(sim.Now())
	}
	return r
}

// recorderCount must stay at 1, since a recorder keeps its numbers in the entities' tags.
type recorderCount int

func (r *Recorder) core() *kernel.Sim { return (*kernel.Sim)(r.sim) }

// entranceOf returns one to outside for a line that is not drawn.
func (r *Recorder) entranceOf(w *kernel.Line) entrance {
	if w == nil || w.Index() >= len(r.ofLine) {
		return entrance{place: outside}
	}
	return r.ofLine[w.Index()]
}

// stationOf returns the index of a line's station, or nowhere.
func (r *Recorder) stationOf(w *kernel.Line) int { return int(r.entranceOf(w).place) - 1 }

// add puts off looking at components, which may not be fully made yet, until the next note.
func (r *Recorder) add(components ...kernel.Component) {
	r.added, r.behind = append(r.added, components...), true
	r.core().TickAt(0)
}

func (r *Recorder) hear(n *kernel.Note) {
	if n.Action == note.Added {
		r.add(n.Component)
		return
	}
	switch r.catchUp(); n.Action {
	case note.Visit:
		to := r.entranceOf(n.Line)
		if stays := to.further && !to.idle && *n.Process.Entity().Tag() == to.place; to.place != outside && !stays {
			r.move(n.Process, to)
		}
	case note.End, note.Killed:
		r.move(n.Process, entrance{place: outside})
	case note.Tick:
		// The window may ask where everything is. Those notes take the place of this one,
		// which other listeners have yet to hear.
		tick := *n
		r.core().TickAt(r.sample(n.Duration))
		*n = tick
	case note.Resetting:
		r.reset()
	case note.Rewinding:
		r.rewind()
	case note.Concluded:
		r.runs++
		r.final = r.snapshot()
		r.core().TickAt(0)
	case note.Closing:
		r.final = r.latest()
	}
}

func (r *Recorder) move(p *kernel.Process, to entrance) {
	if r.window.isOpen() {
		r.window.timeline.hop(p, to, r.sim.Now())
		r.window.floor.serve(p, to.place)
	}
	r.flow.move(p.Entity(), to)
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
	for i, w := range lines {
		r.ofLine = append(r.ofLine, make([]entrance, max(0, w.Index()+1-len(r.ofLine)))...)
		r.ofLine[w.Index()] = entrance{
			place: uint16(s.index) + 1, idle: slices.Contains(x.Idle, w), serves: w.Account() != nil && w.Account().Delay != nil,
			further: i > 0 && i < len(x.Lines),
		}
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
	if next = r.window.tick(now, to); !r.window.isOpen() {
		r.chart.grown = true
	}
	return min(next, r.chart.edge)
}

func (r *Recorder) reset() {
	if !r.chart.rewound {
		r.window.passWarmup(r.sim.Now())
	}
	r.chart.reset(r.sim.Now())
	r.flow.reset()
	for _, s := range r.stations {
		if s.spread != nil {
			s.spread.reset()
		}
	}
}

func (r *Recorder) rewind() {
	r.chart, r.flow = chart{rewound: true}, newFlow()
	for _, s := range r.stations {
		s.series = seriesOf(s.Exhibit, r.sim.Now)
		r.chart.add(s.series, 0)
	}
	r.window.rewind()
}

// latest returns the recording that a page shows.
func (r *Recorder) latest() *run {
	if r.final != nil {
		return r.final
	}
	return r.snapshot()
}
