package kernel

import (
	"cmp"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/tocher-sim/tocher/internal/handoff"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/random"
)

// Config is what a Sim is made with. Zero limits mean the defaults.
type Config struct {
	Seed        uint64
	Replication int
	Model       string // with Parameters, names the run
	Parameters  string
	Unit        time.Duration
	Coroutines  bool
	ShuffleTies uint64 // if not 0, seeds another order of simultaneous events
	SpinLimit   int
	LiveLimit   int
}

// The default limits.
const (
	DefaultSpinLimit      = 10_000_000
	DefaultLiveLimit      = 20_000_000
	DefaultGoroutineLimit = 2_000_000
)

// Sim is one simulation. Its state is grouped by the job that it serves, and what
// every event touches comes first.
type Sim struct {
	now         float64
	current     *Entity // the entity whose code is running, if any
	fingerprint uint64
	arrivals    int64 // orders the members of all lines
	control
	scheduling
	observing
	serving
	population
	crew
	scanning
	diagnosis
	registry
	accounting
	config Config
}

// control is whether and how the run goes on.
type control struct {
	horizon uint64
	// Dispatch needs nextEvent from this time on, and from this many spins.
	quickUntil uint64
	quickSpins int

	halt    atomic.Bool
	mutable bool // running, with no fault, and outside any condition
	strict  bool // callers are checked
	hurried bool // nothing paces or single-steps the run

	running, stopped, closed bool
	stepping                 bool // stop after one event
	pace                     func(to float64)
	afterRun                 []func() error
}

type scheduling struct {
	seq               uint64
	shuffled, steered bool
	spins, spinLimit  int // what has run in this instant, and how much may
	ready, late       agenda
	events            eventPool
	future            eventList
	ties              *tieOrder // if not nil, orders the entities that tie in time
	rhythmic          []*Pool   // those with shifts or breakdowns of their own
	routines          int       // routine events that are scheduled
	idleSince         int       // how many of those of awaiting have run since anything else was
	awaiting          *Pool     // whose routines keep the run going
	warmth            int
}

type observing struct {
	observed  bool
	sampleAt  float64 // when the recorder next wants a Sample
	recorder  Recorder
	observers []func(Note)
	listening int // observers that have not stopped
	exhibits  []Exhibit
}

type serving struct {
	bounded   bool   // some line has a limit
	denied    []bool // which cases of the present Select found it reached
	settling  bool
	touched   []*Waitline // lines to look at before the present call returns
	postponed []*Waitline // and once the running process has waited
	requests  line.Spares[Waiter]
	holdings  line.Spares[holder]
	lines     []*Waitline
}

type population struct {
	liveLimit int
	live      int
	entities  entityPool
	kinds     []*Kind
	byName    map[string]*Kind
	lastKind  *Kind
}

// crew is the goroutines.
type crew struct {
	baton      handoff.Baton
	root       worker
	idle       []*worker
	goroutines int
	carried    *event  // what a worker popped and left for the root to run
	departed   *Entity // whose goroutine has exited, and who is yet to be finished
	borrowed   bool    // a callback is running on some process's stack
}

// scanning is the C phase.
type scanning struct {
	unscanned  bool // something has happened since the last full scan
	conditions line.Line[Waiter]
	activities []*Request
	testing    *Request  // the condition that is being tested
	probe      Request   // stands for a condition that its own process tests
	awaited    dependent // what the present call of Await names
	watches    []*watch  // spare ones
	consulting int       // filters and keys that are being called
	dependents bool      // some condition has said what it depends on
	audited    uint64    // seq when the sleeping conditions were last checked
}

// diagnosis is what finds faults, and tells whose they are.
type diagnosis struct {
	fault     atomic.Pointer[Fault]
	entangled []*Waitline // where someone has waited whom others may wait for
	intricate bool        // a deadlock's cycle need not run through those lines' holders
	actor     *actor      // the source or activity that is running
	activity  *actor      // the last to be started
	endless   *Source     // the last to be started whose arrivals never end
	spinner   *Entity     // blamed for a stall, and not yet asked where
	inspector *worker     // who has woken a process to ask where it waits
	inspected site
	checks    int // calls that were open to a check of the caller
	pcs       []uintptr
}

// registry is what the model has named.
type registry struct {
	components []Component
	names      map[componentName]int
	shared     map[componentName]Component
	streams    map[string]*random.Stream
	statsSince float64
}

// New returns a simulation at time 0.
func New(config Config) *Sim {
	config.SpinLimit = cmp.Or(config.SpinLimit, DefaultSpinLimit)
	s := &Sim{config: config}
	s.spinLimit, s.liveLimit, s.hurried = config.SpinLimit, cmp.Or(config.LiveLimit, DefaultLiveLimit), true
	if config.ShuffleTies != 0 {
		s.seq, s.shuffled = mix(config.ShuffleTies), true
	}
	s.future.init()
	s.baton.Init(config.Coroutines, &s.root.thread)
	return s
}

// Config returns what the simulation was made with.
func (s *Sim) Config() Config { return s.config }

// Now returns the model time.
func (s *Sim) Now() float64 { return s.now }

// Current returns the entity whose code is running, or nil.
func (s *Sim) Current() *Entity { return s.current }

// Closed reports whether Close has begun.
func (s *Sim) Closed() bool { return s.closed }

// Fingerprint returns a hash of all that has happened.
func (s *Sim) Fingerprint() uint64 { return mix(s.fingerprint) }

// Ticket returns a number larger than any before, to order arrivals by.
func (s *Sim) Ticket() int64 {
	s.arrivals++
	return s.arrivals
}

func (s *Sim) stamp(x uint64) {
	s.fingerprint = (bits.RotateLeft64(s.fingerprint, 23) ^ x) * golden
}

// Mutable reports whether a call that changes the simulation may go ahead. After
// a fault or Close it may not, and inside a condition it is misuse.
func (s *Sim) Mutable(object string) bool { return s.mutable && !s.strict || s.mutableOutside(object) }

func (s *Sim) mutableOutside(object string) bool {
	if s.stray(object) || s.closed || s.fault.Load() != nil {
		return false
	}
	if s.consulting > 0 {
		s.Misuse(object, "a filter or key must not change the simulation")
		return false
	}
	if s.testing != nil {
		s.Misuse(object, "a condition must not change the simulation")
		return false
	}
	// A change between two runs makes an instant.
	s.unscanned = s.unscanned || !s.running
	return true
}
