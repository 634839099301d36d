package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
)

// A joint request stands in the line of each of its parts, and is granted by all
// their desks together or not at all. A part that asks for no units never waits.

// grouping is what a line knows of the joint requests that it has had.
type grouping struct {
	loose    bool // one of them could overtake, by heading another of its lines
	anywhere bool // and that line need not be of this one's group
	// The lines that have been asked for together make a group, of which one is the leader.
	follows   *Line
	followers []*Line
}

func (e *Entity) validJoint(parts []Case) bool {
	for i := range parts {
		c := &parts[i]
		if c.kind() != requestCase || !c.line().rules.Joins {
			e.sim.Misuse("", "part %d of All is not a request that can be granted together with others", i+1)
			return false
		}
		if !c.line().rules.Repeats && slices.ContainsFunc(parts[:i], func(other Case) bool { return other.line() == c.line() }) {
			e.sim.Misuse(c.line().name, "All names it twice: ask for the total in one request")
			return false
		}
		if !c.valid(e) {
			return false
		}
	}
	return true
}

// tryJoint meets a newcomer's joint request if every part can be met.
func (e *Entity) tryJoint(parts []Case) bool {
	// The parts are linked as if they were in line, so that a desk can see the others.
	var first *Request
	link := &first
	for i := range parts {
		c, r := &parts[i], e.addRequest(link, Over, 0)
		r.Value.Line, r.Value.Arg, r.Value.Joint, r.Size = c.line(), c.arg, true, c.units()
		if keep := c.line().hooks.Keep; keep != nil {
			r.Value.Arg = keep(c.arg)
		}
		link = &r.Value.Sibling
	}
	met := true
	for r := first; r != nil && met; r = r.Value.Sibling {
		met = r.Size == 0 || r.Value.Line.desk.Can(r) && r.Value.Line.LetsIn(r)
	}
	for r := first; r != nil && met; r = r.Value.Sibling {
		r.Value.Line.Pass(e, r.Size)
		r.Value.Line.desk.Give(r)
	}
	if met {
		e.waits = first
		e.collect()
		return true
	}
	for r := first; r != nil; r = first {
		if drop := r.Value.Line.hooks.Drop; drop != nil {
			drop(r)
		}
		first = r.Value.Sibling
		e.sim.recycle(r)
	}
	return false
}

// joinAll puts the parts of a joint request in their lines, from link on.
func (e *Entity) joinAll(link **Request, parts []Case, index int) {
	first := link
	for i := range parts {
		if c := &parts[i]; c.units() > 0 {
			r := c.line().join(e, link, c.units(), c.arg, index, true)
			c.line().Touch()
			c.line().group((*first).Value.Line)
			link = &r.Value.Sibling
		}
	}
	if *first != nil && !InStep(*first) {
		anywhere := slices.ContainsFunc(parts, func(c Case) bool {
			return c.line().rules.FirstFit || c.line().rules.Overtake || c.line().name == ""
		})
		for _, c := range parts {
			c.line().loose, c.line().anywhere = true, c.line().anywhere || anywhere
		}
	}
}

// Parts calls visit for each part of the case that r belongs to, until that returns false.
func Parts(r *Request, visit func(*Request) bool) bool {
	for part := range r.Value.Owner.Requests() {
		if part.Value.Index == r.Value.Index && !visit(part) {
			return false
		}
	}
	return true
}

// InStep reports whether the lines that r's joint request must head agree on who
// is first. Others may each put a different joint request first, so there it is
// enough to head one of them.
func InStep(r *Request) bool {
	var first *Line
	return Parts(r, func(part *Request) bool {
		w := part.Value.Line
		if w.rules.FirstFit {
			return true
		}
		if first == nil {
			first = w
			return true
		}
		return w.order.Rule == first.order.Rule && w.order.Rule <= line.LIFO
	})
}

// admitJoint grants the joint request that r, whose own desk can meet it, is part of.
func admitJoint(r *Request) bool {
	e, mustHeadAll := r.Value.Owner, InStep(r)
	if !Parts(r, func(part *Request) bool {
		w := part.Value.Line
		return part == r || !e.Paused() && (!mustHeadAll || w.inTurn(part)) && w.desk.Can(part)
	}) {
		return false
	}
	e.endWait(r)
	e.chosen = r.Value.Index
	e.withdrawOthers(r)
	for part := range e.Requests() {
		part.Value.Status = Over
		part.Value.Line.leave(part, true)
	}
	e.readyOrHold()
	for part := range e.Requests() {
		part.Value.Line.desk.Give(part)
		part.Value.Line.Touch()
	}
	return true
}

// inTurn reports whether nobody in the line must be served before r, which is in it.
func (w *Line) inTurn(r *Request) bool {
	return w.rules.FirstFit || w.First().Value.Owner == r.Value.Owner || w.rules.Overtake && w.hooks.Passes(r)
}

// ServeOvertaker grants the first joint request behind head that may overtake,
// since it heads another of its lines, and reports whether there was one.
func (w *Line) ServeOvertaker(head *Request) bool {
	if !w.loose {
		return false
	}
	leader := w.Leader()
	if w.anywhere || w.Len() <= 2*len(leader.followers) {
		for r := w.After(head); r != nil; r = w.After(r) {
			if overtake(r) {
				return true
			}
		}
		return false
	}
	// The line is long, and only the heads of the group's other lines can go.
	rivals := leader.headsRequests(make([]*Request, 0, 8), head)
	for _, other := range leader.followers {
		rivals = other.headsRequests(rivals, head)
	}
	slices.SortFunc(rivals, line.Compare)
	return slices.ContainsFunc(rivals, overtake)
}

// headsRequests appends the requests that the owner of w's head has behind r, in r's line.
func (w *Line) headsRequests(found []*Request, r *Request) []*Request {
	if head := w.First(); head != nil {
		for own := range head.Value.Owner.Requests() {
			if r.Value.Line.has(own) && r.Before(own) && !PassedOver(own) {
				found = append(found, own)
			}
		}
	}
	return found
}

func overtake(r *Request) bool {
	return r.Value.Joint && !InStep(r) && !Parts(r, func(part *Request) bool {
		w := part.Value.Line
		return part == r || !w.inTurn(part) || !w.desk.Can(part) || !admitJoint(part)
	})
}

// Leader returns the line that stands for w's group.
func (w *Line) Leader() *Line {
	if w.follows != nil {
		return w.follows
	}
	return w
}

// Followers returns the other lines of a leader's group.
func (w *Line) Followers() []*Line { return w.followers }

// group joins the groups of two lines that are asked for together.
func (w *Line) group(other *Line) {
	if w.name == "" || other.name == "" {
		w.sim.needsFullSearch = true // a group would keep the unnamed from being freed
		return
	}
	big, small := w.Leader(), other.Leader()
	if big == small {
		return
	}
	if len(big.followers) < len(small.followers) {
		big, small = small, big
	}
	for _, member := range append(small.followers, small) {
		member.follows, big.followers = big, append(big.followers, member)
	}
	small.followers = nil
}
