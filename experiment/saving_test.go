package experiment_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
)

// counting returns the study saved in out, and the number of runs that it has made.
func counting(study experiment.Study, out string) (experiment.Study, *atomic.Int64) {
	runs, build := new(atomic.Int64), study.Build
	study.Out = out
	study.Build = func(sim *proc.Sim, s experiment.Scenario) { runs.Add(1); build(sim, s) }
	return study, runs
}

// everything returns all that a study prints, with its error.
func everything(t *testing.T, study experiment.Study) string {
	t.Helper()
	result, err := study.Run(t.Context())
	if result == nil {
		t.Fatal(err)
	}
	return printed(t, result) + fmt.Sprint(err)
}

// nearby is a cluster of this process. Each round's first array loses its first task.
type nearby struct {
	study  experiment.Study
	rounds *int
}

func (n nearby) Do(ctx context.Context, work *experiment.Work) error {
	*n.rounds++
	for lost := 1; lost >= 0; lost-- {
		for _, sent := range work.Split(3)[lost:] {
			portion, err := experiment.ParsePortion(sent.String())
			if err != nil {
				return err
			}
			_ = n.study.RunPortion(ctx, portion)
		}
		if missing, err := work.Missing(); err != nil || (missing > 0) != (lost > 0) {
			return fmt.Errorf("%d missing after losing %d tasks: %v", missing, lost, err)
		}
	}
	return nil
}

func runShard(t testing.TB, study experiment.Study, i, n int) error {
	portion, err := study.Shard(i, n)
	if err != nil {
		t.Fatal(err)
	}
	return study.RunPortion(t.Context(), portion)
}

func TestEveryWayOfRunningPrintsTheSameAndRepeatsNoWork(t *testing.T) {
	amend := func(s experiment.Study, change func(*experiment.Study)) experiment.Study { change(&s); return s }
	for name, c := range map[string]struct {
		study    experiment.Study
		inRounds bool
	}{
		"unstable":  {amend(mm1(30, 0.5, 2), func(s *experiment.Study) { s.Reps = 32 }), false},
		"warm-up":   {amend(mm1(100, 2), func(s *experiment.Study) { s.Reps, s.FindWarmup = 4, true }), false},
		"batches":   {amend(mm1(500, 0.5, 0.7), func(s *experiment.Study) { s.Batches = 10 }), false},
		"precision": {amend(normals(3, 4), func(s *experiment.Study) { s.Precision = 0.1 }), true},
		"choice":    {amend(normals(0, 3, 3.2), func(s *experiment.Study) { s.Goal, s.Indifference = experiment.Maximize, 0.3 }), true},
		"failures": {observing(func(sim *proc.Sim, _ experiment.Scenario) float64 {
			switch replicationOf(sim) {
			case 3:
				panic("caf\xe9")
			case 17:
				runtime.Goexit()
			}
			return 1
		}), false},
	} {
		t.Run(name, func(t *testing.T) {
			plain, needed := counting(c.study, "")
			want := everything(t, plain)
			check := func(way string, study experiment.Study, runs *atomic.Int64) {
				t.Helper()
				if got := everything(t, study); got != want || runs.Load() != needed.Load() {
					t.Errorf("%s: %d runs for %d, and\n%.1500s\nwant\n%.1500s", way, runs.Load(), needed.Load(), got, want)
				}
			}

			study, runs := counting(c.study, t.TempDir())
			_ = runShard(t, study, 2, 3)
			check("resumed", study, runs)
			check("again", study, runs)
			study.ReadOnly = true
			check("read", study, runs)

			study, runs = counting(c.study, t.TempDir())
			for i := range 4 {
				_ = runShard(t, study, 4-i, 4)
			}
			if !c.inRounds && runs.Load() != needed.Load() {
				t.Errorf("the shards made %d runs of %d", runs.Load(), needed.Load())
			}
			check("sharded", study, runs)

			study, runs = counting(c.study, t.TempDir())
			rounds := 0
			study.Cluster = nearby{study, &rounds}
			check("on a cluster", study, runs)
			check("on a cluster again", study, runs)
			if rounds == 0 || rounds > 1 != c.inRounds {
				t.Errorf("the cluster had %d rounds", rounds)
			}
		})
	}
}

func TestASavedStudyGrowsShrinksAndAnswersOtherQuestions(t *testing.T) {
	study, runs := counting(normals(1, 2), t.TempDir())
	for _, step := range []struct{ reps, runs int }{{5, 10}, {50, 100}, {20, 100}} {
		plain := normals(1, 2)
		study.Reps, study.Confidence = step.reps, 1-1/float64(step.reps)
		plain.Reps, plain.Confidence = study.Reps, study.Confidence
		if everything(t, study) != everything(t, plain) || runs.Load() != int64(step.runs) {
			t.Errorf("%d replications: another result, or %d runs so far", step.reps, runs.Load())
		}
	}
	study.Reps, study.ReadOnly = 60, true
	result, err := study.Run(t.Context())
	if !result.Partial || result.Scenarios[1].Reps != 50 || !strings.Contains(fmt.Sprint(err), "does not hold replication 50 of i=0: ask for fewer with --reps") ||
		strings.Contains(printed(t, result), "interrupted") {
		t.Errorf("reading past the end: %v, with %d replications", err, result.Scenarios[1].Reps)
	}
}

func TestAnInterruptedRunIsNotSaved(t *testing.T) {
	for name, stopAt := range map[string]int{"in a pilot": -2, "in a replication": 5} {
		study := mm1(100, 0.7)
		study.FindWarmup, study.Reps, study.Workers = true, 8, 1
		want := everything(t, study)

		study.Out = t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		interrupted := study
		interrupted.Build = func(sim *proc.Sim, s experiment.Scenario) {
			if study.Build(sim, s); replicationOf(sim) == stopAt {
				sim.At(90, cancel)
			}
		}
		if _, err := interrupted.Run(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
		study, runs := counting(study, study.Out)
		if left := map[int]int64{-2: 5 + 8, 5: 3}[stopAt]; everything(t, study) != want || runs.Load() != left {
			t.Errorf("%s: another result, or %d runs for %d", name, runs.Load(), left)
		}
		cancel()
	}
}

// contents returns each file's size and time of change.
func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if info, _ := os.Stat(path); err == nil {
			files[path] = fmt.Sprint(info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAnotherStudyIsRefusedWithWhatDiffers(t *testing.T) {
	saved := mm1(20, 0.5, 0.7)
	saved.Out, saved.Inputs = t.TempDir(), []experiment.Setting{{Name: "rates.csv", Value: strings.Repeat("1\n", 50)}}
	saved.Sweep = append(saved.Sweep, experiment.Vary("rule", "a", "b\xe9"))
	mustRun(t, saved)
	before := contents(t, saved.Out)
	sweep := func(axes ...experiment.Axis) func(*experiment.Study) {
		return func(s *experiment.Study) { s.Sweep = axes }
	}
	load, rule := saved.Sweep[0], saved.Sweep[1]
	for want, change := range map[string]func(*experiment.Study){
		"model: the folder has mm1, this run has mm2":   func(s *experiment.Study) { s.Name = "mm2" },
		"seed: the folder has 1, this run has 2":        func(s *experiment.Study) { s.Seed = 2 },
		"horizon: the folder has 20, this run has 20.5": func(s *experiment.Study) { s.Until = 20.5 },
		"warm-up: the folder has 0, this run has 1":     func(s *experiment.Study) { s.Warmup = 1 },
		"warm-up: the folder has 0, this run has auto":  func(s *experiment.Study) { s.FindWarmup = true },
		"batches: the folder has 0, this run has 10":    func(s *experiment.Study) { s.Batches = 10 },
		"time unit: the folder has 0s, this run has 1s": func(s *experiment.Study) { s.TimeUnit = time.Second },
		"input rates.csv: the folder has 100 bytes": func(s *experiment.Study) {
			s.Inputs = []experiment.Setting{{Name: "rates.csv", Value: strings.Repeat("1\n", 49) + "2\n"}}
		},
		"parameter load: the folder has 0.5,0.7, this run has 0.7,0.5": sweep(experiment.Vary("load", 0.7, 0.5), rule),
		`this run has "0.5,0.7"`:                                               sweep(experiment.Vary("load", "0.5,0.7"), rule),
		`this run has a,"b\xe8"`:                                               sweep(load, experiment.Vary("rule", "a", "b\xe8")),
		"parameter more: the folder has none, this run has 1":                  sweep(load, rule, experiment.Vary("more", 1)),
		"order of the sweep: the folder has load,rule, this run has rule,load": sweep(rule, load),
	} {
		other := saved
		change(&other)
		for _, other.ReadOnly = range []bool{false, true} {
			if result, err := other.Run(t.Context()); result != nil || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	if !maps.Equal(before, contents(t, saved.Out)) {
		t.Error("the folder was changed")
	}
}

func TestDamageIsNoticedAndOnlyItsWorkIsRedone(t *testing.T) {
	plain := mm1(50, 0.7)
	plain.FindWarmup, plain.Reps = true, 12
	want := everything(t, plain)
	study, runs := counting(plain, t.TempDir())
	var notices []string
	study.Notice = func(text string) { notices = append(notices, text) }
	for i := range 12 {
		_ = runShard(t, study, i+1, 12)
	}
	for pattern, redone := range map[string]int64{"replications/done-4-4-*.bin": 1, "warmup-*.bin": 5, "study.json": 0, "program/*": 0} {
		for _, damage := range []func([]byte) []byte{
			func(data []byte) []byte { return data[:len(data)/2] },
			func(data []byte) []byte { data[len(data)-3] ^= 1; return data },
		} {
			paths, _ := filepath.Glob(filepath.Join(study.Out, "study-*", pattern))
			data, err := os.ReadFile(paths[0])
			if err = errors.Join(err, os.WriteFile(paths[0], damage(data), 0o666)); err != nil {
				t.Fatal(err)
			}
			runs.Store(0)
			notices = nil
			if everything(t, study) != want || runs.Load() != redone || len(notices) != 1 || !strings.Contains(notices[0], paths[0]+" is damaged") {
				t.Errorf("%s: another result, or %d runs, or the notices %q", pattern, runs.Load(), notices)
			}
		}
	}
}

func TestRunsAtOnceOnOneFolderDoNoHarm(t *testing.T) {
	plain := normals(1, 2)
	plain.Reps = 200
	want := everything(t, plain)
	study, runs := counting(plain, t.TempDir())
	var group sync.WaitGroup
	for i := range 3 {
		group.Go(func() {
			if err := runShard(t, study, i+1, 3); err != nil {
				t.Error(err)
			}
			if result, err := study.Run(t.Context()); err != nil || printed(t, result)+"<nil>" != want {
				t.Errorf("another result, or %v", err)
			}
		})
	}
	group.Wait()
	if runs.Store(0); everything(t, study) != want || runs.Load() != 0 {
		t.Errorf("afterwards: another result, or %d runs", runs.Load())
	}
}

func TestDeletingAFailureHasItTriedAgain(t *testing.T) {
	broken := true
	study, runs := counting(observing(func(sim *proc.Sim, _ experiment.Scenario) float64 {
		if broken && replicationOf(sim) == 7 {
			panic("no such file")
		}
		return 1
	}), t.TempDir())
	if err := runShard(t, study, 1, 1); !strings.Contains(fmt.Sprint(err), "1 of 100 replications failed, and are saved as such; the first is replication 7: ") {
		t.Error(err)
	}
	paths, _ := filepath.Glob(filepath.Join(study.Out, "*", "replications", "failed-*"))
	if broken = false; len(paths) != 1 || os.Remove(paths[0]) != nil {
		t.Fatal(paths)
	}
	if mustRun(t, study); runs.Load() != 101 {
		t.Errorf("%d runs", runs.Load())
	}
}

func TestBadPortionsAreRefused(t *testing.T) {
	for _, text := range []string{"", "3", "3:5:4", "3:-1:4", "0:0:4", "-3:0:4", "3:0:4x", "1:0:9999999999999"} {
		if p, err := experiment.ParsePortion(text); err == nil {
			t.Errorf("%q was read as %v", text, p)
		}
	}
	study, _ := counting(normals(1, 2), t.TempDir())
	foreign, _ := experiment.ParsePortion("4:0:1")
	if err := study.RunPortion(t.Context(), foreign); !strings.Contains(fmt.Sprint(err), "scenario 2") {
		t.Error(err)
	}
}
