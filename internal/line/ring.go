package line

// A Ring is a queue that only ever goes by arrival, and so needs no nodes. The zero Ring is empty.
type Ring[T any] struct {
	slots      []T // as many as a power of two
	head, tail int // how many have left, and come
}

// Len returns the number of values.
func (r *Ring[T]) Len() int { return r.tail - r.head }

// Full reports whether Grow must come before Push.
func (r *Ring[T]) Full() bool { return r.tail-r.head == len(r.slots) }

// Grow doubles the room of a full ring.
func (r *Ring[T]) Grow() {
	slots, n := make([]T, max(4, 2*len(r.slots))), r.Len()
	for i := range n {
		slots[i] = r.Pop()
	}
	r.slots, r.head, r.tail = slots, 0, n
}

// Push adds v at the back.
func (r *Ring[T]) Push(v T) {
	r.slots[r.tail&(len(r.slots)-1)] = v
	r.tail++
}

// Pop removes the first value. There must be one.
func (r *Ring[T]) Pop() (v T) {
	slot := &r.slots[r.head&(len(r.slots)-1)]
	v, *slot = *slot, v
	r.head++
	return v
}
