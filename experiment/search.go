package experiment

import (
	"fmt"
	"slices"
	"strconv"
)

// Search is what a study looked at before it came to its finalists, which are the scenarios
// of the [Result]. Its figures steered the search, and so flatter the scenarios that led.
type Search struct {
	Parameters []Parameter // those that vary
	Size       float64     // how many scenarios there are, valid or not
	Runs       int
	Warmup     float64 // of those runs; finalists find their own
	Rounds     []SearchRound
	Tried      []Tried  // in the order of their first runs
	Finalists  []int    // for each of [Result.Scenarios], its index in Tried
	Failure    *Failure // the first, if any; its Scenario is an index into Tried
}

// Parameter is an axis of a search.
type Parameter struct {
	Name        string
	Values      int
	Named       bool   // its values are not all numbers or durations, and so have no order
	First, Last string // the least and the greatest, unless it is named
}

// SearchRound is where a search stood after a round.
type SearchRound struct {
	Runs     int     // so far
	Leader   int     // the index in [Search.Tried] of the scenario that seemed best, or -1
	Estimate float64 // its measure, judged by its neighbours too
	Meets    bool    // it seemed to meet the limits
}

// Tried is a scenario that a search came to. A finalist may have had no runs in it.
type Tried struct {
	Scenario
	Round        int // the first that had it
	Runs, Failed int
	Unstable     bool
	Mean         float64   // of the first measure, or NaN
	Limited      []float64 // the mean that each limit applies to
}

func (s *Search) tried() int { return len(only(s.Tried, func(t Tried) bool { return t.Runs > 0 })) }

func (s *Search) failed() (n int) {
	if s == nil {
		return 0
	}
	for _, tried := range s.Tried {
		n += tried.Failed
	}
	return n
}

// extent says how much a search looked at.
func (r *Result) extent() string {
	s := r.Search
	if s == nil {
		return ""
	}
	size := strconv.FormatFloat(s.Size, 'f', 0, 64)
	if s.Size >= 1e9 {
		size = fmt.Sprintf("about %.0e", s.Size)
	}
	text := fmt.Sprintf("The search tried %d of %s scenarios, in %s.", s.tried(), size, counted(s.Runs, "run"))
	if len(s.Finalists) == 0 {
		if last := len(s.Rounds) - 1; last >= 0 && s.Rounds[last].Leader >= 0 {
			text += fmt.Sprintf(" It was cut off while %s led, which is not confirmed.", s.Tried[s.Rounds[last].Leader].Name)
		}
		return text
	}
	made, _ := r.tally()
	text += fmt.Sprintf(" Its %s then had %s on fresh random numbers, and the figures come from those alone. "+
		"A scenario that is not among them may be better.", counted(len(s.Finalists), "finalist"), counted(made, "run"))
	if r.Selection == nil || len(r.Selection.Contenders) == 0 {
		return text
	}
	chosen := r.Scenarios[r.Selection.Contenders[0]]
	ends := only(s.Parameters, func(p Parameter) bool {
		return !p.Named && p.Values > 2 && slices.Contains([]string{p.First, p.Last}, chosen.Value(p.Name))
	})
	if len(ends) > 0 {
		text += fmt.Sprintf(" The choice is at an end of the range of %s.", list(ends, func(p Parameter) string { return p.Name }))
	}
	return text
}

type jsonSearch struct {
	Parameters []jsonParameter `json:"parameters"`
	Size       *float64        `json:"size"`
	Runs       int             `json:"runs"`
	Warmup     float64         `json:"warmup"`
	Rounds     []jsonRound     `json:"rounds"`
	Finalists  []int           `json:"finalists"`
	Failure    *jsonFailure    `json:"failure,omitempty"`
	Tried      []jsonTried     `json:"tried"`
}

type jsonParameter struct {
	Name   string `json:"name"`
	Values int    `json:"values"`
	Named  bool   `json:"named"`
	First  string `json:"first"`
	Last   string `json:"last"`
}

type jsonRound struct {
	Runs     int      `json:"runs"`
	Leader   int      `json:"leader"`
	Estimate *float64 `json:"estimate"`
	Meets    bool     `json:"meets"`
}

type jsonTried struct {
	Name       string            `json:"name"`
	Parameters map[string]string `json:"parameters"`
	Round      int               `json:"round"`
	Runs       int               `json:"runs"`
	Failed     int               `json:"failed,omitempty"`
	Unstable   bool              `json:"unstable,omitempty"`
	Mean       *float64          `json:"mean"`
	Limited    []*float64        `json:"limited,omitempty"`
}

func searchJSON(s *Search) *jsonSearch {
	if s == nil {
		return nil
	}
	out := &jsonSearch{nil, orNull(s.Size), s.Runs, s.Warmup, []jsonRound{}, append([]int{}, s.Finalists...), (*jsonFailure)(s.Failure), []jsonTried{}}
	for _, p := range s.Parameters {
		out.Parameters = append(out.Parameters, jsonParameter(p))
	}
	for _, r := range s.Rounds {
		out.Rounds = append(out.Rounds, jsonRound{r.Runs, r.Leader, orNull(r.Estimate), r.Meets})
	}
	for _, t := range s.Tried {
		tried := jsonTried{t.Name, t.byName(), t.Round, t.Runs, t.Failed, t.Unstable, orNull(t.Mean), nil}
		for _, mean := range t.Limited {
			tried.Limited = append(tried.Limited, orNull(mean))
		}
		out.Tried = append(out.Tried, tried)
	}
	return out
}
