// Buffer simulates two machines with a buffer between them, and shows what each place in
// the buffer is worth. A part keeps the first machine until there is room for it.
package main

import (
	"fmt"
	"log"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

var cycle = random.Exponential(1)

// build sets up the line, and returns its two machines.
func build(sim *proc.Sim, places int) (first, second *resource.Facility) {
	first, second = resource.NewFacility(sim, "first"), resource.NewFacility(sim, "second")
	buffer := chain.NewQueue[int](sim, "buffer", chain.Capacity(places))

	sim.Spawn("feeder", func(p *proc.Process) {
		for part := 1; ; part++ {
			first.Seize(p)
			p.Advance(p.Draw(cycle))
			buffer.Put(p, part)
			first.Release(p)
		}
	})
	sim.Spawn("finisher", func(p *proc.Process) {
		for {
			buffer.Get(p)
			second.Use(p, p.Draw(cycle))
		}
	})
	return first, second
}

func main() {
	const duration = 200_000
	fmt.Println("places  throughput  theory  first blocked  second idle")
	for _, places := range []int{1, 2, 5, 10} {
		sim := proc.New()
		first, second := build(sim, places)
		if err := sim.RunUntil(duration); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%6d  %10.3f  %6.3f  %13.3f  %11.3f\n", places, float64(second.Stats().Entries)/duration,
			float64(places+2)/float64(places+3), first.States().Blocked, second.States().Idle)
		sim.Close()
	}
}
