package reference

import "slices"

// outcome is the fault that a run with its horizon here returns, if any.
func (n *naive) outcome() word {
	if n.deadlocked() {
		return "deadlock"
	}
	return ""
}

// deadlocked starts from everyone, and strikes out whoever could go on if all
// who have been struck out gave back what they hold.
func (n *naive) deadlocked() bool {
	stuck := slices.DeleteFunc(slices.Clone(n.entities), func(e *entity) bool { return e.dead })
	for {
		i := slices.IndexFunc(stuck, func(e *entity) bool { return n.couldGoOn(e, stuck) })
		if i < 0 {
			return len(stuck) > 0
		}
		stuck = without(stuck, stuck[i])
	}
}

func (n *naive) couldGoOn(e *entity, stuck []*entity) bool {
	blocked := func(r *request) bool { return n.isBlocked(r, stuck) }
	// It needs back all that it was evicted from, and then any one of its cases.
	if slices.ContainsFunc(e.holdings, func(h *holding) bool { return h.claim != nil && blocked(h.claim) }) {
		return false
	}
	if e.wait == nil || e.then != nil {
		return true
	}
	cases := slices.DeleteFunc(slices.Clone(e.wait.requests), func(r *request) bool { return r.Verb == "turnedaway" })
	return len(cases) == 0 ||
		slices.ContainsFunc(cases, func(r *request) bool { return !slices.ContainsFunc(r.parts(), blocked) })
}

// isBlocked reports whether the stuck alone keep r from being met.
func (n *naive) isBlocked(r *request, stuck []*entity) bool {
	if r.partner != nil {
		return slices.Contains(stuck, r.partner)
	}
	if r.line == nil || r.line.sources == nil {
		return false
	}
	inTheWay := func(other *request) bool {
		leaves := other.claim != nil && !n.isBlocked(other, stuck)
		return slices.Contains(stuck, other.owner) && !leaves && !r.line.sources[0].outranks(r.owner, other.owner)
	}
	if !r.loose() && slices.ContainsFunc(r.ahead(), inTheWay) {
		return true
	}
	return !slices.ContainsFunc(r.line.sources, func(p *pool) bool { return !p.isLocked(r, stuck) })
}

// isLocked reports whether the stuck hold units that r needs.
func (p *pool) isLocked(r *request, stuck []*entity) bool {
	free := p.Units
	for _, h := range p.holders {
		if slices.Contains(stuck, h.owner) && !r.mayEvict(h) {
			free -= h.units
		}
	}
	// A larger capacity or a supply may come from anyone, after the horizon.
	return p.Kind != "stock" && r.N <= p.Units && r.N > free
}
