package resource_test

import (
	"fmt"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// A shopper moves to the other till whenever fewer would be ahead there.
func Example_changingLines() {
	sim := proc.New()
	left, right := resource.NewFacility(sim, "left"), resource.NewFacility(sim, "right")
	sim.Source("slow", random.Times(0, 0), func(p *proc.Process) { left.Use(p, 20) })
	sim.Source("quick", random.Times(0, 0), func(p *proc.Process) { right.Use(p, 3) })
	sim.Spawn("shopper", func(p *proc.Process) {
		mine, other := left, right
		shorter := func() bool { return other.Waiting() < mine.Ahead(p) }
		for p.Select(mine.Seizing(), proc.ChangeLines(shorter, left, right)) == 1 {
			mine, other = other, mine
		}
		fmt.Println("served on the", mine.Name(), "after", mine.Stats().MaxWait)
	}, proc.StartAt(1))
	run(sim)
	// Output: served on the right after 5
}

// A patient who loses a bed spends the rest of the stay in another ward.
func Example_evicted() {
	sim := proc.New()
	icu, ward := resource.NewFacility(sim, "icu", resource.Preemptive(resource.Resume)), resource.NewStorage(sim, "ward", 9)
	sim.Spawn("patient", func(p *proc.Process) {
		icu.Seize(p)
		if p.Select(proc.Work(10), icu.Evicted()) == 1 {
			ward.Use(p, 1, p.WorkLeft())
		}
		fmt.Println("leaves at", p.Now())
	})
	sim.Spawn("urgent", func(p *proc.Process) { icu.Use(p, 20) }, proc.StartAt(4), proc.Priority(1))
	run(sim)
	// Output: leaves at 10
}

func Example_shortestRemainingWorkFirst() {
	sim := proc.New()
	shorter := func(a, b *proc.Process) bool { return a.WorkLeft() < b.WorkLeft() }
	cpu := resource.NewFacility(sim, "cpu",
		resource.OrderBy((*proc.Process).WorkLeft), resource.PreemptiveIf(resource.Resume, shorter))
	sim.Source("job", random.Times(0, 2, 9), func(p *proc.Process) {
		cpu.Use(p, []float64{10, 3, 5}[p.Ordinal()-1])
		fmt.Println(p, "ends at", p.Now())
	})
	run(sim)
	// Output:
	// job#2 ends at 5
	// job#1 ends at 13
	// job#3 ends at 18
}
