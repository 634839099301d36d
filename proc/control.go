package proc

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tocher-sim/tocher/internal/diagnose"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/trace"
)

// Step runs one event, and reports whether there was one. A process that the
// event wakes runs until it waits. Steps and runs mix freely, with the same results.
func (s *Sim) Step() (bool, error) { return s.core().Step() }

// RunContext is [Sim.RunUntil], or with an infinite t [Sim.Run], that stops when ctx
// is done. It then returns an error that wraps ctx.Err(), and the run can go on.
func (s *Sim) RunContext(ctx context.Context, t float64) error {
	if !s.core().Given("", "context", ctx != nil) {
		return s.Err()
	}
	if ctx.Err() != nil {
		return cmp.Or(s.Err(), s.cancelled(ctx))
	}
	stopped := make(chan struct{})
	detach := context.AfterFunc(ctx, func() {
		s.Stop()
		close(stopped)
	})
	defer detach()
	err := s.RunUntil(t)
	if detach() {
		return err
	}
	<-stopped
	if s.core().Stopping() {
		// The Stop came too late for this run, and must not end the next.
		return cmp.Or(err, s.RunUntil(s.Now()))
	}
	return cmp.Or(err, s.cancelled(ctx))
}

func (s *Sim) cancelled(ctx context.Context) error {
	err := fmt.Errorf("stopped at t=%s: %w", fault.FormatTime(s.Now()), ctx.Err())
	if cause := context.Cause(ctx); cause != ctx.Err() {
		return fmt.Errorf("%w: %w", err, cause)
	}
	return err
}

// Pace ties runs to the wall clock: one unit of model time takes perUnit. A run
// that falls behind catches up, and time spent between runs does not count.
// Results are those of an unpaced run.
func Pace(perUnit time.Duration) Option {
	return positive("pace", perUnit, func(c *config) {
		c.attach = append(c.attach, func(s *Sim) {
			p := &pacer{sim: s.core(), perUnit: perUnit}
			p.sim.SetPace(p.wait)
			p.sim.AfterRun(func() error {
				p.started = time.Time{}
				return nil
			})
		})
	})
}

// pacer measures from the start of the run, so that late wake-ups do not add up.
type pacer struct {
	sim     *kernel.Sim
	perUnit time.Duration
	started time.Time
	from    float64
}

// nap is the longest that a paced run leaves a Stop unnoticed.
const nap = 10 * time.Millisecond

func (p *pacer) wait(to float64) {
	if p.started.IsZero() {
		p.started, p.from = time.Now(), p.sim.Now()
	}
	// A float, since a far time would overflow a Duration.
	due := (to - p.from) * float64(p.perUnit)
	for !p.sim.Stopping() {
		left := due - float64(time.Since(p.started))
		if left < 1 {
			return
		}
		time.Sleep(time.Duration(min(left, float64(nap))))
	}
}

// Status says what a live entity is doing.
type Status struct {
	Process *Process
	Doing   string // such as `waits for "crane", held by machine#2`
	Site    string // the file and line at which it waits, or "" if that is not known
}

// String returns one line, such as
// `shop.go:41: machine#7 waits for "crane", held by machine#2`.
func (s Status) String() string {
	return trace.Printable(diagnose.Status{Process: s.Process.core(), Doing: s.Doing, Site: s.Site}.String())
}

// Statuses lists who waits for what, and where in the code: every live entity, by
// name and ordinal. Call it between runs, or from a process or an event.
func (s *Sim) Statuses() []Status {
	s.core().Guard().Read()
	var all []Status
	for e := range s.core().Entities() {
		status := diagnose.StatusOf(e)
		all = append(all, Status{(*Process)(status.Process), status.Doing, status.Site})
	}
	slices.SortFunc(all, func(a, b Status) int {
		return cmp.Or(cmp.Compare(a.Process.Name(), b.Process.Name()), cmp.Compare(a.Process.Ordinal(), b.Process.Ordinal()))
	})
	return all
}
