package proc

import (
	"math"
	"time"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/descent"
	"github.com/tocher-sim/tocher/internal/diagnose"
	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/source"
	"github.com/tocher-sim/tocher/internal/trigger"
	"github.com/tocher-sim/tocher/random"
)

// Sim is one simulation. Any number may run side by side, but each belongs to
// one goroutine at a time, and to its own processes. Only [Sim.Stop] is safe
// from any other.
type Sim simulation

type simulation = kernel.Sim

func (s *Sim) core() *kernel.Sim { return (*kernel.Sim)(s) }

// New returns a simulation at time 0. Call [Sim.Close] when done with it.
func New(opts ...Option) *Sim {
	c := config{Config: kernel.Config{Seed: 1, Bookkeeper: new(booking.Books), Entangle: hint.AtLine, Crowding: diagnose.Crowding, Diagnose: diagnose.Run}}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&c)
		}
	}
	s := (*Sim)(kernel.New(c.Config))
	for _, attach := range c.attach {
		attach(s)
	}
	return s
}

// Now returns the model time.
func (s *Sim) Now() float64 { return (*kernel.Sim)(s).Clock() }

// Time converts d to model time. It needs the [TimeUnit] option.
func (s *Sim) Time(d time.Duration) float64 {
	unit := s.core().Config().Unit
	if unit == 0 {
		s.core().Misuse("", "the simulation has no time unit: give proc.New the option proc.TimeUnit")
		return 0
	}
	return float64(d) / float64(unit)
}

// Stream returns the random stream with the given name. Its numbers depend only
// on the seed, the replication and the name.
func (s *Sim) Stream(name string) *random.Stream { return s.core().Streams().Named(name) }

// Spawn starts a process, once the caller waits. Processes that share a name are
// numbered from 1, as in "machine#7", and are reported together.
func (s *Sim) Spawn(name string, life func(*Process), opts ...EntityOption) *Process {
	birth := birthOf(opts)
	p := s.core().Spawn(name, bodyOf(life), birth)
	if birth.IsChild && p.Entity().Alive() {
		descent.Inherit(p.Entity(), birth.Parent)
	}
	return (*Process)(p)
}

// Source spawns a process at each of the arrivals, which are drawn from the
// source's own stream.
func (s *Sim) Source(name string, arrivals random.Arrivals, life func(*Process), opts ...EntityOption) *Source {
	return (*Source)(source.Start(s.core(), name, arrivals, bodyOf(life), birthOf(opts)))
}

// Source is a running source of entities.
type Source runningSource

type runningSource = source.Source

// Stop ends the arrivals. Entities that have arrived live on.
func (s *Source) Stop() { (*source.Source)(s).Stop() }

// At schedules a B event: do is called at time t. It may change the model, but
// cannot wait.
func (s *Sim) At(t float64, do func(), opts ...Priority) Timer {
	return Timer(s.core().At(t, int(lastPriority(opts)), do))
}

// After is [Sim.At] for a duration from now.
func (s *Sim) After(d float64, do func(), opts ...Priority) Timer {
	return Timer((*kernel.Sim)(s).After(d, int(lastPriority(opts)), do))
}

// Timer is a scheduled B event. The zero Timer has none.
type Timer timer

type timer = kernel.Timer

// Stop cancels the event, and reports whether it was still to come.
func (t Timer) Stop() bool { return kernel.Timer(t).Stop() }

// Activity adds a C activity: do is called whenever nothing else is ready and
// when returns true. So do must make the condition false, sooner or later. A
// condition only reads. It is tested at each instant when something happens or,
// with [DependsOn], only when what it reads has changed.
func (s *Sim) Activity(name string, when func() bool, do func(), opts ...ActivityOption) {
	var priority Priority
	var on []Observable
	for _, opt := range opts {
		switch opt := opt.(type) {
		case Priority:
			priority = opt
		case dependsOn:
			on = append(on, opt...)
		}
	}
	trigger.Activity(s.core(), name, int(priority), when, do, on)
}

// Run runs until no event is left, [Sim.Stop] is called, or there is a fault.
// Shifts and breakdowns, which never end, count only while a request or a
// condition waits for them.
func (s *Sim) Run() error { return s.core().RunUntil(math.Inf(1)) }

// RunUntil finishes instant t and leaves the clock there, unless [Sim.Stop] or a
// fault comes first. Running in pieces gives the same results as one run.
func (s *Sim) RunUntil(t float64) error { return s.core().RunUntil(t) }

// Stop makes the run return as soon as the running process waits. The clock
// stays, and the run can go on. With no run in progress, it stops the next one.
func (s *Sim) Stop() { s.core().Stop() }

// Fail ends the run with the model's own error, which the run's error wraps.
// Like t.Fatal, it does not return to a process or an event.
func (s *Sim) Fail(err error) { s.core().Fail(err) }

// Err returns the fault that sticks, if there has been one. After [Sim.Close],
// that may be a panic in one of the deferred calls that Close ran.
func (s *Sim) Err() error { return s.core().Err() }

// Close freezes the statistics and the fingerprint, and ends every process. Their
// deferred calls run, and what those ask of the library is ignored.
func (s *Sim) Close() { s.core().Close() }

// Fingerprint returns a hash of all that has happened: who ran when, and what was
// granted. Equal runs on one architecture have equal fingerprints.
func (s *Sim) Fingerprint() uint64 { return s.core().Fingerprint() }
