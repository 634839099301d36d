package chain

import (
	"iter"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Queue passes items between entities. It has no limit unless given a [Capacity].
// Entities that wait to get or to put are served by priority and then arrival.
type Queue[T any] struct {
	watchable
	sim      *kernel.Sim
	items    shelf[T]
	capacity int
	getters  kernel.Waitline
	putters  kernel.Waitline
	refused  int  // by TryPut
	offered  bool // TryPut has been used, so not all who put can be held up

	taken T   // what the Get that is returning has got
	batch []T // and the GetBatch

	// Waiting filters have refused every item but fresh, unless stale is set.
	fresh *item[T]
	stale bool

	batchers int // getters that want a batch
	deadline kernel.Timer
	ripe     bool // the time limit of the first batch has run out
}

// Generic code is compiled in the user's package, which can inline only those kernel
// functions that were inlined here too.
var _ = []any{NewQueue[int], NewMeeting[int]}

// NewQueue returns an empty queue.
func NewQueue[T any](sim *proc.Sim, name string, opts ...QueueOption) *Queue[T] {
	s := (*kernel.Sim)(sim)
	name = s.Unique("queue", name)
	config := queueConfig{order: kernel.Order{Rule: kernel.FIFO}, capacity: math.MaxInt}
	for _, opt := range opts {
		opt.applyQueue(&config)
	}
	q := &Queue[T]{sim: s, capacity: config.capacity}
	q.items.init(s, name, config.order)
	q.getters.Init(s, name, (*getDesk[T])(q), kernel.LineConfig{Delivers: true, Role: "get"})
	q.putters.Init(s, name, (*putDesk[T])(q), kernel.LineConfig{Role: "put"})
	q.watchable = q.getters.Watchable(&q.putters)
	s.Show(kernel.Exhibit{Kind: "queue", Name: name, Lines: [2]*kernel.Waitline{&q.putters, &q.getters}, Length: &q.items.length, Tally: &q.items.waits, Capacity: q.capacity, Items: true})
	q.describe()
	s.Report("queue", name, q.values, q.resetStats)
	if q.capacity < 1 {
		s.Misuse(name, "the capacity is %d, and must be at least 1: for a hand-to-hand exchange use a Meeting", q.capacity)
	}
	return q
}

// OrderByValue puts the item with the smallest key first, and equals by arrival. It returns q.
func (q *Queue[T]) OrderByValue(key func(T) float64) *Queue[T] {
	if q.sim.Mutable(q.Name()) && q.sim.Given(q.Name(), "key function", key != nil) {
		q.items.orderBy(key)
		q.getters.Changed()
	}
	return q
}

// Put adds v, and first waits for room if the queue is full.
func (q *Queue[T]) Put(p *proc.Process, v T) {
	if !q.putters.Open(core(p)) && q.putters.Doer(core(p), q.hasRoom()) == nil {
		return
	}
	e := core(p).Entity()
	if q.hasRoom() {
		q.putters.Pass(e, 1)
		q.announce(q.items.add(e, v))
		q.sim.Proceed()
		return
	}
	// A spare item keeps v meanwhile, so that waiting allocates nothing.
	spare := q.items.spare(v)
	q.putters.Enqueue(e, 1, &spare.Value.v)
	for spot := e.Suspend(); spot != nil; spot = e.Woken() {
		spot.Park()
	}
	e.Collect()
	q.items.recycle(spare)
}

// PutWithin is Put with a limit on the wait. It reports whether v was added.
func (q *Queue[T]) PutWithin(p *proc.Process, v T, patience float64) bool {
	spare := q.items.spare(v)
	ok := core(p).Within(q.putters.Case(1, &spare.Value.v), patience)
	q.items.recycle(spare)
	return ok
}

// Putting is Put as a case.
func (q *Queue[T]) Putting(v T) proc.Case { return q.putters.Case(1, &v) }

// TryPut adds v if there is room, and reports whether there was. It never waits,
// so events may call it. A refusal counts as turned away.
func (q *Queue[T]) TryPut(v T) bool {
	if !q.sim.Mutable(q.Name()) {
		return false
	}
	q.offered = true
	if !q.hasRoom() {
		q.refused++
		return false
	}
	e := q.sim.Current()
	q.putters.Pass(e, 1)
	q.announce(q.items.add(e, v))
	q.sim.Settle()
	return true
}

// Get waits for an item, and removes the first.
func (q *Queue[T]) Get(p *proc.Process) (v T) {
	if !q.getters.Open(core(p)) && q.getters.Waiter(core(p)) == nil {
		return v
	}
	e := core(p).Entity()
	if it := q.items.first(); it != nil && q.batchers == 0 {
		q.getters.Pass(e, 1)
		v = q.items.unwrap(q.removed(q.items.remove(it)))
		q.sim.Proceed()
		return v
	}
	q.getters.Wait(core(p), 1, (*T)(nil))
	return q.delivered()
}

func (q *Queue[T]) delivered() (v T) {
	v, q.taken = q.taken, v
	return v
}

// GetWithin is Get with a limit on the wait. It reports whether it got an item.
func (q *Queue[T]) GetWithin(p *proc.Process, patience float64) (T, bool) {
	ok := core(p).Within(q.Getting(nil), patience)
	return q.deliveredIf(ok), ok
}

func (q *Queue[T]) deliveredIf(ok bool) (v T) {
	if ok {
		v = q.delivered()
	}
	return v
}

// Getting is Get as a case. The item is stored in *v, unless that is nil.
func (q *Queue[T]) Getting(v *T) proc.Case { return q.getters.Case(1, v) }

// GetIf waits for an item that match accepts, and removes the first such. While
// it waits it holds up nobody. The filter must depend on the item alone.
func (q *Queue[T]) GetIf(p *proc.Process, match func(T) bool) T {
	q.getters.Wait(core(p), 1, &filter[T]{nil, match})
	return q.delivered()
}

// GettingIf is GetIf as a case.
func (q *Queue[T]) GettingIf(v *T, match func(T) bool) proc.Case {
	return q.getters.Case(1, &filter[T]{v, match})
}

// GetBatch waits until there are n items or the oldest has waited for limit, which
// may be infinite. It then removes up to n, and so never returns none.
func (q *Queue[T]) GetBatch(p *proc.Process, n int, limit float64) (items []T) {
	q.getters.Wait(core(p), n, &batch[T]{nil, limit})
	items, q.batch = q.batch, nil
	return items
}

// GettingBatch is GetBatch as a case.
func (q *Queue[T]) GettingBatch(items *[]T, n int, limit float64) proc.Case {
	return q.getters.Case(n, &batch[T]{items, limit})
}

// TryGet removes the first item if there is one that no waiter has a claim to. It
// never waits, so events may call it.
func (q *Queue[T]) TryGet() (v T, ok bool) {
	if !q.sim.Mutable(q.Name()) || q.Len() == 0 || q.batchers > 0 {
		return v, false
	}
	q.getters.Pass(q.sim.Current(), 1)
	v = q.items.unwrap(q.removed(q.items.remove(q.items.first())))
	q.sim.Settle()
	return v, true
}

// Name returns the queue's name.
func (q *Queue[T]) Name() string { return q.getters.Name() }

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.items.line.Len() }

// Waiting returns the number of entities that wait to get or to put.
func (q *Queue[T]) Waiting() int { return q.getters.Len() + q.putters.Len() }

// All yields the items in order. The loop must not change the queue or wait.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for it := q.items.first(); it != nil && yield(it.Value.v); it = it.Next() {
		}
	}
}

// QueueStats is the figures of a Queue. Its own line is that of the items:
// Entries counts those taken, MeanQueue is the mean length, and MeanWait the mean
// time from put to get. Abandoned counts the gets and puts that were given up.
type QueueStats struct {
	stats.Line
	Getters, Putters stats.Line
}

// Stats returns the figures up to now.
func (q *Queue[T]) Stats() QueueStats {
	s := QueueStats{q.items.stats(), q.getters.Stats(), q.putters.Stats()}
	s.Abandoned, s.TurnedAway = s.Getters.Abandoned+s.Putters.Abandoned, q.refused
	return s
}

func (q *Queue[T]) values() []stats.Value {
	s := q.Stats()
	age := 0.0
	if q.Len() > 0 {
		age = q.sim.Now() - q.items.oldest()
	}
	values := stats.WithUnfinished(s.Values(), &q.items.waits, func(yield func(float64) bool) {
		for it := q.items.first(); it != nil; it = it.Next() {
			if !it.Value.counted && !yield(q.sim.Now()-it.Value.since) {
				return
			}
		}
	})
	values = append(values, stats.Figure("oldest_wait", stats.OldestWait, age))
	return slices.Concat(values, q.getters.FurtherValues("get"), q.putters.FurtherValues("put"))
}

func (q *Queue[T]) resetStats() {
	q.items.resetStats()
	q.getters.ResetStats()
	q.putters.ResetStats()
	q.refused = 0
}
