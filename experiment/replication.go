package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tocher-sim/tocher/experiment/internal/bytime"
	"github.com/tocher-sim/tocher/experiment/internal/records"
	"github.com/tocher-sim/tocher/experiment/internal/store"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/source"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
)

// job is one replication of one scenario.
type job struct{ scenario, replication int }

// isWatched reports whether the job notes its lines, for the tests of stability.
func (j job) isWatched() bool { return j.replication < opening || j.replication >= exploring }

// outcome is all that a study keeps of a job. It depends on the study's settings
// and the job alone.
type outcome = store.Outcome

// runner is a study whose defaults are filled in.
type runner struct {
	Study
	scenarios  []Scenario
	refused    []Refusal
	parameters []string // of each scenario, spelt out
	warnings   []string
	endsItself bool                    // the horizon was given as +Inf
	abort      context.CancelCauseFunc // set for all but a single replication

	space  *space  // of a search, whose scenarios are not known until it has its finalists
	trials []trial // see exploration

	byTime   []bytime.Request
	recorder *recorder // nil unless the study has Records

	// These are set if the study has an Out.
	folder *store.Folder
	writer *store.Writer
}

func (s Study) prepare(ctx context.Context) (*runner, error) {
	endsItself := math.IsInf(s.Until, 1) && s.Build != nil
	if endsItself {
		s.Until = 0
	}
	s, err := s.settled()
	if err != nil {
		return nil, err
	}
	r := &runner{Study: s, endsItself: endsItself, byTime: s.figuresByTime()}
	if s.Searches() {
		r.space, err = newSpace(&s)
	} else {
		r.scenarios, r.refused, err = s.listScenarios()
	}
	if err != nil {
		return nil, err
	}
	r.setScenarios(r.scenarios)
	if r.space != nil {
		r.SearchRuns = cmp.Or(r.SearchRuns, runsPerParameter*len(r.space.axes))
	}
	if r.Out != "" {
		if err := r.openFolder(); err != nil {
			return nil, err
		}
	}
	if r.FindWarmup && r.space == nil {
		err = r.obtainWarmup(ctx)
	}
	return r, err
}

func (r *runner) setScenarios(scenarios []Scenario) {
	r.scenarios, r.parameters = scenarios, nil
	for _, scenario := range scenarios {
		r.parameters = append(r.parameters, spell(scenario.Settings))
	}
}

// Replicate makes one replication of one scenario alone, exactly as [Study.Run]
// does, with any further options, such as a trace. Both count from 0. If the run
// fails or ctx is cancelled, the report so far comes with the error.
func (s Study) Replicate(ctx context.Context, scenario, replication int, opts ...proc.Option) (*report.Report, error) {
	s.Out, s.ReadOnly, s.Cluster = "", false, nil
	r, err := s.prepare(ctx)
	if err != nil {
		return nil, err
	}
	if r.space != nil {
		return nil, errors.New("the scenarios of a search have no numbers: to repeat one, make it the study's only Named, with no Sweep")
	}
	if scenario < 0 || scenario >= len(r.scenarios) {
		return nil, fmt.Errorf("there is no scenario %d: they run from 0 to %d", scenario, len(r.scenarios)-1)
	}
	if replication < 0 {
		return nil, fmt.Errorf("there is no replication %d: they count from 0", replication)
	}
	discard, err := r.openRecords(true)
	if err != nil {
		return nil, err
	}
	defer discard()
	var snapshot *report.Report
	j := job{scenario, replication}
	err = r.simulate(ctx, j, opts, func(run *run) (err error) {
		if r.Drive != nil {
			records, err := r.Drive(run.sim, run.scenario)
			snapshot = report.Of(run.sim)
			snapshot.Records = records
			return err
		}
		if err = r.warmUp(run); err == nil {
			err = run.finish(r.Until)
		}
		snapshot = report.Of(run.sim)
		return err
	})
	if _, obstructed := errors.AsType[obstacle](err); !obstructed {
		if unwritten := r.recordAlone(j, snapshot, err != nil); unwritten != nil {
			err = errors.Join(err, unwritten)
		}
	}
	return snapshot, err
}

// replicate does a job.
func (r *runner) replicate(ctx context.Context, j job) (out outcome) {
	if r.trials != nil {
		return r.runTrial(ctx, j)
	}
	err := r.simulate(ctx, j, nil, func(run *run) error {
		if r.Drive != nil {
			records, err := r.Drive(run.sim, run.scenario)
			out.Periods = append(out.Periods, records)
			// After a last reset that no run followed, the period of the records is unknown.
			if from := run.sim.StatsSince(); from < run.sim.Now() {
				out.From, out.Backlogs = from, endingOf(run.sim, records, j.isWatched())
			}
			return err
		}
		if err := r.warmUp(run); err != nil {
			return err
		}
		if r.Batches > 0 {
			return r.runBatches(run, &out)
		}
		if j.isWatched() && r.Until > 0 {
			out.Backlogs = r.watch(run)
		}
		err := run.finish(r.Until)
		out.From, out.Periods = run.sim.StatsSince(), append(out.Periods, run.sim.Records())
		if run.stopped() || r.Until == 0 {
			out.Backlogs = endingOf(run.sim, out.Periods[0], j.isWatched() && run.stopped())
		}
		return err
	})
	if o, ok := errors.AsType[obstacle](err); ok {
		r.abort(o)
	}
	if err != nil {
		return outcome{Failure: repeatable(err)}
	}
	return out
}

// endOf returns when the figures of a job that succeeded end.
func (r *runner) endOf(j job, out outcome) float64 {
	unwatched := !j.isWatched() && r.Build != nil && r.Until > 0
	if len(out.Looks) > 0 || unwatched && out.Step == 0 {
		return r.Until
	}
	return out.From + out.Step
}

// repeatable drops a panic's stack, whose addresses differ from run to run.
func repeatable(err error) string {
	text := err.Error()
	if errors.Is(err, proc.ErrPanic) {
		text, _, _ = strings.Cut(text, "\n")
	}
	return cmp.Or(text, "an error with no message")
}

var errNoHorizon = errors.New("the study has no horizon: give --until TIME, or set Study.Until. If the model stops itself, give --until inf")

// simulate makes the job's simulation, builds the model, and has conduct run it.
func (r *runner) simulate(ctx context.Context, j job, extra []proc.Option, conduct func(*run) error) (err error) {
	opts := make([]proc.Option, 0, 8)
	opts = append(opts, proc.Coroutines(), proc.Model(r.Name, r.parameters[j.scenario]))
	if !r.Epoch.IsZero() {
		opts = append(opts, proc.Epoch(r.Epoch))
	}
	if r.TimeUnit != 0 {
		opts = append(opts, proc.TimeUnit(r.TimeUnit))
	}
	opts = append(append(opts, r.Options...), proc.Seed(r.Seed), proc.Replication(j.replication))
	if r.BranchAt != nil {
		opts = append(opts, proc.BranchAt(*r.BranchAt))
	}
	sim := proc.New(append(opts, extra...)...)
	bytime.Follow((*kernel.Sim)(sim), r.byTime)
	rows := r.recorder.follow((*kernel.Sim)(sim), j, r.scenarios[j.scenario])
	release := context.AfterFunc(ctx, sim.Stop)
	defer func() {
		release()
		sim.Close()
		if err == nil {
			err = sim.Err()
		}
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		if rows != nil {
			err = cmp.Or(recordsError(rows.Seal()), err)
		}
	}()
	// A panic in Build or Drive becomes the simulation's fault, with its place.
	(*kernel.Sim)(sim).Protect(func() {
		if r.Build != nil {
			r.Build(sim, r.scenarios[j.scenario])
		}
		if endless := source.Endless((*kernel.Sim)(sim)); endless != "" && r.Until == 0 && !r.endsItself {
			err = obstacle{fmt.Errorf("%s never ends, and %w", endless, errNoHorizon)}
			return
		}
		err = conduct(&run{sim: sim, rows: rows, scenario: r.scenarios[j.scenario]})
	})
	return err
}

// run takes a simulation to its horizon in pieces, with the effect of one piece.
type run struct {
	sim      *proc.Sim
	scenario Scenario
	rows     *records.Run // nil unless they are recorded
	over     bool         // a fault or a Stop has ended it early
	err      error        // what the latest piece returned
}

// reach runs to t, and reports whether it got there. A deadlock does not end the
// run here, since the model may resolve it before the horizon.
func (r *run) reach(t float64) bool {
	if !r.over {
		r.err = r.sim.RunUntil(t)
		r.over = r.sim.Err() != nil || r.stopped()
	}
	return !r.over
}

func (r *run) stopped() bool { return (*kernel.Sim)(r.sim).Stopped() }

func (r *run) finish(until float64) error {
	if until == 0 && !r.over {
		return r.sim.Run()
	}
	r.reach(until)
	return r.err
}

// cutShort is the error of a run that ended before it could give its figures.
func (r *run) cutShort(before string) error {
	if r.err != nil {
		return r.err
	}
	return fmt.Errorf("the model stopped at t=%v, before %s", r.sim.Now(), before)
}

func (r *runner) warmUp(run *run) error {
	if r.Warmup == 0 {
		return nil
	}
	if !run.reach(r.Warmup) {
		return run.cutShort("the end of the warm-up")
	}
	run.sim.ResetStats()
	return nil
}

func (r *runner) runBatches(run *run, out *outcome) error {
	length := (r.Until - r.Warmup) / float64(r.Batches)
	out.From, out.Backlogs = r.Warmup, backlogs{Step: length}
	if run.rows != nil {
		run.rows.KeepsResets = true
	}
	look(&out.Backlogs, run.sim.Records())
	for left := r.Batches - 1; left >= 0; left-- {
		began := run.sim.StatsSince()
		if !run.reach(r.Until - float64(left)*length) {
			return run.cutShort("the last batch")
		}
		if reset := run.sim.StatsSince(); reset != began {
			return obstacle{fmt.Errorf("the model resets its statistics at t=%v, within a batch: the warm-up must last until then at least", reset)}
		}
		records := run.sim.Records()
		out.Periods = append(out.Periods, records)
		look(&out.Backlogs, records)
		run.sim.ResetStats()
	}
	return run.err
}
