package experiment_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

var golden = flag.String("golden", "", "save the golden study in this new folder, for a new version of the format")

// goldenStudy has a job each time unit, which takes 2, and so every part of the format.
func goldenStudy() experiment.Study {
	return experiment.Study{
		Name: "golden", Seed: math.MaxUint64, Until: 100, FindWarmup: true, Reps: 4, TimeUnit: time.Minute,
		Sweep:  []experiment.Axis{experiment.Vary("stops", false, true)},
		Inputs: []experiment.Setting{{Name: "notes.txt", Value: strings.Repeat("tocher ", 10)}},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			server, n := resource.NewFacility(sim, "server"), replicationOf(sim)
			sim.Source("job", random.Every(random.Constant(1)), func(p *proc.Process) { server.Use(p, 2) })
			sim.Tally("never")
			sim.At(60, func() {
				if sim.Histogram("tenths", 0.15).Add(float64(n) / 10); n == 3 {
					sim.Fail(errors.New("jammed"))
				}
			})
			if s.Value("stops") == "true" {
				sim.At(99, sim.Stop)
			}
		},
	}
}

func TestVersion1IsReadThoughItTookNoNoteOfAFolder(t *testing.T) {
	study, notices := goldenStudy(), ""
	study.Out, _ = filepath.Abs(filepath.Join("testdata", "saved-v1"))
	study.ReadOnly, study.Notice = true, func(text string) { notices += text }
	notes := study.Inputs[0]
	study.Inputs, study.Files = nil, []string{notes.Name, "data"}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{notes.Name: {Data: []byte(notes.Value)}, "data/rates": {}}); err != nil {
		t.Fatal(err)
	}
	if result, err := study.Run(t.Context()); result == nil || !strings.Contains(notices, "took no note of data/rates") {
		t.Errorf("error %v, notices %q", err, notices)
	}
	resumed := study
	resumed.ReadOnly = false
	if _, err := resumed.Run(t.Context()); !strings.Contains(fmt.Sprint(err), "holds results of another build") {
		t.Errorf("it is the same study, but the error is %v", err)
	}
	if err := os.WriteFile(notes.Name, []byte("other"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := study.Run(t.Context()); !strings.Contains(fmt.Sprint(err), "input notes.txt: the folder has 70 bytes") {
		t.Errorf("a file that it did note has changed, and the error is %v", err)
	}
}

// These folders must never change: every later release has to read them.
func TestEveryVersionIsRead(t *testing.T) {
	if study := goldenStudy(); *golden != "" {
		study.Out = *golden
		_, _ = study.Run(t.Context())
	}
	for _, folder := range []string{"saved-v1", "saved-v2"} {
		t.Run(folder, func(t *testing.T) { readGolden(t, folder) })
	}
}

func readGolden(t *testing.T, folder string) {
	study := goldenStudy()
	study.Out, study.ReadOnly = filepath.Join("testdata", folder), true
	study.Build = func(*proc.Sim, experiment.Scenario) { t.Error("the model was run") }
	result, err := study.Run(t.Context())
	if result == nil || result.Partial || result.Warmup != 2 || len(result.Warnings) != 2 ||
		len(result.Failures) != 2 || !strings.Contains(result.Failures[1].Message, "jammed") {
		t.Fatalf("%v: %+v", err, result)
	}
	for _, s := range result.Scenarios {
		for name, want := range map[string]float64{"tenths.mean": 0.1, "tenths.up_to_0.15": 2.0 / 3, "tenths.above_0.15": 1.0 / 3, "server.utilization": 1} {
			if e := s.Estimate(name); e.N != 3 || math.Abs(e.Mean-want) > 1e-15 {
				t.Errorf("%s: %s is %+v, want %v", s.Name, name, e, want)
			}
		}
		if e := s.Estimate("server.mean_wait"); e.Unit != stats.Time || e.Role != stats.MeanWait || s.Estimate("never.mean").N != 0 {
			t.Errorf("%s: a unit, a role or a NaN was lost", s.Name)
		}
		if len(s.Unstable) != 1 || s.Unstable[0].Name != "server" || math.Abs(s.Unstable[0].Rate-0.5) > 0.03 {
			t.Errorf("%s: the line grows by 0.5, not %+v", s.Name, s.Unstable)
		}
	}

	// No later build may add to it.
	study.Out, study.ReadOnly = t.TempDir(), false
	if err := os.CopyFS(study.Out, os.DirFS(filepath.Join("testdata", folder))); err != nil {
		t.Fatal(err)
	}
	if _, err := study.Run(t.Context()); !strings.Contains(fmt.Sprint(err), "\n  build: the folder has ") {
		t.Error(err)
	}
}

// A later release may search in another way, and must still read this one from its steps.
func TestASavedSearchIsRead(t *testing.T) {
	study := experiment.Study{
		Name: "golden", Goal: experiment.Minimize, SearchRuns: 50, Reps: 2, Measures: []experiment.Measure{{Statistic: "cost.mean"}},
		Sweep: []experiment.Axis{experiment.Range("n", 1, 2000)}, SubjectTo: []experiment.Limit{experiment.AtLeast("cost.max", 700)},
		Build: func(sim *proc.Sim, s experiment.Scenario) { sim.Tally("cost").Add(s.Number("n")) },
	}
	if *golden != "" {
		study.Out = *golden + "-search"
		mustRun(t, study)
	}
	study.Out, study.ReadOnly = filepath.Join("testdata", "saved-v2-search"), true
	study.Build = func(*proc.Sim, experiment.Scenario) { t.Error("the model was run") }
	r := mustRun(t, study)
	if s := r.Search; chosen(r).Name != "n=701" || s.Runs != 50 || len(s.Rounds) != 4 || len(s.Finalists) != 5 || !s.Rounds[3].Meets {
		t.Errorf("%v: %+v", r.Findings(), s.Rounds)
	}
	for _, tried := range r.Search.Tried {
		if tried.Runs > 0 && tried.Mean != tried.Number("n") {
			t.Errorf("%s has the runs of n=%v", tried.Name, tried.Mean)
		}
	}
}
