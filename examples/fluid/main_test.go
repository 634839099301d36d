package main

import (
	"math"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The tower drains for 10 hours, is dry while the pump starts, and fills for 4. While the
// level moves its mean is 50.
func TestWholeCyclesHaveTheExactMeanAndShortfall(t *testing.T) {
	const cycles = 1000
	for startUp, mean := range map[float64]float64{0: 50, 2: 50 * 14.0 / 16} {
		sim := exampletest.Sim(t)
		tower := build(sim, startUp)
		exampletest.RunUntil(t, sim, cycles*(14+startUp))
		if s := tower.Stats(); math.Abs(s.MeanLevel-mean) > 1e-9 || s.Shortfall != cycles*startUp*demand || s.Spilled != 0 {
			t.Errorf("with a start-up of %v: %+v", startUp, s)
		}
	}
}

func TestReport(t *testing.T) { exampletest.Prints(t, main, "tower", "50.00") }
