package machine

import (
	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// ofEntity evaluates an attribute of an entity that keeps statistics.
func (m *Machine) ofEntity(e *compile.Expr) float64 {
	switch class := e.Class; {
	case class < compile.S:
		f := m.facilities.at(e.A)
		m.note(&f.entity)
		return f.attribute(class)
	case class < compile.Q:
		s := m.storages.at(e.A)
		m.note(&s.entity)
		return s.attribute(class)
	case class < compile.TB:
		q := m.queues.at(e.A)
		m.note(&q.entity)
		return q.attribute(class)
	case class < compile.CH:
		t := m.tables.at(e.A)
		m.note(&t.entity)
		return t.upToDate().attribute(class)
	}
	c := m.chains.at(e.A)
	m.note(&c.entity)
	return c.attribute(e.Class)
}

// now returns the clock. Only in the classic dialect does its moving cause a retry.
func (m *Machine) now() float64 {
	if m.Classic {
		m.note(&m.clock)
	}
	return m.sim.Now() + m.continuum.ahead
}

func (m *Machine) ofTransaction(e *compile.Expr) float64 {
	x := m.subject
	if x == nil && !m.control.running {
		x = m.control.lastMover
	}
	if m.personal = true; x == nil {
		m.stop("an operand reads an attribute of the moving transaction, but there is none yet")
	}
	switch e.Class {
	case compile.P:
		return m.parameter(x, e.A)
	case compile.MP:
		return m.now() - m.toNumber(m.parameter(x, e.A))
	case compile.PR:
		return float64(x.e.Priority())
	case compile.M1:
		return m.now() - x.mark
	case compile.XN1:
		return float64(x.number)
	case compile.A1:
		return float64(x.assembly)
	}
	at := m.destination(e.A)
	m.noteBlock(m.blocks[at])
	return truth(m.hasRelativeIn(x, m.blocks[at]))
}

func (m *Machine) ofSystem(e *compile.Expr) float64 {
	switch e.Class {
	case compile.AC1:
		return m.now()
	case compile.C1:
		return m.now() - m.sim.StatsSince()
	case compile.TG1:
		return float64(m.remaining)
	case compile.Z1:
		return float64(m.liveLimit - m.live)
	case compile.RN:
		return float64(m.stream(e.A).below(1000))
	case compile.N, compile.W:
		b := m.blocks[m.destination(e.A)]
		if m.noteBlock(b); e.Class == compile.N {
			return float64(b.entries)
		}
		return float64(b.current)
	case compile.X:
		return m.savevalues.at(e.A).read(m)
	case compile.LS:
		return m.switches.at(e.A).read(m)
	case compile.MX:
		mx := m.matrices.at(e.A)
		m.note(&mx.entity)
		return *mx.at(m, e.Args...)
	case compile.V:
		return m.nested(m.variables.at(e.A).formula)
	case compile.BV:
		return m.nested(m.booleans.at(e.A).formula)
	case compile.FN:
		return m.function(m.functions.at(e.A))
	case compile.GN:
		g := m.numerics.at(e.A)
		m.note(&g.entity)
		return float64(len(g.members))
	}
	g := m.groups.at(e.A)
	m.note(&g.entity)
	return float64(g.members.Len())
}

func (c *cell) read(m *Machine) float64 {
	m.note(&c.entity)
	return c.value
}

func (f *facility) attribute(class compile.Class) float64 {
	switch class {
	case compile.F:
		return f.content.Value()
	case compile.FI:
		return truth(f.owner.preempting)
	case compile.FV:
		return truth(!f.unavailable)
	case compile.FC:
		return float64(f.entries)
	case compile.FR:
		return 1000 * f.mean()
	}
	return f.timeEach(f.entries)
}

func (s *storage) attribute(class compile.Class) float64 {
	switch class {
	case compile.S:
		return s.content.Value()
	case compile.R:
		return float64(s.free())
	case compile.SA:
		return s.mean()
	case compile.SC:
		return float64(s.entries)
	case compile.SE:
		return truth(s.size() == 0)
	case compile.SF:
		return truth(s.free() == 0)
	case compile.SM:
		return s.content.Max()
	case compile.SR:
		return 1000 * s.utilization()
	case compile.ST:
		return s.timeEach(s.entries)
	}
	return truth(!s.pool.Down())
}

func (q *queue) attribute(class compile.Class) float64 {
	switch class {
	case compile.QZ:
		return float64(q.zeroWaits)
	case compile.QX:
		return q.timeEach(q.entries - q.zeroWaits)
	}
	return q.occupancy.attribute(class)
}

// attribute serves queues and user chains alike.
func (o *occupancy) attribute(class compile.Class) float64 {
	switch class {
	case compile.Q, compile.CH:
		return o.content.Value()
	case compile.QA, compile.CA:
		return o.mean()
	case compile.QM, compile.CM:
		return o.content.Max()
	case compile.QC, compile.CC:
		return float64(o.entries)
	}
	return o.timeEach(o.entries)
}

func (t *table) attribute(class compile.Class) float64 {
	if t.once != nil {
		return t.once.attribute(class)
	}
	switch class {
	case compile.TB:
		return orZero(t.Mean())
	case compile.TC:
		return float64(t.Count())
	}
	return orZero(t.StdDev())
}
