package reference

import "slices"

// A selection is one select that could not be met at once.
type selection struct {
	requests []*request
	decided  bool
	then     func(chosen, value int)
}

// A request is one case of a wait, one part of an All, or an evicted holder's claim.
type request struct {
	op
	owner *entity
	index int // of the case
	joint bool
	later []*request // the parts after it
	undo  func()     // withdraws a case that is in no line, or takes back what was never seen

	line             *line
	key, serial      int
	since, headStart int
	changesLine      bool
	again            bool     // it has been granted before
	claim            *holding // what it is the claim for
	partner          *entity  // whose progress it waits for
}

func (r *request) waiting() bool { return r.line != nil && slices.Contains(r.line.waiters, r) }

// requestsFor returns what a case asks for: one request, or one for each part of an All.
func (n *naive) requestsFor(e *entity, c op, index int) (requests []*request) {
	for _, part := range c.Cases {
		r := n.requestsFor(e, part, index)[0]
		r.joint = true
		for _, earlier := range requests {
			earlier.later = append(earlier.later, r)
		}
		requests = append(requests, r)
	}
	r := &request{op: c, owner: e, index: index, headStart: n.headStart}
	switch c.Verb {
	case "all":
		return requests
	case "take", "use":
		r.line = n.pools[c.On].line
	case "deliver":
		r.line = n.pools[c.On].desks[0]
	case "hire":
		r.line = n.skills[c.On]
	case "get":
		r.line = n.queues[c.On].getters
	case "put":
		r.line = n.queues[c.On].putters
	case "pass":
		r.line = n.gate
	case "attend":
		r.line = n.attendees
	case "lead":
		r.line = n.leaders
	}
	return []*request{r}
}

// choose is Select, and calls then when e goes on.
func (n *naive) choose(e *entity, cases []op, then func(chosen, value int)) {
	index := func(verb word) int { return slices.IndexFunc(cases, func(c op) bool { return c.Verb == verb }) }
	work := index("work")
	for i, c := range cases {
		if c.Verb == "work" && c.D < cases[work].D {
			work = i
		}
	}
	if work >= 0 {
		e.left = cases[work].D
	}
	if e.backdated {
		n.headStart = n.clock - e.waitingSince
	}
	atOnce := func(chosen, value int) {
		n.headStart, e.backdated = 0, e.backdated && n.requestsFor(e, cases[chosen], 0)[0].line == nil
		n.settle()
		then(chosen, value)
	}
	var offers [][]*request
	for i, c := range cases {
		requests := n.requestsFor(e, c, i)
		if value, ok := n.try(requests); ok {
			atOnce(i, value)
			return
		}
		if c.Verb == "attend" && n.leaderFor(c.N) {
			n.suspend(e, requests, -1, then)
			return
		}
		// A part that asks for nothing needs no place in line.
		offers = append(offers, slices.DeleteFunc(requests, func(r *request) bool { return r.joint && r.N == 0 }))
	}
	if i := index("default"); i >= 0 {
		atOnce(i, 0)
		return
	}
	n.headStart = 0
	requests, refused := n.admitted(offers)
	switch i := index("turnedaway"); {
	case !refused:
		n.suspend(e, requests, work, then)
	case i >= 0:
		atOnce(i, 0)
	default:
		n.kill(e)
		n.end(e)
	}
}

// admitted leaves out the cases that find a line full, and reports whether there
// were some and no line is left to join.
func (n *naive) admitted(offers [][]*request) (requests []*request, refused bool) {
	for _, offer := range offers {
		full := false
		for _, r := range offer {
			l := r.line
			if l == nil || !l.Bounded || n.aboutToEvict(r) {
				continue
			}
			if len(l.waiters) >= l.Max {
				l.turnedAway++
				refused, full = true, true
			}
		}
		if !full {
			requests = append(requests, offer...)
		}
	}
	return requests, refused && !slices.ContainsFunc(requests, func(r *request) bool { return r.line != nil })
}

// try makes a case happen if it can at once.
func (n *naive) try(requests []*request) (value int, ok bool) {
	switch r, e := requests[0], requests[0].owner; r.Verb {
	case "take", "use", "deliver", "hire", "pass":
		return 0, n.tryTake(requests)
	case "get":
		value = n.tryGet(n.queues[r.On], r.op)
		return value, value > 0
	case "put":
		return 0, n.queues[r.On].hasRoom() && n.tryPut(e.id, n.queues[r.On], r.N) > 0
	case "lead":
		if guest := n.attendeeFor(r); guest != nil {
			n.leaders.waits = append(n.leaders.waits, n.headStart)
			n.engage(e, guest)
			return guest.N, true
		}
	case "when", "change":
		return 0, n.test(r.op)
	case "done":
		return 0, n.entities[r.Who].dead
	case "interrupted":
		if len(e.interrupts) > 0 {
			value, e.interrupts = e.interrupts[0], e.interrupts[1:]
			return value, true
		}
	}
	return 0, false
}

func (n *naive) suspend(e *entity, requests []*request, work int, then func(chosen, value int)) {
	w := &selection{requests: requests, then: then}
	e.wait, e.active, n.headStart = w, false, 0
	for _, r := range requests {
		// A head start lasts until a line takes it. One who arrived early loses it by working.
		if r.line != nil || r.index == work && r.D > 0 && !e.betweenLines {
			e.backdated = false
		}
		switch {
		case r.line != nil:
			n.join(r)
			if r.joint || r.Verb == "attend" {
				n.touch(r.line)
			}
		case r.index == work:
			n.work(e, r.D, func() {
				e.wait, e.left = nil, 0
				n.withdraw(w, work)
				n.settle()
				then(work, 0)
			})
		case r.Verb == "timeout":
			// The rules leave open whether patience runs during a pause. In the kernel it does.
			ev := n.schedule(&event{at: n.clock + r.D, owner: e, patience: true, do: func() { n.meet(r, 0) }})
			r.undo = func() { n.agenda = without(n.agenda, ev) }
		case r.Verb == "when" || r.Verb == "change":
			c := &condition{serial: n.next(), owner: e, do: func() { n.meet(r, 0) }}
			c.holds = func() bool { return e.pauses == 0 && n.test(r.op) }
			n.conditions = append(n.conditions, c)
			r.undo = func() { n.conditions = without(n.conditions, c) }
		case r.Verb == "done":
			r.partner = n.entities[r.Who]
			r.partner.watchers = append(r.partner.watchers, r)
			r.undo = func() { r.partner.watchers = without(r.partner.watchers, r) }
		}
	}
	n.settle()
}

// withdraw takes back every case of w but one.
func (n *naive) withdraw(w *selection, keep int) {
	var kept []*request
	for _, r := range w.requests {
		switch {
		case r.index == keep:
			kept = append(kept, r)
		case r.waiting():
			n.abandon(r)
		case r.undo != nil:
			r.undo()
		}
	}
	w.requests = kept
}

// decide makes r the case that happens.
func (n *naive) decide(r *request) {
	e := r.owner
	n.stopClock(e)
	e.then, e.working, e.wait.decided = nil, false, true
	for _, left := range e.wait.requests {
		if r.Verb == "change" && left.waiting() {
			left.changesLine, e.backdated, e.betweenLines, e.waitingSince = true, true, true, left.since
		}
	}
	n.withdraw(e.wait, r.index)
}

// meet makes r happen, and readies its owner.
func (n *naive) meet(r *request, value int) {
	if r.line == nil && r.undo != nil {
		r.undo()
	}
	n.decide(r)
	e, w := r.owner, r.owner.wait
	n.wakeAt(e, n.clock, func() {
		e.wait = nil
		w.then(r.index, value)
	})
}
