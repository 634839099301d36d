package pool

import "github.com/tocher-sim/tocher/internal/note"

// Break takes the pool out of service, and pauses its holders. Breakdowns may
// overlap: each needs its own Repair.
func (p *Pool) Break() {
	if !p.mutable() {
		return
	}
	p.account()
	p.failures++
	if p.breakdowns++; p.breakdowns == 1 {
		p.serviceChanged(note.Down)
		p.freezeHolders()
		p.Changed()
		p.sim.Settle()
	}
}

// Repair ends one breakdown.
func (p *Pool) Repair() {
	if !p.mutable() {
		return
	}
	if !p.Down() {
		p.misuse("it has not broken down")
		return
	}
	p.account()
	if p.breakdowns--; p.Down() {
		return
	}
	p.serviceChanged(note.Up)
	if p.wear != nil {
		p.wear.stir()
	}
	for h := p.store.first(); h != nil; h = h.Next() {
		p.store.thaw(h)
	}
	p.Changed()
	p.sim.Settle()
}

func (p *Pool) serviceChanged(action note.Action) {
	p.line.Stamp(p.breakdowns)
	p.sim.NoteOf(action, nil, &p.line, 0)
}

// SpareHolders keeps breakdowns from pausing the holders.
func (p *Pool) SpareHolders() { p.sparesHolders = true }

func (p *Pool) freezeHolders() {
	if p.sparesHolders {
		return
	}
	for h := p.store.first(); p.store.frozen < p.store.len() && h != nil; h = h.Next() {
		switch {
		case h.Value.Frozen:
		case isBusy(h):
			p.line.Postpone()
		default:
			p.store.freeze(h)
		}
	}
}
