package machine

import (
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// A stopCondition is a transaction and a block. Zero stands for any.
type stopCondition struct{ xact, block int }

// covers reports whether other is c, or a special case of it.
func (c stopCondition) covers(other stopCondition) bool {
	return (c.xact == 0 || c.xact == other.xact) && (c.block == 0 || c.block == other.block)
}

func (m *Machine) setStop(c stopCondition, on bool) {
	if !on {
		m.stops = slices.DeleteFunc(m.stops, c.covers)
	} else if !slices.Contains(m.stops, c) {
		m.stops = append(m.stops, c)
	}
	if m.open = m.blocks; len(m.stops) > 0 {
		m.open = nil
	} else {
		m.resuming = false
	}
}

// approach returns the block that x is to try, or nil if a STOP pauses the run first.
func (m *Machine) approach(x *xact) *block {
	if int(x.next) >= len(m.blocks) {
		m.here = m.blocks[x.current]
		m.stop("the transaction has run past the last block")
	}
	if !m.resuming {
		m.stoppedAt = m.stoppedAt[:0]
	}
	// One that is choosing has entered its TRANSFER already.
	if m.resuming = false; !x.choosing && m.stopsBefore(x, m.blocks[x.next]) {
		return nil
	}
	return m.blocks[x.next]
}

// stopsBefore pauses the run if a STOP covers x's try at b, unless it has just done so.
func (m *Machine) stopsBefore(x *xact, b *block) bool {
	try := stopCondition{x.number, b.Number}
	if slices.Contains(m.stoppedAt, try) || !slices.ContainsFunc(m.stops, func(c stopCondition) bool { return c.covers(try) }) {
		return false
	}
	m.print("STOP pauses at %s", m.describeMove(x, "is about to try", b))
	m.stoppedAt, m.resuming = append(m.stoppedAt, try), true
	m.pause()
	m.sim.Ready(x.e, true)
	return true
}

func (m *Machine) pause() {
	m.paused = true
	m.sim.Stop()
}

// step is STEP. The termination count still falls, but does not end it.
func (m *Machine) step(cmd *compile.Command) (goOn bool) {
	m.steps, m.watched = m.positive(cmd.Operands[0], "the number of steps"), true
	defer func() { m.steps = 0 }()
	return m.proceed(0, false, false)
}

// watch traces x's entry into b, and pauses the run at the end of a STEP.
func (m *Machine) watch(x *xact, b *block) {
	if m.sim.Wants(note.Steps) {
		m.sim.Note(kernel.Note{Action: note.Log, Process: x.e.Process(), Detail: fmt.Sprintf("block %d %v", b.Number, b.Verb)})
	}
	if x.traced {
		m.print("%s", m.describeMove(x, "enters", b))
	}
	if m.heap.crowded {
		m.collectTexts()
	}
	if m.steps == 1 {
		m.print("STEP ends at %s", m.describeMove(x, "enters", b))
		m.pause()
	}
	m.steps = max(0, m.steps-1)
	m.watched = m.sim.Wants(note.Steps) || m.traced || m.steps > 0
}

func (m *Machine) describeMove(x *xact, move string, b *block) string {
	return fmt.Sprintf("t=%s: transaction %d %s block %d, %v, on line %d", fault.FormatTime(m.sim.Now()), x.number, move, b.Number, b.Verb, b.Line)
}
