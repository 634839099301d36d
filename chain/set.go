package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Set records which entities belong to a group. Members do not wait, and an
// entity leaves every set when it ends.
type Set struct {
	watchable
	subject *kernel.Subject
	sim     *kernel.Sim
	name    string
	order   line.Line[*proc.Process]
	members map[*proc.Process]*line.Node[*proc.Process]
	size    integral.Step
	entries int
}

// NewSet returns an empty set.
func NewSet(sim *proc.Sim, name string) *Set {
	k := (*kernel.Sim)(sim)
	s := &Set{sim: k, name: k.Unique("set", name), members: map[*proc.Process]*line.Node[*proc.Process]{}}
	s.subject, s.watchable = k.NewSubject()
	reset := func() {
		s.size.Reset(k.Now())
		s.entries = 0
	}
	reset()
	k.Show(kernel.Exhibit{Kind: "set", Name: s.name, Label: "members", Busy: &s.size})
	k.Report("set", s.name, func() []stats.Value {
		figures := s.Stats()
		return []stats.Value{stats.Figure("members", stats.State, s.Len()), stats.Figure("mean_members", stats.MeanBusy, figures.MeanMembers),
			stats.Figure("max_members", stats.State, figures.MaxMembers), stats.Figure("entries", stats.Served, figures.Entries)}
	}, reset)
	return s
}

// Add makes p a member, if it is not one.
func (s *Set) Add(p *proc.Process) {
	if !s.sim.Mutable(s.name) || !s.sim.Owns(s.name, core(p)) || !p.Alive() || s.Has(p) {
		return
	}
	n := &line.Node[*proc.Process]{Seq: s.sim.Ticket(), Value: p}
	s.members[p] = n
	s.order.Insert(n)
	s.resized()
	s.entries++
	core(p).Entity().Bind((*membership)(s))
}

// Remove takes p out, if it is a member.
func (s *Set) Remove(p *proc.Process) {
	if s.sim.Mutable(s.name) && s.Has(p) {
		s.order.Remove(s.members[p])
		delete(s.members, p)
		s.resized()
		core(p).Entity().Unbind((*membership)(s))
	}
}

func (s *Set) resized() {
	s.size.Set(s.sim.Now(), float64(s.Len()))
	s.subject.Changed()
}

// Has reports whether p is a member.
func (s *Set) Has(p *proc.Process) bool { return s.members[p] != nil }

// Len returns the number of members.
func (s *Set) Len() int { return len(s.members) }

// Name returns the set's name.
func (s *Set) Name() string { return s.name }

// All yields the members in the order that they joined. The loop may change the
// set: those who join meanwhile are left out, and so are those who have left.
func (s *Set) All() iter.Seq[*proc.Process] {
	return func(yield func(*proc.Process) bool) {
		for _, n := range s.order.Nodes() {
			if s.members[n.Value] == n && !yield(n.Value) {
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
	return SetStats{s.entries, int(s.size.Peak()), s.size.Mean(s.sim.Now())}
}

type membership Set

func (m *membership) Sever(e *kernel.Entity) { (*Set)(m).Remove(bridge.Process(e)) }
