package experiment

// maxPaired bounds the values that a study with no goal keeps only for a page's sake.
const maxPaired = 1 << 20

// pairing is the measures' values, from which a page compares any two scenarios.
type pairing struct {
	usable   []int
	measures map[Heading]pairedMeasure
}

type pairedMeasure struct {
	unfinished bool
	confidence float64           // that of the result's own differences
	values     map[int][]float64 // by scenario, a row at a time
}

func (a *analysis) keepForPairing() {
	rows := maxPaired / max(1, len(a.usable)*len(a.measures))
	for _, s := range a.usable {
		for _, m := range a.measures {
			c := a.ledgers[s].column(m.Statistic)
			c.keep = max(c.keep, rows)
		}
	}
}

func (a *analysis) pairing(r *Result) pairing {
	if len(r.Differences) == 0 {
		return pairing{}
	}
	p := pairing{a.usable, map[Heading]pairedMeasure{}}
	for i, heading := range a.measures {
		m := pairedMeasure{confidence: shared(a.Confidence, r.Comparisons), values: map[int][]float64{}}
		if i == 0 && r.Selection != nil {
			m.unfinished, m.confidence = r.Selection.CountsUnfinished, a.selector.rule.Confidence
		}
		for _, s := range a.usable {
			m.values[s] = a.ledgers[s].column(heading.Statistic).counting(m.unfinished).kept
		}
		p.measures[heading] = m
	}
	return p
}

// against returns the differences in a measure from any usable scenario.
func (r *Result) against(measure Heading, base int) (all []Difference) {
	m := r.paired.measures[measure]
	c := comparison{measure: measure, unfinished: m.unfinished, base: base}
	for _, s := range r.paired.usable {
		if s == base {
			continue
		}
		p := pair{scenario: s}
		for row := range min(len(m.values[s]), len(m.values[base])) {
			p.add(m.values[s][row]-m.values[base][row], r.Batches)
		}
		all = append(all, c.judge(p, r.Batches > 0, m.confidence))
	}
	return all
}
