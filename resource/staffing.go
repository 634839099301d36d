package resource

import (
	"cmp"
	"container/heap"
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
	var later []*Skill
	if r.Joint() {
		for _, other := range k.team.skills {
			for range other.line.Following(r) {
				later = append(later, other)
			}
		}
	}
	if later == nil {
		return k.idle[0].member
	}
	// Of n requests, each can do with its best n candidates, since the others take n-1 at most.
	candidates := make([][]*Member, len(later))
	for i, other := range later {
		candidates[i] = other.idle.best(len(later) + 1)
	}
	for _, m := range k.idle.best(len(later) + 1) {
		if canStaff(candidates, m) {
			return m
		}
	}
	return nil
}

// canStaff reports whether each job can have a different one of its candidates, none of
// them taken. It is bipartite matching by augmenting paths (Kuhn, 1955).
func canStaff(candidates [][]*Member, taken *Member) bool {
	jobOf := map[*Member]int{}
	var tried []*Member
	var staff func(job int) bool
	staff = func(job int) bool {
		for _, m := range candidates[job] {
			if slices.Contains(tried, m) {
				continue
			}
			tried = append(tried, m)
			if other, busy := jobOf[m]; !busy || staff(other) {
				jobOf[m] = job
				return true
			}
		}
		return false
	}
	for job := range candidates {
		if tried = append(tried[:0], taken); !staff(job) {
			return false
		}
	}
	return true
}

// A place is where a member stands among the idle of one skill.
type place struct {
	skill  *Skill
	member *Member
	index  int
}

// A bench is a heap of the idle members of one skill: the fewest skills first, and then the earliest added.
type bench []*place

// best returns up to n members from the top.
func (b *bench) best(n int) (members []*Member) {
	for len(members) < n && len(*b) > 0 {
		p := heap.Pop(b).(*place)
		defer heap.Push(b, p)
		members = append(members, p.member)
	}
	return members
}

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
