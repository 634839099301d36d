package experiment

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/report/html"
)

// maxDifferences bounds those that a page has beyond the result's own, and so its size.
const maxDifferences = 13_000

// Page returns an HTML page that says all that [Result.WriteText] does, and draws it.
func (r *Result) Page() *html.Page {
	study := &html.Study{Name: r.Name, Seed: r.Seed, TimeUnit: r.TimeUnit, Confidence: r.Confidence, Search: r.searchShown()}
	for _, p := range r.passages() {
		switch p.weight {
		case finding:
			study.Findings = append(study.Findings, p.Text)
		case alert:
			study.Alerts = append(study.Alerts, p.Passage)
		case detail:
			study.Details = append(study.Details, p.Passage)
		}
	}
	for i := range r.Scenarios {
		study.Scenarios = append(study.Scenarios, r.scenarioShown(i))
	}
	measures := r.shownMeasures()
	study.Ranking = r.ranking(measures)
	baselines := r.otherBaselines(study.Ranking)
	for _, m := range measures {
		study.Measures = append(study.Measures, r.measureShown(m, baselines))
	}
	for _, c := range r.Limits {
		limit := html.Limit{Label: c.String(), Unit: c.Measure.Unit, Bound: c.Bound}
		for _, check := range c.Checks {
			limit.Checks = append(limit.Checks, html.Check{Interval: check.Interval, Text: c.mean(check), Verdict: check.Finding.inWords(), Meets: check.Finding.admits()})
		}
		study.Limits = append(study.Limits, limit)
	}
	return &html.Page{Study: study}
}

func (r *Result) scenarioShown(i int) html.Scenario {
	s := r.Scenarios[i]
	shown := html.Scenario{Name: s.Name, Settings: s.byName(), Reps: s.Reps - len(s.Failed), Failed: len(s.Failed), Unstable: len(s.Unstable) > 0}
	if sel := r.Selection; sel != nil {
		shown.Leads = slices.Index(sel.Contenders, i) == 0
		shown.Chosen = sel.Decided && (shown.Leads || slices.Contains(sel.Tied, i))
	}
	return shown
}

// ranking orders the scenarios of a choice: the contenders, the other entrants, and the absent.
func (r *Result) ranking(measures []shownMeasure) []int {
	sel := r.Selection
	if sel == nil || len(measures) == 0 {
		return nil
	}
	absent, sign := make([]int, len(r.Scenarios)), map[Goal]float64{Minimize: 1, Maximize: -1}[sel.Goal]
	for _, a := range sel.Absent {
		absent[a.Scenario] = 1
	}
	rest := only(indexes(len(r.Scenarios)), func(s int) bool { return !slices.Contains(sel.Contenders, s) })
	slices.SortStableFunc(rest, func(a, b int) int {
		// Compare puts NaN first, so both sides are negated and swapped.
		return cmp.Or(absent[a]-absent[b], cmp.Compare(-sign*measures[0].estimates[b].Mean, -sign*measures[0].estimates[a].Mean))
	})
	return slices.Concat(sel.Contenders, rest)
}

// otherBaselines returns as many as a page has room for, the best first.
func (r *Result) otherBaselines(ranking []int) []int {
	if len(r.Differences) == 0 {
		return nil
	}
	if ranking == nil {
		ranking = indexes(len(r.Scenarios))
	}
	others := only(ranking, func(s int) bool { return s != r.Differences[0].Against && slices.Contains(r.paired.usable, s) })
	return others[:min(len(others), maxDifferences/len(r.Differences))]
}

func (r *Result) measureShown(shown shownMeasure, baselines []int) html.Measure {
	m := html.Measure{Label: cmp.Or(shown.Label, shown.String()), Unit: shown.Unit}
	for i, e := range shown.estimates {
		m.Estimates, m.Texts = append(m.Estimates, e.Interval), append(m.Texts, r.cell(r.Scenarios[i], e))
	}
	if len(shown.differences) == 0 {
		return m
	}
	differences := slices.Clone(shown.differences)
	for _, base := range baselines {
		for _, d := range r.against(shown.differences[0].Measure, base) {
			// One of the result's own, seen from the other side, keeps what the choice said of it.
			if d.Scenario == shown.differences[0].Against {
				own := shown.differences[slices.IndexFunc(shown.differences, func(own Difference) bool { return own.Scenario == base })]
				if d.Negligible = own.Negligible; own.Verdict == SeldomDiffers {
					d.Verdict = own.Verdict
				}
			}
			differences = append(differences, d)
		}
	}
	for _, d := range differences {
		m.Differences = append(m.Differences, html.Difference{Scenario: d.Scenario, Against: d.Against, Interval: d.Interval, Verdict: d.inWords()})
	}
	return m
}

func (r *Result) searchShown() *html.Search {
	s := r.Search
	if s == nil {
		return nil
	}
	shown, runs := new(html.Search), []int{}
	for _, round := range s.Rounds {
		if runs = append(runs, round.Runs); round.Leader >= 0 {
			shown.Leaders = append(shown.Leaders, html.Trial{Name: s.Tried[round.Leader].Name, After: round.Runs, Mean: round.Estimate, Misses: !round.Meets})
		}
	}
	for i, t := range s.Tried {
		if t.Runs == 0 || t.Round >= len(runs) {
			continue
		}
		trial := html.Trial{Name: t.Name, After: runs[t.Round], Runs: t.Runs, Mean: t.Mean, Finalist: slices.Contains(s.Finalists, i), Misses: t.Unstable}
		for j, c := range r.Limits {
			trial.Misses = trial.Misses || j < len(t.Limited) && c.excess(t.Limited[j]) > 0
		}
		shown.Tried = append(shown.Tried, trial)
	}
	return shown
}
