package kernel

import "slices"

// An entity that has changed lines, or arrived before it started, is backdated: it has a
// head start in the next line that it joins or passes.

type backdating struct {
	waitingSince float64
	betweenLines bool // it has changed lines, so time at work is its way to the next
}

func (e *Entity) backdate(since float64, betweenLines bool) {
	e.flags |= backdated
	e.More().backdating = backdating{since, betweenLines}
}

// carryWaitOver makes e's next wait count from the start of this one, which is then not abandoned.
func (e *Entity) carryWaitOver() {
	for r := range e.Requests() {
		if r.Value.Status == InLine {
			r.Value.changesLine = true
			e.backdate(r.Value.Since, true)
		}
	}
}

// spendHeadStart follows a backdated entity's offer of the cases. One who arrived earlier
// and starts with work was not waiting, and loses its head start.
func (e *Entity) spendHeadStart(cases []Case) {
	e.sim.headStart = 0
	if !e.Alive() {
		return
	}
	spent := int(e.chosen) < len(cases) && cases[e.chosen].IsRequest()
	if e.state == waiting {
		left, _ := e.workToDo()
		spent = slices.ContainsFunc(cases, Case.IsRequest) || left > 0 && !e.extras.betweenLines
	}
	if spent && e.state != waiting {
		e.passedLate(cases[e.chosen])
	}
	if spent {
		e.flags &^= backdated
	}
}

// passedLate tells the lines of a case that was met at once of the wait that came before.
func (e *Entity) passedLate(c Case) {
	if c.kind() == jointCase {
		for _, part := range c.Joint().Parts() {
			e.passedLate(part)
		}
	} else if c.Line().Waited != nil {
		c.Line().Waited(e.extras.waitingSince)
	}
}
