package machine

import (
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
)

// A stopCondition is a transaction and a block. Zero stands for any.
type stopCondition struct{ xact, block int }

func (m *Machine) setStop(c stopCondition, on bool) {
	m.stops = slices.DeleteFunc(m.stops, func(old stopCondition) bool { return old == c || !on && c == stopCondition{} })
	if on {
		m.stops, m.watched = append(m.stops, c), true
	}
}

// watch traces x's entry into b, and pauses the run if STEP or STOP says so.
func (m *Machine) watch(x *xact, b *block) {
	if m.sim.Wants(kernel.Steps) {
		m.sim.Note(kernel.Note{Action: kernel.Log, Process: x.e.Process(), Detail: fmt.Sprintf("block %d %v", b.Number, b.Verb)})
	}
	if x.traced {
		m.print("t=%s: transaction %d enters block %d, %v, on line %d", kernel.FormatTime(m.sim.Now()), x.number, b.Number, b.Verb, b.Line)
	}
	if m.heap.crowded {
		m.collectTexts()
	}
	m.steps--
	m.watched = m.sim.Wants(kernel.Steps) || m.traced || m.steps > 0 || len(m.stops) > 0
	if m.steps == 0 || slices.ContainsFunc(m.stops, func(c stopCondition) bool {
		return (c.xact == 0 || c.xact == x.number) && (c.block == 0 || c.block == b.Number)
	}) {
		m.paused, m.steps = true, 0
		m.sim.Stop()
	}
}
