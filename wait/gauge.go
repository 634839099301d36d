package wait

import (
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/watch"
	"github.com/tocher-sim/tocher/stats"
)

// Gauge is a number of a station's that holds between changes, such as the items on a
// shelf. It starts at 0, is never negative, and is reset with the statistics.
type Gauge struct {
	sim     *kernel.Sim
	subject *watch.Subject
	step    integral.Step
}

// NewGauge adds a gauge to the station.
func (s *Station) NewGauge() *Gauge {
	g := &Gauge{sim: s.sim, subject: s.subject}
	g.step.Reset(s.Now())
	s.gauges = append(s.gauges, g)
	return g
}

// Set changes the number, and has the conditions that have read the station tested again.
// It serves nobody: for that, call [Station.Changed].
func (g *Gauge) Set(v float64) {
	g.Record(v)
	g.subject.Changed()
}

// Record is a cheaper Set for a change that goes with a grant or a Pass, which tells the conditions.
func (g *Gauge) Record(v float64) { g.step.Set(g.sim.Now(), v) }

// Value returns the present number.
func (g *Gauge) Value() float64 {
	g.subject.Read()
	return g.step.Value()
}

// Mean returns the mean over time, or NaN if no time has passed.
func (g *Gauge) Mean() float64 {
	g.sim.Guard().Read()
	return g.step.Mean(g.sim.Now())
}

// Peak returns the largest number that lasted some time or is the present one.
func (g *Gauge) Peak() float64 {
	g.sim.Guard().Read()
	return g.step.Peak()
}

// Load returns the mean over the whole period of the figures, as a [stats.Load] takes it.
func (g *Gauge) Load() float64 { return booking.Ledger(g.sim).MeanOf(g.step.Area(g.sim.Now())) }

// Line returns the figures of a line of things, if the gauge is its length and waits their waits.
func (g *Gauge) Line(waits *stats.Tally) stats.Line {
	g.sim.Guard().Read()
	return census.LineStats(g.sim.Now(), &g.step, waits)
}

// Ramp is a level that changes steadily between changes, for a page to draw. It stops at 0
// and at its capacity.
type Ramp struct {
	sim  *kernel.Sim
	ramp integral.Ramp
}

// NewRamp gives the station its one ramp, which stands at 0.
func (s *Station) NewRamp(capacity float64) *Ramp {
	s.ramp = &Ramp{s.sim, integral.Ramp{Most: capacity}}
	return s.ramp
}

// Set changes the level, and the rate at which it goes on.
func (r *Ramp) Set(level, rate float64) { r.ramp.Set(r.sim.Now(), level, rate) }
