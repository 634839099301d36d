package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// Exhibit is what a component lets a Recorder read. Parts that it lacks are nil.
type Exhibit struct {
	Kind, Name   string
	Lines        [2]*Waitline
	Pool         *Pool
	Length, Busy *integral.Step
	Level        *stats.Level
	Tally        *stats.Tally // its waits, or its observations
	Capacity     int          // a fixed limit on Busy, or else on Length; 0 or math.MaxInt for none

	Subject stats.Subject
	Label   string // what Busy, or else a pool's free units, count, if it is not "in use"
	Serves  bool   // those in its line are being served, not kept waiting
	Items   bool   // Length counts items, and its first line waits for room among them
	Holds   bool   // Level counts entities that the kernel sees in no line
}

// A Recorder follows a whole run for much less than an observer costs: it is told
// of no change in a figure, and reads the running totals now and then.
type Recorder interface {
	Show(Exhibit)
	// Sample comes before the clock moves to a time that is at or past the one
	// that it last returned.
	Sample(to float64) (next float64)
	Granted(e *Entity, w *Waitline) // not again after an eviction
	Ended(e *Entity)
	// Resetting comes before ResetStats, Rewinding before Rewind, and Closing before Close.
	Resetting()
	Rewinding()
	Closing()
}

// Record gives the simulation its one recorder, which must not change it.
func (s *Sim) Record(r Recorder) {
	if s.closed {
		return
	}
	if s.recorder != nil {
		s.Misuse("", "the simulation is being recorded already")
		return
	}
	s.recorder, s.sampleAt = r, 0
	s.quicken()
	for _, x := range s.exhibits {
		r.Show(x)
	}
}

// Show offers a component's parts to a recorder, now or later.
func (s *Sim) Show(x Exhibit) {
	if s.closed || x.Name == "" {
		return
	}
	if s.exhibits = append(s.exhibits, x); s.recorder != nil {
		s.recorder.Show(x)
	}
}

// Exhibit returns the parts of a component that is one line.
func (w *Waitline) Exhibit(kind string) Exhibit {
	return Exhibit{Kind: kind, Name: w.name, Lines: [2]*Waitline{w}, Length: &w.length, Tally: &w.waits}
}

// Exhibit returns the parts of a component that is one pool.
func (p *Pool) Exhibit(kind string) Exhibit {
	x := p.line.Exhibit(kind)
	x.Pool = p
	if p.Kind() == Consumable {
		x.Label = "in stock"
	}
	return x
}

//go:noinline
func (s *Sim) sample(to float64) {
	if s.sampleAt = math.Inf(1); s.recorder != nil {
		s.sampleAt = s.recorder.Sample(to)
	}
	s.quicken()
}

// Since returns the time at which r joined its line.
func Since(r *Request) float64 { return r.Value.since }

// Index returns the line's number in its simulation, from 0.
func (w *Waitline) Index() int { return w.index }

// KindIndex returns the number of the entity's name in its simulation, from 0.
func (e *Entity) KindIndex() int { return e.kind.index }

// PoolLap is a pool's unit-time since the last reset, and its extremes since the last Lap.
type PoolLap struct {
	Busy, Idle                    float64
	MostHeld, LeastFree, MostFree int
}

// Lap is for the recorder, without which no extremes are kept.
func (p *Pool) Lap() PoolLap {
	p.markExtremes()
	lap, t := p.lap, p.times
	t.catchUp(p)
	lap.Busy, lap.Idle = t.busy, t.idle
	p.lap = PoolLap{LeastFree: math.MaxInt}
	return lap
}

func (p *Pool) markExtremes() {
	free, lap := p.Available(), &p.lap
	lap.MostHeld, lap.LeastFree, lap.MostFree = max(lap.MostHeld, p.held), min(lap.LeastFree, free), max(lap.MostFree, free)
}

// Line returns one of the lines that e waits in, or nil.
func (e *Entity) Line() *Waitline {
	for r := e.waits; r != nil; r = r.Value.sibling {
		if r.Value.status == inLine {
			return r.Value.line
		}
	}
	return nil
}

// Blocked reports whether e waits in no line, for something other than the clock:
// a condition, another's end, or an interpreter's word.
func (e *Entity) Blocked() bool {
	blocked := e.waits == nil
	for r := e.waits; r != nil; r = r.Value.sibling {
		switch r.Value.status {
		case inLine, engaged:
			return false
		case onCondition, asleep, onEnd:
			blocked = true
		}
	}
	return blocked && e.state == waiting && e.wake == nil && !e.Paused()
}
