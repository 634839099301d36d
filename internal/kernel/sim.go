package kernel

import (
	"cmp"
	"math"
	"math/bits"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/streams"
)

// Config is what a Sim is made with. Zero limits mean the defaults.
type Config struct {
	Seed        uint64
	Replication int
	Model       string // with Parameters, names the run
	Parameters  string
	Unit        time.Duration
	Epoch       time.Time // the date of time 0, or zero
	Coroutines  bool
	ShuffleTies uint64 // if not 0, seeds another order of simultaneous events
	Branches    bool   // all replications share one history up to BranchAt
	BranchAt    float64
	SpinLimit   int
	LiveLimit   int

	Bookkeeper Bookkeeper
	// Entangle is told of a line that is not Entangled, when someone joins it whom others may be waiting for.
	Entangle func(w *Line)
	// Crowding says where the entities are, if there are too many.
	Crowding func(s *Sim) string
	// Diagnose looks, whenever a run returns, for entities that can never go on.
	// The run is exhausted if it had no horizon and has no event left.
	Diagnose func(s *Sim, exhausted bool) error
}

// The default limits.
const (
	DefaultSpinLimit      = 10_000_000
	DefaultLiveLimit      = 20_000_000
	DefaultGoroutineLimit = 2_000_000
)

// Sim is one simulation. Each group of its fields is declared in the file that uses it.
type Sim struct {
	now         float64
	current     *Entity // the entity whose code is running, if any
	fingerprint uint64
	tickets     int64
	requests    line.Spares[Waiter]
	guard       guard.Guard

	// mayWait is the states in which an entity may wait with no further check, and
	// mayChange says the same of any other call. Both send a doubtful call the slow way.
	mayWait   state
	mayChange bool

	control    // run.go
	scheduling // schedule.go
	listening  // note.go
	serving    // serve.go
	population // life.go
	crew       // worker.go
	scanning   // trigger.go
	blaming    // fault.go
	resuming   // resume.go
	streams    streams.Set
	books      account.Books
	statsSince float64
	config     Config
	parts      map[reflect.Type]any

	halt atomic.Bool // any goroutine may set it
}

// New returns a simulation at time 0.
func New(config Config) *Sim {
	config.SpinLimit = cmp.Or(config.SpinLimit, DefaultSpinLimit)
	s := &Sim{config: config, mayWait: running | armed, parts: map[reflect.Type]any{}}
	s.spinLimit, s.liveLimit = config.SpinLimit, cmp.Or(config.LiveLimit, DefaultLiveLimit)
	s.seq, s.tickAt = firstSeq, math.Inf(1)
	if config.ShuffleTies != 0 {
		s.seq, s.shuffled = streams.Mix(config.ShuffleTies), true
	}
	s.streams.Init(config.Seed, config.Replication, config.Branches)
	s.future.Init()
	s.host = &s.root
	s.baton.Init(config.Coroutines, &s.root.thread)
	return s
}

// Part returns the simulation's one T, in which a package that is built on the kernel keeps its state.
func Part[T any](s *Sim) *T {
	part, ok := s.parts[reflect.TypeFor[T]()].(*T)
	if !ok {
		part = new(T)
		s.parts[reflect.TypeFor[T]()] = part
	}
	return part
}

// Config returns what the simulation was made with.
func (s *Sim) Config() Config { return s.config }

// Now returns the model time.
func (s *Sim) Now() float64 { return s.now }

// Current returns the entity whose code is running, or nil.
func (s *Sim) Current() *Entity { return s.current }

// Clock is Now for the modeller, whose condition may be reading it.
func (s *Sim) Clock() float64 {
	if s.guard.Testing {
		s.guard.Unwatched = true
	}
	return s.now
}

// Guard returns what the model's statistics, and all else that cannot be watched, answer to.
func (s *Sim) Guard() *guard.Guard { return &s.guard }

// Streams returns the simulation's random streams.
func (s *Sim) Streams() *streams.Set { return &s.streams }

// Closed reports whether Close has begun.
func (s *Sim) Closed() bool { return s.guard.Closed }

// Fingerprint returns a hash of all that has happened.
func (s *Sim) Fingerprint() uint64 { return streams.Mix(s.fingerprint) }

// Stamp adds x to the fingerprint.
func (s *Sim) Stamp(x uint64) {
	s.fingerprint = (bits.RotateLeft64(s.fingerprint, 23) ^ x) * streams.Golden
}

// Ticket returns a number larger than any before, to order arrivals by.
func (s *Sim) Ticket() int64 {
	s.tickets++
	return s.tickets
}

// Mutable reports whether a call that changes the named object may go ahead. After
// a fault or Close it may not, and inside a condition it is misuse.
func (s *Sim) Mutable(object string) bool { return s.mayChange || s.checkChange(object) }

func (s *Sim) checkChange(object string) bool {
	switch {
	case s.stray(object) || s.Closed() || s.failed():
		return false
	case s.consulting > 0:
		s.Misuse(object, "a filter or key must not change the simulation")
		return false
	case s.testing != nil:
		s.Misuse(object, "a condition must not change the simulation")
		return false
	}
	// A change between two runs makes an instant.
	s.unscanned = s.unscanned || !s.running
	return true
}

// reopen lets calls change the simulation with no check, if the run is in order.
func (s *Sim) reopen() {
	s.mayChange = s.running && !s.checksCallers && s.consulting == 0 && s.testing == nil && !s.failed()
}
