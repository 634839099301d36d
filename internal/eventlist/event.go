// Package eventlist orders events: those to come by their times, and those that are due
// by their ranks. It knows nothing of what they do. O is the type of their owners.
package eventlist

import (
	"math"

	"github.com/tocher-sim/tocher/internal/line"
)

// An Event is one entry of the event list or of an agenda. Events are recycled.
type Event[O any] struct {
	Key   uint64 // on the event list the time, on an agenda the priority's rank
	Seq   uint64 // breaks ties, and tells one use of the event from the next
	Next  *Event[O]
	Owner *O
	Call  func()
	Arg   int // the priority of a call, or the index of the owner's case
	Kind  Kind
	Place Place
}

// Kind says what an event does. The list's user numbers the kinds.
type Kind uint8

const (
	Cancelled Kind = 0  // the event is free, or is to be passed over
	Unusual   Kind = 16 // this kind and those above it need more than their time to have come
)

// Place is where an event is filed.
type Place uint8

// The places.
const (
	InFuture Place = iota
	InReady
	InLate
	Nowhere // its time is infinite
)

// TimeKey returns the key of a time. Times are never negative, so their bits sort as they do.
func TimeKey(t float64) uint64 { return math.Float64bits(t) }

// Time returns the time of an event that is on the list.
func (ev *Event[O]) Time() float64 { return math.Float64frombits(ev.Key) }

// Never is the key of an infinite time.
const Never = 0x7ff << 52

func (ev *Event[O]) before(other *Event[O]) bool {
	return ev.Key < other.Key || ev.Key == other.Key && ev.Seq < other.Seq
}

// Spares recycles events. It is line.Spares, for a smaller node.
type Spares[O any] struct {
	Free *Event[O]
	slab int
	Made int
}

// Reserve makes sure that an event is free.
func (p *Spares[O]) Reserve() {
	if p.Free == nil {
		p.grow()
	}
}

// Get returns an event, whose fields hold whatever they last did.
func (p *Spares[O]) Get() (ev *Event[O]) {
	p.Reserve()
	ev, p.Free = p.Free, p.Free.Next
	return ev
}

// Put takes back an event that is filed nowhere.
func (p *Spares[O]) Put(ev *Event[O]) {
	ev.Kind, ev.Next, p.Free = Cancelled, p.Free, ev
}

//go:noinline
func (p *Spares[O]) grow() {
	events := line.Slab[Event[O]](&p.slab)
	p.Made += len(events)
	for i := len(events) - 1; i >= 0; i-- {
		p.Put(&events[i])
	}
}
