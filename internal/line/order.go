package line

import (
	"math"

	"github.com/tocher-sim/tocher/random"
)

// Rule is a discipline for a line. Equals always go by arrival.
type Rule uint8

// The rules, which wait.Order numbers alike.
const (
	ByPriority Rule = iota
	FIFO
	LIFO
	AtRandom
	SmallestFirst
	ByKey // the smallest first, of a number that the line's owner works out
)

// Order gives the members of a line their places.
type Order struct {
	Rule   Rule
	Stream *random.Stream // for AtRandom
	served uint64
}

// Place returns the Key and Seq of a newcomer, whose ticket is larger than any before.
// Under ByKey, the caller then sets the Key.
func (o *Order) Place(priority, size int, ticket int64) (key uint64, seq int64) {
	switch o.Rule {
	case ByPriority:
		return Descending(priority), ticket
	case LIFO:
		return 0, -ticket
	case AtRandom:
		return o.draw(), ticket
	case SmallestFirst:
		return Ascending(size), ticket
	}
	return 0, ticket
}

// draw returns an exponential key past the last one served. Such keys have no memory,
// so each member is as likely to be next, however long it has waited.
func (o *Order) draw() uint64 {
	return math.Float64bits(math.Float64frombits(o.served) - math.Log1p(-o.Stream.Float64()))
}

// Drawn tells a random order that n has been served and has left l. Those that n
// overtook draw again, or they would go ahead of every newcomer.
func (l *Line[T]) Drawn(o *Order, n *Node[T]) {
	o.served = n.Key
	for head := l.first; head != nil && head.Key < n.Key; head = l.first {
		l.Rekey(head, o.draw())
	}
}
