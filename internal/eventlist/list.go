package eventlist

import (
	"math"
	"math/bits"
)

// A List holds future events in order of time and then seq. It is a
// calendar backed by a heap:
//
//   - ring has an unsorted bucket for each of the next few slices of time;
//   - front is a short sorted list of the events before the first of those buckets;
//   - spill is a heap of whatever fits neither.
//
// With well-spread times every operation is O(1). With any other times the worst
// that happens is that events go through the heap.
type List[O any] struct {
	Spares[O]
	Front *Event[O]
	// The newest event, if there is a ring, waits to be filed until the next comes.
	// Its time has only just been drawn, and the processor would hold up every
	// later read of the ring until it knew the bucket.
	newest *Event[O]
	// The times of newest and of the first in spill, or Never.
	newestKey, spillKey uint64

	size, dead  int // all the events held, and the cancelled among them
	inRing      int
	untilReview int // instants until the next review

	ring []Sector[O]
	// Time t belongs to bucket (t - origin) × scale. With a scale of 0, which
	// serves a handful of events best, everything goes to front.
	origin, scale float64
	next, span    uint64 // the ring covers span buckets from next on
	Ringless      bool   // the scale is 0

	spill    Heap[O]
	warmed   uint64 // the buckets before this one have been read ahead
	term     int    // instants from the last review to the next
	reviewed float64
	tunedFor int
}

// A Sector is a part of the ring.
type Sector[O any] struct {
	filled  uint64 // a bit for each bucket that holds something
	buckets [64]*Event[O]
}

// InCache is the number of events below which all stays in the processor's cache.
const InCache = 1500

const (
	frontWalk    = 8   // places in front to try before spilling
	fewEvents    = 5   // up to this size there is no ring
	shortestTerm = 128 // instants between reviews, at least
	// Adding 2⁵² to a float leaves its whole part in the low bits. Unlike a
	// conversion to an integer, that keeps the order of numbers of any size.
	wholeBits   = 0x1p52
	firstBucket = (1023 + 52) << 52 // the bits of 2⁵²
)

// Init readies the zero list.
func (l *List[O]) Init() {
	l.untilReview, l.term = shortestTerm, shortestTerm
	l.rebuild(0, 0, 0)
}

// Len returns the number of events that have not been cancelled.
func (l *List[O]) Len() int { return l.size - l.dead }

// The usual steps of Push and Pop are each small enough to inline. The kernel
// takes them itself where a call would cost as much as they do.

// Push files an event, whose time must be finite.
func (l *List[O]) Push(ev *Event[O]) {
	if ev = l.Accept(ev); ev != nil {
		l.File(ev)
	}
}

// Accept counts a new event, and returns the one that is now to be filed, or nil.
func (l *List[O]) Accept(ev *Event[O]) *Event[O] {
	if l.size++; !l.Ringless {
		l.newestKey, l.newest, ev = ev.Key, ev, l.newest
	}
	return ev
}

// File puts an event in its place.
func (l *List[O]) File(ev *Event[O]) {
	if l.Ringless {
		if !l.SortIn(ev) {
			l.spillOver(ev)
		}
		return
	}
	switch b := l.BucketOf(ev.Time()); {
	case l.Covers(b):
		l.Drop(ev, b)
	case b >= l.next || !l.SortIn(ev):
		l.spillOver(ev)
	}
}

// Covers reports whether the ring has the given bucket.
func (l *List[O]) Covers(bucket uint64) bool { return bucket-l.next < l.span }

// BucketOf returns the number of the bucket that time t belongs to.
func (l *List[O]) BucketOf(t float64) uint64 {
	// The conversion forbids a fused multiply and add, so that equal times always share a bucket.
	return math.Float64bits(float64((t-l.origin)*l.scale) + wholeBits)
}

func (l *List[O]) sectorOf(bucket uint64) *Sector[O] { return &l.ring[int(bucket/64)&(len(l.ring)-1)] }

// Drop puts ev in a bucket that the ring covers.
func (l *List[O]) Drop(ev *Event[O], bucket uint64) {
	s := l.sectorOf(bucket)
	s.filled |= 1 << (bucket % 64)
	l.inRing++
	ev.Next, s.buckets[bucket%64] = s.buckets[bucket%64], ev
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

func (l *List[O]) spillOver(ev *Event[O]) {
	l.spill.Push(ev)
	l.spillKey = l.spill[0].Key
}

func (l *List[O]) fileNewest() {
	if ev := l.newest; ev != nil {
		l.newest, l.newestKey = nil, Never
		l.File(ev)
	}
}

// ComesFirst reports whether it is plain that a time is before all the events.
func (l *List[O]) ComesFirst(key uint64) bool {
	return l.Ringless && (l.Front == nil || key < l.Front.Key) && key < l.spillKey
}

// NextFilled returns the next bucket that holds something. There must be one.
func (l *List[O]) NextFilled() (s *Sector[O], bucket uint64) {
	for b := l.next; ; b = b&^63 + 64 {
		if s = l.sectorOf(b); s.filled>>(b%64) != 0 {
			return s, b + uint64(bits.TrailingZeros64(s.filled>>(b%64)))
		}
	}
}

// Open makes a bucket the front, which is left unsorted, and returns its first.
func (l *List[O]) Open(s *Sector[O], bucket uint64) (ev *Event[O]) {
	s.filled &^= 1 << (bucket % 64)
	l.next = bucket + 1
	l.inRing--
	ev = s.buckets[bucket%64]
	l.Front, s.buckets[bucket%64] = ev, nil
	return ev
}

// SortFront sorts the bucket that has just become Front, and returns its first.
func (l *List[O]) SortFront() *Event[O] {
	rest := l.Front.Next
	for l.Front.Next = nil; rest != nil; l.inRing-- {
		ev := rest
		if rest = ev.Next; !l.SortIn(ev) {
			l.spillOver(ev)
		}
	}
	return l.Front
}

// Unopened reports whether Front is empty, and it is plain that the next bucket should be opened.
func (l *List[O]) Unopened() bool { return l.Front == nil && l.inRing > 0 && !l.Cold() }

// Lone reports whether ev, which is Front, is the usual event: one that is before limit,
// has its instant to itself, and is not cancelled or of an Unusual kind.
func (l *List[O]) Lone(ev *Event[O], limit uint64) bool {
	return ev.Key < limit && ev.Key < l.newestKey && ev.Key < l.spillKey && ev.Kind-1 < Unusual-1 && l.untilReview > 1 &&
		(ev.Next == nil || ev.Next.Key != ev.Key)
}

// Take is Pop and Tick for an event that is Lone.
func (l *List[O]) Take(ev *Event[O]) {
	l.Front = ev.Next
	l.size--
	l.untilReview--
}

// PopLone is Pop and Tick if the earliest event is Lone, or will be once it is at the front. Otherwise it returns nil.
func (l *List[O]) PopLone(limit uint64) *Event[O] {
	for {
		switch ev := l.Front; {
		case l.Unopened():
			l.Open(l.NextFilled())
			l.SortFront()
		case ev == nil:
			return nil
		case l.Lone(ev, limit):
			l.Take(ev)
			return ev
		case ev.Key >= l.newestKey:
			l.fileNewest()
		case ev.Kind == Cancelled:
			l.Front = ev.Next
			l.size--
			l.bury(ev)
		default:
			return nil
		}
	}
}

func (l *List[O]) bury(ev *Event[O]) {
	l.dead--
	l.Put(ev)
}

// Pop removes the earliest event that has not been cancelled, unless there is none up to the time limit.
func (l *List[O]) Pop(limit uint64) *Event[O] {
	for l.fileNewest(); ; {
		if l.Front == nil && l.inRing > 0 {
			l.Open(l.NextFilled())
			l.SortFront()
		}
		ev := l.Front
		spilled := len(l.spill) > 0 && (ev == nil || l.spill[0].before(heapEntry[O]{ev.Key, ev}))
		switch {
		case spilled && l.spillKey <= limit:
			if ev, l.spillKey = l.spill.Pop(), Never; len(l.spill) > 0 {
				l.spillKey = l.spill[0].Key
			}
		case ev == nil || ev.Key > limit:
			return nil
		default:
			l.Front = ev.Next
		}
		if l.size--; ev.Kind != Cancelled {
			return ev
		}
		l.bury(ev)
	}
}

// Holds reports whether another event has the time of the one just popped.
// Equal times share a bucket, so the ring need not be searched.
func (l *List[O]) Holds(key uint64) bool {
	return l.Front != nil && l.Front.Key == key || l.spillKey == key
}

// Cancel marks an event, wherever it is filed. It stays in place until it is popped or,
// on the list, until the cancelled outnumber the others.
func (l *List[O]) Cancel(ev *Event[O], now float64) {
	if ev.Kind, ev.Call = Cancelled, nil; ev.Place != InFuture {
		if ev.Place == Nowhere {
			l.Put(ev)
		}
		return
	}
	if l.dead++; l.dead > 64 && l.dead > l.size/2 && l.dead > len(l.ring) {
		l.rebuild(now, l.scale, len(l.ring))
	}
}

// Cold reports whether the buckets that open next should be read ahead.
func (l *List[O]) Cold() bool { return l.inRing > InCache && l.warmed <= l.next }

// Upcoming fills batch, as far as it can, with events of the buckets that open next. It is for a list that is Cold.
func (l *List[O]) Upcoming(batch []*Event[O]) []*Event[O] {
	n, b := 0, l.next
	for l.warmed = b + uint64(len(batch)/2); b < l.warmed; b++ {
		if batch[n] = l.sectorOf(b).buckets[b%64]; batch[n] != nil {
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
