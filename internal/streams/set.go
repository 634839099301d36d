package streams

import (
	"math/rand/v2"
	"slices"
	"weak"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/random"
)

// Set is the streams of one simulation. One that branches draws the numbers of
// replication 0 until Branch is called, and from then on its own replication's.
type Set struct {
	seed               uint64
	replication        int
	branches, branched bool

	named   map[string]*random.Stream
	owned   map[[2]string]int // how many have asked for each stream of a component
	origins []origin          // of the streams that Branch is to seed again
	detour  guard.Detour      // of all its streams
	refusal *rand.Rand        // where that leads while they are locked
}

// An origin says how a stream was seeded. It does not keep the stream alive.
type origin struct {
	stream  weak.Pointer[random.Stream]
	key     Key
	ordinal int
}

// Init readies the set.
func (s *Set) Init(seed uint64, replication int, branches bool) {
	s.seed, s.replication, s.branches = seed, replication, branches
	s.detour.Shared, s.refusal = true, rand.New(&s.detour)
}

// Lock makes a draw from any of the streams misuse, or allows it again.
func (s *Set) Lock(locked bool) {
	if s.detour.Source = nil; locked {
		s.detour.Source = s.refusal
	}
}

// Key returns the key of the streams that have the given name.
func (s *Set) Key(domain Domain, name string) Key {
	replication := s.replication
	if s.branches {
		replication = 0
	}
	k := Key{}.With(s.seed).With(uint64(replication)).With(uint64(domain)).named(name)
	if s.branched {
		return s.AfterBranch(k)
	}
	return k
}

// Blank returns a stream of the set that has yet to be seeded.
func (s *Set) Blank() random.Stream { return *random.NewStream(&s.detour) }

// New returns the stream of the family k that has the given ordinal, from its start.
func (s *Set) New(k Key, ordinal int) *random.Stream {
	stream := s.Blank()
	stream.Seed(k.State(ordinal))
	s.Adopt(&stream, k, ordinal)
	return &stream
}

// Named returns the stream with the given name.
func (s *Set) Named(name string) *random.Stream {
	if s.named[name] == nil {
		if s.named == nil {
			s.named = map[string]*random.Stream{}
		}
		s.named[name] = s.New(s.Key(named, name), 0)
	}
	return s.named[name]
}

// Own returns a new stream for a component, such as a resource's breakdowns. It also depends
// on how many have asked with the same two names.
func (s *Set) Own(component, purpose string) *random.Stream {
	if s.owned == nil {
		s.owned = map[[2]string]int{}
	}
	name := [2]string{component, purpose}
	s.owned[name]++
	return s.Component(component, purpose, s.owned[name]-1)
}

// Component is the Own stream of the given ordinal, from its start.
func (s *Set) Component(component, purpose string, ordinal int) *random.Stream {
	return s.New(s.Key(components, component).With(0).named(purpose), ordinal)
}

// Adopt has Branch, if that is still to come, seed a stream that began as the given one.
func (s *Set) Adopt(stream *random.Stream, k Key, ordinal int) {
	if !s.branches || s.branched {
		return
	}
	if len(s.origins) == cap(s.origins) {
		live := slices.DeleteFunc(s.origins, func(o origin) bool { return o.stream.Value() == nil })
		s.origins = slices.Grow(live, len(live))
	}
	s.origins = append(s.origins, origin{weak.Make(stream), k, ordinal})
}

// AfterBranch returns what a key becomes at the branch.
func (s *Set) AfterBranch(k Key) Key { return k.With(uint64(futures)).With(uint64(s.replication)) }

// Branch seeds afresh every stream that the set has made or adopted.
func (s *Set) Branch() {
	for _, o := range s.origins {
		if stream := o.stream.Value(); stream != nil {
			stream.Seed(s.AfterBranch(o.key).State(o.ordinal))
		}
	}
	s.branched, s.origins = true, nil
}
