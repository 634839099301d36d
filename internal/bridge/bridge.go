// Package bridge converts between the kernel's view of a line and the modeller's, for
// the packages that are built on both.
package bridge

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/proc"
)

// Process returns the modeller's handle on a live entity.
func Process(e *kernel.Entity) *proc.Process { return (*proc.Process)(e.Process()) }

// Key returns a modeller's key as a line reads it, or nil for nil.
func Key(key func(*proc.Process) float64) func(*kernel.Request) float64 {
	if key == nil {
		return nil
	}
	return func(r *kernel.Request) float64 {
		return kernel.Consult(r.Value.Owner.Sim(), key, Process(r.Value.Owner))
	}
}

// Waiters yields the processes in line, head first. It walks a copy, so the
// loop may change the line.
func Waiters(w *kernel.Line) iter.Seq[*proc.Process] {
	return func(yield func(*proc.Process) bool) {
		w.Subject().Read()
		all := make([]*proc.Process, 0, w.Len())
		for r := w.Head(); r != nil; r = r.Next() {
			all = append(all, Process(r.Value.Owner))
		}
		for _, p := range all {
			if !yield(p) {
				return
			}
		}
	}
}

// Ahead returns the number of waiters ahead of p, which is all of them if p is not in line.
func Ahead(w *kernel.Line, p *proc.Process) int {
	if w.Subject().Read(); !w.Sim().Owns(w.Name(), (*kernel.Process)(p)) {
		return 0
	}
	return serve.Position(w, (*kernel.Process)(p).Entity())
}
