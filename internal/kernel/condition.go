package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/streams"
)

// scanning is the C phase.
type scanning struct {
	unscanned  bool // something has happened since the last full scan
	conditions line.Line[Waiter]
	activities []*Request
	consulting int // filters and keys that are being called

	testing *Request   // the condition that is being tested
	reading *watch     // its watch, if it is to depend on what it reads
	probe   Request    // stands for a condition that its own process tests
	trial   watch      // and for its watch
	tried   *condition // that was last tested so
	awaited condition  // what the present call of Await names

	watches    []*watch // spare ones
	tests      uint64   // numbers the tests of watches
	dependents bool     // some condition has said what it depends on
	audited    uint64   // seq when the sleeping conditions were last checked
}

type activity struct {
	Actor
	start func()
}

// Activity adds a C activity. If on is empty, its condition is tested in every scan.
func (s *Sim) Activity(name string, priority int, when func() bool, do func(), on []Observable) {
	c := condition{when, on}
	if !s.Mutable(name) || !c.valid(s, name) || !s.Given(name, "function", do != nil) {
		return
	}
	a := &activity{Actor: s.NewActor("activity", name)}
	id := uint64(streams.Hash(name))
	a.start = func() {
		s.actor = &a.Actor
		s.Stamp(id)
		if s.Wants(Steps) {
			s.Note(Note{Action: Activity, Resource: name})
		}
		do()
		s.actor = nil
	}
	r := &Request{Key: line.Descending(priority), Seq: s.Ticket()}
	s.newWatch(c, r).activity = a
	s.listCondition(r)
	s.activities = append(s.activities, r)
}

// Await is a Select on a WhenCase, without the allocations of a case that can be kept.
func (p *Process) Await(when func() bool, on []Observable) {
	c := WhenCase(when, nil)
	if s := p.e.sim; len(on) > 0 && p.e == s.current && s.testing == nil {
		s.awaited.when, s.awaited.on, c.arg = when, append(s.awaited.on[:0], on...), &s.awaited
	}
	p.Select([]Case{c})
}

// awaitCondition files a condition that e has just found false. If nothing has changed
// since, and it was the last to be tested, it sleeps at once on what it names and read.
func (e *Entity) awaitCondition(r *Request, arg any, unchanged bool) {
	s := e.sim
	r.Key, r.Seq, r.Value.Arg = line.Descending(e.priority), s.Ticket(), arg
	if c, ok := arg.(*condition); ok {
		w := s.newWatch(*c, r)
		if unchanged && s.tried == c {
			w.on, w.restless = append(w.on[:0], s.trial.on...), s.trial.restless
			if w.sleep() {
				return
			}
		}
	}
	s.listCondition(r)
}

func (s *Sim) listCondition(r *Request) {
	r.Value.Status = OnCondition
	s.conditions.Insert(r)
	s.quickUntil = 0
}

// dropCondition ends the wait on a condition.
func (s *Sim) dropCondition(r *Request) {
	if r.Value.Status == OnCondition {
		s.conditions.Remove(r)
	}
	if w, ok := r.Value.Arg.(*watch); ok {
		s.endWatch(w)
		r.Value.Arg = nil
	}
}

// scan is the C phase. It readies the first condition that holds.
func (s *Sim) scan() {
	r := s.firstThatHolds()
	switch {
	case r == nil:
		s.unscanned = false
	case r.Value.Owner == nil:
		a := r.Value.Arg.(*watch).activity
		s.lastActor = &a.Actor
		s.timer(s.now, activation, nil, 0, a.start)
	default:
		s.dropCondition(r)
		r.Value.Owner.meet(r)
		s.Settle()
	}
}

// firstThatHolds also puts to sleep those before it that can be.
func (s *Sim) firstThatHolds() *Request {
	r := s.conditions.First()
	for r != nil && !s.holds(r) {
		next := r.Next()
		if w, ok := r.Value.Arg.(*watch); ok && !ownerPaused(r) && w.sleep() {
			s.conditions.Remove(r)
		}
		r = next
	}
	s.setTesting(nil)
	return r
}

func ownerPaused(r *Request) bool { return r.Value.Owner != nil && r.Value.Owner.Paused() }

// holds tests a condition, unless its owner is paused. It leaves s.testing set, so
// that a panic can be blamed on it.
func (s *Sim) holds(r *Request) bool {
	if ownerPaused(r) {
		return false
	}
	s.setTesting(r)
	if w, ok := r.Value.Arg.(*watch); ok {
		return w.test(s)
	}
	return r.Value.Arg.(func() bool)()
}

// test calls the condition of a case for the running entity, as a scan would.
func (e *Entity) test(arg any) bool {
	s := e.sim
	s.probe.Value.Owner, s.probe.Value.Arg = e, arg
	if c, ok := arg.(*condition); ok {
		s.trial.init(*c, &s.probe)
		s.tried = c
	}
	// Deferred, since the modeller may recover from a panic in it.
	defer s.setTesting(nil)
	defer s.unseal(s.seal())
	return s.holds(&s.probe)
}

// setTesting locks the simulation, its streams and its statistics for a test of r, or unlocks them if r is nil.
func (s *Sim) setTesting(r *Request) {
	s.testing, s.reading, s.guard.Testing = r, nil, r != nil
	if s.streams.Lock(r != nil); r != nil {
		s.mayChange = false
	} else {
		s.reopen()
	}
}

// AnyHolds reports whether a condition holds that is listed, or that sleeps on one of the subjects.
func (s *Sim) AnyHolds(subjects []*Subject) (found bool) {
	candidates := s.conditions.Nodes()
	for _, subject := range subjects {
		for _, z := range subject.sleepers {
			if !z.over() {
				candidates = append(candidates, z.watch.request)
			}
		}
	}
	s.borrow(func() { found = slices.ContainsFunc(candidates, s.holds) })
	s.setTesting(nil)
	return found
}

// Consult calls a modeller's filter or key. It may only read, since a line is being walked.
func Consult[A, R any](s *Sim, f func(A) R, arg A) R {
	s.consulting++
	s.mayChange = false
	defer s.endConsulting()
	defer s.unseal(s.seal())
	return f(arg)
}

func (s *Sim) endConsulting() {
	s.consulting--
	s.reopen()
}

// seal keeps the running entity, if any, from waiting until unseal.
func (s *Sim) seal() (e *Entity, was state) {
	if e = s.current; e != nil && e.state != dying {
		was, e.state = e.state, suspended
	}
	return e, was
}

func (s *Sim) unseal(e *Entity, was state) {
	if e != nil && e.state == suspended {
		e.state = was
	}
}
