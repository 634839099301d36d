// These runs are long, and would show the race detector nothing new.

//go:build !race

package main

import (
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
)

func TestRelievingTheBottleneckHelpsMost(t *testing.T) {
	run := func(params Params) (bottleneck string, down float64) {
		sim := proc.New(proc.Coroutines())
		defer sim.Close()
		build(sim, params)
		for _, until := range []float64{2 * shift, 62 * shift} {
			sim.ResetStats()
			if err := sim.RunUntil(until); err != nil {
				t.Fatal(err)
			}
		}
		r := report.Of(sim)
		if cause := r.Verdict().Bottleneck; cause != nil {
			bottleneck = cause.Name
		}
		down, _ = r.Number("level", "machines down", "mean")
		return bottleneck, down
	}
	reliefs := map[string]func(*Params){
		"mechanic":    func(p *Params) { p.Mechanics++ },
		"tools":       func(p *Params) { p.ToolCount++ },
		"spare parts": func(p *Params) { p.LeadTime *= 2.0 / 3 },
	}
	for _, c := range []struct {
		mechanics, tools int
		leadTime         float64
		want             string
	}{
		{1, 3, 90, "mechanic"}, {2, 3, 90, "mechanic"}, {3, 3, 900, "spare parts"}, {2, 0, 90, "tools"}, {4, 1, 90, "tools"}, {5, 5, 90, ""},
	} {
		params := Params{
			Mechanics: c.mechanics, ToolCount: c.tools, LeadTime: c.leadTime, Lathes: 6, Presses: 4, RunTime: 60, LatheRepair: 6, PressRepair: 11,
			Breaks: true, Covers: true, Tools: true, Parts: true, ReorderAt: 20, OrderSize: 60,
		}
		if got, _ := run(params); got != c.want {
			t.Errorf("%+v: the bottleneck is %q", c, got)
		}
		down := map[string]float64{}
		for name, relieve := range reliefs {
			relieved := params
			relieve(&relieved)
			_, down[name] = run(relieved)
		}
		for name := range reliefs {
			if c.want != "" && name != c.want && down[name] <= down[c.want] {
				t.Errorf("%+v: with each relieved, the machines down are %v", c, down)
			}
		}
	}
}
