// Package line is the ordered list behind every waiting line, holder list and
// queue of items.
//
// It is a doubly linked list, so that joining at either end and leaving cost
// O(1). The first search that has to walk far builds an index, which lasts until the
// line is next empty. It is a list of ranks while that will do, and then a treap,
// which keeps every operation within O(log n).
package line

import (
	"cmp"
	"math"
)

// Node is a place in a line. Lines are ordered by Key, then by Seq, and no two
// nodes of one line may be equal in both. Neither may change while the node is in
// a line, nor may Size if the line is searched by it.
type Node[T any] struct {
	prev, next *Node[T]
	Key        uint64
	Seq        int64
	Size       int // what [Line.NextAtMost] compares
	Value      T
}

// Next returns the node behind n, or nil.
func (n *Node[T]) Next() *Node[T] { return n.next }

// Previous returns the node ahead of n, or nil.
func (n *Node[T]) Previous() *Node[T] { return n.prev }

// Before reports whether n goes ahead of m.
func (n *Node[T]) Before(m *Node[T]) bool {
	return n.Key < m.Key || n.Key == m.Key && n.Seq < m.Seq
}

// Compare orders two nodes of one line.
func Compare[T any](a, b *Node[T]) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Seq, b.Seq))
}

// Line is an ordered list of nodes. The zero Line is empty.
type Line[T any] struct {
	first, last *Node[T]
	len         int
	lastKey     uint64 // no node has a larger Key
	indexed     bool   // by ranks or by index
	ranks       ranks[T]
	index       index[T]
}

// longWalk is how many nodes a search visits before an index is cheaper.
const longWalk = 24

// Len returns the number of nodes.
func (l *Line[T]) Len() int { return l.len }

// First returns the head of the line, or nil.
func (l *Line[T]) First() *Node[T] { return l.first }

// Last returns the tail of the line, or nil.
func (l *Line[T]) Last() *Node[T] { return l.last }

// Nodes returns the nodes in order, for a loop that changes the line.
func (l *Line[T]) Nodes() []*Node[T] {
	nodes := make([]*Node[T], 0, l.len)
	for n := l.first; n != nil; n = n.next {
		nodes = append(nodes, n)
	}
	return nodes
}

// Push is Insert for a node that GoesLast. Unlike Insert it inlines.
func (l *Line[T]) Push(n *Node[T]) {
	last := l.last
	if n.prev, n.next, l.last = last, nil, n; last == nil {
		l.first = n
	} else {
		last.next = n
	}
	l.len++
}

// GoesLast reports whether it is plain that a node with the key, and a Seq above all
// others, goes last in a line with no index.
func (l *Line[T]) GoesLast(key uint64) bool { return key == l.lastKey && !l.indexed }

// Insert puts n in its place.
func (l *Line[T]) Insert(n *Node[T]) {
	prev := l.last
	if prev != nil && n.Before(prev) {
		prev = l.ahead(n)
	}
	var next *Node[T]
	if prev == nil {
		next, l.first = l.first, n
	} else {
		next, prev.next = prev.next, n
	}
	if n.prev, n.next = prev, next; next == nil {
		l.last = n
	} else {
		next.prev = n
	}
	l.len++
	if l.lastKey = l.last.Key; l.index.root != nil {
		l.index.add(n)
	} else if l.indexed && !l.ranks.add(n) {
		l.buildIndex()
	}
}

// ahead finds the node that n goes directly behind, or nil.
func (l *Line[T]) ahead(n *Node[T]) *Node[T] {
	if n.Before(l.first) {
		return nil
	}
	if !l.indexed {
		for m, steps := l.last, 0; steps < longWalk; m, steps = m.prev, steps+1 {
			if m.Before(n) {
				return m
			}
		}
		l.buildRanks()
	}
	if l.index.root == nil {
		if m := l.ranks.lastBefore(n); m != nil && n.Before(m.next) {
			return m
		}
		l.buildIndex()
	}
	return l.index.lastBefore(n)
}

// Remove takes n, which must be in the line, out of it.
func (l *Line[T]) Remove(n *Node[T]) {
	if l.Unlink(n); l.indexed {
		if l.indexed = l.len > 0; l.index.root != nil {
			l.index.remove(n)
		} else {
			l.ranks.remove(n)
		}
	}
	n.prev, n.next = nil, nil // or whoever keeps n would keep all that come after it
}

// Indexed reports whether a long search has built an index.
func (l *Line[T]) Indexed() bool { return l.indexed }

// Unlink is Remove for a line that is not Indexed, and a node that will be used again.
// Unlike Remove it inlines.
func (l *Line[T]) Unlink(n *Node[T]) {
	prev, next := n.prev, n.next
	if prev == nil {
		l.first = next
	} else {
		prev.next = next
	}
	if next == nil {
		l.last = prev
	} else {
		next.prev = prev
	}
	l.len--
}

// Rekey moves n to where the key puts it. It keeps its Seq.
func (l *Line[T]) Rekey(n *Node[T], key uint64) {
	l.Remove(n)
	n.Key = key
	l.Insert(n)
}

// NextAtMost returns the first node behind n whose Size is at most size, or nil.
func (l *Line[T]) NextAtMost(n *Node[T], size int) *Node[T] {
	if l.index.root == nil {
		for range longWalk {
			if n = n.next; n == nil || n.Size <= size {
				return n
			}
		}
		l.buildIndex()
	}
	return l.index.root.firstAfter(n, size)
}

func (l *Line[T]) buildRanks() {
	l.indexed = true
	for n := l.first; n != nil; n = n.next {
		if !l.ranks.add(n) {
			l.buildIndex()
			return
		}
	}
}

func (l *Line[T]) buildIndex() {
	l.indexed, l.ranks = true, l.ranks[:0]
	for n := l.first; n != nil; n = n.next {
		l.index.add(n)
	}
}

// Ascending returns a key that puts smaller integers first.
func Ascending(n int) uint64 { return uint64(n) ^ 1<<63 }

// Descending returns a key that puts larger integers first.
func Descending(n int) uint64 { return ^Ascending(n) }

// Real returns a key that puts smaller numbers first.
func Real(x float64) uint64 {
	if x < 0 {
		return ^math.Float64bits(x)
	}
	return math.Float64bits(x) | 1<<63
}
