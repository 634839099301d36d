package kernel

import (
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// Length returns the number in line over time.
func (w *Line) Length() *integral.Step { return &w.length }

// Waits returns the waits that have ended in a grant.
func (w *Line) Waits() *stats.Tally { return &w.waits }

// Losses returns how many have left the line unserved, and how many it has turned away.
func (w *Line) Losses() (abandoned, turnedAway int) { return w.abandoned, w.turnedAway }

// ResetStats starts the line's figures afresh.
func (w *Line) ResetStats() {
	w.length.Reset(w.sim.now)
	w.waits.Reset()
	w.abandoned, w.turnedAway = 0, 0
}

// WatchWaits has waited told of the start of each wait that the figures count, as it ends.
// It is not told of waits that took no time.
func (w *Line) WatchWaits(waited func(since float64)) {
	w.waited = waited
}
