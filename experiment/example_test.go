package experiment_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func bank(sim *proc.Sim, scenario experiment.Scenario) {
	tellers := resource.NewStorage(sim, "tellers", int(scenario.Number("tellers")))
	service := random.Exponential(3)
	sim.Source("customer", random.Every(random.Exponential(2)), func(p *proc.Process) {
		tellers.Use(p, 1, p.Draw(service))
	})
}

// One teller cannot keep up. In theory, the wait is 3.86 with two and 0.47 with three.
func ExampleStudy_Run() {
	study := experiment.Study{
		Name: "bank", Build: bank, Seed: 1, Warmup: 200, Until: 2200,
		Sweep:    []experiment.Axis{experiment.Vary("tellers", 1, 2, 3)},
		Measures: []experiment.Measure{{Statistic: "tellers.mean_wait", Label: "wait"}},
	}
	result, err := study.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	result.WriteText(os.Stdout)
	// Output:
	// bank: time 200 to 2200, seed 1
	//
	// With tellers=1 the model is unstable: the line at storage tellers grows by about 0.17
	// per unit of time. Its figures depend on the length of the run, and get no steady-state
	// interval. If this period alone is of interest, make the study terminating, with
	// --terminating.
	//
	// Figures are means over 100 replications, with 95% confidence intervals. The figures
	// describe this period, which is a steady state only if the model has settled.
	//
	// Bottleneck: tellers, with tellers=1, tellers=2.
	//
	// scenario                wait  runs
	// ---------  -----------------  ----
	// tellers=1  408.22 (unstable)   100
	// tellers=2        3.65 ± 0.20   100
	// tellers=3      0.474 ± 0.024   100
	//
	// Compared with tellers=2, on the same random numbers.
	//
	// wait         difference  verdict  pairs
	// ---------  ------------  -------  -----
	// tellers=3  -3.18 ± 0.19    lower    100
}

func ExampleStudy_Run_precision() {
	study := experiment.Study{
		Build: bank, Seed: 1, Warmup: 200, Until: 2200, Precision: 0.1,
		Sweep: []experiment.Axis{experiment.Vary("tellers", 2)},
	}
	result, err := study.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	wait := result.Scenarios[0].Estimate("tellers.mean_wait")
	fmt.Printf("%.2f to %.2f, from %d replications\n", wait.Low(), wait.High(), wait.N)
	// Output:
	// 3.37 to 3.87, from 77 replications
}

func ExampleResult_Page() {
	folder, err := os.MkdirTemp("", "bank")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	study := experiment.Study{Build: bank, Until: 480, Sweep: []experiment.Axis{experiment.Vary("tellers", 2, 3, 4)}}
	result, err := study.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	err = result.Page().WriteFile(filepath.Join(folder, "bank.html"))
	fmt.Println(err)
	// Output: <nil>
}
