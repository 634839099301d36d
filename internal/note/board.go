package note

import "slices"

// A Board is those who listen to notes of type N. The zero Board has nobody.
type Board[N any] struct {
	Topics    Topics // all that anyone wants
	listeners []*listener[N]
	closed    bool
}

type listener[N any] struct {
	topics Topics
	hear   func(*N)
}

// Listen has hear called with every note of the topics, until stop is called.
func (b *Board[N]) Listen(topics Topics, hear func(*N)) (stop func()) {
	l := &listener[N]{topics, hear}
	b.set(append(slices.Clip(b.listeners), l))
	return func() {
		b.set(slices.DeleteFunc(slices.Clone(b.listeners), func(other *listener[N]) bool { return other == l }))
	}
}

// set takes a new slice, since the old one may be being told of a note.
func (b *Board[N]) set(listeners []*listener[N]) {
	b.listeners, b.Topics = listeners, 0
	for _, l := range listeners {
		if !b.closed {
			b.Topics |= l.topics
		}
	}
}

// Close leaves no topic wanted, for good.
func (b *Board[N]) Close() { b.closed, b.Topics = true, 0 }

// Tell passes a note to those who listen to one of the topics.
func (b *Board[N]) Tell(topics Topics, n *N) {
	for _, l := range b.listeners {
		if l.topics&topics != 0 {
			l.hear(n)
		}
	}
}
