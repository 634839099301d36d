package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/table"
)

const (
	// maxTasks keeps the batch script within Slurm's default limit of 4 MB.
	maxTasks = 10_000
	// resubmissions is how often a round's lost work is tried again.
	resubmissions = 3
)

// Array submits each round of a study as a job array, and waits for it. Work that its
// tasks lose is submitted again, up to three times. Cancelling the study cancels it.
type Array struct {
	Tasks   int          // at most; no task is submitted without work
	Args    []string     // the program's arguments in a task, such as os.Args[1:]
	Options []string     // for sbatch, each one word, such as "--time=2:00:00"
	Notice  func(string) // is told what is submitted, and why it waits
}

func (a Array) tell(format string, args ...any) {
	if a.Notice != nil {
		a.Notice(fmt.Sprintf(format, args...))
	}
}

// Check returns what is wrong with the settings, without asking the cluster.
func (a Array) Check() error {
	if a.Tasks < 1 || a.Tasks > maxTasks {
		return fmt.Errorf("the number of Slurm tasks is %d, and must be from 1 to %d", a.Tasks, maxTasks)
	}
	for _, option := range a.Options {
		if err := checkOption(option); err != nil {
			return err
		}
	}
	return nil
}

// Do implements [experiment.Cluster].
func (a Array) Do(ctx context.Context, work *experiment.Work) error {
	if _, isTask := os.LookupEnv(portionVariable); isTask {
		return errors.New("a Slurm task must do its portion, not submit an array: see slurm.Task")
	}
	if err := a.Check(); err != nil {
		return err
	}
	var last job
	for attempt := 0; ; attempt++ {
		missing, err := work.Missing()
		switch {
		case err != nil || missing == 0:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case attempt > resubmissions:
			return fmt.Errorf("after %d job arrays, %d of the runs are still missing, from %s on. "+
				"What was saved is kept, and the same command goes on from there.\n%s",
				attempt, missing, work.FirstMissing(), last.lastWords())
		case attempt > 0:
			a.tell("job %s lost some of its work, so that is submitted again (%d of %d); its logs are in %s",
				last.id, attempt, resubmissions, last.logs)
		}
		portions := work.Split(a.Tasks)
		if last, err = a.submit(ctx, work, portions); err != nil {
			return err
		}
		a.tell("submitted job %s (tasks: %d, runs: %d)", last.id, len(portions), missing)
		if err := a.await(ctx, last, work); err != nil {
			if stuck := last.cancel(); stuck != nil {
				a.tell("job %s may still be running, and could not be cancelled: %v", last.id, stuck)
			} else {
				a.tell("cancelled job %s", last.id)
			}
			return err
		}
		if err := a.awaitFiles(ctx, last, work); err != nil {
			return err
		}
	}
}

// visibility is how long a file from another machine may stay unseen. By default NFS
// trusts what it knows of a directory for up to a minute: see acdirmax in nfs(5).
const visibility = 70 * time.Second

// awaitFiles gives the work of an array that has ended time to show, unless it is known
// that some was lost.
func (a Array) awaitFiles(ctx context.Context, j job, work *experiment.Work) error {
	missing, err := work.Missing()
	if err != nil || missing == 0 || j.failed(ctx) {
		return err
	}
	a.tell("job %s has ended, but %d of its runs are not to be seen yet: waiting for the file system", j.id, missing)
	for began := time.Now(); err == nil && missing > 0 && time.Since(began) < visibility; {
		if err = pause(ctx, began); err == nil {
			missing, err = work.Missing()
		}
	}
	return err
}

// pause is the longer, the longer ago a wait began.
func pause(ctx context.Context, began time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(min(100*time.Millisecond+time.Since(began)/5, 30*time.Second)):
		return nil
	}
}

// patience is how long the controller may stay silent, as it does while it restarts.
const patience = 5 * time.Minute

// await returns when no task is in the queue. A controller serves many users, so the
// longer a job lasts the more seldom it is asked.
func (a Array) await(ctx context.Context, j job, work *experiment.Work) error {
	began, heard := time.Now(), time.Now()
	told := map[string]bool{"None": true}
	for {
		if err := pause(ctx, began); err != nil {
			return err
		}
		if _, err := work.Missing(); err != nil {
			return err
		}
		queued, news, err := j.state(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil && !queued:
			return nil
		case err == nil:
			heard = time.Now()
		case unstartable(err) || time.Since(heard) > patience:
			return err
		default:
			news = []string{err.Error()}
		}
		for _, reason := range news {
			if !told[reason] {
				told[reason] = true
				a.tell("waiting for job %s: %s", j.id, reason)
			}
		}
	}
}

// endOfLog quotes a task's log, or returns "". A task that does its work writes nothing.
func (j job) endOfLog() string {
	const lines = 10
	entries, _ := os.ReadDir(j.logs)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), j.id+"_") {
			continue
		}
		path := filepath.Join(j.logs, entry.Name())
		if log, _ := os.ReadFile(path); len(log) > 0 {
			text, all := path+" ends:", strings.Split(strings.TrimSpace(string(log)), "\n")
			for _, line := range all[max(0, len(all)-lines):] {
				text += "\n  " + table.Printable(strings.ReplaceAll(line, "\t", "  "))
			}
			return text
		}
	}
	return ""
}

func (j job) lastWords() string {
	return cmp.Or(j.endOfLog(),
		fmt.Sprintf("Job %s wrote nothing in %s. Either its tasks were killed, or the nodes do not see that folder", j.id, j.logs))
}
