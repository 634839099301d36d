package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/line"
)

// An event is one entry of the event list or of an agenda. Events are recycled.
type event struct {
	key   uint64 // on the event list the time, on an agenda the priority's rank
	seq   uint64 // breaks ties, and tells one use of the event from the next
	next  *event
	owner *Entity
	call  func()
	arg   int // the priority of a call, or the index of the owner's case
	kind  eventKind
	place place
}

type eventKind uint8

const (
	cancelled  eventKind = iota
	elapse               // the owner's Advance or work ends
	resume               // the owner starts, or goes on after a wait
	callback             // a modeller's function, which runs on the root
	activation           // the start of an activity, which runs on the root
	chore                // a library function, which may run on any goroutine
	routine              // a chore that does not by itself keep a run going
	timeout              // the owner's patience runs out
	lateChore            // a chore that waits for the end of its instant
)

// ordinary reports whether an event of this kind runs as soon as its time has come.
func (k eventKind) ordinary() bool { return k-elapse <= chore-elapse }

type place uint8

const (
	inFuture place = iota
	inReady
	inLate
	nowhere // its time is infinite
)

// Times are never negative, so their bits sort as they do.
func timeKey(t float64) uint64  { return math.Float64bits(t) }
func (ev *event) time() float64 { return math.Float64frombits(ev.key) }

// never is the key of an infinite time.
const never = 0x7ff << 52

func (ev *event) before(other *event) bool {
	return ev.key < other.key || ev.key == other.key && ev.seq < other.seq
}

func (ev *event) priority() int {
	if ev.owner != nil {
		return ev.owner.priority
	}
	return ev.arg
}

// eventPool recycles events. It is line.Spares, for a smaller node.
type eventPool struct {
	free *event
	slab int
	made int
}

// reserve makes sure that an event is free.
func (p *eventPool) reserve() {
	if p.free == nil {
		p.grow()
	}
}

func (p *eventPool) get() (ev *event) {
	p.reserve()
	ev, p.free = p.free, p.free.next
	return ev
}

func (p *eventPool) put(ev *event) {
	ev.kind, ev.next, p.free = cancelled, p.free, ev
}

//go:noinline
func (p *eventPool) grow() {
	events := line.Slab[event](&p.slab)
	p.made += len(events)
	for i := len(events) - 1; i >= 0; i-- {
		p.put(&events[i])
	}
}

// trim lets go of the many events that a burst, such as a crowd's start, has left.
func (p *eventPool) trim(inUse int) {
	if p.made > 1<<16+4*inUse {
		for p.made = inUse; p.free != nil; {
			p.free.next, p.free = nil, p.free.next // or one stale link would keep them all
		}
	}
}
