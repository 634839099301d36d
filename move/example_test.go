package move_test

import (
	"fmt"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func ExampleConveyor() {
	sim := proc.New()
	defer sim.Close()
	press, oven := resource.NewFacility(sim, "press"), resource.NewFacility(sim, "oven")
	belt := move.NewConveyor(sim, "belt", 4, 1, 2, move.Accumulating())
	for range 5 {
		sim.Spawn("part", func(p *proc.Process) {
			press.Seize(p)
			p.Advance(1)
			belt.Board(p) // the press is blocked until there is room
			press.Release(p)
			belt.Ride(p)
			oven.Seize(p) // the part stands at the end until the oven is free
			belt.Leave(p)
			p.Advance(5)
			oven.Release(p)
			fmt.Println(p, "is done at", p.Now())
		})
	}
	if err := sim.Run(); err != nil {
		fmt.Println(err)
	}
	// Output:
	// part#1 is done at 10
	// part#2 is done at 15
	// part#3 is done at 20
	// part#4 is done at 25
	// part#5 is done at 30
}

func ExampleFleet() {
	sim := proc.New()
	defer sim.Close()
	floor := move.NewLayout(sim)
	dock, corner, store := floor.Place("dock", 0, 0), floor.Place("corner", 30, 0), floor.Place("store", 30, 40)
	floor.Path(dock, corner)
	floor.Path(corner, store, move.Limit(1))
	floor.Path(store, dock, move.OneWay())
	trucks := move.NewFleet(floor, "trucks", 2, 10, dock, move.Loading(random.Constant(1)))
	for range 3 {
		sim.Spawn("pallet", func(p *proc.Process) {
			trucks.Carry(p, dock, store)
			fmt.Println(p, "is stored at", p.Now())
		})
	}
	if err := sim.Run(); err != nil {
		fmt.Println(err)
	}
	// Output:
	// pallet#1 is stored at 8
	// pallet#2 is stored at 12
	// pallet#3 is stored at 21
}
