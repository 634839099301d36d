//go:build !race

package main

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/stats/queueing"
)

// It needs long runs, which the race detector would make ten times as long.
func TestWorkloadsAgreeWithTheory(t *testing.T) {
	for _, w := range small {
		for _, way := range ways {
			t.Run(w.name+"/"+way, func(t *testing.T) {
				sim, progress := w.start(way)
				defer sim.Close()
				// At load 0.9, 200,000 customers give a standard error of about 4.5%.
				if err := sim.RunUntil(200_000 / w.rate); err != nil {
					t.Fatal(err)
				}
				if _, got := progress(); math.Abs(got/w.want-1) > 0.14 {
					t.Errorf("check figure %v, want %v", got, w.want)
				}
			})
		}
	}
}

// shareWhoGiveUp solves the chain of the number of callers. All have the same patience and
// the same service, so priorities change who gives up but not how many.
func shareWhoGiveUp(rate, meanPatience float64) float64 {
	weight, total, waiting := 1.0, 1.0, 0.0
	for n := 1; n < 1000; n++ {
		inLine := float64(max(0, n-agents))
		weight *= rate / (float64(min(n, agents)) + inLine/meanPatience)
		total += weight
		waiting += weight * inLine
	}
	return waiting / total / meanPatience / rate
}

func TestTheCheckFiguresAreThoseOfTheory(t *testing.T) {
	stay := func(m queueing.Measures, err error) float64 {
		if err != nil {
			t.Fatal(err)
		}
		return m.MeanTimeInSystem
	}
	theory := map[string]float64{
		"hold100": 1, "hold10000": 1,
		"entity": stay(queueing.MM1(0.9, 1)), "queue": stay(queueing.MM1(0.9, 1)),
		"workshop": stay(queueing.MachineRepair(1.0/100, 1.0/9, mechanics, machines)),
		"calls":    shareWhoGiveUp(21, 2),
		// In a network of exponential stations, each has the means of an M/M/c queue.
		"jobshop": visits * stay(queueing.MMc(3.0*visits/stations, 1, perStation)),
	}
	for _, w := range small {
		if math.Abs(w.want/theory[w.name]-1) > 5e-4 {
			t.Errorf("%s: the check figure is %v, and theory gives %v", w.name, w.want, theory[w.name])
		}
	}
}
