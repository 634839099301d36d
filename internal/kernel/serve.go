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

// ServeInOrder grants requests from the head on, for as long as the desk can meet them
// or the rules let others overtake.
func (w *Line) ServeInOrder() {
	for r := w.First(); r != nil; {
		switch {
		case w.ServeOwner(r), !w.rules.FirstFit && w.ServeOvertaker(r):
			r = w.First()
		case w.rules.FirstFit:
			r = w.After(r)
		default:
			return
		}
	}
}

// ServeOwner serves r or another of its owner's cases in this line, whichever is
// the first in argument order that can be met. An entity does not block itself.
func (w *Line) ServeOwner(r *Request) bool {
	first := r.Value.Owner.waits
	if first.Value.Sibling == nil {
		return w.desk.Can(r) && w.Admit(r)
	}
	for own := first; own != nil; own = own.Value.Sibling {
		if own.Value.Line == w && w.desk.Can(own) && w.Admit(own) {
			return true
		}
	}
	return false
}

// Admit grants r, which its own desk can meet, and has the desk give it. It reports
// false if r is a part of a joint request whose other parts must wait.
func (w *Line) Admit(r *Request) bool {
	if r.Value.Joint {
		return admitJoint(r)
	}
	w.Grant(r)
	w.desk.Give(r)
	return true
}

// Each calls visit for each waiter, paused or not, until that returns false. Visit may grant the waiter.
func (w *Line) Each(visit func(*Request) bool) {
	for r := w.Head(); r != nil; {
		// A grant withdraws the owner's other requests too.
		other := r.Next()
		for other != nil && other.Value.Owner == r.Value.Owner {
			other = other.Next()
		}
		switch {
		case !visit(r):
			return
		case w.has(r):
			r = r.Next()
		case other == nil || w.has(other):
			r = other
		default:
			r = w.Head()
		}
	}
}

func (w *Line) has(r *Request) bool { return r.Value.Status == InLine && r.Value.Line == w }
