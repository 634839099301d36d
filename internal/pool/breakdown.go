package pool

import (
	"strconv"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/random"
)

// Break takes the pool out of service, and pauses its holders. Breakdowns may
// overlap: each needs its own Repair.
func (p *Pool) Break() {
	if !p.mutable() {
		return
	}
	p.account()
	p.failures++
	if p.breakdowns++; p.breakdowns == 1 {
		p.serviceChanged(kernel.Down)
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
	p.serviceChanged(kernel.Up)
	for h := p.store.First(); h != nil; h = h.Next() {
		if h.Value.Frozen {
			p.store.Thaw(h)
		}
	}
	p.Changed()
	p.sim.Settle()
}

func (p *Pool) serviceChanged(action kernel.Action) {
	p.line.Stamp(p.breakdowns)
	p.sim.NoteOf(action, nil, &p.line, 0)
}

// SpareHolders keeps breakdowns from pausing the holders.
func (p *Pool) SpareHolders() { p.sparesHolders = true }

func (p *Pool) freezeHolders() {
	if p.sparesHolders {
		return
	}
	for h := p.store.First(); p.store.Frozen() < p.store.Len() && h != nil; h = h.Next() {
		switch {
		case h.Value.Frozen:
		case isBusy(h):
			p.line.Postpone()
		default:
			p.store.Freeze(h)
		}
	}
}

// Breakdowns has the pool run for a time drawn from up, then break for a time drawn from down, and so on.
func (p *Pool) Breakdowns(up, down random.Distribution) {
	sim, name := p.sim, p.line.Name()
	if !p.mutable() || !sim.Given(name, "distribution", up != nil && down != nil) {
		return
	}
	p.faults++
	stream := sim.OwnStream(name, "breakdowns "+strconv.Itoa(p.faults))
	rhythm := p.newRhythm("breakdowns of")
	after := func(d random.Distribution, then func()) {
		if span := d.Sample(stream); sim.IsDuration(name, span) {
			rhythm.at(decimal.Add(sim.Now(), span), then)
		}
	}
	var fail, mend func()
	fail = func() {
		p.Break()
		after(down, mend)
	}
	mend = func() {
		p.Repair()
		after(up, fail)
	}
	sim.Protect(func() { after(up, fail) })
}
