package html

import (
	"math"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// A floor follows all that moves on a model's layout, through the window.
type floor struct {
	recorder *Recorder
	unwatch  func() // nil unless it is watching
	stations int    // how many there were when it last looked for shapes
	spots    map[stats.Ref]wait.Point
	belts    map[stats.Ref]bool
	tracks   []*track
	live     map[thing]*track
	marks    int
}

// A thing is a station's vehicle, an entity, or else the station's own level.
type thing struct {
	of      stats.Ref
	vehicle int
	entity  *kernel.Process
}

// A track is one thing's waypoints, those still ahead included. It is hidden from one whose X is NaN.
type track struct {
	thing
	name   string // of the entity
	way    []wait.Waypoint
	onBelt bool
	loads  []load
}

type load struct {
	from float64
	name string
}

// watch starts to follow motion once the model has a shape.
func (f *floor) watch() {
	r := f.recorder
	if f.stations == len(r.stations) {
		return
	}
	f.stations, f.spots, f.belts = len(r.stations), map[stats.Ref]wait.Point{}, map[stats.Ref]bool{}
	hasShapes := false
	for shape := range wait.Shapes(r.sim) {
		if hasShapes = true; shape.Form == wait.Spot {
			f.spots[shape.Of] = shape.From
		} else if shape.Form == wait.Belt {
			f.belts[shape.Of] = true
		}
	}
	if hasShapes && f.unwatch == nil {
		f.live = map[thing]*track{}
		f.unwatch = wait.WatchMotion(r.sim, f.see)
	}
}

func (f *floor) close() {
	if f.unwatch != nil {
		f.unwatch()
		f.unwatch = nil
	}
}

func (f *floor) see(m wait.Motion) {
	key, name := thing{of: m.Of, vehicle: m.Vehicle}, ""
	if m.Entity != nil {
		name = m.Entity.String()
	}
	if m.Entity != nil && m.Vehicle == 0 {
		key = thing{entity: (*kernel.Process)(m.Entity)}
	}
	t := f.live[key]
	if t == nil && (len(m.Way) == 0 || key.entity != nil && !key.entity.Entity().Alive()) {
		return
	} else if t == nil {
		t = &track{thing: key, name: name}
		f.tracks, f.live[key], f.marks = append(f.tracks, t), t, f.marks+4
	}
	now := f.recorder.sim.Now()
	if n := len(t.loads); m.Vehicle > 0 && (n == 0 || t.loads[n-1].name != name) {
		t.loads, f.marks = append(t.loads, load{now, name}), f.marks+2
	}
	t.onBelt = f.belts[m.Of]
	f.replan(t, now, m.Way)
}

// serve hides an entity that ends, or is served at another spot than the one it was brought to.
func (f *floor) serve(p *kernel.Process, place uint16) {
	t, now := f.live[thing{entity: p}], f.recorder.sim.Now()
	if t == nil {
		return
	}
	if place == outside {
		f.replan(t, now, nil)
		delete(f.live, t.thing)
		return
	}
	s, last := f.recorder.stations[place-1], t.way[len(t.way)-1]
	if spot, ok := f.spots[stats.Ref{Kind: s.Kind, Name: s.Name}]; ok && spot != last.Point && last.Time <= now && !t.onBelt {
		f.replan(t, now, nil)
	}
}

// replan replaces what lay ahead of now with a new way, or with none.
func (f *floor) replan(t *track, now float64, way []wait.Waypoint) {
	f.marks -= 2 * len(t.way)
	if n := len(t.way); n > 0 {
		passed := n
		for passed > 0 && t.way[passed-1].Time >= now {
			passed--
		}
		here := wait.Waypoint{Point: t.way[n-1].Point, Time: now}
		if 0 < passed && passed < n {
			here.Point = partWay(t.way[passed-1], t.way[passed], now)
		}
		if t.way = t.way[:passed]; passed > 0 && !math.IsNaN(t.way[passed-1].X) {
			t.extend(here)
		}
	}
	if n := len(t.way); len(way) == 0 && (n == 0 || !math.IsNaN(t.way[n-1].X)) {
		t.way = append(t.way, wait.Waypoint{Point: wait.Point{X: math.NaN(), Y: math.NaN()}, Time: now})
	}
	for _, w := range way {
		t.extend(w)
	}
	f.marks += 2 * len(t.way)
}

// extend drops the last waypoint if the thing passes it with no change of course, as
// items do whenever a belt tells of them anew.
func (t *track) extend(next wait.Waypoint) {
	n := len(t.way)
	if n > 0 && t.way[n-1].Time == next.Time && near(t.way[n-1].Point, next.Point) {
		return
	}
	if n > 1 && t.way[n-2].Time < t.way[n-1].Time && near(partWay(t.way[n-2], next, t.way[n-1].Time), t.way[n-1].Point) {
		t.way = t.way[:n-1]
	}
	t.way = append(t.way, next)
}

func near(a, b wait.Point) bool {
	return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) <= 1e-9*(math.Abs(a.X)+math.Abs(a.Y))
}

func partWay(a, b wait.Waypoint, t float64) wait.Point {
	share := (t - a.Time) / (b.Time - a.Time)
	return wait.Point{X: a.X + share*(b.X-a.X), Y: a.Y + share*(b.Y-a.Y)}
}
