package trigger

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/internal/watch"
)

// phase is a simulation's C phase. It implements kernel.Scanner.
type phase struct {
	sim        *kernel.Sim
	listed     line.Line[kernel.Waiter] // the conditions that are not asleep
	activities []*kernel.Request
	spare      []*sleeper
	dependents bool // some condition has said what it depends on

	trial   sleeper    // stands for a condition that its own process tests
	tried   *condition // that was last tested so
	awaited condition  // what the present call of Await names
}

func phaseOf(s *kernel.Sim) *phase {
	ph, ok := s.Scanner().(*phase)
	if !ok {
		ph = &phase{sim: s}
		s.SetScanner(ph)
	}
	return ph
}

type activity struct {
	fault.Actor
	start func()
}

// Activity adds a C activity. If on is empty, its condition is tested in every scan.
func Activity(s *kernel.Sim, name string, priority int, when func() bool, do func(), on []watch.Observable) {
	c := condition{when, on}
	if !s.Mutable(name) || !c.valid(s, name) || !s.Given(name, "function", do != nil) {
		return
	}
	a := &activity{Actor: s.NewActor("activity", name)}
	id := uint64(streams.Hash(name))
	a.start = func() {
		s.Act(&a.Actor)
		s.Stamp(id)
		if s.Wants(note.Steps) {
			s.Note(kernel.Note{Action: note.Activity, Resource: name})
		}
		do()
		s.Act(nil)
	}
	ph, r := phaseOf(s), &kernel.Request{Key: line.Descending(priority), Seq: s.Ticket()}
	ph.newSleeper(&c, r).activity = a
	ph.list(r)
	ph.activities = append(ph.activities, r)
}

func (ph *phase) list(r *kernel.Request) {
	ph.listed.Insert(r)
	ph.sim.AskForScan()
}

func (ph *phase) Pending() bool { return ph.listed.Len() > 0 }

func (ph *phase) Scan() bool {
	switch r := ph.firstThatHolds(); {
	case r == nil:
		return false
	case r.Value.Owner == nil:
		a := r.Value.Arg.(*sleeper).activity
		ph.sim.Activate(&a.Actor, a.start)
	default:
		r.Value.Arg.(kernel.Trigger).Withdraw(r, int(r.Value.Index))
		r.Value.Owner.Meet(r)
		ph.sim.Settle()
	}
	return true
}

// firstThatHolds also puts to sleep those before it that can be.
func (ph *phase) firstThatHolds() *kernel.Request {
	r := ph.listed.First()
	for r != nil && !ph.holds(r) {
		next := r.Next()
		if z, ok := r.Value.Arg.(*sleeper); ok && !ownerPaused(r) && z.watch.Sleep() {
			ph.listed.Remove(r)
		}
		r = next
	}
	ph.sim.EndTest()
	return r
}

func ownerPaused(r *kernel.Request) bool { return r.Value.Owner != nil && r.Value.Owner.Paused() }

// holds tests a condition, unless its owner is paused. It leaves the simulation
// locked, so that a panic can be blamed on the condition.
func (ph *phase) holds(r *kernel.Request) bool {
	switch e := r.Value.Owner; {
	case e == nil:
		ph.sim.BeginTest(&r.Value.Arg.(*sleeper).activity.Actor)
	case e.Paused():
		return false
	default:
		ph.sim.BeginTest(e.Process())
	}
	return ph.call(r.Value.Arg)
}

// call takes a test or a *sleeper.
func (ph *phase) call(condition any) bool {
	z, ok := condition.(*sleeper)
	if !ok {
		return condition.(test)()
	}
	guard := ph.sim.Guard()
	ph.sim.Tracker().Track(&z.watch)
	guard.Unwatched = false
	holds := z.test()
	z.watch.Restless = guard.Unwatched
	return holds
}

// probe calls a condition for the running entity, as a scan would.
func (ph *phase) probe(e *kernel.Entity, condition any) bool {
	// Deferred, since the modeller may recover from a panic in it.
	defer ph.sim.EndTest()
	defer ph.sim.Unseal(ph.sim.Seal())
	ph.sim.BeginTest(e.Process())
	return ph.call(condition)
}

// AnyHolds reports whether a condition holds that is listed, or that sleeps on one of the subjects.
func AnyHolds(s *kernel.Sim, subjects []*watch.Subject) (found bool) {
	ph := phaseOf(s)
	candidates := ph.listed.Nodes()
	for _, subject := range subjects {
		for owner := range subject.Owners {
			candidates = append(candidates, owner.(*sleeper).request)
		}
	}
	s.Borrow(func() { found = slices.ContainsFunc(candidates, ph.holds) })
	s.EndTest()
	return found
}

// Audit fails the run if a sleeping condition holds, which means that it reads a plain variable.
func (ph *phase) Audit() {
	if !ph.dependents {
		return
	}
	for _, r := range ph.activities {
		ph.audit(r)
	}
	for e := range ph.sim.Entities() {
		for r := range e.Requests() {
			ph.audit(r)
		}
	}
}

func (ph *phase) audit(r *kernel.Request) {
	z, ok := r.Value.Arg.(*sleeper)
	if !ok || !z.watch.Asleep() || ph.sim.Err() != nil {
		return
	}
	holds := false
	if ph.sim.Catch(func() { holds = ph.holds(r) }); holds {
		ph.sim.FailAt(fault.ErrMisuse, callsite.Of(z.test),
			"it holds, but was not tested: it reads something that it does not name as a dependency")
	}
	ph.sim.EndTest()
}
