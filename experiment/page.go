package experiment

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/report/html"
)

// Page returns an HTML page with the findings, the intervals and the differences.
func (r *Result) Page() *html.Page {
	study := &html.Study{Name: r.Name, Seed: r.Seed, TimeUnit: r.TimeUnit, Confidence: r.Confidence, Findings: r.Findings()}
	for i, s := range r.Scenarios {
		scenario := html.Scenario{Name: s.Name, Settings: s.byName(), Reps: s.Reps - len(s.Failed), Unstable: len(s.Unstable) > 0}
		scenario.Chosen = r.Selection != nil && r.Selection.Decided && (slices.Index(r.Selection.Contenders, i) == 0 || slices.Contains(r.Selection.Tied, i))
		study.Scenarios = append(study.Scenarios, scenario)
	}
	for _, shown := range r.shownMeasures() {
		m := html.Measure{Label: cmp.Or(shown.Label, shown.String()), Unit: shown.Unit}
		for _, e := range shown.estimates {
			m.Estimates = append(m.Estimates, e.Interval)
		}
		for _, d := range shown.differences {
			m.Differences = append(m.Differences, html.Difference{Scenario: d.Scenario, Against: d.Against, Interval: d.Interval})
		}
		study.Measures = append(study.Measures, m)
	}
	return &html.Page{Study: study}
}
