package resource

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

func core(p *proc.Process) *kernel.Process { return (*kernel.Process)(p) }

// units is what Facility, Storage and Stock have in common.
type units struct {
	watchable
	pool kernel.Pool
}

// watchable makes a resource a [proc.Observable].
type watchable = kernel.Watchable

func (u *units) init(sim *proc.Sim, kind, name string, config kernel.PoolConfig, record func() []stats.Value) {
	s := (*kernel.Sim)(sim)
	name = s.Unique(kind, name)
	u.pool.Init(s, name, config)
	u.watchable = u.pool.Line().Watchable()
	s.Show(u.pool.Exhibit(kind))
	s.Report(kind, name, func() []stats.Value {
		return append(u.pool.Line().WithUnfinished(record()), u.pool.Line().OldestWait())
	}, u.pool.ResetStats)
}

// Name returns the resource's name.
func (u *units) Name() string { return u.pool.Line().Name() }

// Available returns the number of units that are free now.
func (u *units) Available() int { return u.pool.Available() }

// InUse returns the number of units that entities hold now.
func (u *units) InUse() int { return u.pool.Held() }

// Waiting returns the number of entities in line.
func (u *units) Waiting() int { return u.pool.Line().Len() }

// Waiters yields the entities in line, head first. The loop may change the line,
// for example with [proc.Process.SetPriority].
func (u *units) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(u.pool.Line()) }

// HeldBy returns the number of units that p holds.
func (u *units) HeldBy(p *proc.Process) int {
	if !u.pool.Line().Sim().Owns(u.Name(), core(p)) {
		return 0
	}
	return u.pool.HeldBy(core(p).Entity())
}

func (u *units) within(p *proc.Process, n int, patience float64) bool {
	return core(p).Within(u.pool.Line().Case(n, nil), patience)
}

// Stats is the figures of a Facility or a Storage.
type Stats struct {
	stats.Line

	// Utilization is busy unit-time over available unit-time. Time off shift or
	// broken down is not available, and units held above the capacity are.
	Utilization float64
	MeanBusy    float64 // the mean number of units in use
	Evictions   int
	Breakdowns  int
	Downtime    float64 // the share of the time that it was broken down
}

func statsOf(pool *kernel.Pool) Stats {
	u := pool.Usage()
	return Stats{pool.Line().Stats(), u.Utilization, u.MeanHeld, u.Evictions, u.Failures, u.Downtime}
}

func (s Stats) values(first ...stats.Value) []stats.Value {
	values := append(first, stats.Figure("utilization", stats.Utilization, s.Utilization))
	values = append(values, s.Line.Values()...)
	return append(values, stats.Figure("evictions", stats.Mishap, s.Evictions), stats.Figure("breakdowns", stats.Mishap, s.Breakdowns),
		downtime(s.Downtime))
}

func downtime(share float64) stats.Value {
	return stats.Value{Name: "downtime", Number: share, Unit: stats.Fraction, Role: stats.Mishap}
}
