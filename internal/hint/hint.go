// Package hint tells the quick search for a deadlock where to start. The full search visits
// every entity, which a run in many pieces cannot afford each time. A cycle of waits mostly
// runs through a line in which someone has waited whom others may be waiting for.
package hint

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
)

type hints struct {
	entangled []*kernel.Line
	anyone    bool // a cycle need not run through the holders of those lines
}

// Lines returns the lines from which any cycle of waits can be reached, unless anyone may be in one.
func Lines(s *kernel.Sim) (lines []*kernel.Line, anyone bool) {
	h := kernel.Part[hints](s)
	h.forgetEmptyLines()
	return h.entangled, h.anyone
}

// AtLine makes w a place to start from, for as long as it has waiters.
func AtLine(w *kernel.Line) {
	if w.Entangled {
		return
	}
	h := kernel.Part[hints](w.Sim())
	if len(h.entangled) == cap(h.entangled) {
		h.forgetEmptyLines()
		h.entangled = slices.Grow(h.entangled, len(h.entangled))
	}
	w.Entangled, h.entangled = true, append(h.entangled, w)
}

func (h *hints) forgetEmptyLines() {
	h.entangled = slices.DeleteFunc(h.entangled, func(w *kernel.Line) bool {
		w.Entangled = w.Len() > 0
		return !w.Entangled
	})
}

// AtLinesOf is for an entity that others may have begun to wait for while it is in line.
func AtLinesOf(e *kernel.Entity) {
	for r := range e.Requests() {
		if r.Value.Status == kernel.InLine {
			AtLine(r.Value.Line)
		}
	}
}

// AtAnyone says that a cycle need not run through any line.
func AtAnyone(s *kernel.Sim) { kernel.Part[hints](s).anyone = true }
