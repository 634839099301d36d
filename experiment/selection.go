package experiment

import (
	"maps"
	"math"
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
	entrants []int // they take part as long as they meet the limits
	absent   []Absentee
	limits   func() []Compliance
}

// pairs is how many comparisons there could be, as the best is not known beforehand.
func (a *analysis) pairs() int { return len(a.usable) * (len(a.usable) - 1) / 2 }

func (a *analysis) newSelector() *selector {
	s := &selector{measure: a.measures[0], looks: a.looks(), ledgers: a.ledgers, limits: a.compliance}
	s.rule = choice.Rule{
		Maximize: a.Goal == Maximize, Indifference: a.Indifference, Whole: s.measure.Unit == stats.Count,
		Confidence: shared(a.Confidence, a.pairs()*len(s.looks)),
	}
	if len(a.limited) > 0 {
		s.rule.Confidence = shared(s.rule.Confidence, 2) // the limits have the other half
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
	choice.Standing      // of the admitted, if there are any
	unfinished      bool // the waits that have not ended were counted

	admitted []int      // those that are shown to meet the limits
	barred   []Absentee // the others
	// hopeful are those that may yet be shown to meet the limits and to be the best.
	hopeful map[int]choice.Status
}

// stand applies the limits, and compares those that meet them.
func (s *selector) stand() (now standing) {
	var admitted, near []int
	var barred []Absentee
	limits := s.limits()
	for _, i := range s.entrants {
		switch finding := overall(limits, i); {
		case finding.admits():
			admitted = append(admitted, i)
		case finding == Misses:
			barred = append(barred, Absentee{i, MissesLimit})
		case finding == Unjudged:
			barred = append(barred, Absentee{i, LimitUnjudged})
		default:
			near, barred = append(near, i), append(barred, Absentee{i, NotShownToMeet})
		}
	}
	if len(admitted) > 0 {
		now = s.judge(admitted)
	}
	now.admitted, now.barred, now.hopeful = admitted, barred, map[int]choice.Status{}
	values := func(i int) choice.Series {
		return s.ledgers[i].column(s.measure.Statistic).counting(now.unfinished).kept
	}
	for _, i := range near {
		status := choice.Open
		if len(admitted) > 0 {
			status = s.rule.Against(values(admitted[now.Leader]), values(i), now.Indifference)
		}
		if !status.Settled() {
			now.hopeful[i] = status
		}
	}
	return now
}

// judge goes by the measure as it is printed, unless that would favour a scenario for
// the waits that it has left unfinished. There must be a scenario.
func (s *selector) judge(scenarios []int) standing {
	var ended, soFar []choice.Series
	censored, lacking := false, false
	for _, i := range scenarios {
		c := s.ledgers[i].column(s.measure.Statistic)
		ended, soFar = append(ended, c.kept), append(soFar, c.counting(true).kept)
		censored, lacking = censored || c.soFar != nil, lacking || 2*c.sample.Count() <= c.rows
	}
	if !censored {
		return standing{Standing: s.rule.Judge(ended)}
	}
	counted := s.rule.Judge(soFar)
	if lacking {
		return standing{Standing: counted, unfinished: true}
	}
	plain := s.rule.Judge(ended)
	for i, status := range plain.Statuses {
		if wins := status == choice.Leading || status == choice.Tied; wins && counted.Statuses[i] == choice.Worse {
			return standing{Standing: counted, unfinished: true}
		}
	}
	return standing{Standing: plain}
}

// next returns the round that the choice needs, which is empty once it is settled or
// given up. Those who have fallen behind the leader in replications go first.
func (s *selector) next() round {
	now := s.stand()
	statuses := maps.Clone(now.hopeful)
	for i, status := range now.Statuses {
		statuses[now.admitted[i]] = status
	}
	var wanting []int
	fewest := math.MaxInt
	for _, i := range slices.Sorted(maps.Keys(statuses)) {
		status, reps := statuses[i], s.ledgers[i].reps
		if status == choice.Leading || !status.Settled() && (status != choice.Unseen || reps < patience) {
			wanting, fewest = append(wanting, i), min(fewest, reps)
		}
	}
	if len(wanting) == 0 || len(wanting) == 1 && len(now.admitted) > 0 {
		return round{} // the leader has no rival
	}
	look, _ := slices.BinarySearch(s.looks, fewest+1)
	if look == len(s.looks) {
		return round{}
	}
	return round{only(wanting, func(i int) bool { return s.ledgers[i].reps == fewest }), fewest, s.looks[look]}
}

// selection is the verdict on all that has been run.
func (s *selector) selection(goal Goal) *Selection {
	now := s.stand()
	sel := &Selection{Goal: goal, Indifference: s.rule.Indifference, Entrants: len(now.admitted), Absent: slices.Concat(s.absent, now.barred), Looks: len(s.looks)}
	sel.Borderline = only(slices.Sorted(maps.Keys(now.hopeful)), func(i int) bool { return now.hopeful[i] != choice.NoBetter })
	if len(now.admitted) == 0 {
		sel.Verdict = NoEntrant
		if len(sel.Borderline) > 0 {
			sel.Verdict = NoneShown
		} else if slices.ContainsFunc(sel.Absent, func(a Absentee) bool { return a.Reason == MissesLimit }) {
			sel.Verdict = NoneMeets
		}
		return sel
	}
	sel.Indifference, sel.CountsUnfinished = now.Indifference, now.unfinished
	var rivals []int
	count := map[choice.Status]int{}
	for i, status := range now.Statuses {
		if status == choice.Tied {
			sel.Tied = append(sel.Tied, now.admitted[i])
		}
		if status != choice.Leading && status != choice.Worse {
			rivals = append(rivals, i)
			count[status]++
		}
	}
	slices.SortStableFunc(rivals, func(i, j int) int { return s.rule.Order(now.Means[i], now.Means[j]) })
	for _, i := range slices.Insert(rivals, 0, now.Leader) {
		sel.Contenders = append(sel.Contenders, now.admitted[i])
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
