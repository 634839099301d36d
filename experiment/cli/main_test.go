package cli_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

// The test binary doubles as the models that are run as programs.
func TestMain(m *testing.M) {
	switch os.Getenv("MODEL") {
	case "bank":
		main()
	case "slow":
		slowMain()
	case "fragile":
		cli.Main(fragile, experiment.Study{Until: 10, Reps: 5})
	case "endless":
		cli.Main(func(sim *proc.Sim, params Params) {
			if sim.Identity().Replication == 40 {
				fmt.Fprintln(os.Stderr, "started")
				build(sim, params)
			}
		}, experiment.Study{Reps: 50, Workers: 1, Until: math.Inf(1)})
	default:
		goleak.VerifyTestMain(m)
	}
}

type assorted struct {
	Count  int           `default:"1"`
	Rule   string        `default:"fifo" enum:"fifo,lifo"`
	Note   string        `help:"Anything."`
	Shift  time.Duration `default:"8h"`
	Breaks bool          `default:"true" negatable:""`
	Rush   *bool
	Rates  []float64 `default:"1,2"`
}

func (a assorted) Validate() error {
	if a.Count > 100 {
		return errors.New("too many")
	}
	return nil
}

func fragile(sim *proc.Sim, a assorted) {
	if sim.Identity().Replication == 3 && a.Count == 2 {
		sim.At(5, func() { sim.Fail(fmt.Errorf("jammed: %s %v %v", a.Note, a.Rates, a.Breaks)) })
	}
}

// echo reports its parameters as the name of a counter.
func echo(sim *proc.Sim, a assorted) {
	sim.Counter(fmt.Sprintf("%d %s %q %v %v %v %v", a.Count, a.Rule, a.Note, a.Shift, a.Breaks, a.Rush != nil && *a.Rush, a.Rates))
	sim.Level("cost", float64(a.Count))
}

func ownStudy() experiment.Study {
	return experiment.Study{
		Name: "echo", Question: "How many?", Warmup: 2, Until: 10, Reps: 2, Goal: experiment.Minimize,
		Sweep: []experiment.Axis{experiment.Vary("count", 3, 4)}, Measures: []experiment.Measure{{Statistic: "cost.mean"}},
	}
}

func run(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var stdout, stderr strings.Builder
	err := cli.Run(t.Context(), args, &stdout, &stderr, echo, ownStudy())
	if stderr.Len() > 0 {
		t.Errorf("%q wrote to a stderr that is no terminal: %q", args, stderr.String())
	}
	return stdout.String(), err
}

func TestFlagsBecomeScenarios(t *testing.T) {
	for args, want := range map[string][]string{
		"":                                  {`3 fifo "" 8h0m0s true false [1 2]`, `4 fifo "" 8h0m0s true false [1 2]`},
		"--count -1..0 --no-breaks --rush":  {`-1 fifo "" 8h0m0s false true [1 2]`, `0 fifo "" 8h0m0s false true [1 2]`},
		"--rule fifo,lifo":                  {`1 fifo "" 8h0m0s true false [1 2]`, `1 lifo "" 8h0m0s true false [1 2]`},
		"--breaks=yes,no --count 5":         {`5 fifo "" 8h0m0s true false [1 2]`, `5 fifo "" 8h0m0s false false [1 2]`},
		"--shift 1h,90m --note=a\\,b":       {`1 fifo "a,b" 1h0m0s true false [1 2]`, `1 fifo "a,b" 1h30m0s true false [1 2]`},
		"--count 7 --rates 3,4 --rates 0.5": {`7 fifo "" 8h0m0s true false [3 4 0.5]`},
	} {
		out, err := run(t, strings.Fields(args+" --format json")...)
		var result struct {
			Scenarios []struct{ Estimates []struct{ Name string } }
		}
		if err = errors.Join(err, json.Unmarshal([]byte(out), &result)); err != nil {
			t.Fatalf("%s: %v", args, err)
		}
		var got []string
		for _, s := range result.Scenarios {
			got = append(got, s.Estimates[0].Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", args, got, want)
		}
	}
}

func TestStandardFlags(t *testing.T) {
	for args, want := range map[string]string{
		"":                          "How many? Choose count=3.",
		"--help":                    "This study has 3,4.",
		"--best max":                "seed 1 rule=fifo shift=8h breaks=true rates=1,2 Choose count=4.",
		"--reps 1":                  "echo: time 2 to 10, seed 1 count=1",
		"--reps 1 --count 1,2":      "one replication, which gives no intervals",
		"--replication 7 --seed 0":  "seed 0, replication 7",
		"--until 1":                 "time 0 to 1,",
		"--warmup AUTO":             "found by MSER-5",
		"--batches 10":              "10 batches of one run",
		"--precision 5% --reps 12":  "12 replications, with 95% confidence intervals. The precision of 5% was reached",
		"--confidence 0.9":          "with 90% confidence",
		"--all":                     "With count=4:",
		"--format csv --warmup 0":   "count=4,count=3,level,cost,mean,1,0,1,1,2",
		"--measure COST.max":        "scenario cost max runs",
		"--reps 1 --format json":    `"replication": 0`,
		"--max-reps 1 --best none":  "one replication",
		"--terminating --workers 3": "Figures are means over 2 replications",
	} {
		out, err := run(t, strings.Fields(args)...)
		if err != nil || !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
			t.Errorf("%s: %v, and no %q in:\n%s", args, err, want, out)
		}
	}
}

func TestBadFlagsAreRefusedAndSpareTheTraceFile(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "trace.jsonl")
	if err := os.WriteFile(trace, []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"--count 1,x":                  `--count: expected a valid 64 bit int but got "x"`,
		"--count 1,,2":                 `--count: expected a valid 64 bit int but got ""`,
		"--count 101,200":              "with count=101: too many",
		"--count 5..1":                 "must rise",
		"--count 1..99999999999":       "more than 2000000 values",
		"--rule fifo,filo":             `but got "filo"`,
		"--count 1 --count 2":          "given twice: for a sweep, write --count 1,2",
		"--best none --indifference 1": "--indifference needs --best",
		"--reps 0":                     "--reps is 0",
		"--until -1":                   "--until is -1",
		"--until nan":                  "--until is NaN",
		"--warmup soon":                "--warmup: expected a time or auto",
		"--precision 5":                "such as 0.05 or 5%",
		"--format xml":                 "--format must be one of",
		"--count 1 --best min":         "--best needs scenarios",
		"--replication -1":             "no replication -1",
		"--trace TRACE --reps 5":       "make one run",
		"--trace TRACE --count 1,2":    "choose one, such as count=1",
		"--trace TRACE --warmup 99":    "must end before the horizon",
		"--trace TRACE/below":          "--trace: open ",
		"--trace .":                    "--trace: open .",
		"--trace TRACE2 --warmup 99":   "must end before the horizon",
	} {
		words := strings.Fields(args)
		for i := range words {
			words[i] = strings.Replace(words[i], "TRACE", trace, 1)
		}
		if out, err := run(t, words...); err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("%s: got %v, want %q; printed %q", args, err, want, out)
		}
	}
	if kept, _ := os.ReadFile(trace); string(kept) != "kept" || exists(trace+"2") {
		t.Errorf("the file now holds %q, or another was made", kept)
	}
}

func TestAStudyWithNoHorizonThatGoesOnSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for lasts, want := range map[time.Duration]bool{time.Second: false, time.Minute: true} {
			var stdout, stderr strings.Builder
			slow := func(*proc.Sim, struct{}) { time.Sleep(lasts) }
			err := cli.Run(t.Context(), []string{"--workers=1"}, &stdout, &stderr, slow, experiment.Study{})
			if err != nil || strings.Contains(stderr.String(), "With no --until") != want {
				t.Errorf("runs of %v: %v, %q", lasts, err, &stderr)
			}
		}
	})
}

func model(t *testing.T, name string, command ...string) *exec.Cmd {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell and signals")
	}
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "MODEL="+name, "GORACE=atexit_sleep_ms=0")
	return cmd
}

func TestMainPrintsAStudy(t *testing.T) {
	if out, err := model(t, "bank", os.Args[0], "--reps=2").Output(); err != nil || !strings.Contains(string(out), "storage tellers") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestTheCommandOfAFailureRepeatsIt(t *testing.T) {
	// A copy, since a binary in Go's build folder is taken for that of "go run".
	program := filepath.Join(t.TempDir(), "my model")
	self, err := os.ReadFile(os.Args[0])
	if err = errors.Join(err, os.WriteFile(program, self, 0o700)); err != nil {
		t.Fatal(err)
	}
	const want = `jammed: it's $HOME, "ok" [5 6] false`
	study := model(t, "fragile", program, "--count=1,2", `--note=it's $HOME\, "ok"`, "--rates=5,6", "--no-breaks", "--seed=8")
	out, _ := study.Output()
	_, command, _ := strings.Cut(string(out), "To repeat it: ")
	command, _, _ = strings.Cut(command, "\n")
	if study.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "Replication 3 of count=2 failed") || command == "" {
		t.Fatalf("%v:\n%s", study.ProcessState, out)
	}
	again, err := model(t, "fragile", "sh", "-c", command).CombinedOutput()
	if err == nil || !strings.Contains(string(again), want) || !strings.Contains(string(again), "seed 8, replication 3") {
		t.Errorf("%s: %v:\n%s", command, err, again)
	}
}

func TestAValueInAPrintedCommandStaysText(t *testing.T) {
	// From Go's cache, the program would take itself for one that "go run" made.
	d := newDesk(t)
	t.Chdir(d.dir)
	const program = "./fragile"
	d.must(os.Symlink(d.program, program))
	const note = "a\t$(touch MARK) `touch MARK` it's\nb"
	out, _ := model(t, "fragile", program, "--count=2", "--note="+note).Output()
	_, command, _ := strings.Cut(string(out), "To repeat it: ")
	command, _, _ = strings.Cut(command, "\n")
	again, _ := model(t, "fragile", "sh", "-c", command).CombinedOutput()
	if exists("MARK") || !strings.Contains(string(again), "jammed: "+note) {
		t.Errorf("%s:\n%s", command, again)
	}
}

func TestCtrlCPrintsWhatHadFinished(t *testing.T) {
	cmd := model(t, "endless", os.Args[0])
	var out strings.Builder
	cmd.Stdout = &out
	stderr, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	_, err = bufio.NewReader(stderr).ReadString('\n')
	if err = errors.Join(err, cmd.Process.Signal(os.Interrupt)); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 130 || !strings.Contains(out.String(), "PARTIAL: the result has 40 replications") {
		t.Errorf("%v:\n%s", cmd.ProcessState, out.String())
	}
}
