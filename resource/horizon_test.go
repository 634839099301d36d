package resource_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// Each model has someone who will wait for ever. Only a run with no horizon may say so.
func TestReachingAHorizonIsNoFault(t *testing.T) {
	closing := []resource.Shift{{From: 0, Capacity: 1}, {From: 8}}
	for name, c := range map[string]struct {
		build   func(sim *proc.Sim)
		withRun error
	}{
		"a desk that shuts for good": {func(sim *proc.Sim) {
			desk := resource.NewFacility(sim, "desk")
			desk.Schedule(math.Inf(1), closing...)
			jobs(sim, desk, 4, 5)
		}, proc.ErrStalled},
		"one evicted before closing time": {func(sim *proc.Sim) {
			desk := resource.NewFacility(sim, "desk", resource.Preemptive(resource.Resume))
			desk.Schedule(math.Inf(1), closing...)
			jobs(sim, desk, 4)
			sim.Spawn("urgent", func(p *proc.Process) { desk.Use(p, 5) }, proc.StartAt(5), proc.Priority(1))
		}, proc.ErrStalled},
		"a capacity that is lowered by hand": {func(sim *proc.Sim) {
			beds := resource.NewStorage(sim, "beds", 2)
			sim.At(1, func() { beds.SetCapacity(1) })
			sim.Spawn("couple", func(p *proc.Process) { beds.Enter(p, 2) }, proc.StartAt(2))
		}, proc.ErrStalled},
		"shifts that never coincide": {func(sim *proc.Sim) {
			day, night := resource.NewFacility(sim, "day"), resource.NewFacility(sim, "night")
			day.Schedule(0.0002, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 0.00005})
			night.Schedule(0.0002, resource.Shift{From: 0.0001, Capacity: 1}, resource.Shift{From: 0.00015})
			sim.Spawn("job", func(p *proc.Process) { p.Select(proc.All(day.Seizing(), night.Seizing())) })
		}, proc.ErrStalled},
		"a stock with no delivery to come": {func(sim *proc.Sim) {
			parts, bench := resource.NewStock(sim, "parts", 1), resource.NewFacility(sim, "bench")
			sim.Spawn("a", func(p *proc.Process) { parts.Attach(p, 1); p.Advance(1); bench.Seize(p) })
			sim.Spawn("b", func(p *proc.Process) { bench.Seize(p); parts.Attach(p, 1) })
		}, proc.ErrDeadlock},
	} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				c.build(sim)
				if err := sim.RunUntil(12); err != nil {
					t.Fatal(err)
				}
				simtest.WantError(t, sim.Run(), c.withRun)
			})
		})
	}
}
