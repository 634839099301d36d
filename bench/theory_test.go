//go:build !race

package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tocher-sim/tocher/stats/queueing"
)

// It needs long runs, which the race detector would make ten times as long.
func TestWorkloadsAgreeWithTheory(t *testing.T) {
	for _, w := range small {
		for _, way := range w.ways() {
			t.Run(w.name+"/"+way, func(t *testing.T) {
				sim, progress := w.start(way)
				defer sim.Close()
				// At load 0.9, 200,000 customers give a standard error of about 4.5%.
				units := 200_000.0
				if w.name == "line" {
					units = 10_000 // each is ten jobs, and they vary little
				}
				if err := sim.RunUntil(units / w.rate); err != nil {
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

// timeBetweenParts works the line out by recursion, with no events: a machine is rid of a part once it
// has had it for its work and the repairs in that, and the next is rid of the part a full buffer ahead.
func timeBetweenParts(parts int) float64 {
	const kept = bufferPlaces + 2
	var left [lineMachines + 1][kept]float64
	r, t := rand.New(rand.NewPCG(1, 2)), 0.0
	for k := kept; k < kept+parts; k++ {
		t = 0
		for i := range lineMachines {
			work := r.ExpFloat64()
			t = max(t, left[i][(k-1)%kept]) + work
			for work -= 100 * r.ExpFloat64(); work > 0; work -= 100 * r.ExpFloat64() {
				t += 10 * r.ExpFloat64()
			}
			t = max(t, left[i+1][(k-bufferPlaces-1)%kept])
			left[i][k%kept] = t
		}
	}
	return t / float64(parts)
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
		"line":    timeBetweenParts(2_000_000),
	}
	for _, w := range small {
		if math.Abs(w.want/theory[w.name]-1) > 5e-4 {
			t.Errorf("%s: the check figure is %v, and theory gives %v", w.name, w.want, theory[w.name])
		}
	}
}
