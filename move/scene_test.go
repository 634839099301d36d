package move_test

import (
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// A scene keeps the latest motion of each thing, as a page does.
type scene struct {
	sim      *proc.Sim
	entities map[*proc.Process]wait.Motion
	vehicles map[int]wait.Motion
}

func newScene(sim *proc.Sim) *scene {
	s := &scene{sim, map[*proc.Process]wait.Motion{}, map[int]wait.Motion{}}
	wait.WatchMotion(sim, func(m wait.Motion) {
		switch {
		case m.Vehicle > 0:
			s.vehicles[m.Vehicle] = m
		case m.Entity != nil && m.Way == nil:
			delete(s.entities, m.Entity)
		case m.Entity != nil:
			s.entities[m.Entity] = m
		}
	})
	return s
}

func (s *scene) entity(p *proc.Process) wait.Point { return s.position(s.entities[p].Way) }

func (s *scene) position(way []wait.Waypoint) wait.Point {
	now := s.sim.Now()
	for i := 1; i < len(way); i++ {
		if a, b := way[i-1], way[i]; now < b.Time {
			share := (now - a.Time) / (b.Time - a.Time)
			return wait.Point{X: a.X + (b.X-a.X)*share, Y: a.Y + (b.Y-a.Y)*share}
		}
	}
	return way[len(way)-1].Point
}

func TestAFloorIsDescribedToAWatcherWhoComesAtAnyTime(t *testing.T) {
	var fingerprints []uint64
	for _, from := range []float64{0, 5, 7} {
		sim := proc.New()
		floor := move.NewLayout(sim)
		a, b, c := floor.Place("a", 0, 0), floor.Place("b", 4, 0), floor.Place("c", 4, 8)
		floor.Path(a, b)
		floor.Path(b, c, move.OneWay(), move.Length(16))
		press := resource.NewFacility(sim, "press")
		c.Put(press)
		belt, fleet := move.NewConveyor(sim, "belt", 16, 1, 1, move.Between(c, a)), move.NewFleet(floor, "truck", 2, 2, a)
		walker := sim.Spawn("walker", func(p *proc.Process) {
			press.Seize(p)
			floor.Walk(p, a, c, 1)
		})
		sim.At(6, press.Break)
		box, load := sim.Spawn("box", belt.Ride), sim.Spawn("load", func(p *proc.Process) { fleet.Carry(p, b, c) })

		runUntil(t, sim, from)
		scene := newScene(sim)
		runUntil(t, sim, 8)
		got := []wait.Point{scene.entity(walker), scene.entity(box), scene.position(scene.vehicles[1].Way), scene.position(scene.vehicles[2].Way)}
		if want := []wait.Point{{X: 4, Y: 1}, {X: 2, Y: 4}, {X: 4, Y: 6}, {}}; !slices.Equal(got, want) || scene.vehicles[1].Entity != load {
			t.Errorf("from %v: got %v with %v, want %v", from, got, scene.vehicles[1].Entity, want)
		}
		layout, corner, top := stats.Ref{Kind: "layout", Name: "layout"}, wait.Point{X: 4}, wait.Point{X: 4, Y: 8}
		if got, want := slices.Collect(wait.Shapes(sim)), []wait.Shape{
			{Of: layout, Form: wait.Landmark, Label: "a"},
			{Of: layout, Form: wait.Landmark, Label: "b", From: corner},
			{Of: layout, Form: wait.Landmark, Label: "c", From: top},
			{Of: layout, Form: wait.Path, To: corner},
			{Of: layout, Form: wait.OneWayPath, From: corner, To: top},
			{Of: stats.Ref{Kind: "facility", Name: "press"}, Form: wait.Spot, From: top},
			{Of: stats.Ref{Kind: "conveyor", Name: "belt"}, Form: wait.Belt, From: top},
		}; !slices.Equal(got, want) {
			t.Errorf("the shapes are %v", got)
		}
		fingerprints = append(fingerprints, sim.Fingerprint())
		sim.Close()
	}
	if len(slices.Compact(fingerprints)) > 1 {
		t.Error("watching changes the run")
	}
}
