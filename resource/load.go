package resource

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// This file says, for each resource, what its line waits for. The search for a
// bottleneck knows them by nothing else.

// describePool is for units that entities wait for, hold and give back.
func describePool(kind string, pool *kernel.Pool) {
	line := pool.Line()
	line.Sim().Describe(kind, line.Name(), func(l *kernel.Ledger) stats.Load { return l.Pool(pool) }, line, nil)
}

// turnover is where the units on a stock's shelf have come from.
type turnover struct {
	returned, supplied float64
	suppliers          *kernel.Account
}

// describe takes a stock whose units mostly come back, such as pallets, for a pool.
func (s *Stock) describe() {
	line := s.pool.Line()
	s.suppliers = line.Sim().NewAccount("stock", s.Name(), "supply")
	line.Sim().Describe("stock", s.Name(), func(l *kernel.Ledger) stats.Load {
		if s.returned > s.supplied {
			return l.Pool(&s.pool)
		}
		suppliers, _ := s.suppliers.Users()
		return stats.Load{Lines: []stats.Demand{l.Demand(line, stats.Supply, suppliers...)}}
	}, line, nil)
}

func (g *Gate) describe() {
	g.line.Sim().Describe("gate", g.Name(), func(l *kernel.Ledger) stats.Load {
		shut := l.MeanOf(g.open.Span(g.line.Sim().Now()) - g.open.Area(g.line.Sim().Now()))
		return stats.Load{Units: 1, Held: shut, Lines: []stats.Demand{l.Demand(&g.line, stats.Supply)}}
	}, &g.line, nil)
}

// describe counts as waiting only the time by which sharing stretches a job.
func (r *Processor) describe() {
	sim := r.jobs.Sim()
	sim.Describe("processor", r.Name(), func(l *kernel.Ledger) stats.Load {
		return stats.Load{
			Units: l.MeanOf(float64(r.cores) * r.busy.Span(sim.Now())), Held: l.MeanOf(r.busy.Area(sim.Now())),
			Lines: []stats.Demand{l.Demand(&r.jobs, stats.Service)},
		}
	}, &r.jobs, nil)
	r.jobs.ServesWhileWaiting(func() float64 {
		if jobs := r.jobs.Stats().MeanQueue; jobs > 0 {
			return max(0, 1-r.busy.Mean(sim.Now())/jobs)
		}
		return 0
	})
}

func (k *Skill) describe() {
	k.team.sim.Describe("skill", k.line.Name(), func(l *kernel.Ledger) stats.Load {
		var members []stats.Ref
		for _, m := range k.members {
			members = append(members, m.pool.Line().Account().Ref())
		}
		return stats.Load{Lines: []stats.Demand{l.Demand(&k.line, stats.Service, members...)}}
	}, &k.line, nil)
}
