package main

import (
	"strconv"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// The compiler inlines nothing into a closure that it has itself copied by inlining.
//
//go:noinline
func holdProcesses(entities int) model {
	return func(sim *proc.Sim) func() (int, float64) {
		n := 0
		life := func(p *proc.Process) {
			for {
				p.Advance(p.Draw(wait))
				n++
			}
		}
		for range entities {
			sim.Spawn("holder", life)
		}
		return waits(sim, entities, &n)
	}
}

func entityProcesses(sim *proc.Sim) func() (int, float64) {
	var stays mean
	server := resource.NewFacility(sim, "server")
	sim.Source("customer", random.Every(gap), func(p *proc.Process) {
		server.Use(p, p.Draw(service))
		stays.add(p.Now() - p.Born())
	})
	return stays.progress
}

func queueProcesses(sim *proc.Sim) func() (int, float64) {
	var stays mean
	arrivals := chain.NewQueue[float64](sim, "arrivals")
	sim.Spawn("door", func(p *proc.Process) {
		for {
			p.Advance(p.Draw(gap))
			arrivals.Put(p, p.Now())
		}
	})
	sim.Spawn("server", func(p *proc.Process) {
		for {
			arrived := arrivals.Get(p)
			p.Advance(p.Draw(service))
			stays.add(p.Now() - arrived)
		}
	})
	return stays.progress
}

func workshopProcesses(sim *proc.Sim) func() (int, float64) {
	var down mean
	crew := resource.NewStorage(sim, "mechanics", mechanics)
	for range machines {
		sim.Spawn("machine", func(p *proc.Process) {
			for {
				p.Advance(p.Draw(uptime))
				failed := p.Now()
				crew.Use(p, 1, p.Draw(repair))
				down.add(p.Now() - failed)
			}
		})
	}
	return down.progress
}

func callsProcesses(sim *proc.Sim) func() (int, float64) {
	var lost mean
	desk := resource.NewStorage(sim, "agents", agents)
	sim.Source("caller", random.Every(callGap), func(p *proc.Process) {
		if p.Chance(urgentShare) {
			p.SetPriority(1)
		}
		if !desk.EnterWithin(p, 1, p.Draw(tolerance)) {
			lost.add(gaveUp)
			return
		}
		p.Advance(p.Draw(service))
		desk.Leave(p, 1)
		lost.add(answered)
	})
	return lost.progress
}

func newShop(sim *proc.Sim) (shop [stations]*resource.Storage) {
	for i := range shop {
		shop[i] = resource.NewStorage(sim, "station "+strconv.Itoa(i+1), perStation)
	}
	return shop
}

func jobshopProcesses(sim *proc.Sim) func() (int, float64) {
	var stays mean
	shop := newShop(sim)
	sim.Source("job", random.Every(jobGap), func(p *proc.Process) {
		for range visits {
			shop[int(p.Draw(anyStation))].Use(p, 1, p.Draw(service))
		}
		stays.add(p.Now() - p.Born())
	})
	return stays.progress
}
