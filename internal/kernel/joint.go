package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
)

// A joint request stands in the line of each of its pools, and is granted by all
// of them together or not at all.

// jointPart marks the requests that make up a joint one.
type jointPart struct{}

func isJoint(r *Request) bool {
	_, ok := r.Value.Arg.(jointPart)
	return ok
}

func poolOf(w *Waitline) *Pool {
	if w == nil {
		return nil
	}
	p, _ := w.desk.(*Pool)
	return p
}

func (j jointCase) valid(e *Entity) bool {
	for i, c := range j {
		if poolOf(c.line) == nil {
			e.sim.Misuse("", "part %d of All is not a request for a Facility, Storage or Stock", i+1)
			return false
		}
		for _, other := range j[:i] {
			if other.line == c.line {
				e.sim.Misuse(c.line.name, "All names it twice: ask for the total in one request")
				return false
			}
		}
		if !c.valid(e) {
			return false
		}
	}
	return true
}

func (j jointCase) try(e *Entity) bool {
	for _, c := range j {
		if !poolOf(c.line).admits(e, c.units()) {
			return false
		}
	}
	for _, c := range j {
		c.line.Pass(e, c.units())
		poolOf(c.line).Take(e, c.units())
	}
	return true
}

func (j jointCase) join(link **Request, e *Entity, index int) **Request {
	first := link
	for _, c := range j {
		if c.units() > 0 {
			link = e.join(link, c.line, c.units(), jointPart{}, index)
			e.sim.Touch(c.line)
			poolOf(c.line).group(poolOf((*first).Value.line))
		}
	}
	if *first != nil && !inStep(*first) {
		anywhere := slices.ContainsFunc(j, func(c Case) bool { return c.line.firstFit || c.line.name == "" })
		for _, c := range j {
			p := poolOf(c.line)
			p.loose, p.looser = true, p.looser || anywhere
		}
	}
	return link
}

// serveOvertaker grants the first joint request behind head that may overtake,
// since it heads another of its lines, and reports whether there was one.
func (p *Pool) serveOvertaker(head *Request) bool {
	leader := p.leader()
	if p.looser || p.line.Len() <= 2*len(leader.followers) {
		for r := p.line.After(head); r != nil; r = p.line.After(r) {
			if overtake(r) {
				return true
			}
		}
		return false
	}
	// The line is long, and only the heads of the group's other lines can go.
	rivals := leader.headsRequests(make([]*Request, 0, 8), head)
	for _, q := range leader.followers {
		rivals = q.headsRequests(rivals, head)
	}
	slices.SortFunc(rivals, line.Compare)
	return slices.ContainsFunc(rivals, overtake)
}

// headsRequests appends the requests that the owner of p's head has behind r, in r's line.
func (p *Pool) headsRequests(found []*Request, r *Request) []*Request {
	if head := p.line.First(); head != nil {
		for own := head.Value.Owner.waits; own != nil; own = own.Value.sibling {
			if own.Value.line == r.Value.line && own.Value.status == inLine && r.Before(own) && !passedOver(own) {
				found = append(found, own)
			}
		}
	}
	return found
}

func overtake(r *Request) bool {
	if !isJoint(r) || inStep(r) {
		return false
	}
	e := r.Value.Owner
	for part := e.waits; part != nil; part = part.Value.sibling {
		if w := part.Value.line; part.Value.index == r.Value.index && part != r &&
			(w.firstFit || w.First().Value.Owner == e) && poolOf(w).serve(part) {
			return true
		}
	}
	return false
}

// inStep reports whether the lines that r's joint request must head agree on who
// is first. Others may each put a different joint request first, so there it is
// enough to head one of them.
func inStep(r *Request) bool {
	var first *Waitline
	for part := r.Value.Owner.waits; part != nil; part = part.Value.sibling {
		switch w := part.Value.line; {
		case part.Value.index != r.Value.index || w.firstFit:
		case first == nil:
			first = w
		case w.order.Rule != first.order.Rule || w.order.Rule > LIFO:
			return false
		}
	}
	return true
}

// serveJoint grants the joint request that r, whose own pool can serve it, is part of.
func serveJoint(r *Request) bool {
	e, strict := r.Value.Owner, inStep(r)
	for part := e.waits; part != nil; part = part.Value.sibling {
		if part.Value.index != r.Value.index || part == r {
			continue
		}
		w := part.Value.line
		if strict && !w.firstFit && w.First().Value.Owner != e || !poolOf(w).obtainable(e, part.Size) {
			return false
		}
	}
	e.endWait(r)
	e.decide(r)
	for part := e.waits; part != nil; part = part.Value.sibling {
		part.Value.status = met
		part.Value.line.served(part)
	}
	e.wakeUp()
	for part := e.waits; part != nil; part = part.Value.sibling {
		poolOf(part.Value.line).Take(e, part.Size)
		e.sim.Touch(part.Value.line)
	}
	return true
}

func (p *Pool) leader() *Pool {
	if p.follows != nil {
		return p.follows
	}
	return p
}

// group joins the groups of two pools that are asked for together.
func (p *Pool) group(q *Pool) {
	if p.line.name == "" || q.line.name == "" {
		p.line.sim.intricate = true // a group would keep the unnamed from being freed
		return
	}
	if p, q = p.leader(), q.leader(); p == q {
		return
	}
	if len(p.followers) < len(q.followers) {
		p, q = q, p
	}
	for _, member := range append(q.followers, q) {
		member.follows, p.followers = p, append(p.followers, member)
	}
	q.followers = nil
}
