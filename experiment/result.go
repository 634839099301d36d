package experiment

import (
	"fmt"
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

// Result is all that a study found. It is a plain value, and holds nothing that
// depends on the machine, the number of workers or the time of day.
type Result struct {
	Name, Question string
	Seed           uint64
	TimeUnit       time.Duration
	Epoch          time.Time // zero if the study has no dates
	Until, Warmup  float64
	WarmupFound    bool // by MSER-5
	Batches        int  // if not 0, the intervals come from the batches of one run
	Confidence     float64
	BranchAt       *float64 // if set, the replications share their history up to then
	// From is when the figures begin: at Warmup, unless the model calls ResetStats
	// after that. If it does so at different times, they run up to LatestFrom.
	From, LatestFrom float64
	// To is when they end: at Until, unless the model ends its runs itself. If it
	// does so at different times, they run up to LatestTo. Both are 0 if unknown.
	To, LatestTo float64

	Measures    []Heading // what the scenarios are compared by
	Scenarios   []Summary
	Differences []Difference
	// Comparisons is the number that the confidence of a measure's differences is
	// shared among, by Bonferroni's inequality, so that all hold together.
	Comparisons int
	Precision   *Precision   // nil unless one was asked for
	Selection   *Selection   // nil unless there was a goal, and a choice
	Search      *Search      // nil unless the scenarios are the finalists of one
	Limits      []Compliance // one for each of [Study.SubjectTo]

	PassedOver []Refusal // cells of the sweep that are not among the Scenarios

	Failures []Failure // the first 20; each Summary lists all of its own
	Partial  bool      // some replications are missing; the error of Run says why
	Warnings []string

	paired pairing
}

// Statistic identifies one figure of one component.
type Statistic struct{ Kind, Name, Figure string }

func (s Statistic) String() string { return s.Name + "." + s.Figure }

func (s Statistic) inFull() string { return s.Kind + "." + s.String() }

// Heading is a measure as it was found in the model.
type Heading struct {
	Statistic
	Label string
	Unit  stats.Unit
	Role  stats.Role
}

// Summary is what was found for one scenario.
type Summary struct {
	Scenario
	Reps      int            // replications made, failed ones included
	Failed    []int          // the replications that failed, which no estimate includes
	Unstable  []Growth       // if there is any, no estimate has a half-width
	Estimates []Estimate     // every statistic, in the order of first appearance
	Verdict   report.Verdict // its bottleneck, from all replications together
}

// Estimate is the mean of a statistic over replications. Its N counts those in which
// the statistic had a value: a mean wait has none if nobody came.
type Estimate struct {
	Statistic Statistic
	Unit      stats.Unit
	stats.Interval
	Role   stats.Role
	Detail bool // text leaves it out, as a detail or as a zero that is no news
	// Rough is whether a few replications carry most of the variance, or they are too few
	// for its long tail. The interval is then only a guide, and no precision is claimed.
	Rough bool
	// Unfinished is nil unless the waits that have not ended would change the figure, or
	// the choice counted them.
	Unfinished *Unfinished
}

// Unfinished is what a figure of waits becomes when those that have not ended are
// counted for as long as they had lasted, in the replications where that raises it.
type Unfinished struct {
	Count float64 // how many a replication leaves, on average
	stats.Interval
}

// Growth is a line, or the number of some entities present, that grows without bound.
type Growth struct {
	Kind, Name string
	Rate       float64 // in entities per unit of time
	Line       string  // which of the component's lines, if it is not its own
	Subject    stats.Subject
}

// Difference is a measure in one scenario less the same in another, paired by
// replication. The scenarios are indexes into [Result.Scenarios].
type Difference struct {
	Measure           Heading
	Scenario, Against int
	stats.Interval
	// Narrowing is how many times as wide the interval would be had the scenarios
	// not shared their random numbers.
	Narrowing        float64
	Verdict          Relation // "" if there is no interval
	Negligible       bool     // it lies within the indifference of a choice
	CountsUnfinished bool     // as in [Selection]
}

// Relation is what a [Difference] shows.
type Relation string

// The relations.
const (
	Higher        Relation = "higher"
	Lower         Relation = "lower"
	Same          Relation = "the same" // in every replication
	TooClose      Relation = "too close to tell"
	SeldomDiffers Relation = "too rare to tell"
)

// Precision tells whether the half-widths came down to Target times their means.
type Precision struct {
	Target  float64
	Reached bool
}

// Selection is the outcome of the choice by the first measure. At the study's
// confidence, all that it says holds together.
type Selection struct {
	Goal         Goal
	Verdict      Verdict
	Indifference float64
	Entrants     int        // how many scenarios took part
	Absent       []Absentee // the others
	// Contenders are the entrants that were not shown to be worse than the first of
	// them, which is the choice. They are in the order of their means.
	Contenders []int
	Tied       []int // those of them that are within Indifference of the choice
	// Borderline are the absent that may be better than the choice, but were too close to a
	// limit to tell whether they meet it.
	Borderline []int
	// Decided is whether the choice is the best of the entrants, unless by less than Indifference.
	Decided bool
	// CountsUnfinished is whether it went by [Estimate.Unfinished], because a scenario
	// would otherwise have gained from the waits that it left unfinished.
	CountsUnfinished bool
	Looks            int // how often the study could look at its results, which costs confidence
}

// Verdict is how a choice ended.
type Verdict string

// The verdicts.
const (
	Best        Verdict = "best"        // all others are worse
	Tie         Verdict = "tie"         // all others are worse or tied
	GoodEnough  Verdict = "good_enough" // at the cap, none can be better by Indifference
	TooRare     Verdict = "too_rare"    // some contenders seldom or never differed
	Undecided   Verdict = "undecided"
	OnlyEntrant Verdict = "only_entrant"
	NoEntrant   Verdict = "no_entrant"
	NoneMeets   Verdict = "none_meets" // all that could be judged miss a limit
	NoneShown   Verdict = "none_shown" // none is shown to meet the limits, but some may
)

// Absentee is a scenario that took no part in a choice.
type Absentee struct {
	Scenario int
	Reason   Absence
}

// Absence is why a scenario took no part in a choice.
type Absence string

// The reasons.
const (
	IsUnstable     Absence = "unstable"
	LacksMeasure   Absence = "no_value"   // in half of its replications or more
	LeavesWaitsOut Absence = "unfinished" // the measure is a tally that misses long waits
	MissesLimit    Absence = "misses_limit"
	NotShownToMeet Absence = "too_close_to_limit"
	LimitUnjudged  Absence = "limit_unjudged" // see [Unjudged]
)

// Failure is a replication that ended in an error.
type Failure struct {
	Scenario, Replication int
	Message               string
	Command               string // repeats it alone; set by package cli
}

// Estimate returns the estimate of a statistic that is named as in a [Measure]. If
// the scenario has none of that name, or several, the mean is NaN and N is 0.
func (s Summary) Estimate(statistic string) Estimate {
	var matches []Estimate
	for _, e := range s.Estimates {
		if e.Statistic.String() == statistic || e.Statistic.inFull() == statistic {
			matches = append(matches, e)
		}
	}
	if len(matches) != 1 {
		return noEstimate()
	}
	return matches[0]
}

func noEstimate() Estimate {
	return Estimate{Interval: stats.Interval{Mean: math.NaN(), HalfWidth: math.NaN()}}
}

// ID returns a name-based UUID of the model, the seed, the period and the scenarios.
func (r *Result) ID() uuid.UUID {
	name := fmt.Appendf(nil, "github.com/tocher-sim/tocher/study/%q/%d/%v/%v", r.Name, r.Seed, r.Warmup, r.Until)
	if r.BranchAt != nil {
		name = fmt.Appendf(name, "/branch at %v", *r.BranchAt)
	}
	for _, s := range r.Scenarios {
		name = fmt.Appendf(name, "/%q", spell(s.Settings))
	}
	return uuid.NewSHA1(uuid.NameSpaceURL, name)
}

func (r *Result) tally() (made, failed int) {
	for _, s := range r.Scenarios {
		made, failed = made+s.Reps, failed+len(s.Failed)
	}
	return made, failed
}
