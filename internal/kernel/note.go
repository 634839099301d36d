package kernel

import "slices"

// Action is what a Note tells of.
type Action string

// The actions of the topic Steps. Their names are part of the trace format.
const (
	Start      Action = "start"     // an entity begins
	Advance    Action = "advance"   // it starts work of Duration
	Wait       Action = "wait"      // it joins the line of Resource, or waits for what Detail says
	Grant      Action = "grant"     // it gets Units of Resource
	Abandon    Action = "abandon"   // it leaves the line unserved
	TurnAway   Action = "turn-away" // the line is full
	Release    Action = "release"   // it gives Units back
	Timeout    Action = "timeout"   // its patience runs out
	Resume     Action = "resume"    // its code goes on after a wait
	Interrupt  Action = "interrupt" // it is sent an interrupt
	Prioritize Action = "priority"  // its priority becomes Units
	Evict      Action = "evict"     // it loses Units to a higher priority
	Pause      Action = "pause"     // an eviction or a breakdown holds it up
	Unpause    Action = "unpause"
	End        Action = "end"
	Killed     Action = "killed"
	Supply     Action = "supply"   // Resource gains Units
	Capacity   Action = "capacity" // its capacity becomes Units
	Down       Action = "down"
	Up         Action = "up"
	State      Action = "state"    // Units of Resource are now in the state that Detail names
	Event      Action = "event"    // a B event runs
	Activity   Action = "activity" // the C activity named by Resource runs
	Log        Action = "log"      // the model's own line, in Detail
)

// The actions of the other topics. End and Killed are also of the topic Visits.
const (
	Visit  Action = "visit"  // a grant by Line, other than after an eviction or past the line
	Depart Action = "depart" // an entity is done with the station of Line, whose units do not tell of that
	Moves  Action = "moves"  // something sets off, as Motion says

	Added     Action = "added"     // Component has been registered or, if that is nil, a Kind made
	Tick      Action = "tick"      // the clock is about to move to Duration: see [Sim.TickAt]
	Resetting Action = "resetting" // the statistics are about to be reset
	Rewinding Action = "rewinding" // the clock is about to go back to 0
	Concluded Action = "concluded" // an interpreter has taken the figures of a run, which its next commands may clear
	Closing   Action = "closing"   // Close is about to begin
)

// Topics is a set of the sorts of note that a listener wants.
type Topics uint8

// The topics, from the dearest to the cheapest.
const (
	Steps      Topics = 1 << iota // all that entities, events and resources do
	Motions                       // how things move about the floor
	Visits                        // where each entity is served, and its end
	Milestones                    // what happens to the simulation as a whole
)

// Note is one thing that happened. Fields that do not apply are zero.
type Note struct {
	Time      float64
	Action    Action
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
	topics      Topics  // all that anyone wants
	tickAt      float64 // when a listener next wants a Tick
	listeners   []*listener
	tagsClaimed bool
	told, brief Note // kept here, since they would otherwise escape to the heap
}

type listener struct {
	topics Topics
	hear   func(*Note)
}

// Listen is the one way to watch a run. It has hear called with every note of the topics,
// until stop is called. Hear must not change the simulation, nor keep the note.
func (s *Sim) Listen(topics Topics, hear func(*Note)) (stop func()) {
	l := &listener{topics, hear}
	s.setListeners(append(slices.Clip(s.listeners), l))
	return func() {
		s.setListeners(slices.DeleteFunc(slices.Clone(s.listeners), func(other *listener) bool { return other == l }))
	}
}

// setListeners takes a new slice, since the old one may be being told of a note.
func (s *Sim) setListeners(listeners []*listener) {
	s.listeners, s.topics = listeners, 0
	for _, l := range listeners {
		if !s.Closed() {
			s.topics |= l.topics
		}
	}
}

// Wants reports whether anyone listens to one of the topics. Building a note costs time, so callers ask first.
func (s *Sim) Wants(topics Topics) bool { return s.topics&topics != 0 }

// ClaimTags reports whether the caller is the first to ask for the use of [Entity.Tag].
func (s *Sim) ClaimTags() (first bool) {
	first, s.tagsClaimed = !s.tagsClaimed, true
	return first
}

// TickAt asks for one Tick, before the clock moves to t or beyond.
func (s *Sim) TickAt(t float64) {
	s.tickAt = min(s.tickAt, t)
	s.slowDown()
}

// Conclude tells the listeners that a run is over, as far as its figures go.
func (s *Sim) Conclude() { s.tell(Milestones, Note{Action: Concluded}) }

// Note tells those who listen to Steps of something that happens now.
func (s *Sim) Note(n Note) { s.tell(Steps, n) }

// NoteDeparture tells those who listen to Visits that p is done with the station of w.
func (s *Sim) NoteDeparture(p *Process, w *Line) {
	if s.Wants(Visits) {
		s.tell(Visits, Note{Action: Depart, Process: p, Line: w})
	}
}

// NoteMotion tells those who listen to Motions of one.
func (s *Sim) NoteMotion(motion any) { s.tell(Motions, Note{Action: Moves, Motion: motion}) }

//go:noinline
func (s *Sim) tell(topics Topics, n Note) {
	if s.topics&topics == 0 {
		return
	}
	s.told, s.told.Time = n, s.now
	s.spread(topics, &s.told)
}

// tellOf is tell for visits and ends. A page hears of every one, and a whole Note is slow to copy.
func (s *Sim) tellOf(topics Topics, action Action, e *Entity, w *Line) {
	n := &s.brief
	n.Time, n.Action, n.Process, n.Line = s.now, action, e.handle, w
	s.spread(topics, n)
}

func (s *Sim) spread(topics Topics, n *Note) {
	for _, l := range s.listeners {
		if l.topics&topics != 0 {
			l.hear(n)
		}
	}
}

// NoteOf is Note for hot paths, where it costs one test. The entity and the line may be nil.
func (s *Sim) NoteOf(action Action, e *Entity, w *Line, units int) {
	if s.topics&Steps != 0 {
		s.noteOf(action, e, w, units)
	}
}

//go:noinline
func (s *Sim) noteOf(action Action, e *Entity, w *Line, units int) {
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
	if e.sim.topics&Steps != 0 {
		e.noteOtherWait(r, d)
	}
}

//go:noinline
func (e *Entity) noteOtherWait(r *Request, d float64) {
	e.sim.Note(Note{Action: Wait, Process: e.handle, Detail: Describe(r), Duration: d})
}

// noteWake tells that e starts or goes on. Its code is not yet running.
func (s *Sim) noteWake(e *Entity) {
	action := Resume
	if e.flags&unborn != 0 {
		action = Start
	}
	s.current = nil
	s.noteOf(action, e, nil, 0)
	s.current = e
}

func (s *Sim) noteEnd(e *Entity, killed bool) {
	action := End
	if killed {
		action = Killed
	}
	s.tellOf(Steps|Visits, action, e, nil)
}

func (e *Entity) noteWork(d float64) {
	if e.sim.topics&Steps != 0 {
		e.sim.Note(Note{Action: Advance, Process: e.handle, Duration: d})
	}
}
