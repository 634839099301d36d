package move

import (
	"errors"
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Layout is places, and the paths between them. A place has room for any number of
// entities and vehicles.
type Layout struct {
	station *wait.Station
	walks   *wait.Line[walk]
	network
}

// Place is a point of a [Layout].
type Place struct {
	layout *Layout
	name   string
	point  wait.Point
	index  int
}

// NewLayout returns a layout with no places.
func NewLayout(sim *proc.Sim) *Layout {
	s := wait.NewStation(sim, "layout", "layout")
	l := &Layout{station: s, network: newNetwork()}
	l.walks = wait.NewLine(s, wait.Rules{Order: wait.FIFO}, wait.Desk[walk]{
		Purpose: "walk", Check: l.checkWalk, Joined: l.setOff, Left: l.halt, Paused: l.pauseChanged,
		Delay: func() float64 { return 0 },
	})
	s.Describe(wait.Description{Values: l.values, Load: func() (none stats.Load) { return none }, Retell: l.retell})
	return l
}

// Place adds a place at the given coordinates.
func (l *Layout) Place(name string, x, y float64) *Place {
	p := &Place{layout: l, name: name, point: wait.Point{X: x, Y: y}, index: l.addPlace()}
	if !isLength(math.Abs(x)) || !isLength(math.Abs(y)) {
		l.station.Misuse("%q is at (%v, %v), and both must be finite", name, x, y)
	}
	l.station.Draw(wait.Shape{Form: wait.Landmark, From: p.point, Label: name})
	return p
}

// Name returns the place's name.
func (p *Place) Name() string { return p.name }

// Put has a page draw resources, tanks or queues at the place. It has no effect on the run.
func (p *Place) Put(things ...proc.Observable) {
	for i, thing := range things {
		var s *wait.Station
		if thing != nil {
			s = wait.StationOf(p.layout.station.Sim(), thing)
		}
		if s == nil {
			p.layout.station.Misuse("thing %d to put at %q is not a named resource of this simulation", i+1, p.name)
			return
		}
		s.Draw(wait.Shape{Form: wait.Spot, From: p.point})
	}
}

// Path joins two places in both directions, by a straight line. Journeys that are under way keep their routes.
func (l *Layout) Path(a, b *Place, opts ...PathOption) {
	if !l.station.MayChange() {
		return
	}
	if err := l.checkPlaces(a, b); err != nil {
		l.station.Misuse("%v", err)
		return
	}
	c := pathConfig{length: math.Hypot(a.point.X-b.point.X, a.point.Y-b.point.Y)}
	configure(&c, opts)
	switch {
	case a == b:
		l.station.Misuse("the path leads from %q to itself", a.name)
	case !isLength(c.length):
		l.station.Misuse("the path from %q to %q has the length %v, which must be finite and at least 0", a.name, b.name, c.length)
	case c.limited && c.limit < 1:
		l.station.Misuse("the path from %q to %q has the limit %d, which must be at least 1", a.name, b.name, c.limit)
	default:
		l.addPath(a, b, c)
	}
}

func (l *Layout) addPath(a, b *Place, c pathConfig) {
	var limit *lane
	drawer, form := l.station, wait.OneWayPath
	if c.limited {
		drawer = wait.NewStation(l.station.Sim(), "path", a.name+"-"+b.name)
		limit = newLane(drawer, c.limit)
	}
	l.addArc(arc{a, b, c.length, limit})
	if !c.oneWay {
		l.addArc(arc{b, a, c.length, limit})
		form = wait.Path
	}
	drawer.Draw(wait.Shape{Form: form, From: a.point, To: b.point})
}

// A lane is the room on a path that has a limit.
type lane struct {
	room *wait.Units
	line *wait.Line[struct{}]
}

func newLane(s *wait.Station, limit int) *lane {
	room := s.NewUnits(limit)
	return &lane{room, wait.NewLine(s, wait.Rules{}, wait.Desk[struct{}]{
		Can:  func(wait.Request[struct{}]) bool { return room.Available() > 0 },
		Give: func(r wait.Request[struct{}]) { room.Take(r.Process(), 1) },
	})}
}

// Distance returns the length of the shortest route, which is infinite if there is none.
func (l *Layout) Distance(from, to *Place) float64 {
	if err := l.checkPlaces(from, to); err != nil {
		l.station.Misuse("%v", err)
		return math.Inf(1)
	}
	return l.toward(to).distanceFrom(from)
}

func (l *Layout) checkPlaces(a, b *Place) error {
	for _, p := range [...]*Place{a, b} {
		if p == nil {
			return errors.New("a place is nil")
		}
		if p.layout != l {
			return fmt.Errorf("the place %q is in another layout", p.name)
		}
	}
	return nil
}

func (l *Layout) checkRoute(from, to *Place) error {
	err := l.checkPlaces(from, to)
	if err == nil && !l.toward(to).leadFrom(from) {
		err = fmt.Errorf("no route leads from %q to %q", from.name, to.name)
		if l.toward(from).leadFrom(to) {
			err = fmt.Errorf("%w: one-way paths lead only the other way", err)
		}
	}
	return err
}

func (l *Layout) values() []stats.Value {
	walks := l.walks.Stats()
	return []stats.Value{
		stats.Figure("places", stats.Setting, len(l.into)),
		stats.Figure("walks", stats.Served, walks.Entries),
		stats.Figure("mean_walk", stats.MeanStay, walks.MeanWait),
		stats.Figure("mean_walking", stats.MeanBusy, walks.MeanQueue),
	}
}
