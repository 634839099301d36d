package report_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

// A kiln is a component that the library knows only by its record.
type kiln stats.Record

func (k kiln) Record() stats.Record { return stats.Record(k) }
func (kiln) ResetStats()            {}

func TestOwnComponentsAreJudgedByTheirLoads(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	line := func(waiting float64) []stats.Demand {
		return []stats.Demand{{Waiting: waiting, Served: 1000, Need: stats.Service}}
	}
	sim.Register(kiln{Kind: "rack", Name: "front", Values: []stats.Value{stats.Figure("fill", stats.Utilization, 1.0)}, Load: stats.Load{
		Units: 4, Held: 4, Blocked: []stats.Blockage{{By: stats.Ref{Kind: "kiln", Name: "old"}, Mean: 3}}, Lines: line(50),
	}})
	sim.Register(kiln{Kind: "kiln", Name: "old", Load: stats.Load{Units: 1, Held: 0.98, Lines: line(3)}})
	sim.Register(kiln{Kind: "kiln", Name: "unused", Load: stats.Load{Units: math.NaN(), Held: -1, Lines: line(math.Inf(1))}})
	var text, data strings.Builder
	r := report.Of(sim)
	if err := cmp.Or(r.WriteText(&text), r.WriteJSON(&data)); err != nil {
		t.Fatal(err)
	}
	want := "Bottleneck: old, working 98.0% of the time.\n  Waits at front lead back to it.\nBusiest: front, in use 100.0% of the time, but blocked 75.0%\n"
	if !strings.Contains(text.String(), want) {
		t.Errorf("the text is\n%s\nwant\n%s", &text, want)
	}
	for _, want := range []string{
		`"bottleneck":{"kind":"kiln","name":"old","working":0.98,"waiter":"front","waited":0.75,"through":["front"]}`,
		`"values":{"blocked":0.75,"fill":1,"working":0.25},"blocked_by":[{"kind":"kiln","name":"old","mean":3}]`,
	} {
		if !strings.Contains(strings.Join(strings.Fields(data.String()), ""), want) {
			t.Errorf("the JSON lacks %s:\n%s", want, &data)
		}
	}
}

func TestBlameInACircleNamesNothing(t *testing.T) {
	var records []stats.Record
	for i := range 2 {
		records = append(records, stats.Record{Kind: "lock", Name: fmt.Sprint(i), Load: stats.Load{
			Units: 1, Held: 1, Blocked: []stats.Blockage{{By: stats.Ref{Kind: "lock", Name: fmt.Sprint(1 - i)}, Mean: 1}},
			Lines: []stats.Demand{{Waiting: 1, Need: stats.Service}},
		}})
	}
	if v := (&report.Report{Records: records}).Verdict(); v.String() != "" {
		t.Errorf("a deadlock gives the verdict %q", v)
	}
}

func TestTheVerdictGivesTheShareThatTheTableDoes(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	press, mechanic := resource.NewFacility(sim, "press"), resource.NewFacility(sim, "mechanic")
	press.Breakdowns(random.Constant(40), resource.RepairedBy(mechanic.Seizing(), random.Constant(4)))
	sim.Source("part", random.Every(random.Exponential(1)), func(p *proc.Process) { press.Use(p, 0.8) })
	if err := sim.RunUntil(2000); err != nil {
		t.Fatal(err)
	}
	if v, want := report.Of(sim).Verdict(), figure(t, sim, "press", "working").Number; v.Bottleneck == nil || v.Bottleneck.Working != want {
		t.Errorf("%v The table has %v.", v, want)
	}
}
