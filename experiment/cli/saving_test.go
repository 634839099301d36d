package cli_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

type slowParams struct {
	Params `embed:""`
	Note   string
}

// slowMain is the bank with a diary of the replications that it begins. The file
// "die-N" kills it at replication N once, "die-always" each time, and "hang" stops it.
func slowMain() {
	cli.Main(func(sim *proc.Sim, params slowParams) {
		n := sim.Identity().Replication
		diary, err := os.OpenFile("diary", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			panic(err)
		}
		defer diary.Close()
		fmt.Fprintln(diary, n, os.Getenv("SLURMD_NODENAME"))
		if os.Remove(fmt.Sprint("die-", n)) == nil || n == 7 && exists("die-always") {
			fmt.Fprintln(os.Stderr, "dying at", n)
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			time.Sleep(time.Minute)
		}
		if exists("hang") {
			sim.Spawn("idler", func(p *proc.Process) {
				for ; ; p.Advance(1e-3) {
					time.Sleep(10 * time.Millisecond)
				}
			})
		}
		time.Sleep(2 * time.Millisecond)
		sim.Counter("note " + params.Note)
		build(sim, params.Params)
	}, experiment.Study{Name: "slow", Until: 50, Reps: 20})
}

func exists(path string) bool { _, err := os.Stat(path); return err == nil }

// desk is a working directory in which the slow model is run as a program.
type desk struct {
	*testing.T
	dir, program string
	env          []string
}

func newDesk(t *testing.T) *desk {
	program, err := os.Executable()
	d := &desk{T: t, dir: filepath.Join(t.TempDir(), `it's 100%a $HOME`), program: program}
	d.must(errors.Join(err, os.Mkdir(d.dir, 0o777)))
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) write(name, text string) {
	d.must(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o777))
}

// take returns a file's text, and removes it.
func (d *desk) take(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.dir, name))
	_ = os.Remove(filepath.Join(d.dir, name))
	return string(text)
}

func (d *desk) command(args ...string) (cmd *exec.Cmd, stdout, stderr *strings.Builder) {
	cmd, stdout, stderr = model(d.T, "slow", append([]string{d.program}, args...)...), new(strings.Builder), new(strings.Builder)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = d.dir, append(cmd.Env, d.env...), stdout, stderr
	return cmd, stdout, stderr
}

// run returns what the model prints, and wants it to end with the given status.
func (d *desk) run(status int, args ...string) (string, string) {
	d.Helper()
	cmd, stdout, stderr := d.command(args...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		d.Fatalf("%q: %v, want status %d\n%s", args, err, status, stderr)
	}
	return stdout.String(), stderr.String()
}

func (d *desk) wantIn(text string, phrases ...string) {
	d.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			d.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func (d *desk) wantResult(want string, args ...string) (stderr string) {
	d.Helper()
	got, stderr := d.run(0, args...)
	if got != want {
		d.Errorf("%q printed\n%.1000s\nwant\n%.1000s", args, got, want)
	}
	return stderr
}

func TestShardsMergeToThePlainResult(t *testing.T) {
	d := newDesk(t)
	want, _ := d.run(0, "--tellers=2,3", "--format=json")
	d.take("diary")
	for _, shard := range []string{"3/3", "1/3", "2/3", "2/3", "50/50"} {
		d.wantResult("", "--tellers=2,3", "--out=out", "--shard", shard)
	}
	if runs := strings.Count(d.take("diary"), "\n"); runs != 40 {
		t.Errorf("the shards made %d runs", runs)
	}
	if stderr := d.wantResult(want, "--tellers=2,3", "--format=json", "--out=out"); stderr+d.take("diary") != "" {
		t.Errorf("the merge made runs, or said %q", stderr)
	}
}

func TestShardsThatStartTogetherLeaveTheFirstFiles(t *testing.T) {
	d := newDesk(t)
	var shards sync.WaitGroup
	for i := range 8 {
		cmd, _, stderr := d.command("--out=out", fmt.Sprintf("--shard=%d/8", i+1))
		shards.Go(func() {
			if err := cmd.Run(); err != nil || stderr.Len() > 0 {
				t.Errorf("shard %d: %v: %s", i+1, err, stderr)
			}
		})
	}
	var over atomic.Bool
	go func() { shards.Wait(); over.Store(true) }()
	first := map[string]os.FileInfo{}
	for last := false; !last; time.Sleep(time.Millisecond) {
		last = over.Load()
		for _, pattern := range []string{"out/*/study.json", "out/*/program/[^.]*"} {
			paths, _ := fs.Glob(os.DirFS(d.dir), pattern)
			for _, path := range paths {
				info, _ := os.Stat(filepath.Join(d.dir, path))
				if first[path] != nil && !os.SameFile(first[path], info) {
					t.Errorf("%s was replaced", path)
				}
				first[path] = info
			}
		}
	}
	if len(first) != 2 {
		t.Errorf("saw %v", first)
	}
}

var kills = flag.Int("kills", 3, "how many times TestKills kills the study")

func TestKillsLoseNothingSavedAndCountNothingTwice(t *testing.T) {
	d, dice := newDesk(t), rand.New(rand.NewPCG(1, 2))
	reps := 150 * *kills
	args := []string{fmt.Sprint("--reps=", reps), "--format=json", "--workers=2", "--out=out"}
	want, _ := d.run(0, args[0], args[1], "--workers=16")
	d.take("diary")
	saved, killed, midway := 0, 0, 0
	wantNoneRepeated := func() {
		for line := range strings.Lines(d.take("diary")) {
			var n int
			if _, err := fmt.Sscan(line, &n); err != nil || n < saved {
				t.Fatalf("replication %q was made again, though %d were saved", line, saved)
			}
		}
	}
	for killed < *kills {
		cmd, _, stderr := d.command(args...)
		d.must(cmd.Start())
		time.Sleep(time.Duration(dice.Int64N(int64(450 * time.Millisecond))))
		_ = cmd.Process.Kill()
		if cmd.Wait() == nil {
			t.Logf("the study finished after %d kills", killed)
			break
		}
		if killed++; stderr.Len() > 0 {
			t.Errorf("a kill left damage: %s", stderr)
		}
		wantNoneRepeated()

		cmd, stdout, _ := d.command(append(args, "--read-only")...)
		_ = cmd.Run()
		result := struct{ Scenarios [1]struct{ Replications int } }{}
		_ = json.Unmarshal([]byte(stdout.String()), &result)
		now := result.Scenarios[0].Replications
		if now < saved {
			t.Fatalf("%d replications were saved, and now %d are", saved, now)
		} else if now > saved {
			saved, midway = now, midway+1
		}
	}
	t.Logf("%d kills, %d of them after new work was saved; %d of %d replications saved", killed, midway, saved, reps)
	d.wantResult(want, args...)
	wantNoneRepeated()
}

func TestAFailedWriteIsAClearErrorAndLosesNothing(t *testing.T) {
	d := newDesk(t)
	want, _ := d.run(0, "--reps=200", "--workers=8")
	d.run(0, "--reps=10", "--out=out")
	// A limit on the size of files stands in for a full disk.
	limited := *d
	limited.program = "sh"
	for _, out := range []string{"out", "new"} {
		_, stderr := limited.run(1, "-c", `ulimit -f 4; exec "$0" --reps=200 --workers=8 --out=$1`, d.program, out)
		d.wantIn(stderr, "cannot save in "+out+": write ", "file too large\nWhat was saved before is kept")
	}
	if litter, _ := filepath.Glob(filepath.Join(filepath.Dir(d.dir), "*/*/*/*/.unfinished*")); len(litter) > 0 {
		t.Error(litter)
	}
	d.run(0, "--reps=10", "--out=out", "--read-only")
	d.wantResult(want, "--reps=200", "--workers=8", "--out=out")
}

func TestAnotherBuildIsRefusedButCanRead(t *testing.T) {
	d := newDesk(t)
	want, _ := d.run(0, "--out=out")
	self, err := os.ReadFile(d.program)
	d.must(err)
	d.write("rebuilt", string(self)+"x")
	d.program = "./rebuilt"
	_, stderr := d.run(1, "--out=out")
	d.wantIn(stderr, "out holds results of another build or machine:\n  build: the folder has ")
	d.wantResult(want, "--out=out", "--read-only")

	_, kept, _ := strings.Cut(strings.TrimSpace(stderr), "the build that began it: ")
	d.program = kept
	d.run(0, "--out=out", "--reps=21")

	// Go will not do without FMA in a program that is built to need it.
	if info, _ := debug.ReadBuildInfo(); cpu.X86.HasAVX && cpu.X86.HasFMA && slices.Contains(info.Settings, debug.BuildSetting{Key: "GOAMD64", Value: "v1"}) {
		d.env = []string{"GODEBUG=cpu.fma=off"}
		_, stderr = d.run(1, "--out=out")
		d.wantIn(stderr, "arithmetic: the folder has ")
	}
}

func TestBadSavingFlagsAreRefusedAndMakeNoFolder(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"--shard 1/2":                              "need --out DIR",
		"--slurm 2":                                "need --out DIR",
		"--out=":                                   "--out is empty",
		"--out out --shard 0/2":                    "I from 1 to N",
		"--out out --shard 3/2":                    "I from 1 to N",
		"--out out --shard 2":                      "such as 3/10",
		"--out out --shard 1/9999999":              "at most 1000000",
		"--out out --shard 1/2 --slurm 2":          "can't be used together",
		"--out out --slurm 0":                      "from 1 to 10000",
		"--out out --sbatch time=5":                "--sbatch needs --slurm",
		"--out out --slurm 2 --sbatch=--array=1-3": "--array cannot be given",
		"--out out --slurm 2 --sbatch=-W":          "-W cannot be given",
		"--out out --slurm 2 --sbatch arr=1-1":     "--arr cannot be given: sbatch would read --array",
		"--out out --slurm 2 --sbatch wr=true":     "would read --wrap",
		"--out out --slurm 2 --sbatch qui":         "would read --quiet",
		"--out out --slurm 2 --sbatch=-vW":         "would read --wait",
		"--out out --slurm 2 --sbatch=-Oa1-1":      "would read --array",
		"--out out --reps 1":                       "this is a single run",
		"--out out --read-only":                    "open out",
		"--out . --read-only":                      "holds 0 saved studies",
		"--out out --reps 9999999999":              "at most 1000000000",
	} {
		if out, err := run(t, strings.Fields(args)...); !strings.Contains(fmt.Sprint(err), want) || out != "" || exists("out") {
			t.Errorf("%s: got %v, want %q; printed %q", args, err, want, out)
		}
	}
}
