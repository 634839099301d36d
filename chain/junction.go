package chain

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// Junction is where the members of a family, made by [Split], wait for each
// other. Many families can use one junction at once, and never mix.
type Junction struct {
	hall[visit]
	parties map[partyKey]*party
	spare   []*party
	tickets int64
}

// NewJunction returns a junction where nobody waits.
func NewJunction(sim *proc.Sim, name string) *Junction {
	j := &Junction{parties: map[partyKey]*party{}}
	j.init(sim, "junction", name, wait.Rules{Order: wait.FIFO}, wait.Desk[visit]{Check: j.check, Try: j.try, Joined: j.joined, Left: j.left})
	return j
}

// Gather waits until n of p's family, p included, have come. Then all go on.
//
//tocher:waits
func (j *Junction) Gather(p *proc.Process, n int) { j.line.Wait(p, n, visit{purpose: gather}) }

// Gathering is Gather as a case.
func (j *Junction) Gathering(n int) proc.Case { return j.line.Case(n, visit{purpose: gather}) }

// Assemble merges n of p's family into one. The first to come waits for the
// others, whose lives end here, and then goes on.
//
//tocher:waits
func (j *Junction) Assemble(p *proc.Process, n int) { j.line.Wait(p, n, visit{purpose: assemble}) }

// Assembling is Assemble as a case.
func (j *Junction) Assembling(n int) proc.Case { return j.line.Case(n, visit{purpose: assemble}) }

// Side is one of the two sides of a match.
type Side bool

// The sides.
const (
	Left  Side = false
	Right Side = true
)

// Match waits for a member of p's family on the other side. Then both go on.
//
//tocher:waits
func (j *Junction) Match(p *proc.Process, side Side) { j.line.Wait(p, 1, side.visit()) }

// Matching is Match as a case.
func (j *Junction) Matching(side Side) proc.Case { return j.line.Case(1, side.visit()) }

type purpose uint8

const (
	gather purpose = iota
	assemble
	matchLeft
	matchRight
)

// A visit is what a member comes with, and its place in its party while it waits.
type visit struct {
	purpose purpose
	place   line.Node[wait.Request[visit]]
}

func (s Side) visit() visit {
	if s == Left {
		return visit{purpose: matchLeft}
	}
	return visit{purpose: matchRight}
}

// A party is the members of one family that wait with one purpose.
type party struct {
	waiting  line.Line[wait.Request[visit]]
	expected int
	merged   int // those that an assembly has ended
}

func (p *party) first() wait.Request[visit] { return p.waiting.First().Value }

type partyKey struct {
	founder *proc.Process
	purpose purpose
}

func keyOf(r wait.Request[visit]) partyKey { return partyKey{Founder(r.Process()), r.Arg().purpose} }

func (j *Junction) check(r wait.Request[visit]) error {
	n := r.Units()
	if n < 1 {
		return fmt.Errorf("the number of members is %d, and must be at least 1", n)
	}
	if party := j.parties[keyOf(r)]; party != nil && party.expected != n {
		return fmt.Errorf("it expects %d members, but %v expects %d", n, party.first().Process(), party.expected)
	}
	return nil
}

func (j *Junction) try(r wait.Request[visit]) wait.Outcome {
	key, n := keyOf(r), r.Units()
	if key.purpose >= matchLeft {
		key.purpose, n = matchLeft+matchRight-key.purpose, 2
	}
	party := j.parties[key]
	switch {
	case n == 1:
	case party == nil, key.purpose == gather && party.waiting.Len() < n-1:
		return wait.NotNow
	case key.purpose == assemble:
		r.Retire()
		if party.merged++; party.merged == n-1 {
			j.line.Grant(party.first())
		}
	default:
		for i := 1; i < n && party.waiting.Len() > 0; i++ {
			j.line.Grant(party.first())
		}
	}
	j.line.Pass(r.Process(), 1)
	return wait.Met
}

func (j *Junction) joined(r wait.Request[visit]) {
	key := keyOf(r)
	p := j.parties[key]
	if p == nil {
		p = reuse(&j.spare)
		j.parties[key], p.expected = p, r.Units()
	}
	j.tickets++
	place := &r.Arg().place
	place.Seq, place.Value = j.tickets, r
	p.waiting.Insert(place)
}

func (j *Junction) left(r wait.Request[visit]) {
	key := keyOf(r)
	p := j.parties[key]
	if p.waiting.Remove(&r.Arg().place); p.waiting.Len() == 0 {
		delete(j.parties, key)
		p.merged, j.spare = 0, append(j.spare, p)
	}
}

// reuse returns one of the spare values, or else a new one.
func reuse[T any](spare *[]*T) *T {
	if len(*spare) == 0 {
		return new(T)
	}
	last := (*spare)[len(*spare)-1]
	*spare = (*spare)[:len(*spare)-1]
	return last
}
