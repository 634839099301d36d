package main

import (
	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

//go:noinline
func holdStepped(entities int) model {
	return func(sim *proc.Sim) func() (int, float64) {
		n := 0
		var again func(*proc.Process)
		again = func(p *proc.Process) {
			n++
			p.Then(again, proc.Work(p.Draw(wait)))
		}
		first := func(p *proc.Process) { p.Then(again, proc.Work(p.Draw(wait))) }
		for range entities {
			sim.Spawn("holder", first, proc.Stepped())
		}
		return waits(sim, entities, &n)
	}
}

func entityStepped(sim *proc.Sim) func() (int, float64) {
	var stays mean
	server := resource.NewFacility(sim, "server")
	leave := func(p *proc.Process) {
		server.Release(p)
		stays.add(p.Now() - p.Born())
	}
	serve := func(p *proc.Process) { p.Then(leave, proc.Work(p.Draw(service))) }
	arrive := func(p *proc.Process) { p.Then(serve, server.Seizing()) }
	sim.Source("customer", random.Every(gap), arrive, proc.Stepped())
	return stays.progress
}

func queueStepped(sim *proc.Sim) func() (int, float64) {
	var stays mean
	var arrived float64
	arrivals := chain.NewQueue[float64](sim, "arrivals")
	var pause, arrive, fetch, serve, finish func(*proc.Process)
	pause = func(p *proc.Process) { p.Then(arrive, proc.Work(p.Draw(gap))) }
	arrive = func(p *proc.Process) {
		arrivals.TryPut(p.Now())
		pause(p)
	}
	fetch = func(p *proc.Process) { p.Then(serve, arrivals.Getting(&arrived)) }
	serve = func(p *proc.Process) { p.Then(finish, proc.Work(p.Draw(service))) }
	finish = func(p *proc.Process) {
		stays.add(p.Now() - arrived)
		fetch(p)
	}
	sim.Spawn("door", pause, proc.Stepped())
	sim.Spawn("server", fetch, proc.Stepped())
	return stays.progress
}

func workshopStepped(sim *proc.Sim) func() (int, float64) {
	var down mean
	crew := resource.NewStorage(sim, "mechanics", mechanics)
	for range machines {
		var failed float64
		var run, fail, mend, finish func(*proc.Process)
		run = func(p *proc.Process) { p.Then(fail, proc.Work(p.Draw(uptime))) }
		fail = func(p *proc.Process) {
			failed = p.Now()
			p.Then(mend, crew.Entering(1))
		}
		mend = func(p *proc.Process) { p.Then(finish, proc.Work(p.Draw(repair))) }
		finish = func(p *proc.Process) {
			crew.Leave(p, 1)
			down.add(p.Now() - failed)
			run(p)
		}
		sim.Spawn("machine", run, proc.Stepped())
	}
	return down.progress
}

func callsStepped(sim *proc.Sim) func() (int, float64) {
	var lost mean
	desk := resource.NewStorage(sim, "agents", agents)
	hangUp := func(p *proc.Process) {
		desk.Leave(p, 1)
		lost.add(answered)
	}
	talk := func(p *proc.Process) {
		if p.Chosen() != 0 {
			lost.add(gaveUp)
			return
		}
		p.Then(hangUp, proc.Work(p.Draw(service)))
	}
	ring := func(p *proc.Process) {
		if p.Chance(urgentShare) {
			p.SetPriority(1)
		}
		p.Then(talk, desk.Entering(1), proc.Timeout(p.Draw(tolerance)))
	}
	sim.Source("caller", random.Every(callGap), ring, proc.Stepped())
	return lost.progress
}

func jobshopStepped(sim *proc.Sim) func() (int, float64) {
	var stays mean
	shop := newShop(sim)
	// An attribute would allocate for each job. With steps for each visit and
	// station, a job's next step is all the state that it needs.
	next := func(p *proc.Process) { stays.add(p.Now() - p.Born()) }
	for range visits {
		then := next
		var work [stations]func(*proc.Process)
		for i, station := range shop {
			leave := func(p *proc.Process) {
				station.Leave(p, 1)
				then(p)
			}
			work[i] = func(p *proc.Process) { p.Then(leave, proc.Work(p.Draw(service))) }
		}
		next = func(p *proc.Process) {
			i := int(p.Draw(anyStation))
			p.Then(work[i], shop[i].Entering(1))
		}
	}
	sim.Source("job", random.Every(jobGap), next, proc.Stepped())
	return stays.progress
}
