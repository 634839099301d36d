package html

import (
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
	ofLine   []uint16 // a place, by the line's index, so that a grant need not read its station
	kinds    int
	skipped  int

	chart    chart
	playback playback
	flow     flow
	timeline *timeline
	final    *run // as it was before Close, or before the clock went back to 0
}

// A station is a component that is drawn.
type station struct {
	kernel.Exhibit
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
	r.core().Record((*listener)(r))
	return r
}

func (r *Recorder) core() *kernel.Sim { return (*kernel.Sim)(r.sim) }

func (r *Recorder) start() {
	r.chart, r.playback, r.flow = chart{}, playback{}, flow{names: map[uint16]string{}}
	r.flow.grow()
	r.timeline = newTimeline(r)
}

// placeOf returns outside for a line that is not drawn.
func (r *Recorder) placeOf(w *kernel.Waitline) uint16 {
	if w == nil || w.Index() >= len(r.ofLine) {
		return outside
	}
	return r.ofLine[w.Index()]
}

func (r *Recorder) stationOf(w *kernel.Waitline) *station {
	if place := r.placeOf(w); place != outside {
		return r.stations[place-1]
	}
	return nil
}

// A listener is a Recorder with the methods that the kernel calls.
type listener Recorder

func (l *listener) Show(x kernel.Exhibit) {
	if x.Subject == stats.Entities {
		if l.kinds++; l.kinds > maxKinds {
			l.skipped++
			return
		}
	} else if len(l.stations)-min(l.kinds, maxKinds) >= maxStations {
		l.skipped++
		return
	}
	s := &station{Exhibit: x, index: len(l.stations), series: seriesOf(x, l.sim.Now)}
	if x.Level != nil && x.Subject == stats.Statistic {
		s.spread = watch(x.Level, l.sim.Now)
	}
	l.stations = append(l.stations, s)
	for _, w := range x.Lines {
		if w != nil {
			l.ofLine = append(l.ofLine, make([]uint16, max(0, w.Index()+1-len(l.ofLine)))...)
			l.ofLine[w.Index()] = uint16(s.index) + 1
		}
	}
	l.chart.add(s.series, l.sim.Now())
}

func (l *listener) Sample(to float64) (next float64) {
	now := l.sim.Now()
	l.final = nil
	if to >= l.chart.edge {
		l.chart.advance(now, to)
	}
	if l.playback.poll(l.stations, now) {
		return 0
	}
	l.chart.grown = true
	return l.chart.edge
}

func (l *listener) Granted(e *kernel.Entity, w *kernel.Waitline) {
	if place := (*Recorder)(l).placeOf(w); place != outside {
		l.flow.move(e, place)
	}
}

func (l *listener) Ended(e *kernel.Entity) { l.flow.move(e, outside) }

func (l *listener) Resetting() {
	l.chart.reset(l.sim.Now())
	l.flow.reset()
	for _, s := range l.stations {
		if s.spread != nil {
			s.spread.reset()
		}
	}
}

func (l *listener) Rewinding() {
	l.Closing()
	l.timeline.stop(l.sim.Now())
	(*Recorder)(l).start()
	for _, s := range l.stations {
		s.series, s.polled = seriesOf(s.Exhibit, l.sim.Now), poolState{}
		l.chart.add(s.series, 0)
	}
	l.chart.rewound = true
}

func (l *listener) Closing() {
	if l.final == nil {
		l.final = (*Recorder)(l).snapshot()
	}
}
