package cli_test

import (
	"context"
	"log"
	"os"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

type Params struct {
	Tellers int     `default:"2" help:"Tellers on duty."`
	Service float64 `default:"3" help:"Mean minutes with a teller."`
}

func build(sim *proc.Sim, params Params) {
	tellers := resource.NewStorage(sim, "tellers", params.Tellers)
	service := random.Exponential(params.Service)
	sim.Source("customer", random.Every(random.Exponential(2)), func(p *proc.Process) {
		tellers.Use(p, 1, p.Draw(service))
	})
}

func main() {
	cli.Main(build, experiment.Study{Name: "bank", Until: 480})
}

func ExampleRun() {
	args := []string{"--tellers", "2,3", "--measure", "tellers.mean_wait"}
	err := cli.Run(context.Background(), args, os.Stdout, os.Stderr, build, experiment.Study{Name: "bank", Until: 480})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// bank: time 0 to 480, seed 1
	// service=3
	//
	// Figures are means over 100 replications, with 95% confidence intervals. There is no
	// warm-up: the figures describe this period from its start, not a steady state.
	//
	// Bottleneck: tellers, with tellers=2.
	//
	//             tellers mean
	// scenario            wait  runs
	// ---------  -------------  ----
	// tellers=2    3.45 ± 0.37   100
	// tellers=3  0.469 ± 0.060   100
	//
	// Compared with tellers=2, on the same random numbers.
	//
	// tellers mean wait    difference  verdict  pairs
	// -----------------  ------------  -------  -----
	// tellers=3          -2.98 ± 0.33    lower    100
}
