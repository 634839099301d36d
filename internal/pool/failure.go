package pool

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/random"
)

// Measure is what counts towards a failure.
type Measure uint8

// The measures.
const (
	ByClock Measure = iota
	ByWork
	ByJobs
)

// Uptime is the distribution of what passes between failures.
type Uptime struct {
	random.Distribution
	By Measure
}

// Downtime is the distribution of the time that a repair takes.
type Downtime struct {
	random.Distribution
	Crew     *kernel.Case // if not nil, what it must first be granted
	Priority int
}

// A failure is one source of a pool's breakdowns.
type failure struct {
	up             Uptime
	down           Downtime
	pool           *Pool
	stream         *random.Stream
	rhythm         *rhythm
	onFail, onMend func()
	jobsLeft       int
	repair         float64 // how long the present repair takes
	mended         bool
	repairer       *kernel.Process
}

// Breakdowns has the pool run for so much drawn from up, then break for a time drawn from down, and so on.
func (p *Pool) Breakdowns(up, down random.Distribution) {
	sim, name := p.sim, p.line.Name()
	f := &failure{pool: p, up: Uptime{Distribution: up}, down: Downtime{Distribution: down}}
	if counted, ok := up.(Uptime); ok {
		f.up = counted
	}
	if crewed, ok := down.(Downtime); ok {
		f.down = crewed
	}
	if !p.mutable() || !f.valid() {
		return
	}
	p.faults++
	f.stream, f.rhythm = sim.Streams().Own(name, "breakdowns "+strconv.Itoa(p.faults)), p.newRhythm("breakdowns of")
	f.onFail, f.onMend = f.fail, f.mend
	switch f.up.By {
	case ByWork:
		p.watchWear()
	case ByJobs:
		p.jobCounts = append(p.jobCounts, f)
		p.share()
	}
	if f.down.Crew != nil {
		p.repairers = strings.TrimSpace(name + " repair")
	}
	sim.Protect(f.run)
}

func (f *failure) valid() bool {
	p := f.pool
	for _, d := range []random.Distribution{f.up.Distribution, f.down.Distribution} {
		switch d.(type) {
		case nil:
			return p.sim.Given(p.line.Name(), "distribution", false)
		case Uptime, Downtime:
			p.misuse("BusyTime or Jobs is for the first distribution, and RepairedBy for the second")
			return false
		}
	}
	if f.up.By == ByWork && p.sparesHolders {
		p.misuse("it has no busy time to fail by: let it fail by the clock, or by Jobs")
		return false
	}
	if f.down.Crew != nil && !f.down.Crew.IsRequest() {
		p.misuse("the crew of a repair must be a request for a resource, such as mechanics.Entering(1)")
		return false
	}
	return true
}

// run plans the next failure.
func (f *failure) run() {
	p, up := f.pool, f.up.Sample(f.stream)
	switch {
	case f.up.By == ByJobs && !(up >= 0):
		p.misuse("the number of jobs between failures is %v", up)
	case f.up.By == ByJobs:
		f.jobsLeft = max(1, int(math.Round(min(up, 1<<30))))
	case !p.sim.IsDuration(p.line.Name(), up):
	case f.up.By == ByWork:
		p.wearOut(up, f.onFail)
	default:
		f.rhythm.at(decimal.Add(p.sim.Now(), up), f.onFail)
	}
}

// countJob follows the end of a holding. A failure comes before the line is served again.
func (p *Pool) countJob() {
	p.sim.Defer()
	for _, f := range p.jobCounts {
		if f.jobsLeft--; f.jobsLeft == 0 {
			f.fail()
		}
	}
	p.sim.Resume()
}

func (f *failure) fail() {
	p := f.pool
	if !p.mutable() {
		return
	}
	p.Break()
	switch f.repair = f.down.Sample(f.stream); {
	case !p.sim.IsDuration(p.line.Name(), f.repair):
	case f.down.Crew != nil:
		f.sendFor()
	default:
		p.mending++
		f.rhythm.at(decimal.Add(p.sim.Now(), f.repair), f.onMend)
	}
}

func (f *failure) mend() {
	if f.down.Crew == nil {
		f.pool.mending--
	}
	f.pool.Repair()
	f.run()
}

// A repair is a stepped entity, so that it queues for its crew, and can be evicted, like any other.
type (
	callCrew     failure
	startRepair  failure
	finishRepair failure
)

func (f *failure) sendFor() {
	p := f.pool
	f.mended, f.repairer = false, p.sim.Spawn(p.repairers, (*callCrew)(f), kernel.Birth{Priority: f.down.Priority, Stepped: true})
	if e := f.repairer.Entity(); e.Alive() {
		e.More().Bonds = append(e.More().Bonds, f)
		p.repairs = append(p.repairs, f.repairer)
	}
}

// Repairs returns the repairs that have a crew or wait for one.
func (p *Pool) Repairs() []*kernel.Process { return p.repairs }

func (f *callCrew) Run(p *kernel.Process) {
	p.Then((*startRepair)(f), true, []kernel.Case{*f.down.Crew, kernel.TurnedAwayCase()})
}

func (f *startRepair) Run(p *kernel.Process) {
	if p.Chosen() != 0 {
		f.pool.misuse("its repair was turned away from a full line, so it would stay down for ever")
		return
	}
	p.Then((*finishRepair)(f), true, []kernel.Case{kernel.AdvanceCase(f.repair)})
}

func (f *finishRepair) Run(*kernel.Process) {
	f.mended = true
	(*failure)(f).mend()
}

// Sever starts a repair again if its entity is killed, as by an eviction that drops it.
func (f *failure) Sever() {
	f.pool.repairs = slices.DeleteFunc(f.pool.repairs, func(repair *kernel.Process) bool { return repair == f.repairer })
	if !f.mended {
		f.pool.sim.Chore(f.pool.sim.Now(), 0, f.sendFor)
	}
}
