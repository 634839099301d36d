package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/stats"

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
		discard, err := r.openRecords(false)
		if err != nil {
			return err
		}
		defer discard()
		if r.space != nil {
			result, err = r.search(ctx)
		} else {
			result, err = r.analyse(ctx, nil)
		}
		return err
	})
	if errors.Is(err, store.ErrChanged) {
		return nil, err
	}
	return result, err
}

// analyse is given the measures that a search has seen, which its finalists may never make.
func (r *runner) analyse(ctx context.Context, known []*column) (*Result, error) {
	a := &analysis{runner: r}
	for range r.scenarios {
		a.ledgers = append(a.ledgers, newLedger(max(opening, r.Batches)))
	}
	rd := round{r.everyScenario(), 0, min(r.Reps, opening)}
	complete := a.play(ctx, rd)
	for _, l := range a.ledgers {
		l.expect(known)
	}
	complete = complete && a.awaitRareMeasures(ctx)
	if err := a.open(complete); err != nil {
		return nil, err
	}
	for complete {
		if rd = a.next(); rd.size() == 0 {
			break
		}
		complete = a.play(ctx, rd)
	}

	result := a.result(!complete)
	if a.done > 0 && !errors.As(context.Cause(ctx), new(obstacle)) {
		if err := a.finishRecords(result); err != nil {
			return result, err
		}
	}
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
	headings
	measured    map[Statistic]bool
	usable      []int
	comparisons []*comparison // with a goal there are none until the end, when the best is known
	selector    *selector
	saved       map[job]bool // for nextSaved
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
		if err := a.recorder.add(j, out, a.ledgers[j.scenario]); err != nil {
			a.abort(err)
			break
		}
		if out.Failure != "" && len(a.failures) < maxFailures {
			a.failures = append(a.failures, Failure{Scenario: j.scenario, Replication: j.replication, Message: out.Failure})
		}
		if j.scenario == rd.scenarios[len(rd.scenarios)-1] {
			for _, c := range a.comparisons {
				a.addRow(c, j.replication)
			}
		}
		a.done++
		progress(a.done)
	}
	return a.done == end
}

// open draws from the opening round what the later ones depend on.
func (a *analysis) open(complete bool) (err error) {
	switch a.headings, err = a.findMeasures(a.ledgers); {
	case err != nil && !complete:
		a.headings = headings{} // an interrupted study may not have come to the scenario that has the measure
	case mayBeRare(err):
		return neverSeen(err, a.done)
	case err != nil:
		return err
	}
	a.measured = a.statistics()
	a.shareAbsent()
	for s, l := range a.ledgers {
		if !a.Terminating {
			l.unstable = l.overloaded()
			if a.Batches > 0 && l.usable() {
				l.tooShort = l.tooShortForBatches()
			}
		}
		if l.usable() {
			a.usable = append(a.usable, s)
		}
	}
	chooses := a.Goal != "" && (len(a.scenarios) > 1 || a.space != nil)
	if chooses || len(a.limited) > 0 {
		for _, l := range a.ledgers {
			l.keepWhole(a.measured)
		}
	}
	switch {
	case chooses && len(a.measures) > 0 && complete:
		a.selector = a.newSelector()
	case len(a.usable) > 1:
		a.keepForPairing()
		for _, m := range a.measures {
			a.comparisons = append(a.comparisons, a.compare(m, a.usable[0], false))
		}
	}
	return nil
}

// shareAbsent does so for the measures, and for what a model makes on first use.
func (a *analysis) shareAbsent() {
	shareAbsent(a.ledgers, func(c *column) bool { return a.measured[c.Statistic] || c.subject == stats.Statistic })
}

// next returns the round that the replications so far call for. It is empty at the end.
func (a *analysis) next() round {
	if made := a.ledgers[0].reps; made < a.Reps {
		return round{a.everyScenario(), made, a.Reps}
	}
	if len(a.usable) == 0 || a.Precision == 0 && a.selector == nil {
		return round{}
	}
	if a.folder != nil && !a.folder.OwnRounds() {
		return a.nextSaved()
	}
	if a.Precision > 0 {
		made := a.ledgers[a.usable[0]].reps
		if need := a.repsForPrecision(); need > float64(made) && made < a.MaxReps {
			// A small sample is a poor guide to a very large one.
			end := min(max(math.Ceil(need), float64(made+made/10)), float64(10*made), float64(a.MaxReps))
			return round{a.usable, made, int(end)}
		}
	}
	if a.selector == nil {
		return round{}
	}
	rd := a.selector.next()
	if a.Precision > 0 && rd.size() > 0 {
		rd.scenarios = a.usable // the precision may yet be lost again, so all keep in step
	}
	return rd
}

// nextSaved is next for a folder whose rounds were planned by other rules. It takes
// all that the folder holds, and asks for no more.
func (a *analysis) nextSaved() round {
	if a.saved == nil {
		a.saved = map[job]bool{}
		all := a.selection(round{a.everyScenario(), 0, a.MaxReps}.whole())
		if err := a.folder.Watch(all, func(key int) { a.saved[a.jobOf(key)] = true })(); err != nil {
			a.obstruct(err)
		}
	}
	rd := round{scenarios: only(a.usable, func(s int) bool { return a.saved[job{s, a.ledgers[s].reps}] })}
	if len(rd.scenarios) > 0 {
		rd.first = a.ledgers[rd.scenarios[0]].reps
		rd.end = rd.first
		for !slices.ContainsFunc(rd.scenarios, func(s int) bool { return !a.saved[job{s, rd.end}] }) {
			rd.end++
		}
	}
	return rd
}
