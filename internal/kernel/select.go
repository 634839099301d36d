package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/handoff"
)

// Left is what Select returns to a caller that must return to the kernel, or whose call did nothing.
const Left = -1

// Select is the one way to wait: it offers the cases, waits if none can happen at
// once, and collects what was won. It returns the index of the case that happened.
//
// The busiest verbs call its two halves themselves. After a switch the processor mispredicts
// the return from every frame, so it pays to park in the verb's own.
func (p *Process) Select(cases []Case) int { return p.Sit(p.Begin(cases)) }

// Begin is the first half of Select. A process that must block gets the spot at which to park.
// An armed one waits by returning, and the kernel collects for it before it runs its body again.
func (p *Process) Begin(cases []Case) (chosen int, spot *handoff.Spot) {
	switch {
	case p == nil:
		return refuseNil(cases), nil
	case p.e.state&p.e.sim.mayWait != 0:
	case p.Returning():
		return int(p.e.chosen), nil
	case !p.mayWaitFor(cases):
		return Left, nil
	}
	return p.begin(cases)
}

// Then is Select for a stepped entity, which waits by returning. Next is the body to run then,
// if it has been given.
func (p *Process) Then(next Body, given bool, cases []Case) {
	e := p.e
	if !given || e.state != stepping {
		p.refuseThen()
		return
	}
	e.body = next
	switch {
	case len(cases) != 1 || e.extras != nil:
		p.begin(cases)
	case cases[0].isWork():
		p.work(cases[0].duration(), stepping)
	case cases[0].isOpenRequest(e.sim):
		cases[0].sort.line.ask(e, cases[0].units(), cases[0].arg, forEver)
	default:
		p.begin(cases)
	}
}

// begin is Begin for an entity that may wait. Work alone, and one request with or without
// patience, need none of the comparisons that offer makes.
func (p *Process) begin(cases []Case) (chosen int, spot *handoff.Spot) {
	e, caller := p.e, p.e.state
	switch {
	case len(cases) == 0 || e.flags&backdated != 0:
		e.offerRare(cases)
	case len(cases) == 1 && cases[0].isWork():
		if e.extras != nil && cases[0].kind() == workCase {
			e.extras.workLeft = 0
		}
		p.work(cases[0].duration(), caller)
		return 0, nil
	case len(cases) == 1 && cases[0].isOpenRequest(e.sim):
		return cases[0].sort.line.ask(e, cases[0].units(), cases[0].arg, forEver)
	case len(cases) == 2 && cases[0].isOpenRequest(e.sim) && cases[1].isPatience():
		return cases[0].sort.line.ask(e, cases[0].units(), cases[0].arg, cases[1].duration())
	default:
		e.offer(cases)
	}
	return e.await(caller)
}

// await follows the offer of an entity that was in the state caller.
func (e *Entity) await(caller state) (chosen int, spot *handoff.Spot) {
	if e.state == caller {
		if e.sim.Proceed(); e.flags&using != 0 {
			if e.startUse(); e.wake == nil {
				e.state = caller
			}
		}
	}
	switch {
	case e.state == stepping:
		e.state = diverted
		return int(e.chosen), nil
	case e.state == caller:
		return e.conclude(), nil
	case caller != running:
		return Left, nil
	}
	return e.block()
}

// block runs the scheduler for a process that must wait, until that or another goroutine is to go on.
func (e *Entity) block() (chosen int, spot *handoff.Spot) {
	if spot := e.sim.dispatch(e.seat()); spot != nil {
		return Left, spot
	}
	return e.conclude(), nil
}

// Sit is the second half of Select. It parks p at spot, if any, until its wait is over.
func (p *Process) Sit(chosen int, spot *handoff.Spot) int {
	return sit(p, chosen, spot, (*handoff.Spot).Park, (*Process).woken)
}

// sit must be inlined. The compiler charges little for calling a parameter, and inlines it later.
func sit(p *Process, chosen int, spot *handoff.Spot, park func(*handoff.Spot), woken func(*Process) (int, *handoff.Spot)) int {
	for spot != nil {
		park(spot)
		chosen, spot = woken(p)
	}
	return chosen
}

// woken returns the case that has ended the wait of a parked process, or else where it must park again.
func (p *Process) woken() (chosen int, spot *handoff.Spot) {
	if p.e.state != running {
		return Left, p.e.disturbed()
	}
	return p.e.conclude(), nil
}

// conclude ends a process's wait, and returns the index of the case that happened.
func (e *Entity) conclude() int {
	if e.waits != nil || e.extras != nil {
		return e.collectAndFollow()
	}
	return int(e.chosen)
}

func (e *Entity) collectAndFollow() int {
	e.collect()
	chosen := int(e.chosen)
	if e.extras != nil && e.extras.sequel != nil {
		e.followWithSequel()
	}
	return chosen
}

// Chosen returns the index of the case that ended p's last wait.
func (p *Process) Chosen() int { return int(p.e.chosen) }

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

func (e *Entity) beginWait() {
	e.state = waiting
	e.sim.Settle()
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

// Proceed ends a wait that was met at once. Such a wait does not yield, so this
// is where a process that spins on them is caught.
func (s *Sim) Proceed() {
	if s.spins++; s.spins > s.spinLimit || len(s.touched) > 0 {
		s.proceed()
	}
}

func (s *Sim) proceed() {
	if s.Settle(); s.spins > s.spinLimit && s.spinning() {
		s.fail(s.newFault(fault.ErrStalled, s.callSite(), s.spinText()))
	}
}
