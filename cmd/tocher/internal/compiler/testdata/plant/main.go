// Plant uses every verb of package move and of a tank, for a test of its compiled form.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

func main() {
	sim := proc.New()
	defer sim.Close()
	floor := move.NewLayout(sim)
	a, b := floor.Place("a", 0, 0), floor.Place("b", 3, 4)
	floor.Path(a, b, move.Limit(2))
	belt, rollers := move.NewConveyor(sim, "belt", 9, 2, 1), move.NewConveyor(sim, "rollers", 9, 2, 1, move.Accumulating())
	belt.Breakdowns(random.Exponential(50), random.Exponential(3))
	trucks, paint := move.NewFleet(floor, "trucks", 5, 4, a), resource.NewTank(sim, "paint", 9, 0)
	paint.AddRate(1)
	sim.Source("part", random.Every(random.Exponential(1)), func(p *proc.Process) {
		sim.After(p.Draw(random.Exponential(200)), p.Kill)
		belt.Board(p)
		p.Advance(1)
		belt.Ride(p)
		rollers.Ride(p)
		paint.Take(p, 1)
		trucks.Board(p, a)
		trucks.Carry(p, a, b)
		floor.Walk(p, b, a, 0.1)
		p.Select(paint.Above(5), proc.Timeout(3))
		trucks.Carry(p, a, b)
	})
	if err := sim.RunUntil(1000); err != nil {
		log.Fatal(err)
	}
	if err := report.Of(sim).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\nthe parts have goroutines: %v\n", sim.Fingerprint(), runtime.NumGoroutine() > 10)
}
