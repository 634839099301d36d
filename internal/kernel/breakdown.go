package kernel

// Break takes the pool out of service, and pauses its holders. Breakdowns may
// overlap: each needs its own Repair.
func (p *Pool) Break() {
	s := p.line.sim
	if !s.Mutable(p.line.name) {
		return
	}
	p.account()
	p.failures++
	if p.breakdowns++; p.breakdowns == 1 {
		p.serviceChanged(Down)
		p.freezeHolders()
		p.Changed()
		s.Settle()
	}
}

// Repair ends one breakdown.
func (p *Pool) Repair() {
	s := p.line.sim
	if !s.Mutable(p.line.name) {
		return
	}
	if !p.Down() {
		s.Misuse(p.line.name, "it has not broken down")
		return
	}
	p.account()
	if p.breakdowns--; p.Down() {
		return
	}
	p.serviceChanged(Up)
	for h := p.holders.First(); h != nil; h = h.Next() {
		if h.Value.frozen {
			p.thaw(h)
		}
	}
	p.Changed()
	s.Settle()
}

func (p *Pool) serviceChanged(action Action) {
	s := p.line.sim
	s.stamp(p.line.id + uint64(p.breakdowns))
	if s.observed {
		s.note(action, nil, &p.line, 0)
	}
}

func (p *Pool) freezeHolders() {
	for h := p.holders.First(); p.frozen < p.holders.Len() && h != nil; h = h.Next() {
		switch e := h.Value.owner; {
		case h.Value.frozen:
		case e.busy():
			e.sim.postpone(&p.line)
		default:
			e.bookPart()
			h.Value.frozen = true
			p.frozen++
			e.pause()
		}
	}
}

func (p *Pool) thaw(h *holding) {
	h.Value.owner.bookSoFar()
	h.Value.frozen = false
	p.frozen--
	h.Value.owner.unpause()
}
