package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const awkward = "--note=it's \"$HOME\" `id` $(id) \\n; * %a \r\n#SBATCH --hold\n caf\xe9"

// mockDesk has stand-ins for Slurm's commands, ahead of any real ones. Its sbatch runs
// the tasks before it returns.
func mockDesk(t *testing.T) *desk {
	d := newDesk(t)
	d.env = []string{"PATH=" + d.dir + ":" + os.Getenv("PATH"), "SQUEUE_STATES=R", "SBATCH_WAIT=1"}
	d.write("sbatch", `#!/bin/sh
printf '%s\n' "$@" >>submitted
for arg; do case $arg in --array=1-*) n=${arg#*=1-} ;; --output=*) logs=$(dirname "${arg#*=}" | sed s/%%/%/g) ;; esac; done
cat >"$logs/script" && cd "$logs" || exit
for i in $(seq "$n"); do SLURM_ARRAY_TASK_ID=$i sh script >"41_$i.log" 2>&1; done 2>/dev/null
echo "41;west$SBATCH_WAIT"`)
	d.write("squeue", "#!/bin/sh\necho \"$SQUEUE_STATES$*\" >asked; echo 'error: Invalid job id specified' >&2; exit 1")
	d.write("scancel", "#!/bin/sh\necho \"$*\" >cancelled")
	return d
}

func (d *desk) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatal("gave up waiting for", what)
		}
	}
}

// interrupt presses Ctrl-C once the file is there.
func (d *desk) interrupt(when string, args ...string) (string, string) {
	cmd, stdout, stderr := d.command(args...)
	d.must(cmd.Start())
	d.await(when, func() bool { return exists(filepath.Join(d.dir, when)) })
	d.must(cmd.Process.Signal(os.Interrupt))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		d.Errorf("%v:\n%s", cmd.ProcessState, stderr)
	}
	return stdout.String(), stderr.String()
}

func TestALostTaskIsSubmittedAgain(t *testing.T) {
	t.Parallel()
	d := mockDesk(t)
	want, _ := d.run(0, awkward, "--format=csv")
	d.write("die-10", "")
	args := []string{awkward, "--format=csv", "--out", "my results", "--slurm=2", "--sbatch", "partition=a,b", "--sbatch=--comment=it's $5"}
	d.wantIn(d.wantResult(want, args...), "submitted job 41 (tasks: 2, runs: 20)", "again (1 of 3)", "(tasks: 2, runs: 10)")
	d.wantIn(d.take("submitted"), "\n--partition=a,b\n--comment=it's $5\n")
	if asked := d.take("asked"); !strings.HasPrefix(asked, "--clusters=west --noheader") {
		t.Errorf("squeue got %q", asked)
	}
	if d.wantResult(want, args...); d.take("submitted") != "" {
		t.Error("a finished study was submitted")
	}
}

func TestResubmissionEnds(t *testing.T) {
	t.Parallel()
	d := mockDesk(t)
	d.write("die-always", "")
	stdout, stderr := d.run(1, "--out=out", "--slurm=9", "--reps=8")
	d.wantIn(stdout, "PARTIAL: the result has 7 replications")
	d.wantIn(stderr, "(tasks: 8, runs: 8)", "after 4 job arrays, 1 of the runs are still missing, from replication 7 on", "dying at 7")
}

func TestAMissingOrRefusingSbatchGivesItsCause(t *testing.T) {
	d := mockDesk(t)
	for script, want := range map[string]string{
		"echo 'sbatch: error: invalid account' >&2; exit 1": "sbatch failed (exit status 1): sbatch: error: invalid account",
		"echo hello": `sbatch gave no job number, but "hello\n"`,
	} {
		d.write("sbatch", "#!/bin/sh\n"+script)
		if stdout, stderr := d.run(1, "--out=out", "--slurm=2"); stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("printed %q and %q", stdout, stderr)
		}
	}
	_, stderr := d.run(1, `--out=a\b`, "--slurm=2")
	d.wantIn(stderr, "has a backslash")
	d.env = []string{"PATH=" + t.TempDir()}
	_, stderr = d.run(1, "--out=out", "--slurm=2")
	d.wantIn(stderr, `"sbatch": executable file not found`, "a machine that can submit to Slurm")
}

func TestFilesThatShowLateAreWaitedFor(t *testing.T) {
	t.Parallel()
	d := mockDesk(t)
	want, _ := d.run(0)
	// The tasks' files are out of sight until the study has asked how the tasks ended.
	d.write("sbatch", d.take("sbatch")+"\nmkdir ../unseen && mv ../replications/* ../unseen")
	d.write("squeue", `#!/bin/sh
case $* in *--states=all*)
	echo 'COMPLETED|'
	cd out/*/unseen && (sleep 0.3; mv * ../replications) >/dev/null 2>&1 &
esac`)
	stderr := d.wantResult(want, "--out=out", "--slurm=2")
	if d.wantIn(stderr, "waiting for the file system"); strings.Count(stderr, "submitted") != 1 {
		t.Error(stderr)
	}
}

func TestAJobIsFoundThoughSbatchGotNoAnswer(t *testing.T) {
	t.Parallel()
	for _, option := range []string{"time=1", "comm=mine", "job-name=mine", "comm=mine --sbatch=job=mine", "clusters=east,west"} {
		d := mockDesk(t)
		want, _ := d.run(0)
		d.write("sbatch", d.take("sbatch")+" >/dev/null\necho 'Batch job submission failed: Socket timed out on send/recv operation' >&2; exit 1")
		// The controller is silent, then has yet to get to the job, and then lists it.
		d.write("squeue", `#!/bin/sh
case $* in *--clusters=east*|*--jobs=41*) exit ;; esac
[ -e one ] || { : >one; echo 'timed out' >&2; exit 1; }
echo '40|slow|tocher-another'
[ -e two ] || { : >two; exit; }
echo "41|$(grep ^--job submitted | tail -n 1)|$(grep ^--comm submitted | tail -n 1)"`)
		stderr := d.wantResult(want, strings.Fields("--out=out --slurm=2 --sbatch "+option)...)
		if d.wantIn(stderr, "submitted job 41"); strings.Count(d.take("submitted"), "--array") != 1 {
			t.Error(stderr)
		}
	}
}

func TestDataThatChangesCancelsTheArray(t *testing.T) {
	d := mockDesk(t)
	d.write("rates", "1")
	d.write("sbatch", "#!/bin/sh\necho 2 >rates; echo 41")
	_, stderr := d.run(1, "--out=out", "--slurm=2", "--note=rates")
	d.wantIn(stderr, "cancelled job 41", "rates changed while the study ran")
}

func TestCtrlCCancelsTheArray(t *testing.T) {
	d := mockDesk(t)
	d.run(0, "--out=out")
	d.write("sbatch", "#!/bin/sh\necho '41;west'")
	// The controller is silent once, which must not end the wait.
	d.write("squeue", "#!/bin/sh\n[ -e two ] && : >three; [ -e one ] && : >two && echo 'PENDING|Priority' && exit; : >one; echo 'timed out' >&2; exit 1")
	_, stderr := d.interrupt("three", "--out=out", "--slurm=2", "--reps=25")
	d.wantIn(stderr, "timed out", "waiting for job 41: Priority", "cancelled job 41")
	d.wantIn(d.take("cancelled"), "--clusters=west 41")

	// A job that sbatch has yet to name is cancelled too.
	d.write("sbatch", "#!/bin/sh\n: >submitting; sleep 0.3; echo 42")
	stdout, _ := d.interrupt("submitting", "--out=out", "--slurm=2", "--reps=25")
	d.wantIn(d.take("cancelled"), "42")
	d.wantIn(stdout, "PARTIAL: the result has 20 replications")
}

// TestRealCluster uses only the cluster that ".ci/slurm start" made.
func TestRealCluster(t *testing.T) {
	cluster := os.Getenv("TOCHER_TEST_SLURM")
	if cluster == "" {
		t.Skip("set TOCHER_TEST_SLURM to the folder that .ci/slurm start prints")
	}
	bin := filepath.Join(cluster, "bin")
	if !exists(filepath.Join(bin, "sbatch")) || !filepath.IsAbs(bin) {
		t.Fatalf("%s is not a folder that .ci/slurm start made", cluster)
	}
	realDesk := func(t *testing.T) *desk {
		d := newDesk(t)
		d.env = []string{"PATH=" + bin + ":" + os.Getenv("PATH")}
		return d
	}

	t.Run("a task is killed", func(t *testing.T) {
		d := realDesk(t)
		args := []string{awkward, "--tellers=2,3", "--reps=40", "--warmup=auto", "--format=json"}
		want, _ := d.run(0, args...)
		d.take("diary")
		d.write("die-25", "")
		d.wantIn(d.wantResult(want, append(args, "--out=my results", "--slurm=4", "--sbatch=partition=test", "--sbatch=time=1")...),
			"(tasks: 4, runs: 80)", "submitted again (1 of 3)")
		d.wantIn(d.take("diary"), " n1\n", " n2\n")
	})
	t.Run("rounds", func(t *testing.T) {
		d := realDesk(t)
		args := []string{"--precision=10%", "--measure=customer.mean_time"}
		want, _ := d.run(0, args...)
		if stderr := d.wantResult(want, append(args, "--out=out", "--slurm=3")...); strings.Count(stderr, "submitted job") < 2 {
			t.Error(stderr)
		}
	})
	t.Run("a search", func(t *testing.T) { searchOnSlurm(realDesk(t)) })
	t.Run("refused", func(t *testing.T) {
		d := realDesk(t)
		_, stderr := d.run(1, "--out=out", "--slurm=2", "--sbatch=partition=nowhere")
		d.wantIn(stderr, "invalid partition specified: nowhere")
		_, stderr = d.run(1, "--out=out", "--slurm=1001", "--reps=1001")
		d.wantIn(stderr, "the number of tasks, 1001, must be below the cluster's MaxArraySize")
	})
	t.Run("the controller is busy", func(t *testing.T) {
		d := realDesk(t)
		want, _ := d.run(0)
		// It sleeps for just as long as sbatch waits for it.
		d.write("sbatch", "#!/bin/sh\n"+`controller=$(cat "$TOCHER_TEST_SLURM/controller.pid")
kill -STOP "$controller"
trap 'kill -CONT "$controller"' EXIT
"$TOCHER_TEST_SLURM/bin/sbatch" "$@"`)
		d.env = []string{"PATH=" + d.dir + ":" + bin + ":" + os.Getenv("PATH")}
		stderr := d.wantResult(want, "--out=out", "--slurm=2")
		if d.wantIn(stderr, "timed out"); strings.Count(stderr, "submitted job") != 1 {
			t.Error(stderr)
		}
	})
	t.Run("Ctrl-C", func(t *testing.T) {
		d := realDesk(t)
		d.write("hang", "")
		_, stderr := d.interrupt("diary", "--out=out", "--slurm=8")
		d.wantIn(stderr, "cancelled job")
		d.await("an empty queue", func() bool {
			queue, err := exec.Command(filepath.Join(bin, "squeue"), "--noheader").Output()
			return err == nil && len(queue) == 0
		})
	})
	for name, args := range map[string][]string{
		"go run":     {"./examples/workshop", "--mechanics=2,3", "--until=3000"},
		"tocher run": {"./cmd/tocher", "run", "experiment/cli/testdata/bays.gps", "--set=bays=1,2"},
	} {
		t.Run(name, func(t *testing.T) {
			d := realDesk(t)
			args := append(append([]string{"run"}, args...), "--reps=8", "--format=json")
			out := "--out=" + d.dir
			d.dir, d.program = "../..", "go"
			want, _ := d.run(0, args...)
			d.wantIn(d.wantResult(want, append(args, out, "--slurm=4")...), "submitted job")
			if stderr := d.wantResult(want, append(args, out)...); stderr != "" {
				t.Error("a second go run:", stderr)
			}
		})
	}
}
