package line

import "slices"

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

// Pop is Get after a Reserve. Unlike Get, the two inline.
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

// A Reserve recycles values that have no link to spare, and knows all that it has made.
type Reserve[T any] struct {
	Free  []*T
	fresh []T
	slabs [][]T
	slab  int
}

// Grow adds a zero value to Free, and returns it.
func (s *Reserve[T]) Grow() *T {
	if len(s.fresh) == 0 {
		s.fresh = Slab[T](&s.slab)
		s.slabs = append(s.slabs, s.fresh)
	}
	s.Free, s.fresh = append(s.Free, &s.fresh[0]), s.fresh[1:]
	return s.Free[len(s.Free)-1]
}

// Pop takes the last of Free.
func (s *Reserve[T]) Pop() *T {
	v := s.Free[len(s.Free)-1]
	s.Free = s.Free[:len(s.Free)-1]
	return v
}

// All yields every value, in use or not, in the order made.
func (s *Reserve[T]) All(yield func(*T) bool) {
	for _, slab := range s.slabs {
		for i := range slab {
			if !yield(&slab[i]) {
				return
			}
		}
	}
}

// Slab allocates twice as many values as the last time, up to a limit.
func Slab[T any](size *int) []T {
	*size = min(max(2, 2**size), 4096)
	return make([]T, *size)
}

// Without removes one x from list. That is mostly the last, which needs no search.
func Without[T comparable](list []T, x T) []T {
	if last := len(list) - 1; last >= 0 && list[last] == x {
		list[last] = *new(T)
		return list[:last]
	}
	if i := slices.Index(list, x); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
