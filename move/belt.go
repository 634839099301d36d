package move

import (
	"iter"
	"math"

	"github.com/tocher-sim/tocher/wait"
)

// A belt is where a conveyor's items are. It moves none of them. Each has the time at which
// it started, on a clock that runs only while the belt does, and its position follows from
// that and from the head's. So the work for one item does not depend on how many there are.
// Distances are measured in the time that it takes to cover them.
type belt struct {
	trip, gap float64 // the length and the spacing
	capacity  int

	head, tail *traveller
	count      int
	arrived    bool // the head stands at the end

	running   bool
	lag       float64 // of the belt's clock behind the model's
	stoppedAt float64
}

// An item is a traveller's place on a belt.
type item struct {
	ahead, behind *traveller
	start         float64 // by the belt's clock; if it has been held up, as though it had got on later
	boarded       float64 // by the model's clock
	ride          wait.Request[stage]
	riding        bool // it waits in that request
	delivered     bool // its Ride has returned
}

// rounding is the relative error up to which two times or lengths are the same.
const rounding = 1e-14

func newBelt(length, speed, spacing float64) belt {
	b := belt{trip: length / speed, gap: spacing / speed, capacity: math.MaxInt, running: true}
	if places := math.Ceil(length / spacing * (1 - rounding)); places < math.MaxInt32 {
		b.capacity = int(places)
	}
	return b
}

// run starts or stops the belt's clock.
func (b *belt) run(running bool, now float64) {
	if b.running = running; running {
		b.lag = wait.Later(b.lag, wait.Between(b.stoppedAt, now))
	} else {
		b.stoppedAt = now
	}
}

// lastRun returns the latest time at which the belt ran.
func (b *belt) lastRun(now float64) float64 {
	if b.running {
		return now
	}
	return b.stoppedAt
}

func (b *belt) clock(now float64) float64 { return max(0, wait.Between(b.lag, b.lastRun(now))) }

// when returns the time at which the belt's clock will show t. That is now if it has,
// and infinite if the belt must be started first.
func (b *belt) when(t, now float64) float64 {
	switch at := wait.Later(t, b.lag); {
	case at <= b.lastRun(now)*(1+rounding):
		return now
	case b.running:
		return at
	}
	return math.Inf(1)
}

// nextArrival returns when the head will reach the end, as far as is known now.
func (b *belt) nextArrival(now float64) float64 {
	if b.head == nil || b.arrived {
		return math.Inf(1)
	}
	return b.when(wait.Later(b.head.start, b.trip), now)
}

// nextRoom returns when the tail will be a gap from the entry, as far as is known now.
func (b *belt) nextRoom(now float64) float64 {
	switch b.count {
	case 0:
		return now
	case b.capacity:
		return math.Inf(1)
	}
	return b.when(max(wait.Later(b.tail.start, b.gap), wait.Later(b.head.start, float64(b.count)*b.gap)), now)
}

// starts yields the items, head first, each with the start that would put it where it is
// now had nothing held it up.
func (b *belt) starts(now float64) iter.Seq2[*traveller, float64] {
	return func(yield func(*traveller, float64) bool) {
		earliest := b.headStart(now)
		for t := b.head; t != nil; t = t.behind {
			start := max(t.start, earliest)
			if earliest = wait.Later(start, b.gap); !yield(t, start) {
				return
			}
		}
	}
}

// headStart returns the start of an item that reaches the end just now, or 0 if none stands there.
func (b *belt) headStart(now float64) float64 {
	if !b.arrived {
		return 0
	}
	return wait.Between(b.trip, max(b.trip, b.clock(now)))
}

func (b *belt) add(t *traveller, now float64) {
	t.item = item{ahead: b.tail, start: b.clock(now), boarded: now}
	if b.tail == nil {
		b.head = t
	} else {
		b.tail.behind = t
	}
	b.tail = t
	b.count++
}

// remove takes t off. If items close up, those behind it must start from where they are, and not jump.
func (b *belt) remove(t *traveller, closeUp bool, now float64) {
	if closeUp && t.behind != nil {
		b.pinBehind(t, now)
	}
	if t.ahead == nil {
		b.head, b.arrived = t.behind, false
	} else {
		t.ahead.behind = t.behind
	}
	if t.behind == nil {
		b.tail = t.ahead
	} else {
		t.behind.ahead = t.ahead
	}
	t.ahead, t.behind = nil, nil
	b.count--
}

func (b *belt) pinBehind(gone *traveller, now float64) {
	if gone == b.head { // the rest are then reckoned from the new head
		next := gone.behind
		next.start = max(next.start, wait.Later(max(gone.start, b.headStart(now)), b.gap))
		return
	}
	for t, start := range b.starts(now) {
		t.start = start
	}
}
