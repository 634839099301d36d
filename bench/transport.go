package main

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// transport is the features whose size is the items on a belt, the places of a layout, or those
// who wait for a tank. The first row is what that many processes cost in the cache alone.
var transport = []feature{
	{"fixed delay", func(sim *proc.Sim, n int, done func()) {
		loop(sim, n, done, func(p *proc.Process) { p.Advance(max(1, float64(p.Ordinal())/float64(n)+1-p.Now())) })
	}},
	{"ride", rides(0)},
	{"ride, stepped", steppedRides},
	{"ride, closing up", rides(0.5, move.Accumulating())},
	{"carry", carries},
	{"tank", crossings},
}

var allFeatures = slices.Concat(features, transport)

var transportSizes = []int{10, 100, 1000, 10_000}

// rides keeps a belt full. Each item stands at the end for a share of the time between two.
func rides(stand float64, opts ...move.ConveyorOption) func(*proc.Sim, int, func()) {
	return func(sim *proc.Sim, n int, done func()) {
		belt := move.NewConveyor(sim, "belt", float64(n), float64(n)/(1-stand), 1, opts...)
		loop(sim, n, done, func(p *proc.Process) {
			if belt.Ride(p); stand > 0 {
				p.Advance(stand / float64(n))
			}
			belt.Leave(p)
		})
	}
}

func steppedRides(sim *proc.Sim, n int, done func()) {
	belt := move.NewConveyor(sim, "belt", float64(n), float64(n), 1)
	var arrive func(*proc.Process)
	ride := func(p *proc.Process) { p.Then(arrive, belt.Riding()) }
	arrive = func(p *proc.Process) {
		belt.Leave(p)
		done()
		ride(p)
	}
	for range n {
		sim.Spawn("entity", ride, proc.Stepped())
	}
}

// carries has 10 loads and 10 vehicles go among 10 of the n places of a square grid, so
// that a route has about √n paths.
func carries(sim *proc.Sim, n int, done func()) {
	const few = 10
	floor, side := move.NewLayout(sim), int(math.Sqrt(float64(n)))
	places := make([]*move.Place, n)
	for i := range places {
		places[i] = floor.Place("place", float64(i%side), float64(i/side))
		if i%side > 0 {
			floor.Path(places[i-1], places[i])
		}
		if i >= side {
			floor.Path(places[i-side], places[i])
		}
	}
	stop := func(p *proc.Process) *move.Place { return places[int(few*p.Stream().Float64())*(n-1)/(few-1)] }
	fleet := move.NewFleet(floor, "fleet", few, float64(side*n)/few, places[0])
	loop(sim, few, done, func(p *proc.Process) { fleet.Carry(p, stop(p), stop(p)) })
}

// crossings has each entity wait for a level of its own, in a tank that fills and drains.
func crossings(sim *proc.Sim, n int, done func()) {
	tank := resource.NewTank(sim, "tank", 1, 0)
	tank.AddRate(1)
	loop(sim, 1, done, func(p *proc.Process) {
		p.Advance(1)
		tank.AddRate(-2 * tank.Rate())
	})
	loop(sim, n, done, func(p *proc.Process) {
		level := 0.9*p.Stream().Float64() + 0.01
		p.Select(tank.Above(level + 0.05))
		done()
		p.Select(tank.Below(level))
	})
}
