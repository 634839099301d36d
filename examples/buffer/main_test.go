package main

import (
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
)

// With b places, the b + 3 states of the line are equally likely. The first machine is
// blocked in one of them, and the second is idle in another.
func TestThroughputAndBlockingMatchTheory(t *testing.T) {
	const duration, batches = 200_000, 40
	for _, places := range []int{1, 4} {
		sim := exampletest.Sim(t)
		build(sim, places)
		run, lost := exampletest.Batches(t, sim, duration), 1/float64(places+3)
		exampletest.Covers(t, "parts in a batch", run.Figure("facility", "second", "entries"), (1-lost)*duration*exampletest.Effort/batches, 0.02)
		exampletest.Covers(t, "first working", run.Figure("facility", "first", "time_working"), 1-lost, 0.02)
		exampletest.Covers(t, "first blocked", run.Figure("facility", "first", "time_blocked"), lost, 0.08)
		exampletest.Covers(t, "second idle", run.Figure("facility", "second", "time_idle"), lost, 0.08)
	}
}
