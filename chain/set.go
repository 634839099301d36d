package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Set records which entities belong to a group. Members do not wait, and an
// entity leaves every set when it ends.
type Set struct {
	observable
	station *wait.Station
	order   line.Line[*proc.Process]
	members map[*proc.Process]*membership
	size    *wait.Gauge
	tickets int64
	entries int
}

// A membership is a member's place in a set, and the bond that tells of its end.
type membership struct {
	place line.Node[*proc.Process]
	set   *Set
}

func (m *membership) Sever() { m.set.Remove(m.place.Value) }

// NewSet returns an empty set.
func NewSet(sim *proc.Sim, name string) *Set {
	station := wait.NewStation(sim, "set", name)
	s := &Set{observable: station, station: station, members: map[*proc.Process]*membership{}, size: station.NewGauge()}
	station.Describe(wait.Description{Values: s.values, Reset: func() { s.entries = 0 }, Busy: s.size, Label: "members"})
	return s
}

// Add makes p a member, if it is not one.
func (s *Set) Add(p *proc.Process) {
	if !s.station.MayChange() || !s.station.Owns(p) || !p.Alive() || s.Has(p) {
		return
	}
	s.tickets++
	s.entries++
	m := &membership{line.Node[*proc.Process]{Seq: s.tickets, Value: p}, s}
	s.members[p] = m
	s.order.Insert(&m.place)
	s.size.Set(float64(len(s.members)))
	wait.Bind(p, m)
}

// Remove takes p out, if it is a member.
func (s *Set) Remove(p *proc.Process) {
	if m := s.members[p]; s.station.MayChange() && m != nil {
		s.order.Remove(&m.place)
		delete(s.members, p)
		s.size.Set(float64(len(s.members)))
		wait.Unbind(p, m)
	}
}

// Has reports whether p is a member.
func (s *Set) Has(p *proc.Process) bool {
	s.station.Read()
	return s.members[p] != nil
}

// Len returns the number of members.
func (s *Set) Len() int { return int(s.size.Value()) }

// Name returns the set's name.
func (s *Set) Name() string { return s.station.Name() }

// All yields the members in the order that they joined. The loop may change the
// set: those who join meanwhile are left out, and so are those who have left.
func (s *Set) All() iter.Seq[*proc.Process] {
	return func(yield func(*proc.Process) bool) {
		s.station.Read()
		for _, n := range s.order.Nodes() {
			if m := s.members[n.Value]; m != nil && &m.place == n && !yield(n.Value) {
				return
			}
		}
	}
}

// SetStats is the figures of a Set.
type SetStats struct {
	Entries, MaxMembers int
	MeanMembers         float64
}

// Stats returns the figures up to now.
func (s *Set) Stats() SetStats {
	return SetStats{s.entries, int(s.size.Peak()), s.size.Mean()}
}

func (s *Set) values() []stats.Value {
	figures := s.Stats()
	return []stats.Value{
		stats.Figure("members", stats.State, s.Len()), stats.Figure("mean_members", stats.MeanBusy, figures.MeanMembers),
		stats.Figure("max_members", stats.State, figures.MaxMembers), stats.Figure("entries", stats.Served, figures.Entries),
	}
}
