package html

import (
	"slices"

	"github.com/tocher-sim/tocher/wait"
)

const maxShapes = 5000

type floorData struct {
	Shapes  []shapeData `json:"shapes"`
	Omitted int         `json:"omitted"` // shapes
	Tracks  []trackData `json:"tracks"`
}

type shapeData struct {
	ID    []byte  `json:"id"`
	Form  string  `json:"form"`
	Ends  numbers `json:"ends"` // x and y of each
	Label string  `json:"label,omitempty"`
}

type trackData struct {
	ID        []byte   `json:"id,omitempty"` // of the station, for a vehicle or a level
	Vehicle   int      `json:"vehicle,omitempty"`
	Name      string   `json:"name,omitempty"` // of an entity
	Times     numbers  `json:"times"`
	X         numbers  `json:"x"`
	Y         numbers  `json:"y"`
	LoadTimes numbers  `json:"loadTimes,omitzero"`
	Loads     []string `json:"loads,omitempty"`
}

var formWords = map[wait.Form]string{wait.Spot: "spot", wait.Landmark: "landmark", wait.Path: "path", wait.OneWayPath: "oneWay", wait.Belt: "belt"}

// data returns nil for a model with no layout.
func (f *floor) data(window period) *floorData {
	shapes, digits := slices.Collect(wait.Shapes(f.recorder.sim)), window.digits()
	if len(shapes) == 0 {
		return nil
	}
	return &floorData{
		Omitted: max(0, len(shapes)-maxShapes),
		Shapes: column(shapes[:min(len(shapes), maxShapes)], func(s wait.Shape) shapeData {
			return shapeData{identity(s.Of.Kind, s.Of.Name), formWords[s.Form], numbers{[]float64{s.From.X, s.From.Y, s.To.X, s.To.Y}, valueDigits}, s.Label}
		}),
		Tracks: column(f.tracks, func(t *track) trackData { return t.data(digits) }),
	}
}

func (t *track) data(digits int) trackData {
	d := trackData{
		Vehicle: t.vehicle, Times: numbers{column(t.way, func(w wait.Waypoint) float64 { return w.Time }), digits},
		X: numbers{column(t.way, func(w wait.Waypoint) float64 { return w.X }), valueDigits},
		Y: numbers{column(t.way, func(w wait.Waypoint) float64 { return w.Y }), valueDigits},
	}
	if t.entity != nil {
		d.Name = t.name
		return d
	}
	d.ID = identity(t.of.Kind, t.of.Name)
	if t.vehicle > 0 {
		d.LoadTimes, d.Loads = numbers{column(t.loads, func(l load) float64 { return l.from }), digits}, column(t.loads, func(l load) string { return l.name })
	}
	return d
}
