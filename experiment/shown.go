package experiment

import "slices"

// shownMeasure is a measure as text and pages show it.
type shownMeasure struct {
	Heading
	estimates   []Estimate // one for each scenario
	differences []Difference
}

// shownMeasures returns the measures, after the one that a choice went by if that counted
// unfinished waits. A model may have thousands, so each list is read once.
func (r *Result) shownMeasures() []shownMeasure {
	shown := make([]shownMeasure, len(r.Measures))
	byStatistic, byHeading := map[Statistic][]Estimate{}, map[Heading][]Difference{}
	for _, m := range r.Measures {
		byStatistic[m.Statistic] = slices.Repeat([]Estimate{noEstimate()}, len(r.Scenarios))
	}
	for i, s := range r.Scenarios {
		for _, e := range s.Estimates {
			if estimates := byStatistic[e.Statistic]; estimates != nil {
				estimates[i] = e
			}
		}
	}
	for _, d := range r.Differences {
		byHeading[d.Measure] = append(byHeading[d.Measure], d)
	}
	for i, m := range r.Measures {
		shown[i] = shownMeasure{m, byStatistic[m.Statistic], byHeading[m]}
	}
	if r.Selection == nil || !r.Selection.CountsUnfinished {
		return shown
	}
	counted := shownMeasure{shown[0].Heading, slices.Clone(shown[0].estimates), shown[0].differences}
	counted.Label, shown[0].differences = soFar(counted.Label), nil
	for i, e := range counted.estimates {
		if e.Unfinished != nil {
			counted.estimates[i].Interval = e.Unfinished.Interval
		}
	}
	return slices.Insert(shown, 0, counted)
}
