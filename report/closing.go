package report

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// This file takes the nights out of the evidence. A machine whose part cannot leave at the end
// of a shift is held until the morning. That would make it look mostly idle, and would pass
// its blame to whatever closed, however little that has to do by day.

// hours is what a record says of its closed time. Its figures are summed over the runs.
type hours struct {
	offShift           float64 // a share of the time
	waited, waitedOpen float64 // in its own line, if it follows a calendar
}

func (h *hours) add(rec stats.Record) {
	figure := func(role stats.Role) float64 {
		v, _ := rec.Find(role, "")
		return amount(v.Number)
	}
	h.offShift += figure(stats.TimeOffShift)
	if _, follows := rec.Find(stats.WorkingWait, ""); follows {
		h.waited += figure(stats.MeanWait) * figure(stats.Served)
		h.waitedOpen += figure(stats.WorkingWait) * figure(stats.Served)
	}
}

// byDay returns the evidence less the time for which entities and units were held up by
// something closed, or by something that was held up so in its turn.
func (e *Evidence) byDay() *Evidence {
	if !slices.ContainsFunc(e.parts, func(p *part) bool { return p.offShift > 0 || p.waited > p.waitedOpen }) {
		return e
	}
	// Each round follows the hold-ups one station further back.
	const rounds, settled = 100, 1e-6
	frozen := map[*part]float64{}
	for i, moved := 0, true; moved && i < rounds; i++ {
		moved = false
		for _, p := range e.parts {
			_, sum := e.closedParts(p, frozen)
			share := min(1, ratio(sum, p.Units))
			moved, frozen[p] = moved || math.Abs(share-frozen[p]) > settled, share
		}
	}
	day := &Evidence{runs: e.runs, index: map[stats.Ref]*part{}}
	for _, p := range e.parts {
		open := *p
		open.Blocked = slices.Clone(p.Blocked)
		closed, sum := e.closedParts(p, frozen)
		for i := range closed {
			open.Blocked[i].Mean -= closed[i]
		}
		open.Units, open.Held, open.closed = max(0, p.Units-sum), max(0, p.Held-sum), sum
		open.Lines = slices.Clone(p.Lines)
		for i, d := range p.Lines {
			if d.Name == "" && p.waited > p.waitedOpen {
				open.Lines[i].Waiting *= p.waitedOpen / p.waited
			} else {
				open.Lines[i].Waiting *= 1 - e.meanOfServers(p, d.Name, func(s *part) float64 { return frozen[s] })
			}
		}
		day.parts, day.index[p.Ref] = append(day.parts, &open), &open
	}
	return day
}

// closedParts returns how much of each of p's blockages is owed to a closing. Frozen has the
// share of each part's units that is known to be held up by one.
func (e *Evidence) closedParts(p *part, frozen map[*part]float64) (closed []float64, sum float64) {
	if p.entities && p.finished > 0 {
		return nil, 0
	}
	closed = make([]float64, len(p.Blocked))
	var untimed []int
	for i, b := range p.Blocked {
		switch by := e.index[b.By]; {
		case by == nil || by == p:
		case b.Line == "" && by.waited > by.waitedOpen:
			closed[i] = b.Mean * (1 - by.waitedOpen/by.waited)
			sum += closed[i]
		case slices.ContainsFunc(by.Lines, func(d stats.Demand) bool { return d.Name == b.Line && d.Need == stats.Service }):
			untimed = append(untimed, i)
		}
	}
	// The records do not say which of the other waits fell in closed time, so as many as could
	// are taken to. But p was not held while it was off shift itself, nor twice in one night.
	for _, i := range untimed {
		b := p.Blocked[i]
		shut := e.meanOfServers(e.index[b.By], b.Line, func(s *part) float64 { return e.timeOff(s) + (1-e.timeOff(s))*frozen[s] })
		closed[i] = min(b.Mean, max(0, p.Units*ratio(shut-e.timeOff(p), 1-e.timeOff(p))-sum))
		sum += closed[i]
	}
	return closed, sum
}

// meanOfServers averages a figure over those who serve one of p's lines.
func (e *Evidence) meanOfServers(p *part, line string, figure func(*part) float64) (mean float64) {
	i := slices.IndexFunc(p.Lines, func(d stats.Demand) bool { return d.Name == line })
	if i < 0 || len(p.Lines[i].ServedBy) == 0 {
		return figure(p)
	}
	servers := e.partsOf(p.Lines[i].ServedBy)
	for _, s := range servers {
		mean += figure(s) / float64(len(servers))
	}
	return mean
}

func (e *Evidence) timeOff(p *part) float64 { return p.offShift / float64(e.runs) }

// loadWithNights is the load as the tables have it, in which what is held overnight is in service.
func (s *suspect) loadWithNights() float64 {
	units := s.units
	for _, p := range s.members {
		units += p.closed
	}
	return min(1, ratio(s.working, units))
}

func (s *suspect) isHeldOvernight() bool { return s.loadWithNights() < 0.9*s.load() }

// worked returns the share of all time, open or closed, for which the suspect's units worked.
func (q *inquiry) worked(s *suspect) float64 {
	off := 0.0
	for _, p := range s.members {
		off += q.timeOff(p) / float64(len(s.members))
	}
	return s.loadWithNights() * (1 - off)
}

// rivalsByDay reports whether other may limit the flow while top is open. What has no shifts
// in a plant that has looks lightly loaded, but it works for more hours than top does.
func (q *inquiry) rivalsByDay(top, other *suspect) bool {
	const closes, blocked = 0.9, 0.05
	matters := 5*other.blame > top.blame || other.blame > 0 && top.busy-top.working > blocked*top.units
	return matters && !top.supply && !other.supply && q.worked(top) < closes*top.load() && q.worked(other) > q.worked(top)
}
