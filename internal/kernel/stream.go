package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/random"
)

// Streams returns the simulation's random streams.
func (s *Sim) Streams() *streams.Set { return &s.streams }

// Stream returns the entity's own stream, for one draw: its successor reuses it.
func (p *Process) Stream() *random.Stream { return &p.e.stream }

// LastingStream returns the same stream, moved to where it can outlive the entity.
func (e *Entity) LastingStream() *random.Stream {
	x := e.more()
	if x.stream == nil {
		x.stream = new(e.stream)
		e.stream = *random.NewStream(x.stream)
		k, ordinal := e.origin()
		e.sim.streams.Adopt(x.stream, k, ordinal)
	}
	return x.stream
}

// A lineage is what the streams of an entity's children follow from.
type lineage struct {
	key    streams.Key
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
		l.key, l.known = parent.e.kind.key.With(uint64(parent.ordinal)), true
	}
	i := slices.IndexFunc(l.broods, func(b brood) bool { return b.kind == e.kind })
	if i < 0 {
		i, l.broods = len(l.broods), append(l.broods, brood{kind: e.kind})
	}
	l.broods[i].size++
	key := l.key.WithKey(e.kind.key).With(uint64(l.broods[i].size))
	e.more().lineage = lineage{key: key, known: true}
	e.stream.Seed(key.State(0))
}

// origin returns what tells e's stream from all others.
func (e *Entity) origin() (k streams.Key, ordinal int) {
	switch {
	case e.handle == nil: // it stands for those that have ended
		return e.kind.key.With(0), 0
	case e.extras != nil && e.extras.lineage.known:
		return e.extras.lineage.key, 0
	}
	return e.kind.key, e.handle.ordinal
}

// Branch seeds every stream afresh.
func (s *Sim) Branch() {
	s.streams.Branch()
	reseed := func(e *Entity) {
		x := e.extras
		if x != nil {
			x.lineage.key = s.streams.AfterBranch(x.lineage.key)
		}
		if x == nil || x.stream == nil {
			k, ordinal := e.origin()
			e.stream.Seed(k.State(ordinal))
		}
	}
	for _, k := range s.kinds {
		if k.key = s.streams.AfterBranch(k.key); k.ghost != nil {
			reseed(k.ghost)
		}
	}
	for e := range s.Entities() {
		reseed(e)
	}
}
