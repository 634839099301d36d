package chain

import (
	"errors"
	"fmt"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// This file is the two desks of a Queue, which match its items with its getters, and
// its room with its putters.

// A want is what a getter asks for: a *T for the first item, a *filter or a *batch. Once it has
// been granted, it is an *item or a *parcel. A pointer in an interface allocates nothing.
type want = any

type filter[T any] struct {
	into  *T
	match func(T) bool
}

type batch[T any] struct {
	into  *[]T
	limit float64
}

// A parcel is a batch that has been granted and not yet delivered.
type parcel[T any] struct {
	into  *[]T
	items []*item[T]
}

// A stash spares a verb the allocation of what it wants. The verb stages that, and a
// request that has to wait takes a copy, which is recycled when it leaves the line.
type stash[W any] struct {
	staged W
	spare  []*W
}

func (s *stash[W]) stage(w W) *W {
	s.staged = w
	return &s.staged
}

func (s *stash[W]) copyOf(w *W) *W {
	own := reuse(&s.spare)
	*own = *w
	return own
}

func (s *stash[W]) recycle(w *W) { *w, s.spare = *new(W), append(s.spare, w) }

var errNilFilter = errors.New("the filter is nil")

// hasRoom need not look at the putters: there is room only if none can use it.
func (q *Queue[T]) hasRoom() bool { return q.items.size < q.capacity }

// shelve adds v, and shows it to the getters.
func (q *Queue[T]) shelve(putter *proc.Process, v T) {
	s := &q.items
	if q.gettersWaiting > 0 || s.order.Rule != line.FIFO || s.intake.Full() {
		q.shelveAny(putter, v)
		return
	}
	s.intake.Push(arrival[T]{v, s.station.Now()})
	s.size++
	s.length.Record(float64(s.size))
}

func (q *Queue[T]) shelveAny(putter *proc.Process, v T) {
	switch fifo := q.items.order.Rule == line.FIFO; {
	case fifo && q.gettersWaiting == 0:
		q.items.intake.Grow()
		q.shelve(putter, v)
	case !fifo || !q.handOver(v):
		q.announce(q.items.add(putter, v))
	}
}

// handOver gives v straight to the first getter, if it is plain that the shelf would.
func (q *Queue[T]) handOver(v T) bool {
	r, _ := q.getters.Head()
	into, plain := (*r.Arg()).(*T)
	if !plain || r.Paused() || q.items.size+q.batchers > 0 || q.station.Changing() {
		return false
	}
	it := q.items.wrap(arrival[T]{v, q.station.Now()})
	it.Value.into, it.Value.counted = into, true
	q.items.waits.Add(0)
	q.getters.Grant(r)
	*r.Arg() = it
	return true
}

func (q *Queue[T]) announce(it *item[T]) {
	if q.gettersWaiting > 0 {
		q.fresh, q.stale = it, q.stale || q.fresh != nil
		q.getters.Changed()
	}
}

// unshelve removes an item, and lets a putter have its room.
func (q *Queue[T]) unshelve(it *item[T]) *item[T] {
	if q.items.remove(it, true); it == q.fresh {
		q.fresh = nil
	}
	if q.puttersWaiting > 0 {
		q.putters.Changed()
	}
	return it
}

// takeFirst is unshelve for the first item, of which it returns the value.
func (q *Queue[T]) takeFirst() T {
	s := &q.items
	if s.line.Len() > 0 || q.puttersWaiting > 0 {
		return s.unwrap(q.unshelve(s.first()))
	}
	first := s.intake.Pop()
	s.size--
	s.length.Record(float64(s.size))
	s.waits.Add(s.station.Now() - first.since)
	return first.v
}

func (q *Queue[T]) putDesk() wait.Desk[T] {
	return wait.Desk[T]{
		Name: "put", Purpose: "put",
		Can:    func(wait.Request[T]) bool { return q.hasRoom() },
		Give:   func(r wait.Request[T]) { q.shelve(r.Process(), *r.Arg()) },
		Joined: func(wait.Request[T]) { q.puttersWaiting++ },
		Left:   func(wait.Request[T]) { q.puttersWaiting-- },
	}
}

func (q *Queue[T]) getDesk() wait.Desk[want] {
	return wait.Desk[want]{
		Name: "get", Purpose: "get", Idle: true,
		// A plain get, which is the usual one, needs no check, and is met with no delivery if it need not wait.
		Check: func(r wait.Request[want]) error {
			if _, plain := (*r.Arg()).(*T); plain {
				return nil
			}
			return q.checkGet(r)
		},
		Try: func(r wait.Request[want]) wait.Outcome {
			if into, _ := (*r.Arg()).(*T); into != nil && q.items.size > 0 && q.batchers == 0 {
				q.getters.Pass(r.Process(), 1)
				*into = q.takeFirst()
				return wait.Met
			}
			return q.tryGet(r)
		},
		Deliver: func(r wait.Request[want]) {
			if _, plain := (*r.Arg()).(*T); !plain {
				q.deliver(r)
			}
		},
		Serve: q.serveGetters, Joined: q.getterJoined, Left: q.getterLeft, Undo: q.putBack,
	}
}

func (q *Queue[T]) checkGet(r wait.Request[want]) error {
	switch w := (*r.Arg()).(type) {
	case *filter[T]:
		if w.match == nil {
			return errNilFilter
		}
	case *batch[T]:
		if n := r.Units(); n < 1 || n > q.capacity {
			return fmt.Errorf("a batch of %d is empty, or more than the queue can hold", n)
		}
		return wait.CheckDuration(w.limit)
	}
	return nil
}

func (q *Queue[T]) tryGet(r wait.Request[want]) wait.Outcome {
	if q.items.size == 0 {
		return wait.NotNow
	}
	if q.batchers > 0 && q.behindBatch(r) {
		q.stale = true
		return wait.NotNow
	}
	got := q.take(r, true)
	if got == nil {
		return wait.NotNow
	}
	*r.Arg() = got
	if q.getters.Pass(r.Process(), r.Units()); q.batchers > 0 {
		q.getters.Changed()
	}
	return wait.Met
}

func (q *Queue[T]) batchOf(r wait.Request[want]) *batch[T] {
	b, _ := (*r.Arg()).(*batch[T])
	return b
}

func (q *Queue[T]) behindBatch(newcomer wait.Request[want]) bool {
	for r := range q.getters.Requests() {
		if !r.Paused() && q.batchOf(r) != nil {
			return !newcomer.Before(r)
		}
	}
	return false
}

// take removes what a getter asks for from a shelf that is not empty. It returns
// an *item, a *parcel, or nil if the getter must wait.
func (q *Queue[T]) take(r wait.Request[want], searchAll bool) want {
	it := q.items.first()
	switch w := (*r.Arg()).(type) {
	case *T:
		it.Value.into = w
	case *filter[T]:
		if searchAll {
			it = q.items.find(it, w.match)
		} else if it = q.fresh; it != nil && !wait.Consult(q.station, w.match, it.Value.v) {
			it = nil
		}
		if it == nil {
			return nil
		}
		it.Value.into = w.into
	case *batch[T]:
		if q.Len() < r.Units() && !q.ripe && q.due(w) >= q.station.Now() {
			return nil
		}
		q.ripe = false
		p := reuse(&q.parcels)
		p.into, p.items = w.into, p.items[:0]
		for range min(r.Units(), q.Len()) {
			p.items = append(p.items, q.unshelve(q.items.first()))
		}
		return p
	}
	return q.unshelve(it)
}

func (q *Queue[T]) due(b *batch[T]) float64 { return wait.Later(q.items.oldest(), b.limit) }

func (q *Queue[T]) serveGetters() {
	q.deadline.Stop()
	searchAll := q.stale
	q.stale = false
	for r := range q.getters.Requests() {
		// With nothing new on the shelf, only filters that have refused it all are waiting.
		if q.items.size == 0 || !searchAll && q.fresh == nil && q.batchers == 0 {
			break
		}
		if r.Paused() {
			q.stale = true
		} else if got := q.take(r, searchAll); got != nil {
			q.getters.Grant(r)
			*r.Arg() = got
		} else if b := q.batchOf(r); b != nil {
			q.stale, q.deadline = true, q.station.Deadline(q.due(b), q.atDeadline)
			break
		}
	}
	q.fresh, q.ripe = nil, false
}

func (q *Queue[T]) ripen() {
	q.ripe = q.gettersWaiting > 0
	q.getters.Changed()
}

func (q *Queue[T]) getterJoined(r wait.Request[want]) {
	q.gettersWaiting++
	switch w := (*r.Arg()).(type) {
	case *filter[T]:
		*r.Arg() = q.filters.copyOf(w)
	case *batch[T]:
		*r.Arg() = q.batches.copyOf(w)
		q.batchers++
		q.getters.Changed()
	}
}

func (q *Queue[T]) getterLeft(r wait.Request[want]) {
	q.gettersWaiting--
	switch w := (*r.Arg()).(type) {
	case *filter[T]:
		q.filters.recycle(w)
	case *batch[T]:
		q.batches.recycle(w)
		if q.batchers--; q.batchers == 0 {
			q.deadline.Stop()
		}
	}
}

func (q *Queue[T]) deliver(r wait.Request[want]) {
	switch got := (*r.Arg()).(type) {
	case *item[T]:
		into := got.Value.into
		if v := q.items.unwrap(got); into != nil {
			*into = v
		}
	case *parcel[T]:
		values := make([]T, len(got.items))
		for i, it := range got.items {
			values[i] = q.items.unwrap(it)
		}
		if got.into != nil {
			*got.into = values
		}
		q.parcels = append(q.parcels, got)
	}
}

func (q *Queue[T]) putBack(r wait.Request[want]) {
	var items []*item[T]
	switch got := (*r.Arg()).(type) {
	case *item[T]:
		items = append(items, got)
	case *parcel[T]:
		items = got.items
	}
	for _, it := range items {
		q.items.restore(it)
		q.announce(it)
	}
}
