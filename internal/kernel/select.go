package kernel

import (
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/handoff"
)

// Left is what Select returns to a caller that must return to the kernel, or whose call did nothing.
const Left = -1

// Select offers the cases, waits if none can happen at once, and collects what was won.
// It returns the index of the case that happened.
//
// It is in two halves so that a verb can park in its own frame. After a switch the
// processor mispredicts the return from every frame that is left.
func (p *Process) Select(cases []Case) int { return p.Sit(p.Begin(cases)) }

// Begin is the first half of Select. A process that must block gets the spot at which to park.
// An armed one waits by returning, and the kernel collects for it before it runs its body again.
func (p *Process) Begin(cases []Case) (chosen int, spot *handoff.Spot) {
	switch {
	case p == nil:
		return refuseNil(cases), nil
	case p.e.state&p.e.sim.mayWait != 0:
	case p.isReturning():
		return int(p.e.chosen), nil
	case !p.mayWaitFor(cases):
		return Left, nil
	}
	return p.begin(cases)
}

// Then is Select for a stepped entity, which waits by returning. Next is the body to run then,
// if it has been given.
func (p *Process) Then(next Body, given bool, cases []Case) {
	if p == nil || !given || p.e.state != stepping {
		p.refuseThen(cases)
		return
	}
	e := p.e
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
		if e.sim.proceed(); e.flags&using != 0 {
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

func (e *Entity) beginWait() {
	e.state = waiting
	e.sim.Settle()
}

// proceed ends a wait that was met at once. Such a wait does not yield, so this
// is where a process that spins on them is caught.
func (s *Sim) proceed() {
	if s.spins++; s.spins > s.spinLimit || len(s.touched) > 0 {
		s.settleOrStall()
	}
}

func (s *Sim) settleOrStall() {
	if s.Settle(); s.spins > s.spinLimit && s.spinning() {
		s.fail(s.newFault(fault.ErrStalled, s.callSite(), s.spinText()))
	}
}
