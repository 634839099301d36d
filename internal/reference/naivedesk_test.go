package reference

import "slices"

// The lines that are not a pool's own: those of a user's resource, a stock's deliveries,
// a team's skills and the gate. Each has a test and a gift.

func (n *naive) newDesk(spec lineSpec, can func(*request) bool, give func(*request)) *line {
	l := n.newLine(spec, nil)
	l.can, l.give = can, give
	l.serve = func() {
		for n.serveOne(l) {
		}
	}
	return l
}

func (n *naive) addPool(spec poolSpec) {
	p := &pool{poolSpec: spec}
	order := spec.Line
	if spec.Kind == "own" || spec.Kind == "member" {
		order = lineSpec{}
	}
	p.home = n.newLine(order, func() { n.servePool(p) })
	p.home.pool, p.home.sources, p.line = p, []*pool{p}, p.home
	switch {
	case spec.Kind == "own":
		p.line = n.newDesk(spec.Line,
			func(r *request) bool { return r.N <= p.available() },
			func(r *request) { n.assign(r.owner, p, r.N); n.changedPool(p) })
		p.line.sources, p.desks = []*pool{p}, []*line{p.line}
	case spec.Kind == "member":
		for i, l := range n.skills {
			if spec.has(i) {
				l.sources, p.desks = append(l.sources, p), append(p.desks, l)
			}
		}
	case spec.Room > 0:
		limit := spec.maxLevel()
		p.desks = []*line{n.newDesk(lineSpec{},
			func(r *request) bool { return p.available()+r.N <= limit },
			func(r *request) { p.Units += r.N; n.changedPool(p) })}
	}
	p.line.firstFit = spec.FirstFit
	n.pools = append(n.pools, p)
}

func (n *naive) addSkills(spec lineSpec) {
	for i := range n.skills {
		n.skills[i] = n.newDesk(spec,
			func(r *request) bool { return staff(r.skillParts(), nil) != nil },
			func(r *request) {
				m := staff(r.skillParts(), nil)
				n.assign(r.owner, m, 1)
				n.changedPool(m)
			})
		n.skills[i].serve = n.serveTeam
	}
}

// skillParts returns r and the parts after it that ask for a skill.
func (r *request) skillParts() []*request {
	return slices.DeleteFunc(append([]*request{r}, r.later...), func(part *request) bool { return part.Verb != "hire" })
}

// staff returns the member for the first of the requests: the one with the fewest skills
// who leaves somebody for each of the others. It tries every way.
func staff(requests []*request, taken []*pool) *pool {
	members := slices.Clone(requests[0].line.sources)
	slices.SortStableFunc(members, func(a, b *pool) int { return len(a.desks) - len(b.desks) })
	for _, m := range members {
		if m.available() > 0 && !slices.Contains(taken, m) && (len(requests) == 1 || staff(requests[1:], append(taken, m)) != nil) {
			return m
		}
	}
	return nil
}

// serveTeam serves first the skill whose first waiter is ahead of the other's.
func (n *naive) serveTeam() {
	open := slices.Clone(n.skills[:])
	for {
		ready := slices.DeleteFunc(slices.Clone(open), func(l *line) bool {
			return len(l.eligible()) == 0 || !slices.ContainsFunc(l.sources, func(m *pool) bool { return m.available() > 0 })
		})
		if len(ready) == 0 {
			return
		}
		l := slices.MinFunc(ready, func(a, b *line) int { return byPlace(a.eligible()[0], b.eligible()[0]) })
		if !n.serveOne(l) {
			open = without(open, l)
		}
	}
}

func (n *naive) addGate(spec lineSpec) {
	n.gate = n.newDesk(spec, func(*request) bool { return n.open }, func(*request) {})
	n.gate.firstFit = true
	n.gate.serve = func() {
		if n.open && n.sweeping { // the kernel leaves an All at an open gate to its other lines
			n.admit(len(n.gate.waiters))
		}
	}
}

// admit lets waiters through the gate. In the kernel the paused count too, unless they need more than the gate.
func (n *naive) admit(most int) (admitted int) {
	defer func(was bool) { n.open = was }(n.open)
	n.open = true
	for _, r := range n.gate.inOrder() {
		if admitted < most && r.waiting() && (len(r.parts()) == 1 || r.owner.pauses == 0 && n.grantable(r)) {
			n.grant(r.parts(), func() { n.meet(r, 0) })
			admitted++
		}
	}
	return admitted
}
