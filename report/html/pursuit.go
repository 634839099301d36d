package html

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
)

// A state is what an entity is doing. The scripts know the states by number.
type state int

const (
	waiting state = iota
	using         // it works while it holds something, or is being served in a line
	meeting
	evicted // or held up by a breakdown
	idle    // it waits in a line of servers
	alone   // it lets time pass and holds nothing: a trip, a break, or work of its own
)

// nowhere stands for no station, no lane and no service.
const nowhere = -1

// A pursuit is a state and its particulars. Two services in a row are two pursuits.
type pursuit struct {
	state   state
	station int
	partner int // the lane of the other in a meeting
	service int
}

func at(s state, station int) pursuit { return pursuit{s, station, nowhere, nowhere} }

// A bond is a station that serves an entity, and who meets it there.
type bond struct {
	station int
	partner *lane
}

// bondsOf appends what l holds, and where it is met or served in line.
func (t *timeline) bondsOf(l *lane, bonds []bond) []bond {
	r, e := t.recorder, l.process.Entity()
	for h := range e.Holdings() {
		if lines := h.Value.Store.Lines; len(lines) > 0 && h.Value.Claim == nil {
			if i := r.stationOf(lines[0]); i != nowhere && r.stations[i].lends() {
				bonds = append(bonds, bond{station: i})
			}
		}
	}
	for _, i := range l.granted {
		if r.stations[i].HeldBy(e) {
			bonds = append(bonds, bond{station: i})
		}
	}
	for request := range e.Requests() {
		switch i := r.stationOf(request.Value.Line); {
		case i == nowhere:
		case request.Value.Status == kernel.InService:
			bonds = append(bonds, bond{i, t.admit(request.Value.Arg.(*kernel.Process))})
		case request.Value.Status == kernel.InLine && r.entranceOf(request.Value.Line).serves:
			bonds = append(bonds, bond{station: i})
		}
	}
	// A rider both holds a place on a belt and is served in its line.
	slices.SortStableFunc(bonds, func(a, b bond) int { return a.station - b.station })
	return slices.Compact(bonds)
}

// lends reports whether the station's units come back, as those of a stock do not.
func (s *station) lends() bool { return s.Pool == nil || s.Pool.Kind() != pool.Consumable }

// pursuitOf asks the kernel what l is doing. The services must be up to date.
func (t *timeline) pursuitOf(l *lane) pursuit {
	r, e := t.recorder, l.process.Entity()
	if l.paused || e.Paused() {
		for h := range e.Holdings() {
			if h.Value.Claim != nil || h.Value.Frozen {
				return at(evicted, r.stationOf(h.Value.Store.Lines[0]))
			}
		}
		return at(evicted, nowhere)
	}
	if e.Working() {
		return t.workOf(l)
	}
	// Of the cases of one Select, the first line tells most.
	for request := range e.Requests() {
		i, status := r.stationOf(request.Value.Line), request.Value.Status
		served := slices.IndexFunc(l.services, func(s int) bool { return t.services[s].station == i })
		switch {
		case status == kernel.InService && served >= 0:
			return pursuit{meeting, i, t.services[l.services[served]].partner.number(), l.services[served]}
		case status == kernel.InService:
			return at(meeting, i)
		case status != kernel.InLine:
		case r.entranceOf(request.Value.Line).idle:
			return at(idle, i)
		case served >= 0 && r.entranceOf(request.Value.Line).serves:
			return pursuit{using, i, nowhere, l.services[served]}
		default:
			return at(waiting, i)
		}
	}
	return at(waiting, nowhere)
}

// workOf names work by the latest meeting that l leads, or else by what it took last.
func (t *timeline) workOf(l *lane) pursuit {
	if n := len(l.leads); n > 0 {
		s := t.services[l.leads[n-1]]
		return pursuit{meeting, s.station, s.lane.number(), l.leads[n-1]}
	}
	if n := len(l.services); n > 0 {
		return pursuit{using, t.services[l.services[n-1]].station, nowhere, l.services[n-1]}
	}
	return at(alone, nowhere)
}
