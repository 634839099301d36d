package calibration

import (
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/experiment"
)

// textOf returns the text of a result on one line, with single spaces.
func textOf(r *experiment.Result) string {
	var text strings.Builder
	_ = r.WriteText(&text) // a Builder never fails
	return strings.Join(strings.Fields(text.String()), " ")
}

func says(phrase string) claim {
	return func(r *experiment.Result) bool { return strings.Contains(textOf(r), phrase) }
}

// contradiction returns how a sentence of a result is at odds with its tables, or "".
func contradiction(r *experiment.Result) string {
	for _, d := range r.Differences {
		if (d.Verdict == experiment.Higher) != (d.Low() > 0) || (d.Verdict == experiment.Lower) != (d.High() < 0) {
			return "a verdict is not that of its interval"
		}
	}
	for _, s := range r.Scenarios {
		if len(s.Unstable) > 0 && slices.ContainsFunc(s.Estimates, func(e experiment.Estimate) bool { return e.HalfWidth >= 0 }) {
			return "an unstable scenario has an interval"
		}
		if p := r.Precision; p != nil && p.Reached {
			if e := s.Estimate(r.Measures[0].String()); e.Rough || e.HalfWidth > p.Target*e.Mean {
				return "a precision is claimed that the table lacks"
			}
		}
	}
	for _, limit := range r.Limits {
		for s, check := range limit.Checks {
			if check.Finding == experiment.Meets && check.Low() < limit.Bound && check.High() > limit.Bound {
				return "a limit is met by an interval that spans it"
			}
			if check.Finding != experiment.Meets && check.Finding != experiment.NeverBroken && r.Selection != nil && slices.Contains(r.Selection.Contenders, s) {
				return "a contender is not shown to meet a limit"
			}
		}
	}
	if r.Selection == nil || len(r.Selection.Contenders) == 0 {
		return ""
	}
	return contradictionOfChoice(r)
}

func contradictionOfChoice(r *experiment.Result) string {
	sel := r.Selection
	chosen, sign, worse, better := sel.Contenders[0], 1.0, experiment.Higher, experiment.Lower
	if sel.Goal == experiment.Maximize {
		sign, worse, better = -1, better, worse
	}
	mean := func(s int) float64 {
		e := r.Scenarios[s].Estimate(r.Measures[0].String())
		if sel.CountsUnfinished {
			return sign * e.Unfinished.Mean
		}
		return sign * e.Mean
	}
	if says("Choose ")(r) != says("Choose "+r.Scenarios[chosen].Name+".")(r) || says("Choose ")(r) && !sel.Decided {
		return "the text chooses otherwise"
	}
	for _, d := range r.Differences {
		if d.Measure != r.Measures[0] || slices.ContainsFunc(sel.Absent, func(a experiment.Absentee) bool { return a.Scenario == d.Scenario }) {
			continue
		}
		switch tied := slices.Contains(sel.Tied, d.Scenario); {
		case d.Against != chosen:
			return "the differences are not from the choice"
		case mean(d.Scenario) < mean(chosen):
			return "another has a better mean than the choice"
		case tied && (d.Low() <= -sel.Indifference || d.High() >= sel.Indifference):
			return "a tie is wider than the indifference"
		case !tied && d.Verdict == better:
			return "another is significantly better than the choice"
		case !tied && (d.Verdict == worse) == slices.Contains(sel.Contenders, d.Scenario):
			return "a scenario is ruled out by the table or by the choice, but not by both"
		}
	}
	return ""
}
