package proc_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// draws runs a model that draws from every sort of stream at each whole time up to 9, and
// returns the numbers by their stream and time. A wasteful one draws more at time 2.
func draws(t *testing.T, wasteful bool, opts ...proc.Option) map[string]float64 {
	sim := proc.New(opts...)
	defer sim.Close()
	drawn, unit := map[string]float64{}, random.Uniform(0, 1)
	every := func(p *proc.Process, name string, draw func() float64) {
		for ; sim.Now() < 10; p.Advance(1) {
			drawn[fmt.Sprint(name, " ", sim.Now())] = draw()
			if wasteful && sim.Now() == 2 {
				draw()
			}
		}
	}
	own := func(p *proc.Process) { every(p, p.String(), func() float64 { return p.Draw(unit) }) }
	named := sim.Stream("named")
	var orphan *random.Stream
	sim.Spawn("dead", func(p *proc.Process) { orphan = p.Stream() })
	sim.Spawn("named", func(p *proc.Process) { every(p, "named", named.Float64) })
	sim.Spawn("late name", func(p *proc.Process) { every(p, "late name", sim.Stream("late").Float64) }, proc.StartAt(7))
	sim.Spawn("orphan", func(p *proc.Process) { every(p, "orphan", orphan.Float64) })
	sim.Spawn("lasting", func(p *proc.Process) { every(p, "lasting", p.Stream().Float64) })
	sim.Spawn("unborn", own, proc.StartAt(7))
	sim.Spawn("parent", func(p *proc.Process) {
		sim.Spawn("child", own, proc.ChildOf(p))
		sim.At(7, func() { sim.Spawn("child", own, proc.ChildOf(p)); sim.Spawn("new", own) })
		own(p)
	})
	sim.Source("arrival", random.Times(1, 7), own)
	if err := sim.Run(); err != nil {
		t.Fatal(err)
	}
	return drawn
}

func TestBranchesShareThePastAndNotTheFuture(t *testing.T) {
	straight := draws(t, false)
	futures := []map[string]float64{draws(t, false, proc.BranchAt(5)), draws(t, false, proc.Replication(1), proc.BranchAt(5))}
	wasteful := draws(t, true, proc.BranchAt(5), proc.Replication(1))
	seen := map[float64]string{}
	for key, x := range straight {
		if key[len(key)-1] <= '5' {
			if futures[0][key] != x || futures[1][key] != x {
				t.Errorf("%s is in the past, and is not that of replication 0", key)
			}
			continue
		}
		for _, y := range []float64{x, futures[0][key], futures[1][key]} {
			if other, repeats := seen[y]; repeats {
				t.Errorf("%s is in the future, and has the number of %s", key, other)
			}
			seen[y] = key
		}
		if wasteful[key] != futures[1][key] {
			t.Errorf("%s depends on how much was drawn in the past, so scenarios would not share it", key)
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d numbers were compared", len(seen))
	}
}

func TestSourcesAndBreakdownsBranch(t *testing.T) {
	figures := func(replication int, until float64) [2]float64 {
		sim := proc.New(proc.Replication(replication), proc.BranchAt(100))
		defer sim.Close()
		last := 0.0
		sim.Source("job", random.Every(random.Exponential(1)), func(*proc.Process) { last = sim.Now() })
		machine := resource.NewFacility(sim, "machine")
		machine.Breakdowns(random.Exponential(1), random.Exponential(1))
		if err := sim.RunUntil(until); err != nil {
			t.Fatal(err)
		}
		return [2]float64{last, machine.Stats().Downtime}
	}
	if a, b := figures(1, 100), figures(2, 100); a != b {
		t.Errorf("the pasts are %v and %v", a, b)
	}
	if a, b := figures(1, 200), figures(2, 200); a[0] == b[0] || a[1] == b[1] {
		t.Errorf("the futures are %v and %v", a, b)
	}
	sim := proc.New(proc.BranchAt(-1))
	defer sim.Close()
	if err := sim.Run(); !errors.Is(err, proc.ErrMisuse) {
		t.Errorf("branching before time 0: %v", err)
	}
}
