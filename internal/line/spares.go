package line

// Spares recycles nodes. They come in slabs, so that a long line stays dense and a
// process seldom calls the allocator, which would grow its stack.
type Spares[T any] struct {
	free *Node[T]
	slab int
}

// Get returns a node, whose fields hold whatever they last did.
func (s *Spares[T]) Get() *Node[T] {
	s.Reserve()
	return s.Pop()
}

// Reserve makes sure that there is a spare node.
func (s *Spares[T]) Reserve() {
	if s.free == nil {
		s.grow()
	}
}

// Empty reports whether there is no spare node.
func (s *Spares[T]) Empty() bool { return s.free == nil }

// Pop is Get when there is a spare node. Unlike Get, it inlines.
func (s *Spares[T]) Pop() (n *Node[T]) {
	n, s.free = s.free, s.free.next
	return n
}

// Put takes back a node that is in no line.
func (s *Spares[T]) Put(n *Node[T]) { n.next, s.free = s.free, n }

//go:noinline
func (s *Spares[T]) grow() {
	nodes := Slab[Node[T]](&s.slab)
	for i := len(nodes) - 1; i >= 0; i-- {
		s.Put(&nodes[i])
	}
}

// Slab allocates twice as many values as the last time, up to a limit.
func Slab[T any](size *int) []T {
	*size = min(max(2, 2**size), 4096)
	return make([]T, *size)
}
