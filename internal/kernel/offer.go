package kernel

import "math"

// offerRare is offer for no cases, with which a step goes straight on, or for an entity that has waited already.
func (e *Entity) offerRare(cases []Case) {
	if len(cases) == 0 && e.state == stepping {
		return
	}
	if s := e.sim; e.flags&backdated != 0 {
		s.headStart, e.extras.BookedTo = s.now-e.extras.waitingSince, s.now
		defer e.spendHeadStart(cases)
	}
	e.offer(cases)
}

// offer makes the first of the cases happen that can at once, or else has e wait on them all.
func (e *Entity) offer(cases []Case) {
	if len(cases) > math.MaxInt16 {
		e.sim.Misuse("", "%d cases are more than the limit of %d", len(cases), math.MaxInt16)
	}
	// Of several works or timeouts only the shortest can happen.
	work, limit, chosen, refusal, bounded := -1, -1, -1, -1, false
	for i := range cases {
		c := &cases[i]
		if !c.isWork() && !c.isPatience() && !c.Valid(e) {
			return
		}
		switch c.kind() {
		case advanceCase, workCase, taskCase:
			work = shorter(cases, i, work)
		case timeoutCase:
			limit = shorter(cases, i, limit)
		case defaultCase:
			chosen = earlier(i, chosen)
		case turnedAwayCase:
			refusal = earlier(i, refusal)
		case requestCase:
			bounded = bounded || c.Line().Rules.Limited
		case jointCase:
			bounded = true
		}
	}
	outcome := NotNow
	for i := range cases {
		if c := &cases[i]; c.kind() >= requestCase {
			if outcome = c.try(e); outcome != NotNow {
				chosen = i
				break
			}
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
	if work >= 0 && work != chosen {
		e.More().workLeft = cases[work].duration()
	}
	if e.chosen = int16(chosen); outcome == Engaged {
		c := &cases[chosen]
		c.Line().join(e, &e.waits, c.units(), c.arg, chosen, false)
		c.Line().Touch()
		e.beginWait()
	}
}

// earlier returns the first of two cases, of which best may be -1.
func earlier(i, best int) int {
	if best < 0 {
		return i
	}
	return best
}

// shorter is earlier for the case that takes less time.
func shorter(cases []Case, i, best int) int {
	if best < 0 || cases[i].duration() < cases[best].duration() {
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

// queueAll has e wait on all the cases that are not denied. Of the works and the
// timeouts, it starts those with the given indexes.
func (e *Entity) queueAll(cases []Case, denied []bool, work, limit int) {
	link := &e.waits
	for i := range cases {
		switch c := &cases[i]; {
		case denied != nil && denied[i]:
		case c.kind() == requestCase:
			c.Line().join(e, link, c.units(), c.arg, i, false)
		case i == limit:
			e.addTimeout(link, c.duration(), i)
		case i == work:
			if c.kind() != advanceCase && e.extras != nil {
				e.extras.workLeft = 0
			}
			if e.startWork(c.duration(), i); c.arg != nil {
				e.setTrigger(link, c, NoCase, i, false)
			}
		case c.kind() == jointCase:
			e.joinAll(link, c.Joint(), i)
		case c.kind() == triggerCase || c.kind() == changeLineCase:
			e.setTrigger(link, c, i, 0, denied == nil && link == &e.waits)
			e.noteWait(*link, 0)
		}
		for *link != nil {
			link = &(*link).Value.Sibling
		}
	}
	e.beginWait()
}

// addTimeout files a timeout at link, unless it would never come.
func (e *Entity) addTimeout(link **Request, d float64, index int) {
	if s := e.sim; s.now+d <= math.MaxFloat64 {
		e.addRequest(link, OnTimeout, index).Value.Arg = s.after(d, timeout, e, index, nil).ev
		e.noteWait(*link, d)
	}
}

// setTrigger files the trigger of a case at link.
func (e *Entity) setTrigger(link **Request, c *Case, index, size int, unchanged bool) {
	r := e.addRequest(link, OnTrigger, index)
	if r.Value.Arg, r.Size = c.arg, size; c.kind() == changeLineCase {
		r.Value.changesLine = true
		e.More() // so that Meet goes by way of WithdrawOthers
	}
	c.arg.(Trigger).Set(r, unchanged)
}
