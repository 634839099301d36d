package resource

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/wait"
)

// This file is the desk of a Team: which member serves which waiter.

func (k *Skill) can(r wait.Request[assignment]) bool { return k.choose(r) != nil }

func (k *Skill) give(r wait.Request[assignment]) {
	m := k.choose(r)
	m.jobs++
	m.of.Take(r.Process(), 1)
	r.Arg().member = m
}

func (k *Skill) deliver(r wait.Request[assignment]) {
	*cmp.Or(r.Arg().into, &k.team.taken) = r.Arg().member
}

// serve lets the free members take the first waiters that they have a skill for.
func (t *Team) serve() {
	for k := t.next(); k != nil; k = t.next() {
		k.stuck = !k.line.ServeFirst()
	}
	for _, k := range t.skills {
		k.stuck = false
	}
}

// next returns the skill whose first waiter is to be served next, or nil.
func (t *Team) next() (best *Skill) {
	var bestFirst wait.Request[assignment]
	waiting := 0
	for _, k := range t.skills {
		if len(k.idle) == 0 || k.stuck {
			continue
		}
		first, ok := k.line.First()
		if !ok {
			continue
		}
		waiting += k.Waiting()
		switch {
		case best == nil:
		case t.lots != nil: // a line is chosen in proportion to its length
			ok = t.lots.Float64()*float64(waiting) < float64(k.Waiting())
		default:
			ok = first.Before(bestFirst)
		}
		if ok {
			best, bestFirst = k, first
		}
	}
	return best
}

// choose returns the member for r, or nil. If r is a part of an All that goes on to ask for
// other members of the team, it is the best who leaves somebody for each of those parts.
func (k *Skill) choose(r wait.Request[assignment]) *Member {
	if len(k.idle) == 0 {
		return nil
	}
	if !r.Joint() {
		return k.idle[0].member
	}
	rest := &k.team.rest
	rest.skills = rest.skills[:0]
	for _, other := range k.team.skills {
		for range other.line.Following(r) {
			rest.skills = append(rest.skills, other)
		}
	}
	if rest.possibleWithout(k.idle[0].member) {
		return k.idle[0].member
	}
	best := 0
	for i := 1; i < len(k.idle); i++ {
		if (best == 0 || k.idle.Less(i, best)) && rest.possibleWithout(k.idle[i].member) {
			best = i
		}
	}
	if best == 0 {
		return nil
	}
	return k.idle[best].member
}

// A matching finds a different free member for each of some skills, by augmenting paths
// (Kuhn, 1955). A team keeps one, so that its slices are made once.
type matching struct {
	skills []*Skill
	chosen []*Member // for each skill so far
	tried  []*Member
}

func (m *matching) possibleWithout(taken *Member) bool {
	m.chosen = m.chosen[:0]
	for i := range m.skills {
		m.chosen, m.tried = append(m.chosen, nil), append(m.tried[:0], taken)
		if !m.fill(i) {
			return false
		}
	}
	return true
}

// fill finds a member for skill i, if need be by finding another for a skill that has one.
func (m *matching) fill(i int) bool {
	idle := m.skills[i].idle
	// The other skills and the one who is taken cannot use up more candidates than these.
	for _, p := range idle[:min(len(idle), len(m.skills)+1)] {
		if slices.Contains(m.tried, p.member) {
			continue
		}
		m.tried = append(m.tried, p.member)
		if other := slices.Index(m.chosen, p.member); other < 0 || m.fill(other) {
			m.chosen[i] = p.member
			return true
		}
	}
	return false
}

// A place is where a member stands among the idle of one skill.
type place struct {
	skill  *Skill
	member *Member
	index  int
}

// A bench is a heap of the idle members of one skill: the fewest skills first, and then the earliest added.
type bench []*place

func (b bench) Len() int { return len(b) }

func (b bench) Less(i, j int) bool {
	x, y := b[i].member, b[j].member
	return len(x.places) < len(y.places) || len(x.places) == len(y.places) && x.number < y.number
}

func (b bench) Swap(i, j int) {
	b[i], b[j] = b[j], b[i]
	b[i].index, b[j].index = i, j
}

func (b *bench) Push(p any) {
	p.(*place).index = len(*b)
	*b = append(*b, p.(*place))
}

func (b *bench) Pop() any {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
