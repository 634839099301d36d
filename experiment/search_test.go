package experiment_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// hill has its top of 100 at n=30, x=0.7 and the colour green, with noise that all scenarios share.
func hill() experiment.Study {
	return experiment.Study{
		Name: "hill", Seed: 1, Goal: experiment.Maximize, SearchRuns: 150, Measures: []experiment.Measure{{Statistic: "height.mean"}},
		Sweep: []experiment.Axis{experiment.Range("n", 1, 100), experiment.Vary("fixed", 1), experiment.Between("x", 0, 2), experiment.Vary("colour", "red", "green", "blue")},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			sim.Tally("height").Add(height(s) + sim.Stream("noise").Float64() - 0.5)
			sim.Tally("n").Add(s.Number("n"))
		},
	}
}

func height(s experiment.Scenario) float64 {
	return 100 - math.Pow(s.Number("n")-30, 2)/50 - 30*math.Pow(s.Number("x")-0.7, 2) - map[string]float64{"red": 5, "blue": 9}[s.Value("colour")]
}

func chosen(r *experiment.Result) experiment.Scenario {
	return r.Scenarios[r.Selection.Contenders[0]].Scenario
}

func jsonOf(t *testing.T, r *experiment.Result) string {
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil || !json.Valid([]byte(text.String())) {
		t.Fatal(err, text.String())
	}
	return text.String()
}

func TestASearchConfirmsOnFreshReplications(t *testing.T) {
	study := hill()
	var mu sync.Mutex
	scenariosOf, build := map[int][]string{}, study.Build
	study.Build = func(sim *proc.Sim, s experiment.Scenario) {
		mu.Lock()
		defer mu.Unlock()
		replication := sim.Identity().Replication
		scenariosOf[replication] = append(scenariosOf[replication], s.Name)
		build(sim, s)
	}
	r := mustRun(t, study)
	if height(chosen(r)) < 99.5 {
		t.Errorf("chose %s", chosen(r).Name)
	}
	explored, confirmed := 0, 0
	for replication, names := range scenariosOf {
		if replication < r.Scenarios[0].Reps {
			confirmed += len(names)
		} else if explored += len(names); len(names) < 5 {
			t.Errorf("replication %d was shared only by %v", replication, names)
		}
	}
	s := r.Search
	if explored != s.Runs || s.Runs > 150 || confirmed != 5*30 || s.Size != 100*2001*3 || s.Rounds[len(s.Rounds)-1].Runs != s.Runs {
		t.Errorf("%d runs explored and %d confirmed, but the result has %d of %v scenarios", explored, confirmed, s.Runs, s.Size)
	}
	for i, tried := range s.Finalists {
		if s.Tried[tried].Name != r.Scenarios[i].Name {
			t.Errorf("finalist %d is %s and %s", i, s.Tried[tried].Name, r.Scenarios[i].Name)
		}
	}
	for _, tried := range s.Tried {
		if tried.Runs > 0 && math.Abs(tried.Mean-height(tried.Scenario)) > 0.5 {
			t.Errorf("%s has the mean %v", tried.Name, tried.Mean)
		}
	}
}

func TestASearchKeepsToLimitsAndValidScenarios(t *testing.T) {
	study := hill()
	study.SubjectTo = []experiment.Limit{experiment.AtLeast("n.mean", 50)}
	study.Validate = func(s experiment.Scenario) error {
		if s.Value("colour") == "green" {
			return errors.New("no green")
		}
		return nil
	}
	r := mustRun(t, study)
	if best := chosen(r); best.Number("n") < 50 || height(best) < 86 || slices.ContainsFunc(r.Search.Tried, func(s experiment.Tried) bool { return s.Value("colour") == "green" }) {
		t.Errorf("chose %s, or tried green", best.Name)
	}

	study.SubjectTo[0].Bound = 101
	if r = mustRun(t, study); r.Selection.Verdict != experiment.NoneMeets || !strings.Contains(r.Findings()[0], "no finalist meets n.mean>=101. The nearest is n=100 ") {
		t.Error(r.Findings())
	}
	study.Sweep[3] = experiment.Vary("colour", "green")
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "no valid scenario") || !strings.HasSuffix(err.Error(), "no green") {
		t.Error(err)
	}
}

func TestASearchCrossesNamedScenariosWithUnsortedValues(t *testing.T) {
	study := hill()
	study.Sweep = study.Sweep[:3]
	slices.Reverse(study.Sweep[0].Values[20:70])
	for _, colour := range []string{"red", "green"} {
		study.Named = append(study.Named, experiment.Scenario{Name: "in " + colour, Settings: []experiment.Setting{{Name: "colour", Value: colour}}})
	}
	if best := chosen(mustRun(t, study)); !strings.HasPrefix(best.Name, "in green n=") || height(best) < 99.5 {
		t.Errorf("chose %s", best.Name)
	}
}

func TestASearchGoesAroundFailuresAndReportsThem(t *testing.T) {
	study := hill()
	build := study.Build
	study.Build = func(sim *proc.Sim, s experiment.Scenario) {
		if build(sim, s); s.Number("n") > 60 {
			sim.Fail(errors.New("too many"))
		}
	}
	r, err := study.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "of the search's") || height(chosen(r)) < 99 || r.Search.Tried[r.Search.Failure.Scenario].Number("n") <= 60 {
		t.Errorf("%v: %v", err, r.Findings())
	}
}

func TestASearchAvoidsWhatIsUnstable(t *testing.T) {
	// The slowest server is the cheapest, but one that takes over 1 cannot keep up.
	r := mustRun(t, experiment.Study{
		Until: 300, Goal: experiment.Maximize, SearchRuns: 100, Measures: []experiment.Measure{{Statistic: "service.max"}},
		Sweep: []experiment.Axis{experiment.Vary("service", 0.1, 0.2, 0.4, 0.6, 0.8, 2, 3, 4, 5, 6, 7, 8, 9)},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			desk, service := resource.NewFacility(sim, "desk"), sim.Level("service", s.Number("service"))
			sim.Source("job", random.Every(random.Exponential(1)), func(p *proc.Process) { desk.Use(p, service.Value()) })
		},
	})
	if chosen(r).Name != "service=0.8" {
		t.Error(r.Findings())
	}
}

// A counter that is made on first use is in 1 run of 200 at n=1, and in none at n=2.
func TestARareMeasureIsWaitedFor(t *testing.T) {
	study := experiment.Study{
		Sweep: []experiment.Axis{experiment.Vary("n", 1, 2)}, Reps: 400,
		Measures: []experiment.Measure{{Statistic: "usual.count"}, {Statistic: "lost.count"}},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			sim.Counter("usual").Add(1)
			if sim.Identity().Replication%200 == 199 && s.Number("n") == 1 {
				sim.Counter("lost").Add(1)
			}
		},
	}
	r := mustRun(t, study)
	if d := r.Differences; len(d) != 2 || d[0].N != 400 || d[1].N != 400 || math.Abs(d[1].Mean+0.005) > 1e-12 {
		t.Errorf("the differences are %+v", d)
	}

	study.Reps, study.Goal, study.Measures = 0, experiment.Minimize, study.Measures[1:]
	if r = mustRun(t, study); chosen(r).Name != "n=2" {
		t.Error(r.Findings())
	}
	for name, wantRuns := range map[string]int{"usual.cuont": 60, "lots.count": 2 * 1152} {
		runs := 0
		study.Measures[0].Statistic, study.Progress = name, func(done, _ int) { runs = done }
		if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "usual.count") || runs > wantRuns {
			t.Errorf("%s: after %d runs, %v", name, runs, err)
		}
	}
}

func TestASearchGoesOnFromItsFolder(t *testing.T) {
	plain := hill()
	plain.Workers = 3
	want := jsonOf(t, mustRun(t, plain))

	study, runs := counting(hill(), t.TempDir())
	study.Workers = 1
	for _, stop := range []int{10, 70, 200} {
		ctx, cancel := context.WithCancel(t.Context())
		study.Progress = func(done, _ int) {
			if done == stop {
				cancel()
			}
		}
		if r, err := study.Run(ctx); !errors.Is(err, context.Canceled) || !r.Partial || !strings.Contains(jsonOf(t, r), "PARTIAL") {
			t.Fatalf("stopped at %d: %v", stop, err)
		}
		cancel()
	}
	study.Progress = nil
	r := mustRun(t, study)
	if made := r.Search.Runs + 5*30; jsonOf(t, r) != want || int(runs.Load()) > made+3 {
		t.Errorf("the result differs, or %d runs were made for %d", runs.Load(), made)
	}

	steps, _ := filepath.Glob(filepath.Join(study.Out, "*", "search", "*", "step-2-*"))
	if err := os.WriteFile(steps[0], []byte("torn"), 0o666); err != nil {
		t.Fatal(err)
	}
	runs.Store(0)
	for _, study.ReadOnly = range []bool{false, true} {
		if jsonOf(t, mustRun(t, study)) != want || runs.Load() > 0 {
			t.Errorf("read-only %v: the result differs, or %d runs were made", study.ReadOnly, runs.Load())
		}
	}
	study.ReadOnly, study.Goal = false, experiment.Minimize
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "search: the folder has max height.mean") {
		t.Error(err)
	}
}

func TestParseLimit(t *testing.T) {
	for text, want := range map[string]string{
		"a.b<=20": "a.b<=20", " time down.mean ≥ 1e3 ": "time down.mean>=1000", "a.b < 85 %": "a.b<0.85", "a.b>-1": "a.b>-1",
		"a.b": "", "a.b=2": "", "<=2": "", "a.b<=": "", "a.b<=NaN": "", "1<a.b<2": "", "a.b<=1,c.d<=2": "", "a.b=<2": "",
	} {
		if limit, err := experiment.ParseLimit(text); (err != nil) != (want == "") || err == nil && limit.String() != want {
			t.Errorf("%q gives %v, %v", text, limit, err)
		}
	}
}
