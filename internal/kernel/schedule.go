package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/streams"
)

type scheduling struct {
	seq              uint64
	spins, spinLimit int // what has run in this instant, and how much may
	shuffled         bool
	agenda, late     eventlist.Agenda[Entity] // what is due now: in the B phase, and after the C phase
	future           eventlist.List[Entity]
	early            []*Process // those that arrived before now, and have yet to be put in order
	orderTies        func()     // if not nil, reorders the agenda when the clock has moved
	timetable        Timetable
	warmth           int
	warming          [2 * warmBatch]*event // as a local, this would double a process's stack
}

const (
	firstSeq    = 1 << 62 // lower numbers are for those who arrived before now
	topPriority = math.MaxInt
)

// newEvent returns an event that is filed nowhere.
func (s *Sim) newEvent(kind eventKind, owner *Entity, arg int) *event {
	s.future.Reserve()
	ev := s.future.Free
	s.future.Free = ev.Next
	if s.number(ev, kind, arg); s.shuffled {
		ev.Seq = streams.Mix(s.seq)
	}
	ev.Owner = owner
	return ev
}

// number makes ev the latest event. The hot paths take a free event themselves and call this,
// since newEvent is too large to inline.
func (s *Sim) number(ev *event, kind eventKind, arg int) {
	s.seq++
	ev.Seq, ev.Kind, ev.Arg = s.seq, kind, arg
}

// at files a new event for time t, which is now or later.
func (s *Sim) at(t float64, kind eventKind, owner *Entity, arg int) *event {
	return s.timer(t, kind, owner, arg, nil).ev
}

// timer is at for an event that may have a call.
func (s *Sim) timer(t float64, kind eventKind, owner *Entity, arg int, call func()) Timer {
	ev := s.future.Free
	if ev == nil || s.shuffled || !(t > s.now && t <= math.MaxFloat64) {
		return s.timerAny(t, kind, owner, arg, call)
	}
	s.future.Free, ev.Owner, ev.Call = ev.Next, owner, call
	ev.Key, ev.Place = eventlist.TimeKey(t), eventlist.InFuture
	s.number(ev, kind, arg)
	if due := s.future.Accept(ev); due != nil {
		s.future.File(due)
	}
	return Timer{s, ev, ev.Seq}
}

func (s *Sim) timerAny(t float64, kind eventKind, owner *Entity, arg int, call func()) Timer {
	ev := s.newEvent(kind, owner, arg)
	switch ev.Call, ev.Key, ev.Place = call, eventlist.TimeKey(t), eventlist.InFuture; {
	case t <= s.now:
		s.makeDue(ev)
	case t <= math.MaxFloat64:
		s.future.Push(ev)
	default:
		ev.Place, ev.Next = eventlist.Nowhere, nil // a stale link would keep others alive
	}
	return Timer{s, ev, ev.Seq}
}

// after is timer for a duration from now.
func (s *Sim) after(d float64, kind eventKind, owner *Entity, arg int, call func()) Timer {
	t := s.now + d
	if decimal.Plain(t, d) {
		return s.timer(t, kind, owner, arg, call)
	}
	return s.timer(decimal.Add(s.now, d), kind, owner, arg, call)
}

// ready puts e on the agenda.
func (e *Entity) ready() {
	if s := e.sim; s.agendaIsPlain() {
		s.readyFirst(e)
	} else {
		e.wake = s.newEvent(resume, e, 0)
		s.makeDue(e.wake)
	}
}

// Mostly the agenda is empty, and there is no place to find. Unlike ready, the two halves of that case inline.

func (s *Sim) agendaIsPlain() bool {
	return s.agenda.First == nil && s.future.Free != nil && !s.shuffled
}

func (s *Sim) readyFirst(e *Entity) {
	ev := s.future.Free
	s.future.Free, ev.Next, ev.Owner, e.wake, s.agenda.First, s.agenda.Last = ev.Next, nil, e, ev, ev, ev
	s.seq++
	ev.Key, ev.Seq, ev.Kind, ev.Place = line.Descending(e.priority), s.seq, resume, eventlist.InReady
}

func (s *Sim) makeDue(ev *event) {
	ev.Key = line.Descending(priorityOf(ev))
	if ev.Kind >= timeout {
		ev.Place = eventlist.InLate
		s.late.Push(ev)
		s.quickUntil = 0
		return
	}
	ev.Place = eventlist.InReady
	if s.agenda.Push(ev); len(s.agenda.Others) > 0 {
		s.slowDown()
	}
}

// refile returns the event that stands for ev, with the given seq and its owner's
// present priority. Future events take their rank only when they fall due.
func (s *Sim) refile(ev *event, seq uint64) *event {
	if ev.Place == eventlist.InFuture || ev.Place == eventlist.Nowhere {
		return ev
	}
	moved := s.future.Get()
	*moved = *ev
	moved.Seq = seq
	s.future.Cancel(ev, s.now)
	s.makeDue(moved)
	return moved
}

// Timer is a scheduled call. The zero Timer is one that has been stopped.
type Timer struct {
	sim *Sim
	ev  *event
	seq uint64
}

// Stop cancels the call, and reports whether it was still to come.
func (t Timer) Stop() bool {
	if t.ev == nil || t.ev.Seq != t.seq || t.ev.Kind == cancelled || !t.sim.Mutable("") {
		return false
	}
	t.sim.future.Cancel(t.ev, t.sim.now)
	return true
}

// At schedules a modeller's function for time t.
func (s *Sim) At(t float64, priority int, call func()) Timer {
	if !s.Mutable("") || !s.Given("", "function", call != nil) {
		return Timer{}
	}
	t, ok := s.notPast(t)
	if !ok {
		return Timer{}
	}
	return s.timer(t, callback, nil, priority, call)
}

// After schedules a modeller's function for a duration from now.
func (s *Sim) After(d float64, priority int, call func()) Timer {
	if !s.Mutable("") || !s.Given("", "function", call != nil) || !s.IsDuration("", d) {
		return Timer{}
	}
	return s.after(d, callback, nil, priority, call)
}

// Chore schedules a function that must not kill, for time t or now, whichever is
// later. It may run on any goroutine, and so costs no handoff.
func (s *Sim) Chore(t float64, priority int, call func()) Timer {
	return s.timer(t, chore, nil, priority, call)
}

// Activate schedules the start of an activity whose condition holds.
func (s *Sim) Activate(a *fault.Actor, start func()) {
	s.lastActor = a
	s.timer(s.now, activation, nil, 0, start)
}

// LateChore is a Chore that, like a timeout, runs only when nothing else can
// happen in its instant.
func (s *Sim) LateChore(t float64, priority int, call func()) Timer {
	return s.timer(t, lateChore, nil, priority, call)
}

// notPast returns the time to use for a t that the modeller gave.
func (s *Sim) notPast(t float64) (float64, bool) {
	snapped := decimal.Snap(t)
	if math.IsNaN(t) {
		s.Misuse("", "the time is NaN")
		return 0, false
	}
	if t < s.now && snapped < decimal.Snap(s.now) {
		s.Misuse("", "time %v is in the past", t)
		return 0, false
	}
	if t <= s.now {
		return s.now, true
	}
	return max(snapped, s.now), true
}

// IsDuration reports whether d is a duration. If it is not, that is misuse.
func (s *Sim) IsDuration(object string, d float64) bool {
	return d >= 0 || s.badDuration(object, d)
}

func (s *Sim) badDuration(object string, d float64) bool {
	s.Misuse(object, "%v", fault.CheckDuration(d))
	return false
}
