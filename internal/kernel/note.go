package kernel

import (
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/stats"
)

// Component is anything that is reported and reset with its simulation.
type Component interface {
	Record() stats.Record
	ResetStats()
}

// Note is one thing that happened. Fields that do not apply are zero.
type Note struct {
	Time      float64
	Action    note.Action
	Process   *Process
	Line      *Line
	Resource  string
	Units     int
	Duration  float64
	Detail    string
	Component Component
	Motion    any // a *wait.Motion
}

type listening struct {
	board       note.Board[Note]
	tickAt      float64 // when a listener next wants a Tick
	told, brief Note    // kept here, since they would otherwise escape to the heap
}

// Listen is the one way to watch a run. It has hear called with every note of the topics,
// until stop is called. Hear must not change the simulation, nor keep the note.
func (s *Sim) Listen(topics note.Topics, hear func(*Note)) (stop func()) {
	return s.board.Listen(topics, hear)
}

// Wants reports whether anyone listens to one of the topics. Building a note costs time, so callers ask first.
func (s *Sim) Wants(topics note.Topics) bool { return s.board.Topics&topics != 0 }

// TickAt asks for one Tick, before the clock moves to t or beyond.
func (s *Sim) TickAt(t float64) {
	s.tickAt = min(s.tickAt, t)
	s.slowDown()
}

// Note tells those who listen to Steps of something that happens now.
func (s *Sim) Note(n Note) { s.Tell(note.Steps, n) }

// Tell is Note for any topics.
//
//go:noinline
func (s *Sim) Tell(topics note.Topics, n Note) {
	if s.board.Topics&topics == 0 {
		return
	}
	s.told, s.told.Time = n, s.now
	s.board.Tell(topics, &s.told)
}

// tellOf is Tell for visits and ends. A page hears of every one, and a whole Note is slow to copy.
func (s *Sim) tellOf(topics note.Topics, action note.Action, e *Entity, w *Line) {
	n := &s.brief
	n.Time, n.Action, n.Process, n.Line = s.now, action, e.handle, w
	s.board.Tell(topics, n)
}

// NoteOf is Note for hot paths, where it costs one test. The entity and the line may be nil.
func (s *Sim) NoteOf(action note.Action, e *Entity, w *Line, units int) {
	if s.board.Topics&note.Steps != 0 {
		s.noteOf(action, e, w, units)
	}
}

//go:noinline
func (s *Sim) noteOf(action note.Action, e *Entity, w *Line, units int) {
	n := Note{Action: action, Units: units}
	if e != nil {
		n.Process = e.handle
	}
	if w != nil {
		n.Line, n.Resource, n.Detail = w, w.name, w.purpose
	}
	s.Note(n)
}

// noteWait tells of a case that is in no line. Only a timeout has a duration.
func (e *Entity) noteWait(r *Request, d float64) {
	if e.sim.board.Topics&note.Steps != 0 {
		e.noteOtherWait(r, d)
	}
}

//go:noinline
func (e *Entity) noteOtherWait(r *Request, d float64) {
	n := Note{Action: note.Wait, Process: e.handle, Detail: note.ATimeout, Duration: d}
	if t, ok := r.Value.Arg.(Trigger); ok {
		n.Detail = t.Describe()
	}
	e.sim.Note(n)
}

// noteWake tells that e starts or goes on. Its code is not yet running.
func (s *Sim) noteWake(e *Entity) {
	action := note.Resume
	if e.flags&unborn != 0 {
		action = note.Start
	}
	s.current = nil
	s.noteOf(action, e, nil, 0)
	s.current = e
}

func (s *Sim) noteEnd(e *Entity, killed bool) {
	action := note.End
	if killed {
		action = note.Killed
	}
	s.tellOf(note.Steps|note.Visits, action, e, nil)
}

func (e *Entity) noteWork(d float64) {
	if e.sim.board.Topics&note.Steps != 0 {
		e.sim.Note(Note{Action: note.Advance, Process: e.handle, Duration: d})
	}
}
