package experiment

import "slices"

// result draws every verdict and warning, so that text, JSON, CSV and pages only tell them.
func (a *analysis) result(partial bool) *Result {
	r := &Result{
		Name: a.Name, Question: a.Question, Seed: a.Seed, TimeUnit: a.TimeUnit, Epoch: a.Epoch,
		Until: a.Until, Warmup: a.Warmup, WarmupFound: a.FindWarmup,
		Batches: a.Batches, Confidence: a.Confidence, Measures: a.measures,
		BranchAt: a.BranchAt, PassedOver: a.refused, Failures: a.failures, Partial: partial,
	}
	a.shareAbsent()
	r.Limits = a.compliance()
	var countsUnfinished Statistic
	if a.selector != nil {
		if r.Selection = a.selector.selection(a.Goal); r.Selection.CountsUnfinished {
			countsUnfinished = a.measures[0].Statistic
		}
	}
	var from, to span
	for s, l := range a.ledgers {
		from.cover(l.from)
		to.cover(l.to)
		r.Scenarios = append(r.Scenarios, l.summary(a.scenarios[s], a.Batches > 0, a.Confidence, countsUnfinished))
		l.findCensored()
		for _, why := range []string{a.shortRun(l), a.unfinishedWaits(l), a.unseen(l)} {
			if why != "" {
				a.warn(s, why)
			}
		}
	}
	r.From, r.LatestFrom = max(from.earliest, a.Warmup), max(from.latest, a.Warmup)
	if !to.begun {
		to.add(a.Until)
	}
	r.To, r.LatestTo = to.earliest, to.latest
	r.Warnings = a.warnings
	if why := r.roughness(); why != "" {
		r.Warnings = append(r.Warnings, why)
	}
	if a.Precision > 0 {
		need := a.repsForPrecision()
		r.Precision = &Precision{a.Precision, need > 0 && need <= float64(a.ledgers[a.usable[0]].reps)}
	}
	for _, c := range a.comparisons {
		r.Comparisons = len(c.pairs)
		r.Differences = append(r.Differences, a.differences(c, shared(a.Confidence, r.Comparisons))...)
	}
	if r.Selection != nil && len(a.usable) > 1 {
		a.compareWithChoice(r)
	}
	r.paired = a.pairing(r)
	return r
}

// compareWithChoice gives the first measure the very intervals that the choice was made
// by, so that the two cannot disagree.
func (a *analysis) compareWithChoice(r *Result) {
	sel, base := r.Selection, a.usable[0]
	if len(sel.Contenders) > 0 {
		base = sel.Contenders[0]
	}
	r.Comparisons = a.pairs()
	r.Differences = a.differences(a.compare(a.measures[0], base, sel.CountsUnfinished), a.selector.rule.Confidence)
	gaps := 0
	for i, d := range r.Differences {
		r.Differences[i].Negligible = slices.Contains(sel.Tied, d.Scenario)
		if d.Verdict == Same && slices.Contains(sel.open(), d.Scenario) {
			r.Differences[i].Verdict = SeldomDiffers
		}
		if slices.Contains(a.selector.entrants, d.Scenario) {
			gaps = max(gaps, min(r.Scenarios[d.Scenario].Reps, r.Scenarios[base].Reps)-d.N)
		}
	}
	if gaps > 0 {
		r.Warnings = append(r.Warnings, "a comparison for the choice ignores "+counted(gaps, "replication")+" in which one side had no "+a.measures[0].Label)
	}
	for _, m := range a.measures[1:] {
		r.Differences = append(r.Differences, a.differences(a.compare(m, base, false), shared(a.Confidence, r.Comparisons))...)
	}
}
