package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// A hall is one reported line of entities: what UserChain, Signal and Junction share.
type hall struct {
	watchable
	line kernel.Waitline
}

// watchable makes a type a [proc.Observable].
type watchable = kernel.Watchable

func (h *hall) init(sim *proc.Sim, kind, name string, desk kernel.Desk, config kernel.LineConfig) {
	s := (*kernel.Sim)(sim)
	name = s.Unique(kind, name)
	h.line.Init(s, name, desk, config)
	h.watchable = h.line.Watchable()
	s.Show(h.line.Exhibit(kind))
	h.describe(kind)
	s.Report(kind, name, func() []stats.Value {
		return append(h.line.Values(), h.line.OldestWait())
	}, h.line.ResetStats)
}

// Name returns the name that reports use.
func (h *hall) Name() string { return h.line.Name() }

// Waiting returns the number of entities that wait here.
func (h *hall) Waiting() int { return h.line.Len() }

// Waiters yields the entities that wait here, head first. The loop may change the line.
func (h *hall) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(&h.line) }

// Stats returns the figures up to now.
func (h *hall) Stats() stats.Line { return h.line.Stats() }
