package html

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// These bound the size of a study's page, which says what it leaves out.
const (
	maxEstimates = 6000 // that are drawn
	maxCells     = 40_000
	maxTrials    = 4000
)

type studyData struct {
	Name       string        `json:"name"`
	Seed       string        `json:"seed"`
	Confidence float64       `json:"confidence"`
	Recorded   string        `json:"recorded"`
	Command    string        `json:"command"`
	Findings   []string      `json:"findings"`
	Alerts     []Passage     `json:"alerts"`
	Details    []Passage     `json:"details"`
	Scenarios  []Scenario    `json:"scenarios"`
	Ranking    []int         `json:"ranking"`
	Measures   []measureData `json:"measures"`
	Limits     []limitData   `json:"limits"`
	Search     *searchData   `json:"search"`

	OmittedMeasures int `json:"omittedMeasures"`
	OmittedTables   int `json:"omittedTables"`
}

type measureData struct {
	Label       string          `json:"label"`
	Unit        string          `json:"unit"`
	Estimates   intervalsData   `json:"estimates"`
	Differences []intervalsData `json:"differences"` // for each baseline
}

// intervalsData is the rows of one chart, by column.
type intervalsData struct {
	Against   int      `json:"against"`
	Scenarios []int    `json:"scenarios"`
	Ranges    numbers  `json:"ranges"` // the low end, the mean and the high end of each
	Texts     []string `json:"texts"`
	Counts    []int    `json:"counts"`
	Verdicts  []string `json:"verdicts"`
}

func (d *intervalsData) add(scenario int, i stats.Interval, scale float64, text, verdict string) {
	d.Scenarios, d.Counts = append(d.Scenarios, scenario), append(d.Counts, i.N)
	d.Texts, d.Verdicts = append(d.Texts, text), append(d.Verdicts, verdict)
	d.Ranges.values = append(d.Ranges.values, scale*i.Low(), scale*i.Mean, scale*i.High())
}

type limitData struct {
	Label  string        `json:"label"`
	Unit   string        `json:"unit"`
	Bound  float64       `json:"bound"`
	Checks intervalsData `json:"checks"`
	Meets  []bool        `json:"meets"`
}

type searchData struct {
	Tried   []trialData `json:"tried"`
	Leaders []trialData `json:"leaders"`
	Omitted int         `json:"omitted"`
}

type trialData struct {
	Name     string  `json:"name"`
	After    int     `json:"after"`
	Runs     int     `json:"runs"`
	Mean     numbers `json:"mean"` // of one
	Misses   bool    `json:"misses,omitzero"`
	Finalist bool    `json:"finalist,omitzero"`
}

func (s *Study) data() *studyData {
	drawn := s.Measures[:min(len(s.Measures), max(1, maxEstimates/max(4, len(s.Scenarios))))]
	d := &studyData{
		Name: s.Name, Seed: strconv.FormatUint(s.Seed, 10), Confidence: s.Confidence, Recorded: s.Recorded, Command: s.Command,
		Findings: append([]string{}, s.Findings...), Alerts: append([]Passage{}, s.Alerts...), Details: []Passage{},
		Scenarios: append([]Scenario{}, s.Scenarios...), Ranking: s.Ranking, Measures: column(drawn, s.measureData),
		Limits: column(s.Limits, s.limitData), Search: s.searchData(), OmittedMeasures: len(s.Measures) - len(drawn),
	}
	cells := 0
	for _, p := range s.Details {
		if cells += len(p.Head) * (1 + len(p.Rows)); p.Head != nil && cells > maxCells {
			d.OmittedTables++
		} else {
			d.Details = append(d.Details, p)
		}
	}
	return d
}

// axis returns the word for a unit, and what its figures are multiplied by.
func (s *Study) axis(unit stats.Unit) (label string, scale float64) {
	switch unit {
	case stats.Time:
		return timeUnit(s.TimeUnit), 1
	case stats.Fraction:
		return "%", 100
	}
	return "", 1
}

func (s *Study) measureData(m Measure) measureData {
	unit, scale := s.axis(m.Unit)
	d := measureData{Label: m.Label, Unit: unit, Differences: []intervalsData{}}
	d.Estimates.Ranges.digits = allDigits
	for i, e := range m.Estimates {
		text := table.PlusMinus(e, m.Unit)
		if i < len(m.Texts) {
			text = m.Texts[i]
		}
		d.Estimates.add(i, e, scale, text, "")
	}
	for _, difference := range m.Differences {
		i := slices.IndexFunc(d.Differences, func(from intervalsData) bool { return from.Against == difference.Against })
		if i < 0 {
			i, d.Differences = len(d.Differences), append(d.Differences, intervalsData{Against: difference.Against, Ranges: numbers{digits: 5}})
			d.Differences[0].Ranges.digits = allDigits
		}
		d.Differences[i].add(difference.Scenario, difference.Interval, scale, table.Signed(difference.Interval, m.Unit), difference.Verdict)
	}
	return d
}

func (s *Study) limitData(l Limit) limitData {
	unit, scale := s.axis(l.Unit)
	d := limitData{Label: l.Label, Unit: unit, Bound: scale * l.Bound, Meets: column(l.Checks, func(c Check) bool { return c.Meets })}
	d.Checks.Ranges.digits = valueDigits
	for i, c := range l.Checks {
		d.Checks.add(i, c.Interval, scale, c.Text, c.Verdict)
	}
	return d
}

func (s *Study) searchData() *searchData {
	if s.Search == nil {
		return nil
	}
	scale := 1.0
	if len(s.Measures) > 0 {
		_, scale = s.axis(s.Measures[0].Unit)
	}
	trial := func(t Trial) trialData {
		return trialData{t.Name, t.After, t.Runs, numbers{[]float64{scale * t.Mean}, valueDigits}, t.Misses, t.Finalist}
	}
	var tried []Trial
	for i, t := range s.Search.Tried {
		if t.Finalist || i%(1+len(s.Search.Tried)/maxTrials) == 0 {
			tried = append(tried, t)
		}
	}
	return &searchData{column(tried, trial), column(s.Search.Leaders, trial), len(s.Search.Tried) - len(tried)}
}

func timeUnit(unit time.Duration) string { return cmp.Or(table.TimeUnit(unit), "time units") }
