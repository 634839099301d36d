package experiment

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/experiment/internal/search"
	"github.com/tocher-sim/tocher/experiment/internal/store"
	"github.com/tocher-sim/tocher/stats"
)

// survey reads the runs of an exploration, for the guide and for the result.
type survey struct {
	study *runner
	headings
	known        []*column // the measures, as some run has had them
	replications int       // how many the rounds have used
	warned       bool      // of a measure that has yet to be seen

	report Search
	index  map[string]int // of each tried scenario, by its name
	// means has for each of them the first measure, and then that of each limit.
	means [][]weighted
}

type weighted struct{ sum, weight float64 }

func newSurvey(study *runner) survey {
	return survey{study: study, index: map[string]int{}, report: Search{Parameters: study.space.parameters(), Size: study.space.size()}}
}

// find returns the index of a point among the tried, which it joins if need be.
func (s *survey) find(point []int) int {
	scenario := s.study.space.scenario(point)
	i, ok := s.index[scenario.Name]
	if !ok {
		i, s.index[scenario.Name] = len(s.means), len(s.means)
		s.report.Tried = append(s.report.Tried, Tried{Scenario: scenario, Round: len(s.report.Rounds)})
		s.means = append(s.means, make([]weighted, 1+len(s.study.SubjectTo)))
	}
	return i
}

// note counts a run.
func (s *survey) note(point []int, replication int, out outcome) {
	i := s.find(point)
	tried := &s.report.Tried[i]
	s.report.Runs++
	tried.Runs++
	if out.Failure != "" {
		if tried.Failed++; s.report.Failure == nil {
			s.report.Failure = &Failure{Scenario: i, Replication: replication, Message: out.Failure}
		}
	}
}

// toCost makes less better, and undoes that too.
func (s *survey) toCost(x float64) float64 {
	if s.study.Goal == Maximize {
		return -x
	}
	return x
}

// read returns what a round showed at each point. That is nil until some run has had each measure.
func (s *survey) read(step store.Step, ledgers []*ledger) (outcomes []search.Outcome, err error) {
	s.replications = step.End
	if len(s.measures) == 0 {
		if err := s.identify(ledgers); err != nil || len(s.measures) == 0 {
			return nil, err
		}
	}
	for p, l := range ledgers {
		i := s.find(step.Points[p])
		l.expect(s.known)
		l.findCensored()
		tried := &s.report.Tried[i]
		tried.Unstable = tried.Unstable || !s.study.Terminating && len(l.overloaded()) > 0
		outcome := search.Outcome{Useless: tried.Unstable || len(l.failed) == l.reps}
		figure := func(n int, measure Heading, lowerIsBetter bool) float64 {
			// Waits that have not ended count, or the search would seek out those who leave them.
			column := l.column(measure.Statistic)
			sample := &column.counting(lowerIsBetter).sample
			if sample.Count() == 0 || lowerIsBetter && l.missedBy(column, 1) != nil {
				outcome.Useless = true
			}
			s.means[i][n].add(sample)
			return sample.Mean()
		}
		outcome.Cost = s.toCost(figure(0, s.measures[0], s.study.Goal == Minimize))
		for n, limit := range s.study.SubjectTo {
			outcome.Excesses = append(outcome.Excesses, limit.excess(figure(1+n, s.limited[n], limit.isUpper())))
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func (w *weighted) add(sample *stats.Sample) {
	if n := float64(sample.Count()); n > 0 {
		w.sum, w.weight = w.sum+n*sample.Mean(), w.weight+n
	}
}

// identify looks for the measures that the search goes by. It leaves them unset if one may be rare.
func (s *survey) identify(ledgers []*ledger) error {
	for _, l := range ledgers {
		l.expect(s.known)
	}
	all, err := s.study.findMeasures(ledgers)
	if err != nil && !mayBeRare(err) {
		return err
	}
	s.known = nil
	for _, m := range all.measures {
		i := slices.IndexFunc(ledgers, func(l *ledger) bool { return l.index[m.Statistic] != nil })
		s.known = append(s.known, ledgers[i].index[m.Statistic])
	}
	guiding := Study{Measures: s.study.Measures[:1], SubjectTo: s.study.SubjectTo}
	found, err := guiding.findMeasures(ledgers)
	switch {
	case err == nil:
		s.headings = found
	case s.report.Runs >= min(patience, s.study.SearchRuns):
		return neverSeen(err, s.report.Runs)
	case !s.warned:
		s.warned = true
		s.study.noticeUnseen(err)
	}
	return nil
}

// endRound notes where the search stood after a round, which the next step tells.
func (s *survey) endRound(next store.Step) {
	round := SearchRound{Runs: s.report.Runs, Leader: -1, Estimate: math.NaN()}
	if len(next.Leader) > 0 {
		round.Leader, round.Estimate, round.Meets = s.find(next.Leader), next.Estimate, next.Meets
	}
	s.report.Rounds = append(s.report.Rounds, round)
}

func (s *survey) finish(finalists [][]int) *Search {
	for _, point := range finalists {
		s.report.Finalists = append(s.report.Finalists, s.find(point))
	}
	for i, figures := range s.means {
		var means []float64
		for _, figure := range figures {
			means = append(means, figure.sum/figure.weight)
		}
		s.report.Tried[i].Mean, s.report.Tried[i].Limited = means[0], means[1:]
	}
	return new(s.report)
}
