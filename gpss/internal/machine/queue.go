package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/stats"
)

// A queue only measures: it holds nobody up.
type queue struct {
	entity
	occupancy
	zeroWaits int
	entrance  int32 // the block by which it was last joined
	tables    []*table
}

// A stay is a transaction's membership of a queue.
type stay struct {
	queue *queue
	since float64
}

func (m *Machine) newQueue(e entity) *queue {
	q := &queue{entity: e, occupancy: m.newOccupancy()}
	m.report("queue", &q.entity, func() []stats.Value { return q.values(stats.Figure("zero_waits", stats.Total, q.zeroWaits)) }, func() {
		q.reset()
		q.zeroWaits = 0
	}).exhibit = &exhibit.Exhibit{Kind: "queue", Name: e.name, Level: q.content}
	m.describeQueue(q)
	return q
}

// values returns the figures of a queue or a user chain, named as those of a line are.
// Its mean wait counts unfinished waits for as long as they have lasted, so leaves none out.
func (o *occupancy) values(more ...stats.Value) []stats.Value {
	return slices.Concat([]stats.Value{stats.Figure("entries", stats.Served, o.entries)}, more, []stats.Value{
		o.meanTime("mean_wait", stats.MeanWait), stats.Figure("mean_queue", stats.MeanBacklog, o.mean()),
		stats.Figure("max_queue", stats.PeakBacklog, int(o.content.Max())), stats.Figure("waiting", stats.Backlog, o.size()),
	})
}

func (q *queue) join(x *xact, n int) {
	q.admit(n)
	q.entrance = x.current
	q.changed()
	// Joining again replaces the older stay, so that a loop does not pile them up.
	if x.leaveQueue(q); x.stay.queue != nil {
		x.lists().stays = append(x.lists().stays, x.stay)
	}
	x.stay = stay{q, q.sim.Now()}
}

func (x *xact) leaveQueue(q *queue) (s stay) {
	if x.stay.queue == q {
		s, x.stay = x.stay, stay{}
	} else if x.hasLists() {
		if i := slices.IndexFunc(x.lists().stays, func(s stay) bool { return s.queue == q }); i >= 0 {
			s = x.lists().stays[i]
			x.lists().stays = slices.Delete(x.lists().stays, i, i+1)
		}
	}
	return s
}

func (q *queue) depart(x *xact, n int) {
	if n > q.size() {
		x.m.stop("queue %s holds %d, so %d cannot depart", q.name, q.size(), n)
	}
	q.content.Add(-float64(n))
	q.changed()
	if s := x.leaveQueue(q); s.queue != nil {
		wait := q.sim.Now() - s.since
		if wait == 0 {
			q.zeroWaits += n
		}
		for _, t := range q.tables {
			if x.m.Classic {
				n = 1
			}
			t.add(wait, n)
		}
	}
}
