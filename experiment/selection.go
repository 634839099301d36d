package experiment

import (
	"slices"

	"github.com/tocher-sim/tocher/experiment/internal/choice"
	"github.com/tocher-sim/tocher/stats"
)

// patience is the number of replications after which a choice gives up on an event
// that none of its contenders has had.
const patience = 1000

// selector puts a study's scenarios to package choice, and plans the rounds that it needs.
type selector struct {
	rule     choice.Rule
	measure  Heading
	looks    []int // the numbers of replications at which it judges
	ledgers  []*ledger
	entrants []int
	absent   []Absentee
}

// pairs is how many comparisons there could be, as the best is not known beforehand.
func (a *analysis) pairs() int { return len(a.usable) * (len(a.usable) - 1) / 2 }

func (a *analysis) newSelector() *selector {
	s := &selector{measure: a.measures[0], looks: choice.Looks(a.Reps, a.MaxReps), ledgers: a.ledgers}
	s.rule = choice.Rule{
		Maximize: a.Goal == Maximize, Indifference: a.Indifference, Whole: s.measure.Unit == stats.Count,
		Confidence: shared(a.Confidence, a.pairs()*len(s.looks)),
	}
	reasons := make([]Absence, len(a.ledgers))
	for i, l := range a.ledgers {
		l.findCensored()
		switch c := l.column(s.measure.Statistic); {
		case len(l.unstable) > 0:
			reasons[i] = IsUnstable
		case !l.usable() || 2*c.counting(true).sample.Count() <= l.rows:
			reasons[i] = LacksMeasure
		case a.Goal == Minimize && l.missedBy(c, 1) != nil:
			reasons[i] = LeavesWaitsOut
		}
	}
	// If every scenario leaves waits out, none is singled out for it. Each gets a warning.
	someWhole := slices.Contains(reasons, "")
	for i, reason := range reasons {
		if reason == "" || reason == LeavesWaitsOut && !someWhole {
			s.entrants = append(s.entrants, i)
		} else {
			s.absent = append(s.absent, Absentee{i, reason})
		}
	}
	return s
}

// standing is how the entrants stand after all that has been run.
type standing struct {
	choice.Standing
	unfinished bool // the waits that have not ended were counted
}

// judge goes by the measure as it is printed, unless that would favour a scenario for
// the waits that it has left unfinished. There must be an entrant.
func (s *selector) judge() standing {
	var ended, soFar []choice.Series
	censored, lacking := false, false
	for _, i := range s.entrants {
		c := s.ledgers[i].column(s.measure.Statistic)
		ended, soFar = append(ended, c.kept), append(soFar, c.counting(true).kept)
		censored, lacking = censored || c.soFar != nil, lacking || 2*c.sample.Count() <= c.rows
	}
	if !censored {
		return standing{Standing: s.rule.Judge(ended)}
	}
	counted := s.rule.Judge(soFar)
	if lacking {
		return standing{counted, true}
	}
	plain := s.rule.Judge(ended)
	for i, status := range plain.Statuses {
		if wins := status == choice.Leading || status == choice.Tied; wins && counted.Statuses[i] == choice.Worse {
			return standing{counted, true}
		}
	}
	return standing{Standing: plain}
}

// next returns the round that the choice needs, which is empty once it is settled or
// given up. Those who have fallen behind the leader in replications go first.
func (s *selector) next() round {
	if len(s.entrants) < 2 {
		return round{}
	}
	now := s.judge()
	leader := s.entrants[now.Leader]
	most := s.ledgers[leader].reps
	var wanting []int
	fewest := most
	for i, status := range now.Statuses {
		reps := s.ledgers[s.entrants[i]].reps
		if !status.Settled() && (status != choice.Unseen || reps < patience) {
			wanting, fewest = append(wanting, s.entrants[i]), min(fewest, reps)
		}
	}
	look, _ := slices.BinarySearch(s.looks, fewest+1)
	if len(wanting) == 0 || look == len(s.looks) {
		return round{}
	}
	due := only(append(wanting, leader), func(i int) bool { return s.ledgers[i].reps == fewest })
	slices.Sort(due)
	return round{due, fewest, s.looks[look]}
}

// selection is the verdict on all that has been run.
func (s *selector) selection(goal Goal) *Selection {
	sel := &Selection{Goal: goal, Indifference: s.rule.Indifference, Entrants: len(s.entrants), Absent: s.absent, Looks: len(s.looks), Verdict: NoEntrant}
	if len(s.entrants) == 0 {
		return sel
	}
	now := s.judge()
	sel.Indifference, sel.CountsUnfinished = now.Indifference, now.unfinished
	var rivals []int
	count := map[choice.Status]int{}
	for i, status := range now.Statuses {
		if status == choice.Tied {
			sel.Tied = append(sel.Tied, s.entrants[i])
		}
		if status != choice.Leading && status != choice.Worse {
			rivals = append(rivals, i)
			count[status]++
		}
	}
	slices.SortStableFunc(rivals, func(i, j int) int { return s.rule.Order(now.Means[i], now.Means[j]) })
	for _, i := range slices.Insert(rivals, 0, now.Leader) {
		sel.Contenders = append(sel.Contenders, s.entrants[i])
	}
	switch {
	case len(s.entrants) == 1:
		sel.Verdict = OnlyEntrant
	case count[choice.Open] > 0:
		sel.Verdict = Undecided
	case count[choice.Rare]+count[choice.Unseen] > 0:
		sel.Verdict = TooRare
	case count[choice.NoBetter] > 0:
		sel.Verdict = GoodEnough
	case count[choice.Tied] > 0:
		sel.Verdict = Tie
	default:
		sel.Verdict = Best
	}
	sel.Decided = sel.Verdict != Undecided && sel.Verdict != TooRare
	return sel
}
