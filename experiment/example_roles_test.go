package experiment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/stats"
)

type inbox struct{ unread *stats.Level }

func (b inbox) ResetStats() { b.unread.Reset() }

func (b inbox) Record() stats.Record {
	return stats.Record{Kind: "inbox", Name: "support", Values: []stats.Value{
		stats.Figure("unread", stats.Backlog, b.unread.Value()),
		stats.Figure("mean_unread", stats.MeanBacklog, b.unread.Mean()),
		stats.Figure("max_unread", stats.PeakBacklog, b.unread.Max()),
	}}
}

// A component of your own that states its roles is judged like a built-in one. Here a
// letter comes in each unit of time, and one is read in every two.
func ExampleStudy_ownComponent() {
	study := experiment.Study{Until: 1000, Reps: 5, Build: func(sim *proc.Sim, _ experiment.Scenario) {
		b := inbox{stats.NewLevel(sim.Now, 0)}
		sim.Register(b)
		sim.Source("letter", random.Every(random.Constant(1)), func(*proc.Process) { b.unread.Add(1) })
		sim.Source("reading", random.Every(random.Constant(2)), func(*proc.Process) { b.unread.Add(-1) })
	}}
	result, err := study.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	growth := result.Scenarios[0].Unstable[0]
	fmt.Printf("%s grows by %.1f\n", growth.Name, growth.Rate)
	// Output: support grows by 0.5
}
