package reference

import "slices"

type entity struct {
	actor
	id, priority int
	started      bool
	active       bool // its code is on the stack
	doomed       bool
	unwinding    bool
	dead         bool

	wait       *selection
	wake       *event
	then       func() // what wake does, kept while it is paused
	working    bool   // wake is the end of work
	span, left int    // of that work
	pauses     int

	backdated, betweenLines bool
	waitingSince            int

	holdings   []*holding // newest first
	interrupts []int
	watchers   []*request
	guest      *request // the attendee of the meeting that it leads
}

func (n *naive) alive(id int) bool {
	e := n.entities[id]
	return !e.dead && (!e.doomed || e.unwinding)
}

func (n *naive) spawn(a actor) {
	e := &entity{actor: a, priority: a.Priority}
	adopt := func() { e.id, n.entities = n.enrol(a.Script), append(n.entities, e) }
	if a.Kind != "source" {
		adopt()
	}
	n.wakeAt(e, n.clock+a.Start, func() {
		if a.Kind == "source" {
			adopt() // a model has no handle on an arrival until it starts
		}
		e.started = true
		n.note(e.id, "start", 0, 0)
		n.live(e)
	})
	if a.Early > 0 {
		e.backdated, e.waitingSince = true, -a.Early
		e.wake.serial -= 1000 * a.Early
	}
}

// workLeft is for one whose only case is work.
func (n *naive) workLeft(e *entity) int {
	if e.wake != nil {
		return e.wake.at - n.clock
	}
	return e.left
}

// wakeAt has e run then at time t or, if it is paused, when it no longer is.
func (n *naive) wakeAt(e *entity, t int, then func()) {
	if e.then = then; e.pauses > 0 {
		return
	}
	e.wake = n.schedule(&event{at: t, owner: e, do: func() {
		e.wake, e.then, e.working = nil, nil, false
		n.running, e.active = e, true
		then()
	}})
}

func (n *naive) work(e *entity, d int, then func()) {
	n.wakeAt(e, n.clock+d, then)
	e.working, e.span, e.active = true, d, false
}

// stopClock takes e's wake-up off the agenda.
func (n *naive) stopClock(e *entity) {
	if e.wake != nil {
		if e.working {
			e.left = e.wake.at - n.clock
		}
		n.agenda, e.wake = without(n.agenda, e.wake), nil
	}
}

// busy reports whether e must run on to its next wait before it can be paused.
func (n *naive) busy(e *entity) bool {
	return e.active || e.doomed || e == n.running && e.Stepped || e.working && e.wake != nil && e.wake.at == n.clock
}

func (n *naive) pause(e *entity) {
	if e.pauses++; e.pauses == 1 {
		n.stopClock(e)
		n.touchLinesOf(e)
	}
}

func (n *naive) unpause(e *entity) {
	if e.pauses--; e.pauses > 0 {
		return
	}
	switch {
	case e.then == nil:
	case e.working:
		n.wakeAt(e, n.clock+e.left, e.then)
	default:
		n.wakeAt(e, max(n.clock, e.Start), e.then)
	}
	n.touchLinesOf(e)
}

// live runs e up to its next wait.
func (n *naive) live(e *entity) {
	o, ok := n.untilWait(e.id)
	if !ok {
		n.end(e)
		return
	}
	n.choose(e, o.Cases, func(chosen, value int) {
		goOn := func() {
			n.waited(e.id, o.Cases, chosen, value, n.time(e.left))
			n.live(e)
		}
		switch c := o.Cases[chosen]; c.Verb {
		case "use":
			n.work(e, c.D, func() {
				n.release(e, n.pools[c.On], c.N)
				n.settle()
				goOn()
			})
		case "lead":
			n.note(e.id, "meet", 0, value)
			n.work(e, c.D, func() {
				n.dismiss(e)
				goOn()
			})
		default:
			goOn()
		}
	})
}

func (n *naive) kill(e *entity) {
	if e.dead || e.doomed {
		return
	}
	e.doomed = true
	n.stopClock(e)
	e.then = nil
	if w := e.wait; w != nil {
		n.withdraw(w, -1)
		e.wait = nil
	}
	for _, h := range e.holdings {
		if h.claim != nil {
			n.release(e, h.pool, h.units)
		}
	}
	n.settle()
	// A process whose code is on the stack ends when control comes back to it.
	if e.Stepped || !e.active {
		n.end(e)
	}
}

// end runs e's deferred call and gives back what it has. The order is the
// kernel's: units, newest first, then its guest, then those who await its end.
func (n *naive) end(e *entity) {
	if e.dead {
		return
	}
	if e.active, e.unwinding = true, e.doomed; e.started && !e.Stepped {
		n.unwind(e.id, e.Deferred)
	}
	for _, h := range e.holdings {
		if h.pool.Kind == "stock" {
			h.pool.Units -= h.units
			n.reduce(h, h.units)
		} else {
			n.release(e, h.pool, h.units)
		}
	}
	n.rejoin(e)
	for len(e.watchers) > 0 {
		r := e.watchers[0]
		e.watchers = e.watchers[1:]
		n.meet(r, 0)
	}
	n.settle()
	e.dead = true
}

func (n *naive) setPriority(e *entity, priority int) {
	if e.dead {
		return
	}
	changed := e.priority != priority
	e.priority = priority
	move := func(r *request) {
		if r != nil && r.waiting() && (changed || r.line.Order == "key") {
			n.rekey(r)
		}
	}
	if e.wait != nil {
		for _, r := range e.wait.requests {
			move(r)
		}
	}
	for _, h := range e.holdings {
		if move(h.claim); h.claim == nil && changed && h.pool.evicts() {
			n.changedPool(h.pool)
		}
	}
}

func (n *naive) interrupt(e *entity, cause int) {
	if w := e.wait; w != nil && !w.decided {
		if i := slices.IndexFunc(w.requests, func(r *request) bool { return r.Verb == "interrupted" }); i >= 0 {
			n.meet(w.requests[i], cause)
			return
		}
	}
	e.interrupts = append(e.interrupts, cause)
}
