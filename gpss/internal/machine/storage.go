package machine

import (
	"math"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/stats"
)

// A resource is what facilities and storages share: a kernel pool, whose units any
// transaction may give back, and which outlive the one that took them.
type resource struct {
	entity
	occupancy
	m     *Machine
	grant func(x *xact, b *block, n int)
	pool  pool.Pool

	made         float64 // the time of its first use, if that was since the last reset
	strangeUnits int     // given back by a transaction that had not taken them
}

func (r *resource) init(m *Machine, kind string, e entity, capacity int, grant func(*xact, *block, int), values func() []stats.Value) {
	r.m, r.entity, r.occupancy, r.grant = m, e, m.newOccupancy(), grant
	r.account, r.load, r.made, r.serves = m.sim.OpenAccount(kind, e.name, ""), r.poolLoad, m.sim.Now(), true
	r.pool.Init(pool.Unowned, capacity, func(w *kernel.Line, desk kernel.Desk) {
		w.Init(m.sim.Sim, m.sim.Tracker().NewSubject(), e.name, "", r.account, desk)
	})
	r.pool.Configure(pool.Config{Kind: pool.Unowned, Rules: kernel.Rules{FirstFit: capacity > 1}})
	r.pool.Line().Hooks.Left = r.left
	x := exhibit.OfLine(kind, r.pool.Line())
	x.HeldBy = r.heldBy
	x.Pool = &r.pool
	m.report(kind, &r.entity, values, func() {
		r.reset()
		r.made, r.strangeUnits = 0, 0
		r.pool.ResetStats()
	}).exhibit = &x
}

func (r *resource) values(first ...stats.Value) []stats.Value {
	line := census.Line(r.pool.Line())
	mean, peak := stats.Figure("mean_queue", stats.MeanBacklog, line.MeanQueue), stats.Figure("max_queue", stats.PeakBacklog, line.MaxQueue)
	mean.Detail, peak.Detail = true, true
	return census.WithUnfinished(r.pool.Line(), append(first,
		stats.Figure("entries", stats.Served, r.entries), r.meanTime("mean_hold", stats.MeanHold),
		stats.Figure("mean_wait", stats.MeanWait, line.MeanWait), stats.Figure("max_wait", stats.LongestWait, line.MaxWait),
		stats.Figure("waiting", stats.Backlog, line.Waiting), mean, peak))
}

// refuse puts a transaction on the delay chain, unless it has other blocks to try.
func (r *resource) refuse(x *xact, n int) outcome {
	if x.choosing {
		r.m.read = append(r.m.read, &r.entity)
		return refused
	}
	x.place, x.delayed = inLine, true
	if x.held != 0 {
		r.m.blockHoldings(x, &r.entity)
	}
	r.m.sim.Queue(x.e, r.pool.Line(), n)
	return halted
}

func (m *Machine) xactOf(r *kernel.Request) *xact { return r.Value.Owner.Body().(*xact) }

// left has a waiter enter its block as it is granted.
func (r *resource) left(request *kernel.Request) {
	if x := r.m.xactOf(request); x.place == inLine {
		x.place = moving
		r.grant(x, r.m.blocks[x.next], request.Size)
	}
}

func (r *resource) empty() {
	r.content.Set(0)
	if r.pool.Vacate(nil, r.pool.Held()); r.pool.Down() {
		r.pool.Repair()
	}
}

type storage struct{ resource }

// unlimited is the capacity of a classic storage that has no definition.
const unlimited = math.MaxInt32

func (m *Machine) newStorage(e entity) *storage {
	s := new(storage)
	s.init(m, "storage", e, unlimited, s.granted, func() []stats.Value {
		return s.values(stats.Figure("capacity", stats.Setting, s.pool.Capacity()), stats.Figure("utilization", stats.Utilization, s.utilization()),
			stats.Figure("mean_busy", stats.MeanBusy, s.mean()), stats.Figure("max_busy", stats.State, int(s.content.Max())))
	})
	return s
}

func (s *storage) utilization() float64 { return ratio(s.mean(), float64(s.pool.Capacity())) }

func (s *storage) free() int { return max(0, s.pool.Capacity()-s.size()) }

func (s *storage) resize(capacity int) {
	s.pool.SetCapacity(capacity)
	s.changed()
}

func (s *storage) request(x *xact, b *block, n int) outcome {
	if n > s.pool.Capacity() {
		s.m.stop("%d units are more than the capacity of storage %s, which is %d", n, s.name, s.pool.Capacity())
	}
	if s.pool.Try(x.e, n, nil) != kernel.Taken {
		return s.refuse(x, n)
	}
	s.granted(x, b, n)
	return moved
}

func (s *storage) granted(x *xact, b *block, n int) {
	s.m.enter(x, b)
	s.admit(n)
	x.takeUnits(s, n)
	s.changed()
}

func (s *storage) leave(x *xact, n int) {
	if n > s.size() {
		s.m.stop("storage %s has %d units in use, so %d cannot leave", s.name, s.size(), n)
	}
	s.content.Add(-float64(n))
	s.strangeUnits += x.dropUnits(s, n)
	s.pool.Vacate(x.e, n)
	s.changed()
}

func (s *storage) setAvailable(available bool) {
	switch {
	case available && s.pool.Down():
		s.pool.Repair()
	case !available && !s.pool.Down():
		s.pool.Break()
	}
	s.changed()
}
