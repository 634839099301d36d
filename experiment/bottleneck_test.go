package experiment_test

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// A saw with a load of 0.7 keeps each board until the lathe takes it. The lathe's load is swept.
func sawAndLathe(loads ...float64) experiment.Study {
	return experiment.Study{
		Until: 1000, Reps: 5, Terminating: true, Sweep: []experiment.Axis{experiment.Vary("load", loads...)},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			load, _ := strconv.ParseFloat(s.Settings[0].Value, 64)
			saw, lathe := resource.NewFacility(sim, "saw"), resource.NewFacility(sim, "lathe")
			sim.Source("board", random.Every(random.Exponential(1)), func(p *proc.Process) {
				saw.Seize(p)
				p.Advance(0.7)
				lathe.Seize(p)
				saw.Release(p)
				p.Advance(load)
				lathe.Release(p)
			})
		},
	}
}

func TestEachScenarioHasItsBottleneck(t *testing.T) {
	study := sawAndLathe(0.1, 0.7, 1.1, 2)
	study.Out = t.TempDir()
	r, err := study.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var text, data strings.Builder
	if err := r.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nBottleneck: saw, with load=0.1.\n", "\nBottleneck: lathe, with load=1.1, load=2.\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the text lacks %q:\n%s", want, &text)
		}
	}
	var got struct {
		Scenarios []struct{ Bottleneck struct{ Name string } }
	}
	if err := r.WriteJSON(&data); err != nil || json.Unmarshal([]byte(data.String()), &got) != nil {
		t.Fatal(err, &data)
	}
	for i, want := range []string{"saw", "", "lathe", "lathe"} {
		if name := got.Scenarios[i].Bottleneck.Name; name != want {
			t.Errorf("the JSON gives scenario %d the bottleneck %q, want %q", i, name, want)
		}
	}

	study.ReadOnly = true
	saved, err := study.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range saved.Scenarios {
		if !reflect.DeepEqual(s.Verdict, r.Scenarios[i].Verdict) {
			t.Errorf("read back, scenario %d has the verdict %v, want %v", i, s.Verdict, r.Scenarios[i].Verdict)
		}
	}
}
