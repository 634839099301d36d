package resource

import (
	"container/heap"
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Team is a pool of named servers with skills, such as doctors. A request names a
// skill and gets the free member with the fewest skills, to keep the versatile
// free. A member who comes free takes the first waiter that it has the skill
// for. Each skill has its own line and figures.
type Team struct {
	station *wait.Station
	rules   wait.Rules
	skills  []*Skill
	byName  map[string]*Skill
	members int
	rest    matching       // of the parts of an All that are still to be staffed
	taken   *Member        // by the Seize that is returning
	lots    *random.Stream // chooses among the skills' lines, if their order is random
}

// Member is one server of a Team. Give it shifts and breakdowns as you would a Facility.
type Member struct {
	server
	observable
	name   string
	number int // in the order added
	places []*place
	idle   bool
	jobs   int
}

// Skill is the line for one of a Team's skills.
type Skill struct {
	observable
	team    *Team
	name    string
	station *wait.Station
	line    *wait.Line[assignment]
	idle    bench
	stuck   bool // its first waiter has been found to be waiting for something else as well
}

// An assignment is a member on its way to a waiter's variable. That is set only as
// the waiter goes on, since stepped entities may share it.
type assignment struct {
	into   **Member
	member *Member
}

// NewTeam returns a team with no members. The options apply to each skill's line.
func NewTeam(sim *proc.Sim, name string, opts ...LineOption) *Team {
	t := &Team{station: wait.NewStation(sim, "team", name), rules: Rules(opts...), byName: map[string]*Skill{}}
	if t.rules.Order == wait.Random {
		t.lots = t.station.Stream("skill")
	}
	return t
}

// Add brings in a member with one skill or more.
func (t *Team) Add(name, skill string, more ...string) *Member {
	skills := append([]string{skill}, more...)
	slices.Sort(skills)
	skills = slices.Compact(skills)
	for _, name := range skills {
		t.skill(name) // so that reports show the lines before the members
	}
	t.members++
	s := t.newStation("member", name)
	m := &Member{server: server{service{s.NewServer()}}, observable: s, name: name, number: t.members}
	s.Describe(wait.Description{Values: m.values, Reset: func() { m.jobs = 0 }})
	if !t.station.MayChange() {
		return m
	}
	for _, name := range skills {
		m.places = append(m.places, &place{skill: t.skill(name), member: m})
	}
	m.of.Watch(func(*proc.Process) { m.enlist() })
	for _, p := range m.places {
		p.skill.line.DrawOn(m.of)
	}
	s.Changed()
	return m
}

// newStation returns that of a skill or a member. An unnamed team stays out of reports.
func (t *Team) newStation(kind, name string) *wait.Station {
	if t.Name() == "" {
		return wait.NewStation(t.station.Sim(), kind, "")
	}
	return wait.NewStation(t.station.Sim(), kind, t.Name()+"/"+name)
}

func (t *Team) skill(name string) *Skill {
	k := t.byName[name]
	if k == nil {
		s := t.newStation("skill", name)
		k = &Skill{observable: s, team: t, name: name, station: s}
		k.line = wait.NewLine(s, t.rules, wait.Desk[assignment]{Can: k.can, Give: k.give, Deliver: k.deliver, Serve: t.serve, Repeats: true})
		t.byName[name], t.skills = k, append(t.skills, k)
	}
	return k
}

// Name returns the team's name.
func (t *Team) Name() string { return t.station.Name() }

// For returns the line for a skill. It is misuse if no member has the skill.
func (t *Team) For(skill string) *Skill {
	if t.byName[skill] == nil {
		t.station.Misuse("no member has the skill %q", skill)
	}
	return t.skill(skill)
}

// Name returns the skill's name.
func (k *Skill) Name() string { return k.name }

// Seize waits until p has a member with the skill, and returns the member.
//
//tocher:waits twice
func (k *Skill) Seize(p *proc.Process) *Member {
	if !k.line.Wait(p, 1, assignment{}) {
		return nil
	}
	return k.team.taken
}

// SeizeWithin is Seize with a limit on the wait. It reports whether p got a member.
//
//tocher:waits twice
func (k *Skill) SeizeWithin(p *proc.Process, patience float64) (*Member, bool) {
	if !k.line.Within(p, 1, assignment{}, patience) {
		return nil, false
	}
	return k.team.taken, true
}

// Seizing is Seize as a case, which may be a part of [proc.All]. The member is stored in *member, unless that is nil.
func (k *Skill) Seizing(member **Member) proc.Case { return k.line.Case(1, assignment{into: member}) }

// Use seizes a member with the skill, keeps it for d, and releases it.
//
//tocher:waits twice
func (k *Skill) Use(p *proc.Process, d float64) { k.line.Use(p, 1, assignment{}, d) }

// Available returns the number of members with the skill who are free now.
func (k *Skill) Available() int {
	k.station.Read()
	return len(k.idle)
}

// Waiting returns the number of entities in line for the skill.
func (k *Skill) Waiting() int { return k.line.Len() }

// Ahead returns the number of entities in line ahead of p, which is all of them if p is not in line.
func (k *Skill) Ahead(p *proc.Process) int { return k.line.Ahead(p) }

// Waiters yields the entities in line for the skill, head first.
func (k *Skill) Waiters() iter.Seq[*proc.Process] { return k.line.Waiters() }

// Reorder reads every waiter's key again, for an [OrderBy] whose keys change while they wait.
func (k *Skill) Reorder() { k.line.Reorder() }

// Stats returns the figures of the line up to now.
func (k *Skill) Stats() stats.Line { return k.line.Stats() }

// Name returns the member's name.
func (m *Member) Name() string { return m.name }

// Release gives the member back.
func (m *Member) Release(p *proc.Process) { m.of.Release(p, 1) }

// HandOver passes the member from the entity that it serves to another.
func (m *Member) HandOver(from, to *proc.Process) { m.of.HandOver(from, to, 1) }

// NoOvertime has the member stop work at the end of a shift. The entity that it serves
// stands still until the member is back, unless it selects on Evicted.
func (m *Member) NoOvertime() { m.of.NoOvertime() }

// Holder returns the entity that the member serves, or nil.
func (m *Member) Holder() *proc.Process { return m.holder() }

// Utilization returns the share of its time on duty that the member was busy.
func (m *Member) Utilization() float64 { return m.of.Usage().Utilization }

func (m *Member) values() []stats.Value {
	usage := m.of.Usage()
	return append([]stats.Value{
		stats.Figure("utilization", stats.Utilization, usage.Utilization), stats.Figure("entries", stats.Served, m.jobs),
	}, usage.Faults()...)
}

// enlist keeps the member among the idle of its skills just while it is free.
func (m *Member) enlist() {
	if idle := m.of.Available() > 0; idle != m.idle {
		m.idle = idle
		for _, p := range m.places {
			if idle {
				heap.Push(&p.skill.idle, p)
			} else {
				heap.Remove(&p.skill.idle, p.index)
			}
		}
	}
}
