package kernel

import (
	"math/rand/v2"
	"slices"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/random"
)

type streams struct {
	named   map[string]*random.Stream
	owned   map[componentName]int // how many have asked for each stream of a component
	detour  guard.Detour          // of all the simulation's streams
	refusal *rand.Rand            // where it leads while a condition is tested
}

const golden = 0x9e3779b97f4a7c15

// mix is the SplitMix64 finaliser (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A streamKey stands for a family of streams. Changing how keys are made
// changes every user's results; golden sequences guard it.
type streamKey struct{ hi, lo uint64 }

// The families are apart, so that a stream and an entity may share a name.
const (
	namedStreams = iota + 1
	entityStreams
	sourceStreams
	componentStreams
	futureStreams
)

func (k streamKey) with(word uint64) streamKey {
	hi := mix(k.hi + golden + word)
	return streamKey{hi, mix(k.lo + golden ^ hi)}
}

func (k streamKey) named(name string) streamKey {
	for i := range len(name) {
		k = k.with(uint64(name[i]))
	}
	return k
}

func (s *Sim) key(family uint64, name string) streamKey {
	replication := s.config.Replication
	if s.config.Branches {
		replication = 0
	}
	k := streamKey{}.with(s.config.Seed).with(uint64(replication)).with(family).named(name)
	if s.branched {
		return s.afterBranch(k)
	}
	return k
}

// state returns the generator's state for the member with the given ordinal.
func (k streamKey) state(ordinal int) (hi, lo uint64) {
	step := uint64(ordinal) * golden
	return mix(k.hi + step), mix(k.lo + step)
}

// blankStream returns a stream that has yet to be seeded, and that a condition cannot draw from.
func (s *Sim) blankStream() random.Stream { return *random.NewStream(&s.detour) }

func (s *Sim) newStream(k streamKey, ordinal int) *random.Stream {
	stream := s.blankStream()
	stream.Seed(k.state(ordinal))
	if s.beforeBranch() {
		s.noteOrigin(&stream, k, ordinal)
	}
	return &stream
}

// Stream returns the stream with the given name.
func (s *Sim) Stream(name string) *random.Stream {
	if s.named[name] == nil {
		if s.named == nil {
			s.named = map[string]*random.Stream{}
		}
		s.named[name] = s.newStream(s.key(namedStreams, name), 0)
	}
	return s.named[name]
}

// OwnStream returns a new stream for a component, such as a resource's breakdowns. It depends
// on the seed, the replication, the two names, and how many have asked with the same names.
func (s *Sim) OwnStream(component, purpose string) *random.Stream {
	if s.owned == nil {
		s.owned = map[componentName]int{}
	}
	name := componentName{component, purpose}
	s.owned[name]++
	return s.ComponentStream(component, purpose, s.owned[name]-1)
}

// ComponentStream is the OwnStream of the given ordinal, from its start.
func (s *Sim) ComponentStream(component, purpose string, ordinal int) *random.Stream {
	return s.newStream(s.key(componentStreams, component).with(0).named(purpose), ordinal)
}

// Stream returns the entity's own stream, for one draw: its successor reuses it.
func (p *Process) Stream() *random.Stream { return &p.e.stream }

// LastingStream returns the same stream, moved to where it can outlive the entity.
func (e *Entity) LastingStream() *random.Stream {
	x := e.more()
	if x.stream == nil {
		x.stream = new(e.stream)
		e.stream = *random.NewStream(x.stream)
		if e.sim.beforeBranch() {
			k, ordinal := e.origin()
			e.sim.noteOrigin(x.stream, k, ordinal)
		}
	}
	return x.stream
}

// A lineage is what the streams of an entity's children follow from.
type lineage struct {
	key    streamKey
	known  bool
	broods []brood
}

// A brood counts the children of one name.
type brood struct {
	kind *Kind
	size int
}

// descendFrom seeds a child's stream from who its parent is, its own name, and its number
// among that parent's children of that name. What the parent has drawn makes no difference.
func (e *Entity) descendFrom(parent *Process) {
	if !parent.e.Alive() {
		return
	}
	l := &parent.e.more().lineage
	if !l.known {
		l.key, l.known = parent.e.kind.key.with(uint64(parent.ordinal)), true
	}
	i := slices.IndexFunc(l.broods, func(b brood) bool { return b.kind == e.kind })
	if i < 0 {
		i, l.broods = len(l.broods), append(l.broods, brood{kind: e.kind})
	}
	l.broods[i].size++
	key := l.key.with(e.kind.key.hi).with(uint64(l.broods[i].size))
	e.more().lineage = lineage{key: key, known: true}
	e.stream.Seed(key.state(0))
}
