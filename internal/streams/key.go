// Package streams gives a simulation its random streams. Each follows from the seed, the
// replication and names alone, so that scenarios meet the same luck.
package streams

// Golden is 2⁶⁴ over the golden ratio, which spreads consecutive numbers widely.
const Golden = 0x9e3779b97f4a7c15

// Mix is the SplitMix64 finaliser (Steele, Lea and Flood, 2014).
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Key stands for a family of streams. Changing how keys are made changes every user's
// results; golden sequences guard it.
type Key struct{ hi, lo uint64 }

// A Domain keeps families apart, so that a stream and an entity may share a name.
type Domain uint64

// The domains.
const (
	named Domain = iota + 1
	Entities
	Sources
	components
	futures
)

// With returns the key that follows from k and a word.
func (k Key) With(word uint64) Key {
	hi := Mix(k.hi + Golden + word)
	return Key{hi, Mix(k.lo + Golden ^ hi)}
}

// WithKey returns the key that follows from two.
func (k Key) WithKey(other Key) Key { return k.With(other.hi) }

func (k Key) named(name string) Key {
	for i := range len(name) {
		k = k.With(uint64(name[i]))
	}
	return k
}

// State returns the generator's state for the member with the given ordinal.
func (k Key) State(ordinal int) (hi, lo uint64) {
	step := uint64(ordinal) * Golden
	return Mix(k.hi + step), Mix(k.lo + step)
}

// Hash returns a number that depends on the name alone.
func Hash(name string) uint32 { return uint32(Key{}.named(name).hi) }
