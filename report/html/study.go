package html

import (
	"fmt"
	"time"

	"github.com/tocher-sim/tocher/stats"
)

// Study is what replications of some scenarios have found. Package experiment
// makes one from its result.
type Study struct {
	Name       string
	Seed       uint64
	TimeUnit   time.Duration
	Confidence float64
	Findings   []string  // paragraphs, the most important first
	Alerts     []Passage // warnings and failures
	Details    []Passage // the rest of the study's text
	Scenarios  []Scenario
	Ranking    []int // every scenario's index, the best first, if the study makes a choice
	Measures   []Measure
	Limits     []Limit
	Search     *Search // nil unless the scenarios are the finalists of one
	// Recorded names the scenario of the page's run, if it has one, and Command makes that run alone.
	Recorded, Command string
}

// Passage is a paragraph or a table of a study's text.
type Passage struct {
	Text    string     `json:"text,omitempty"`
	Message string     `json:"message,omitempty"` // of a failure
	Command string     `json:"command,omitempty"` // repeats the failure
	Head    []string   `json:"head,omitempty"`
	Rows    [][]string `json:"rows,omitempty"`
}

// Scenario is one point of a sweep.
type Scenario struct {
	Name     string            `json:"name"`
	Settings map[string]string `json:"settings"`
	Reps     int               `json:"runs"` // that did not fail
	Failed   int               `json:"failed"`
	Leads    bool              `json:"leads"`  // it seems the best, whether or not that is decided
	Chosen   bool              `json:"chosen"` // it is decided to be the best, or to tie with it
	Unstable bool              `json:"unstable"`
}

// Measure is a statistic that the scenarios are compared by.
type Measure struct {
	Label     string
	Unit      stats.Unit
	Estimates []stats.Interval // one for each scenario
	Texts     []string         // the same as they are printed, if that says more
	// Differences may be against several scenarios. The page opens on the first of those.
	Differences []Difference
}

// Difference is a measure in one scenario less the same in another, paired by
// replication. Both are indexes into [Study.Scenarios].
type Difference struct {
	Scenario, Against int
	stats.Interval
	Verdict string
}

// Limit is a bound on a mean, and how each scenario stands to it.
type Limit struct {
	Label  string
	Unit   stats.Unit
	Bound  float64
	Checks []Check // one for each scenario
}

// Check is how one scenario stands to a [Limit].
type Check struct {
	stats.Interval
	Text, Verdict string
	Meets         bool
}

// Search is how a search came to its finalists, by the study's first measure.
type Search struct {
	Tried   []Trial
	Leaders []Trial // what seemed best after each round
}

// Trial is a scenario as a search saw it.
type Trial struct {
	Name     string
	After    int // runs of the whole search
	Runs     int // of its own
	Mean     float64
	Misses   bool // it seemed unstable, or to miss a limit
	Finalist bool
}

func (s *Study) check() error {
	known := func(i int) bool { return i >= 0 && i < len(s.Scenarios) }
	for _, m := range s.Measures {
		if len(m.Estimates) != len(s.Scenarios) {
			return fmt.Errorf("measure %q has %d estimates for %d scenarios", m.Label, len(m.Estimates), len(s.Scenarios))
		}
		for _, d := range m.Differences {
			if !known(d.Scenario) || !known(d.Against) {
				return fmt.Errorf("measure %q compares scenarios %d and %d, but there are %d", m.Label, d.Scenario, d.Against, len(s.Scenarios))
			}
		}
	}
	for _, l := range s.Limits {
		if len(l.Checks) != len(s.Scenarios) {
			return fmt.Errorf("limit %q has %d checks for %d scenarios", l.Label, len(l.Checks), len(s.Scenarios))
		}
	}
	for _, i := range s.Ranking {
		if !known(i) || len(s.Ranking) != len(s.Scenarios) {
			return fmt.Errorf("the ranking %v is not one of %d scenarios", s.Ranking, len(s.Scenarios))
		}
	}
	return nil
}
