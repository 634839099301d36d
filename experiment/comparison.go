package experiment

import (
	"math"

	"github.com/tocher-sim/tocher/experiment/internal/choice"
)

// comparison is the paired differences of one measure, between a base and its rivals.
type comparison struct {
	measure    Heading
	unfinished bool // the values count the waits that have not ended
	base       int
	pairs      []pair
}

type pair struct {
	scenario    int
	differences series
	differing   int // how many are not 0
}

// compare pairs the rows that are kept. Later ones must be added as they come.
func (a *analysis) compare(measure Heading, base int, unfinished bool) *comparison {
	c := &comparison{measure: measure, unfinished: unfinished, base: base}
	for _, s := range a.usable {
		if s != base {
			c.pairs = append(c.pairs, pair{scenario: s})
		}
	}
	for row := range a.ledgers[base].rows {
		a.addRow(c, row)
	}
	return c
}

func (a *analysis) valuesOf(c *comparison, scenario int) *series {
	return a.ledgers[scenario].column(c.measure.Statistic).counting(c.unfinished)
}

func (a *analysis) addRow(c *comparison, row int) {
	base := a.valuesOf(c, c.base).at(row)
	for i := range c.pairs {
		c.pairs[i].add(a.valuesOf(c, c.pairs[i].scenario).at(row)-base, a.Batches)
	}
}

func (p *pair) add(difference float64, batches int) {
	if isNumber(difference) {
		p.differences.add(difference, batches)
		if difference != 0 {
			p.differing++
		}
	}
}

// differences gives each interval the confidence that it is passed.
func (a *analysis) differences(c *comparison, confidence float64) (all []Difference) {
	base := &a.valuesOf(c, c.base).sample
	for _, p := range c.pairs {
		d := c.judge(p, a.Batches > 0, confidence)
		d.Narrowing = math.Hypot(a.valuesOf(c, p.scenario).sample.StdDev(), base.StdDev()) / p.differences.sample.StdDev()
		all = append(all, d)
	}
	return all
}

func (c *comparison) judge(p pair, batched bool, confidence float64) Difference {
	d := Difference{
		Measure: c.measure, Scenario: p.scenario, Against: c.base, CountsUnfinished: c.unfinished,
		Interval: p.differences.interval(batched, confidence),
	}
	switch {
	case math.IsNaN(d.HalfWidth):
	case d.Low() > 0:
		d.Verdict = Higher
	case d.High() < 0:
		d.Verdict = Lower
	case p.differing == 0:
		d.Verdict = Same
	case choice.Seldom(p.differing, d.N):
		d.Verdict = SeldomDiffers
	default:
		d.Verdict = TooClose
	}
	return d
}

// shared returns the confidence that each of n intervals needs for all to hold together,
// by Bonferroni's inequality.
func shared(confidence float64, n int) float64 { return 1 - (1-confidence)/float64(max(1, n)) }
