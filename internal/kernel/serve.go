package kernel

// Granting one case withdraws its owner's other cases, which may let other lines move.
// So a change only touches a line, and Settle then serves the touched lines in turn.

type serving struct {
	touched   []*Line // to serve before the present call returns
	postponed []*Line // to serve once the running or due entity has waited
	deferrals int     // Settle does nothing while this is above 0
	headStart float64 // how long the entity that is offering its cases has waited already
	denied    []bool  // room for Entity.refusals
	lines     []*Line // those that have a name
}

// Lines returns the lines that have a name, in the order of their indexes.
func (s *Sim) Lines() []*Line { return s.lines }

// HeadStart returns how long an entity that is served at once counts as having waited.
func (s *Sim) HeadStart() float64 { return s.headStart }

// Touch has the line's desk serve it at the next Settle.
func (w *Line) Touch() {
	if !w.touched && w.waiters.Len() > 0 {
		w.touched = true
		w.sim.touched = append(w.sim.touched, w)
	}
}

// Settle serves the lines that have been touched. Every call that changes a
// line, or what it waits for, ends with it.
func (s *Sim) Settle() {
	if len(s.touched) > 0 {
		s.settle()
	}
}

func (s *Sim) settle() {
	if s.deferrals > 0 {
		return
	}
	s.deferrals++
	for i := 0; i < len(s.touched); i++ {
		w := s.touched[i]
		w.touched = false
		w.desk.Serve()
	}
	s.touched = s.touched[:0]
	s.deferrals--
}

// Defer keeps Settle from serving any line until Resume, for code that runs in the middle of a change.
func (s *Sim) Defer() { s.deferrals++ }

// Resume ends one Defer. It leaves the settling to whoever began the change.
func (s *Sim) Resume() { s.deferrals-- }

// Deferred reports whether a change is under way, in which nothing may be granted but by Settle.
func (s *Sim) Deferred() bool { return s.deferrals > 0 }

// EnterDesk is Defer for a call of a desk's function, in which a wait is also misuse.
// LeaveDesk takes what it returns.
func (s *Sim) EnterDesk() (mayWait state) {
	s.Defer()
	mayWait, s.mayWait = s.mayWait, 0
	return mayWait
}

// LeaveDesk ends EnterDesk.
func (s *Sim) LeaveDesk(mayWait state) {
	s.mayWait = mayWait
	s.Resume()
}

// Postpone has the line served again once the running or due entity has waited.
func (w *Line) Postpone() {
	if s := w.sim; !w.postponed {
		w.postponed, s.postponed = true, append(s.postponed, w)
		s.slowDown()
	}
}

func (s *Sim) servePostponed() {
	for _, w := range s.postponed {
		w.postponed, w.touched = false, true
	}
	s.touched, s.postponed = append(s.touched, s.postponed...), s.postponed[:0]
	s.Settle()
}
