package resource

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Stock is a shelf of units, such as spare parts or money, with no upper limit.
// What an entity attaches and has not detached when it ends is consumed.
type Stock struct {
	units
	turnover
}

// NewStock returns a stock with initial units on the shelf.
func NewStock(sim *proc.Sim, name string, initial int, opts ...StockOption) *Stock {
	s, config := new(Stock), configure(opts)
	config.Kind, config.Capacity = kernel.Consumable, initial
	s.init(sim, "stock", name, config, func() []stats.Value {
		figures := s.Stats()
		return append([]stats.Value{stats.Figure("level", stats.State, s.Available()), stats.Figure("mean_level", stats.MeanStock, figures.MeanLevel)},
			figures.Values()...)
	})
	s.describe()
	return s
}

// Attach waits until p can take n units from the shelf.
func (s *Stock) Attach(p *proc.Process, n int) { s.pool.Acquire(core(p), n) }

// AttachWithin is Attach with a limit on the wait. It reports whether p got the units.
func (s *Stock) AttachWithin(p *proc.Process, n int, patience float64) bool {
	return s.within(p, n, patience)
}

// Attaching is Attach as a case.
func (s *Stock) Attaching(n int) proc.Case { return s.pool.Line().Case(n, nil) }

// Detach puts n of the units that p attached back on the shelf.
func (s *Stock) Detach(p *proc.Process, n int) {
	s.returned += float64(n)
	s.pool.Release(core(p), n)
}

// Supply puts n new units on the shelf. Events may call it.
func (s *Stock) Supply(n int) {
	s.supplied += float64(n)
	s.suppliers.Count(s.pool.Line().Sim().Current())
	s.pool.Supply(n)
}

// HandOver passes n attached units from one entity to another.
func (s *Stock) HandOver(from, to *proc.Process, n int) { s.pool.HandOver(core(from), core(to), n) }

// StockStats is the figures of a Stock.
type StockStats struct {
	stats.Line
	MeanLevel float64 // the mean number of units on the shelf
}

// Stats returns the figures up to now.
func (s *Stock) Stats() StockStats {
	return StockStats{s.pool.Line().Stats(), s.pool.Usage().MeanFree}
}
