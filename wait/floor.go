package wait

import (
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Point is a position on the floor, in the model's unit of length.
type Point struct{ X, Y float64 }

// Form says how a [Shape] is drawn.
type Form uint8

// The forms. The first two are at From alone, and the rest run from there to To.
const (
	Spot       Form = iota // the station itself, such as a machine or a tank
	Landmark               // a named place
	Path                   // a way in both directions
	OneWayPath             //
	Belt                   // a conveyor
)

// Shape is something that stays in one position on the floor.
type Shape struct {
	Of       stats.Ref // the station's record, which Draw fills in
	Form     Form
	From, To Point
	Label    string // a landmark's name
}

// Waypoint is where something is at a time.
type Waypoint struct {
	Point
	Time float64
}

// Motion says where one thing will be, from now until the next Motion of that thing. The
// thing is a Vehicle if that is set, or else the Entity, or else the station's own level.
type Motion struct {
	Of      stats.Ref     // the record of the station that moves it, which Tell fills in
	Vehicle int           // its number in the station, from 1
	Entity  *proc.Process // with a Vehicle, the entity that is on it, if any
	// Way starts now. The thing goes steadily from each waypoint to the next, and stays at the
	// last. For a level, Y is the share that is full. With no Way, the entity is no longer shown.
	Way []Waypoint
}

// Draw adds a shape to the station.
func (s *Station) Draw(shape Shape) {
	shape.Of = stats.Ref{Kind: s.kind, Name: s.name}
	s.shapes = append(s.shapes, shape)
}

// StationOf returns the station of a resource, or nil if that is in none of sim's reports.
func StationOf(sim *proc.Sim, resource proc.Observable) *Station {
	for _, c := range slices.Backward(census.Components((*kernel.Sim)(sim))) { // it has mostly just been made
		if s, ok := c.(*component); ok && s.subject.Is(resource) {
			return (*Station)(s)
		}
	}
	return nil
}

// Watched reports whether anyone wants to be told of motion. Working one out takes time, so ask first.
func (s *Station) Watched() bool { return s.sim.Wants(note.Motions) }

// Tell passes a motion to those who watch.
func (s *Station) Tell(m Motion) {
	m.Of = stats.Ref{Kind: s.kind, Name: s.name}
	s.sim.Tell(note.Motions, kernel.Note{Action: note.Moves, Motion: &m})
}

// Shapes yields the shapes of all the stations that have a name.
func Shapes(sim *proc.Sim) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		for _, c := range census.Components((*kernel.Sim)(sim)) {
			if s, ok := c.(*component); ok && slices.ContainsFunc(s.shapes, func(x Shape) bool { return !yield(x) }) {
				return
			}
		}
	}
}

// WatchMotion has see called with the present motion of everything, and then with each new
// one, until stop is called. A motion may be told twice. See may keep it, and must not
// change the simulation. Watching never changes a run.
func WatchMotion(sim *proc.Sim, see func(Motion)) (stop func()) {
	core := (*kernel.Sim)(sim)
	stop = core.Listen(note.Motions, func(n *kernel.Note) { see(*n.Motion.(*Motion)) })
	for _, c := range census.Components(core) {
		if s, ok := c.(*component); ok && s.description.Retell != nil {
			s.description.Retell()
		}
	}
	return stop
}
