package kernel

import (
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/random"
)

// Streams returns the simulation's random streams.
func (s *Sim) Streams() *streams.Set { return &s.streams }

// Stream returns the entity's own stream, for one draw: its successor reuses it.
func (p *Process) Stream() *random.Stream { return &p.e.stream }

// LastingStream returns the same stream, moved to where it can outlive the entity.
func (e *Entity) LastingStream() *random.Stream {
	x := e.More()
	if x.stream == nil {
		x.stream = new(e.stream)
		e.stream = *random.NewStream(x.stream)
		k, ordinal := e.origin()
		e.sim.streams.Adopt(x.stream, k, ordinal)
	}
	return x.stream
}

// inherit gives a new entity its parent's attributes, and a stream that follows from who its parent is.
func (e *Entity) inherit(parent *Process) {
	if all := parent.e.Attributes(); all != nil {
		e.More().attributes = all.Share()
	}
	if !parent.e.Alive() {
		return
	}
	l, own := &parent.e.More().lineage, &e.More().lineage
	if !l.Known {
		l.Key, l.Known = parent.e.kind.key.With(uint64(parent.ordinal)), true
	}
	own.Key, own.Known = l.Child(e.kind.index, e.kind.key), true
	e.stream.Seed(own.Key.State(0))
}

// origin returns what tells e's stream from all others.
func (e *Entity) origin() (k streams.Key, ordinal int) {
	switch {
	case e.handle == nil: // it stands for those that have ended
		return e.kind.key.With(0), 0
	case e.extras != nil && e.extras.lineage.Known:
		return e.extras.lineage.Key, 0
	}
	return e.kind.key, e.handle.ordinal
}

// Branch seeds every stream afresh.
func (s *Sim) Branch() {
	s.streams.Branch()
	reseed := func(e *Entity) {
		x := e.extras
		if x != nil {
			x.lineage.Key = s.streams.AfterBranch(x.lineage.Key)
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
