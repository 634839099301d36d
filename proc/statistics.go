package proc

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

// Component is a type of your own that is reported and reset with its simulation,
// as resources and queues are. See [Sim.Register].
type Component interface {
	// Record returns the figures up to now, and changes nothing.
	Record() stats.Record
	// ResetStats starts the figures afresh and keeps the state.
	ResetStats()
}

// Register adds c to the simulation's reports.
func (s *Sim) Register(c Component) {
	if s.core().Given("", "component", c != nil) {
		census.Register(s.core(), c)
	}
}

// Records returns the figures of each name of entity, and then of each component
// in the order made. Reading them never changes a run.
func (s *Sim) Records() []stats.Record { return census.Records(s.core()) }

// ResetStats starts all figures afresh, as after a warm-up. The state stays.
func (s *Sim) ResetStats() { census.ResetStats(s.core()) }

// StatsSince returns the time from which the figures count.
func (s *Sim) StatsSince() float64 { return s.core().StatsSince() }

// Tally returns the simulation's tally with the given name, made on first use.
func (s *Sim) Tally(name string) *stats.Tally {
	return statistic(s, "tally", name, func(n *named[*stats.Tally]) {
		n.figures = new(stats.Tally)
		(*summary.Tally)(n.figures).SetGuard(s.core().Guard())
		n.exhibit = exhibit.Exhibit{Kind: n.kind, Name: name, Subject: stats.Statistic, Tally: n.figures}
	}).figures
}

// Counter returns the simulation's counter with the given name, made on first use.
func (s *Sim) Counter(name string) *stats.Counter {
	return statistic(s, "counter", name, func(n *named[*stats.Counter]) {
		n.figures = new(stats.Counter)
		(*summary.Counter)(n.figures).SetGuard(s.core().Guard())
	}).figures
}

// Level returns the simulation's level with the given name. On first use it is
// made, and counts as having been at initial all along.
func (s *Sim) Level(name string, initial float64) *stats.Level {
	return statistic(s, "level", name, func(n *named[*stats.Level]) {
		clock := s.StatsSince // so that the mean does not depend on who asks first
		now := func() float64 { return clock() }
		n.figures = stats.NewLevel(now, 0)
		s.core().Protect(func() { n.figures = stats.NewLevel(now, initial) })
		clock = s.core().Now
		(*summary.Level)(n.figures).SetGuard(s.core().Guard())
		n.exhibit = exhibit.Exhibit{Kind: n.kind, Name: name, Subject: stats.Statistic, Level: n.figures}
	}).figures
}

// Histogram returns the simulation's histogram with the given name. On first use
// it is made, with bins that end at the limits.
func (s *Sim) Histogram(name string, limits ...float64) *stats.Histogram {
	n := statistic(s, "histogram", name, func(n *named[*stats.Histogram]) {
		n.figures, n.limits = stats.NewHistogram(), slices.Clone(limits)
		s.core().Protect(func() { n.figures = stats.NewHistogram(limits...) })
		(*summary.Tally)(&n.figures.Tally).SetGuard(s.core().Guard())
		n.exhibit = exhibit.Exhibit{Kind: n.kind, Name: name, Subject: stats.Statistic, Tally: &n.figures.Tally}
	})
	if len(limits) > 0 && !slices.Equal(limits, n.limits) {
		s.core().Misuse(name, "it was first made with other limits")
	}
	return n.figures
}

type figures interface {
	Values() []stats.Value
	Reset()
}

// named makes a component of a statistic.
type named[F figures] struct {
	exhibit    exhibit.Exhibit
	figures    F
	kind, name string
	limits     []float64 // of a histogram
}

func (n *named[F]) Exhibit() exhibit.Exhibit { return n.exhibit }

func (n *named[F]) ResetStats() { n.figures.Reset() }

func (n *named[F]) Record() stats.Record {
	r := stats.Record{Kind: n.kind, Name: n.name, Subject: stats.Statistic, Values: n.figures.Values()}
	if h, ok := figures(n.figures).(*stats.Histogram); ok {
		r.Bins = h.Bins()
	}
	return r
}

func statistic[F figures](s *Sim, kind, name string, create func(*named[F])) *named[F] {
	n, ok := census.Lookup(s.core(), kind, name).(*named[F])
	if !ok {
		n = &named[F]{kind: kind, name: name}
		create(n)
		census.RegisterAs(s.core(), kind, name, n)
	}
	return n
}
