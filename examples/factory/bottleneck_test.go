// These runs are long, and would show the race detector nothing new.

//go:build !race

package main

import (
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/exampletest"
	"github.com/tocher-sim/tocher/report"
)

func TestRelievingTheBottleneckHelpsMost(t *testing.T) {
	run := func(params Params) (verdict report.Verdict, shipped int) {
		sim, _ := open(t, params)
		exampletest.RunUntil(t, sim, week)
		return report.Of(sim).Verdict(), sim.Counter("shipped").Count()
	}
	reliefs := map[string]func(*Params){
		"press":     func(p *Params) { p.Press *= 0.8 },
		"welder":    func(p *Params) { p.Weld *= 0.8 },
		"booth":     func(p *Params) { p.Paint *= 0.8 },
		"paint":     func(p *Params) { p.Pump /= 0.8 },
		"tugs":      func(p *Params) { p.Tugs++ },
		"mechanics": func(p *Params) { p.Mechanics++ },
		"rack":      func(p *Params) { p.Rack *= 2 },
	}
	for plant, change := range map[string]func(*Params){
		"as it is":   func(*Params) {},
		"slow press": func(p *Params) { p.Press = 3.4 },
		"slow booth": func(p *Params) { p.Paint = 3.2 },
		"short lots": func(p *Params) { p.Lot = 4 },
		"weak pump":  func(p *Params) { p.Pump = 0.35 },
		"one tug":    func(p *Params) { p.Tugs, p.Press, p.Weld, p.Paint = 1, 1, 1.2, 1 },
	} {
		params := asItIs
		change(&params)
		verdict, _ := run(params)
		shipped, best := map[string]int{}, ""
		for name, relieve := range reliefs {
			relieved := params
			relieve(&relieved)
			if _, shipped[name] = run(relieved); shipped[name] > shipped[best] {
				best = name
			}
		}
		if verdict.Bottleneck == nil || verdict.Bottleneck.Name != best {
			t.Errorf("%s: the verdict is %q, and with each relieved the plant ships %v", plant, verdict, shipped)
		}
	}
}
