package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
)

// With Poisson admissions and a bed for everyone, the number taken is Poisson whatever the
// stays. The chance of a delay is then Erlang's loss formula.
func TestDelaysAgreeWithTheoryAndThePublishedModel(t *testing.T) {
	s := study
	s.Seed, s.Reps, s.Confidence = 1, 40, 0.999
	s.Build = func(sim *proc.Sim, _ experiment.Scenario) { build(sim, Params{Beds: []int{10, 12, 14}, Demand: 1}) }
	result, err := s.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	load, loss := 0.0, 1.0
	for _, g := range groups {
		load += g.stay / g.gap
	}
	for beds := 1; beds <= 14; beds++ {
		loss = load * loss / (float64(beds) + load*loss)
		if published, ok := map[int]float64{10: 0.13, 12: 0.06, 14: 0.02}[beds]; ok {
			got := result.Scenarios[0].Estimate(fmt.Sprintf("delay with %d beds.value", beds))
			if exampletest.Covers(t, got.Statistic.Name, got.Interval, loss, 0.15); math.Abs(got.Mean-published) > 0.015 {
				t.Errorf("%v is %v, and was published as %v", got.Statistic, got.Mean, published)
			}
		}
	}
}
