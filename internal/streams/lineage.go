package streams

import "slices"

// A Lineage is what the streams of an entity's children follow from.
type Lineage struct {
	Key    Key
	Known  bool // the Key has been set
	broods []brood
}

// A brood counts the children of one name.
type brood struct{ name, size int }

// Child returns the key of the next child, from the number and the key of its name.
// What the parent has drawn makes no difference.
func (l *Lineage) Child(name int, of Key) Key {
	i := slices.IndexFunc(l.broods, func(b brood) bool { return b.name == name })
	if i < 0 {
		i, l.broods = len(l.broods), append(l.broods, brood{name: name})
	}
	l.broods[i].size++
	return l.Key.WithKey(of).With(uint64(l.broods[i].size))
}

// Blank returns an empty lineage that takes over l's room.
func (l *Lineage) Blank() Lineage { return Lineage{broods: l.broods[:0]} }
