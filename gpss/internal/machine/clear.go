package machine

import (
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// At a CLEAR, GPSS World draws the first arrival of each GENERATE twice, and keeps the
// second. An EQU that follows is therefore too late for it. Unless the run is exact, those
// draws wait for the next START, but are made from the streams as the CLEAR left them.
type pendingClear struct {
	waiting  bool // the first arrivals come later than in GPSS World
	discards int
	streams  map[*stream]stream // as they were before an RMULT
}

func (m *Machine) obeyClear(cmd *compile.Command) {
	m.clear(cmd.Words[0] != "OFF", cmd.Operands)
	if m.cleared.waiting = !m.Classic && !m.Exact; m.Classic || m.Independent {
		return
	}
	if m.cleared.discards > 0 {
		m.cleared.discards++ // what the CLEAR before would have kept
	}
	m.cleared.discards++
	if m.cleared.streams = map[*stream]stream{}; m.Exact {
		m.prime()
	}
}

// noteChange follows a command or an assignment that changes something.
func (m *Machine) noteChange(class compile.Class, entity *compile.Expr) {
	if m.cleared.waiting && m.ArrivalsRead(class, entity) {
		what := m.nameOf(entity.Whole)
		if entity.Op != compile.Constant {
			what = m.Names[entity.Index].Text
		}
		m.differ(earlyArrivals, "its CLEAR schedules the first arrivals at once, before %s is changed", what)
	}
}

// keep comes before s is given a new seed.
func (c *pendingClear) keep(s *stream) {
	if _, kept := c.streams[s]; !kept && c.discards > 0 {
		c.streams[s] = *s
	}
}

// finishClear makes the draws that are of no use, and returns what is to follow the priming.
func (m *Machine) finishClear() (afterwards func()) {
	pending := m.cleared
	m.cleared = pendingClear{}
	swap := func() {
		for _, s := range m.streams.all {
			if other, ok := pending.streams[s]; ok {
				pending.streams[s] = *s
				m.replaceStream(s, other)
			}
		}
	}
	swap()
	for range pending.discards {
		for _, b := range m.blocks[1:] {
			if b.Verb == compile.Generate {
				m.here = b
				m.firstInterval(b, b.C)
			}
		}
	}
	return swap
}

// clear removes all transactions and sets the clock back.
func (m *Machine) clear(values bool, spared []*compile.Expr) {
	for _, f := range m.facilities.all {
		f.empty()
	}
	for _, x := range slices.Collect(m.transactions()) {
		e := x.e
		m.recall(x)
		m.dispose(x)
		e.Process().Retire()
	}
	m.emptyEntities()
	if values {
		m.zeroValues(spared)
	}
	m.continuum.reached, m.control.hasRun, m.control.lastMover = 0, false, nil
	m.resuming = false
	m.serial, m.primed, m.remaining, m.instant = 0, false, 0, 0
	if !m.sim.Rewind() {
		m.stop("the clock cannot go back to 0, since the simulation has events that are not the program's")
	}
	census.ResetStats(m.sim.Sim)
}

// Retire makes way for the next job.
func (m *Machine) Retire() (err error) {
	defer m.catch(&err)
	m.here, m.active = nil, nil
	m.clear(false, nil)
	census.Forget(m.sim.Sim, func(c kernel.Component) bool {
		own, ok := c.(*component)
		return ok && own.m == m
	})
	return nil
}
