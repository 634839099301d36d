package resource_test

import (
	"fmt"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

func ExampleTank() {
	sim := proc.New()
	defer sim.Close()
	paint := resource.NewTank(sim, "paint", 100, 60)
	paint.AddRate(-4)
	sim.Spawn("pump", func(p *proc.Process) {
		p.Select(paint.Below(20))
		paint.AddRate(20)
		p.Select(paint.Above(100))
		paint.AddRate(-20)
		fmt.Println("full at", p.Now(), "with a mean level of", paint.Stats().MeanLevel)
	})
	if err := sim.Run(); err != nil {
		fmt.Println(err)
	}
	// Output: full at 15 with a mean level of 46.666666666666664
}
