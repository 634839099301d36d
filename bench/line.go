package main

import (
	"strconv"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

const lineMachines, bufferPlaces = 10, 5

var (
	workToFailure = random.Exponential(100)
	lineRepair    = random.Exponential(10)
)

// lineProcesses is machines in a row, with buffers between them and failures by busy time. The first
// is never starved, and each keeps its part until there is room. The check is the time between parts.
func lineProcesses(sim *proc.Sim) func() (int, float64) {
	parts := 0
	var buffers [lineMachines + 1]*chain.Queue[int]
	for i := range lineMachines {
		machine := resource.NewFacility(sim, "machine "+strconv.Itoa(i+1))
		machine.Breakdowns(resource.BusyTime(workToFailure), lineRepair)
		if i+1 < lineMachines {
			buffers[i+1] = chain.NewQueue[int](sim, "buffer "+strconv.Itoa(i+1), chain.Capacity(bufferPlaces))
		}
		in, out := buffers[i], buffers[i+1]
		sim.Spawn("operator", func(p *proc.Process) {
			for part := 0; ; part++ {
				if in != nil {
					part = in.Get(p)
				}
				machine.Seize(p)
				p.Advance(p.Draw(service))
				if out != nil {
					out.Put(p, part)
				} else {
					parts++
				}
				machine.Release(p)
			}
		})
	}
	return waits(sim, 1, &parts)
}
