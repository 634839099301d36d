package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/stats"
)

// This file says what each kind of entity makes transactions wait for. The search for a
// bottleneck knows them by nothing else.

// describe gives an entity a line that needs no more than demand says.
func (m *Machine) describe(kind string, e *entity, demand func(waiting float64) stats.Demand) {
	e.account = m.sim.OpenAccount(kind, e.name, "")
	e.load = func() stats.Load {
		return stats.Load{Lines: []stats.Demand{demand(booking.Ledger(m.sim.Sim).Waiting(e.account))}}
	}
}

func (r *resource) poolLoad() stats.Load {
	load, sim := r.pool.Load(), r.m.sim
	load.Lines = []stats.Demand{census.Demand(r.pool.Line(), stats.Service)}
	// It was made on first use, but counts as having been free until then.
	load.Units += booking.Ledger(sim.Sim).MeanOf(float64(r.pool.Capacity()) * max(0, r.made-sim.StatsSince()))
	if 2*r.strangeUnits > r.entries {
		// It counts goods that some put in and others take out, so it has no holders to speak of.
		load.Blocked, load.Lines[0].Need = nil, stats.Unexplained
	}
	return load
}

// describeChoice has a TRANSFER that tries several blocks wait for all their resources together.
func (m *Machine) describeChoice(b *block) {
	if b.Verb == compile.Transfer && (b.Words[0] == "BOTH" || b.Words[0] == "ALL") {
		m.describe("block", &b.entity, func(waiting float64) stats.Demand { return waitingFor(waiting, b.entries, b.choices...) })
	}
}

// describeQueue has those who wait for a queue to shorten wait for what its members seize next.
func (m *Machine) describeQueue(q *queue) {
	m.describe("queue", &q.entity, func(waiting float64) stats.Demand {
		return waitingFor(waiting, q.entries, m.seizedFrom(q.entrance+1)...)
	})
}

// describeChain has a user chain wait for what its members seize once they are unlinked.
func (m *Machine) describeChain(c *userChain) {
	m.describe("user chain", &c.entity, func(waiting float64) stats.Demand {
		return waitingFor(waiting, c.entries, m.seizedFrom(c.exit)...)
	})
}

// describeSwitch takes a switch for a gate. One transaction alone may well be a server that waits for a call.
func (m *Machine) describeSwitch(c *cell) *cell {
	m.describe("switch", &c.entity, func(waiting float64) stats.Demand {
		return stats.Demand{Waiting: waiting, Need: stats.Supply, Slack: waiting <= 1}
	})
	return c
}

// waitingFor returns a line that the entities serve, if they are all facilities or storages.
func waitingFor(waiting float64, entries int, servers ...*entity) stats.Demand {
	d := stats.Demand{Waiting: waiting, Served: entries}
	if len(servers) == 0 || slices.ContainsFunc(servers, func(e *entity) bool { return !e.serves }) {
		return d
	}
	d.Need = stats.Service
	for _, e := range servers {
		d.ServedBy = append(d.ServedBy, e.account.Ref)
	}
	return d
}

// seizedFrom returns the facility or storage that a transaction asks for straight after block n, if there is one.
func (m *Machine) seizedFrom(n int32) []*entity {
	const lookAhead = 8
	for _, b := range m.blocks[min(int(n), len(m.blocks)):min(int(n)+lookAhead, len(m.blocks))] {
		switch {
		case b.at == 0, b.verb == compile.Advance, b.verb == compile.Terminate, b.verb == compile.Transfer:
			return nil
		case (b.verb == compile.Seize || b.verb == compile.Preempt) && b.facility != nil:
			return []*entity{&b.facility.entity}
		case b.verb == compile.Enter && b.storage != nil:
			return []*entity{&b.storage.entity}
		}
	}
	return nil
}
