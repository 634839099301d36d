package chain

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// This file says, for each chain, whom its lines wait for. The search for a bottleneck
// knows them by nothing else.

func (h *hall) describe(kind string) {
	h.line.Sim().Describe(kind, h.Name(), func(l *kernel.Ledger) stats.Load {
		line := l.Demand(&h.line, stats.Unexplained)
		_, line.Slack = h.line.Account().Users() // those who come back may be servers with nothing to do
		return stats.Load{Lines: []stats.Demand{line}}
	}, &h.line, nil)
}

func (m *Meeting[T]) describe() {
	m.sim.Describe("meeting", m.Name(), func(l *kernel.Ledger) stats.Load {
		leaders, leadersWork := m.leaders.Account().Users()
		if attendees, attendeesWork := m.attendees.Account().Users(); attendeesWork && !leadersWork {
			// The customers lead, and those who attend serve them.
			idle := l.Demand(&m.attendees, stats.Supply)
			idle.Slack = true
			return stats.Load{Lines: []stats.Demand{idle, l.Demand(&m.leaders, stats.Service, attendees...)}}
		}
		return stats.Load{Lines: []stats.Demand{l.Demand(&m.attendees, stats.Service, leaders...), l.Demand(&m.leaders, stats.Work)}}
	}, &m.attendees, map[string]*kernel.Waitline{"leader": &m.leaders})
}

// Companion implements kernel.Companion: what blocks a leader blocks its attendee too.
func (p *pair[T]) Companion() *kernel.Entity { return p.attendee.Entity() }

func (q *Queue[T]) describe() {
	q.sim.Describe("queue", q.Name(), q.load, nil, map[string]*kernel.Waitline{"get": &q.getters, "put": &q.putters})
}

// smallBuffer is the capacity up to which a queue is taken to be meant to hold its putters
// up, even if it seldom does. A larger one must do so to 1 in 100.
const smallBuffer = 20

// load has items and putters wait for those who get. Getters wait for those who put only
// if these are workers whom the queue can hold up. Otherwise the items come at their own pace.
func (q *Queue[T]) load(l *kernel.Ledger) stats.Load {
	getters, gettersWork := q.getters.Account().Users()
	putters, puttersWork := q.putters.Account().Users()
	get, put := l.Demand(&q.getters, stats.Supply, putters...), l.Demand(&q.putters, stats.Service, getters...)
	get.Slack, put.Lost = gettersWork, q.refused
	items := stats.Demand{Served: q.items.waits.Count(), Need: stats.Service, ServedBy: getters, Slack: true}
	switch {
	case slices.ContainsFunc(getters, func(r stats.Ref) bool { return slices.Contains(putters, r) }):
		// One name is at both ends. Either customers borrow the items, or workers hand them
		// on, and then nothing tells one stage from the next.
		get.ServedBy, put.Need, put.ServedBy, items.Need, items.ServedBy = nil, stats.Unexplained, nil, stats.Unexplained, nil
		if gettersWork {
			get.Need = stats.Unexplained
		}
	case puttersWork && !q.offered && (q.capacity <= smallBuffer || 100*put.Delayed > put.Served):
		get.Need = stats.Service
	case gettersWork:
		items.Waiting = l.MeanOf(q.items.length.Area(q.sim.Now()))
	}
	return stats.Load{Lines: []stats.Demand{items, get, put}}
}
