// Package watch lets a false condition sleep until something that it depends on changes:
// what the modeller has named, or anything else that it has read of the library.
package watch

import (
	"reflect"
	"slices"
)

// A Tracker knows which of a simulation's conditions is being tested.
type Tracker struct {
	reading *Watch // if that is to depend on what it reads
	tests   uint64 // numbers the tests of watches
}

// Observable is state that a condition can depend on.
type Observable interface{ subject() *Subject }

// Owns reports whether o is part of the tracker's simulation.
func (t *Tracker) Owns(o Observable) bool {
	v := reflect.ValueOf(o)
	return o != nil && !(v.Kind() == reflect.Pointer && v.IsNil()) && o.subject().tracker == t
}

// Subject is the conditions that sleep until some state changes.
type Subject struct {
	tracker  *Tracker
	sleepers []sleeper
	lastTest uint64 // the latest test whose watch is known to depend on it
}

// NewSubject returns a subject on which nothing sleeps.
func (t *Tracker) NewSubject() *Subject { return &Subject{tracker: t} }

func (s *Subject) subject() *Subject { return s }

// Is reports whether s is the subject of o.
func (s *Subject) Is(o Observable) bool { return o.subject() == s }

// Read makes the condition that is being tested, if any, depend on the subject.
func (s *Subject) Read() {
	if w := s.tracker.reading; w != nil {
		w.dependOn(s)
	}
}

// Watched reports whether some condition may be asleep on the subject.
func (s *Subject) Watched() bool { return len(s.sleepers) > 0 }

// Changed rouses the conditions that depend on the subject.
func (s *Subject) Changed() {
	if len(s.sleepers) > 0 {
		s.rouse()
	}
}

func (s *Subject) rouse() {
	for _, z := range s.sleepers {
		if z.over() {
			continue
		}
		if z.watch.on[z.index].listed = false; z.watch.asleep {
			z.watch.asleep = false
			z.watch.Owner.Rouse()
		}
	}
	s.sleepers = s.sleepers[:0]
}

// Owners yields the owners of the watches that depend on the subject.
func (s *Subject) Owners(yield func(Owner) bool) {
	for _, z := range s.sleepers {
		if !z.over() && !yield(z.watch.Owner) {
			return
		}
	}
}

// An Owner is the condition that a watch is of.
type Owner interface {
	// Rouse has it tested in the next C phase.
	Rouse()
}

// A Watch is what one condition depends on. It can be used again after End.
type Watch struct {
	Owner    Owner
	Restless bool // its last test read something that does not tell of its changes
	asleep   bool
	on       []dependency
	turn     int // counts the uses that are over
}

type dependency struct {
	subject *Subject
	listed  bool // the subject has the watch among its sleepers
}

// A sleeper stays with its subject after the wait is over, until it is next looked at.
type sleeper struct {
	watch       *Watch
	index, turn int
}

func (z sleeper) over() bool { return z.turn != z.watch.turn }

// Begin has the watch depend on what the modeller has named.
func (w *Watch) Begin(on []Observable) {
	w.on = w.on[:0]
	for _, o := range on {
		w.on = append(w.on, dependency{subject: o.subject()})
	}
}

// Copy has the watch depend on all that another does, which has never slept.
func (w *Watch) Copy(other *Watch) { w.on, w.Restless = append(w.on[:0], other.on...), other.Restless }

// End makes the watch depend on nothing.
func (w *Watch) End() { w.turn, w.asleep = w.turn+1, false }

// Asleep reports whether nothing that the watch depends on has changed since it went to sleep.
func (w *Watch) Asleep() bool { return w.asleep }

// Track has a watch that names anything also depend on all that is read until Stop.
func (t *Tracker) Track(w *Watch) {
	if len(w.on) == 0 {
		return
	}
	t.tests++
	for _, d := range w.on {
		d.subject.lastTest = t.tests
	}
	t.reading = w
}

// Stop ends Track.
func (t *Tracker) Stop() { t.reading = nil }

func (w *Watch) dependOn(s *Subject) {
	if s.lastTest != s.tracker.tests {
		s.lastTest, w.on = s.tracker.tests, append(w.on, dependency{subject: s})
	}
}

// Sleep leaves a false condition to its subjects, and reports false if it must stay in every scan.
func (w *Watch) Sleep() bool {
	if len(w.on) == 0 || w.Restless {
		return false
	}
	w.asleep = true
	for i := range w.on {
		d := &w.on[i]
		if d.listed {
			continue
		}
		d.listed = true
		s := d.subject
		if len(s.sleepers) == cap(s.sleepers) {
			// State that never changes must not collect waits that are over.
			live := slices.DeleteFunc(s.sleepers, sleeper.over)
			s.sleepers = slices.Grow(live, len(live))
		}
		s.sleepers = append(s.sleepers, sleeper{w, i, w.turn})
	}
	return true
}
