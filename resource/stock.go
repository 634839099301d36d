package resource

import (
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Stock is a shelf of units, such as spare parts or money, with no upper limit unless it is
// given a [MaxLevel]. What an entity attaches and has not detached when it ends is consumed.
type Stock struct {
	units
	limit      int
	deliveries *wait.Line[struct{}] // made when it is first needed

	// Where the units on the shelf have come from, for the search for a bottleneck.
	returned, supplied float64
	suppliers          *account.Account
}

// NewStock returns a stock with initial units on the shelf.
func NewStock(sim *proc.Sim, name string, initial int, opts ...StockOption) *Stock {
	s, c := &Stock{limit: math.MaxInt}, configure(opts)
	s.init(sim, "stock", name, pool.Consumable, initial, c)
	s.suppliers = s.line.Sim().OpenAccount("stock", s.Name(), "supply")
	s.station.Describe(wait.Description{Load: s.load, Label: "in stock"})
	if c.maxLevel != nil {
		if s.limit = *c.maxLevel; s.limit < initial {
			s.station.Misuse("it starts with %d, which is more than its MaxLevel of %d", initial, s.limit)
		}
		s.deliveryLine()
	}
	return s
}

// Attach waits until p can take n units from the shelf.
//
//tocher:waits
func (s *Stock) Attach(p *proc.Process, n int) { s.line.Wait(core(p), n, nil) }

// AttachWithin is Attach with a limit on the wait. It reports whether p got the units.
//
//tocher:waits twice
func (s *Stock) AttachWithin(p *proc.Process, n int, patience float64) bool {
	return s.line.Within(core(p), n, nil, patience)
}

// Attaching is Attach as a case.
func (s *Stock) Attaching(n int) proc.Case { return s.line.Case(n, nil) }

// Detach puts n of the units that p attached back on the shelf, even above its MaxLevel.
func (s *Stock) Detach(p *proc.Process, n int) {
	s.returned += float64(n)
	s.pool.Release(core(p), n)
}

// Supply puts n new units on the shelf. It never waits, so events may call it. It is
// misuse if there is no room for them.
func (s *Stock) Supply(n int) {
	if s.limit < math.MaxInt && n > s.Room() {
		s.station.Misuse("there is room for %d, not %d: Deliver waits for room, and Room tells how much there is", s.Room(), n)
		return
	}
	s.supply(s.station.Running(), n)
}

func (s *Stock) supply(by *proc.Process, n int) {
	s.supplied += float64(n)
	if by == nil {
		s.pool.Supply(nil, n)
		return
	}
	e := core(by).Entity()
	s.suppliers.Waiter(e.Kind().Account()).Served++
	s.pool.Supply(e, n)
}

// Deliver waits until there is room for n new units, and puts them on the shelf. Deliveries
// go by priority and then by arrival.
//
//tocher:waits
func (s *Stock) Deliver(p *proc.Process, n int) { s.deliveryLine().Wait(p, n, struct{}{}) }

// DeliverWithin is Deliver with a limit on the wait. It reports whether the units were delivered.
//
//tocher:waits twice
func (s *Stock) DeliverWithin(p *proc.Process, n int, patience float64) bool {
	return s.deliveryLine().Within(p, n, struct{}{}, patience)
}

// Delivering is Deliver as a case.
func (s *Stock) Delivering(n int) proc.Case { return s.deliveryLine().Case(n, struct{}{}) }

// Room returns how many more units the shelf can take.
func (s *Stock) Room() int { return max(0, s.limit-s.Available()) }

func (s *Stock) deliveryLine() *wait.Line[struct{}] {
	if s.deliveries != nil {
		return s.deliveries
	}
	type delivery = wait.Request[struct{}]
	s.deliveries = wait.NewLine(s.station, wait.Rules{}, wait.Desk[struct{}]{
		Name: "deliver", Purpose: "deliver",
		Can:  func(r delivery) bool { return r.Units() <= s.Room() },
		Give: func(r delivery) { s.supply(r.Process(), r.Units()) },
		Check: func(r delivery) error {
			if r.Units() > s.limit {
				return fmt.Errorf("a delivery of %d is more than its MaxLevel of %d", r.Units(), s.limit)
			}
			return nil
		},
	})
	s.public().Watch(func(*proc.Process) { s.deliveries.Changed() })
	return s.deliveries
}

// HandOver passes n attached units from one entity to another.
func (s *Stock) HandOver(from, to *proc.Process, n int) { s.pool.HandOver(core(from), core(to), n) }

// StockStats is the figures of a Stock.
type StockStats struct {
	stats.Line
	MeanLevel float64 // the mean number of units on the shelf

	Deliveries stats.Line // the waits for room
}

// Stats returns the figures up to now.
func (s *Stock) Stats() StockStats {
	figures := StockStats{Line: census.Line(s.line), MeanLevel: s.pool.Usage().MeanFree}
	if s.deliveries != nil {
		figures.Deliveries = s.deliveries.Stats()
	}
	return figures
}

// load takes a stock whose units mostly come back, such as pallets, for a pool. Otherwise
// its line waits for the suppliers, and deliveries wait for those who take from it.
func (s *Stock) load() stats.Load {
	if s.returned > s.supplied {
		return s.station.Load()
	}
	suppliers, _ := s.suppliers.Users()
	lines := []stats.Demand{census.Demand(s.line, stats.Supply, suppliers...)}
	if s.deliveries != nil {
		takers, _ := s.line.Account().Users()
		lines = append(lines, s.deliveries.Demand(stats.Supply, takers...))
	}
	return stats.Load{Lines: lines}
}
