package kernel

import (
	"cmp"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/note"
)

// nextEvent applies the rules of an instant, of which dispatch knows only the two
// commonest outcomes. It returns nil when the run must end.
func (s *Sim) nextEvent() *event {
	if s.quickUntil != 0 && s.agenda.First == nil && !s.halt.Load() {
		if ev := s.future.PopLone(s.quickUntil); ev != nil {
			s.now, s.spins = ev.Time(), 0
			return ev
		}
	}
	s.current = nil
	ev := s.carried
	if s.carried = nil; ev == nil {
		ev = s.findEvent()
	}
	s.quicken()
	return ev
}

func (s *Sim) findEvent() *event {
	if len(s.early) > 0 {
		s.orderEarly()
	}
	if len(s.postponed) > 0 && !s.failed() {
		s.Borrow(s.servePostponed)
	}
	for !s.halt.Load() {
		var ev *event
		switch {
		case s.agenda.First != nil:
			if ev = s.agenda.Pop(); s.live > warmFrom && s.spins%warmBatch == 2 {
				s.warmAgenda()
			}
		case s.unscanned && s.scanPending():
			s.Borrow(s.scan)
			continue
		case s.late.First != nil:
			ev = s.late.Pop()
		default:
			if ev = s.future.Pop(s.horizon); ev == nil || !s.moveClock(ev) {
				return nil
			}
			if ev.Kind < timeout && !s.future.Holds(ev.Key) && s.hurried() {
				if s.future.Tick(s.now); s.future.Cold() {
					s.warmFuture()
				}
				return ev
			}
			s.openInstant(ev)
			continue
		}
		if ev.Kind == cancelled {
			s.future.Put(ev)
			continue
		}
		if s.Spin() {
			s.stalled(ev)
			return nil
		}
		if s.singleStep {
			s.halt.Store(true)
		}
		return ev
	}
	return nil
}

// quicken says how far dispatch may go without nextEvent: not at all while anything
// unusual is pending, and otherwise until the run ends, or must tick or be checked for a stall.
func (s *Sim) quicken() {
	if !s.hurried() || len(s.postponed)+len(s.early)+len(s.agenda.Others) > 0 {
		s.slowDown()
		return
	}
	s.quickUntil, s.quickSpins = min(s.horizon, eventlist.TimeKey(s.tickAt)), s.spinLimit
	if s.scanPending() || s.late.First != nil {
		s.quickUntil = 0
	}
	if s.live > warmFrom {
		s.quickSpins = min(s.spinLimit, 2)
	}
}

// slowDown has nextEvent choose the next event.
func (s *Sim) slowDown() { s.quickUntil, s.quickSpins = 0, 0 }

// hurried reports whether nothing paces or single-steps the run.
func (s *Sim) hurried() bool { return s.pace == nil && !s.singleStep }

// moveClock moves the clock to ev, at the run's pace. It puts ev back, and reports false,
// if the run is stopped meanwhile or would go on for nothing but routines.
func (s *Sim) moveClock(ev *event) bool {
	needless := ev.Kind == routine && s.horizon == eventlist.TimeKey(math.MaxFloat64) && s.timetable.Idle(s.future.Len()+1)
	if s.pace != nil && !needless {
		s.pace(ev.Time())
	}
	if needless || s.halt.Load() {
		s.future.Push(ev)
		return false
	}
	s.setClock(ev.Time())
	s.unscanned = true
	return true
}

func (s *Sim) setClock(t float64) {
	if t >= s.tickAt {
		s.tickAt = math.Inf(1)
		s.Tell(note.Milestones, Note{Action: note.Tick, Duration: t})
	}
	s.now, s.spins = t, 0
}

// openInstant moves first, and all that ties with it, to the agendas.
func (s *Sim) openInstant(first *event) {
	key := first.Key
	s.makeDue(first)
	for s.future.Holds(key) {
		if ev := s.future.Pop(key); ev != nil {
			s.makeDue(ev)
		}
	}
	s.future.Tick(s.now)
	if s.orderTies != nil {
		s.orderTies()
	}
}

// orderEarly puts those who arrived before now ahead of their equals, the earliest first.
func (s *Sim) orderEarly() {
	slices.SortStableFunc(s.early, func(a, b *Process) int { return cmp.Compare(a.born, b.born) })
	for i, p := range s.early {
		if e := p.e; e.wake != nil {
			e.wake = s.refile(e.wake, uint64(i))
		}
	}
	s.early = nil
}

// A Timetable owns the routine events, such as changes of shift. Those never end, so
// they keep a run with no horizon going only while someone needs them.
type Timetable interface {
	// Idle reports whether so many events are nothing but routines, which nobody needs.
	Idle(events int) bool
	// Restart is called when a run starts.
	Restart()
	// Err is the error, if any, of a run that ended since it was idle.
	Err() error
}

// SetTimetable gives the simulation its timetable.
func (s *Sim) SetTimetable(t Timetable) { s.timetable = t }

// Routine schedules one of the timetable's events, which comes first in its instant.
func (s *Sim) Routine(t float64, call func()) { s.timer(t, routine, nil, topPriority, call) }
