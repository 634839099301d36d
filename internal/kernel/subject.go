package kernel

import (
	"reflect"
	"slices"

	"github.com/tocher-sim/tocher/internal/callsite"
)

// A condition that names what it depends on leaves the list of conditions when it has
// been found false. It returns to its old place when one of those things changes, or
// anything else that it read of the library. So a scan tests fewer, in the same order.

// Observable is state that a condition can depend on.
type Observable interface{ subject() *Subject }

// Is reports whether s is the subject of o.
func (s *Subject) Is(o Observable) bool { return o.subject() == s }

// Subject is the conditions that sleep until some state changes.
type Subject struct {
	sim      *Sim
	sleepers []sleeper
	lastTest uint64 // the latest test whose watch is known to depend on it
}

// NewSubject returns a subject on which nothing sleeps.
func (s *Sim) NewSubject() *Subject { return &Subject{sim: s} }

func (subject *Subject) subject() *Subject { return subject }

// Read makes the condition that is being tested, if any, depend on the subject.
func (subject *Subject) Read() {
	if w := subject.sim.reading; w != nil {
		w.dependOn(subject)
	}
}

// Changed has the conditions that depend on the subject tested in the next C phase.
func (subject *Subject) Changed() {
	if len(subject.sleepers) > 0 {
		subject.rouse()
	}
}

func (subject *Subject) rouse() {
	for _, z := range subject.sleepers {
		if z.over() {
			continue
		}
		z.watch.on[z.index].listed = false
		if r := z.watch.request; r.Value.Status == Asleep {
			subject.sim.listCondition(r)
		}
	}
	subject.sleepers = subject.sleepers[:0]
}

// A condition is a test, with what the modeller says that it depends on.
type condition struct {
	when func() bool
	on   []Observable
}

// conditionOf takes the argument of a case.
func conditionOf(arg any) condition {
	if c, ok := arg.(*condition); ok {
		return *c
	}
	return condition{when: arg.(func() bool)}
}

func (c condition) valid(s *Sim, object string) bool {
	for _, o := range c.on {
		if v := reflect.ValueOf(o); o == nil || v.Kind() == reflect.Pointer && v.IsNil() || o.subject().sim != s {
			s.Misuse(object, "the condition depends on something that is nil or not part of this simulation")
			return false
		}
	}
	return s.Given(object, "condition", c.when != nil)
}

// A watch is one wait on a condition, or one activity. Those of waits are recycled.
type watch struct {
	when     func() bool
	on       []dependency
	restless bool // its last test read something that does not tell of its changes
	activity *activity
	request  *Request
	turn     int // counts the waits that are over
}

type dependency struct {
	subject *Subject
	listed  bool // the subject has the watch among its sleepers
}

// A sleeper stays with its subject after the wait is over, until it is next looked at.
type sleeper struct {
	watch       *watch
	index, turn int
}

func (z sleeper) over() bool { return z.turn != z.watch.turn }

// newWatch makes a watch the argument of r.
func (s *Sim) newWatch(c condition, r *Request) (w *watch) {
	if n := len(s.watches); n > 0 {
		w, s.watches = s.watches[n-1], s.watches[:n-1]
	} else {
		w = new(watch)
	}
	w.init(c, r)
	s.dependents = s.dependents || len(c.on) > 0
	return w
}

func (w *watch) init(c condition, r *Request) {
	w.when, w.on, w.request, r.Value.Arg = c.when, w.on[:0], r, w
	for _, o := range c.on {
		w.on = append(w.on, dependency{subject: o.subject()})
	}
}

func (s *Sim) endWatch(w *watch) {
	w.turn++
	w.when, s.watches = nil, append(s.watches, w)
}

// test calls the condition. One that names anything also comes to depend on what it reads.
func (w *watch) test(s *Sim) bool {
	if len(w.on) == 0 {
		return w.when()
	}
	s.tests++
	for _, d := range w.on {
		d.subject.lastTest = s.tests
	}
	s.reading, s.guard.Unwatched = w, false
	holds := w.when()
	w.restless = s.guard.Unwatched
	return holds
}

func (w *watch) dependOn(subject *Subject) {
	if tests := subject.sim.tests; subject.lastTest != tests {
		subject.lastTest, w.on = tests, append(w.on, dependency{subject: subject})
	}
}

// sleep leaves a false condition to its subjects, and reports false if it must stay in every scan.
func (w *watch) sleep() bool {
	if len(w.on) == 0 || w.restless {
		return false
	}
	w.request.Value.Status = Asleep
	for i := range w.on {
		d := &w.on[i]
		if d.listed {
			continue
		}
		d.listed = true
		subject := d.subject
		if len(subject.sleepers) == cap(subject.sleepers) {
			// State that never changes must not collect waits that are over.
			live := slices.DeleteFunc(subject.sleepers, sleeper.over)
			subject.sleepers = slices.Grow(live, len(live))
		}
		subject.sleepers = append(subject.sleepers, sleeper{w, i, w.turn})
	}
	return true
}

// sleeping yields the conditions that are asleep.
func (s *Sim) sleeping(yield func(*Request) bool) {
	for _, r := range s.activities {
		if r.Value.Status == Asleep && !yield(r) {
			return
		}
	}
	for e := range s.Entities() {
		for r := range e.Requests() {
			if r.Value.Status == Asleep && !yield(r) {
				return
			}
		}
	}
}

// auditSleepers fails the run if a sleeping condition holds, which means that it reads a plain
// variable. It visits every entity, so a run in many pieces waits until it has paid for that.
func (s *Sim) auditSleepers(now bool) {
	if !s.dependents || !now && s.seq-s.audited < uint64(s.live) {
		return
	}
	s.audited = s.seq
	for r := range s.sleeping {
		if s.failed() {
			return
		}
		holds := false
		if s.Catch(func() { holds = s.holds(r) }); holds {
			s.Record(s.newFault(ErrMisuse, callsite.Of(r.Value.Arg.(*watch).when),
				"it holds, but was not tested: it reads something that it does not name as a dependency"))
		}
		s.setTesting(nil)
	}
}
