package proc

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/internal/trigger"
)

// Case is one thing to wait for, in [Process.Select] or [Process.Then]. Making
// one has no effect, and it can be used many times. The zero Case never happens,
// like a nil channel, so it switches a case off without changing the indexes.
type Case = waitCase

type waitCase = kernel.Case

// Select waits until one of the cases happens, and returns its index. Exactly one
// happens, and the others take nothing. If several can at once, the first in
// argument order does, and p does not yield.
//
//tocher:waits twice
func (p *Process) Select(cases ...Case) int {
	core := (*kernel.Process)(p)
	return core.Sit(core.Begin(cases))
}

// Then is a [Stepped] entity's Select. It returns at once, and next is called
// when one of the cases has happened and the present step has returned. With no
// cases, next follows directly. A step calls Then once at most, and as its last act.
func (p *Process) Then(next func(*Process), cases ...Case) {
	(*kernel.Process)(p).Then(body(next), next != nil, cases)
}

// Chosen returns the index of the case that happened, for the step after a [Process.Then].
func (p *Process) Chosen() int { return p.core().Chosen() }

// Work is [Process.Advance] as a case. Unlike a [Timeout] it ends as a B event,
// an eviction pauses it, and [Process.WorkLeft] tells how much another case cut off.
func Work(d float64) Case { return kernel.WorkCase(d) }

// WorkLeft returns the rest of the work that p is doing, evicted or not, or that it is
// waiting in a Use to do. At other times it is what was left of the last [Work] case that
// p selected on: 0 if it finished, and the rest if another case came first.
func (p *Process) WorkLeft() float64 { return p.core().Entity().WorkLeft() }

// Timeout is patience running out. It happens after d, and only when nothing else
// can happen in that instant. An infinite patience never runs out.
func Timeout(d float64) Case { return kernel.TimeoutCase(d) }

// When is [Process.Await] as a case.
func When(condition func() bool, dependsOn ...Observable) Case {
	return kernel.TriggerCase(trigger.When(condition, dependsOn))
}

// ChangeLines is [When] for one who then goes to another line. The wait that it ends does
// not count as abandoned, and its next wait in a line counts from when that began.
func ChangeLines(condition func() bool, dependsOn ...Observable) Case {
	return kernel.ChangeLineCase(trigger.When(condition, dependsOn))
}

// Interrupted happens when an interrupt is pending, and takes the oldest. Its
// cause is stored in *cause, unless that is nil.
func Interrupted(cause *error) Case { return kernel.TriggerCase(trigger.Interrupted{Into: cause}) }

// Done is the case of p having ended, by returning or by a kill.
func (p *Process) Done() Case { return kernel.TriggerCase((*trigger.End)(p)) }

// Default happens if no other case can at once, so that Select does not wait.
func Default() Case { return kernel.DefaultCase() }

// TurnedAway happens if every line that the other cases would join is full.
// Without it, a process that is turned away ends there, as if killed.
func TurnedAway() Case { return kernel.TurnedAwayCase() }

// All happens when requests for several facilities, storages, stocks, skills or gates
// can be granted together. Until then it takes none, and has a place in every line. It
// must head them all, unless their orders differ or are random or by a key, and so
// might never agree: then it is enough to head one.
func All(requests ...Case) Case { return serve.All(requests) }
