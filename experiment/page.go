package experiment

import (
	"cmp"

	"github.com/tocher-sim/tocher/report/html"
)

// Page returns an HTML page with the findings, the intervals and the differences.
func (r *Result) Page() *html.Page {
	study := &html.Study{Name: r.Name, Seed: r.Seed, TimeUnit: r.TimeUnit, Confidence: r.Confidence, Findings: r.Findings()}
	for i, s := range r.Scenarios {
		scenario := html.Scenario{Name: s.Name, Settings: map[string]string{}, Reps: s.Reps - len(s.Failed), Unstable: len(s.Unstable) > 0}
		scenario.Chosen = r.Selection != nil && r.Selection.Decided && len(r.Selection.Contenders) > 0 && r.Selection.Contenders[0] == i
		for _, setting := range s.Settings {
			scenario.Settings[setting.Name] = setting.Value
		}
		study.Scenarios = append(study.Scenarios, scenario)
	}
	// A model with thousands of names has thousands of measures, so each list is read once.
	estimates := make([]map[Statistic]Estimate, len(r.Scenarios))
	for i, s := range r.Scenarios {
		estimates[i] = s.estimatesOf(r.Measures)
	}
	differences := map[Heading][]html.Difference{}
	for _, d := range r.Differences {
		differences[d.Measure] = append(differences[d.Measure], html.Difference{Scenario: d.Scenario, Against: d.Against, Interval: d.Interval})
	}
	for _, heading := range r.Measures {
		m := html.Measure{Label: cmp.Or(heading.Label, heading.String()), Unit: heading.Unit, Differences: differences[heading]}
		for _, of := range estimates {
			m.Estimates = append(m.Estimates, of[heading.Statistic].Interval)
		}
		study.Measures = append(study.Measures, m)
	}
	return &html.Page{Study: study}
}

// estimatesOf has an entry for each of the measures, even those that s lacks.
func (s Summary) estimatesOf(measures []Heading) map[Statistic]Estimate {
	estimates := make(map[Statistic]Estimate, len(measures))
	for _, m := range measures {
		estimates[m.Statistic] = noEstimate()
	}
	for _, e := range s.Estimates {
		if _, wanted := estimates[e.Statistic]; wanted {
			estimates[e.Statistic] = e
		}
	}
	return estimates
}
