package experiment_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestOutputIsTheSameForAnyWorkers(t *testing.T) {
	for name, amend := range map[string]func(*experiment.Study){
		"fixed":     func(s *experiment.Study) { s.Reps = 35 },
		"precision": func(s *experiment.Study) { s.Precision, s.MaxReps = 0.1, 45 },
		"selection": func(s *experiment.Study) { s.Goal, s.FindWarmup, s.MaxReps = experiment.Minimize, true, 45 },
		"batches":   func(s *experiment.Study) { s.Batches = 10 },
	} {
		study := mm1(20, 0.5, 0.52, 3)
		amend(&study)
		study.Workers = 1
		want := printed(t, mustRun(t, study))
		for _, study.Workers = range []int{2, 7} {
			if printed(t, mustRun(t, study)) != want {
				t.Errorf("%s: %d workers print another result", name, study.Workers)
			}
		}
	}
}

func TestAStudyAveragesPlainRuns(t *testing.T) {
	study := mm1(300, 0.7)
	study.Reps, study.Warmup, study.Seed = 4, 50, 9
	var want stats.Sample
	for k := range study.Reps {
		sim := proc.New(proc.Seed(9), proc.Replication(k))
		serve(sim, poisson(0.7))
		err := sim.RunUntil(50)
		sim.ResetStats()
		err = errors.Join(err, sim.RunUntil(300))
		sim.Close()
		alone, aloneErr := study.Replicate(t.Context(), 0, k)
		if err != nil || aloneErr != nil || alone.Fingerprint != sim.Fingerprint() {
			t.Fatalf("replication %d differs from a plain run: %v, %v", k, err, aloneErr)
		}
		wait, _ := alone.Number("facility", "server", "mean_wait")
		want.Add(wait)
	}
	if got := mustRun(t, study).Scenarios[0].Estimate("server.mean_wait"); got.Interval != want.Interval(0.95) {
		t.Errorf("got %+v, want %+v", got, want.Interval(0.95))
	}
}

func TestFailuresAreNamedAndTheRestKept(t *testing.T) {
	study := observing(func(sim *proc.Sim, _ experiment.Scenario) float64 {
		switch replicationOf(sim) {
		case 1:
			panic("in build")
		case 2:
			sim.Spawn("clerk", func(*proc.Process) { panic("in a process") })
		case 3:
			sim.At(1, func() { sim.Fail(errors.New("out of paper")) })
		case 4:
			runtime.Goexit()
		}
		return float64(replicationOf(sim))
	})
	study.Reps, study.Workers = 7, 1
	result, err := study.Run(t.Context())
	if err == nil || err.Error() != "4 of 7 replications failed" {
		t.Fatalf("error: %v", err)
	}
	s := result.Scenarios[0]
	if x := s.Estimate("x.mean"); !slices.Equal(s.Failed, []int{1, 2, 3, 4}) || x.N != 3 || math.Abs(x.Mean-11.0/3) > 1e-12 {
		t.Errorf("failed %v, and x is %+v", s.Failed, x)
	}
	if count := s.Estimate("x.count"); count.N != 3 || count.Mean != 1 {
		t.Errorf("failed replications were counted as zeros: %+v", count)
	}
	wantPrinted(t, result, "FAILED: 4 of 7", "Replication 1 failed: run_test.go:", "in build", "in a process", "out of paper", "Goexit")
	if strings.Contains(printed(t, result), "0x") {
		t.Error("the output holds addresses, which differ from run to run")
	}
}

func TestAModelThatAlwaysFailsIsNotPursued(t *testing.T) {
	study := observing(func(*proc.Sim, experiment.Scenario) float64 { panic("no") }, experiment.Vary("n", 1, 2))
	study.Precision, study.Goal = 0.01, experiment.Minimize
	result, err := study.Run(t.Context())
	if err == nil || result.Scenarios[1].Reps != 30 || len(result.Scenarios[1].Failed) != 30 || result.Precision.Reached {
		t.Fatalf("%v: %+v", err, result)
	}
	wantPrinted(t, result, "These replications of n=2 failed too: 1, 2,")
}

func TestStatisticsThatSomeReplicationsLack(t *testing.T) {
	study := experiment.Study{Reps: 40, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		if replicationOf(sim)%4 == 3 {
			sim.Counter("fires").Add(2)
			sim.Histogram("damage", 5).Add(10)
		}
	}}
	result := mustRun(t, study)
	for name, want := range map[string]stats.Interval{
		"fires.count": {Mean: 0.5, N: 40}, "damage.mean": {Mean: 10, N: 10}, "damage.above_5": {Mean: 0.25, N: 40},
	} {
		if got := result.Scenarios[0].Estimate(name); !(math.Abs(got.Mean-want.Mean) < 1e-12) || got.N != want.N {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
	wantPrinted(t, result, "(in 10 of 40)")
}

func TestAComponentThatARunNeverMadeCountedAndHeldNothing(t *testing.T) {
	study := experiment.Study{Reps: 4, Until: 10, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		if replicationOf(sim) == 1 {
			crane := resource.NewFacility(sim, "crane")
			sim.Spawn("lift", func(p *proc.Process) { crane.Use(p, 8) })
		}
	}}
	s := mustRun(t, study).Scenarios[0]
	for name, want := range map[string]stats.Interval{
		"crane.entries": {Mean: 0.25, N: 4}, "crane.utilization": {Mean: 0.2, N: 4}, "crane.mean_wait": {N: 1},
	} {
		if got := s.Estimate(name); math.Abs(got.Mean-want.Mean) > 1e-15 || got.N != want.N {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestComponentsThatShareANameStayApart(t *testing.T) {
	record := func(kind string, x float64) stats.Record {
		return stats.Record{Kind: kind, Name: "oven", Values: []stats.Value{{Name: "heat", Number: x}}}
	}
	study := experiment.Study{Reps: 3, Drive: func(*proc.Sim, experiment.Scenario) ([]stats.Record, error) {
		return []stats.Record{record("gas", 1), record("gas", 2), record("coal", 3)}, nil
	}}
	s := mustRun(t, study).Scenarios[0]
	for name, want := range map[string]float64{"gas.oven.heat": 1, "oven#2.heat": 2, "coal.oven.heat": 3} {
		if got := s.Estimate(name); got.Mean != want || got.N != 3 {
			t.Errorf("%s: %+v", name, got)
		}
	}
	study.Measures = []experiment.Measure{{Statistic: "oven.heat"}}
	if _, err := study.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "gas.oven.heat, coal.oven.heat") {
		t.Errorf("an ambiguous measure: %v", err)
	}
}

func TestInterruptionKeepsWhatHadFinished(t *testing.T) {
	for _, finished := range []int{1, 7, 65} {
		ctx, cancel := context.WithCancel(t.Context())
		study := observing(func(sim *proc.Sim, s experiment.Scenario) float64 {
			if 2*replicationOf(sim)+int(s.Number("n")) >= finished {
				serve(sim, poisson(0.5)) // runs for ever
			}
			return 1
		}, experiment.Vary("n", 0, 1))
		study.Until, study.Reps, study.Goal, study.Precision = math.Inf(1), 100, experiment.Minimize, 0.1
		study.Progress = func(done, _ int) {
			if done == finished {
				cancel()
			}
		}
		result, err := study.Run(ctx)
		cancel()
		if !errors.Is(err, context.Canceled) || !result.Partial || result.Scenarios[0].Estimate("x.mean").N != (finished+1)/2 {
			t.Fatalf("after %d: %v, %+v", finished, err, result)
		}
		wantPrinted(t, result, fmt.Sprintf("PARTIAL: the result has %d", finished), `"partial": true`, "partial,true")
	}
}

func TestAnUnstableScenarioGetsNoIntervalAndCannotWin(t *testing.T) {
	study := mm1(200, 2, 0.3, 0.6)
	study.Goal, study.Precision = experiment.Maximize, 0.2
	result := mustRun(t, study)
	overloaded := result.Scenarios[0]
	if g := overloaded.Unstable; len(g) != 1 || g[0].Name != "server" || math.Abs(g[0].Rate-1) > 0.1 {
		t.Fatalf("a line that gains 1 in each unit of time: %+v", g)
	}
	if slices.ContainsFunc(overloaded.Estimates, func(e experiment.Estimate) bool { return !math.IsNaN(e.HalfWidth) }) {
		t.Error("it has an interval")
	}
	if !slices.Equal(result.Selection.Contenders, []int{2}) || len(result.Differences) != 1 || !result.Precision.Reached {
		t.Errorf("%+v, %+v", result.Selection, result.Differences)
	}
	wantPrinted(t, result, "With load=2 the model is unstable", "(unstable)")

	study.Terminating = true
	if day := mustRun(t, study).Scenarios[0]; day.Unstable != nil || !(day.Estimate("server.mean_wait").HalfWidth > 0) {
		t.Errorf("as a terminating study: %+v", day.Unstable)
	}
}

func TestLinesThatAreNotUnstable(t *testing.T) {
	for name, study := range map[string]experiment.Study{
		"an evening rush": {Until: 200, Build: func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, poisson(3).From(120)) }},
		"a morning rush":  {Until: 200, Build: func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, poisson(3).Limit(300)) }},
		"run to its end":  {Build: func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, poisson(3).Limit(100)) }},
		"stopped in a rush": {Until: math.Inf(1), Build: func(sim *proc.Sim, _ experiment.Scenario) {
			serve(sim, poisson(3).From(120))
			sim.At(200, sim.Stop)
		}},
	} {
		if found := mustRun(t, study).Scenarios[0].Unstable; found != nil {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestAModelMayStopItselfOrResolveADeadlock(t *testing.T) {
	study := experiment.Study{Until: 160, Reps: 2, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		a, b := resource.NewFacility(sim, "a"), resource.NewFacility(sim, "b")
		take := func(first, second *resource.Facility) *proc.Process {
			return sim.Spawn("taker", func(p *proc.Process) {
				first.Seize(p)
				p.Advance(1)
				second.Seize(p)
			})
		}
		take(a, b)
		sim.At(35, take(b, a).Kill)
		sim.At(40, sim.Stop) // just where the study pauses to look at the lines
		sim.At(41, func() { sim.Counter("late").Add(1) })
	}}
	s := mustRun(t, study).Scenarios[0]
	if s.Estimate("late.count").N != 0 || s.Estimate("taker.finished").Mean != 1 {
		t.Errorf("%+v", s.Estimates)
	}
	study.Warmup = 50
	if result, err := study.Run(t.Context()); err == nil || !strings.Contains(result.Failures[0].Message, "before the end of the warm-up") {
		t.Errorf("a stop within the warm-up: %v", err)
	}
}

func TestFindWarmupDropsABacklog(t *testing.T) {
	// 100 customers at the start drain at 0.5 a unit of time, so by about time 200.
	study := experiment.Study{Until: 1500, Reps: 10, FindWarmup: true, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		server, service := resource.NewFacility(sim, "server"), random.Exponential(1)
		visit := func(p *proc.Process) { server.Use(p, p.Draw(service)) }
		sim.Source("customer", poisson(0.5), visit)
		for range 100 {
			sim.Spawn("early", visit)
		}
	}}
	result := mustRun(t, study)
	if wait := result.Scenarios[0].Estimate("server.mean_wait"); result.Warmup < 250 || result.Warmup > 600 || !wait.Covers(1) {
		t.Errorf("warm-up %v, wait %+v", result.Warmup, wait)
	}
	if alone, err := study.Replicate(t.Context(), 0, 3); err != nil || alone.From != result.Warmup {
		t.Errorf("one replication alone has another warm-up: %v", err)
	}
}

func TestAnUnstableScenarioLeavesTheWarmupToTheOthers(t *testing.T) {
	alone, both := mm1(400, 0.5), mm1(400, 0.5, 1.5)
	alone.FindWarmup, alone.Reps, both.FindWarmup, both.Reps = true, 2, true, 2
	want, result := mustRun(t, alone).Warmup, mustRun(t, both)
	if result.Warmup != want || want > 100 {
		t.Errorf("the warm-up is %v, and %v without the unstable scenario", result.Warmup, want)
	}
	wantPrinted(t, result, "with load=1.5, a line or a population grew all through the pilot runs")
}

func TestAnEventThatHasYetToHappenIsNotKnownPrecisely(t *testing.T) {
	study := observing(func(sim *proc.Sim, _ experiment.Scenario) float64 {
		return float64(replicationOf(sim) % 50 / 49)
	})
	study.Precision = 0.9
	result := mustRun(t, study)
	if x := result.Scenarios[0].Estimate("x.mean"); !result.Precision.Reached || x.Mean == 0 || !x.Covers(0.02) {
		t.Errorf("an event in 1 run of 50: %+v", x)
	}
	if study.MaxReps = 40; mustRun(t, study).Precision.Reached {
		t.Error("40 zeros were called precise")
	}
	study.Measures, study.Build = nil, func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, random.Times(1)) }
	if result := mustRun(t, study); result.Scenarios[0].Reps != 30 || !result.Precision.Reached {
		t.Error("a line with no waits, which nobody asked about, held the study up")
	}
}

func TestTextLeavesOutZerosThatAreNoNews(t *testing.T) {
	study := experiment.Study{Until: 10, Reps: 2, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		serve(sim, random.Times(1))
		resource.NewFacility(sim, "spare")
	}}
	var text strings.Builder
	if err := mustRun(t, study).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for row, want := range map[string]int{"utilization": 2, "mean wait": 1, "max wait": 0, "downtime": 0, "abandoned": 0} {
		if got := strings.Count(text.String(), "\n"+row); got != want {
			t.Errorf("%d rows of %s, want %d:\n%s", got, row, want, &text)
		}
	}
}

func TestAnEndlessSourceNeedsAHorizon(t *testing.T) {
	steps := []float64{0, 5}
	for name, c := range map[string]struct {
		arrivals random.Arrivals
		endless  bool
	}{
		"every": {poisson(1), true}, "limit": {poisson(1).Limit(3), false}, "until": {poisson(1).Until(3), false},
		"times": {random.Times(1), false},
		"rates": {random.Rates(steps, []float64{0, 1}), true}, "rates that end": {random.Rates(steps, []float64{1, 0}), false},
		"a cycle": {random.CyclicRates(10, steps, []float64{1, 0}), true},
	} {
		study := experiment.Study{Reps: 2, Build: func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, c.arrivals) }}
		result, err := study.Run(t.Context())
		_, aloneErr := study.Replicate(t.Context(), 0, 0)
		for _, err := range []error{err, aloneErr} {
			if (err != nil) != c.endless || (result == nil) != c.endless ||
				c.endless && !strings.Contains(err.Error(), `: source "customer" never ends, and the study has no horizon`) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestCapsAreKeptAndOwnedUpTo(t *testing.T) {
	study := normals(5, 5)
	study.Precision, study.Goal, study.MaxReps = 0.001, experiment.Minimize, 50
	result := mustRun(t, study)
	if result.Scenarios[1].Reps != 50 || result.Precision.Reached || result.Selection.Decided {
		t.Errorf("%d replications, %+v, %+v", result.Scenarios[1].Reps, result.Precision, result.Selection)
	}
	wantPrinted(t, result, "was NOT reached", "Not yet decided after 50 replications", "too close to tell")
}

// Independent noise of variance 2 a side falls to 1 a side when half is shared.
func TestCommonRandomNumbersNarrowADifference(t *testing.T) {
	study := normals(0, 1)
	study.Reps = 2000
	if d := mustRun(t, study).Differences[0]; math.Abs(d.Narrowing-math.Sqrt2) > 0.1 || !d.Covers(1) {
		t.Errorf("%+v", d)
	}
}

func TestMemoryIsFlat(t *testing.T) {
	few, many := liveHeap(t, 200), liveHeap(t, 10_000/raceCost)
	if many > few+200<<10 {
		t.Errorf("the live heap grew from %d to %d bytes", few, many)
	}
}

func TestNamesNeverBecomeFormulas(t *testing.T) {
	study := experiment.Study{Name: "=model", Reps: 2, Sweep: []experiment.Axis{experiment.Vary("+n", 1, 2)},
		Build: func(sim *proc.Sim, _ experiment.Scenario) { sim.Tally("@cmd").Add(-1) }}
	wantPrinted(t, mustRun(t, study), ",study,'=model,", "'+n=1,,tally,'@cmd,mean,-1,", "'+n=2,'+n=1,tally,'@cmd,")
}

func TestBadStudiesAreRefused(t *testing.T) {
	many := experiment.Vary("a", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11).Values
	for want, amend := range map[string]func(*experiment.Study){
		"either Build or Drive": func(s *experiment.Study) { s.Build = nil },
		"the horizon is NaN":    func(s *experiment.Study) { s.Until = math.NaN() },
		"must end before":       func(s *experiment.Study) { s.Warmup = 10 },
		"needs a horizon":       func(s *experiment.Study) { s.Until, s.FindWarmup = 0, true },
		"the confidence is 95":  func(s *experiment.Study) { s.Confidence = 95 },
		"the precision is 5":    func(s *experiment.Study) { s.Precision = 5 },
		"below the 9 asked":     func(s *experiment.Study) { s.Reps, s.MaxReps = 9, 3 },
		"needs a measure":       func(s *experiment.Study) { s.Goal, s.Measures = experiment.Minimize, nil },
		"batches is 3":          func(s *experiment.Study) { s.Batches = 3 },
		"batches come from one": func(s *experiment.Study) { s.Batches, s.Reps = 10, 5 },
		"has the value 1 twice": func(s *experiment.Study) { s.Sweep[0] = experiment.Vary("load", 1, 1) },
		"load is given twice":   func(s *experiment.Study) { s.Sweep = append(s.Sweep, s.Sweep[0]) },
		"server.mean_wait,":     func(s *experiment.Study) { s.Measures[0].Statistic = "server.wait" },
		"more than 1000 scenarios": func(s *experiment.Study) {
			s.Sweep = []experiment.Axis{{Name: "a", Values: many}, {Name: "b", Values: many}, {Name: "c", Values: many}}
		},
	} {
		study := mm1(10, 0.5)
		amend(&study)
		if result, err := study.Run(t.Context()); result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStudyThatLacksAHorizonLeavesItsFolderFree(t *testing.T) {
	study := experiment.Study{Reps: 2, Out: t.TempDir(), Build: func(sim *proc.Sim, _ experiment.Scenario) { serve(sim, poisson(1)) }}
	if _, err := study.Run(t.Context()); err == nil {
		t.Fatal("an endless study was not refused")
	}
	study.Until = 10
	if reps := mustRun(t, study).Scenarios[0].Reps; reps != 2 {
		t.Errorf("%d replications, want 2", reps)
	}
}
