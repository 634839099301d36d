package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Study is a model and the question put to it. Only Build or Drive is required.
type Study struct {
	Name     string
	Question string // printed above the answer
	TimeUnit time.Duration
	Epoch    time.Time     // the date of time 0, as in proc.Epoch
	Options  []proc.Option // for every simulation, such as a proc.LiveLimit

	// Build sets a model up in sim, and the study runs it. It is called from many
	// goroutines at once, so the model must keep its state out of shared variables.
	Build func(sim *proc.Sim, scenario Scenario)
	// Drive takes the place of Build for a model that runs itself. It returns the
	// run's figures, such as sim.Records(), from sim's last reset to its present time.
	// The horizon and the warm-up are its own affair. It must return once the
	// simulation is stopped.
	Drive func(sim *proc.Sim, scenario Scenario) ([]stats.Record, error)

	// Inputs are whatever else decides a run, beyond the program itself: the text of a
	// data file, say. A study that is saved goes on only while they stay the same.
	Inputs []Setting
	// Files are the paths of files and folders that the model reads. Their contents
	// count as Inputs, and a study that is saved stops if they change while it runs.
	Files []string

	Sweep []Axis
	// Named are scenarios with names and settings of their own. Each is crossed with the
	// Sweep, whose axes of one value give the settings that a scenario leaves out.
	Named []Scenario
	// Validate, if set, says why a scenario makes no sense. Such a one is passed over.
	Validate func(Scenario) error
	Seed     uint64 // used as it is, 0 included

	// Until is the horizon, warm-up included. With 0, a run goes on until no event is
	// left, and an endless source is refused. With +Inf the model ends the run itself.
	Until      float64
	Warmup     float64 // statistics are reset at this time
	FindWarmup bool    // find Warmup from pilot runs, by MSER-5
	// Terminating says that the period up to Until is itself of interest, as a day
	// in a shop is. Its figures then get intervals even if a queue grows all day.
	Terminating bool
	// BranchAt, if set, gives all replications one history up to that time, as
	// [proc.BranchAt] does. Such a study is a forecast, and so is Terminating.
	BranchAt *float64

	Reps    int // replications of each scenario, at least; 100 by default, or 30 with Precision or Goal
	MaxReps int // where Precision and Goal give up; 10,000 by default, but fewer in a search
	Batches int // if not 0, make one long run and cut it into this many batches

	// Measures are the statistics that scenarios are compared by. Precision and Goal
	// apply to the first. With none, the mean waits, the entities' mean times and
	// the means of the model's own statistics serve, and Precision applies to all.
	Measures     []Measure
	Confidence   float64 // 0.95 by default
	Precision    float64 // run until the half-width is at most this share of the mean
	Goal         Goal    // run until the best scenario is known
	Indifference float64 // the smallest difference that matters; by default 1% of the best mean, unless that is near 0
	SubjectTo    []Limit // only a scenario that is shown to meet them all can be the best
	// SearchRuns is how many runs a search makes before it confirms its finalists; by
	// default 300 for each parameter that varies. See [Study.Searches].
	SearchRuns int

	Workers  int                     // all cores by default; it never changes a result
	Progress func(done, planned int) // called after each replication, on Run's goroutine

	// Records is a folder for tidy CSV files: replications.csv, with a row for each run, and
	// the model's own tables. [Study.Replicate] writes them too, of its one run.
	Records string
	Visits  bool // add visits.csv, with a row for each visit to a resource

	// Out is a folder that replications are saved in as they finish. A later run of
	// the same study, by the same build, makes only those that are missing.
	Out string
	// ReadOnly gives the result of what Out holds, whichever build made it. Nothing
	// is run or written.
	ReadOnly bool
	Cluster  Cluster      // makes the replications in place of this process; needs Out
	Notice   func(string) // is told of damaged files and of measures not yet seen, one call at a time
}

// Measure names a statistic as NAME.FIGURE, such as "counter.mean_wait", or as
// KIND.NAME.FIGURE where components of two kinds share a name.
type Measure struct {
	Statistic string
	Label     string // what to call it in print, such as "cost per hour"
}

// Goal says which scenario is the best. The zero Goal picks none.
type Goal string

// The goals.
const (
	Minimize Goal = "min"
	Maximize Goal = "max"
)

const (
	// Waits are skewed, and with 30 replications of a busy queue a 95% interval
	// covers only 91% of the time.
	defaultReps    = 100
	defaultMaxReps = 10_000
	// A search's finalists are much alike, so telling them apart is seldom worth more than
	// finalistReps. To show that one meets a limit may be.
	finalistReps, limitedFinalistReps = 250, 1000
	// opening is the number of replications in the first round. They are watched
	// for instability.
	opening = 30
	// fewestForPrecision keeps a lucky handful of replications from ending a study.
	fewestForPrecision     = 10
	maxWorkers             = 10_000
	mostReps               = 1_000_000_000
	minBatches, maxBatches = 10, 1000
)

// settled returns the study with its defaults filled in, or what is wrong with it.
func (s Study) settled() (Study, error) {
	if err := cmp.Or(s.check(), s.checkBranch(), s.checkRecords()); err != nil {
		return s, err
	}
	s.Terminating = s.Terminating || s.BranchAt != nil
	s.Confidence = cmp.Or(s.Confidence, 0.95)
	s.Workers = cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	most := defaultMaxReps
	if s.Searches() && len(s.SubjectTo) > 0 {
		most = limitedFinalistReps
	} else if s.Searches() {
		most = finalistReps
	}
	s.MaxReps = cmp.Or(s.MaxReps, max(s.Reps, most))
	if s.Precision > 0 || s.Goal != "" {
		s.Reps = cmp.Or(s.Reps, min(opening, s.MaxReps)) // they decide for themselves how many more
	}
	s.Reps = cmp.Or(s.Reps, min(defaultReps, s.MaxReps))
	if s.Precision > 0 {
		s.Reps = min(max(s.Reps, fewestForPrecision), s.MaxReps)
	}
	if s.Batches > 0 {
		s.Reps, s.MaxReps = 1, 1
	}
	return s, nil
}

func (s Study) check() error {
	for _, n := range []struct {
		what  string
		value float64
	}{
		{"horizon", s.Until}, {"warm-up", s.Warmup}, {"precision", s.Precision}, {"indifference", s.Indifference},
		{"number of replications", float64(s.Reps)}, {"cap on replications", float64(s.MaxReps)},
		{"number of workers", float64(s.Workers)},
	} {
		if !(n.value >= 0) || math.IsInf(n.value, 0) {
			return fmt.Errorf("the %s is %v, and must be finite and not negative", n.what, n.value)
		}
	}
	for _, limit := range s.SubjectTo {
		if err := limit.check(); err != nil {
			return err
		}
	}
	switch {
	case (s.Build == nil) == (s.Drive == nil):
		return errors.New("a study needs either Build or Drive")
	case s.Drive != nil && (s.Warmup > 0 || s.FindWarmup || s.Batches != 0):
		return errors.New("this model runs itself, so it cannot be given a warm-up or batches")
	case s.Until > 0 && s.Warmup >= s.Until && !s.FindWarmup:
		return fmt.Errorf("the warm-up, %v, must end before the horizon, %v", s.Warmup, s.Until)
	case s.Until == 0 && (s.FindWarmup || s.Batches != 0):
		return errors.New("finding a warm-up, or cutting a run into batches, needs a horizon")
	case !(s.Confidence == 0 || s.Confidence >= 0.5 && s.Confidence < 1):
		return fmt.Errorf("the confidence is %v, and must be from 0.5 to below 1, such as 0.95", s.Confidence)
	case s.Workers > maxWorkers:
		return fmt.Errorf("the number of workers is %d, and must be at most %d", s.Workers, maxWorkers)
	case max(s.Reps, s.MaxReps) > mostReps:
		return fmt.Errorf("the number of replications is %d, and must be at most %d", max(s.Reps, s.MaxReps), mostReps)
	case s.SearchRuns < 0 || s.SearchRuns > mostSearchRuns:
		return fmt.Errorf("the number of runs of the search is %d, and must be from 1 to %d", s.SearchRuns, mostSearchRuns)
	case s.Precision >= 1:
		return fmt.Errorf("the precision is %v, and must be a share of the mean below 1, such as 0.05", s.Precision)
	case s.MaxReps > 0 && s.MaxReps < s.Reps:
		return fmt.Errorf("the cap of %d replications is below the %d asked for", s.MaxReps, s.Reps)
	case s.Goal != "" && s.Goal != Minimize && s.Goal != Maximize:
		return fmt.Errorf("the goal is %q, and must be min or max", s.Goal)
	case s.Goal != "" && len(s.Measures) == 0:
		return errors.New("picking the best scenario needs a measure")
	case s.Batches != 0 && (s.Batches < minBatches || s.Batches > maxBatches):
		return fmt.Errorf("the number of batches is %d, and must be from %d to %d", s.Batches, minBatches, maxBatches)
	case s.Out == "" && (s.ReadOnly || s.Cluster != nil):
		return errors.New("reading a saved study, or using a cluster, needs a folder")
	case s.ReadOnly && s.Cluster != nil:
		return errors.New("a study that is only read has no work for a cluster")
	case s.Batches != 0 && (s.Reps > 1 || s.Precision > 0 || s.Goal != "" || len(s.SubjectTo) > 0):
		return errors.New("batches come from one run, so they do not go with replications, a precision, a goal or a limit")
	}
	return nil
}
