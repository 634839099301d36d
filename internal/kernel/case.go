package kernel

import (
	"math"
	"slices"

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
	conditionCase           // arg is a func() bool or a *condition
	changeLineCase          // the same
	taskCase                // work at a Task, which is arg
	interruptCase           // arg is an *error
	endCase                 // arg is a *Process
	noticeCase              // arg is a *Topic
	jointCase               // arg is a []Case
	defaultCase
	turnedAwayCase
)

func (c *Case) units() int        { return int(c.num) }
func (c *Case) duration() float64 { return math.Float64frombits(c.num) }

func (c *Case) line() *Line { return c.sort.line }

func (c *Case) kind() caseKind {
	if c.sort == nil {
		return neverCase
	}
	return c.sort.kind
}

// The next three report whether a case is of the commonest sorts, and needs no further check.
// The bits of a duration, unlike those of NaN or a negative number, are no more than infinity's.

func (c *Case) isWork() bool {
	return (c.sort == &sorts[advanceCase] || c.sort == &sorts[workCase]) && c.num <= eventlist.Never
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

// WhenCase returns the case of a condition holding.
func WhenCase(when func() bool, on []Observable) Case {
	if len(on) == 0 {
		return Case{sort: &sorts[conditionCase], arg: when}
	}
	return Case{sort: &sorts[conditionCase], arg: &condition{when, slices.Clone(on)}}
}

// ChangeLineCase is a WhenCase after which the entity's wait goes on in another line.
func ChangeLineCase(when func() bool, on []Observable) Case {
	c := WhenCase(when, on)
	c.sort = &sorts[changeLineCase]
	return c
}

// InterruptCase returns the case of an interrupt, whose cause goes to into unless that is nil.
func InterruptCase(into *error) Case { return Case{sort: &sorts[interruptCase], arg: into} }

// EndCase returns the case of p having ended.
func EndCase(p *Process) Case { return Case{sort: &sorts[endCase], arg: p} }

// A Topic is something that a resource tells one entity of, with [Entity.Notify]. Its
// text completes "waits for".
type Topic string

// NoticeCase returns the case of being told of the topic.
func NoticeCase(topic *Topic) Case { return Case{sort: &sorts[noticeCase], arg: topic} }

// DefaultCase returns the case that happens if no other can at once.
func DefaultCase() Case { return Case{sort: &sorts[defaultCase]} }

// TurnedAwayCase returns the case of every line being full.
func TurnedAwayCase() Case { return Case{sort: &sorts[turnedAwayCase]} }

// JointCase returns the case of all the given requests being granted together.
func JointCase(cases []Case) Case {
	parts := make([]Case, 0, len(cases))
	for _, c := range cases {
		if c.kind() == jointCase {
			parts = append(parts, c.parts()...)
		} else {
			parts = append(parts, c)
		}
	}
	return Case{sort: &sorts[jointCase], arg: parts}
}

// IsRequest reports whether c asks a desk for something, or several together.
func (c Case) IsRequest() bool { return c.needsLine() }

func (c *Case) parts() []Case { return c.arg.([]Case) }

// valid reports whether e may wait on c. If not, that is misuse.
func (c *Case) valid(e *Entity) bool {
	switch s := e.sim; c.kind() {
	case requestCase:
		if c.line().sim != s {
			s.Misuse(c.line().name, "it belongs to another simulation")
			return false
		}
		return c.line().desk.Check(e, c.units(), c.arg)
	case advanceCase, workCase, timeoutCase:
		return s.IsDuration("", c.duration())
	case taskCase:
		return s.IsDuration("", c.duration()) && c.arg.(Task).Check(e)
	case conditionCase, changeLineCase:
		return conditionOf(c.arg).valid(s, "")
	case endCase:
		return s.Owns("", c.arg.(*Process))
	case jointCase:
		return e.validJoint(c.parts())
	}
	return true
}

// try makes c happen if it can at once.
func (c *Case) try(e *Entity) Outcome {
	var happens bool
	switch c.kind() {
	case requestCase:
		return c.line().desk.Try(e, c.units(), c.arg)
	case conditionCase, changeLineCase:
		happens = e.test(c.arg)
	case taskCase:
		happens = c.arg.(Task).Needless()
	case interruptCase:
		happens = e.takeInterrupt(c.arg.(*error))
	case endCase:
		happens = !c.arg.(*Process).e.Alive()
	case jointCase:
		happens = e.tryJoint(c.parts())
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
		w := c.line()
		if refused = w.full() && (w.hooks.Excuses == nil || !w.hooks.Excuses(e, c.units())); refused {
			w.turnAway(e)
		}
		return true, refused
	case jointCase:
		for _, part := range c.parts() {
			if part.units() > 0 && part.line().full() {
				part.line().turnAway(e)
				refused = true
			}
		}
		return true, refused
	}
	return false, false
}
