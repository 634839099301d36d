package proc_test

import (
	"errors"
	"math"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
)

func TestAFigureIsWorkedOutAtEachReport(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	sim.Figure("cost", func() float64 { return 3 * float64(sim.Counter("orders").Count()) })
	sim.Figure("doubled", func() float64 {
		cost, _ := report.Of(sim).Number("figure", "cost", "value")
		return 2 * cost
	})
	for _, want := range []float64{6, 12} {
		sim.Counter("orders").Add(1)
		if got, _ := report.Of(sim).Number("figure", "doubled", "value"); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestMisuseOfFigures(t *testing.T) {
	zero := func() float64 { return 0 }
	for name, build := range map[string]func(*proc.Sim){
		"nil":   func(sim *proc.Sim) { sim.Figure("x", nil) },
		"twice": func(sim *proc.Sim) { sim.Figure("x", zero); sim.Figure("x", zero) },
		"changing": func(sim *proc.Sim) {
			sim.Figure("x", func() float64 { sim.After(1, func() {}); return 0 })
			sim.Records()
		},
		"not finite": func(sim *proc.Sim) { proc.ByTime(sim, "x", math.NaN) },
	} {
		sim := proc.New()
		build(sim)
		if err := sim.RunUntil(5); !errors.Is(err, proc.ErrMisuse) {
			t.Errorf("%s: %v", name, err)
		}
		sim.Close()
	}
}

func TestByTimeWeighsValuesByHowLongTheyLast(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	n := 50
	shares := proc.ByTime(sim, "n", func() int { return n }, 3)
	// After the reset: -2 for 1, 0 for 4, 3 for 4, and 7 for 1. The 99 lasts no time.
	for _, change := range [][2]int{{10, -2}, {11, 0}, {15, 99}, {15, 3}, {19, 7}} {
		sim.At(float64(change[0]), func() { n = change[1] })
	}
	sim.At(10, sim.ResetStats)
	if err := sim.RunUntil(20); err != nil {
		t.Fatal(err)
	}
	for q, want := range map[float64]float64{0: -2, 0.1: -2, 0.5: 0, 0.51: 3, 0.9: 3, 0.95: 7, 1: 7} {
		if got := shares.Quantile(q); got != want {
			t.Errorf("quantile %v is %v, not %v", q, got, want)
		}
	}
	reported, _ := report.Of(sim).Number("by time", "n", "at_least_3")
	if got := [...]float64{reported, shares.AtLeast(-2), shares.AtLeast(0.5), shares.AtLeast(8)}; got != [...]float64{0.5, 1, 0.5, 0} {
		t.Errorf("the shares are %v", got)
	}
}

func TestByTimeRoundsManyValuesButNotItsMarks(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	shares := proc.ByTime(sim, "clock", sim.Now, 77_777)
	sim.Spawn("ticker", func(p *proc.Process) {
		for range 100_000 {
			p.Advance(1)
		}
	})
	if err := sim.Run(); err != nil {
		t.Fatal(err)
	}
	if p95, share := shares.Quantile(0.95), shares.AtLeast(77_777); math.Abs(p95/94_999-1) > 0.001 || share != 0.22223 {
		t.Errorf("p95 is %v, and the share %v", p95, share)
	}
}
