package command

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/experiment"
)

// Flags are the standard flags, for a kong parser to embed. A flag that is not
// given leaves the study's setting as it is. One with the tag yields has a name that
// suits a parameter too, and is left out for a model that has such a parameter.
type Flags struct {
	Scenarios string   `group:"Scenarios" yields:"" placeholder:"FILE" help:"A CSV file with a row for each scenario: its name under scenario, and a column for each parameter to set."`
	Scenario  []string `group:"Scenarios" yields:"" sep:"none" placeholder:"NAME" help:"Run only the named scenario. May be repeated."`

	Seed        *uint64 `group:"Runs" placeholder:"N" help:"Seed of all random streams."`
	Until       *Time   `group:"Runs" placeholder:"TIME" help:"End of each run, warm-up included, such as 480, or 8h or 28d if the model has a time unit; inf for a model that stops itself."`
	Warmup      *string `group:"Runs" placeholder:"TIME|auto" help:"Reset the statistics at this time; auto finds it by MSER-5."`
	BranchAt    *Time   `group:"Runs" yields:"" placeholder:"TIME" help:"Give all replications one history up to this time, and their own futures after it."`
	Terminating *bool   `group:"Runs" help:"The period itself is of interest, so give intervals even if a queue keeps growing."`
	Reps        *int    `group:"Runs" placeholder:"N" help:"Replications of each scenario: 100 unless given, or 30 to begin a precision or a choice. 1 prints the report of a single run."`
	Replication *int    `group:"Runs" placeholder:"K" help:"Make replication K alone, counting from 0, and print its report."`
	Batches     *int    `group:"Runs" placeholder:"N" help:"Make one long run, and take intervals from N batches of it."`
	Workers     *int    `group:"Runs" placeholder:"N" help:"Runs at a time; one for each core unless given. Never changes a result."`

	Measure      []string `group:"Answers" placeholder:"NAME.FIGURE" help:"Statistics to compare scenarios by. Precision and choice apply to the first."`
	Precision    *Share   `group:"Answers" placeholder:"5%" help:"Replicate until the interval is within this share of the mean."`
	Best         *string  `group:"Answers" placeholder:"min|max|none" enum:"min,max,none" help:"Replicate until the scenario with the best measure is known."`
	SubjectTo    []string `group:"Answers" sep:"none" placeholder:"'NAME.FIGURE<=X'" help:"A limit on the mean of a statistic, with <=, <, >= or >. Only a scenario that is shown to meet it can be the best. May be repeated; none drops the study's own."`
	SearchRuns   *int     `group:"Answers" placeholder:"N" help:"With --best, search the scenarios in N runs, and then confirm the finalists. Over 1,000 scenarios are always searched, in 300 runs for each parameter unless given."`
	Indifference *float64 `group:"Answers" placeholder:"X" help:"Smallest difference in the measure that matters to the choice: 1% of the best mean by default."`
	Confidence   *Share   `group:"Answers" placeholder:"95%" help:"Confidence of the intervals and of the choice."`
	MaxReps      *int     `group:"Answers" placeholder:"N" help:"Give up on precision or choice after N replications."`

	Format  string `group:"Output" placeholder:"text|json|csv" enum:"text,json,csv" default:"text" help:"Form of the output."`
	All     bool   `group:"Output" help:"In text, add every statistic of every scenario."`
	Trace   string `group:"Output" placeholder:"FILE" help:"Make one run, and write all its events to FILE as JSON lines."`
	Records string `group:"Output" yields:"" placeholder:"DIR" help:"Also write tidy CSV files to DIR: replications.csv, with a row for each run, and the model's own tables."`
	Visits  bool   `group:"Output" yields:"" help:"With --records, add visits.csv, with a row for each visit to a resource."`
	HTML    string `name:"html" group:"Output" placeholder:"FILE" help:"Also write a page with charts, a timeline and playback to FILE."`

	HTMLWindow string `name:"html-window" group:"Output" placeholder:"FROM[..TO]" help:"The period that the page follows event by event, such as 20d or 20d..21d. It starts after the warm-up unless given."`

	Out      *string  `group:"Long studies" placeholder:"DIR" help:"Save replications in DIR as they finish, and make only those that it lacks."`
	ReadOnly bool     `group:"Long studies" xor:"way" help:"Take the replications from --out, whichever build made them, and run nothing."`
	Shard    *Shard   `group:"Long studies" xor:"way" placeholder:"I/N" help:"Do only share I of N, into --out. A run without --shard then prints the result."`
	Slurm    *int     `group:"Long studies" xor:"way" placeholder:"N" help:"Run as a Slurm job array of N tasks, through --out, and print the result."`
	Sbatch   []string `group:"Long studies" sep:"none" placeholder:"OPTION" help:"An option for sbatch, such as partition=short or time=2:00:00. May be repeated."`
}

// Share is a fraction, written as 0.05 or as 5%.
type Share float64

// UnmarshalText reads either form.
func (s *Share) UnmarshalText(text []byte) error {
	number, isPercent := strings.CutSuffix(string(text), "%")
	if isPercent {
		number += "e-2"
	}
	x, err := strconv.ParseFloat(number, 64)
	if err != nil || !(x > 0 && x < 1) {
		return fmt.Errorf("expected a share between 0 and 1, such as 0.05 or 5%%, but got %q", text)
	}
	*s = Share(x)
	return nil
}

// Single reports whether the flags ask for one run and its report.
func (f *Flags) Single() bool {
	return f.Trace != "" || f.Replication != nil || f.Reps != nil && *f.Reps == 1 && !f.asksForStudy()
}

func (f *Flags) asksForStudy() bool {
	return f.Reps != nil && *f.Reps > 1 || f.Batches != nil || f.Precision != nil || f.SearchRuns != nil ||
		f.SubjectTo != nil && f.SubjectTo[0] != "none" || f.Best != nil && *f.Best != "none"
}

// apply returns the study as the flags amend it.
func (f *Flags) apply(s experiment.Study) (_ experiment.Study, err error) {
	if err := f.check(); err != nil {
		return s, err
	}
	// A way of running that is asked for displaces the model's own.
	if f.Batches != nil {
		s.Reps, s.Precision, s.Goal, s.SubjectTo = 0, 0, "", nil
	} else if f.asksForStudy() || f.Reps != nil {
		s.Batches = 0
	}
	if f.Reps != nil {
		s.MaxReps = 0
		if f.Precision == nil && f.Best == nil && f.MaxReps == nil {
			s.MaxReps, s.Precision = *f.Reps, 0
		}
	} else if f.MaxReps != nil {
		s.Reps = min(s.Reps, *f.MaxReps)
	}
	if f.Measure != nil {
		own := s.Measures
		s.Measures = nil
		for _, name := range f.Measure {
			s.Measures = append(s.Measures, experiment.Measure{Statistic: name})
		}
		// The model's goal and indifference were meant for its own measure.
		if len(own) == 0 || len(s.Measures) == 0 || own[0].Statistic != s.Measures[0].Statistic {
			s.Question, s.Goal, s.Indifference = "", "", 0
		}
	}
	if f.Best != nil {
		if goal := experiment.Goal(strings.TrimPrefix(*f.Best, "none")); goal != s.Goal {
			s.Question, s.Goal = "", goal
		}
	}
	if f.SubjectTo != nil {
		if s.SubjectTo, err = parseLimits(f.SubjectTo, s.TimeUnit); err != nil {
			return s, err
		}
		s.Question = "" // it may name the study's own limits, or have had none in mind
	}
	set(&s.SearchRuns, f.SearchRuns)
	s.Records, s.Visits = cmp.Or(f.Records, s.Records), f.Visits || s.Visits
	set(&s.Seed, f.Seed)
	set(&s.Terminating, f.Terminating)
	set(&s.Reps, f.Reps)
	set(&s.MaxReps, f.MaxReps)
	set(&s.Batches, f.Batches)
	set(&s.Workers, f.Workers)
	set(&s.Indifference, f.Indifference)
	set(&s.Precision, (*float64)(f.Precision))
	set(&s.Confidence, (*float64)(f.Confidence))
	switch {
	case f.Best != nil && s.Goal != "" && len(s.Measures) == 0:
		return s, errors.New("--best needs a measure to choose by, such as --measure counter.mean_wait")
	case f.Indifference != nil && s.Goal == "":
		return s, errors.New("--indifference needs --best min or --best max")
	case f.SearchRuns != nil && s.Goal == "":
		return s, errors.New("--search-runs needs --best min or --best max")
	}
	return s, f.applyTimes(&s)
}

func (f *Flags) check() error {
	for _, count := range []struct {
		flag  string
		value *int
	}{{"reps", f.Reps}, {"max-reps", f.MaxReps}, {"batches", f.Batches}, {"workers", f.Workers}, {"search-runs", f.SearchRuns}} {
		if count.value != nil && *count.value < 1 {
			return fmt.Errorf("--%s is %d, and must be at least 1", count.flag, *count.value)
		}
	}
	switch {
	case f.Indifference != nil && !(*f.Indifference > 0):
		return fmt.Errorf("--indifference is %v, and must be above 0", *f.Indifference)
	case f.Shard != nil && f.Records != "":
		return errors.New("--records needs the whole study, which a shard lacks: give it to the last run, without --shard")
	case f.Single() && f.asksForStudy():
		return errors.New("--trace and --replication make one run, so they do not go with --reps, --batches, --precision, --best or --subject-to")
	}
	return nil
}

func set[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
