package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

type result struct{ Nanoseconds, Bytes float64 }

// Memory is measured on a crowd that waits for time to pass, and one in a line.
const (
	inTime, inLine = "in Advance", "in line"
	crowd          = 200_000
)

var crowdNames = []string{inTime, inLine}

func cellsOf(way string) (names []string) {
	if way == baseline {
		return []string{workloads[0].name}
	}
	for _, w := range workloads {
		if slices.Contains(w.ways(), way) {
			names = append(names, w.name)
		}
	}
	if way == "events" {
		return append(names, inTime)
	}
	return append(names, crowdNames...)
}

func measure(name, way string, seconds float64) (result, error) {
	if i := slices.IndexFunc(allFeatures, func(f feature) bool { return f.name == name }); i >= 0 {
		n, err := strconv.Atoi(way)
		if err != nil {
			return result{}, err
		}
		return timeWorkload(allFeatures[i].sized(n), "coroutines", seconds)
	}
	switch i := slices.IndexFunc(workloads, func(w workload) bool { return w.name == name }); {
	case way == baseline:
		return timed(newHeapLoop(100).run, seconds)
	case !slices.Contains(ways, way) || !slices.Contains(cellsOf(way), name):
		return result{}, fmt.Errorf("there is no cell %s/%s", name, way)
	case name == inTime:
		return weigh(hold(crowd), way)
	case name == inLine:
		return weigh(workload{processes: waitingLine(), stepped: waitingLine(proc.Stepped())}, way)
	default:
		return timeWorkload(workloads[i], way, seconds)
	}
}

// The simulations are not closed: the process ends, and a million goroutines take a while.
func timeWorkload(w workload, way string, seconds float64) (result, error) {
	sim, progress := w.start(way)
	if err := sim.RunUntil(1); err != nil {
		return result{}, err
	}
	r, err := timed(func(units int) (int, error) {
		before, _ := progress()
		err := sim.RunUntil(sim.Now() + float64(units)/w.rate)
		after, _ := progress()
		return after - before, err
	}, seconds)
	// At load 0.9 the relative standard error of the mean stay is about 20/√n.
	if n, got := progress(); err == nil && math.Abs(got/w.want-1) > 0.002+100/math.Sqrt(float64(n)) {
		err = fmt.Errorf("the check figure is %v, but theory says %v", got, w.want)
	}
	return r, err
}

// timed returns the median of 5 samples, after a warm-up that also sizes them.
func timed(run func(units int) (done int, err error), seconds float64) (result, error) {
	const samples = 5
	runtime.GC()
	units := 100_000
	var times []float64
	var total int
	var before, after runtime.MemStats
	for i := -1; i < samples; i++ {
		start := cpuTime()
		done, err := run(units)
		if err != nil {
			return result{}, err
		}
		ns := float64(cpuTime()-start) / float64(done)
		if i < 0 {
			units = int(seconds * 1e9 / max(ns, 1) * float64(units) / float64(done))
			runtime.ReadMemStats(&before)
			continue
		}
		times, total = append(times, ns), total+done
	}
	runtime.ReadMemStats(&after)
	slices.Sort(times)
	return result{times[samples/2], float64(after.TotalAlloc-before.TotalAlloc) / float64(total)}, nil
}

func waitingLine(opts ...proc.EntityOption) model {
	return func(sim *proc.Sim) func() (int, float64) {
		server := resource.NewStorage(sim, "server", 0)
		sim.At(2, func() { server.SetCapacity(1) })
		life := func(p *proc.Process) { server.Enter(p, 1) }
		if len(opts) > 0 {
			life = func(p *proc.Process) { p.Then(func(*proc.Process) {}, server.Entering(1)) }
		}
		for range crowd {
			sim.Spawn("waiter", life, opts...)
		}
		return nil
	}
}

// weigh returns the live heap and stack for each entity of a crowd at time 1.
func weigh(w workload, way string) (result, error) {
	before := inUse()
	sim, _ := w.start(way)
	err := sim.RunUntil(1)
	after := inUse()
	runtime.KeepAlive(sim)
	return result{Bytes: (after - before) / crowd}, err
}

func inUse() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapInuse + m.StackInuse)
}
