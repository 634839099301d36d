package resource

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

func core(p *proc.Process) *kernel.Process { return (*kernel.Process)(p) }

// units is what Facility, Storage and Stock have in common. Entities ask their pool
// directly, with no desk between, since most waits of most models are for one.
type units struct {
	observable
	pool    *pool.Pool
	line    *kernel.Line // the pool's
	station *wait.Station
}

func (u *units) init(sim *proc.Sim, kind, name string, poolKind pool.Kind, capacity int, c config) {
	u.station = wait.NewStation(sim, kind, name)
	u.observable, u.pool = u.station, (*pool.Pool)(u.station.NewUnits(capacity))
	u.line = u.pool.Line()
	config := pool.Config{
		Kind: poolKind, Preemptive: c.preemptive, Policy: pool.Policy(c.policy), NoOvertime: c.noOvertime,
		Rules: kernel.Rules{Order: line.Rule(c.Order), Key: bridge.Key(c.Key), Limited: c.Limited, Limit: c.Limit, FirstFit: c.FirstFit},
	}
	if c.ownRanks {
		config.Outranks = func(requester, holder *kernel.Entity) bool {
			s := requester.Sim()
			evicts := func(holder *proc.Process) bool { return c.outranks(bridge.Process(requester), holder) }
			return s.Given("", "test of who outranks whom", c.outranks != nil) && kernel.Consult(s, evicts, bridge.Process(holder))
		}
	}
	u.pool.Configure(config)
}

func (u *units) public() *wait.Units { return (*wait.Units)(u.pool) }

// Name returns the resource's name.
func (u *units) Name() string { return u.station.Name() }

// Available returns the number of units that are free now.
func (u *units) Available() int { return u.public().Available() }

// InUse returns the number of units that entities hold now.
func (u *units) InUse() int { return u.public().InUse() }

// Waiting returns the number of entities in line.
func (u *units) Waiting() int {
	u.station.Read()
	return u.line.Len()
}

// Ahead returns the number of entities in line ahead of p, which is all of them if p is not in line.
func (u *units) Ahead(p *proc.Process) int { return bridge.Ahead(u.line, p) }

// Waiters yields the entities in line, head first. The loop may change the line,
// for example with [proc.Process.SetPriority].
func (u *units) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(u.line) }

// Reorder reads every waiter's key again, for an [OrderBy] whose keys change while they wait.
func (u *units) Reorder() { u.line.Reorder(nil) }

// HeldBy returns the number of units that p holds.
func (u *units) HeldBy(p *proc.Process) int { return u.public().HeldBy(p) }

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

func (u *units) stats() Stats {
	f := u.public().Usage()
	return Stats{census.Line(u.line), f.Utilization, f.MeanBusy, f.Evictions, f.Breakdowns, f.Downtime}
}
