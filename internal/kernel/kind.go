package kernel

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/stats"
)

// A Kind is all the entities that share a name.
type Kind struct {
	sim     *Sim
	name    string
	account *account.Account
	Key     streams.Key
	id      uint32 // of the name alone, so that a seed shows only through what it changes
	index   int
	spawned int
	ghosts  int
	Ghost   *Entity      // stands for those that have ended
	ranked  *[16]*Entity // and for those that ended with a priority
	spares  any

	Present         integral.Step // the number of its entities over time
	Started, Killed int
	Lives           stats.Tally // the lengths of those that have finished
}

// KindOf returns the kind with the given name.
func (s *Sim) KindOf(name string) *Kind {
	if k := s.lastKind; k != nil && k.name == name {
		return k
	}
	k := s.byName[name]
	if k == nil {
		k = &Kind{sim: s, name: name, Key: s.streams.Key(streams.Entities, name), id: streams.Hash(name), account: s.OpenAccount("entity", name, "")}
		k.Present.Reset(s.statsSince)
		if k.account == &s.books.Elsewhere {
			k.account = new(account.Account)
		}
		k.account.Lives = func() int { return k.Lives.Count() + k.Killed + int(k.Present.Value()) }
		if s.Closed() {
			return k
		}
		if s.byName == nil {
			s.byName = map[string]*Kind{}
		}
		s.byName[name] = k
		k.index, s.kinds = len(s.kinds), append(s.kinds, k)
		s.Tell(note.Milestones, Note{Action: note.Added})
	}
	s.lastKind = k
	return k
}

// Kinds returns the kinds in the order made, which is that of their indexes.
func (s *Sim) Kinds() []*Kind { return s.kinds }

// Name returns the name of the kind's entities.
func (k *Kind) Name() string { return k.name }

// Index returns the kind's number in its simulation, from 0.
func (k *Kind) Index() int { return k.index }

// Account returns where the time that the kind's entities are blocked is booked.
func (k *Kind) Account() *account.Account { return k.account }

func (k *Kind) countStart() {
	k.Started++
	k.Present.Set(k.sim.now, k.Present.Value()+1)
}

func (k *Kind) newGhost(priority int) *Entity {
	ghost := &Entity{sim: k.sim, kind: k, priority: priority, stream: k.sim.streams.Blank()}
	k.ghosts++
	ghost.stream.Seed(k.Key.State(-k.ghosts))
	return ghost
}

func (k *Kind) ghostOf(priority int) *Entity {
	if k.Ghost == nil {
		k.Ghost = k.newGhost(0)
	}
	if priority == 0 {
		return k.Ghost
	}
	// Most models have a few priorities. One with a new one for each entity must not fill a map.
	if k.ranked == nil {
		k.ranked = new([16]*Entity)
	}
	ghost := &k.ranked[uint64(priority)*streams.Golden>>60]
	if *ghost == nil || (*ghost).priority != priority {
		*ghost = k.newGhost(priority)
	}
	return *ghost
}
