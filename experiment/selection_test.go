package experiment_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// scripted has a scenario for each script, which gives the value of each replication.
func scripted(scripts ...func(replication int) float64) experiment.Study {
	study := observing(func(sim *proc.Sim, s experiment.Scenario) float64 {
		return scripts[int(s.Number("n"))](replicationOf(sim))
	}, experiment.Vary("n", []int{0, 1, 2, 3}[:len(scripts)]...))
	study.Goal = experiment.Minimize
	return study
}

func always(x float64) func(int) float64 { return func(int) float64 { return x } }

// after is early up to a replication, and late from then on.
func after(replication int, early, late float64) func(int) float64 {
	return func(k int) float64 {
		if k < replication {
			return early
		}
		return late
	}
}

func TestAChoiceUsesAllThatWasRun(t *testing.T) {
	study := scripted(always(10), after(30, 11, 5))
	study.Reps = 300
	if sel := mustRun(t, study).Selection; sel.Verdict != experiment.Best || !slices.Equal(sel.Contenders, []int{1}) {
		t.Errorf("%+v", sel)
	}
}

// The third is dropped at once, but the two that go on turn out worse than it.
func TestADroppedScenarioComesBack(t *testing.T) {
	swinging := func(sign float64) func(int) float64 {
		return func(k int) float64 { return after(30, 10, 40)(k) + sign*float64(k%2*2-1) }
	}
	result := mustRun(t, scripted(swinging(1), swinging(-1), always(15)))
	if sel := result.Selection; sel.Verdict != experiment.Best || sel.Contenders[0] != 2 || result.Scenarios[2].Reps <= 30 {
		t.Errorf("%+v after %d", sel, result.Scenarios[2].Reps)
	}
}

func TestEachVerdictIsToldInEveryForm(t *testing.T) {
	alternating := func(k int) float64 { return 10.1 + float64(k%2*2-1) }
	for _, c := range []struct {
		study   experiment.Study
		cap     int
		phrases []string
	}{
		{scripted(always(10), always(10.05), always(12)), 0, []string{
			"No difference that matters among n=0, n=1.", "higher, too little to matter", `"verdict": "tie"`, `"negligible": true`, "n=1,,study,,tied,true"}},
		{scripted(always(0), always(0)), 0, []string{"Too rare to tell. In 1135 replications", "0 ± 0 too rare to tell", `"decided": false`, "verdict,too_rare"}},
		{scripted(always(10), alternating), 200, []string{"Choose n=0.", "none is better by 0.100 or more: n=1.", `"verdict": "good_enough"`}},
		{scripted(always(10), alternating), 40, []string{"Not yet decided after 40", "n=1,,study,,contender,true"}},
	} {
		c.study.MaxReps = c.cap
		wantPrinted(t, mustRun(t, c.study), c.phrases...)
	}
}

func TestEveryMeasureHasDifferencesFromTheChoice(t *testing.T) {
	study := scripted(always(3), always(2))
	study.Measures = append(study.Measures, experiment.Measure{Statistic: "x.max"})
	d := mustRun(t, study).Differences
	if len(d) != 2 || d[1].Measure.Figure != "max" || d[1].Against != 1 || d[1].Mean != 1 || d[1].Verdict != experiment.Higher {
		t.Errorf("%+v", d)
	}
}

// Jobs come at 0, 1, 2 and 3 and take 2 each, so their waits are 0, 1, 2 and 3. If the
// server shuts at 1, one has had no wait, and at 10 the others have waited 9, 8 and 7.
func TestUnfinishedWaitsByHand(t *testing.T) {
	result := mustRun(t, experiment.Study{
		Until: 10, Goal: experiment.Minimize, Sweep: []experiment.Axis{experiment.Vary("shuts", 1, 50)},
		Measures: []experiment.Measure{{Statistic: "server.mean_wait", Label: "wait"}},
		Build: func(sim *proc.Sim, s experiment.Scenario) {
			server := resource.NewStorage(sim, "server", 1)
			sim.At(s.Number("shuts"), func() { server.SetCapacity(0) })
			sim.Source("job", random.Times(0, 1, 2, 3), func(p *proc.Process) { server.Use(p, 1, 2) })
		},
	})
	wait := result.Scenarios[0].Estimate("server.mean_wait")
	if wait.Mean != 0 || wait.Unfinished.Count != 3 || wait.Unfinished.Mean != 6 || result.Differences[0].Mean != 4.5 {
		t.Errorf("%+v, %+v, %+v", wait, wait.Unfinished, result.Differences)
	}
	wantPrinted(t, result, "Choose shuts=50. It has the lowest wait so far, 1.50", "3 in a run: with them as they stand, it would be 6.00, not 0", `"counts_unfinished": true`)
}

func TestALevelNeverMadeStoodAtItsInitialValue(t *testing.T) {
	study := experiment.Study{Until: 10, Reps: 4, Sweep: []experiment.Axis{experiment.Vary("leaks", false, true)}, Build: func(sim *proc.Sim, s experiment.Scenario) {
		if s.Value("leaks") == "true" && replicationOf(sim) == 2 {
			sim.At(5, func() { sim.Level("tank", 8).Set(0) })
		}
	}}
	for i, want := range []float64{8, 7} {
		if got := mustRun(t, study).Scenarios[i].Estimate("tank.mean"); got.Mean != want || got.N != 4 {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
}

func TestAFewReplicationsSupportNoPrecision(t *testing.T) {
	study := scripted(func(k int) float64 { return 100 + float64(k%2) + after(99, 0, 50)(k) })
	study.Goal, study.Reps, study.MaxReps, study.Precision = "", 100, 100, 0.1
	result := mustRun(t, study)
	if x := result.Scenarios[0].Estimate("x.mean"); !x.Rough || x.HalfWidth > 0.05*x.Mean || result.Precision.Reached {
		t.Errorf("%+v, %+v", x, result.Precision)
	}
	wantPrinted(t, result, "a few replications carry most of the variance", `"rough": true`)
}

// Version 1 chose by other rounds, and made 150, 150 and 30 replications here. The
// folder must never change.
func TestAChoiceSavedInVersion1IsReadWhole(t *testing.T) {
	result := mustRun(t, experiment.Study{
		Name: "rounds", Seed: 1, Goal: experiment.Minimize, Indifference: 0.1, Sweep: []experiment.Axis{experiment.Vary("n", 0, 1, 2)},
		Measures: []experiment.Measure{{Statistic: "x.count"}}, Out: filepath.Join("testdata", "saved-v1-goal"), ReadOnly: true,
		Build: func(*proc.Sim, experiment.Scenario) { t.Error("the model was run") },
	})
	for i, want := range []struct {
		n    int
		mean float64
	}{{150, 2}, {150, 2.2}, {30, 9}} {
		if got := result.Scenarios[i].Estimate("x.count"); got.N != want.n || math.Abs(got.Mean-want.mean) > 1e-12 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if !result.Selection.Decided || result.Selection.Contenders[0] != 0 {
		t.Errorf("%+v", result.Selection)
	}
}
