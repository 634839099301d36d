package experiment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// The next four weeks, from today's waiting list, under two named plans.
func ExampleStudy_waitingList() {
	study := experiment.Study{Seed: 1, Until: 28, BranchAt: new(0.0), Build: func(sim *proc.Sim, scenario experiment.Scenario) {
		nurses := resource.NewStorage(sim, "nurses", int(scenario.Number("nurses")))
		visit := func(p *proc.Process) { nurses.Use(p, 1, p.Draw(random.Exponential(1))) }
		for _, daysAgo := range []float64{12, 9, 9, 5, 4, 2, 1} {
			sim.Spawn("patient", visit, proc.ArrivedAt(-daysAgo))
		}
		sim.Source("patient", random.Every(random.Exponential(0.6)), visit)
	}}
	study.Sweep = []experiment.Axis{experiment.Vary("nurses", 2)}
	study.Named = []experiment.Scenario{
		{Name: "as today"},
		{Name: "a third nurse", Settings: []experiment.Setting{{Name: "nurses", Value: "3"}}},
	}
	result, err := study.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Scenarios {
		fmt.Printf("%s: a wait of %.1f days, and %.0f at most\n", s.Name, s.Estimate("nurses.mean_wait").Mean, s.Estimate("nurses.max_wait").Mean)
	}
	// Output:
	// as today: a wait of 2.8 days, and 12 at most
	// a third nurse: a wait of 1.1 days, and 12 at most
}
