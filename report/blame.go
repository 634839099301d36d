package report

import (
	"cmp"

	"github.com/tocher-sim/tocher/stats"
)

// This file follows waiting to its causes. The waiting in each line is blame, which goes to
// those who serve the line. They keep the share that their own work accounts for, and pass
// the rest on to the lines in which they were blocked.
//
// Shares are weighted by strain: how many times as fast as its servers' work the waiting in
// a line grows, which for a queue that is busy a share ρ of the time is about 1/(1-ρ). So a
// machine that is blocked only a tenth of the time, but by one that is never idle, passes
// nearly all on, and rightly: to speed it up would only have it blocked for longer.

const (
	fullStrain        = 100 // of servers that are never idle
	firstStrain       = 10  // the most that counts where blame starts, since a cure saves no more than the whole wait
	supplyStrain      = 5   // the least of a shortage, which is a small difference between supply and demand
	firstSupplyStrain = 3
	unexplainedStrain = 2
)

func strainOf(busy, units float64) float64 {
	if units-busy <= units/fullStrain {
		return fullStrain
	}
	return units / (units - max(0, busy))
}

// weigh returns the line's strain, and gives its steps their weights. A buffer, whose holders
// only wait for what comes next, is under the same strain as that.
func (l *line) weigh() float64 {
	if l.strain >= 0 {
		return cmp.Or(l.strain, unexplainedStrain)
	}
	l.strain = -l.strain
	weights, busy := 0.0, l.own
	for i, s := range l.onward {
		l.onward[i].weight = s.mean * s.to.weigh()
		weights, busy = weights+l.onward[i].weight, busy+s.mean
	}
	l.strain = max(l.strain, ratio(weights, busy))
	return l.strain
}

// spread passes the blame on until it has come to rest. What goes round in a circle is unexplained.
func (q *inquiry) spread() {
	var pending []*line
	total := 0.0
	for _, l := range q.lines {
		blame := l.Waiting
		if l.suspect != nil {
			// Those who were turned away count for as long as they would have been served.
			blame += float64(l.Lost) / float64(max(1, l.Served)) * l.suspect.busy
		}
		if l.Need == stats.Supply {
			blame *= firstSupplyStrain
		} else {
			blame *= min(l.weigh(), firstStrain)
		}
		switch {
		case blame == 0, l.Need == stats.Work, l.Slack && l.Need != stats.Service:
			continue
		case l.Slack:
			l.tentative = blame
		default:
			l.firm = blame
		}
		pending, total = append(pending, l), total+blame
	}
	const rounds, negligible = 1000, 1e-7
	for range rounds {
		var next []*line
		for _, l := range pending {
			if l.firm+l.tentative > negligible*total {
				next = q.pass(l, next, negligible*total)
			}
		}
		pending = next
	}
	for _, l := range q.lines {
		q.unexplained += l.firm + l.tentative
	}
}

// pass hands on l's blame, and appends to next the lines that now have more than least.
func (q *inquiry) pass(l *line, next []*line, least float64) []*line {
	firm, tentative := l.firm, l.tentative
	l.firm, l.tentative = 0, 0
	if l.Slack && l.Need == stats.Supply {
		tentative = 0 // servers are idle because there is little to do
	}
	l.passed += firm + tentative
	sum := l.own
	for _, s := range l.onward {
		sum += s.weight
	}
	kept := firm + tentative
	if sum > 0 {
		kept *= l.own / sum
	}
	if l.suspect == nil {
		q.unexplained += kept
	} else {
		l.suspect.blame += kept
	}
	for _, s := range l.onward {
		before := s.to.firm + s.to.tentative
		s.to.firm += firm * ratio(s.weight, sum)
		s.to.tentative += tentative * ratio(s.weight, sum)
		if before <= least && s.to.firm+s.to.tentative > least {
			next = append(next, s.to)
		}
	}
	return next
}
