package eventlist

import (
	"math"
	"math/bits"
)

// Tick notes that the clock has moved to now.
func (l *List[O]) Tick(now float64) {
	if l.untilReview--; l.untilReview <= 0 {
		l.review(now)
	}
}

// review fits the buckets to the recent pace of the clock. A term lasts as many
// instants as there are events, which pays for a rebuild.
func (l *List[O]) review(now float64) {
	n := l.Len()
	// Nearly empty buckets avoid mispredicted branches while the ring fits the
	// cache. Beyond that, fuller ones save cache misses and memory.
	perInstant, span := 4.0, 64
	switch {
	case n > 50_000:
		perInstant, span = 0.5, 2
	case n > 1000:
		perInstant, span = 1, 8
	}
	scale := perInstant * float64(l.term) / (now - l.reviewed)
	if n <= fewEvents || math.IsInf(scale, 0) {
		scale = 0
	}
	behind := l.BucketOf(now) >= l.next+l.span
	if behind || scale > 1.6*l.scale || scale < l.scale/1.6 || n > 2*l.tunedFor || n < l.tunedFor/4 {
		l.tunedFor = n
		l.rebuild(now, scale, 1<<bits.Len(uint(n*span/2)/64))
	}
	l.Trim()
	l.term, l.reviewed = shortestTerm+l.size, now
	l.untilReview = l.term
}

// Rewind readies a list that has no live event for a clock that starts again from 0.
func (l *List[O]) Rewind() {
	l.rebuild(0, 0, len(l.ring))
	l.untilReview, l.reviewed = l.term, 0
}

// Trim lets go of the many spare events that a burst, such as a crowd's start, has left.
func (l *List[O]) Trim() {
	if l.Made > 1<<16+4*l.size {
		for l.Made = l.size; l.Free != nil; {
			l.Free.Next, l.Free = nil, l.Free.Next // or one stale link would keep them all
		}
	}
}

// rebuild sorts all live events into a new calendar that starts at now.
func (l *List[O]) rebuild(now, scale float64, sectors int) {
	l.fileNewest()
	var all *Event[O]
	keep := func(ev *Event[O]) {
		if ev.Kind == Cancelled {
			l.Put(ev)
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
	for _, entry := range l.spill {
		keep(entry.ev)
	}
	for i := range l.ring {
		for s := &l.ring[i]; s.filled != 0; s.filled &= s.filled - 1 {
			bucket := &s.buckets[bits.TrailingZeros64(s.filled)]
			keepList(*bucket)
			*bucket = nil
		}
	}
	// Keeping a ring that is somewhat too long spares the steady state any allocation.
	if sectors > len(l.ring) || sectors < len(l.ring)/8 {
		l.ring = make([]Sector[O], sectors)
	}
	if l.spill = l.spill[:0]; cap(l.spill) > 1<<16 && scale != l.scale {
		l.spill = nil
	}
	l.Front, l.size, l.dead, l.inRing = nil, l.Len(), 0, 0
	l.newestKey, l.spillKey = Never, Never
	l.origin, l.scale, l.Ringless = now, scale, scale == 0
	l.next, l.span, l.warmed = firstBucket+1, uint64(64*len(l.ring)), 0
	for all != nil {
		ev := all
		all = ev.Next
		l.File(ev)
	}
}
