package chain

import (
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// QueueStats is the figures of a Queue. Its own line is that of the items:
// Entries counts those taken, MeanQueue is the mean length, and MeanWait the mean
// time from put to get. Abandoned counts the gets and puts that were given up, and
// the items that RemoveIf threw away.
type QueueStats struct {
	stats.Line
	Getters, Putters stats.Line
}

// Stats returns the figures up to now.
func (q *Queue[T]) Stats() QueueStats {
	s := QueueStats{q.items.length.Line(&q.items.waits), q.getters.Stats(), q.putters.Stats()}
	s.Abandoned, s.TurnedAway = s.Getters.Abandoned+s.Putters.Abandoned+q.removed, q.refused
	return s
}

func (q *Queue[T]) values() []stats.Value {
	age := 0.0
	if q.Len() > 0 {
		age = q.station.Now() - q.items.oldest()
	}
	values := stats.WithUnfinished(q.Stats().Values(), &q.items.waits, q.items.ages)
	return append(values, stats.Figure("oldest_wait", stats.OldestWait, age))
}

func (q *Queue[T]) resetStats() {
	q.items.waits.Reset()
	q.refused, q.removed = 0, 0
}

// smallBuffer is the capacity up to which a queue is taken to be meant to hold its putters
// up, even if it seldom does. A larger one must do so to 1 in 100.
const smallBuffer = 20

// load has items and putters wait for those who get. Getters wait for those who put only
// if these are workers whom the queue can hold up. Otherwise the items come at their own pace.
func (q *Queue[T]) load() stats.Load {
	getters, gettersWork := q.getters.Users()
	putters, puttersWork := q.putters.Users()
	get, put := q.getters.Demand(stats.Supply, putters...), q.putters.Demand(stats.Service, getters...)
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
		items.Waiting = q.items.length.Load()
	}
	return stats.Load{Lines: []stats.Demand{items, get, put}}
}
