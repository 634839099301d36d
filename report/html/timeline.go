package html

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
)

// The timeline follows the first maxLanes entities, until it has maxSpans or has
// read maxNotes. It then stops observing, and the kernel is back on its fast path.
const (
	maxLanes = 1000
	maxSpans = 20_000
	maxNotes = 200_000
)

// A state is what an entity is doing. The scripts know the states by number.
type state int

const (
	waiting state = iota
	working
	meeting
	evicted // or held up by a breakdown
	idle    // a leader with no attendee, or a getter with no item
	running // between two waits; if it lasts, an interpreter is holding the entity
)

// nowhere is the station of a pursuit that has none.
const nowhere = -1

type pursuit struct {
	state   state
	station int
}

type span struct {
	pursuit
	from float64
}

type lane struct {
	index int
	name  string
	spans []span
	end   float64
	ended bool

	own      pursuit
	paused   bool
	pausedAt int
	holds    []int
	leads    int   // the station of the meeting that it leads
	guest    *lane // who attends that
	leader   *lane

	room struct { // so that a short life takes one allocation
		spans [2]span
		holds [1]int
	}
}

type timeline struct {
	recorder  *Recorder
	unobserve func() // nil once it has stopped
	until     float64

	lanes        []*lane
	live         map[*kernel.Process]*lane
	spans, notes int
	crowded      bool // some entity has no lane
	leader       *lane
	meetings     []float64 // each is a time and two lanes
}

func newTimeline(r *Recorder) *timeline {
	t := &timeline{recorder: r, live: map[*kernel.Process]*lane{}}
	t.unobserve = r.core().Listen(kernel.Steps, t.note)
	return t
}

func (t *timeline) stop(now float64) {
	if t.unobserve != nil {
		t.unobserve()
		t.unobserve, t.until = nil, now
	}
}

func (t *timeline) laneOf(n *kernel.Note) *lane {
	p := n.Process
	switch l := t.live[p]; {
	case p == nil || l != nil:
		return l
	case n.Action != kernel.Start && n.Action != kernel.Resume:
		return nil
	case len(t.lanes) == maxLanes:
		t.crowded = true
		return nil
	}
	l := &lane{index: len(t.lanes), name: p.String(), own: pursuit{running, nowhere}, pausedAt: nowhere, leads: nowhere}
	l.spans, l.holds = l.room.spans[:0], l.room.holds[:0]
	t.lanes = append(t.lanes, l)
	t.live[p] = l
	return l
}

func (t *timeline) note(n *kernel.Note) {
	t.recorder.catchUp()
	l := t.laneOf(n)
	if n.Action == kernel.Grant && n.Detail == "lead" {
		t.leader = l // the attendee's grant is the next note of a meeting
	}
	if l != nil {
		t.follow(l, n)
		t.update(l, n.Time)
	}
	if t.notes++; t.notes >= maxNotes || t.spans >= maxSpans || t.crowded && len(t.live) == 0 {
		t.stop(n.Time)
	}
}

func (t *timeline) follow(l *lane, n *kernel.Note) {
	s, at := t.recorder.stationOf(n.Line), nowhere
	if s != nil {
		at = s.index
	}
	switch n.Action {
	case kernel.Advance:
		l.own, l.paused = pursuit{working, nowhere}, false
	case kernel.Wait:
		// Of the cases of one Select, work or else the first tells most.
		if l.own.state == running || l.own.state == meeting && !l.paused {
			t.part(l, n.Time)
			l.own = pursuit{waitingState(s, n), at}
		}
	case kernel.Grant:
		if n.Detail == "attend" {
			t.meet(l, at, n.Time)
		} else if s != nil && s.Pool != nil && s.Pool.Kind() != pool.Consumable && !slices.Contains(l.holds, at) {
			l.holds = append(l.holds, at)
		}
	case kernel.Release:
		if s != nil && (s.Pool.Kind() == pool.Unowned || s.Pool.HeldBy(n.Process.Entity()) <= n.Units) {
			l.holds = slices.DeleteFunc(l.holds, func(held int) bool { return held == at })
		}
	case kernel.Evict:
		l.pausedAt = at
	case kernel.Pause:
		l.paused = true
	case kernel.Unpause:
		l.paused, l.pausedAt = false, nowhere
	case kernel.Resume:
		t.part(l, n.Time)
		l.own, l.paused = pursuit{running, nowhere}, false
	case kernel.End, kernel.Killed:
		t.part(l, n.Time)
		l.end, l.ended = n.Time, true
		delete(t.live, n.Process)
	}
}

func waitingState(s *station, n *kernel.Note) state {
	switch {
	case n.Detail == "lead" || n.Detail == "get":
		return idle
	case s != nil && s.Serves:
		return working
	}
	return waiting
}

func (t *timeline) meet(attendee *lane, at int, now float64) {
	attendee.own, attendee.leader = pursuit{meeting, at}, t.leader
	if leader := t.leader; leader != nil {
		leader.leads, leader.guest = at, attendee
		t.meetings = append(t.meetings, now, float64(leader.index), float64(attendee.index))
		t.spans++
	}
}

// part ends the meeting that l attends, if any.
func (t *timeline) part(l *lane, now float64) {
	if leader := l.leader; leader != nil && leader.guest == l {
		leader.leads, leader.guest = nowhere, nil
		t.update(leader, now)
	}
	l.leader = nil
}

func (l *lane) pursuit() pursuit {
	switch {
	case l.paused:
		return pursuit{evicted, l.pausedAt}
	case l.own.state == running:
		return pursuit{waiting, nowhere}
	case l.own.state == working && l.leads != nowhere:
		return pursuit{meeting, l.leads}
	case l.own == pursuit{working, nowhere} && len(l.holds) > 0:
		return pursuit{working, l.holds[len(l.holds)-1]}
	}
	return l.own
}

// update starts a span if l is doing something new. One that took no time is dropped.
func (t *timeline) update(l *lane, now float64) {
	t.spans -= len(l.spans)
	if n := len(l.spans); n > 0 && l.spans[n-1].from == now {
		l.spans = l.spans[:n-1]
	}
	if n, p := len(l.spans), l.pursuit(); !l.ended && (n == 0 || l.spans[n-1].pursuit != p) {
		l.spans = append(l.spans, span{p, now})
	}
	t.spans += len(l.spans)
}

type timelineData struct {
	Until    float64    `json:"until"`
	Crowded  bool       `json:"crowded"`
	Lanes    []laneData `json:"lanes"`
	Meetings numbers    `json:"meetings"`
}

type laneData struct {
	Name     string  `json:"name"`
	Edges    numbers `json:"edges"` // one more than there are spans
	States   []state `json:"states"`
	Stations []int   `json:"stations"`
}

func (t *timeline) data(now float64) timelineData {
	d := timelineData{Until: now, Crowded: t.crowded, Lanes: make([]laneData, 0, len(t.lanes)), Meetings: numbers{t.meetings, timeDigits}}
	if t.unobserve == nil {
		d.Until = t.until
	}
	for _, l := range t.lanes {
		out := laneData{Name: l.name, States: make([]state, 0, len(l.spans)), Stations: make([]int, 0, len(l.spans))}
		edges := make([]float64, 0, len(l.spans)+1)
		for _, s := range l.spans {
			edges, out.States, out.Stations = append(edges, s.from), append(out.States, s.state), append(out.Stations, s.station)
		}
		end := d.Until
		if l.ended {
			end = l.end
		}
		out.Edges = numbers{append(edges, end), timeDigits}
		d.Lanes = append(d.Lanes, out)
	}
	return d
}
