package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/experiment/internal/search"
	"github.com/tocher-sim/tocher/experiment/internal/store"
)

const (
	finalists        = 5
	runsPerParameter = 300
	mostSearchRuns   = 10_000_000
	mostSearched     = 100 // parameters
	// exploring is the number of the first replication of a search. Its finalists get those
	// from 0, as in any study, which are thus fresh.
	exploring = mostReps
)

// trial is one run of a search.
type trial struct {
	scenario    *Scenario
	replication int
}

// exploration is the first half of a search, which ends with its finalists.
//
// It has a runner of its own, with one stand-in for a scenario. Replication exploring + i of
// that is the i-th of its trials, so they are saved, shared out and read as any others are.
type exploration struct {
	*runner
	saved   map[int]store.Step
	refusal error // the first, of Validate
	survey
}

func (r *runner) newExploration() (e *exploration, err error) {
	own := *r
	own.scenarios, own.parameters, own.trials = make([]Scenario, 1), nil, []trial{}
	own.recorder = nil // records are of the finalists, as the figures are
	e = &exploration{runner: &own, survey: newSurvey(&own)}
	if r.folder != nil {
		if e.folder, err = r.folder.Search(); err != nil {
			return nil, err
		}
		if e.saved, err = e.folder.Steps(); err != nil {
			return nil, err
		}
	}
	for n, step := range e.saved {
		sound := len(step.Points) > 0 && len(step.Points) <= maxScenarios && step.First <= step.End && step.End <= r.SearchRuns
		if !sound || slices.ContainsFunc(step.Points, func(p []int) bool { return !e.space.holds(p) }) || len(step.Leader) > 0 && !e.space.holds(step.Leader) {
			return nil, fmt.Errorf("step %d of the search in %s is not one of this study", n, r.Out)
		}
	}
	return e, nil
}

// noteSearch adds what decides where a search goes, and so what its saved runs are of.
func (r *runner) noteSearch(facts store.Facts) {
	question := fmt.Sprint(r.Goal, " ", r.Measures[0].Statistic)
	for _, limit := range r.SubjectTo {
		question += " with " + limit.String()
	}
	if r.Terminating {
		question += " terminating"
	}
	facts["search"], facts["runs of the search"] = store.Legible(question), fmt.Sprint(r.SearchRuns)
}

// runTrial does a job of an exploration's runner.
func (r *runner) runTrial(ctx context.Context, j job) outcome {
	t, alone := r.trials[j.replication-exploring], *r
	alone.trials = nil
	alone.setScenarios([]Scenario{*t.scenario})
	return alone.replicate(ctx, job{0, t.replication})
}

func isLast(step store.Step) bool { return step.First == step.End }

// search explores, and then makes an ordinary choice among the finalists.
func (r *runner) search(ctx context.Context) (*Result, error) {
	e, err := r.newExploration()
	if err != nil {
		return nil, err
	}
	var last store.Step
	err = e.saving(func() (err error) {
		last, err = e.explore(ctx)
		return err
	})
	if err != nil {
		if e.report.Runs == 0 || ctx.Err() == nil && !r.ReadOnly {
			return nil, err
		}
		result := (&analysis{runner: r}).result(true)
		result.Search, result.Measures, result.Warmup, result.From = e.finish(nil), e.measures, e.Warmup, e.Warmup
		return result, err
	}
	if err := r.enterFinalists(ctx, last); err != nil {
		return nil, err
	}
	if progress := r.Progress; progress != nil {
		r.Progress = func(done, planned int) { progress(e.report.Runs+done, e.report.Runs+planned) }
	}
	result, err := r.analyse(ctx, e.known)
	if result == nil {
		return nil, err
	}
	result.Search = e.finish(last.Points)
	if failed := result.Search.failed(); failed > 0 {
		err = errors.Join(err, fmt.Errorf("%d of the search's %d runs failed", failed, result.Search.Runs))
	}
	return result, err
}

func (r *runner) enterFinalists(ctx context.Context, step store.Step) error {
	var scenarios []Scenario
	for _, point := range step.Points {
		scenarios = append(scenarios, r.space.scenario(point))
	}
	r.setScenarios(scenarios)
	if r.FindWarmup {
		return r.obtainWarmup(ctx)
	}
	return nil
}

// explore makes rounds until the runs are spent, and returns the last step.
func (e *exploration) explore(ctx context.Context) (store.Step, error) {
	guide := search.New(search.Space{Dimensions: e.space.dimensions, Allowed: e.allows}, e.Seed)
	for n := 0; ; n++ {
		step, err := e.decide(n, guide)
		if err != nil {
			return step, err
		}
		if n > 0 {
			e.endRound(step)
		}
		if isLast(step) {
			return step, nil
		}
		if n == 0 {
			if err := e.findWarmupBy(ctx, step); err != nil {
				return step, err
			}
		}
		ledgers := e.play(ctx, step)
		if ledgers == nil {
			return step, cutOff(ctx)
		}
		outcomes, err := e.read(step, ledgers)
		if err != nil {
			return step, err
		}
		if outcomes != nil && !e.ReadOnly {
			round := search.Round{First: step.First, End: step.End}
			for _, point := range step.Points {
				round.Points = append(round.Points, e.space.fromGrid(point))
			}
			guide.Tell(round, outcomes)
		}
	}
}

func (e *exploration) allows(p search.Point) bool {
	scenario := e.space.scenario(e.space.toGrid(p))
	err := e.validate(scenario)
	if err != nil && e.refusal == nil {
		e.refusal = scenario.blame(err)
	}
	return err == nil
}

// decide returns the n-th step. A saved one stands, since saved runs are known by their place in it.
func (e *exploration) decide(n int, guide *search.Search) (step store.Step, err error) {
	saved, isSaved := e.saved[n]
	if e.ReadOnly {
		if !isSaved {
			err = fmt.Errorf("the search in %s had not finished: go on with it without --read-only", e.Out)
		}
		return saved, err
	}
	// The guide is asked in any case, so that it goes on as it would have.
	leader, cost, meets := guide.Leader()
	step = store.Step{Leader: e.space.toGrid(leader), Estimate: e.toCost(cost), Meets: meets}
	round := guide.Next(e.SearchRuns-len(e.trials), e.replications)
	step.First, step.End = round.First, round.End
	if round.Runs() == 0 {
		step.End, round.Points = step.First, guide.Finalists(finalists)
	}
	for _, p := range round.Points {
		step.Points = append(step.Points, e.space.toGrid(p))
	}
	switch {
	case isSaved:
		return saved, nil
	case len(step.Points) == 0:
		return step, fmt.Errorf("the search found no valid scenario, in thousands of tries: %w", e.refusal)
	case e.folder != nil:
		err = e.folder.SaveStep(n, step)
	}
	return step, err
}

// findWarmupBy has the pilots made at some points of the first round, which are spread evenly.
func (e *exploration) findWarmupBy(ctx context.Context, first store.Step) error {
	pilots := *e.runner
	first.Points = first.Points[:min(len(first.Points), 2*finalists)]
	err := pilots.enterFinalists(ctx, first)
	e.Warmup, e.report.Warmup = pilots.Warmup, pilots.Warmup
	return err
}

// schedule adds a step's runs to the trials, and returns them as a round.
func (e *exploration) schedule(step store.Step) round {
	first := len(e.trials)
	for _, point := range step.Points {
		scenario := e.space.scenario(point)
		for replication := step.First; replication < step.End; replication++ {
			e.trials = append(e.trials, trial{&scenario, exploring + replication})
		}
	}
	return round{[]int{0}, exploring + first, exploring + len(e.trials)}
}

// play makes a step's runs, and returns a ledger for each point, or nil if it is cut off.
func (e *exploration) play(ctx context.Context, step store.Step) []*ledger {
	rd, reps := e.schedule(step), step.End-step.First
	shown := 0
	progress := func(done int) {
		if shown = max(shown, done); e.Progress != nil {
			e.Progress(shown, e.SearchRuns+finalists*e.Reps)
		}
	}
	if e.Cluster != nil {
		e.delegate(ctx, rd, func(missing int) { progress(len(e.trials) - missing) })
	}
	var ledgers []*ledger
	done := 0
	for j, out := range e.obtain(ctx, rd.whole()) {
		if done%reps == 0 {
			ledgers = append(ledgers, newLedger(0))
		}
		ledgers[done/reps].add(done%reps, out, math.NaN())
		e.note(step.Points[done/reps], e.trials[j.replication-exploring].replication, out)
		done++
		progress(e.report.Runs)
	}
	if done < rd.size() {
		return nil
	}
	return ledgers
}

// searchPortion does a cluster's task, which is of a saved step or of the finalists.
func (r *runner) searchPortion(ctx context.Context, p Portion) error {
	e, err := r.newExploration()
	if err != nil {
		return err
	}
	isExploring := p.job(0).replication >= exploring
	for n := 0; !isExploring || exploring+len(e.trials) < p.end; n++ {
		step, ok := e.saved[n]
		switch {
		case !ok || isExploring && isLast(step):
			return fmt.Errorf("the search in %s has not come to the portion %s", r.Out, p)
		case isLast(step):
			if err := r.enterFinalists(ctx, step); err != nil {
				return err
			}
			return r.runPortion(ctx, p)
		}
		e.schedule(step)
	}
	if err := e.findWarmupBy(ctx, e.saved[0]); err != nil {
		return err
	}
	return e.saving(func() error { return e.runPortion(ctx, p) })
}
