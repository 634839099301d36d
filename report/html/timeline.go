package html

import (
	"cmp"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

const maxLanes = 3000

// A timeline follows entities through the window. A note only marks its entity, and the
// kernel is asked about that at the end of the instant. So the window can open at any time.
type timeline struct {
	recorder *Recorder
	lanes    []*lane
	live     map[*kernel.Process]*lane
	marked   []*lane
	services []service
	hops     []hop
	marks    int  // times that it keeps
	crowded  bool // some entity has no lane
	begun    bool
	bonds    []bond // room for bondsOf
}

// A lane is one entity's part.
type lane struct {
	process *kernel.Process // nil once it has ended
	index   int
	name    string
	kind    uint16
	place   uint16 // where it was last served
	spans   []span
	end     float64

	marked, paused  bool
	services, leads []int // those in progress that it gets, and that it gives
	granted         []int // stations of which only Exhibit.HeldBy tells whether it holds them
}

func (l *lane) number() int {
	if l == nil {
		return nowhere
	}
	return l.index
}

type span struct {
	pursuit
	from float64
}

// A service is a bar of the Gantt chart.
type service struct {
	bond
	lane     *lane
	from, to float64 // to is +Inf while it lasts
	over     bool    // it ended in this instant, though another like it may have begun
}

// A hop is an entity's arrival along an arrow of the flow diagram.
type hop struct {
	time float64
	lane *lane
	from uint16
	to   entrance
}

func newTimeline(r *Recorder) timeline {
	return timeline{recorder: r, live: map[*kernel.Process]*lane{}}
}

// isFull reports whether the window should close for want of lanes. If so many entities
// are there at once that no window could have them all, it goes on with those that it has.
func (t *timeline) isFull() bool {
	if t.crowded {
		return len(t.live) == 0
	}
	return len(t.lanes) >= maxLanes-maxLanes/10 && len(t.live) < maxLanes/2
}

// admit returns the lane of a live entity, or nil if there is no room for it.
func (t *timeline) admit(p *kernel.Process) *lane {
	if l := t.live[p]; l != nil {
		return l
	}
	if len(t.lanes) == maxLanes {
		t.crowded = true
		return nil
	}
	e := p.Entity()
	l := &lane{process: p, index: len(t.lanes), name: p.String(), kind: kindOf(e), place: *e.Tag()}
	t.lanes, t.live[p] = append(t.lanes, l), l
	t.marks += 4
	t.mark(l)
	return l
}

func (t *timeline) mark(l *lane) {
	if l != nil && !l.marked {
		l.marked, t.marked = true, append(t.marked, l)
	}
}

func (t *timeline) hear(n *kernel.Note) {
	l := t.live[n.Process]
	if l == nil && n.Action == note.Start {
		l = t.admit(n.Process)
	}
	if l == nil {
		return
	}
	t.mark(l)
	switch i := t.recorder.stationOf(n.Line); n.Action {
	case note.Grant, note.Release:
		for _, j := range l.services {
			// Units end with their release. Any other service ends when the next is granted.
			if s := &t.services[j]; s.station == i && (n.Action == note.Release || s.partner != nil || t.recorder.stations[i].Pool == nil) {
				s.over = true
			}
		}
		if i != nowhere && t.recorder.stations[i].HeldBy != nil && !slices.Contains(l.granted, i) {
			l.granted = append(l.granted, i)
		}
	case note.Pause:
		l.paused = true
	case note.Unpause, note.Advance, note.Resume:
		l.paused = false
	case note.End, note.Killed:
		l.process, l.end = nil, n.Time
		delete(t.live, n.Process)
	}
}

// hop comes when an entity is served, or ends. It arrived when it joined the line.
func (t *timeline) hop(p *kernel.Process, to entrance, now float64) {
	l := t.live[p]
	if l == nil {
		return
	}
	if n := len(l.spans); n > 0 && !to.idle && l.spans[n-1].isInLineAt(to.place) {
		now = l.spans[n-1].from
	}
	t.hops, l.place = append(t.hops, hop{now, l, l.place, to}), to.place
	t.marks += 2
}

func (s span) isInLineAt(place uint16) bool {
	return place != outside && s.station == int(place)-1 && (s.state == waiting || s.state == using)
}

// begin gives lanes to those who were there before the window.
func (t *timeline) begin() {
	r := t.recorder
	var present []*kernel.Entity
	for e := range r.core().Entities() {
		if e.Process().Born() <= r.sim.Now() {
			present = append(present, e)
		}
		if len(present) > maxLanes {
			break
		}
	}
	slices.SortFunc(present, func(a, b *kernel.Entity) int {
		p, q := a.Process(), b.Process()
		return cmp.Or(cmp.Compare(p.Born(), q.Born()), cmp.Compare(kindOf(a), kindOf(b)), cmp.Compare(p.Ordinal(), q.Ordinal()))
	})
	for _, e := range present {
		l := t.admit(e.Process())
		if l == nil {
			return
		}
		for i, s := range r.stations {
			if s.HeldBy != nil && s.HeldBy(e) && !slices.Contains(l.granted, i) {
				l.granted = append(l.granted, i)
			}
		}
	}
}

// look brings the marked lanes up to date. Services come first, since a meeting marks its leader.
func (t *timeline) look(now float64) {
	if !t.begun {
		t.begun = true
		t.begin()
	}
	for i := 0; i < len(t.marked); i++ {
		t.renewServices(t.marked[i], now)
	}
	for _, l := range t.marked {
		t.marks -= len(l.spans)
		if n := len(l.spans); n > 0 && l.spans[n-1].from == now {
			l.spans = l.spans[:n-1]
		}
		if l.marked = false; l.process != nil {
			if n, p := len(l.spans), t.pursuitOf(l); n == 0 || l.spans[n-1].pursuit != p {
				l.spans = append(l.spans, span{p, now})
			}
		}
		t.marks += len(l.spans)
	}
	t.marked = t.marked[:0]
}

func (t *timeline) renewServices(l *lane, now float64) {
	if t.bonds = t.bonds[:0]; l.process != nil {
		t.bonds = t.bondsOf(l, t.bonds)
	}
	l.services = slices.DeleteFunc(l.services, func(i int) bool {
		s := &t.services[i]
		if j := slices.Index(t.bonds, s.bond); j >= 0 && !s.over {
			t.bonds = slices.Delete(t.bonds, j, j+1)
			return false
		}
		if s.to = now; s.partner != nil {
			s.partner.leads = slices.DeleteFunc(s.partner.leads, func(led int) bool { return led == i })
			t.mark(s.partner)
		}
		return true
	})
	for _, b := range t.bonds {
		if b.partner != nil {
			b.partner.leads = append(b.partner.leads, len(t.services))
			t.mark(b.partner)
		}
		l.services, t.services = append(l.services, len(t.services)), append(t.services, service{bond: b, lane: l, from: now, to: math.Inf(1)})
		t.marks += 2
	}
}
