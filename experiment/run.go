package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/experiment/internal/store"
)

// maxFailures bounds the failures whose messages are kept.
const maxFailures = 20

// Run carries the study out, on all cores.
//
// A result can come with an error. If ctx is cancelled, the result holds what had
// finished and is marked as partial. If replications fail, it names them and holds
// the figures of the others. The result is nil if the study itself is at fault, or
// its folder or cluster gave no replication at all, or one of its Files changed.
func (s Study) Run(ctx context.Context) (result *Result, err error) {
	err = s.conduct(ctx, func(ctx context.Context, r *runner) (err error) {
		result, err = r.analyse(ctx)
		return err
	})
	if errors.Is(err, store.ErrChanged) {
		return nil, err
	}
	return result, err
}

func (r *runner) analyse(ctx context.Context) (*Result, error) {
	a := &analysis{runner: r}
	for range r.scenarios {
		a.ledgers = append(a.ledgers, &ledger{keep: max(opening, r.Batches), index: map[Statistic]*column{}})
	}
	rd := round{r.everyScenario(), 0, min(r.Reps, opening)}
	complete := a.play(ctx, rd)
	if err := a.open(complete); err != nil {
		return nil, err
	}
	for complete {
		if rd = a.next(rd.end); rd.size() == 0 {
			break
		}
		complete = a.play(ctx, rd)
	}

	result := a.result(!complete)
	if !complete {
		if a.done == 0 && errors.As(context.Cause(ctx), new(obstacle)) {
			result = nil
		}
		if result != nil && a.done == 0 && a.Until == 0 && a.Build != nil {
			return result, fmt.Errorf("%w before any run ended: with no horizon, a run lasts as long as it has events", cutOff(ctx))
		}
		return result, cutOff(ctx)
	}
	if made, failed := result.tally(); failed > 0 {
		return result, fmt.Errorf("%d of %d replications failed", failed, made)
	}
	return result, nil
}

// analysis folds outcomes in order, and decides from them alone what to run next.
type analysis struct {
	*runner
	ledgers  []*ledger
	failures []Failure
	done     int
	shown    int // as done, by Progress; a cluster runs ahead of the folding

	// These are set once the opening round is in.
	measures    []Heading
	usable      []int
	comparisons []*comparison
	selector    *selector
}

// play folds a round in, and reports whether it was complete.
func (a *analysis) play(ctx context.Context, rd round) bool {
	end := a.done + rd.size()
	planned := max(end, a.Reps*len(a.scenarios))
	progress := func(done int) {
		if a.shown = max(a.shown, done); a.Progress != nil {
			a.Progress(a.shown, planned)
		}
	}
	// The replications that are certain go to a cluster together, since its queue may be long.
	if a.Cluster != nil && (rd.first == 0 || rd.end > a.Reps) {
		a.delegate(ctx, round{rd.scenarios, rd.first, max(rd.end, a.Reps)}, func(missing int) { progress(planned - missing) })
	}
	for j, out := range a.obtain(ctx, rd.whole()) {
		a.ledgers[j.scenario].add(j.replication, out, a.endOf(j, out))
		if out.Failure != "" && len(a.failures) < maxFailures {
			a.failures = append(a.failures, Failure{Scenario: j.scenario, Replication: j.replication, Message: out.Failure})
		}
		if j.scenario == rd.scenarios[len(rd.scenarios)-1] {
			for _, c := range a.comparisons {
				c.addRow(a.ledgers, j.replication)
			}
			if a.selector != nil {
				a.selector.addRow(a.ledgers, j.replication)
			}
		}
		a.done++
		progress(a.done)
	}
	return a.done == end
}

// open draws from the opening round what the later ones depend on.
func (a *analysis) open(complete bool) (err error) {
	// An interrupted study may not have come to the scenario that has the measure.
	if a.measures, err = findMeasures(a.Measures, a.ledgers); err != nil && complete {
		return err
	}
	rows := 0
	for s, l := range a.ledgers {
		if !a.Terminating {
			l.unstable = l.trend.unstable()
			if a.Batches > 0 && l.usable() {
				l.tooShort = l.tooShortForBatches()
			}
		}
		if l.usable() {
			a.usable, rows = append(a.usable, s), max(rows, l.rows)
		}
	}
	for i, m := range a.measures {
		choosing := a.Goal != "" && len(a.scenarios) > 1
		if choosing && i == 0 && complete {
			a.selector = newSelector(a.Study, m.Statistic, a.ledgers, a.usable, rows)
		}
		if len(a.usable) > 1 && (i == 0 || !choosing) {
			c := newComparison(m, a.usable, choosing, a.Batches > 0)
			for row := range rows {
				c.addRow(a.ledgers, row)
			}
			a.comparisons = append(a.comparisons, c)
		}
	}
	return nil
}

// next returns the round that follows the given number of replications.
func (a *analysis) next(made int) round {
	if made < a.Reps {
		return round{a.everyScenario(), made, a.Reps}
	}
	if a.Precision > 0 {
		if need := a.repsForPrecision(); need > float64(made) {
			// A small sample is a poor guide to a very large one.
			end := min(max(math.Ceil(need), float64(made+made/10)), float64(10*made), float64(a.MaxReps))
			return round{a.usable, made, int(end)}
		}
	}
	if a.selector != nil && a.selector.undecided() {
		contenders := slices.Sorted(slices.Values(a.selector.contenders()))
		if a.Precision > 0 {
			// The precision may yet be lost again, so all keep in step.
			contenders = a.usable
		}
		return round{contenders, made, min(made+max(10, made/4), a.MaxReps)}
	}
	return round{}
}

func (a *analysis) result(partial bool) *Result {
	r := &Result{
		Name: a.Name, Question: a.Question, Seed: a.Seed, TimeUnit: a.TimeUnit,
		Until: a.Until, Warmup: a.Warmup, WarmupFound: a.FindWarmup,
		Batches: a.Batches, Confidence: a.Confidence, Measures: a.measures,
		Failures: a.failures, Partial: partial,
	}
	var from, to span
	for s, l := range a.ledgers {
		from.cover(l.from)
		to.cover(l.to)
		r.Scenarios = append(r.Scenarios, l.summary(a.scenarios[s], a.Batches > 0, a.Confidence))
		if why := a.shortRun(l); why != "" {
			a.warn(s, why)
		}
	}
	r.From, r.LatestFrom = max(from.earliest, a.Warmup), max(from.latest, a.Warmup)
	if !to.begun {
		to.add(a.Until)
	}
	r.To, r.LatestTo = to.earliest, to.latest
	r.Warnings = a.warnings
	if a.Precision > 0 {
		need := a.repsForPrecision()
		r.Precision = &Precision{a.Precision, need > 0 && need <= float64(a.ledgers[a.usable[0]].reps)}
	}
	base := 0
	if a.selector != nil {
		r.Selection = a.selector.selection()
		if len(r.Selection.Contenders) > 0 {
			base = slices.Index(a.usable, r.Selection.Contenders[0])
		}
		if n := a.selector.skipped; n > 0 {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the choice ignores %s in which a contender had no %s",
				counted(n, "replication"), a.measures[0].Label))
		}
	}
	for _, c := range a.comparisons {
		r.Differences = append(r.Differences, c.against(base, a.ledgers, a.Confidence)...)
		r.Comparisons = c.count()
	}
	return r
}
