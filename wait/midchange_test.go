package wait_test

import (
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// door returns a line with the function that opens it. It calls left as someone leaves it.
func door(sim *proc.Sim, left func()) (line *wait.Line[int], open func()) {
	station, isOpen := wait.NewStation(sim, "door", "door"), false
	line = wait.NewLine(station, wait.Rules{}, wait.Desk[int]{
		Can: func(wait.Request[int]) bool { return isOpen }, Left: func(wait.Request[int]) { left() },
	})
	return line, func() {
		isOpen = true
		station.Changed()
	}
}

func TestAPutInADeskDoesNotGrantAWaitTwice(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		log, q := simtest.NewLog(sim), chain.NewQueue[int](sim, "queue")
		line, open := door(sim, func() { q.TryPut(7) })
		sim.At(1, open)
		sim.Spawn("waiter", func(p *proc.Process) {
			log.Add("case %d", p.Select(q.Getting(nil), line.Case(1, 0)))
			p.Advance(10)
			log.Add("%d item, %d in line", q.Len(), line.Len())
		})
		log.Run(t, "case 1@1", "1 item, 0 in line@11")
	})
}

func TestAReleaseInADeskDoesNotGrantAWaitTwice(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		log, key := simtest.NewLog(sim), resource.NewFacility(sim, "key")
		var porter *proc.Process
		line, open := door(sim, func() { key.Release(porter) })
		porter = sim.Spawn("porter", func(p *proc.Process) {
			key.Seize(p)
			p.Advance(1)
			open()
		})
		sim.Spawn("waiter", func(p *proc.Process) {
			log.Add("case %d", p.Select(key.Seizing(), line.Case(1, 0)))
			p.Advance(10)
			log.Add("held: %v", key.Holder() != nil)
		})
		log.Run(t, "case 1@1", "held: false@11")
	})
}
