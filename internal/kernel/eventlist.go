package kernel

import (
	"math"
	"math/bits"
)

// An eventList holds future events in order of time and then seq. It is a
// calendar backed by a heap:
//
//   - ring has an unsorted bucket for each of the next few slices of time;
//   - front is a short sorted list of the events up to the open bucket;
//   - spill is a heap of whatever fits neither.
//
// With well-spread times every operation is O(1). With any other times the worst
// that happens is that events go through the heap.
type eventList struct {
	front *event
	// The newest event, if there is a ring, waits to be filed until the next comes.
	// Its time has only just been drawn, and the processor would hold up every
	// later read of the ring until it knew the bucket.
	newest *event
	spill  eventHeap

	ring   []*event
	filled []uint64 // a bit for each bucket of ring that holds something
	inRing int

	// Time t belongs to bucket (t - origin) × scale. With a scale of 0, which
	// serves a handful of events best, everything goes to front.
	origin, scale float64
	ringless      bool    // the scale is 0
	open          int     // the number of the bucket that front came from
	next, end     float64 // the ring covers the buckets from next up to end

	warmed int // the last bucket that has been read ahead

	size, dead int // all the events held, and the cancelled among them

	untilReview, term int // instants until the next review, and from the last to the next
	reviewed          float64
	tunedFor          int
}

const (
	frontWalk    = 8   // places in front to try before spilling
	fewEvents    = 5   // up to this size there is no ring
	shortestTerm = 128 // instants between reviews, at least
)

func (l *eventList) init() {
	l.next, l.end, l.untilReview, l.term = 1, 1, shortestTerm, shortestTerm
	l.ringless = true
}

// The steps of push and pop are each small enough to inline, so that Sim.after and
// Sim.dispatch can take the usual ones with no call.

func (l *eventList) push(ev *event) {
	l.size++
	l.file(ev)
}

func (l *eventList) file(ev *event) {
	switch b := l.bucketOf(ev); {
	case b < l.next && l.sortIn(ev):
	case l.covers(b):
		l.drop(ev, int(b))
	case ev.time() <= math.MaxFloat64:
		l.spill.push(ev)
	default:
		ev.place, ev.next = nowhere, nil // a stale link would keep others alive
		l.size--
	}
}

func (l *eventList) bucketOf(ev *event) float64 { return (ev.time() - l.origin) * l.scale }

func (l *eventList) covers(bucket float64) bool { return bucket >= l.next && bucket < l.end }

// replaceNewest returns the event that was the newest, which is now due to be filed, or nil.
func (l *eventList) replaceNewest(ev *event) (older *event) {
	older, l.newest = l.newest, ev
	return older
}

func (l *eventList) fileNewest() {
	if ev := l.newest; ev != nil {
		l.newest = nil
		l.file(ev)
	}
}

// drop puts ev in a bucket that the ring covers.
func (l *eventList) drop(ev *event, bucket int) {
	i := bucket & (len(l.ring) - 1)
	ev.next, l.ring[i] = l.ring[i], ev
	l.filled[i>>6] |= 1 << (i & 63)
	l.inRing++
}

// sortIn puts ev in front, unless its place is far down.
func (l *eventList) sortIn(ev *event) bool {
	link := &l.front
	for range frontWalk {
		if *link == nil || ev.before(*link) {
			ev.next, *link = *link, ev
			return true
		}
		link = &(*link).next
	}
	return false
}

// nextFilled returns the next bucket that holds something. There must be one.
func (l *eventList) nextFilled() int {
	for b := l.open + 1; ; b = b&^63 + 64 {
		if word := l.filled[b>>6&(len(l.filled)-1)] >> (b & 63); word != 0 {
			return b + bits.TrailingZeros64(word)
		}
	}
}

// openBucket makes a bucket the front, which is left unsorted, and returns its first.
func (l *eventList) openBucket(b int) (ev *event) {
	l.moveTo(b)
	b &= len(l.ring) - 1
	l.filled[b>>6] &^= 1 << (b & 63)
	l.inRing--
	bucket := &l.ring[b]
	ev = *bucket
	l.front, *bucket = ev, nil
	return ev
}

// lone reports whether ev, the first of front, is the earliest event, and has no tie.
func (l *eventList) lone(ev *event) bool {
	return (ev.next == nil || ev.next.key != ev.key) && (len(l.spill) == 0 || l.spill[0].key > ev.key) &&
		(l.newest == nil || l.newest.key > ev.key)
}

// comesFirst reports whether a time is before all the events of a list that has no ring.
func (l *eventList) comesFirst(key uint64) bool {
	return (l.front == nil || key < l.front.key) && len(l.spill) == 0
}

// pop removes the earliest event, unless there is none up to the time limit.
func (l *eventList) pop(limit uint64) *event {
	l.fileNewest()
	ev := l.front
	if ev == nil && l.inRing > 0 {
		if ev = l.openBucket(l.nextFilled()); ev.next != nil {
			ev = l.sortFront()
		}
	}
	if len(l.spill) > 0 && (ev == nil || l.spill[0].before(heapEntry{ev.key, ev})) {
		if l.spill[0].key > limit {
			return nil
		}
		l.size--
		return l.spill.pop()
	}
	if ev == nil || ev.key > limit {
		return nil
	}
	l.size--
	l.front = ev.next
	return ev
}

// popLive is pop, but recycles the cancelled events that come first.
func (l *eventList) popLive(limit uint64, pool *eventPool) *event {
	for {
		ev := l.pop(limit)
		if ev == nil || ev.kind != cancelled {
			return ev
		}
		l.dead--
		pool.put(ev)
	}
}

// sortFront sorts the bucket that has just become front, and returns its first.
func (l *eventList) sortFront() *event {
	rest := l.front.next
	for l.front.next = nil; rest != nil; l.inRing-- {
		ev := rest
		if rest = ev.next; !l.sortIn(ev) {
			l.spill.push(ev)
		}
	}
	return l.front
}

// cold reports whether the buckets that open next should be read ahead.
func (l *eventList) cold() bool { return l.inRing > warmFrom && l.warmed <= l.open }

// holds reports whether another event has the time of the one just popped.
// Equal times share a bucket, so the ring need not be searched.
func (l *eventList) holds(key uint64) bool {
	return l.front != nil && l.front.key == key || len(l.spill) > 0 && l.spill[0].key == key
}

func (l *eventList) moveTo(bucket int) {
	l.open, l.next, l.end = bucket, float64(bucket+1), float64(bucket+len(l.ring))
}

// tick notes that the clock has moved to now.
func (l *eventList) tick(now float64, pool *eventPool) {
	if l.untilReview--; l.untilReview <= 0 {
		l.review(now, pool)
	}
}

// review fits the buckets to the recent pace of the clock. A term lasts as many
// instants as there are events, which pays for a rebuild.
func (l *eventList) review(now float64, pool *eventPool) {
	n := l.size - l.dead
	// Nearly empty buckets avoid mispredicted branches while the ring fits the
	// cache. Beyond that, fuller ones save cache misses and memory.
	perInstant, span := 4.0, 32
	switch {
	case n > 50_000:
		perInstant, span = 0.5, 2
	case n > 1000:
		perInstant, span = 1, 4
	}
	scale := perInstant * float64(l.term) / (now - l.reviewed)
	if n <= fewEvents || math.IsInf(scale, 0) {
		scale = 0
	}
	behind := (now-l.origin)*l.scale >= l.end
	if behind || scale > 1.6*l.scale || scale < l.scale/1.6 || n > 2*l.tunedFor || n < l.tunedFor/4 {
		l.tunedFor = n
		l.rebuild(now, scale, max(64, 1<<bits.Len(uint(n*span/2))), pool)
	}
	pool.trim(l.size)
	l.term, l.reviewed = shortestTerm+l.size, now
	l.untilReview = l.term
}

// rewind readies a list that has no live event for a clock that starts again from 0.
func (l *eventList) rewind(pool *eventPool) {
	l.rebuild(0, 0, max(64, len(l.ring)), pool)
	l.untilReview, l.reviewed = l.term, 0
}

// cancel marks an event, which stays in place until it is popped or the
// cancelled outnumber the others.
func (l *eventList) cancel(ev *event, now float64, pool *eventPool) {
	ev.kind = cancelled
	if l.dead++; l.dead > 64 && l.dead > l.size/2 && l.dead > len(l.filled) {
		l.rebuild(now, l.scale, len(l.ring), pool)
	}
}

// rebuild sorts all live events into a new calendar that starts at now.
func (l *eventList) rebuild(now, scale float64, buckets int, pool *eventPool) {
	l.fileNewest()
	var all *event
	keep := func(ev *event) {
		if ev.kind == cancelled {
			pool.put(ev)
		} else {
			ev.next, all = all, ev
		}
	}
	keepList := func(ev *event) {
		for ev != nil {
			next := ev.next
			keep(ev)
			ev = next
		}
	}
	keepList(l.front)
	for _, entry := range l.spill {
		keep(entry.ev)
	}
	for w, word := range l.filled {
		for ; word != 0; word &= word - 1 {
			i := w<<6 + bits.TrailingZeros64(word)
			keepList(l.ring[i])
			l.ring[i] = nil
		}
		l.filled[w] = 0
	}
	// Keeping a ring that is somewhat too long spares the steady state any allocation.
	if buckets > len(l.ring) || buckets < len(l.ring)/8 {
		l.ring, l.filled = make([]*event, buckets), make([]uint64, buckets/64)
	}
	if l.spill = l.spill[:0]; cap(l.spill) > 1<<16 && scale != l.scale {
		l.spill = nil
	}
	l.front, l.size, l.dead, l.inRing = nil, 0, 0, 0
	l.origin, l.scale, l.ringless = now, scale, scale == 0
	l.moveTo(0)
	l.warmed = 0
	for all != nil {
		ev := all
		all = ev.next
		l.push(ev)
	}
}
