package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/stats"
)

// A Kind is all the entities that share a name.
type Kind struct {
	sim     *Sim
	name    string
	account *account.Account
	key     streams.Key
	id      uint32 // of the name alone, so that a seed shows only through what it changes
	index   int
	spawned int
	ghosts  int
	ghost   *Entity      // stands for those that have ended
	ranked  *[16]*Entity // and for those that ended with a priority
	spares  any

	live            integral.Step
	started, killed int
	lives           stats.Tally
}

// KindOf returns the kind with the given name.
func (s *Sim) KindOf(name string) *Kind {
	if k := s.lastKind; k != nil && k.name == name {
		return k
	}
	k := s.byName[name]
	if k == nil {
		k = &Kind{sim: s, name: name, key: s.streams.Key(streams.Entities, name), id: streams.Hash(name), account: s.OpenAccount("entity", name, "")}
		k.live.Reset(s.statsSince)
		if k.account == &s.books.Elsewhere {
			k.account = new(account.Account)
		}
		k.account.Lives = func() int { return k.lives.Count() + k.killed + int(k.live.Value()) }
		if s.Closed() {
			return k
		}
		if s.byName == nil {
			s.byName = map[string]*Kind{}
		}
		s.byName[name] = k
		k.index, s.kinds = len(s.kinds), append(s.kinds, k)
		s.tell(Milestones, Note{Action: Added})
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

// Present returns the number of the kind's entities over time.
func (k *Kind) Present() *integral.Step { return &k.live }

// Lives returns the lengths of the lives that have finished.
func (k *Kind) Lives() *stats.Tally { return &k.lives }

func (k *Kind) countStart() {
	k.started++
	k.live.Set(k.sim.now, k.live.Value()+1)
}

func (k *Kind) resetStats() {
	k.started, k.killed = 0, 0
	k.live.Reset(k.sim.now)
	k.lives.Reset()
}

// record is given the ages of the kind's live entities.
func (k *Kind) record(ages []float64) stats.Record {
	peak := stats.Figure("max_present", stats.PeakBacklog, int(k.live.Peak()))
	peak.Detail = true
	ledger := k.sim.Ledger()
	present := ledger.MeanOf(k.live.Area(k.sim.now))
	load := stats.Load{Units: present, Held: present, Blocked: ledger.Blockages(k.account)}
	return stats.Record{Kind: "entity", Name: k.name, Subject: stats.Entities, Load: load, Values: stats.WithUnfinished([]stats.Value{
		stats.Figure("started", stats.Total, k.started),
		stats.Figure("finished", stats.Served, k.lives.Count()),
		stats.Figure("killed", stats.Mishap, k.killed),
		stats.Figure("in_progress", stats.Backlog, int(k.live.Value())),
		stats.Figure("mean_present", stats.MeanBacklog, k.live.Mean(k.sim.now)),
		stats.Figure("mean_time", stats.MeanStay, k.lives.Mean()),
		stats.Figure("p95_time", stats.TailWait, k.lives.Quantile(0.95)),
		stats.Figure("max_time", stats.LongestWait, k.lives.Max()),
		peak,
	}, &k.lives, slices.Values(ages))}
}

// ages returns how long each live entity has lived, by the index of its kind.
func (s *Sim) ages() [][]float64 {
	ages := make([][]float64, len(s.kinds))
	for e := range s.Entities() {
		if e.flags&unborn == 0 {
			ages[e.kind.index] = append(ages[e.kind.index], s.now-e.handle.born)
		}
	}
	return ages
}

func (k *Kind) newGhost(priority int) *Entity {
	ghost := &Entity{sim: k.sim, kind: k, priority: priority, stream: k.sim.streams.Blank()}
	k.ghosts++
	ghost.stream.Seed(k.key.State(-k.ghosts))
	return ghost
}

func (k *Kind) ghostOf(priority int) *Entity {
	if k.ghost == nil {
		k.ghost = k.newGhost(0)
	}
	if priority == 0 {
		return k.ghost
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
