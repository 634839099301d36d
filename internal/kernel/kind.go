package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// A Kind is all the entities that share a name.
type Kind struct {
	sim     *Sim
	name    string
	account *Account
	key     streamKey
	id      uint32 // of the name alone, so that a seed shows only through what it changes
	index   int
	spawned int
	sources int
	ghosts  int
	ghost   *Entity      // stands for those that have ended
	ranked  *[16]*Entity // and for those that ended with a priority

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
		k = &Kind{sim: s, name: name, key: s.key(entityStreams, name), id: nameID(name), account: s.NewAccount("entity", name, "")}
		k.live.Reset(s.statsSince)
		if s.closed {
			return k
		}
		if s.byName == nil {
			s.byName = map[string]*Kind{}
		}
		s.byName[name] = k
		k.index, s.kinds = len(s.kinds), append(s.kinds, k)
		s.Show(Exhibit{Kind: "entity", Name: name, Subject: stats.Entities, Label: "present", Busy: &k.live, Tally: &k.lives})
	}
	s.lastKind = k
	return k
}

func nameID(name string) uint32 { return uint32(streamKey{}.named(name).hi) }

func (k *Kind) noteStart() {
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
	return stats.Record{Kind: "entity", Name: k.name, Subject: stats.Entities, Values: stats.WithUnfinished([]stats.Value{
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
