package experiment

import (
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// soFar names a measure that counts the waits that have not ended.
func soFar(label string) string { return label + " so far" }

func (r *Result) namesOf(scenarios []int) string {
	return list(scenarios, func(s int) string { return r.Scenarios[s].Name })
}

// open returns the contenders that are neither the choice nor tied with it.
func (s *Selection) open() []int {
	return only(s.Contenders, func(i int) bool { return i != s.Contenders[0] && !slices.Contains(s.Tied, i) })
}

// choice puts the selection into words.
func (r *Result) choice() string {
	sel, m := r.Selection, r.Measures[0]
	switch sel.Verdict {
	case NoEntrant:
		return "No scenario can be chosen."
	case NoneMeets:
		return fmt.Sprintf("With %s confidence, no %s meets %s.%s", percent(r.Confidence), r.candidate(), r.theLimits(), r.shortfall())
	case NoneShown:
		return fmt.Sprintf("No %s is shown to meet %s.%s", r.candidate(), r.theLimits(), r.shortfall())
	}
	best, rivals := r.Scenarios[sel.Contenders[0]], r.namesOf(sel.open())
	estimate := best.Estimate(m.inFull())
	label, interval, basis := m.Label, estimate.Interval, ""
	if sel.CountsUnfinished {
		label, interval = soFar(label), estimate.Unfinished.Interval
		basis = ` "So far" counts the waits that have not ended, which would otherwise favour a scenario that leaves them.`
	}
	value := table.PlusMinus(interval, m.Unit)
	lead := fmt.Sprintf("the %s %s%s, %s", map[Goal]string{Minimize: "lowest", Maximize: "highest"}[sel.Goal], label, r.field(), value)
	confidence, made := percent(r.Confidence), counted(best.Reps, "replication")
	// A share gets no percent sign, which would round a small one to 0.
	margin := table.Figure(stats.Value{Number: sel.Indifference})

	var text string
	switch sel.Verdict {
	case OnlyEntrant:
		text = fmt.Sprintf("Only %s can be chosen. Its %s is %s.", best.Name, label, value)
	case Best:
		among := ""
		if r.field() != "" {
			among = " among them"
		}
		text = fmt.Sprintf("Choose %s. It has %s. The choice%s is right with %s confidence.", best.Name, lead, among, confidence)
	case Tie:
		if r.Search != nil { // its finalists are expected to be much alike
			text = fmt.Sprintf("Choose %s. It has %s. With %s confidence none of them is better by %s or more, and these tie with it: %s.",
				best.Name, lead, confidence, margin, r.namesOf(sel.Tied))
			break
		}
		text = fmt.Sprintf("No difference that matters among %s. They tie: with %s confidence, each is within %s of %s, which has %s.",
			r.namesOf(slices.Sorted(slices.Values(sel.Contenders))), confidence, margin, best.Name, lead)
	case GoodEnough:
		text = fmt.Sprintf("Choose %s. It has %s. After %s these may be as good, but with %s confidence none is better by %s or more: %s.",
			best.Name, lead, made, confidence, margin, rivals)
	case TooRare:
		text = fmt.Sprintf("Too rare to tell. In %s, these differed too seldom in %s for one to be chosen: %s. "+
			"Longer runs, or more of them, would show more.", made, label, r.namesOf(slices.Sorted(slices.Values(append(sel.open(), sel.Contenders[0])))))
	case Undecided:
		text = fmt.Sprintf("Not yet decided after %s. So far %s has %s, but these are not ruled out: %s.", made, best.Name, lead, rivals)
	}
	if len(sel.Tied) > 0 && sel.Verdict != Tie {
		text += fmt.Sprintf(" These tie with it, to within %s: %s.", margin, r.namesOf(sel.Tied))
	}
	return text + basis + r.assurance(sel.Contenders[0], "it")
}

// candidate is the word for a scenario that might have been chosen.
func (r *Result) candidate() string {
	if r.Search != nil {
		return "finalist"
	}
	return "scenario"
}

// field says what the choice is the best of, unless that is all scenarios.
func (r *Result) field() string {
	switch {
	case len(r.Limits) > 0:
		return " of the " + r.candidate() + "s that are shown to be within limits"
	case r.Search != nil:
		return " of the finalists"
	}
	return ""
}

// absentees names the scenarios that took no part in the choice.
func (r *Result) absentees() (text string) {
	label := r.Measures[0].Label
	if near := r.Selection.Borderline; len(near) > 0 {
		better := "These may be better, but are"
		if len(r.Selection.Contenders) == 0 {
			better = "These are"
		}
		text = fmt.Sprintf(" %s too close to a limit to tell: %s.", better, r.namesOf(near))
	}
	for _, group := range []struct {
		reason Absence
		why    string
	}{
		{IsUnstable, "as unstable"},
		{LacksMeasure, "for mostly having no " + label},
		{LeavesWaitsOut, "since " + label + " misses long waits that have not ended"},
		{LimitUnjudged, "since the figure of a limit is mostly missing, or misses long waits"},
	} {
		absent := only(r.Selection.Absent, func(a Absentee) bool { return a.Reason == group.reason })
		if len(absent) > 0 {
			text += fmt.Sprintf(" Left out of the choice, %s: %s.", group.why, list(absent, func(a Absentee) string { return r.Scenarios[a.Scenario].Name }))
		}
	}
	return text
}

// label is the measure's, with a note if the difference counts unfinished waits.
func (d Difference) label() string {
	if d.CountsUnfinished {
		return soFar(d.Measure.Label)
	}
	return d.Measure.Label
}

// inWords gives the verdict on a difference.
func (d Difference) inWords() string {
	switch {
	case d.Verdict == "":
		return "-"
	case !d.Negligible || d.Verdict == Same:
		return string(d.Verdict)
	case d.Verdict == Higher || d.Verdict == Lower:
		return string(d.Verdict) + ", too little to matter"
	}
	return "no difference that matters"
}
