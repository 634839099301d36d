package kernel

import (
	"slices"
	"weak"

	"github.com/tocher-sim/tocher/random"
)

// A run that branches draws the numbers of replication 0 until Branch is called. From then on
// each stream has its replication's own, which still follow from its name alone.

type branching struct {
	branched bool
	origins  []origin // the streams that are not inside an entity, until the branch
}

// An origin says how a stream was seeded. It does not keep the stream alive.
type origin struct {
	stream  weak.Pointer[random.Stream]
	key     streamKey
	ordinal int
}

func (s *Sim) beforeBranch() bool { return s.config.Branches && !s.branched }

func (s *Sim) afterBranch(k streamKey) streamKey {
	return k.with(futureStreams).with(uint64(s.config.Replication))
}

func (s *Sim) noteOrigin(stream *random.Stream, k streamKey, ordinal int) {
	if len(s.origins) == cap(s.origins) {
		live := slices.DeleteFunc(s.origins, func(o origin) bool { return o.stream.Value() == nil })
		s.origins = slices.Grow(live, len(live))
	}
	s.origins = append(s.origins, origin{weak.Make(stream), k, ordinal})
}

// origin returns what tells e's stream from all others.
func (e *Entity) origin() (k streamKey, ordinal int) {
	switch {
	case e.handle == nil: // it stands for those that have ended
		return e.kind.key.with(0), 0
	case e.extras != nil && e.extras.lineage.known:
		return e.extras.lineage.key, 0
	}
	return e.kind.key, e.handle.ordinal
}

// Branch seeds every stream afresh.
func (s *Sim) Branch() {
	for _, o := range s.origins {
		if stream := o.stream.Value(); stream != nil {
			stream.Seed(s.afterBranch(o.key).state(o.ordinal))
		}
	}
	s.branched, s.origins = true, nil
	reseed := func(e *Entity) {
		x := e.extras
		if x != nil {
			x.lineage.key = s.afterBranch(x.lineage.key)
		}
		if x == nil || x.stream == nil {
			k, ordinal := e.origin()
			e.stream.Seed(k.state(ordinal))
		}
	}
	for _, k := range s.kinds {
		if k.key = s.afterBranch(k.key); k.ghost != nil {
			reseed(k.ghost)
		}
	}
	for e := range s.Entities() {
		reseed(e)
	}
}
