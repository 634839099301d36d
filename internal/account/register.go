package account

// A register is a map that keeps its order, and is quick while it is small.
type register[K comparable, V any] struct {
	entries []registered[K, V]
	index   map[K]*V
}

type registered[K comparable, V any] struct {
	key   K
	value *V
}

// at returns the value for key, which is zero at first.
func (r *register[K, V]) at(key K) *V {
	const few = 8
	for _, e := range r.entries[:min(few, len(r.entries))] {
		if e.key == key {
			return e.value
		}
	}
	if v := r.index[key]; v != nil {
		return v
	}
	v := new(V)
	if r.entries = append(r.entries, registered[K, V]{key, v}); len(r.entries) > few {
		if r.index == nil {
			r.index = map[K]*V{}
		}
		r.index[key] = v
	}
	return v
}
