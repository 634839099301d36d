package eventlist

import (
	"math"
	"math/bits"
)

// A List holds future events in order of time and then seq. It is a
// calendar backed by a heap:
//
//   - ring has an unsorted bucket for each of the next few slices of time;
//   - front is a short sorted list of the events up to the open bucket;
//   - spill is a heap of whatever fits neither.
//
// With well-spread times every operation is O(1). With any other times the worst
// that happens is that events go through the heap.
type List[O any] struct {
	Front *Event[O]
	// The newest event, if there is a ring, waits to be filed until the next comes.
	// Its time has only just been drawn, and the processor would hold up every
	// later read of the ring until it knew the bucket.
	newest *Event[O]
	Spill  Heap[O]

	ring   []*Event[O]
	filled []uint64 // a bit for each bucket of ring that holds something
	InRing int

	// Time t belongs to bucket (t - origin) × scale. With a scale of 0, which
	// serves a handful of events best, everything goes to front.
	origin, scale float64
	Ringless      bool    // the scale is 0
	open          int     // the number of the bucket that front came from
	Next, end     float64 // the ring covers the buckets from next up to end

	warmed int // the last bucket that has been read ahead

	Size, Dead int // all the events held, and the cancelled among them

	UntilReview, term int // instants until the next review, and from the last to the next
	reviewed          float64
	tunedFor          int
}

// InCache is the number of events below which all stays in the processor's cache.
const InCache = 1500

const (
	frontWalk    = 8   // places in front to try before spilling
	fewEvents    = 5   // up to this size there is no ring
	shortestTerm = 128 // instants between reviews, at least
)

// Init readies the zero list.
func (l *List[O]) Init() {
	l.Next, l.end, l.UntilReview, l.term = 1, 1, shortestTerm, shortestTerm
	l.Ringless = true
}

// The steps of push and pop are each small enough to inline, so that the kernel
// can take the usual ones with no call.

// Push files an event.
func (l *List[O]) Push(ev *Event[O]) {
	l.Size++
	l.File(ev)
}

// File is push for an event that has been counted in Size.
func (l *List[O]) File(ev *Event[O]) {
	switch b := l.BucketOf(ev); {
	case b < l.Next && l.SortIn(ev):
	case l.Covers(b):
		l.Drop(ev, int(b))
	case ev.Time() <= math.MaxFloat64:
		l.Spill.Push(ev)
	default:
		ev.Place, ev.Next = Nowhere, nil // a stale link would keep others alive
		l.Size--
	}
}

// BucketOf returns the number of the bucket that ev's time belongs to.
func (l *List[O]) BucketOf(ev *Event[O]) float64 { return (ev.Time() - l.origin) * l.scale }

// Covers reports whether the ring has room for a bucket.
func (l *List[O]) Covers(bucket float64) bool { return bucket >= l.Next && bucket < l.end }

// ReplaceNewest returns the event that was the newest, which is now due to be filed, or nil.
func (l *List[O]) ReplaceNewest(ev *Event[O]) (older *Event[O]) {
	older, l.newest = l.newest, ev
	return older
}

func (l *List[O]) fileNewest() {
	if ev := l.newest; ev != nil {
		l.newest = nil
		l.File(ev)
	}
}

// Drop puts ev in a bucket that the ring covers.
func (l *List[O]) Drop(ev *Event[O], bucket int) {
	i := bucket & (len(l.ring) - 1)
	ev.Next, l.ring[i] = l.ring[i], ev
	l.filled[i>>6] |= 1 << (i & 63)
	l.InRing++
}

// SortIn puts ev in front, unless its place is far down.
func (l *List[O]) SortIn(ev *Event[O]) bool {
	link := &l.Front
	for range frontWalk {
		if *link == nil || ev.before(*link) {
			ev.Next, *link = *link, ev
			return true
		}
		link = &(*link).Next
	}
	return false
}

// NextFilled returns the next bucket that holds something. There must be one.
func (l *List[O]) NextFilled() int {
	for b := l.open + 1; ; b = b&^63 + 64 {
		if word := l.filled[b>>6&(len(l.filled)-1)] >> (b & 63); word != 0 {
			return b + bits.TrailingZeros64(word)
		}
	}
}

// OpenBucket makes a bucket the front, which is left unsorted, and returns its first.
func (l *List[O]) OpenBucket(b int) (ev *Event[O]) {
	l.moveTo(b)
	b &= len(l.ring) - 1
	l.filled[b>>6] &^= 1 << (b & 63)
	l.InRing--
	bucket := &l.ring[b]
	ev = *bucket
	l.Front, *bucket = ev, nil
	return ev
}

// Lone reports whether ev, the first of front, is the earliest event, and has no tie.
func (l *List[O]) Lone(ev *Event[O]) bool {
	return (ev.Next == nil || ev.Next.Key != ev.Key) && (len(l.Spill) == 0 || l.Spill[0].Key > ev.Key) &&
		(l.newest == nil || l.newest.Key > ev.Key)
}

// ComesFirst reports whether a time is before all the events of a list that has no ring.
func (l *List[O]) ComesFirst(key uint64) bool {
	return (l.Front == nil || key < l.Front.Key) && len(l.Spill) == 0
}

// Pop removes the earliest event, unless there is none up to the time limit.
func (l *List[O]) Pop(limit uint64) *Event[O] {
	l.fileNewest()
	ev := l.Front
	if ev == nil && l.InRing > 0 {
		if ev = l.OpenBucket(l.NextFilled()); ev.Next != nil {
			ev = l.SortFront()
		}
	}
	if len(l.Spill) > 0 && (ev == nil || l.Spill[0].before(heapEntry[O]{ev.Key, ev})) {
		if l.Spill[0].Key > limit {
			return nil
		}
		l.Size--
		return l.Spill.Pop()
	}
	if ev == nil || ev.Key > limit {
		return nil
	}
	l.Size--
	l.Front = ev.Next
	return ev
}

// PopLive is pop, but recycles the cancelled events that come first.
func (l *List[O]) PopLive(limit uint64, pool *Spares[O]) *Event[O] {
	for {
		ev := l.Pop(limit)
		if ev == nil || ev.Kind != Cancelled {
			return ev
		}
		l.Dead--
		pool.Put(ev)
	}
}

// SortFront sorts the bucket that has just become front, and returns its first.
func (l *List[O]) SortFront() *Event[O] {
	rest := l.Front.Next
	for l.Front.Next = nil; rest != nil; l.InRing-- {
		ev := rest
		if rest = ev.Next; !l.SortIn(ev) {
			l.Spill.Push(ev)
		}
	}
	return l.Front
}

// Cold reports whether the buckets that open next should be read ahead.
func (l *List[O]) Cold() bool { return l.InRing > InCache && l.warmed <= l.open }

// Holds reports whether another event has the time of the one just popped.
// Equal times share a bucket, so the ring need not be searched.
func (l *List[O]) Holds(key uint64) bool {
	return l.Front != nil && l.Front.Key == key || len(l.Spill) > 0 && l.Spill[0].Key == key
}

func (l *List[O]) moveTo(bucket int) {
	l.open, l.Next, l.end = bucket, float64(bucket+1), float64(bucket+len(l.ring))
}

// Tick notes that the clock has moved to now.
func (l *List[O]) Tick(now float64, pool *Spares[O]) {
	if l.UntilReview--; l.UntilReview <= 0 {
		l.review(now, pool)
	}
}

// review fits the buckets to the recent pace of the clock. A term lasts as many
// instants as there are events, which pays for a rebuild.
func (l *List[O]) review(now float64, pool *Spares[O]) {
	n := l.Size - l.Dead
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
	pool.Trim(l.Size)
	l.term, l.reviewed = shortestTerm+l.Size, now
	l.UntilReview = l.term
}

// Rewind readies a list that has no live event for a clock that starts again from 0.
func (l *List[O]) Rewind(pool *Spares[O]) {
	l.rebuild(0, 0, max(64, len(l.ring)), pool)
	l.UntilReview, l.reviewed = l.term, 0
}

// Cancel marks an event, which stays in place until it is popped or the
// cancelled outnumber the others.
func (l *List[O]) Cancel(ev *Event[O], now float64, pool *Spares[O]) {
	ev.Kind = Cancelled
	if l.Dead++; l.Dead > 64 && l.Dead > l.Size/2 && l.Dead > len(l.filled) {
		l.rebuild(now, l.scale, len(l.ring), pool)
	}
}

// rebuild sorts all live events into a new calendar that starts at now.
func (l *List[O]) rebuild(now, scale float64, buckets int, pool *Spares[O]) {
	l.fileNewest()
	var all *Event[O]
	keep := func(ev *Event[O]) {
		if ev.Kind == Cancelled {
			pool.Put(ev)
		} else {
			ev.Next, all = all, ev
		}
	}
	keepList := func(ev *Event[O]) {
		for ev != nil {
			next := ev.Next
			keep(ev)
			ev = next
		}
	}
	keepList(l.Front)
	for _, entry := range l.Spill {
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
		l.ring, l.filled = make([]*Event[O], buckets), make([]uint64, buckets/64)
	}
	if l.Spill = l.Spill[:0]; cap(l.Spill) > 1<<16 && scale != l.scale {
		l.Spill = nil
	}
	l.Front, l.Size, l.Dead, l.InRing = nil, 0, 0, 0
	l.origin, l.scale, l.Ringless = now, scale, scale == 0
	l.moveTo(0)
	l.warmed = 0
	for all != nil {
		ev := all
		all = ev.Next
		l.Push(ev)
	}
}

// Upcoming fills batch, as far as it can, with events of the buckets that open next. It is for a list that is Cold.
func (l *List[O]) Upcoming(batch []*Event[O]) []*Event[O] {
	n, b := 0, l.open
	for l.warmed = b + len(batch)/2; b < l.warmed; b++ {
		if batch[n] = l.ring[(b+1)&(len(l.ring)-1)]; batch[n] != nil {
			n++
		}
	}
	for i := 0; i < n && n < len(batch); i++ {
		if batch[n] = batch[i].Next; batch[n] != nil {
			n++
		}
	}
	return batch[:n]
}
