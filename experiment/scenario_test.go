package experiment_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
)

func TestLoadScenariosTellsNumbersFromText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plans.csv")
	if err := os.WriteFile(path, []byte("Scenario;Share;Code\nlow;12,5%;1,5\nhigh;1.000;NA\nother;NA;x\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	named, err := experiment.LoadScenarios(path, "code", "share", "unused")
	if want := "[{low [{share 0.125} {code 1,5}]} {high [{share 1000} {code NA}]} {other [{code x}]}]"; fmt.Sprint(named) != want {
		t.Errorf("got %v, %v", named, err)
	}
}

func TestASavedStudyKnowsItsScenariosItsBranchAndItsFiguresByTime(t *testing.T) {
	saved := experiment.Study{
		Until: 2, Reps: 2, Out: t.TempDir(), Build: func(sim *proc.Sim, _ experiment.Scenario) { sim.Level("x", 1) },
		Sweep: []experiment.Axis{experiment.Vary("n", 1, 2)}, Named: []experiment.Scenario{{Name: "a"}},
	}
	mustRun(t, saved)
	for want, change := range map[string]func(*experiment.Study){
		"scenario 1": func(s *experiment.Study) {
			s.Named = []experiment.Scenario{{Name: "a", Settings: []experiment.Setting{{Name: "m", Value: "1"}}}}
		},
		"passed over": func(s *experiment.Study) {
			s.Validate = func(cell experiment.Scenario) error { return map[string]error{"1": os.ErrInvalid}[cell.Value("n")] }
		},
		"branch at":   func(s *experiment.Study) { s.BranchAt = new(1.0) },
		"x.p50_level": func(s *experiment.Study) { s.Measures = []experiment.Measure{{Statistic: "x.p50_level"}} },
	} {
		other := saved
		change(&other)
		if _, err := other.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
