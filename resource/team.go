package resource

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/stats"
)

// Team is a pool of named servers with skills, such as doctors. A request names a
// skill and gets the free member with the fewest skills, to keep the versatile
// free. A member who comes free takes the first waiter that it has the skill
// for. Each skill has its own line and figures.
type Team struct {
	sim    *kernel.Sim
	name   string
	config kernel.LineConfig
	skills []*Skill
	byName map[string]*Skill
	taken  *Member        // what Collect hands to the Seize that is returning
	lots   *random.Stream // chooses among the skills' lines, if their order is random
}

// Member is one server of a Team. Give it shifts and breakdowns as you would a Facility.
type Member struct {
	service
	watchable
	pool   kernel.Pool
	name   string
	places []place
	idle   bool
	jobs   int
}

// Skill is the line for one of a Team's skills.
type Skill struct {
	watchable
	team *Team
	name string
	line kernel.Waitline
	idle line.Line[*Member] // the fewest skills first

	members []*Member
}

// NewTeam returns a team with no members. The options apply to each skill's line.
func NewTeam(sim *proc.Sim, name string, opts ...LineOption) *Team {
	s := (*kernel.Sim)(sim)
	t := &Team{sim: s, name: s.Unique("team", name), config: configure(opts).Line, byName: map[string]*Skill{}}
	t.config.Delivers = true
	if t.config.Order.Rule == kernel.AtRandom {
		t.lots = s.OwnStream(t.name, "skill")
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
	m := &Member{name: name}
	m.of = &m.pool
	full := t.sim.Unique("member", t.qualify(name))
	m.pool.Init(t.sim, full, kernel.PoolConfig{Kind: kernel.Exclusive, Capacity: 1})
	m.watchable = m.pool.Line().Watchable()
	t.sim.Show(kernel.Exhibit{Kind: "member", Name: full, Pool: &m.pool})
	describePool("member", &m.pool)
	t.sim.Report("member", full, func() []stats.Value {
		u := m.pool.Usage()
		return []stats.Value{stats.Figure("utilization", stats.Utilization, u.Utilization), stats.Figure("entries", stats.Served, m.jobs),
			stats.Figure("breakdowns", stats.Mishap, u.Failures), downtime(u.Downtime)}
	}, func() {
		m.pool.ResetStats()
		m.jobs = 0
	})
	if !t.sim.Mutable(t.name) {
		return m
	}
	for _, name := range skills {
		k := t.skill(name)
		m.places = append(m.places, place{k, &line.Node[*Member]{Key: uint64(len(skills)), Seq: t.sim.Ticket(), Value: m}})
		k.members = append(k.members, m)
		m.pool.Feed(&k.line, m.enlist)
	}
	m.pool.Changed()
	t.sim.Settle()
	return m
}

func (t *Team) skill(name string) *Skill {
	k := t.byName[name]
	if k == nil {
		k = &Skill{team: t, name: name}
		k.line.Init(t.sim, t.qualify(name), skillDesk{Skill: k}, t.config)
		k.watchable = k.line.Watchable()
		t.sim.Show(k.line.Exhibit("skill"))
		k.describe()
		t.sim.Report("skill", k.line.Name(), func() []stats.Value {
			return append(k.line.Values(), k.line.OldestWait())
		}, k.line.ResetStats)
		t.byName[name], t.skills = k, append(t.skills, k)
	}
	return k
}

// qualify returns the name of a skill or member in reports, which an unnamed team stays out of.
func (t *Team) qualify(name string) string {
	if t.name == "" {
		return ""
	}
	return t.name + "/" + name
}

// Name returns the team's name.
func (t *Team) Name() string { return t.name }

// For returns the line for a skill. It is misuse if no member has the skill.
func (t *Team) For(skill string) *Skill {
	if t.byName[skill] == nil {
		t.sim.Misuse(t.name, "no member has the skill %q", skill)
	}
	return t.skill(skill)
}

// Name returns the skill's name.
func (k *Skill) Name() string { return k.name }

// Seize waits until p has a member with the skill, and returns the member.
func (k *Skill) Seize(p *proc.Process) *Member {
	k.line.Wait(core(p), 1, (**Member)(nil))
	return k.team.taken
}

// SeizeWithin is Seize with a limit on the wait. It reports whether p got a member.
func (k *Skill) SeizeWithin(p *proc.Process, patience float64) (*Member, bool) {
	if !core(p).Within(k.Seizing(nil), patience) {
		return nil, false
	}
	return k.team.taken, true
}

// Seizing is Seize as a case. The member is stored in *member, unless that is nil.
func (k *Skill) Seizing(member **Member) proc.Case { return k.line.Case(1, member) }

// Use seizes a member with the skill, keeps it for d, and releases it.
func (k *Skill) Use(p *proc.Process, d float64) {
	if k.team.sim.IsDuration(k.line.Name(), d) {
		if m := k.Seize(p); m != nil {
			p.Advance(d)
			m.Release(p)
		}
	}
}

// Available returns the number of members with the skill who are free now.
func (k *Skill) Available() int { return k.idle.Len() }

// Waiting returns the number of entities in line for the skill.
func (k *Skill) Waiting() int { return k.line.Len() }

// Waiters yields the entities in line for the skill, head first.
func (k *Skill) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(&k.line) }

// Stats returns the figures of the line up to now.
func (k *Skill) Stats() stats.Line { return k.line.Stats() }

// Name returns the member's name.
func (m *Member) Name() string { return m.name }

// Release gives the member back.
func (m *Member) Release(p *proc.Process) { m.pool.Release(core(p), 1) }

// HandOver passes the member from the entity that it serves to another.
func (m *Member) HandOver(from, to *proc.Process) { m.pool.HandOver(core(from), core(to), 1) }

// Holder returns the entity that the member serves, or nil.
func (m *Member) Holder() *proc.Process { return holderOf(&m.pool) }

// Utilization returns the share of its time on duty that the member was busy.
func (m *Member) Utilization() float64 { return m.pool.Usage().Utilization }

func (k *Skill) free() *Member {
	if first := k.idle.First(); first != nil {
		return first.Value
	}
	return nil
}

// A place is where a member stands among the idle of one skill.
type place struct {
	skill *Skill
	node  *line.Node[*Member]
}

// enlist keeps the member among the idle of its skills just while it is free.
func (m *Member) enlist() {
	if idle := m.pool.Available() > 0; idle != m.idle {
		m.idle = idle
		for _, p := range m.places {
			if idle {
				p.skill.idle.Insert(p.node)
			} else {
				p.skill.idle.Remove(p.node)
			}
		}
	}
}

func (m *Member) serve(e *kernel.Entity) {
	m.jobs++
	m.pool.Take(e, 1)
	m.pool.Changed()
}

// next returns the skill whose first waiter is served next, or nil.
func (t *Team) next() (best *Skill) {
	waiting := 0
	for _, k := range t.skills {
		if k.line.First() == nil || k.free() == nil {
			continue
		}
		waiting += k.Waiting()
		switch {
		case best == nil:
			best = k
		case t.lots != nil: // a line is chosen in proportion to its length
			if t.lots.Float64()*float64(waiting) < float64(k.Waiting()) {
				best = k
			}
		case k.line.First().Before(best.line.First()):
			best = k
		}
	}
	return best
}

// An assignment is a member on its way to a waiter's variable. That is set only as
// the waiter resumes, since stepped entities may share it.
type assignment struct {
	member *Member
	into   **Member
}

type skillDesk struct {
	kernel.PlainDesk
	*Skill
}

// Try need not look at the line: a member is free only if nobody waits for it.
func (d skillDesk) Try(e *kernel.Entity, n int, into any) kernel.Outcome {
	m := d.free()
	if m == nil {
		return kernel.NotNow
	}
	d.line.Pass(e, n)
	m.serve(e)
	*cmp.Or(into.(**Member), &d.team.taken) = m
	return kernel.Taken
}

func (d skillDesk) Serve() {
	for k := d.team.next(); k != nil; k = d.team.next() {
		r, m := k.line.First(), k.free()
		k.line.Grant(r)
		m.serve(r.Value.Owner)
		if into := r.Value.Arg.(**Member); into != nil {
			r.Value.Arg = assignment{m, into}
		} else {
			r.Value.Arg = m
		}
	}
}

func (d skillDesk) Collect(r *kernel.Request) {
	switch got := r.Value.Arg.(type) {
	case *Member:
		d.team.taken = got
	case assignment:
		*got.into = got.member
	}
}
