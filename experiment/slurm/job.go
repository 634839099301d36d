package slurm

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/experiment"
)

// job is a submitted array.
type job struct {
	id      string
	cluster string // if sbatch named one
	logs    string
}

var submitted = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?$`)

// submit cannot be interrupted, or a job might exist whose number nobody knows.
func (a Array) submit(ctx context.Context, work *experiment.Work, portions []experiment.Portion) (job, error) {
	here, err := os.Getwd()
	if err != nil {
		return job{}, err
	}
	logs, err := filepath.Abs(filepath.Join(work.Dir, "logs"))
	if err = cmp.Or(err, os.MkdirAll(logs, 0o777)); err != nil {
		return job{}, err
	}
	// Slurm reads a log's whole path as a pattern. A % can be escaped, but a backslash turns patterns off.
	if strings.Contains(logs, `\`) {
		return job{}, fmt.Errorf("the path %s has a backslash, so Slurm cannot write logs there", logs)
	}
	options := []string{
		"--parsable", fmt.Sprint("--array=1-", len(portions)),
		"--output=" + filepath.Join(strings.ReplaceAll(logs, "%", "%%"), "%A_%a.log"),
	}
	program, err := filepath.Abs(work.Program)
	if err != nil {
		return job{}, err
	}
	tag := "tocher-" + strings.ToLower(rand.Text()[:12])
	out, err := call(context.Background(), script(here, append([]string{program}, a.Args...), portions),
		"sbatch", append(options, a.tagged(filepath.Base(work.Program), tag)...)...)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return job{}, fmt.Errorf("%w: run this on a machine that can submit to Slurm", err)
	case err != nil && strings.Contains(err.Error(), "Invalid job array specification"):
		return job{}, fmt.Errorf("%w: the number of tasks, %d, must be below the cluster's MaxArraySize", err, len(portions))
	case err != nil && unanswered.MatchString(err.Error()):
		a.tell("%v; looking for the job, which may have been accepted", err)
		j, lost := a.search(ctx, tag)
		if lost != nil {
			return job{}, fmt.Errorf("%w: %w", err, lost)
		}
		j.logs = logs
		return j, nil
	case err != nil:
		return job{}, err
	}
	match := submitted.FindStringSubmatch(out)
	if match == nil {
		return job{}, fmt.Errorf("sbatch gave no job number, but %q", out)
	}
	return job{match[1], match[2], logs}, nil
}

func (j job) call(ctx context.Context, name string, args ...string) (string, error) {
	if j.cluster != "" {
		args = append([]string{"--clusters=" + j.cluster}, args...)
	}
	return call(ctx, "", name, args...)
}

// state reports whether any task has yet to end, and why those that wait do so.
func (j job) state(ctx context.Context) (queued bool, reasons []string, err error) {
	out, err := j.call(ctx, "squeue", "--noheader", "--all", "--jobs="+j.id, "--format=%T|%r")
	if err != nil && strings.Contains(err.Error(), "Invalid job id") {
		return false, nil, nil // it ended so long ago that Slurm has forgotten it
	}
	for line := range strings.Lines(out) {
		state, reason, isTask := strings.Cut(strings.TrimSpace(line), "|")
		if queued = queued || isTask; state == "PENDING" {
			reasons = append(reasons, reason)
		}
	}
	return queued, reasons, err
}

// failed reports whether any task is known to have ended badly. Slurm soon forgets a
// task that has ended, and then its log is all there is to go by.
func (j job) failed(ctx context.Context) bool {
	out, _ := j.call(ctx, "squeue", "--noheader", "--all", "--jobs="+j.id, "--states=all", "--format=%T|")
	known := false
	for line := range strings.Lines(out) {
		state, _, isTask := strings.Cut(line, "|")
		if isTask && state != "COMPLETED" {
			return true
		}
		known = known || isTask
	}
	return !known && j.endOfLog() != ""
}

func (j job) cancel() error {
	_, err := j.call(context.Background(), "scancel", j.id)
	return err
}

// call runs one of Slurm's commands, and returns its output.
func call(ctx context.Context, input, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(input), time.Second
	// A user's own defaults for these would hide the job from us, or hold sbatch up.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "SQUEUE_") || strings.HasPrefix(setting, "SCANCEL_") || strings.HasPrefix(setting, "SBATCH_WAIT=")
	})
	shieldFromCtrlC(cmd)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(string(exit.Stderr)))
	}
	return string(out), err
}

func unstartable(err error) bool { return !errors.As(err, new(*exec.ExitError)) }
