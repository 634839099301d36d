package chain

import (
	"errors"

	"github.com/tocher-sim/tocher/compiled"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// This file is the two desks of a Meeting, which pair its leaders with its attendees.

// An offer is what a leader waits with.
type offer[T any] struct {
	match    func(T) bool
	together func(T)
	pair     *pair[T] // once it has been granted
}

// A pair is one meeting in progress: its leader's sequel, and the bond that
// tells of the leader's death.
type pair[T any] struct {
	m                *Meeting[T]
	together         func(T)
	v                T
	leader, attendee *proc.Process
	request          wait.Request[T] // good while the attendee lives
	began            float64
}

func (m *Meeting[T]) accepts(o *offer[T], v *T) bool {
	return o.match == nil || wait.Consult(m.station, o.match, *v)
}

// present reports whether a waiter can meet anyone now. If not, it must be looked at again later.
func (m *Meeting[T]) present(paused bool) bool {
	m.unmatched = m.unmatched || paused
	return !paused
}

func (m *Meeting[T]) attendeeFor(leader wait.Request[offer[T]]) (wait.Request[T], bool) {
	for r := range m.attendees.Requests() {
		if m.present(r.Paused()) && r.Process() != leader.Process() && m.accepts(leader.Arg(), r.Arg()) {
			return r, true
		}
	}
	return wait.Request[T]{}, false
}

func (m *Meeting[T]) tryAttend(r wait.Request[T]) wait.Outcome {
	for leader := range m.leaders.Requests() {
		if m.present(leader.Paused()) && m.accepts(leader.Arg(), r.Arg()) {
			m.unmatched = true
			return wait.Engaged
		}
	}
	return wait.NotNow
}

func (m *Meeting[T]) checkLead(r wait.Request[offer[T]]) error {
	if r.Arg().together == nil {
		return errors.New("the function is nil")
	}
	return nil
}

func (m *Meeting[T]) tryLead(r wait.Request[offer[T]]) wait.Outcome {
	attendee, found := m.attendeeFor(r)
	if !found {
		return wait.NotNow
	}
	m.leaders.Pass(r.Process(), 1)
	m.begin(r, attendee)
	return wait.Met
}

// pairOff starts meetings, each for the first leader that has an attendee.
func (m *Meeting[T]) pairOff() {
	if !m.unmatched {
		return
	}
	m.unmatched = false
	for m.attendees.Len() > 0 && m.pairFirst() {
	}
}

func (m *Meeting[T]) pairFirst() bool {
	for leader := range m.leaders.Requests() {
		if !m.present(leader.Paused()) {
			continue
		}
		if attendee, found := m.attendeeFor(leader); found {
			m.leaders.Grant(leader)
			m.begin(leader, attendee)
			return true
		}
	}
	return false
}

func (m *Meeting[T]) begin(leader wait.Request[offer[T]], attendee wait.Request[T]) {
	p, o := reuse(&m.pairs), leader.Arg()
	*p = pair[T]{m, o.together, *attendee.Arg(), leader.Process(), attendee.Process(), attendee, m.station.Now()}
	o.pair = p
	attendee.Engage(p.leader)
	wait.Bind(p.leader, p)
	m.busy.Set(m.busy.Value() + 1)
}

func (p *pair[T]) Run() {
	compiled.Invite(p.leader, p.together)
	p.together(p.v)
}

func (p *pair[T]) Done() {
	m := p.m
	wait.Unbind(p.leader, p)
	m.busy.Set(m.busy.Value() - 1)
	m.lengths.Add(m.station.Now() - p.began)
	if !wait.Ending(p.attendee) {
		p.request.Dismiss()
	}
	*p, m.pairs = pair[T]{}, append(m.pairs, p)
}

func (p *pair[T]) Sever() {
	p.m.busy.Set(p.m.busy.Value() - 1)
	if !wait.Ending(p.attendee) {
		p.m.unmatched = true
		p.request.Rejoin(p.v)
	}
}
