package main

import (
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
)

// A model sets a workload up, and returns what reads its progress: the units
// done, and the figure that shows the model to be right.
type model func(sim *proc.Sim) (progress func() (units int, check float64))

type workload struct {
	name string
	rate float64 // units in one unit of model time, roughly
	want float64 // the check figure, from theory

	processes, events, stepped model
}

var (
	wait       = random.Exponential(1)
	gap        = random.Exponential(1 / 0.9)
	service    = random.Exponential(1)
	uptime     = random.Exponential(100)
	repair     = random.Exponential(9)
	callGap    = random.Exponential(1.0 / 21)
	tolerance  = random.Exponential(2)
	jobGap     = random.Exponential(1.0 / 3)
	anyStation = random.DiscreteUniform(0, stations-1)
)

const (
	machines, mechanics          = 50, 5
	agents, urgentShare          = 20, 0.3
	stations, perStation, visits = 5, 3, 4
)

func hold(n int) workload {
	return workload{"hold" + strconv.Itoa(n), float64(n), 1, holdProcesses(n), holdEvents(n), holdStepped(n)}
}

var workloads = []workload{
	hold(100),
	hold(10_000),
	{"entity", 0.9, 10, entityProcesses, entityEvents, entityStepped},
	{"queue", 0.9, 10, queueProcesses, queueEvents, queueStepped},
	{"workshop", 0.4456, 12.22, workshopProcesses, workshopEvents, workshopStepped},
	{"calls", 21, 0.0966, callsProcesses, callsEvents, callsStepped},
	{"jobshop", 3, 8.315, jobshopProcesses, jobshopEvents, jobshopStepped},
	{name: "line", rate: 0.555, want: 1.802, processes: lineProcesses},
	hold(1_000_000),
}

var ways = []string{"channels", "coroutines", "events", "stepped"}

// ways returns those in which the workload is written.
func (w workload) ways() []string {
	if w.events == nil {
		return ways[:2]
	}
	return ways
}

// start returns a simulation of the workload, run in the named way.
func (w workload) start(way string) (*proc.Sim, func() (int, float64)) {
	var opts []proc.Option
	if way == "coroutines" {
		opts = append(opts, proc.Coroutines())
	}
	sim := proc.New(opts...)
	build := []model{w.processes, w.processes, w.events, w.stepped}[slices.Index(ways, way)]
	return sim, build(sim)
}

// mean is the only statistic that the models keep themselves.
type mean struct {
	n   int
	sum float64
}

func (m *mean) add(x float64) { m.n, m.sum = m.n+1, m.sum+x }

func (m *mean) progress() (int, float64) { return m.n, m.sum / float64(m.n) }

// A caller adds one of these, so that the mean is the share who give up.
const answered, gaveUp = 0, 1

// waits counts the waits of a hold model, whose check is the mean wait.
func waits(sim *proc.Sim, entities int, n *int) func() (int, float64) {
	return func() (int, float64) { return *n, sim.Now() * float64(entities) / float64(*n) }
}
