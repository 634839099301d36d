package resource

import (
	"math"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Processor is processor sharing: nobody queues, and the jobs share the cores
// equally, each using one core at most. With 2 cores, 2 jobs run at full speed
// and 8 at a quarter of it. The job of an entity that is evicted or held up by a
// breakdown elsewhere gets no share meanwhile.
type Processor struct {
	watchable
	jobs  kernel.Waitline // by the virtual time at which they finish
	cores int

	// Virtual time is the service that a job present throughout would have had.
	virtual, since, rate float64
	busy                 integral.Step
	timer                kernel.Timer
	finish               func()
	paused               map[*kernel.Request]float64 // the work left of jobs whose owners are held up
	work                 float64                     // Use's argument, which as an interface would allocate
}

// NewProcessor returns an idle processor.
func NewProcessor(sim *proc.Sim, name string, cores int) *Processor {
	r, s := &Processor{cores: max(1, cores), paused: map[*kernel.Request]float64{}}, (*kernel.Sim)(sim)
	name = s.Unique("processor", name)
	desk := processorDesk{Processor: r}
	r.finish = desk.finishFirst
	r.jobs.Init(s, name, desk, kernel.LineConfig{Order: kernel.Order{Rule: kernel.ByTag, Key: desk.finishTag}})
	r.watchable = r.jobs.Watchable()
	reset := func() {
		r.jobs.ResetStats()
		r.busy.Reset(s.Now())
	}
	reset()
	exhibit := r.jobs.Exhibit("processor")
	exhibit.Busy, exhibit.Capacity, exhibit.Serves = &r.busy, r.cores, true
	s.Show(exhibit)
	r.describe()
	s.Report("processor", name, r.values, reset)
	if cores < 1 {
		s.Misuse(name, "the number of cores is %d, and must be at least 1", cores)
	}
	return r
}

// Use waits until p has had the given work done, which is the time it would take alone.
func (r *Processor) Use(p *proc.Process, work float64) {
	r.work = work
	r.jobs.Wait(core(p), 1, nil)
}

// Using is Use as a case. If another case happens first, the job is dropped.
func (r *Processor) Using(work float64) proc.Case { return r.jobs.Case(1, work) }

// Name returns the processor's name.
func (r *Processor) Name() string { return r.jobs.Name() }

// Jobs returns the number of jobs in progress.
func (r *Processor) Jobs() int { return r.jobs.Len() }

// ProcessorStats is the figures of a Processor. Times are from a job's start to its end.
type ProcessorStats struct {
	Finished, Abandoned        int
	Utilization, MeanJobs      float64
	MeanTime, P95Time, MaxTime float64
}

// Stats returns the figures up to now.
func (r *Processor) Stats() ProcessorStats {
	l := r.jobs.Stats()
	utilization := min(1, r.busy.Mean(r.jobs.Sim().Now())/float64(r.cores))
	return ProcessorStats{l.Entries, l.Abandoned, utilization, l.MeanQueue, l.MeanWait, l.P95Wait, l.MaxWait}
}

func (r *Processor) values() []stats.Value {
	s := r.Stats()
	peak := stats.Figure("max_jobs", stats.PeakBacklog, r.jobs.Stats().MaxQueue)
	peak.Detail = true
	return r.jobs.WithUnfinished([]stats.Value{
		stats.Figure("cores", stats.Setting, r.cores),
		stats.Figure("utilization", stats.Utilization, s.Utilization),
		stats.Figure("finished", stats.Served, s.Finished),
		stats.Figure("mean_jobs", stats.MeanBacklog, s.MeanJobs),
		stats.Figure("mean_time", stats.MeanStay, s.MeanTime),
		stats.Figure("p95_time", stats.TailWait, s.P95Time),
		stats.Figure("max_time", stats.LongestWait, s.MaxTime),
		stats.Figure("in_progress", stats.Backlog, r.Jobs()),
		stats.Figure("abandoned", stats.Mishap, s.Abandoned),
		peak,
	})
}

type processorDesk struct {
	kernel.PlainDesk
	*Processor
}

func (d processorDesk) workOf(arg any) float64 {
	if work, ok := arg.(float64); ok {
		return work
	}
	return d.work
}

func (d processorDesk) Check(e *kernel.Entity, _ int, arg any) bool {
	return e.Sim().IsDuration(d.Name(), d.workOf(arg))
}

func (d processorDesk) catchUp() {
	now := d.jobs.Sim().Now()
	d.virtual += d.rate * decimal.Sub(now, d.since)
	d.since = now
}

func (d processorDesk) finishTag(_ *kernel.Entity, arg any) float64 {
	d.catchUp()
	return d.virtual + d.workOf(arg)
}

func (d processorDesk) Joined(*kernel.Request) { d.replan() }

func (d processorDesk) Left(r *kernel.Request) {
	delete(d.paused, r)
	d.replan()
}

func (d processorDesk) PauseChanged(r *kernel.Request) {
	d.catchUp()
	if r.Value.Owner.Paused() {
		d.paused[r] = max(0, line.RealOf(r.Key)-d.virtual)
		d.jobs.Retag(r, math.Inf(1))
	} else {
		d.jobs.Retag(r, d.virtual+d.paused[r])
		delete(d.paused, r)
	}
	d.replan()
}

func (d processorDesk) replan() {
	d.catchUp()
	s, n := d.jobs.Sim(), d.Jobs()-len(d.paused)
	d.timer.Stop()
	d.busy.Set(s.Now(), float64(min(n, d.cores)))
	if n == 0 {
		d.virtual, d.rate = 0, 0
		return
	}
	slowdown := math.Max(1, float64(n)/float64(d.cores))
	d.rate = 1 / slowdown
	tag := line.RealOf(d.jobs.Head().Key)
	left := tag - d.virtual
	if left <= d.virtual*1e-14 { // rounding, so that jobs that end together do
		left = 0
	}
	d.timer = s.Chore(decimal.Add(s.Now(), left*slowdown), 0, d.finish)
}

func (d processorDesk) finishFirst() {
	first := d.jobs.Head()
	d.catchUp()
	d.virtual = line.RealOf(first.Key)
	d.jobs.Grant(first)
	d.jobs.Sim().Settle()
}
