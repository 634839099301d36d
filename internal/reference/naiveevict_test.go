package reference

import (
	"math"
	"slices"
)

func (p *pool) outranks(e, other *entity) bool {
	if p.ByKey {
		return p.Policy != "" && orderKey(other.id) < orderKey(e.id)
	}
	return p.Policy != "" && other.priority < e.priority
}

// overtakes reports whether a waiter might outrank one who is ahead of it.
func (p *pool) overtakes() bool {
	return p.Policy != "" && !p.FirstFit && (p.ByKey || p.line.Order != "")
}

func (r *request) mayEvict(h *holding) bool { return h.pool.outranks(r.owner, h.owner) }

// plan returns who must go for r to be met, and whether it then can be.
func (r *request) plan() (victims []*holding, ok bool) {
	p := r.line.pool
	if r.N == 0 {
		return nil, true
	}
	if p.down > 0 {
		return nil, false
	}
	return p.makeRoom(r.N, r.mayEvict)
}

// makeRoom returns who must go for so many units to be free, of those who may.
func (p *pool) makeRoom(units int, may func(*holding) bool) (victims []*holding, ok bool) {
	free := p.Units - p.busyUnits()
	for _, h := range p.ranked() {
		if free < units && may(h) {
			victims, free = append(victims, h), free+h.units
		}
	}
	if free < units {
		return nil, false
	}
	for _, h := range slices.Backward(victims) {
		if free-h.units >= units {
			victims, free = without(victims, h), free-h.units
		}
	}
	return victims, true
}

func (n *naive) anyBusy(victims []*holding) bool {
	return slices.ContainsFunc(victims, func(h *holding) bool { return n.busy(h.owner) })
}

// victims is the plan, unless one of them must run first.
func (n *naive) victims(r *request) ([]*holding, bool) {
	victims, ok := r.plan()
	if n.anyBusy(victims) {
		n.postpone(r.line)
		return nil, false
	}
	return victims, ok
}

func (n *naive) aboutToEvict(r *request) bool {
	if r.line.pool == nil || r.joint {
		return false
	}
	victims, _ := r.plan()
	return n.anyBusy(victims) && r.inTurn()
}

func (n *naive) evict(h *holding) {
	p, e := h.pool, h.owner
	p.evictions++
	if w := e.wait; w != nil && !w.decided {
		if i := slices.IndexFunc(w.requests, func(r *request) bool { return r.Verb == "evicted" && n.pools[r.On] == p }); i >= 0 {
			n.reduce(h, h.units)
			n.meet(w.requests[i], 0)
			return
		}
	}
	p.holders = without(p.holders, h)
	if n.pause(e); h.frozen {
		h.frozen = false
		n.unpause(e)
	}
	if p.Policy == "drop" {
		// The kernel lets the requester run on to its next wait, and then kills before all else.
		e.holdings = without(e.holdings, h)
		n.schedule(&event{at: n.clock, priority: math.MaxInt32, do: func() { n.kill(e) }})
		return
	}
	if p.Policy == "restart" && e.working {
		e.left = e.span
	}
	h.claim = &request{op: op{N: h.units}, owner: e, line: p.home, again: true, claim: h}
	n.join(h.claim)
}

// endOvertime evicts the holders that no longer fit, once they have all had their turn in this instant.
func (n *naive) endOvertime(p *pool) {
	switch {
	case !p.NoOvertime || p.shedding || p.busyUnits() <= p.Units:
	case n.anyBusy(p.holders):
		p.shedding = true
		n.schedule(&event{at: n.clock, priority: math.MaxInt32, patience: true, do: func() {
			p.shedding = false
			n.endOvertime(p)
		}})
	default:
		victims, _ := p.makeRoom(0, func(*holding) bool { return true })
		for _, h := range victims {
			n.evict(h)
		}
		n.changedPool(p)
	}
}
