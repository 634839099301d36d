package wait_test

import (
	"fmt"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// A Quay has metres of wall. A ship takes its length of them, once the water is deep enough.
type Quay struct {
	*wait.Station
	Wall  *wait.Units
	depth *wait.Gauge
	ships *wait.Line[float64] // each asks for its length, and brings its draught
}

func NewQuay(sim *proc.Sim, name string, metres int, opts ...resource.LineOption) *Quay {
	s := wait.NewStation(sim, "quay", name)
	q := &Quay{Station: s, Wall: s.NewUnits(metres), depth: s.NewGauge()}
	q.ships = wait.NewLine(s, resource.Rules(opts...), wait.Desk[float64]{
		Can: func(r wait.Request[float64]) bool {
			return r.Units() <= q.Wall.Available() && *r.Arg() <= q.depth.Value()
		},
		Give: func(r wait.Request[float64]) { q.Wall.Take(r.Process(), r.Units()) },
	})
	s.Describe(wait.Description{Values: func() []stats.Value {
		return append(s.Values(), stats.Figure("mean_depth", stats.TimeMean, q.depth.Mean()))
	}})
	return q
}

// Moor waits until p can lie at the quay.
func (q *Quay) Moor(p *proc.Process, length int, draught float64) { q.ships.Wait(p, length, draught) }

// Mooring is Moor as a case.
func (q *Quay) Mooring(length int, draught float64) proc.Case { return q.ships.Case(length, draught) }

// Sail gives back p's part of the wall.
func (q *Quay) Sail(p *proc.Process) { q.Wall.Release(p, q.Wall.HeldBy(p)) }

// SetDepth is for the tide. It serves those who can now come in.
func (q *Quay) SetDepth(metres float64) {
	if q.MayChange() {
		q.depth.Set(metres)
		q.Changed()
	}
}

func Example() {
	sim := proc.New()
	defer sim.Close()
	quay, tug := NewQuay(sim, "north", 300), resource.NewFacility(sim, "tug")
	quay.SetDepth(8)
	sim.At(6, func() { quay.SetDepth(12) })
	sim.Spawn("coaster", func(p *proc.Process) {
		quay.Moor(p, 90, 5)
		p.Advance(12)
		quay.Sail(p)
	})
	sim.Source("tanker", random.Times(1, 2), func(p *proc.Process) {
		if p.Select(proc.All(quay.Mooring(200, 11), tug.Seizing()), proc.Timeout(8)) == 1 {
			fmt.Println(p, "goes elsewhere at", p.Now())
			return
		}
		fmt.Println(p, "moors at", p.Now())
		tug.Release(p)
		p.Advance(6)
	})
	if err := sim.Run(); err != nil {
		fmt.Println(err)
	}
	// Output:
	// tanker#1 moors at 6
	// tanker#2 goes elsewhere at 10
}
