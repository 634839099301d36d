// Package descent is what an entity has from its origin: a parent's attributes, and a random
// stream that follows from who it is, and not from what others have drawn.
package descent

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/random"
)

// LastingStream returns e's stream, moved to where it can outlive the entity.
func LastingStream(e *kernel.Entity) *random.Stream {
	x := e.More()
	if x.Stream == nil {
		x.Stream = new(*e.Stream())
		*e.Stream() = *random.NewStream(x.Stream)
		k, ordinal := origin(e)
		e.Sim().Streams().Adopt(x.Stream, k, ordinal)
	}
	return x.Stream
}

// Inherit gives a new entity its parent's attributes, and a stream that follows from who its parent is.
func Inherit(e *kernel.Entity, parent *kernel.Process) {
	from := parent.Entity()
	if all := from.Attributes(); all != nil {
		e.More().Attributes = all.Share()
	}
	if !from.Alive() {
		return
	}
	l, own := &from.More().Lineage, &e.More().Lineage
	if !l.Known {
		l.Key, l.Known = from.Kind().Key.With(uint64(parent.Ordinal())), true
	}
	own.Key, own.Known = l.Child(e.Kind().Index(), e.Kind().Key), true
	e.Stream().Seed(own.Key.State(0))
}

// origin returns what tells e's stream from all others.
func origin(e *kernel.Entity) (k streams.Key, ordinal int) {
	switch {
	case e.Process() == nil: // it stands for those that have ended
		return e.Kind().Key.With(0), 0
	case e.Extras() != nil && e.Extras().Lineage.Known:
		return e.Extras().Lineage.Key, 0
	}
	return e.Kind().Key, e.Process().Ordinal()
}

// Branch seeds every stream afresh.
func Branch(s *kernel.Sim) {
	s.Streams().Branch()
	reseed := func(e *kernel.Entity) {
		x := e.Extras()
		if x != nil {
			x.Lineage.Key = s.Streams().AfterBranch(x.Lineage.Key)
		}
		if x == nil || x.Stream == nil {
			k, ordinal := origin(e)
			e.Stream().Seed(k.State(ordinal))
		}
	}
	for _, k := range s.Kinds() {
		if k.Key = s.Streams().AfterBranch(k.Key); k.Ghost != nil {
			reseed(k.Ghost)
		}
	}
	for e := range s.Entities() {
		reseed(e)
	}
}
