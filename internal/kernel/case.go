package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/eventlist"
)

// Case is one thing that an entity can wait for. It is four words, so that it
// travels in registers. The zero Case never happens.
type Case struct {
	sort *sort
	num  uint64 // a number of units, or the bits of a duration
	arg  any
}

// A sort is what all the cases of one kind, or all the requests to one line, have in common.
type sort struct {
	kind   caseKind
	line   *Line
	openTo *Sim // the line's simulation, unless the line has a limit: one test then clears a newcomer
}

// sorts has one for each kind but requests. Nothing changes them.
var sorts = func() (all [turnedAwayCase + 1]sort) {
	for kind := range all {
		all[kind].kind = caseKind(kind)
	}
	return all
}()

type caseKind uint8

const (
	neverCase      caseKind = iota
	advanceCase             // like workCase, but WorkLeft goes on telling of the last Work
	workCase                //
	timeoutCase             //
	requestCase             // from here on, a case may happen at once; arg is for the line's desk
	triggerCase             // arg is a Trigger
	changeLineCase          // the same, but its entity's wait then goes on in another line
	taskCase                // work, of which the Trigger that is arg must know
	jointCase               // arg is a Joint
	defaultCase
	turnedAwayCase
)

func (c *Case) units() int        { return int(c.num) }
func (c *Case) duration() float64 { return math.Float64frombits(c.num) }

// Line returns the line of a request, or nil for any other case.
func (c Case) Line() *Line {
	if c.sort == nil {
		return nil
	}
	return c.sort.line
}

func (c *Case) kind() caseKind {
	if c.sort == nil {
		return neverCase
	}
	return c.sort.kind
}

// The next three report whether a case is of the commonest sorts, and needs no further check.
// The bits of a duration, unlike those of NaN or a negative number, are no more than infinity's.

func (c *Case) isWork() bool {
	return (c.sort == &sorts[workCase] || c.sort == &sorts[advanceCase]) && c.num <= eventlist.Never
}

func (c *Case) isPatience() bool { return c.sort == &sorts[timeoutCase] && c.num <= eventlist.Never }

func (c *Case) isOpenRequest(s *Sim) bool { return c.sort != nil && c.sort.openTo == s }

// Case returns the case of asking the line's desk for n units and arg.
func (w *Line) Case(n int, arg any) Case { return Case{&w.requests, uint64(n), arg} }

// AdvanceCase returns the case of time d passing.
func AdvanceCase(d float64) Case { return Case{sort: &sorts[advanceCase], num: math.Float64bits(d)} }

// WorkCase returns the case of working for d.
func WorkCase(d float64) Case { return Case{sort: &sorts[workCase], num: math.Float64bits(d)} }

// TimeoutCase returns the case of patience d running out.
func TimeoutCase(d float64) Case { return Case{sort: &sorts[timeoutCase], num: math.Float64bits(d)} }

// TriggerCase returns the case of a trigger happening.
func TriggerCase(t Trigger) Case { return Case{sort: &sorts[triggerCase], arg: t} }

// ChangeLineCase is a TriggerCase after which the entity's wait goes on in another line.
func ChangeLineCase(t Trigger) Case { return Case{sort: &sorts[changeLineCase], arg: t} }

// TaskCase returns the case of working for d at a task, such as a setup. Its Try reports whether
// there is nothing to do. Its request has the case's index as its Size, and is always withdrawn.
func TaskCase(d float64, task Trigger) Case { return Case{&sorts[taskCase], math.Float64bits(d), task} }

// DefaultCase returns the case that happens if no other can at once.
func DefaultCase() Case { return Case{sort: &sorts[defaultCase]} }

// TurnedAwayCase returns the case of every line being full.
func TurnedAwayCase() Case { return Case{sort: &sorts[turnedAwayCase]} }

// JointCase returns the case of several requests being granted together.
func JointCase(j Joint) Case { return Case{sort: &sorts[jointCase], arg: j} }

// Joint returns what JointCase was given, or nil for any other case.
func (c Case) Joint() Joint {
	if c.kind() != jointCase {
		return nil
	}
	return c.arg.(Joint)
}

// IsRequest reports whether c asks a desk for something, or several together.
func (c Case) IsRequest() bool { return c.kind() == requestCase || c.kind() == jointCase }

// Valid reports whether e may wait on c. If not, that is misuse.
func (c *Case) Valid(e *Entity) bool {
	switch s := e.sim; c.kind() {
	case requestCase:
		if c.Line().sim != s {
			s.Misuse(c.Line().name, "it belongs to another simulation")
			return false
		}
		return c.Line().desk.Check(e, c.units(), c.arg)
	case advanceCase, workCase, timeoutCase:
		return s.IsDuration("", c.duration())
	case triggerCase, changeLineCase, taskCase:
		return s.IsDuration("", c.duration()) && c.arg.(Trigger).Check(e)
	case jointCase:
		return c.Joint().Check(e)
	}
	return true
}

// try makes c happen if it can at once.
func (c *Case) try(e *Entity) Outcome {
	var happens bool
	switch c.kind() {
	case requestCase:
		return c.Line().desk.Try(e, c.units(), c.arg)
	case triggerCase, changeLineCase, taskCase:
		happens = c.arg.(Trigger).Try(e)
	case jointCase:
		happens = c.Joint().Try(e)
	}
	if happens {
		return Taken
	}
	return NotNow
}

// refused reports whether c needs a place in a line, and whether a full line denies
// it. Each full line counts e as turned away.
func (c *Case) refused(e *Entity) (queues, refused bool) {
	switch c.kind() {
	case requestCase:
		w := c.Line()
		if refused = w.full() && (w.Hooks.Excuses == nil || !w.Hooks.Excuses(e, c.units())); refused {
			w.turnAway(e)
		}
		return true, refused
	case jointCase:
		for _, part := range c.Joint().Parts() {
			if part.units() > 0 && part.Line().full() {
				part.Line().turnAway(e)
				refused = true
			}
		}
		return true, refused
	}
	return false, false
}
