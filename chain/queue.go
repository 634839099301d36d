package chain

import (
	"iter"
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// Queue passes items between entities. It has no limit unless given a [Capacity].
// Entities that wait to get or to put are served by priority and then arrival.
type Queue[T any] struct {
	observable
	station  *wait.Station
	items    shelf[T]
	capacity int
	getters  *wait.Line[want]
	putters  *wait.Line[T]

	gettersWaiting, puttersWaiting int
	batchers                       int // getters that want a batch

	taken T   // what the Get that is returning has got
	batch []T // and the GetBatch

	filters stash[filter[T]]
	batches stash[batch[T]]
	parcels []*parcel[T] // spare ones

	// Waiting filters have refused every item but fresh, unless stale is set.
	fresh *item[T]
	stale bool

	deadline   proc.Timer
	atDeadline func() // ripen, as a value that is made once
	ripe       bool   // the time limit of the first batch has run out

	refused, removed int  // by TryPut and by RemoveIf
	offered          bool // TryPut has been used, so not all who put can be held up
}

// Generic code is compiled in the user's package, which can inline only those of the
// library's functions that were inlined here too.
var _ = []any{NewQueue[int], NewMeeting[int]}

// NewQueue returns an empty queue.
func NewQueue[T any](sim *proc.Sim, name string, opts ...QueueOption) *Queue[T] {
	config := queueConfig{order: wait.FIFO, capacity: math.MaxInt}
	for _, opt := range opts {
		opt.applyQueue(&config)
	}
	s := wait.NewStation(sim, "queue", name)
	q := &Queue[T]{observable: s, station: s, capacity: config.capacity}
	q.atDeadline = q.ripen
	q.items.init(s, config.order)
	q.getters, q.putters = wait.NewLine(s, wait.Rules{}, q.getDesk()), wait.NewLine(s, wait.Rules{}, q.putDesk())
	s.Describe(wait.Description{
		Values: q.values, Load: q.load, Reset: q.resetStats, Items: q.items.length, ItemWaits: &q.items.waits, Capacity: q.capacity,
	})
	if q.capacity < 1 {
		s.Misuse("the capacity is %d, and must be at least 1: for a hand-to-hand exchange use a Meeting", q.capacity)
	}
	return q
}

// OrderByValue puts the item with the smallest key first, and equals by arrival. It returns q.
func (q *Queue[T]) OrderByValue(key func(T) float64) *Queue[T] {
	if mayOrderBy(q.station, key) {
		q.items.orderBy(key)
		q.station.Changed()
	}
	return q
}

// Put adds v, and first waits for room if the queue is full.
//
//tocher:waits
func (q *Queue[T]) Put(p *proc.Process, v T) {
	if q.hasRoom() && (q.putters.Through(p, 1) || q.passEnding(p)) {
		q.shelve(p, v)
		return
	}
	q.putters.Wait(p, 1, v)
}

// passEnding is Through for a deferred call of p, who has been killed. That cannot
// wait, but may put back what it had.
func (q *Queue[T]) passEnding(p *proc.Process) bool {
	ending := p != nil && p == q.station.Running() && wait.Ending(p) && q.station.MayChange()
	if ending {
		q.putters.Pass(p, 1)
	}
	return ending
}

// PutWithin is Put with a limit on the wait. It reports whether v was added.
//
//tocher:waits twice
func (q *Queue[T]) PutWithin(p *proc.Process, v T, patience float64) bool {
	return q.putters.Within(p, 1, v, patience)
}

// Putting is Put as a case.
func (q *Queue[T]) Putting(v T) proc.Case { return q.putters.Case(1, v) }

// TryPut adds v if there is room, and reports whether there was. It never waits,
// so events may call it. A refusal counts as turned away.
func (q *Queue[T]) TryPut(v T) bool {
	if !q.station.MayChange() {
		return false
	}
	if q.offered = true; !q.hasRoom() {
		q.refused++
		return false
	}
	p := q.station.Running()
	q.putters.Pass(p, 1)
	q.shelve(p, v)
	return true
}

// Get waits for an item, and removes the first.
//
//tocher:waits twice
func (q *Queue[T]) Get(p *proc.Process) T {
	if q.items.size > 0 && q.batchers == 0 && q.getters.Through(p, 1) {
		return q.takeFirst()
	}
	return takeIf(q.getters.Wait(p, 1, &q.taken), &q.taken)
}

// GetWithin is Get with a limit on the wait. It reports whether it got an item.
//
//tocher:waits twice
func (q *Queue[T]) GetWithin(p *proc.Process, patience float64) (T, bool) {
	ok := q.getters.Within(p, 1, &q.taken, patience)
	return takeIf(ok, &q.taken), ok
}

// Getting is Get as a case. The item is stored in *v, unless that is nil.
func (q *Queue[T]) Getting(v *T) proc.Case { return q.getters.Case(1, v) }

// GetIf waits for an item that match accepts, and removes the first such. While
// it waits it holds up nobody. The filter must depend on the item alone.
//
//tocher:waits twice
func (q *Queue[T]) GetIf(p *proc.Process, match func(T) bool) T {
	return takeIf(q.getters.Wait(p, 1, q.filters.stage(filter[T]{&q.taken, match})), &q.taken)
}

// GettingIf is GetIf as a case.
func (q *Queue[T]) GettingIf(v *T, match func(T) bool) proc.Case {
	return q.getters.Case(1, &filter[T]{v, match})
}

// GetBatch waits until there are n items or the oldest has waited for limit, which
// may be infinite. It then removes up to n, and so never returns none.
//
//tocher:waits twice
func (q *Queue[T]) GetBatch(p *proc.Process, n int, limit float64) (items []T) {
	return takeIf(q.getters.Wait(p, n, q.batches.stage(batch[T]{&q.batch, limit})), &q.batch)
}

// GettingBatch is GetBatch as a case.
func (q *Queue[T]) GettingBatch(items *[]T, n int, limit float64) proc.Case {
	return q.getters.Case(n, &batch[T]{items, limit})
}

// TryGet removes the first item if there is one that no waiter has a claim to. It
// never waits, so events may call it.
func (q *Queue[T]) TryGet() (v T, ok bool) {
	if !q.station.MayChange() || q.Len() == 0 || q.batchers > 0 {
		return v, false
	}
	q.getters.Pass(q.station.Running(), 1)
	return q.takeFirst(), true
}

// RemoveIf throws away the items that match accepts, and returns how many there were. They
// count as abandoned. It never waits, and works while a batch is filling.
func (q *Queue[T]) RemoveIf(match func(T) bool) int {
	if !q.station.MayChange() {
		return 0
	}
	if match == nil {
		q.station.Misuse("%v", errNilFilter)
		return 0
	}
	n := 0
	for it := q.items.find(q.items.first(), match); it != nil; n++ {
		next := it.Next()
		q.items.remove(it, false)
		q.items.unwrap(it)
		it = q.items.find(next, match)
	}
	if q.removed += n; n > 0 {
		q.station.Changed()
	}
	return n
}

// Name returns the queue's name.
func (q *Queue[T]) Name() string { return q.station.Name() }

// Len returns the number of items.
func (q *Queue[T]) Len() int {
	q.station.Read()
	return q.items.size
}

// Waiting returns the number of entities that wait to get or to put.
func (q *Queue[T]) Waiting() int { return q.getters.Len() + q.putters.Len() }

// All yields the items in order. The loop must not change the queue or wait.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		q.station.Read()
		for it := q.items.first(); it != nil && yield(it.Value.v); it = it.Next() {
		}
	}
}
