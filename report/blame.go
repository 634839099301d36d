package report

import (
	"cmp"
	"fmt"
	"slices"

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

// A suspect is what can be relieved: the servers of one line or more, or a supply.
type suspect struct {
	members              []*part
	supply               bool
	units, working, busy float64 // busy is working or blocked
	blame                float64
	lines                []*line
}

// A line is a Demand, and where its blame goes.
type line struct {
	stats.Demand
	of       *part
	suspect  *suspect // nil if the waits are unexplained
	own      float64  // the weight of what the suspect keeps
	onward   []step
	strain   float64 // 0 until it is known
	exposure exposure
	// The blame that has yet to be passed on. It is tentative if it began with slack.
	firm, tentative float64
	passed          float64
}

// An exposure is the entities, or the units, that spent the greatest share of their time in a line.
type exposure struct {
	of    string
	share float64
}

// A step is a mean number of a line's servers that were blocked in another.
type step struct {
	to           *line
	mean, weight float64
}

// An inquiry is the lines of a model, and those who may be to blame for them.
type inquiry struct {
	*Evidence
	lines       []*line
	byID        map[lineID]*line
	suspects    []*suspect
	byMembers   map[string]*suspect
	elsewhere   *line   // stands for conditions, and all else that has no record
	unexplained float64 // blame
}

func (e *Evidence) inquire() *inquiry {
	q := &inquiry{Evidence: e, byID: map[lineID]*line{}, byMembers: map[string]*suspect{}, elsewhere: &line{of: new(part)}}
	for _, p := range e.parts {
		for _, d := range p.Lines {
			l := &line{Demand: d, of: p}
			q.lines, q.byID[lineID{p.Ref, d.Name}] = append(q.lines, l), l
		}
	}
	for _, p := range e.parts {
		for _, b := range p.Blocked {
			l := q.lineOf(b)
			if share := ratio(b.Mean, p.Units); share > l.exposure.share {
				l.exposure = exposure{p.Name, min(1, share)}
			}
			// Entities that never end may be servers or controllers, which wait for a reason to act.
			if b.By == (stats.Ref{}) && p.finished > 0 {
				l.Waiting += b.Mean
			}
		}
	}
	for _, l := range q.lines {
		switch l.Need {
		case stats.Service:
			q.routeService(l)
		case stats.Supply:
			q.routeSupply(l)
		}
	}
	q.lines = append(q.lines, q.elsewhere)
	q.spread()
	slices.SortStableFunc(q.suspects, func(a, b *suspect) int { return cmp.Compare(b.blame, a.blame) })
	return q
}

func ratio(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

func (q *inquiry) lineOf(b stats.Blockage) *line {
	return cmp.Or(q.byID[lineID{b.By, b.Line}], q.elsewhere)
}

func (q *inquiry) partsOf(refs []stats.Ref) (parts []*part) {
	for _, ref := range refs {
		if p := q.index[ref]; p != nil {
			parts = append(parts, p)
		}
	}
	return parts
}

// blockages returns what p's holders waited for. To wait for an entity's end is to work
// while it works, and to be blocked while it is.
func (q *inquiry) blockages(p *part) (all []stats.Blockage) {
	for _, b := range p.Blocked {
		awaited := q.index[b.By]
		if awaited == nil || !awaited.entities {
			all = append(all, b)
			continue
		}
		for _, inner := range awaited.Blocked {
			inner.Mean *= ratio(b.Mean, awaited.Held)
			all = append(all, inner)
		}
	}
	return all
}

// idle reports whether a server of l, by waiting as b says, was only waiting for something to do.
func (q *inquiry) idle(server *part, l *line, b stats.Blockage) bool {
	at := q.lineOf(b)
	return server.entities && (at.of == l.of || at.Need == stats.Work || at.Slack && (b.Either || at.Need == stats.Unexplained))
}

func (q *inquiry) routeService(l *line) {
	servers := q.partsOf(l.ServedBy)
	if len(servers) == 0 {
		servers = []*part{l.of}
	}
	var units, busy float64
	for _, p := range servers {
		working := p.Held
		units, busy = units+p.Units, busy+p.Held
		for _, b := range q.blockages(p) {
			switch {
			case b.By == p.Ref:
				continue
			case q.idle(p, l, b):
				busy -= b.Mean
			default:
				l.onward = append(l.onward, step{to: q.lineOf(b), mean: b.Mean})
			}
			working -= b.Mean
		}
		l.own += max(0, working)
	}
	s := q.accuse(l, servers, false)
	s.units, s.working, s.busy = units, l.own, max(s.busy, busy)
	l.strain = -strainOf(busy, units) // negative until those of its steps have been looked at
}

// routeSupply keeps the blame with the supply, but for the time that its suppliers were blocked.
func (q *inquiry) routeSupply(l *line) {
	for _, p := range q.partsOf(l.ServedBy) {
		working := p.Held
		for _, b := range q.blockages(p) {
			if to := q.lineOf(b); to.Need != stats.Unexplained && !q.idle(p, l, b) {
				l.onward = append(l.onward, step{to, b.Mean, b.Mean})
				working -= b.Mean
			}
		}
		l.own += max(0, working)
	}
	s := q.accuse(l, []*part{l.of}, true)
	s.units, s.working = l.of.Units, l.of.Held
	if l.strain = supplyStrain; l.Served > 0 {
		l.strain = max(supplyStrain, strainOf(float64(l.Delayed), float64(l.Served)))
	}
}

func (q *inquiry) accuse(l *line, members []*part, supply bool) *suspect {
	names := []string{fmt.Sprint(supply)}
	for _, p := range members {
		names = append(names, fmt.Sprintf("%q", p.Ref))
	}
	slices.Sort(names)
	key := fmt.Sprint(names)
	s := q.byMembers[key]
	if s == nil {
		s = &suspect{members: members, supply: supply}
		q.suspects, q.byMembers[key] = append(q.suspects, s), s
	}
	l.suspect, s.lines = s, append(s.lines, l)
	return s
}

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
	if l.suspect == nil {
		q.unexplained += firm + tentative
		return next
	}
	sum := l.own
	for _, s := range l.onward {
		sum += s.weight
	}
	if sum == 0 {
		l.suspect.blame += firm + tentative
		return next
	}
	l.suspect.blame += (firm + tentative) * l.own / sum
	for _, s := range l.onward {
		before := s.to.firm + s.to.tentative
		s.to.firm += firm * s.weight / sum
		s.to.tentative += tentative * s.weight / sum
		if before <= least && s.to.firm+s.to.tentative > least {
			next = append(next, s.to)
		}
	}
	return next
}
