package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// This file finds, for each line, who serves it and in which other lines they were blocked.

// A suspect is what can be relieved: the servers of one line or more, or a supply.
type suspect struct {
	members              []*part
	supply               bool
	units, working, busy float64 // busy is working or blocked
	blame                float64
	lines                []*line
	demand               stats.Demand // of all those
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

// isStage reports whether l is a later stage of a service, such as a belt's ride or a vehicle's
// coming. Everyone spends time there, however little the servers have to do.
func (l *line) isStage() bool {
	return l.Name != "" && l.Need == stats.Service && len(l.ServedBy) == 0 && l.of.Units > 0
}

// An exposure is the entities, or the units, that spent the greatest share of their time in a line.
type exposure struct {
	of    *part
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
	blocked     map[*part][]stats.Blockage
	byMembers   map[string]*suspect
	elsewhere   *line   // stands for conditions, and all else that has no record
	unexplained float64 // blame
}

func (e *Evidence) inquire() *inquiry {
	q := &inquiry{Evidence: e, byID: map[lineID]*line{}, blocked: map[*part][]stats.Blockage{}, byMembers: map[string]*suspect{}, elsewhere: &line{of: new(part)}}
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
				l.exposure = exposure{p, min(1, share)}
			}
			// Entities that never end may be servers or controllers, which wait for a reason to act.
			if b.By == (stats.Ref{}) && p.finished > 0 {
				l.Waiting += b.Mean
			}
		}
	}
	for _, l := range q.lines {
		if l.Need == stats.Service {
			q.routeService(l)
		}
	}
	for _, l := range q.lines {
		if l.Need == stats.Supply {
			q.routeSupply(l)
		}
	}
	q.lines = append(q.lines, q.elsewhere)
	q.routeUnexplained()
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

func (e *Evidence) partsOf(refs []stats.Ref) (parts []*part) {
	for _, ref := range refs {
		if p := e.index[ref]; p != nil {
			parts = append(parts, p)
		}
	}
	return parts
}

// blockages returns what p's holders waited for. To wait for an entity's end is to work
// while it works, and to be blocked while it is.
func (q *inquiry) blockages(p *part) []stats.Blockage {
	if all, ok := q.blocked[p]; ok {
		return all
	}
	var all []stats.Blockage
	for _, b := range q.greatest(p.Blocked) {
		awaited := q.index[b.By]
		if awaited == nil || !awaited.entities {
			all = append(all, b)
			continue
		}
		for _, inner := range q.greatest(awaited.Blocked) {
			inner.Mean *= ratio(b.Mean, awaited.Held)
			all = append(all, inner)
		}
	}
	q.blocked[p] = q.greatest(all)
	return q.blocked[p]
}

// greatest keeps the largest few blockages, and adds up the rest as idle or unexplained.
// Otherwise workers who serve thousands of lines would cost the square of that number.
func (q *inquiry) greatest(all []stats.Blockage) []stats.Blockage {
	const few = 32
	if len(all) <= few {
		return all
	}
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b stats.Blockage) int { return cmp.Compare(b.Mean, a.Mean) })
	var idle, unexplained stats.Blockage
	for _, b := range all[few:] {
		if l := q.lineOf(b); l.Slack || l.Need == stats.Work {
			idle = stats.Blockage{By: b.By, Line: b.Line, Mean: idle.Mean + b.Mean, Either: true}
		} else {
			unexplained.Mean += b.Mean
		}
	}
	return append(all[:few:few], idle, unexplained)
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
	if next := q.metered(l); next != nil {
		l.own, l.onward = 0, []step{{next, 1, 1}}
	}
	s := q.accuse(l, []*part{l.of}, true)
	s.units, s.working = l.of.Units, l.of.Held
	if l.strain = supplyStrain; l.Served > 0 {
		l.strain = max(supplyStrain, strainOf(float64(l.Delayed), float64(l.Served)))
	}
}

// metered returns a line whose servers are never idle, and in which those who wait for the
// supply also wait, about as often. More of the supply would only move the crowd there, as
// when a door lets customers in one at a time.
func (q *inquiry) metered(supply *line) *line {
	if supply.Slack || supply.exposure.of == nil {
		return nil
	}
	for _, b := range q.blockages(supply.exposure.of) {
		if l := q.lineOf(b); l.Need == stats.Service && l.suspect.units > 0 && l.suspect.load() >= saturated && 2*l.Served >= supply.Served {
			return l
		}
	}
	return nil
}

// routeUnexplained sends the waits at conditions, signals and the like to the resource that
// is never idle, if there is just one and it serves many. They are then most likely a line
// for it that the model keeps by hand.
func (q *inquiry) routeUnexplained() {
	var only *suspect
	for _, s := range q.suspects {
		if !s.supply && !s.members[0].entities && s.units > 0 && s.load() >= saturated && s.demand.Served >= many {
			if only != nil {
				return
			}
			only = s
		}
	}
	for _, l := range q.lines {
		if only != nil && l.Need == stats.Unexplained {
			l.onward, l.strain = []step{{only.lines[0], 1, 1}}, firstStrain
		}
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
	s.addLine(l)
	return s
}
