package proc

import (
	"strings"
	"time"

	"github.com/tocher-sim/tocher/internal/kernel"
)

// Option configures a [Sim].
type Option struct{ apply func(*config) }

type config struct {
	kernel.Config
	attach []func(*Sim) // what to do once the simulation exists
}

// Seed sets the seed of all the simulation's streams. The default is 1.
func Seed(seed uint64) Option { return Option{func(c *config) { c.Seed = seed }} }

// Replication selects an independent set of streams for the same seed. The
// default is 0.
func Replication(n int) Option { return Option{func(c *config) { c.Replication = n }} }

// Model names the model and spells out its parameters, for reports and the run's id.
func Model(name string, parameters ...string) Option {
	return Option{func(c *config) { c.Model, c.Parameters = name, strings.Join(parameters, " ") }}
}

// TimeUnit says how long one unit of model time is. Reports then print it, and
// [Sim.Time] converts a [time.Duration].
func TimeUnit(unit time.Duration) Option {
	return positive("time unit", unit, func(c *config) { c.Unit = unit })
}

// Coroutines hands control between processes with the runtime's coroutine switch
// in place of channels. Results are the same, and it is about twice as fast.
// But the Go runtime aborts the program if a process waits while it has changed
// its OS-thread locking (runtime.LockOSThread, or a callback from cgo).
func Coroutines() Option { return Option{func(c *config) { c.Coroutines = true }} }

// ShuffleTies runs simultaneous events of equal priority in an order drawn from
// seed, to show whether results depend on it. Seed 0 keeps the usual order.
func ShuffleTies(seed uint64) Option { return Option{func(c *config) { c.ShuffleTies = seed }} }

// SpinLimit sets how many events and waits one instant may hold before the run
// fails with [ErrStalled]. The default is ten million, and 16 more for each entity.
func SpinLimit(n int) Option {
	return positive("spin limit", n, func(c *config) { c.SpinLimit = n })
}

// LiveLimit sets how many entities may be alive at once before the run fails with
// [ErrOverloaded]. The default is 20 million, of which 2 million may have
// goroutines. Either takes about 6 GB.
func LiveLimit(n int) Option {
	return positive("live limit", n, func(c *config) { c.LiveLimit = n })
}

func positive[N int | time.Duration](what string, n N, apply func(*config)) Option {
	if n > 0 {
		return Option{apply}
	}
	return afterNew(func(s *Sim) { s.core().Misuse("", "the %s is %v, and must be above 0", what, n) })
}

func afterNew(attach func(*Sim)) Option {
	return Option{func(c *config) { c.attach = append(c.attach, attach) }}
}

// EntityOption configures the entities of [Sim.Spawn] and [Sim.Source]:
// [Priority], [StartAt] or [Stepped], and for Spawn also [ArrivedAt] or [ChildOf].
type EntityOption interface{ entityOption() }

// Priority is the option that gives an entity, an event or an activity its
// priority. Higher goes first, and the default is 0.
type Priority int

type (
	startAt   float64
	arrivedAt float64
	stepped   struct{}
	childOf   Process
)

func (Priority) entityOption()  {}
func (startAt) entityOption()   {}
func (arrivedAt) entityOption() {}
func (stepped) entityOption()   {}
func (*childOf) entityOption()  {}

// StartAt starts a process at time t. A source counts its first gap from t.
func StartAt(t float64) EntityOption { return startAt(t) }

// ArrivedAt is for an entity that is there already when it is spawned, such as a patient on
// today's waiting list. It starts now, ahead of its equals that came later, but is born at t,
// and its first wait in a line counts from t, unless it works first. The time may be negative.
func ArrivedAt(t float64) EntityOption { return arrivedAt(t) }

// ChildOf gives an entity the parent's priority, attributes and way of running. Its stream
// follows from who the parent is, and not from how many of its name there have been.
// Options that come after it may change the priority, or make the child stepped.
func ChildOf(parent *Process) EntityOption { return (*childOf)(parent) }

// Stepped makes an entity that has no goroutine. Its function is its first step.
// A step cannot block: it calls [Process.Then] to say what it waits for and which
// step comes next, or ends the entity by returning without doing so.
func Stepped() EntityOption { return stepped{} }

// birthOf switches on types, since calling methods would make the options escape.
func birthOf(opts []EntityOption) (b kernel.Birth) {
	for _, opt := range opts {
		switch opt := opt.(type) {
		case Priority:
			b.Priority = int(opt)
		case startAt:
			b.Delayed, b.At = true, float64(opt)
		case arrivedAt:
			b.Early, b.At = true, float64(opt)
		case *childOf:
			if b.IsChild, b.Parent = true, (*kernel.Process)(opt); opt != nil {
				b.Priority, b.Stepped = b.Parent.Entity().Priority(), b.Parent.Entity().Stepped()
			}
		case stepped:
			b.Stepped = true
		}
	}
	return b
}

func lastPriority(opts []Priority) (last Priority) {
	for _, last = range opts {
	}
	return last
}
