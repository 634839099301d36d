package serve

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// A joint request stands in the line of each of its parts, and is granted by all
// their desks together or not at all. A part that asks for no units never waits.
type joint []kernel.Case

// All returns the case of the given requests being granted together.
func All(cases []kernel.Case) kernel.Case {
	parts := make(joint, 0, len(cases))
	for _, c := range cases {
		if inner := c.Joint(); inner != nil {
			parts = append(parts, inner.Parts()...)
		} else {
			parts = append(parts, c)
		}
	}
	return kernel.JointCase(parts)
}

func (parts joint) Parts() []kernel.Case { return parts }

func (parts joint) Check(e *kernel.Entity) bool {
	for i, c := range parts {
		w := c.Line()
		if w == nil || !w.Rules.Joins {
			e.Sim().Misuse("", "part %d of All is not a request that can be granted together with others", i+1)
			return false
		}
		if !w.Rules.Repeats && slices.ContainsFunc(parts[:i], func(other kernel.Case) bool { return other.Line() == w }) {
			e.Sim().Misuse(w.Name(), "All names it twice: ask for the total in one request")
			return false
		}
		if !c.Valid(e) {
			return false
		}
	}
	return true
}

func (parts joint) Try(e *kernel.Entity) bool {
	first := e.Propose(parts)
	for r := first; r != nil; r = r.Value.Sibling {
		if w := r.Value.Line; r.Size != 0 && !(w.Desk().Can(r) && LetsIn(w, r)) {
			e.Decline(first)
			return false
		}
	}
	for r := first; r != nil; r = r.Value.Sibling {
		r.Value.Line.Pass(e, r.Size)
		r.Value.Line.Desk().Give(r)
	}
	e.Accept(first)
	return true
}

func (parts joint) Joined(first *kernel.Request) {
	for r := first; r != nil; r = r.Value.Sibling {
		group(r.Value.Line, first.Value.Line)
	}
	if InStep(first) {
		return
	}
	anywhere := slices.ContainsFunc(parts, func(c kernel.Case) bool {
		return c.Line().Rules.FirstFit || c.Line().Rules.Overtake || c.Line().Name() == ""
	})
	for _, c := range parts {
		g := &c.Line().Group
		g.Loose, g.Anywhere = true, g.Anywhere || anywhere
	}
}

// Parts calls visit for each part of the case that r belongs to, until that returns false.
func Parts(r *kernel.Request, visit func(*kernel.Request) bool) bool {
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
func InStep(r *kernel.Request) bool {
	var first *kernel.Line
	return Parts(r, func(part *kernel.Request) bool {
		w := part.Value.Line
		if w.Rules.FirstFit {
			return true
		}
		if first == nil {
			first = w
			return true
		}
		return w.Rules.Order == first.Rules.Order && w.Rules.Order <= line.LIFO
	})
}

// admitJoint grants the joint request that r, whose own desk can meet it, is part of.
func admitJoint(r *kernel.Request) bool {
	e, mustHeadAll := r.Value.Owner, InStep(r)
	if !Parts(r, func(part *kernel.Request) bool {
		w := part.Value.Line
		return part == r || !e.Paused() && (!mustHeadAll || inTurn(w, part)) && w.Desk().Can(part)
	}) {
		return false
	}
	e.GrantJoint(r)
	return true
}

// inTurn reports whether nobody in the line must be served before r, which is in it.
func inTurn(w *kernel.Line, r *kernel.Request) bool {
	return w.Rules.FirstFit || w.First().Value.Owner == r.Value.Owner || w.Rules.Overtake && w.Hooks.Passes(r)
}

// Overtaker grants the first joint request behind head that may overtake,
// since it heads another of its lines, and reports whether there was one.
func Overtaker(w *kernel.Line, head *kernel.Request) bool {
	if !w.Group.Loose {
		return false
	}
	leader := Leader(w)
	if w.Group.Anywhere || w.Len() <= 2*len(leader.Group.Followers) {
		for r := w.After(head); r != nil; r = w.After(r) {
			if overtake(r) {
				return true
			}
		}
		return false
	}
	// The line is long, and only the heads of the group's other lines can go.
	rivals := headsRequests(leader, make([]*kernel.Request, 0, 8), head)
	for _, other := range leader.Group.Followers {
		rivals = headsRequests(other, rivals, head)
	}
	slices.SortFunc(rivals, line.Compare)
	return slices.ContainsFunc(rivals, overtake)
}

// headsRequests appends the requests that the owner of w's head has behind r, in r's line.
func headsRequests(w *kernel.Line, found []*kernel.Request, r *kernel.Request) []*kernel.Request {
	if head := w.First(); head != nil {
		for own := range head.Value.Owner.Requests() {
			if has(r.Value.Line, own) && r.Before(own) && !kernel.PassedOver(own) {
				found = append(found, own)
			}
		}
	}
	return found
}

func overtake(r *kernel.Request) bool {
	return r.Value.Joint && !InStep(r) && !Parts(r, func(part *kernel.Request) bool {
		w := part.Value.Line
		return part == r || !inTurn(w, part) || !w.Desk().Can(part) || !admitJoint(part)
	})
}

// Leader returns the line that stands for w's group.
func Leader(w *kernel.Line) *kernel.Line {
	if w.Group.Leader != nil {
		return w.Group.Leader
	}
	return w
}

// group joins the groups of two lines that are asked for together.
func group(w, other *kernel.Line) {
	if w.Name() == "" || other.Name() == "" {
		hint.AtAnyone(w.Sim()) // a group would keep the unnamed from being freed
		return
	}
	big, small := Leader(w), Leader(other)
	if big == small {
		return
	}
	if len(big.Group.Followers) < len(small.Group.Followers) {
		big, small = small, big
	}
	for _, member := range append(small.Group.Followers, small) {
		member.Group.Leader, big.Group.Followers = big, append(big.Group.Followers, member)
	}
	small.Group.Followers = nil
}
