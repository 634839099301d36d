package kernel

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/watch"
)

// A Trigger is a case that stands in no line, such as a condition. When it happens, it
// calls [Entity.Meet] with its request. Its methods must not wait or kill.
type Trigger interface {
	// Check reports whether e may wait on it. If not, it reports misuse.
	Check(e *Entity) bool
	// Try makes it happen if it can at once.
	Try(e *Entity) bool
	// Set has r wait on it, and may give r another Trigger as its Arg. The simulation
	// is unchanged if nothing has been joined or refused since Try.
	Set(r *Request, unchanged bool)
	// Withdraw has r wait no more. The kernel calls it unless r is the case that happened,
	// whose index is won. That is -1 if none has.
	Withdraw(r *Request, won int)
	// Describe completes "waits for".
	Describe() string
}

// A Follower is a Trigger that is told when its entity has a new priority, is paused, or goes on.
type Follower interface{ Changed(r *Request) }

func tellTrigger(r *Request) {
	if f, ok := r.Value.Arg.(Follower); ok && r.Value.Status == OnTrigger {
		f.Changed(r)
	}
}

// A Scanner is the C phase.
type Scanner interface {
	// Pending reports whether it has any condition to test.
	Pending() bool
	// Scan readies the first condition that holds, and reports whether there was one.
	Scan() bool
	// Audit looks, after a run, for a condition that it has missed. It visits every entity.
	Audit()
}

type scanning struct {
	scanner    Scanner
	unscanned  bool         // something has happened since the last full scan
	audited    uint64       // seq at the last audit
	testing    fmt.Stringer // whose condition is being tested
	consulting int          // filters and keys that are being called
	tracker    watch.Tracker
}

// Scanner returns the C phase, or nil if the model has had no condition.
func (s *Sim) Scanner() Scanner { return s.scanner }

// SetScanner gives the simulation its C phase.
func (s *Sim) SetScanner(scanner Scanner) { s.scanner = scanner }

// AskForScan is for a scanner that has become Pending.
func (s *Sim) AskForScan() { s.quickUntil = 0 }

func (s *Sim) scanPending() bool { return s.scanner != nil && s.scanner.Pending() }

func (s *Sim) scan() { s.unscanned = s.scanner.Scan() }

// Tracker returns what the subjects of the simulation's conditions share.
func (s *Sim) Tracker() *watch.Tracker { return &s.tracker }

// BeginTest locks the simulation, its streams and its statistics for a test of someone's condition.
func (s *Sim) BeginTest(of fmt.Stringer) {
	s.testing, s.guard.Testing, s.mayChange = of, true, false
	s.tracker.Stop()
	s.streams.Lock(true)
}

// EndTest unlocks them.
func (s *Sim) EndTest() {
	s.testing, s.guard.Testing = nil, false
	s.tracker.Stop()
	s.streams.Lock(false)
	s.reopen()
}

// Consult calls a modeller's filter or key. It may only read, since a line is being walked.
func Consult[A, R any](s *Sim, f func(A) R, arg A) R {
	s.consulting++
	s.mayChange = false
	defer s.endConsulting()
	defer s.Unseal(s.Seal())
	return f(arg)
}

func (s *Sim) endConsulting() {
	s.consulting--
	s.reopen()
}

// Seal keeps the running entity, if any, from waiting until Unseal.
func (s *Sim) Seal() (e *Entity, was state) {
	if e = s.current; e != nil && e.state != dying {
		was, e.state = e.state, suspended
	}
	return e, was
}

// Unseal ends Seal.
func (s *Sim) Unseal(e *Entity, was state) {
	if e != nil && e.state == suspended {
		e.state = was
	}
}
