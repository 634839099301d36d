// Package trigger is the cases that stand in no line: conditions, with the C phase that
// tests them, interrupts, and another entity's end.
package trigger

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/watch"
)

// When returns the trigger of a condition holding. If on is empty, it is tested in every scan.
func When(when func() bool, on []watch.Observable) kernel.Trigger {
	if len(on) == 0 {
		return test(when)
	}
	return &condition{when, slices.Clone(on)}
}

// Await is a Select on When, without the allocations of a case that can be kept.
func Await(p *kernel.Process, when func() bool, on []watch.Observable) {
	t := When(when, nil)
	if s := p.Entity().Sim(); len(on) > 0 && p.Entity() == s.Current() && !s.Guard().Testing {
		c := &phaseOf(s).awaited
		c.test, c.on, t = when, append(c.on[:0], on...), c
	}
	p.Select([]kernel.Case{kernel.TriggerCase(t)})
}

// IsCondition reports whether r waits for a condition.
func IsCondition(r *kernel.Request) bool {
	switch r.Value.Arg.(type) {
	case test, *sleeper:
		return r.Value.Status == kernel.OnTrigger
	}
	return false
}

// A test is a condition that names nothing.
type test func() bool

func (t test) Check(e *kernel.Entity) bool { return e.Sim().Given("", "condition", t != nil) }

func (t test) Try(e *kernel.Entity) bool { return phaseOf(e.Sim()).probe(e, t) }

func (test) Set(r *kernel.Request, _ bool) {
	place(r)
	phaseOf(r.Value.Owner.Sim()).list(r)
}

func place(r *kernel.Request) {
	r.Key, r.Seq = line.Descending(r.Value.Owner.Priority()), r.Value.Owner.Sim().Ticket()
}

func (test) Withdraw(r *kernel.Request, _ int) { phaseOf(r.Value.Owner.Sim()).listed.Remove(r) }

func (test) Changed(r *kernel.Request) {
	if key := line.Descending(r.Value.Owner.Priority()); key != r.Key {
		phaseOf(r.Value.Owner.Sim()).listed.Rekey(r, key)
	}
}

func (test) Describe() string { return "a condition" }

// A condition is a test, with what the modeller says that it depends on.
type condition struct {
	test
	on []watch.Observable
}

func (c *condition) Check(e *kernel.Entity) bool { return c.valid(e.Sim(), "") }

func (c *condition) valid(s *kernel.Sim, object string) bool {
	if slices.ContainsFunc(c.on, func(o watch.Observable) bool { return !s.Tracker().Owns(o) }) {
		s.Misuse(object, "the condition depends on something that is nil or not part of this simulation")
		return false
	}
	return s.Given(object, "condition", c.test != nil)
}

func (c *condition) Try(e *kernel.Entity) bool {
	ph := phaseOf(e.Sim())
	ph.tried, ph.trial.test = c, c.test
	ph.trial.watch.Begin(c.on)
	return ph.probe(e, &ph.trial)
}

// Set files a condition that has just been found false. If nothing has changed since,
// and it was the last to be tested, it sleeps at once on what it names and read.
func (c *condition) Set(r *kernel.Request, unchanged bool) {
	ph := phaseOf(r.Value.Owner.Sim())
	z := ph.newSleeper(c, r)
	if place(r); unchanged && ph.tried == c {
		if z.watch.Copy(&ph.trial.watch); z.watch.Sleep() {
			return
		}
	}
	ph.list(r)
}

// A sleeper is one wait on a condition that names something, or one activity. It leaves
// the list of conditions when it has been found false, and returns to its old place when
// it is roused. So a scan tests fewer, in the same order. Those of waits are recycled.
type sleeper struct {
	test
	watch    watch.Watch
	phase    *phase
	request  *kernel.Request
	activity *activity
}

// newSleeper makes a sleeper the argument of r.
func (ph *phase) newSleeper(c *condition, r *kernel.Request) (z *sleeper) {
	if n := len(ph.spare); n > 0 {
		z, ph.spare = ph.spare[n-1], ph.spare[:n-1]
	} else {
		z = &sleeper{phase: ph}
		z.watch.Owner = z
	}
	z.test, z.request, r.Value.Arg = c.test, r, z
	z.watch.Begin(c.on)
	ph.dependents = ph.dependents || len(c.on) > 0
	return z
}

func (z *sleeper) Rouse() { z.phase.list(z.request) }

func (z *sleeper) Withdraw(r *kernel.Request, _ int) {
	if !z.watch.Asleep() {
		z.phase.listed.Remove(r)
	}
	z.watch.End()
	z.test, z.phase.spare = nil, append(z.phase.spare, z)
}

func (z *sleeper) Changed(r *kernel.Request) {
	if z.watch.Asleep() {
		r.Key = line.Descending(r.Value.Owner.Priority())
	} else {
		z.test.Changed(r)
	}
}
