package machine

import (
	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// An outcome is what becomes of a transaction that tries a block.
type outcome uint8

const (
	moved   outcome = iota // it may try the next
	halted                 // it has entered, and waits or has ended
	refused                // it has not entered
)

// Run moves the transaction until it waits, ends or is outranked.
func (x *xact) Run(*kernel.Process) {
	m := x.m
	m.active, m.subject, x.place = x, x, moving
	m.unblock(x)
	m.sim.Progress() // spend finds the loops, and can say where they are
	if now := m.sim.Now(); now != m.instant {
		m.instant, m.work = now, 0
		m.clock.changed()
	}
	for {
		var b *block
		if uint(x.next) < uint(len(m.open)) {
			b = m.open[x.next]
		} else if b = m.approach(x); b == nil {
			return
		}
		result := moved
		switch m.here = b; {
		case x.choosing:
			result = m.choose(x, b)
		case b.guarded:
			result = m.attempt(x, b)
		default:
			// This is enter and the commonest verbs, for which a call would double the cost.
			from := m.blocks[x.current]
			if b.verb == compile.Generate && from.at != 0 {
				m.stop("a transaction cannot enter a GENERATE from another block: is a TERMINATE missing above?")
				return
			}
			if m.pass(x, from, b) {
				m.followUp(x, from, b)
			}
			switch b.verb {
			case compile.Generate:
				m.generate(b, nil)
			case compile.Advance:
				if x.delayed && m.Classic {
					x.delayed = false
				}
				if d := m.interval(b); d > 0 {
					m.resume(x, d)
					return
				}
			case compile.Terminate:
				m.terminate(x, b)
				return
			case compile.Release, compile.Return:
				m.facility(b).release(x)
			case compile.LeaveStorage:
				m.storage(b).leave(x, m.units(b.B))
			case compile.Queue:
				m.queue(b).join(x, m.units(b.B))
			case compile.Depart:
				m.queue(b).depart(x, m.units(b.B))
			case compile.Transfer:
				m.transfer(x, b)
			case compile.Assign, compile.Savevalue, compile.Msavevalue:
				m.assign(x, b)
			default:
				result = m.perform(x, b)
			}
		}
		switch {
		case result == moved && !m.sim.Outranked(x.e) && !m.paused:
			continue
		case result == moved:
			m.sim.Ready(x.e, true)
		case result == refused:
			m.block(x, b)
		}
		return
	}
}

// attempt has x try to enter b, which is guarded.
func (m *Machine) attempt(x *xact, b *block) outcome {
	switch b.verb {
	case compile.Seize, compile.Preempt:
		return m.facility(b).request(x, b)
	case compile.Enter:
		return m.storage(b).request(x, b, m.units(b.B))
	case compile.Advance:
		return m.advanceUnlessPreempted(x, b)
	}
	return m.test(x, b)
}

// enter counts x into b, and aims it at the block after.
func (m *Machine) enter(x *xact, b *block) {
	x.choosing = false
	if from := m.blocks[x.current]; m.pass(x, from, b) {
		m.followUp(x, from, b)
	}
}

// pass moves the counts, and reports whether there is more to do.
func (m *Machine) pass(x *xact, from, b *block) bool {
	from.current--
	b.entries++
	b.current++
	x.current, x.next = b.at, b.at+1
	m.work++
	return m.work > m.workLimit || m.watched || m.intricate || x.retries != nil
}

// followUp is the part of enter that most transactions have no need of.
func (m *Machine) followUp(x *xact, from, b *block) {
	from.changed()
	m.leaveRetries(x, from)
	if x.extras != nil && x.extras.afterwards != 0 {
		x.next, x.extras.afterwards = x.extras.afterwards, 0
	}
	b.changed()
	if m.spend(0); m.watched {
		m.watch(x, b)
	}
}

// perform is the action of the less common blocks, once they have been entered.
func (m *Machine) perform(x *xact, b *block) outcome {
	switch b.Verb {
	case compile.Priority:
		x.e.Process().SetPriority(m.priority(b.A))
		if b.Words[1] != "" {
			m.sim.Ready(x.e, false)
			return halted
		}
	case compile.Buffer:
		m.sim.Ready(x.e, false)
		return halted
	case compile.Assemble, compile.Gather:
		return m.gather(x, b)
	case compile.Match:
		return m.match(x, b)
	case compile.Link:
		return m.link(x, b)
	default:
		m.act(x, b)
	}
	return moved
}

// act is the action of the blocks that never hold a transaction up.
func (m *Machine) act(x *xact, b *block) {
	switch b.Verb {
	case compile.Mark:
		if b.A == nil {
			x.mark = m.sim.Now()
		} else {
			*m.slot(x, b.A) = m.sim.Now()
		}
	case compile.Tabulate:
		m.tables.at(b.A).tabulate(m.units(b.B))
	case compile.Loop:
		left := m.toNumber(m.parameter(x, b.A)) - 1
		if *m.slot(x, b.A) = left; left > 0 {
			m.branch(x, b.B)
		}
	case compile.Index:
		sum := m.stored(m.finite(m.toNumber(m.parameter(x, b.A)) + m.number(b.B)))
		*m.numberedSlot(x, 1) = sum
	case compile.Logic:
		s := m.switches.at(b.A)
		s.set(truth(b.Words[0] == "S" || b.Words[0] == "I" && s.value == 0))
	case compile.Split:
		m.split(x, b)
	case compile.Adopt:
		x.assembly = m.positive(b.A, "the assembly set")
	case compile.Unlink:
		m.unlink(x, b)
	case compile.Count, compile.Select:
		m.search(x, b)
	case compile.Join, compile.Examine, compile.Remove, compile.Scan, compile.Alter:
		m.useGroup(x, b)
	case compile.Funavail:
		m.facility(b).withdraw(b)
	case compile.Favail:
		m.facility(b).restore()
	case compile.Savail, compile.Sunavail:
		m.storage(b).setAvailable(b.Verb == compile.Savail)
	case compile.Displace:
		m.displace(x, b)
	case compile.Execute:
		x.more().afterwards, x.next, m.intricate = x.next, m.destination(b.A), true
	case compile.Open, compile.Close, compile.Read, compile.Write, compile.Seek:
		m.useData(x, b)
	case compile.Integration:
		m.integralOf(b.A).off = b.Words[1] == "OFF"
	case compile.Help:
		m.refuseOutsideCall()
	case compile.Plus:
		if v := m.value(b.A); b.B != nil {
			*m.slot(x, b.B) = m.stored(v)
		}
	case compile.Trace, compile.Untrace:
		x.traced, m.traced, m.watched = b.Verb == compile.Trace, true, true
	case compile.Print:
		if first, last := m.integerOr(b.A, 1), m.integerOr(b.B, endless); m.Output != nil {
			m.Output.Report(m.excerpt(b.Words[2], first, last))
		}
	}
}

func (m *Machine) test(x *xact, b *block) outcome {
	if !x.choosing {
		m.startReading()
	}
	m.noting = b.C == nil
	var passed bool
	if b.Own != nil && !x.choosing {
		passed = m.holds(b.Test.Op, m.side(b, b.A), m.side(b, b.B))
	} else {
		passed = m.value(b.Test) != 0
	}
	if m.noting = false; !passed && b.C == nil {
		return refused
	}
	if m.enter(x, b); !passed {
		m.branch(x, b.C)
	}
	return moved
}

func (m *Machine) terminate(x *xact, b *block) {
	var count int
	if b.A != nil {
		count = m.atLeast(0, m.integer(b.A), "the count")
	}
	if x.held != 0 {
		m.checkOwnsNothing(x)
	}
	if x.extras != nil && x.extras.preemptions > 0 && !m.Classic {
		m.checkNotPreempted(x)
	}
	m.dispose(x)
	if count == 0 || m.remaining > endless/2 {
		return
	}
	m.work = 0
	if m.remaining -= count; m.remaining <= m.interim {
		m.sim.Stop()
	}
}

func (m *Machine) checkOwnsNothing(x *xact) {
	for i := x.held; i != 0; i = m.holdings[i].next {
		if h := &m.holdings[i]; h.facility && !m.Classic {
			m.stop("the transaction still owns facility %s: RELEASE or RETURN it first", h.of.name)
		}
	}
}
