package reference

import (
	"cmp"
	"slices"
)

// A pool is a facility, a storage, a stock or a member. Units is the capacity.
type pool struct {
	poolSpec
	poolCounts
	line     *line   // where requests wait
	home     *line   // where the evicted wait, which is the same unless a desk hands out the units
	desks    []*line // other lines that depend on it
	shedding bool    // it has put off the end of overtime
	holders  []*holding
	down     int
}

type holding struct {
	owner         *entity
	pool          *pool
	units, serial int
	frozen        bool
	claim         *request // while it is evicted
}

func (p *pool) busyUnits() (units int) {
	for _, h := range p.holders {
		units += h.units
	}
	return units
}

func (p *pool) available() int {
	if p.down > 0 || p.home != p.line && len(p.home.waiters) > 0 {
		return 0
	}
	return max(0, p.Units-p.busyUnits())
}

func (p *pool) evicts() bool { return p.Policy != "" || p.NoOvertime }

func (n *naive) changedPool(p *pool) {
	n.touch(p.home)
	for _, l := range p.desks {
		n.touch(l)
	}
}

// ranked returns the holders in the order of eviction or, failing that, of their grants.
func (p *pool) ranked() []*holding {
	return slices.SortedFunc(slices.Values(p.holders), func(a, b *holding) int {
		if !p.evicts() {
			return a.serial - b.serial
		}
		return cmp.Or(a.owner.priority-b.owner.priority, b.serial-a.serial)
	})
}

func (e *entity) holdingOf(p *pool) *holding {
	for _, h := range e.holdings {
		if h.pool == p {
			return h
		}
	}
	return nil
}

func (n *naive) held(id, pool int) int {
	if h := n.entities[id].holdingOf(n.pools[pool]); h != nil {
		return h.units
	}
	return 0
}

func (n *naive) inLine(id, pool int) bool {
	return slices.ContainsFunc(n.pools[pool].line.waiters, func(r *request) bool { return r.owner.id == id })
}

// inTurn reports whether the line lets r be served. One that needs an eviction does not
// wait behind those that it could evict, were they served first.
func (r *request) inTurn() bool {
	p := r.line.pool
	evicts := p != nil && r.N > p.Units-p.busyUnits()
	return !slices.ContainsFunc(r.ahead(), func(other *request) bool { return !evicts || !p.outranks(r.owner, other.owner) })
}

func (n *naive) fits(r *request) bool {
	if r.line.can != nil {
		return r.line.can(r)
	}
	_, ok := n.victims(r)
	return ok
}

// ahead returns the waiters that r may not overtake. An entity's cases share its foremost place.
func (r *request) ahead() (others []*request) {
	for _, other := range r.line.eligible() {
		if r.N == 0 || r.line.firstFit || other.owner == r.owner || byPlace(other, r) > 0 {
			break
		}
		others = append(others, other)
	}
	return others
}

func (n *naive) tryTake(parts []*request) bool {
	for _, r := range parts {
		if n.place(r); !n.fits(r) || !r.inTurn() {
			return false
		}
	}
	n.grant(parts, func() {})
	return true
}

// grant gives the parts their units. It calls wake before anyone is evicted.
func (n *naive) grant(parts []*request, wake func()) {
	var victims [][]*holding
	for _, r := range parts {
		var evicted []*holding
		if r.line.pool != nil {
			evicted, _ = n.victims(r)
		}
		victims = append(victims, evicted)
		n.served(r)
	}
	wake()
	for i, r := range parts {
		if r.line.give != nil {
			r.line.give(r)
		} else {
			n.take(r, victims[i])
		}
		if r.joint && r.owner.wait != nil {
			n.touch(r.line)
		}
	}
}

func (n *naive) take(r *request, victims []*holding) {
	p, e := r.line.pool, r.owner
	for _, h := range victims {
		n.evict(h)
	}
	if len(victims) > 0 {
		n.changedPool(p)
	}
	if h := r.claim; h != nil {
		h.claim = nil
		n.assign(e, p, 0)
		n.unpause(e)
	} else if r.N > 0 {
		n.assign(e, p, r.N)
	}
	if r.N > 0 && (p.overtakes() || p.desks != nil) {
		n.changedPool(p)
	}
	if p.Kind == "stock" {
		r.undo = func() { n.release(e, p, r.N) }
	}
}

func (n *naive) assign(e *entity, p *pool, units int) {
	h := e.holdingOf(p)
	if h == nil {
		h = &holding{owner: e, pool: p}
		e.holdings = append([]*holding{h}, e.holdings...)
	}
	h.units, h.serial = h.units+units, n.next()
	p.holders = append(without(p.holders, h), h)
}

// parts returns the requests that are granted together with r.
func (r *request) parts() []*request {
	if !r.joint {
		return []*request{r}
	}
	return slices.DeleteFunc(slices.Clone(r.owner.wait.requests), func(part *request) bool { return part.index != r.index })
}

// loose reports whether r is part of an All that may overtake. Lines that do not
// agree on an order can each put a different All first, which the rules do not
// resolve. In the kernel it is then enough to head one of them.
func (r *request) loose() bool {
	var orders []word
	for _, part := range r.parts() {
		if !part.line.firstFit {
			orders = append(orders, part.line.Order)
		}
	}
	return len(orders) > 1 && slices.ContainsFunc(orders, func(o word) bool {
		return o != orders[0] || o == "key" || o == "smallest"
	})
}

func (n *naive) servePool(p *pool) {
	if p.down > 0 {
		n.freeze(p)
		return
	}
	for n.serveOne(p.home) {
	}
}

// serveOne grants one request in the line, and reports whether it could.
func (n *naive) serveOne(l *line) bool {
	// The head goes first, then an All that heads another line, then one who evicts past others.
	for _, may := range []func(*request) bool{
		func(r *request) bool { return len(r.ahead()) == 0 && n.grantable(r) },
		func(r *request) bool { return r.loose() && slices.ContainsFunc(r.parts(), n.grantable) },
		func(r *request) bool { return r.inTurn() && n.grantable(r) },
	} {
		if r := l.firstThat(may); r != nil {
			n.grant(r.parts(), func() {
				if r.claim == nil {
					n.meet(r, 0)
				}
			})
			return true
		}
	}
	return false
}

// firstThat goes down the line, and through each entity's cases there in argument order.
func (l *line) firstThat(may func(*request) bool) *request {
	for _, first := range l.eligible() {
		own := []*request{first}
		if first.claim == nil {
			own = first.owner.wait.requests
		}
		for _, r := range own {
			if r.line == l && may(r) {
				return r
			}
		}
	}
	return nil
}

func (n *naive) grantable(r *request) bool {
	overtakes := r.loose()
	return r.inTurn() && n.fits(r) && !slices.ContainsFunc(r.parts(), func(part *request) bool {
		early := n.sweeping && slices.Contains(n.postponed, part.line)
		return early || !part.inTurn() && !overtakes || !n.fits(part)
	})
}

func (n *naive) reduce(h *holding, units int) {
	if h.units -= units; h.units > 0 {
		if h.claim != nil {
			if h.claim.N = h.units; h.claim.line.Order == "smallest" {
				h.claim.key = h.units
			}
		}
		return
	}
	h.pool.holders, h.owner.holdings = without(h.pool.holders, h), without(h.owner.holdings, h)
	if h.claim != nil {
		n.abandon(h.claim)
	}
	if h.claim != nil || h.frozen {
		n.unpause(h.owner)
	}
}

func (n *naive) release(e *entity, p *pool, units int) {
	if units > 0 {
		n.reduce(e.holdingOf(p), units)
		n.changedPool(p)
	}
}

func (n *naive) handOver(from, to *entity, p *pool, units int) {
	if to.dead {
		n.release(from, p, units)
		return
	}
	n.reduce(from.holdingOf(p), units)
	if w := to.wait; w != nil {
		i := slices.IndexFunc(w.requests, func(r *request) bool { return r.line == p.home && r.waiting() && r.N == units })
		if i >= 0 && !w.requests[i].joint {
			r := w.requests[i]
			n.served(r)
			n.meet(r, 0)
			n.changedPool(p)
		}
	}
	n.assign(to, p, units)
	// The kernel lets the giver run on to its next wait before the heir can be paused.
	n.postpone(p.home)
}

func (n *naive) breakDown(p *pool) {
	p.breakdowns++
	p.down++
	n.freeze(p)
}

func (n *naive) freeze(p *pool) {
	for _, h := range p.ranked() {
		switch {
		case h.frozen:
		case n.busy(h.owner):
			n.postpone(p.home)
		default:
			h.frozen = true
			n.pause(h.owner)
		}
	}
}

func (n *naive) repair(p *pool) {
	if p.down--; p.down > 0 {
		return
	}
	for _, h := range p.ranked() {
		if h.frozen {
			h.frozen = false
			n.unpause(h.owner)
		}
	}
	n.changedPool(p)
}
