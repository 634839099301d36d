package machine

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// prime schedules the first transaction of each GENERATE.
func (m *Machine) prime() {
	if m.primed {
		return
	}
	m.primed = true
	defer m.finishClear()()
	for i := range m.Blocks {
		if b := m.blocks[i+1]; b.Verb == compile.Generate {
			m.here = b
			b.made = 0
			m.generate(b, b.C)
		}
	}
	m.here = nil
}

// firstInterval is the time to a GENERATE's first arrival. In GPSS World an offset of 0 counts as none.
func (m *Machine) firstInterval(b *block, offset *compile.Expr) float64 {
	if offset != nil {
		if d := m.duration(m.number(offset)); d > 0 || m.Classic {
			return d
		}
	}
	return m.interval(b)
}

// generate schedules the next transaction of b, after the given time or an interval.
func (m *Machine) generate(b *block, offset *compile.Expr) {
	if b.D != nil && b.made >= m.count(b.D, 0, "the limit") {
		return
	}
	b.made++
	var d float64
	if offset != nil {
		d = m.firstInterval(b, offset)
	} else {
		d = m.interval(b)
	}
	at := m.sim.Now() + d
	if m.Classic {
		at = max(at, 1)
	}
	priority := 0
	if b.E != nil {
		priority = m.priority(b.E)
	}
	m.launch(at, priority).next = int32(b.Number)
}

// guardAdvances follows when a preempted transaction is free to move. Until then no ADVANCE need look for one.
func (m *Machine) guardAdvances() {
	if m.advancesGuarded || m.Classic {
		return
	}
	m.advancesGuarded = true
	for _, b := range m.blocks[1:] {
		b.guarded = b.guarded || b.verb == compile.Advance
	}
}

// advanceUnlessPreempted keeps x out of an ADVANCE that takes time, until its preemptions end.
func (m *Machine) advanceUnlessPreempted(x *xact, b *block) outcome {
	if x.extras == nil || x.extras.preemptions == 0 {
		m.enter(x, b)
		if d := m.interval(b); d > 0 {
			m.resume(x, d)
			return halted
		}
		return moved
	}
	if m.interval(b) == 0 {
		m.enter(x, b)
		return moved
	}
	if x.delayed = true; x.choosing {
		m.leaveRetries(x, m.blocks[x.current])
		x.next, x.choosing = b.at, false
	}
	m.resume(x, 0)
	return halted
}

// interval draws the time that the operands A and B of GENERATE or ADVANCE give.
func (m *Machine) interval(b *block) float64 {
	if e := &b.exponential; e.stream != nil {
		return m.duration(e.draw())
	}
	return m.anyInterval(b)
}

func (m *Machine) anyInterval(b *block) float64 {
	var mean float64
	switch a := b.A; {
	case a == nil:
	case a.Op == compile.Library && a.Index == int(compile.Exponential):
		e := m.exponential(a.Args)
		if b.B == nil && !slices.ContainsFunc(a.Args, func(arg *compile.Expr) bool { return arg.Op != compile.Constant }) {
			b.exponential = e
		}
		mean = m.finite(e.draw())
	default:
		mean = m.number(a)
	}
	if b.B == nil {
		return m.duration(mean)
	}
	spread := m.number(b.B)
	if b.B.Op == compile.Attribute && b.B.Class == compile.FN {
		return m.duration(mean * spread)
	}
	if spread < 0 || spread > mean {
		m.stop("the half-range is %v, but must be from 0 to the mean, which is %v", spread, mean)
	}
	if m.Classic {
		half := m.toInteger(spread)
		return m.duration(math.Trunc(mean) + float64(m.firstStream().below(2*half+1)-half))
	}
	// The conversion keeps the product from being fused, so that digits are the same everywhere.
	return m.duration(mean - spread + float64(2*spread*m.firstStream().fraction()))
}

func (m *Machine) duration(d float64) float64 {
	if d < 0 || d > maxDuration || m.Classic {
		return m.unusualDuration(d)
	}
	return d
}

// maxDuration is so far below the range of a float64 that no run can add up to that.
const maxDuration = 1e280

func (m *Machine) unusualDuration(d float64) float64 {
	if d < 0 {
		m.stop("the time %v is negative", d)
	}
	if d > maxDuration {
		m.overflow()
	}
	return m.stored(d)
}
