package experiment

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/tocher-sim/tocher/experiment/internal/store"
)

// obstacle is a fault of the study, its folder or its cluster, as the cause of a cancellation.
type obstacle struct{ error }

func (r *runner) obstruct(err error) { r.abort(obstacle{err}) }

// cutOff is the error of work that ended early.
func cutOff(ctx context.Context) error {
	if o, ok := errors.AsType[obstacle](context.Cause(ctx)); ok {
		return o.error
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return fmt.Errorf("the study was interrupted%.0w", ctx.Err()) // "context canceled" would add nothing
	}
	return fmt.Errorf("the study was interrupted: %w", ctx.Err())
}

// conduct prepares the study and calls do. When it returns, all that finished is saved.
func (s Study) conduct(ctx context.Context, do func(context.Context, *runner) error) (err error) {
	r, err := s.prepare(ctx)
	if err != nil {
		return err
	}
	ctx, r.abort = context.WithCancelCause(ctx)
	defer r.abort(nil)
	err = r.saving(func() error { return do(ctx, r) })
	if r.folder != nil {
		if changed := r.folder.CheckFiles(); changed != nil {
			err = changed // it may be the cause of any other error
		}
		if errors.Is(err, errNoHorizon) {
			r.folder.Vacate() // or it would refuse the corrected command
		}
	}
	return err
}

// saving gives the runner a writer, if it has a folder, for as long as do takes.
func (r *runner) saving(do func() error) (err error) {
	if r.folder != nil {
		r.writer = r.folder.Writer(r.obstruct)
		defer func() {
			if unsaved := r.writer.Close(); unsaved != nil && !errors.Is(err, unsaved) {
				err = errors.Join(err, unsaved)
			}
		}()
	}
	return do()
}

func (r *runner) openFolder() (err error) {
	var one sync.Mutex
	notice := func(text string) {
		one.Lock()
		defer one.Unlock()
		if r.Notice != nil {
			r.Notice(text)
		}
	}
	open := store.Open
	if r.ReadOnly {
		open = store.OpenToRead
	}
	files, err := store.NoteFiles(r.Files)
	if err == nil {
		r.folder, err = open(r.Out, r.facts(), files, notice)
	}
	return err
}

// facts are what an outcome depends on. The number of replications, the measures and
// the confidence are not among them, so a saved study can be put to other questions.
func (r *runner) facts() store.Facts {
	facts := store.Facts{
		"model": store.Legible(r.Name), "seed": fmt.Sprint(r.Seed), "horizon": fmt.Sprint(r.Until),
		"warm-up": fmt.Sprint(r.Warmup), "batches": fmt.Sprint(r.Batches), "time unit": r.TimeUnit.String(),
	}
	if !r.Epoch.IsZero() {
		facts["epoch"] = store.Legible(r.Epoch.Format(time.RFC3339Nano) + " " + r.Epoch.Location().String())
	}
	if r.FindWarmup {
		facts["warm-up"] = "auto"
	}
	var swept []string
	for _, axis := range r.Sweep {
		values := make([]string, len(axis.Values))
		for i, value := range axis.Values {
			values[i] = store.Legible(value)
		}
		text := strings.Join(values, ",")
		if r.space != nil && len(values) > 20 {
			text = fmt.Sprintf("%d values from %s to %s with digest %s", len(values), values[0], values[len(values)-1], store.Digest([]byte(text)))
		}
		facts["parameter "+store.Legible(axis.Name)] = text
		if len(values) > 1 {
			swept = append(swept, store.Legible(axis.Name))
		}
	}
	if len(swept) > 1 {
		facts["order of the sweep"] = strings.Join(swept, ",")
	}
	if r.BranchAt != nil {
		facts["branch at"] = fmt.Sprint(*r.BranchAt)
	}
	for _, request := range r.byTime {
		facts["figure "+store.Legible(request.String())] = "asked for"
	}
	r.noteScenarios(facts)
	if r.space != nil {
		r.noteSearch(facts)
	}
	for _, input := range r.Inputs {
		facts.AddInput(input.Name, input.Value)
	}
	return facts
}

// obtainWarmup makes the pilot runs only if the folder does not have their result.
func (r *runner) obtainWarmup(ctx context.Context) error {
	if r.folder != nil {
		saved, found, err := r.folder.Warmup()
		if r.Warmup, r.warnings = saved.Time, saved.Warnings; found || err != nil {
			return err
		}
		if r.ReadOnly {
			return fmt.Errorf("%s holds no warm-up, so its pilot runs had not finished", r.Out)
		}
	}
	if r.findWarmup(ctx); r.folder == nil || ctx.Err() != nil {
		return nil
	}
	return r.folder.SaveWarmup(store.Warmup{Time: r.Warmup, Warnings: r.warnings})
}

func (r *runner) key(j job) store.Key { return j.replication*len(r.scenarios) + j.scenario }

func (r *runner) jobOf(key store.Key) job {
	return job{key % len(r.scenarios), key / len(r.scenarios)}
}

func (r *runner) selection(p Portion) store.Selection {
	return store.Selection{First: r.key(p.job(0)), Last: r.key(p.job(p.size() - 1)), Has: func(key store.Key) bool {
		_, ok := p.index(r.jobOf(key))
		return ok
	}}
}

// recallOrReplicate returns what does a job of p unless it is saved. It saves at once,
// so a slow replication does not keep later ones from the disk.
func (r *runner) recallOrReplicate(p Portion) func(context.Context, job) outcome {
	saved := r.folder.Reader(r.selection(p))
	return func(ctx context.Context, j job) outcome {
		out, found, err := saved.Take(r.key(j))
		if err != nil {
			r.obstruct(err)
		}
		if found && r.recorder.needsRows(j, out) {
			return r.replicate(ctx, j)
		} else if found || err != nil {
			return out
		}
		out = exited()
		defer func() {
			if ctx.Err() == nil {
				r.writer.Add(r.key(j), out)
			}
		}()
		out = r.replicate(ctx, j)
		return out
	}
}

// recall yields the saved outcomes of p, up to the first that is missing. It goes on
// after a cancellation, since a cluster's finished work has yet to be read then.
func (r *runner) recall(p Portion) iter.Seq2[job, outcome] {
	return func(yield func(job, outcome) bool) {
		saved := r.folder.Reader(r.selection(p))
		for i := range p.size() {
			j := p.job(i)
			out, found, err := saved.Take(r.key(j))
			if err == nil && !found {
				err = fmt.Errorf("%s does not hold %s", r.Out, r.describe(j))
				if r.ReadOnly {
					err = fmt.Errorf("%w: ask for fewer with --reps, or make the rest without --read-only", err)
				}
			}
			if err != nil {
				r.obstruct(err)
			}
			if err != nil || !yield(j, out) {
				return
			}
		}
	}
}

func (r *runner) describe(j job) string {
	if r.trials != nil {
		t := r.trials[j.replication-exploring]
		return fmt.Sprintf("replication %d of %s", t.replication, t.scenario.Name)
	}
	return strings.TrimSuffix(fmt.Sprintf("replication %d of %s", j.replication, r.scenarios[j.scenario].Name), " of ")
}
