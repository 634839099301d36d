// Fluid is a water tower that a town drains, and that a pump refills whenever it is empty.
package main

import (
	"log"
	"os"
	"time"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

const (
	capacity = 100 // cubic metres
	demand   = 10  // an hour
	pumping  = 35
)

// build has the pump take a while to start.
func build(sim *proc.Sim, startUp float64) *resource.Tank {
	tower := resource.NewTank(sim, "tower", capacity, capacity)
	tower.AddRate(-demand)

	sim.Spawn("pump", func(p *proc.Process) {
		for {
			p.Select(tower.Below(0))
			p.Advance(startUp)
			tower.AddRate(pumping)
			p.Select(tower.Above(capacity))
			tower.AddRate(-pumping)
		}
	})
	return tower
}

func main() {
	sim := proc.New(proc.Model("fluid"), proc.TimeUnit(time.Hour))
	defer sim.Close()
	build(sim, 0)
	if err := sim.RunUntil(4 * 7 * 24); err != nil {
		log.Fatal(err)
	}
	if err := report.Of(sim).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
