package main

import (
	"strconv"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
)

// B events cannot wait in a line, so these models keep theirs in a Queue.

//go:noinline
func holdEvents(entities int) model {
	return func(sim *proc.Sim) func() (int, float64) {
		n, stream := 0, sim.Stream("waits")
		var again func()
		again = func() {
			n++
			sim.After(wait.Sample(stream), again)
		}
		for range entities {
			sim.After(wait.Sample(stream), again)
		}
		return waits(sim, entities, &n)
	}
}

type customer struct{ arrived float64 }

func entityEvents(sim *proc.Sim) func() (int, float64) {
	return singleServer(sim, func() *customer { return &customer{sim.Now()} }, func(c *customer) float64 { return c.arrived })
}

func queueEvents(sim *proc.Sim) func() (int, float64) {
	return singleServer(sim, sim.Now, func(arrived float64) float64 { return arrived })
}

func singleServer[T any](sim *proc.Sim, create func() T, arrived func(T) float64) func() (int, float64) {
	var (
		stays          mean
		serving        T
		busy           bool
		arrive, depart func()
	)
	line, stream := chain.NewQueue[T](sim, "line"), sim.Stream("times")
	arrive = func() {
		sim.After(gap.Sample(stream), arrive)
		if busy {
			line.TryPut(create())
			return
		}
		serving, busy = create(), true
		sim.After(service.Sample(stream), depart)
	}
	depart = func() {
		stays.add(sim.Now() - arrived(serving))
		if serving, busy = line.TryGet(); busy {
			sim.After(service.Sample(stream), depart)
		}
	}
	sim.After(gap.Sample(stream), arrive)
	return stays.progress
}

func workshopEvents(sim *proc.Sim) func() (int, float64) {
	var down mean
	free := mechanics
	line, stream := chain.NewQueue[func()](sim, "line"), sim.Stream("times")
	for range machines {
		var failed float64
		var fail, finish func()
		fail = func() {
			if failed = sim.Now(); free == 0 {
				line.TryPut(finish)
				return
			}
			free--
			sim.After(repair.Sample(stream), finish)
		}
		finish = func() {
			down.add(sim.Now() - failed)
			sim.After(uptime.Sample(stream), fail)
			if next, ok := line.TryGet(); ok {
				sim.After(repair.Sample(stream), next)
			} else {
				free++
			}
		}
		sim.After(uptime.Sample(stream), fail)
	}
	return down.progress
}

func callsEvents(sim *proc.Sim) func() (int, float64) {
	var (
		lost         mean
		ring, hangUp func()
	)
	free, stream := agents, sim.Stream("times")
	// A caller in line is the timer of its patience. One who has given up is passed over.
	urgent, others := chain.NewQueue[proc.Timer](sim, "urgent"), chain.NewQueue[proc.Timer](sim, "others")
	answer := func(line *chain.Queue[proc.Timer]) bool {
		for {
			if caller, ok := line.TryGet(); !ok || caller.Stop() {
				return ok
			}
		}
	}
	giveUp := func() { lost.add(gaveUp) }
	ring = func() {
		sim.After(callGap.Sample(stream), ring)
		switch {
		case free > 0:
			free--
			sim.After(service.Sample(stream), hangUp)
		case stream.Chance(urgentShare):
			urgent.TryPut(sim.After(tolerance.Sample(stream), giveUp))
		default:
			others.TryPut(sim.After(tolerance.Sample(stream), giveUp))
		}
	}
	hangUp = func() {
		lost.add(answered)
		if answer(urgent) || answer(others) {
			sim.After(service.Sample(stream), hangUp)
		} else {
			free++
		}
	}
	sim.After(callGap.Sample(stream), ring)
	return lost.progress
}

type job struct {
	arrived float64
	visited int
}

func jobshopEvents(sim *proc.Sim) func() (int, float64) {
	var (
		stays  mean
		idle   [stations][]func(job) // each starts a job on a machine
		lines  [stations]*chain.Queue[job]
		arrive func()
	)
	stream := sim.Stream("times")
	route := func(j job) {
		i := stream.IntN(stations)
		last := len(idle[i]) - 1
		if last < 0 {
			lines[i].TryPut(j)
			return
		}
		start := idle[i][last]
		idle[i] = idle[i][:last]
		start(j)
	}
	for i := range stations {
		lines[i] = chain.NewQueue[job](sim, "line "+strconv.Itoa(i+1))
		for range perStation {
			var current job
			var finish func()
			start := func(j job) {
				current = j
				sim.After(service.Sample(stream), finish)
			}
			finish = func() {
				done := job{current.arrived, current.visited + 1}
				if next, ok := lines[i].TryGet(); ok {
					start(next)
				} else {
					idle[i] = append(idle[i], start)
				}
				if done.visited < visits {
					route(done)
				} else {
					stays.add(sim.Now() - done.arrived)
				}
			}
			idle[i] = append(idle[i], start)
		}
	}
	arrive = func() {
		sim.After(jobGap.Sample(stream), arrive)
		route(job{arrived: sim.Now()})
	}
	sim.After(jobGap.Sample(stream), arrive)
	return stays.progress
}
