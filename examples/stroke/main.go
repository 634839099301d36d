// Stroke asks how many beds an acute stroke unit needs. It admits everyone, and finds the
// chance of a delay with so many beds from how long each number of them was taken. The
// patients are those of the SimPy model pydesrap_stroke.
package main

import (
	"fmt"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
)

type Params struct {
	Beds   []int   `default:"10,12,14" help:"Sizes of unit to judge."`
	Demand float64 `default:"1" help:"Admissions, as a multiple of today's."`
}

// groups has the days between admissions, and the mean and deviation of a stay. 13% of
// strokes leave early, with support at home.
var groups = []struct {
	name                 string
	gap, stay, deviation float64
}{
	{"stroke", 1.2 / 0.87, 7.4, 8.6},
	{"supported stroke", 1.2 / 0.13, 4.6, 4.8},
	{"transient attack", 9.3, 1.8, 2.3},
	{"neurological", 3.6, 4, 5},
	{"other", 3.2, 3.8, 5.2},
}

type Discharge struct {
	Group string
	Days  float64
}

func build(sim *proc.Sim, params Params) {
	taken := sim.Level("taken", 0)
	discharges := report.NewTable[Discharge](sim, "discharges")
	for _, g := range groups {
		stay := random.LogNormal(g.stay, g.deviation)
		sim.Source(g.name, random.Every(random.Exponential(g.gap/params.Demand)), func(p *proc.Process) {
			days := p.Draw(stay)
			taken.Add(1)
			p.Advance(days)
			taken.Add(-1)
			discharges.Add(Discharge{g.name, days})
		})
	}

	occupancy := proc.ByTime(sim, "occupancy", taken.Value)
	for _, beds := range params.Beds {
		// Of the time with no more patients than beds, the share with every bed taken.
		sim.Figure(fmt.Sprintf("delay with %d beds", beds), func() float64 {
			full, over := occupancy.AtLeast(float64(beds)), occupancy.AtLeast(float64(beds+1))
			return (full - over) / (1 - over)
		})
	}
}

var study = experiment.Study{Name: "stroke unit", TimeUnit: 24 * time.Hour, Warmup: 365, Until: 6 * 365}

func main() { cli.Main(build, study) }
