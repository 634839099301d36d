package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

type observable = proc.Observable

// A hall is one reported line of entities: what UserChain, Signal and Junction share.
type hall[A any] struct {
	observable
	station *wait.Station
	line    *wait.Line[A]
}

func (h *hall[A]) init(sim *proc.Sim, kind, name string, rules wait.Rules, desk wait.Desk[A]) {
	h.station = wait.NewStation(sim, kind, name)
	h.observable, h.line = h.station, wait.NewLine(h.station, rules, desk)
	h.station.Describe(wait.Description{Load: h.load})
}

func (h *hall[A]) load() stats.Load {
	load := h.station.Load()
	_, load.Lines[0].Slack = h.line.Users() // those who come back may be servers with nothing to do
	return load
}

// Name returns the name that reports use.
func (h *hall[A]) Name() string { return h.station.Name() }

// Waiting returns the number of entities that wait here.
func (h *hall[A]) Waiting() int { return h.line.Len() }

// Waiters yields the entities that wait here, head first. The loop may change the line.
func (h *hall[A]) Waiters() iter.Seq[*proc.Process] { return h.line.Waiters() }

// Stats returns the figures up to now.
func (h *hall[A]) Stats() stats.Line { return h.line.Stats() }
