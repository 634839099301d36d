// These runs are long, and would show the race detector nothing new.

//go:build !race

package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

var asItIs = Params{Press: 2, Weld: 2.6, Paint: 2.1, Rack: 6, Lot: 30, Mechanics: 1, Repair: 20, Tugs: 2, Pump: 1.2}

func open(t *testing.T, params Params) (*proc.Sim, *plant) {
	study := whatToBuy()
	sim := proc.New(proc.Coroutines(), proc.TimeUnit(study.TimeUnit), proc.Epoch(study.Epoch))
	t.Cleanup(sim.Close)
	return sim, newPlant(sim, params)
}

func TestPartsAndPaintAreConserved(t *testing.T) {
	params := asItIs
	params.Paint, params.Tugs = 2.4, 1 // so that every buffer fills
	sim, f := open(t, params)
	// A cabinet in a machine holds it, or has been evicted from it for the night.
	var started []*proc.Process
	exampletest.Always(sim, "every cabinet is in one place, or shipped", func() bool {
		if p := f.press.Holder(); p != nil && p.Ordinal() > len(started) {
			started = append(started, p)
		}
		placed := f.rack.InUse() + f.belt.Len() + f.bay.InUse()
		for _, p := range started[max(0, len(started)-50):] {
			placed += f.press.HeldBy(p) + f.welder.HeldBy(p) + f.booth.HeldBy(p)
		}
		onTugs := len(started) - placed - sim.Counter("shipped").Count()
		return 0 <= onTugs && onTugs <= params.Tugs-f.tugs.Available() && f.belt.Len() <= 10
	})
	exampletest.RunUntil(t, sim, week)

	// By Sunday night the tug has cleared the bay, and the booth may have one cabinet half done.
	painted := float64(sim.Counter("shipped").Count())
	used, lost := exampletest.Figure(t, sim, "tank", "paint", "entries"), f.paint.Stats().Spilled+f.paint.Stats().Shortfall
	if painted < 500 || used < painted || used > painted+1 || lost > 1e-6 {
		t.Errorf("%v cabinets shipped, paint for %v used, and %v litres lost", painted, used, lost)
	}
}

func TestMachinesWorkOnlyTheirShifts(t *testing.T) {
	sim, f := open(t, asItIs)
	exampletest.RunUntil(t, sim, 5*week-60) // the clocks go forward on 28 March
	// Easter takes two of the 25 days, each of which has 15 hours.
	want := 1 - 23*15*60/sim.Now()
	for _, m := range []*resource.Facility{f.press, f.welder, f.booth} {
		if s := m.States(); math.Abs(s.OffShift-want) > 1e-9 || math.Abs(s.Working+s.Setup+s.Blocked+s.Idle+s.Down+s.OffShift-1) > 1e-9 {
			t.Errorf("%s: %+v, want %v off shift", m.Name(), s, want)
		}
	}
}

func TestCommandAnswersWhatToBuy(t *testing.T) {
	var out strings.Builder
	if err := cli.Run(t.Context(), []string{"--warmup", "1d", "--until", "3d"}, &out, io.Discard, build, whatToBuy()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"From Tue 2 Mar 2027 00:00 CET", "Choose faster welder.", "Bottleneck: welder"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
}
