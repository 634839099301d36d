package resource

import (
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Processor is processor sharing: nobody queues, and the jobs share the cores
// equally, each using one core at most. With 2 cores, 2 jobs run at full speed
// and 8 at a quarter of it. The job of an entity that is evicted or held up by a
// breakdown elsewhere gets no share meanwhile.
type Processor struct {
	observable
	station     *wait.Station
	jobs        *wait.Line[job] // by the virtual time at which they finish
	cores, busy *wait.Gauge
	paused      int

	// Virtual time is the service that a job present throughout would have had.
	virtual, since, rate float64
	timer                proc.Timer
	finish               func()
}

type job struct {
	work    float64 // what was left when it started, or was paused
	finish  float64 // in virtual time
	started bool
	paused  bool
}

// NewProcessor returns an idle processor.
func NewProcessor(sim *proc.Sim, name string, cores int) *Processor {
	s := wait.NewStation(sim, "processor", name)
	r := &Processor{observable: s, station: s, cores: s.NewGauge(), busy: s.NewGauge()}
	r.cores.Set(float64(max(1, cores)))
	r.finish = r.finishFirst
	r.jobs = wait.NewLine(s, wait.Rules{}, wait.Desk[job]{
		Check:  func(j wait.Request[job]) error { return wait.CheckDuration(j.Arg().work) },
		Joined: func(wait.Request[job]) { r.replan() },
		Left:   r.left,
		Paused: r.pauseChanged,
		Delay:  r.stretch,
	})
	r.jobs.OrderBy(r.finishOf)
	s.Describe(wait.Description{Values: r.values, Load: r.load, Busy: r.busy, Capacity: max(1, cores)})
	if cores < 1 {
		s.Misuse("the number of cores is %d, and must be at least 1", cores)
	}
	return r
}

// Use waits until p has had the given work done, which is the time it would take alone.
//
//tocher:waits
func (r *Processor) Use(p *proc.Process, work float64) { r.jobs.Wait(p, 1, job{work: work}) }

// Using is Use as a case. If another case happens first, the job is dropped.
func (r *Processor) Using(work float64) proc.Case { return r.jobs.Case(1, job{work: work}) }

// Name returns the processor's name.
func (r *Processor) Name() string { return r.station.Name() }

// Jobs returns the number of jobs in progress.
func (r *Processor) Jobs() int { return r.jobs.Len() }

func (r *Processor) catchUp() {
	now := r.station.Now()
	r.virtual += r.rate * wait.Between(r.since, now)
	r.since = now
}

func (r *Processor) finishOf(request wait.Request[job]) float64 {
	j := request.Arg()
	if j.paused {
		return math.Inf(1)
	}
	if !j.started {
		r.catchUp()
		j.finish, j.started = r.virtual+j.work, true
	}
	return j.finish
}

func (r *Processor) left(request wait.Request[job]) {
	if request.Arg().paused {
		r.paused--
	}
	r.replan()
}

func (r *Processor) pauseChanged(request wait.Request[job]) {
	r.catchUp()
	j := request.Arg()
	if j.paused = request.Paused(); j.paused {
		j.work, j.started = max(0, j.finish-r.virtual), false
		r.paused++
	} else {
		r.paused--
	}
	request.Rekey()
	r.replan()
}

// first returns the job that will finish first. There must be one.
func (r *Processor) first() (first wait.Request[job]) {
	for first = range r.jobs.Requests() {
		break
	}
	return first
}

func (r *Processor) replan() {
	r.catchUp()
	n, cores := float64(r.Jobs()-r.paused), r.cores.Value()
	r.timer.Stop()
	r.busy.Set(min(n, cores))
	if n == 0 {
		r.virtual, r.rate = 0, 0
		return
	}
	slowdown := max(1, n/cores)
	r.rate = 1 / slowdown
	left := r.first().Arg().finish - r.virtual
	if left <= r.virtual*1e-14 { // rounding, so that jobs that end together do
		left = 0
	}
	r.timer = r.station.At(wait.Later(r.station.Now(), left*slowdown), r.finish)
}

func (r *Processor) finishFirst() {
	first := r.first()
	r.catchUp()
	r.virtual = first.Arg().finish
	r.jobs.Grant(first)
}

// ProcessorStats is the figures of a Processor. Times are from a job's start to its end.
type ProcessorStats struct {
	Finished, Abandoned        int
	Utilization, MeanJobs      float64
	MeanTime, P95Time, MaxTime float64
}

// Stats returns the figures up to now.
func (r *Processor) Stats() ProcessorStats {
	l := r.jobs.Stats()
	utilization := min(1, r.busy.Mean()/r.cores.Value())
	return ProcessorStats{l.Entries, l.Abandoned, utilization, l.MeanQueue, l.MeanWait, l.P95Wait, l.MaxWait}
}

func (r *Processor) values() []stats.Value {
	s := r.Stats()
	peak := stats.Figure("max_jobs", stats.PeakBacklog, r.jobs.Stats().MaxQueue)
	peak.Detail = true
	return []stats.Value{
		stats.Figure("cores", stats.Setting, int(r.cores.Value())),
		stats.Figure("utilization", stats.Utilization, s.Utilization),
		stats.Figure("finished", stats.Served, s.Finished),
		stats.Figure("mean_jobs", stats.MeanBacklog, s.MeanJobs),
		stats.Figure("mean_time", stats.MeanStay, s.MeanTime),
		stats.Figure("p95_time", stats.TailWait, s.P95Time),
		stats.Figure("max_time", stats.LongestWait, s.MaxTime),
		stats.Figure("in_progress", stats.Backlog, r.Jobs()),
		stats.Figure("abandoned", stats.Mishap, s.Abandoned),
		peak,
	}
}

func (r *Processor) load() stats.Load {
	return stats.Load{Units: r.cores.Load(), Held: r.busy.Load(), Lines: []stats.Demand{r.jobs.Demand(stats.Service)}}
}

// stretch returns the share of a job's time that comes from sharing.
func (r *Processor) stretch() float64 {
	if jobs := r.jobs.Stats().MeanQueue; jobs > 0 {
		return max(0, 1-r.busy.Mean()/jobs)
	}
	return 0
}
