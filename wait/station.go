package wait

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/internal/watch"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
)

// Station is one named thing that entities wait for or hold. It is a [proc.Observable].
type Station struct {
	observable
	sim        *kernel.Sim
	subject    *watch.Subject
	account    *account.Account
	kind, name string

	own     *stationLine // the line that its main figures are of, if any
	further []*stationLine
	units   *pool.Pool
	gauges  []*Gauge
	ramp    *Ramp

	description Description
	registered  bool
	shapes      []Shape
}

type observable = proc.Observable

// NewStation returns a station with no parts. Reports have a table for each kind, such as
// "quay". If two of a kind have one name, the second is "name#2". One with the name "" is
// left out of reports, and is freed like any other value.
func NewStation(sim *proc.Sim, kind, name string) *Station {
	core := (*kernel.Sim)(sim)
	s := &Station{sim: core, subject: core.Tracker().NewSubject(), kind: kind, name: census.Unique(core, kind, name)}
	s.observable, s.account = s.subject, core.OpenAccount(kind, s.name, "")
	return s
}

// Name returns the name that reports and errors use.
func (s *Station) Name() string { return s.name }

// Sim returns the station's simulation.
func (s *Station) Sim() *proc.Sim { return (*proc.Sim)(s.sim) }

// Now returns the model time.
func (s *Station) Now() float64 { return s.sim.Now() }

// Running returns the entity whose code is running, or nil in an event.
func (s *Station) Running() *proc.Process { return handleOf(s.sim.Current()) }

// MayChange reports whether a call may change the station now. After a fault or Close it
// may not, and the call should do nothing. In a condition, a filter or a key it is misuse.
func (s *Station) MayChange() bool { return s.sim.Mutable(s.name) }

// Changing reports whether the caller is in the middle of a change, as in a function of any desk.
// Another line's verb must then leave its grants to [Station.Changed].
func (s *Station) Changing() bool { return s.sim.Deferred() }

// Changed follows a change in the station's own state. It serves those who can now go on,
// and has the conditions that have read the station tested again.
func (s *Station) Changed() {
	s.subject.Changed()
	for w := range s.lines {
		w.Touch()
	}
	s.sim.Settle()
}

// Read comes before a reading of the station's own state. If a condition is being tested,
// that then depends on the station.
func (s *Station) Read() { s.subject.Read() }

// Misuse is [Misuse] with the station's name.
func (s *Station) Misuse(format string, args ...any) { s.sim.Misuse(s.name, format, args...) }

// Owns reports whether p is an entity of the station's simulation. If not, that is misuse.
func (s *Station) Owns(p *proc.Process) bool { return s.sim.Owns(s.name, core(p)) }

// Stream returns a new random stream of the station's own, for the named purpose.
func (s *Station) Stream(purpose string) *random.Stream { return s.sim.Streams().Own(s.name, purpose) }

// At has change called at time t, or now if that is later. It is cheaper than
// [proc.Sim.At], but change must not kill an entity.
func (s *Station) At(t float64, change func()) proc.Timer {
	return proc.Timer(s.sim.Chore(t, 0, change))
}

// Deadline is At for a change that, like a timeout, comes when nothing else can happen in its instant.
func (s *Station) Deadline(t float64, change func()) proc.Timer {
	return proc.Timer(s.sim.LateChore(t, 0, change))
}

// lines yields the station's lines in the order made.
func (s *Station) lines(yield func(*stationLine) bool) {
	if s.own != nil && !yield(s.own) {
		return
	}
	for _, w := range s.further {
		if !yield(w) {
			return
		}
	}
}

// Misuse fails the run with [proc.ErrMisuse], for a bad call on the named thing. The error
// has the call, its place, the entity and the time. It returns only outside a run, and
// the call must then do nothing.
func Misuse(sim *proc.Sim, name, format string, args ...any) {
	(*kernel.Sim)(sim).Misuse(name, format, args...)
}

// Consult calls a filter or key that the modeller has given. It is misuse for that to
// wait or to change anything.
func Consult[A, R any](s *Station, f func(A) R, arg A) R { return kernel.Consult(s.sim, f, arg) }

// Later returns the time d after t, as the clock would reach it: ten times 0.1 make 1.
func Later(t, d float64) float64 { return decimal.Add(t, d) }

// Between returns the duration from one time to a later one, with the same rounding.
func Between(earlier, later float64) float64 { return decimal.Sub(later, earlier) }

// CheckDuration returns an error if d is negative or NaN, for a desk's Check.
func CheckDuration(d float64) error { return fault.CheckDuration(d) }

func core(p *proc.Process) *kernel.Process { return (*kernel.Process)(p) }

func handleOf(e *kernel.Entity) *proc.Process {
	if e == nil {
		return nil
	}
	return (*proc.Process)(e.Process())
}

func entityOf(p *proc.Process) *kernel.Entity {
	if p == nil {
		return nil
	}
	return core(p).Entity()
}
