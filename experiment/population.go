package experiment

import (
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// overloaded returns the places at which a backlog grows without bound.
func (l *ledger) overloaded() []Growth {
	return slices.DeleteFunc(l.trend.unstable(), func(g Growth) bool { return g.Subject == stats.Entities && l.isFilling(g) })
}

// isFilling reports whether entities grow in number only because their lives are long. They are
// a backlog if waiting accounts for much of the growth, or if they are like callers who try
// again later: something is never idle, and yet a fair share of them finish.
func (l *ledger) isFilling(g Growth) bool {
	const much, neverIdle, fair = 1.0 / 3, 0.9, 0.15
	at := place{g.Kind, g.Name, g.Line, g.Subject}
	waiting := l.figure(at, stats.MeanBacklog).sample.Mean() - l.working[at]/float64(l.rows-len(l.failed))
	from, to := (l.from.earliest+l.from.latest)/2, (l.to.earliest+l.to.latest)/2
	// What grows steadily from time 0 has its mean size in the middle of the period.
	if !(waiting < much*g.Rate*(from+to)/2) {
		return false
	}
	finished := l.figure(at, stats.Served).sample.Mean() * float64(l.rows) / float64(l.reps)
	return finished < fair*(finished+g.Rate*(to-from)) ||
		!slices.ContainsFunc(l.columns, func(c *column) bool { return c.figure.Role == stats.Utilization && c.sample.Mean() > neverIdle })
}
