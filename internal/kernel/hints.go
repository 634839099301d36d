package kernel

import "slices"

// The search for a deadlock visits every entity, which a run in many pieces cannot afford
// each time. These hints tell a cheaper search for a cycle where to start: at the lines
// in which someone has waited whom others may be waiting for.

type hints struct {
	entangled       []*Line
	needsFullSearch bool // a cycle need not run through the holders of those lines
}

// Hints returns the lines from which any cycle of waits can be reached, unless full is set.
func (s *Sim) Hints() (lines []*Line, full bool) {
	s.forgetEmptyLines()
	return s.entangled, s.needsFullSearch
}

// awaitable reports whether others may be waiting for e: for its units, its end, or
// a meeting that it leads.
func (e *Entity) awaitable() bool { return e.holds != nil || e.extras != nil }

// entangle makes w a place to start from, for as long as it has waiters.
func (w *Line) entangle() {
	if !w.entangled {
		w.sim.addEntangled(w)
	}
}

func (s *Sim) addEntangled(w *Line) {
	if len(s.entangled) == cap(s.entangled) {
		s.forgetEmptyLines()
		s.entangled = slices.Grow(s.entangled, len(s.entangled))
	}
	w.entangled, s.entangled = true, append(s.entangled, w)
}

func (s *Sim) forgetEmptyLines() {
	s.entangled = slices.DeleteFunc(s.entangled, func(w *Line) bool {
		w.entangled = w.Len() > 0
		return !w.entangled
	})
}

// HintAtAwaitable is for an entity that may have become awaitable while in line.
func (e *Entity) HintAtAwaitable() {
	for r := range e.Requests() {
		if r.Value.Status == InLine {
			r.Value.Line.entangle()
		}
	}
}

// HintAtAnyone says that a cycle need not run through any line.
func (s *Sim) HintAtAnyone() { s.needsFullSearch = true }
