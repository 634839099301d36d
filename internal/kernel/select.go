package kernel

import "math"

// Left is what Select returns to a caller that must return to the kernel, or whose call did nothing.
const Left = -1

// Select is the one way to wait: it offers the cases, waits if none can happen at
// once, and collects what was won. It returns the index of the case that happened.
//
// A process waits by parking its goroutine. A step or a compiled body is armed, and
// waits by returning: the kernel then collects for it, before it runs the body again.
func (p *Process) Select(cases []Case) int {
	e, s := p.e, p.e.sim
	if e.state&s.mayWait == 0 {
		if e.Returning() {
			return int(e.chosen)
		}
		if !p.mayWait(objectOf(cases)) {
			return Left
		}
	}
	caller := e.state

	// Offer. One stretch of work, or one request to a line with no limit, needs none of
	// the comparisons that offer makes.
	var only *Case
	if len(cases) == 1 && e.flags&backdated == 0 {
		only = &cases[0]
	}
	switch {
	case only != nil && only.kind == advanceCase && only.duration() >= 0:
		e.startWork(only.duration(), 0)
		e.state = waiting
	case only != nil && only.kind == requestCase && only.line.openTo == s:
		if outcome := only.line.desk.Try(e, only.units(), only.arg); outcome == Taken {
			e.chosen = 0
		} else {
			e.queueAlone(only, 0, outcome)
		}
	default:
		e.offer(cases)
	}

	// Wait.
	if e.state == caller {
		s.Proceed()
		if e.flags&using != 0 {
			e.startUse()
		}
	}
	if e.state != caller {
		if caller == armed {
			return Left
		}
		// This loop is not in a function of its own because, after a switch, the processor
		// mispredicts the return from every frame.
		for spot := s.dispatch(e.worker); spot != nil; spot = e.woken() {
			spot.Park()
		}
		if e.waits != nil {
			e.collect()
		}
	}

	chosen := int(e.chosen)
	if e.extras != nil && e.extras.sequel != nil {
		e.followWithSequel()
	}
	return chosen
}

func objectOf(cases []Case) string {
	if len(cases) > 0 && cases[0].line != nil {
		return cases[0].line.name
	}
	return ""
}

// Then makes next the step that a stepped entity takes once one of the cases has happened.
func (p *Process) Then(next Body, cases []Case) {
	e := p.e
	if e.state != stepping || next == nil {
		p.refuseThen()
		return
	}
	e.body, e.state = next, armed
	if len(cases) == 0 {
		e.sim.Proceed()
	} else {
		p.Select(cases)
	}
	if e.state == armed && p.e == e {
		e.state = diverted
	}
}

// Chosen returns the index of the case that ended p's last wait.
func (p *Process) Chosen() int { return int(p.e.chosen) }

// Wait is a Select on one request, by a handle that has not been checked. It
// reports whether the request has been met.
func (w *Line) Wait(p *Process, n int, arg any) bool {
	return w.sim.Owns(w.name, p) && p.Select([]Case{w.Case(n, arg)}) == 0
}

// Within is Wait, but gives up if patience runs out or the line is full.
func (w *Line) Within(p *Process, n int, arg any, patience float64) bool {
	cases := []Case{w.Case(n, arg), TimeoutCase(patience), TurnedAwayCase()}
	if !w.rules.Limited {
		cases = cases[:2]
	}
	return w.sim.Given(w.name, "process", p != nil) && p.Select(cases) == 0
}

// Use is Wait and then work for d, with p woken only once. It reports whether the work is done.
func (w *Line) Use(p *Process, n int, arg any, d float64) bool {
	if !w.sim.Owns(w.name, p) {
		return false
	}
	e := p.e
	if e.Returning() {
		return true
	}
	if e.state&w.sim.mayWait == 0 && !p.mayWait(w.name) || !w.sim.IsDuration(w.name, d) {
		return false
	}
	e.span = d
	e.flags |= using
	return p.Select([]Case{w.Case(n, arg)}) == 0
}

func (e *Entity) startUse() {
	e.flags &^= using
	e.startWork(e.span, 0)
	e.state = waiting
}

// offer makes the first of the cases happen that can at once, or else has e wait on them all.
func (e *Entity) offer(cases []Case) {
	s := e.sim
	if len(cases) > math.MaxInt16 {
		s.Misuse("", "%d cases are more than the limit of %d", len(cases), math.MaxInt16)
	}
	// Of several works or timeouts only the shortest can happen.
	work, limit, fallback, refusal, bounded := -1, -1, -1, -1, false
	for i := len(cases) - 1; i >= 0; i-- {
		switch c := &cases[i]; c.kind {
		case advanceCase, workCase:
			work = shorter(cases, i, work)
		case timeoutCase:
			limit = shorter(cases, i, limit)
		case defaultCase:
			fallback = i
		case turnedAwayCase:
			refusal = i
		case requestCase:
			bounded = bounded || c.line.rules.Limited
		case jointCase:
			bounded = true
		}
	}
	for i := range cases {
		if !cases[i].valid(e) {
			return
		}
	}
	if e.flags&backdated != 0 {
		s.headStart, e.extras.bookedTo = s.now-e.extras.waitingSince, s.now
		defer e.spendHeadStart(cases)
	}

	chosen, outcome := fallback, NotNow
	for i := range cases {
		if outcome = cases[i].try(e); outcome != NotNow {
			chosen = i
			break
		}
	}
	var denied []bool
	if chosen < 0 && bounded {
		var everywhere bool
		if denied, everywhere = e.refusals(cases); everywhere {
			if chosen = refusal; refusal < 0 {
				e.handle.Kill()
				return
			}
		}
	}
	if chosen < 0 {
		e.queueAll(cases, denied, work, limit)
		return
	}
	if work >= 0 {
		e.more().workLeft = cases[work].duration()
	}
	if e.chosen = int16(chosen); outcome == Engaged {
		e.queueAlone(&cases[chosen], chosen, outcome)
	}
}

// shorter returns whichever of two cases takes less time: i, if they are equal or best is -1.
func shorter(cases []Case, i, best int) int {
	if best < 0 || cases[i].duration() <= cases[best].duration() {
		return i
	}
	return best
}

// refusals finds the cases that a full line denies, and reports whether that leaves
// e no line to join. It comes before any joining, so e never fills a line to itself.
func (e *Entity) refusals(cases []Case) (denied []bool, everywhere bool) {
	s, lines, full := e.sim, 0, 0
	s.denied = s.denied[:0]
	for i := range cases {
		queues, refused := cases[i].refused(e)
		s.denied = append(s.denied, refused)
		if queues {
			lines++
		}
		if refused {
			full++
		}
	}
	return s.denied, lines > 0 && full == lines
}

// queueAlone has e wait in one line and on nothing else.
func (e *Entity) queueAlone(c *Case, index int, outcome Outcome) {
	c.line.join(e.addRequest(&e.waits, InLine, index), c.units(), c.arg)
	if outcome == Engaged {
		c.line.Touch()
	}
	e.state = waiting
	e.sim.Settle()
}

// queueAll has e wait on all the cases that are not denied. Of the works and the
// timeouts, it starts those with the given indexes.
func (e *Entity) queueAll(cases []Case, denied []bool, work, limit int) {
	s, link := e.sim, &e.waits
	for i := range cases {
		switch c := &cases[i]; {
		case denied != nil && denied[i]:
		case c.kind == requestCase:
			c.line.join(e.addRequest(link, InLine, i), c.units(), c.arg)
		case i == limit:
			if d := c.duration(); s.now+d <= math.MaxFloat64 {
				timer := s.after(d, timeout, e, i)
				e.addRequest(link, OnTimeout, i).Value.Arg = timer
				e.noteWait(*link, d)
			}
		case i == work:
			if c.kind == workCase && e.extras != nil {
				e.extras.workLeft = 0
			}
			e.startWork(c.duration(), i)
		default:
			e.queueOther(link, c, i, denied == nil)
		}
		for *link != nil {
			link = &(*link).Value.Sibling
		}
	}
	e.state = waiting
	s.Settle()
}

// queueOther files the rarer cases at link. The state is unchanged if nothing has been
// joined or refused since the cases were tried.
func (e *Entity) queueOther(link **Request, c *Case, index int, unchanged bool) {
	switch c.kind {
	case jointCase:
		e.joinAll(link, c.parts(), index)
		return
	case conditionCase, changeLineCase:
		r := e.addRequest(link, OnCondition, index)
		r.Value.changesLine = c.kind == changeLineCase
		e.awaitCondition(r, c.arg, unchanged && link == &e.waits)
	case interruptCase:
		e.addRequest(link, OnInterrupt, index).Value.Arg = c.arg
	case noticeCase:
		e.addRequest(link, OnNotice, index).Value.Arg = c.arg
	case endCase:
		e.awaitEnd(e.addRequest(link, OnEnd, index), c.arg.(*Process))
	default:
		return
	}
	e.noteWait(*link, 0)
}

// Proceed ends a wait that was met at once. Such a wait does not yield, so this
// is where a process that spins on them is caught.
func (s *Sim) Proceed() {
	if s.spins++; s.spins > s.spinLimit || len(s.touched) > 0 {
		s.proceed()
	}
}

func (s *Sim) proceed() {
	if s.Settle(); s.spins > s.spinLimit && s.spinning() {
		s.fail(s.newFault(ErrStalled, s.callSite(), s.spinText()))
	}
}
