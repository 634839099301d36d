package compiled

import "reflect"

// Entries is a range loop's place in a map, which it can keep across a wait.
type Entries[K comparable, V any] struct {
	Key   K
	Value V
	place reflect.MapIter
}

// Range returns the place before the first entry of m.
func Range[M ~map[K]V, K comparable, V any](m M) *Entries[K, V] {
	e := new(Entries[K, V])
	e.place.Reset(reflect.ValueOf(m))
	return e
}

// Next moves to the next entry, and reports whether there is one.
func (e *Entries[K, V]) Next() bool {
	if !e.place.Next() {
		return false
	}
	reflect.ValueOf(&e.Key).Elem().SetIterKey(&e.place)
	reflect.ValueOf(&e.Value).Elem().SetIterValue(&e.place)
	return true
}
