package experiment

import (
	"encoding/json"
	"io"
	"time"

	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

// formatVersion is that of the JSON and CSV forms.
const formatVersion = 1

type jsonResult struct {
	Version     int              `json:"version"`
	Study       string           `json:"study"`
	Model       string           `json:"model,omitempty"`
	Seed        uint64           `json:"seed"`
	TimeUnit    string           `json:"time_unit,omitempty"`
	Epoch       string           `json:"epoch,omitempty"`
	Warmup      float64          `json:"warmup"`
	WarmupFound bool             `json:"warmup_found,omitempty"`
	From        float64          `json:"from"`
	LatestFrom  float64          `json:"latest_from"`
	To          float64          `json:"to"`
	LatestTo    float64          `json:"latest_to"`
	Until       float64          `json:"until,omitempty"`
	BranchAt    *float64         `json:"branch_at,omitempty"`
	Batches     int              `json:"batches,omitempty"`
	Confidence  float64          `json:"confidence"`
	Partial     bool             `json:"partial"`
	Findings    []string         `json:"findings"`
	Warnings    []string         `json:"warnings,omitempty"`
	PassedOver  []Refusal        `json:"passed_over,omitempty"`
	Failures    []jsonFailure    `json:"failures,omitempty"`
	Precision   *jsonPrecision   `json:"precision,omitempty"`
	Selection   *jsonSelection   `json:"selection,omitempty"`
	Limits      []jsonLimit      `json:"limits,omitempty"`
	Comparisons int              `json:"comparisons,omitempty"`
	Differences []jsonDifference `json:"differences,omitempty"`
	Scenarios   []jsonScenario   `json:"scenarios"`
	Search      *jsonSearch      `json:"search,omitempty"`
}

type jsonFailure struct {
	Scenario    int    `json:"scenario"`
	Replication int    `json:"replication"`
	Message     string `json:"message"`
	Command     string `json:"command,omitempty"`
}

type jsonPrecision struct {
	Target  float64 `json:"target"`
	Reached bool    `json:"reached"`
}

type jsonSelection struct {
	Goal             Goal           `json:"goal"`
	Verdict          Verdict        `json:"verdict"`
	Indifference     float64        `json:"indifference"`
	Entrants         int            `json:"entrants"`
	Absent           []jsonAbsentee `json:"absent,omitempty"`
	Contenders       []int          `json:"contenders"`
	Tied             []int          `json:"tied,omitempty"`
	Borderline       []int          `json:"borderline,omitempty"`
	Decided          bool           `json:"decided"`
	CountsUnfinished bool           `json:"counts_unfinished,omitempty"`
	Looks            int            `json:"looks"`
}

type jsonAbsentee struct {
	Scenario int     `json:"scenario"`
	Reason   Absence `json:"reason"`
}

func selectionJSON(s *Selection) *jsonSelection {
	if s == nil {
		return nil
	}
	out := &jsonSelection{s.Goal, s.Verdict, s.Indifference, s.Entrants, nil, append([]int{}, s.Contenders...), s.Tied, s.Borderline, s.Decided, s.CountsUnfinished, s.Looks}
	for _, a := range s.Absent {
		out.Absent = append(out.Absent, jsonAbsentee(a))
	}
	return out
}

type jsonScenario struct {
	Name       string            `json:"name"`
	Parameters map[string]string `json:"parameters"`
	Reps       int               `json:"replications"`
	Failed     []int             `json:"failed,omitempty"`
	Unstable   []jsonGrowth      `json:"unstable,omitempty"`
	report.Verdict
	Estimates []jsonEstimate `json:"estimates"`
}

type jsonGrowth struct {
	Kind string  `json:"kind"`
	Name string  `json:"name"`
	Rate float64 `json:"growth_rate"`
	Line string  `json:"line,omitempty"`
}

type jsonEstimate struct {
	Kind      string   `json:"kind"`
	Name      string   `json:"name"`
	Statistic string   `json:"statistic"`
	N         int      `json:"n"`
	Mean      *float64 `json:"mean"`
	HalfWidth *float64 `json:"half_width"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`

	Rough      bool            `json:"rough,omitempty"`
	Unfinished *jsonUnfinished `json:"unfinished,omitempty"`
}

type jsonUnfinished struct {
	Count     float64  `json:"count"`
	Mean      *float64 `json:"mean"`
	HalfWidth *float64 `json:"half_width"`
}

type jsonDifference struct {
	Scenario int `json:"scenario"`
	Against  int `json:"against"`
	jsonEstimate
	Narrowing        *float64 `json:"narrowing"`
	Verdict          Relation `json:"verdict,omitempty"`
	Negligible       bool     `json:"negligible,omitempty"`
	CountsUnfinished bool     `json:"counts_unfinished,omitempty"`
}

func orNull(x float64) *float64 {
	if isNumber(x) {
		return &x
	}
	return nil
}

func estimateJSON(s Statistic, i stats.Interval) jsonEstimate {
	return jsonEstimate{
		Kind: s.Kind, Name: s.Name, Statistic: s.Figure, N: i.N,
		Mean: orNull(i.Mean), HalfWidth: orNull(i.HalfWidth), Low: orNull(i.Low()), High: orNull(i.High()),
	}
}

// WriteJSON writes the whole result in full precision. A missing mean or interval
// is null, and scenarios are referred to by their index.
func (r *Result) WriteJSON(w io.Writer) error {
	out := jsonResult{
		Version: formatVersion, Study: r.ID().String(), Model: r.Name, Seed: r.Seed,
		Warmup: r.Warmup, WarmupFound: r.WarmupFound, Until: r.Until, BranchAt: r.BranchAt, Batches: r.Batches, Confidence: r.Confidence,
		From: r.From, LatestFrom: r.LatestFrom, To: r.To, LatestTo: r.LatestTo,
		Partial: r.Partial, Findings: r.Findings(), Warnings: r.Warnings, PassedOver: r.PassedOver, Comparisons: r.Comparisons,
		Precision: (*jsonPrecision)(r.Precision), Selection: selectionJSON(r.Selection), Limits: limitsJSON(r.Limits),
		Scenarios: []jsonScenario{}, Search: searchJSON(r.Search),
	}
	if !r.Epoch.IsZero() {
		out.Epoch = r.Epoch.Format(time.RFC3339Nano)
	}
	if r.TimeUnit > 0 {
		out.TimeUnit = r.TimeUnit.String()
	}
	for _, f := range r.Failures {
		out.Failures = append(out.Failures, jsonFailure(f))
	}
	for _, d := range r.Differences {
		out.Differences = append(out.Differences,
			jsonDifference{d.Scenario, d.Against, estimateJSON(d.Measure.Statistic, d.Interval), orNull(d.Narrowing), d.Verdict, d.Negligible, d.CountsUnfinished})
	}
	for _, s := range r.Scenarios {
		scenario := jsonScenario{Name: s.Name, Parameters: s.byName(), Reps: s.Reps, Failed: s.Failed, Verdict: s.Verdict, Estimates: []jsonEstimate{}}
		for _, g := range s.Unstable {
			scenario.Unstable = append(scenario.Unstable, jsonGrowth{g.Kind, g.Name, g.Rate, g.Line})
		}
		for _, e := range s.Estimates {
			estimate := estimateJSON(e.Statistic, e.Interval)
			estimate.Rough = e.Rough
			if u := e.Unfinished; u != nil {
				estimate.Unfinished = &jsonUnfinished{u.Count, orNull(u.Mean), orNull(u.HalfWidth)}
			}
			scenario.Estimates = append(scenario.Estimates, estimate)
		}
		out.Scenarios = append(out.Scenarios, scenario)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
