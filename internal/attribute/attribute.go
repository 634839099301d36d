// Package attribute keeps the values that an entity carries.
package attribute

import "slices"

// A Key identifies an attribute by its address.
type Key struct{ _ byte }

// A List is one entity's values, or those that relatives share until one of them sets any. The nil List is empty.
type List struct {
	entries []entry
	room    [1]entry // which spares most lists an allocation
	shared  bool
}

type entry struct {
	key   *Key
	value any
}

// Get returns the value for key, or nil.
func (l *List) Get(key *Key) any {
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
func (l *List) With(key *Key, value any) *List {
	if l == nil || l.shared {
		own := new(List)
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
func (l *List) Share() *List {
	l.shared = true
	return l
}

// Shared reports whether Share has been called.
func (l *List) Shared() bool { return l.shared }
