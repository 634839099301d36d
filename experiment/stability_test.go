package experiment

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestQuickBacklogsAreThoseOfWholeRecords(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	desk, stock, core := resource.NewFacility(sim, "desk"), resource.NewStock(sim, "stock", 0), resource.NewProcessor(sim, "core", 1)
	queue := chain.NewQueue[int](sim, "queue")
	resource.NewStorage(sim, "idle", 2)
	for i, life := range []func(*proc.Process){
		func(p *proc.Process) { desk.Use(p, 3) }, func(p *proc.Process) { stock.Attach(p, 1) },
		func(p *proc.Process) { core.Use(p, 3) }, func(p *proc.Process) { queue.Get(p) },
	} {
		sim.Source(fmt.Sprint("job", i), random.Every(random.Constant(1)), life)
	}
	if err := sim.RunUntil(20); err != nil {
		t.Fatal(err)
	}
	spell := func(records []stats.Record) (lines []string) {
		var b backlogs
		look(&b, records)
		for _, rec := range b.Looks[0] {
			for _, v := range rec.Values {
				lines = append(lines, fmt.Sprint(placeOf(rec, v), v.Number))
			}
		}
		return lines
	}
	if got, want := spell(withBacklogs(sim)), spell(sim.Records()); len(want) != 8 || !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
