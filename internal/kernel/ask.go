package kernel

import (
	"github.com/tocher-sim/tocher/internal/handoff"
)

// forEver stands for the patience of a request that has no timeout.
const forEver = -1

// Wait is a Select on one request. It reports whether the request has been met.
func (w *Line) Wait(p *Process, n int, arg any) bool {
	switch {
	case w.clears(p):
		return p.Sit(w.ask(p.e, n, arg, forEver)) == 0
	case p.isReturning():
		return p.e.chosen == 0
	}
	return p.Select([]Case{w.Case(n, arg)}) == 0
}

// Within is Wait, but gives up if patience runs out or the line is full.
func (w *Line) Within(p *Process, n int, arg any, patience float64) bool {
	switch {
	case w.clears(p) && patience >= 0:
		return p.Sit(w.ask(p.e, n, arg, patience)) == 0
	case p.isReturning():
		return p.e.chosen == 0
	case w.Rules.Limited:
		return p.Select([]Case{w.Case(n, arg), TimeoutCase(patience), TurnedAwayCase()}) == 0
	}
	return p.Select([]Case{w.Case(n, arg), TimeoutCase(patience)}) == 0
}

// Use waits for n units, keeps them for d, and gives them back. It wakes p only once.
func (w *Line) Use(p *Process, n int, arg any, d float64) {
	if w.clears(p) && d >= 0 {
		p.e.span, p.e.flags = d, p.e.flags|using
		if p.Sit(w.ask(p.e, n, arg, forEver)) == 0 {
			w.lender.Release(p, n)
		}
		return
	}
	if p != nil && p.e.state == returning {
		p.e.state = running
		w.lender.Release(p, n)
		return
	}
	w.useAny(p, n, arg, d)
}

func (w *Line) useAny(p *Process, n int, arg any, d float64) {
	if w.sim.Owns(w.name, p) && p.mayWait(w.name) && w.sim.IsDuration(w.name, d) {
		if p.e.span, p.e.flags = d, p.e.flags|using; w.Wait(p, n, arg) {
			w.lender.Release(p, n)
		}
	}
}

// clears reports whether it is plain that p may join the line now.
func (w *Line) clears(p *Process) bool {
	return p != nil && p.e.sim == w.requests.openTo && p.e.state&p.e.sim.mayWait != 0 && p.e.flags&backdated == 0
}

// ask is Begin for one request, by an entity that may join the line.
func (w *Line) ask(e *Entity, n int, arg any, patience float64) (chosen int, spot *handoff.Spot) {
	caller, outcome := e.state, NotNow
	if !w.Exhausted || n <= 0 || e.holds != nil {
		if outcome = w.desk.Try(e, n, arg); outcome == Taken {
			e.chosen = 0
			return e.await(caller)
		}
	}
	e.sim.requests.Reserve()
	r := e.newRequest(&e.waits, InLine, 0)
	r.Size, r.Value.Arg, r.Value.alone = n, arg, patience < 0
	if w.Enter(r); outcome == Engaged {
		w.Touch()
	} else if patience >= 0 {
		e.addTimeout(&r.Value.Sibling, patience, 1)
	}
	if e.beginWait(); caller != running {
		return Left, nil
	}
	return e.block()
}

// startUse starts the work that follows a grant. Unless that leaves e a wake-up, the work is done already.
func (e *Entity) startUse() {
	e.flags, e.state = e.flags&^using, waiting
	e.handle.work(e.span, waiting)
}
