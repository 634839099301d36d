// Package attribute keeps the values that an entity carries.
package attribute

import "slices"

// A Key identifies an attribute by its address.
type Key struct{ _ byte }

// A List is one entity's values, or those that relatives share until one of them sets any. The nil List is empty.
type List[G any] struct {
	Ghost   *G // stands for those who have ended with the list
	entries []entry
	room    [1]entry // which spares most lists an allocation
	shared  bool
}

type entry struct {
	key   *Key
	value any
}

// Get returns the value for key, or nil.
func (l *List[G]) Get(key *Key) any {
	if l != nil {
		for _, e := range l.entries {
			if e.key == key {
				return e.value
			}
		}
	}
	return nil
}

// With returns the list with a value for key. That is l itself unless l is nil or shared.
func (l *List[G]) With(key *Key, value any) *List[G] {
	if l == nil || l.shared {
		own := new(List[G])
		if own.entries = own.room[:0]; l != nil {
			own.entries = append(own.entries, l.entries...)
		}
		l = own
	}
	if i := slices.IndexFunc(l.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		l.entries[i].value = value
	} else if l.entries = append(l.entries, entry{key, value}); len(l.entries) > len(l.room) {
		clear(l.room[:]) // or it would keep its old value alive
	}
	return l
}

// Share returns l for another entity to have too.
func (l *List[G]) Share() *List[G] {
	l.shared = true
	return l
}

// Touch reads the list, to bring it into the cache. Its result means nothing.
func (l *List[G]) Touch() bool { return l != nil && l.shared }
