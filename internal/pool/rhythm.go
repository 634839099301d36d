package pool

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/internal/trigger"
	"github.com/tocher-sim/tocher/internal/watch"
)

// service is what a pool knows of its own shifts and breakdowns.
type service struct {
	highest       int // the largest capacity that a schedule will bring
	lowest        int // and the smallest
	mending       int // breakdowns that its own rhythms will repair
	faults        int // how many rhythms of breakdowns it has, to name their streams
	scheduled     bool
	sparesHolders bool // a breakdown does not pause them
	rhythmic      bool

	upcoming   func() int // the capacity that its shifts give it now, even if they have yet to set it
	following  *following
	wear       *wear
	jobCounts  []*failure        // its failures by count of jobs
	repairers  string            // the name of the entities that repair it with a crew
	repairs    []*kernel.Process // those that are alive
	tasks      *tasks
	knownTasks map[task]*task
	staffing   staffing
}

func (p *Pool) ceiling() int { return max(p.capacity, p.highest) }

// atBest reports whether no rhythm can make the pool more available than it is.
func (p *Pool) atBest() bool { return p.capacity >= p.highest && p.mending == 0 }

// A rhythm is a pool's shifts, or one source of its breakdowns.
type rhythm struct {
	actor     fault.Actor
	pool      *Pool
	timetable *timetable
}

// newRhythm returns a rhythm that errors call what, with this call's place.
func (p *Pool) newRhythm(what string) *rhythm {
	t := kernel.Part[timetable](p.sim)
	if !p.rhythmic {
		t.sim = p.sim
		p.sim.SetTimetable(t)
		p.rhythmic, t.pools = true, append(t.pools, p)
	}
	return &rhythm{p.sim.NewActor(what, p.line.Name()), p, t}
}

// at schedules the rhythm's next change.
func (r *rhythm) at(t float64, change func()) {
	if t > math.MaxFloat64 {
		return
	}
	p := r.pool
	r.timetable.scheduled++
	p.sim.Routine(t, func() {
		r.timetable.scheduled--
		p.sim.Suspect(&r.actor)
		if p == r.timetable.awaited {
			r.timetable.idleChanges++
		}
		r.run(change)
		p.sim.Act(nil)
	})
}

func (r *rhythm) run(change func()) {
	if r.pool.mayGrantJointly() {
		defer r.timetable.endShifts(r.pool)()
	}
	change()
}

// mayGrantJointly reports whether someone may be waiting for the pool as a part of an All.
func (p *Pool) mayGrantJointly() bool {
	return slices.ContainsFunc(p.store.Lines, func(w *kernel.Line) bool {
		return w.Len() > 0 && (serve.Leader(w) != w || w.Group.Followers != nil || w.Name() == "")
	})
}

// endShifts shows the other pools as smaller, if their shifts are about to make them so in this
// instant, until undo is called. Else a shift that starts would overlap one that ends.
func (t *timetable) endShifts(but *Pool) (undo func()) {
	var shrunk []*Pool
	var capacities []int
	for _, p := range t.pools {
		if p != but && p.upcoming != nil && p.upcoming() < p.capacity {
			shrunk, capacities = append(shrunk, p), append(capacities, p.capacity)
			p.account()
			p.pretend(p.upcoming(), p.breakdowns)
		}
	}
	return func() {
		for i, p := range shrunk {
			p.pretend(capacities[i], p.breakdowns)
		}
	}
}

// maxIdleChanges is how many changes of one pool may pass, with only rhythms
// scheduled, before a run with no horizon gives up on those who wait for them.
const maxIdleChanges = 100_000

// timetable is all the rhythms of a simulation. It implements kernel.Timetable.
type timetable struct {
	sim         *kernel.Sim
	pools       []*Pool
	scheduled   int   // its routine events
	awaited     *Pool // whose rhythms are keeping the run going
	idleChanges int   // how often it has changed since anything else was scheduled
}

func (t *timetable) Restart() { t.awaited, t.idleChanges = nil, 0 }

func (t *timetable) Idle(events int) bool {
	if events > t.scheduled {
		t.Restart()
		return false
	}
	return !t.needed()
}

func (t *timetable) needed() bool {
	if t.idleChanges > maxIdleChanges {
		return false
	}
	if t.awaited != nil && t.awaited.awaited() {
		return true
	}
	if i := slices.IndexFunc(t.pools, (*Pool).awaited); i >= 0 {
		t.awaited = t.pools[i]
		return true
	}
	return t.neededByCondition()
}

func (t *timetable) Err() error {
	if t.idleChanges <= maxIdleChanges {
		return nil
	}
	return t.sim.Fault("", fault.ErrStalled, "", fmt.Sprintf(
		"%d shifts or breakdowns of %q have passed, and those who wait for it are no further: "+
			"are the resources that they need ever in service together?", maxIdleChanges, t.awaited.line.Name()))
}

// neededByCondition reports whether some condition would hold if the pools were
// as available as their rhythms can make them. Conditions only read, so the pools
// can be shown to them in that state.
func (t *timetable) neededByCondition() bool {
	var subjects []*watch.Subject
	for _, p := range t.pools {
		if p.atBest() {
			continue
		}
		for _, w := range p.store.Lines {
			subjects = append(subjects, w.Subject())
		}
		defer p.pretend(p.capacity, p.breakdowns)
		p.pretend(p.ceiling(), p.breakdowns-p.mending)
		t.awaited = p
	}
	return subjects != nil && trigger.AnyHolds(t.sim, subjects)
}

func (p *Pool) pretend(capacity, breakdowns int) {
	if p.capacity, p.breakdowns, p.line.Exhausted = capacity, breakdowns, false; p.watcher != nil {
		p.watcher(nil)
	}
}

// awaited reports whether a change of shift or a repair could let someone go on.
func (p *Pool) awaited() bool {
	for _, w := range p.store.Lines {
		if w != &p.line && p.atBest() {
			continue // its desk has refused them for some other reason
		}
		for r := w.First(); r != nil; r = w.After(r) {
			if p.willAdmit(r) && (!r.Value.Joint || serve.Parts(r, willBeAdmitted)) {
				return true
			}
			if !w.Rules.FirstFit && !w.Rules.Overtake {
				break
			}
		}
	}
	return p.store.frozen > 0 && p.breakdowns == p.mending || p.evictionAwaited()
}

// evictionAwaited reports whether a shift will evict a holder who is waiting to be told of that.
func (p *Pool) evictionAwaited() bool {
	return p.noOvertime && p.scheduled && p.topic != "" &&
		slices.ContainsFunc(p.planShedding(p.lowest), func(h *kernel.Holding) bool { return p.heeded(h.Value.Owner) != nil })
}

// willAdmit reports whether the pool's rhythms, if any, are enough to make room for r.
func (p *Pool) willAdmit(r *kernel.Request) bool {
	short := r.Size - (p.ceiling() - p.held)
	return p.breakdowns == p.mending && (short <= 0 || p.couldEvict(r.Value.Owner, short, func(*kernel.Entity) bool { return true }))
}

func willBeAdmitted(r *kernel.Request) bool {
	w := r.Value.Line
	if len(w.Stores()) == 0 {
		return w.Desk().Can(r)
	}
	return slices.ContainsFunc(w.Stores(), func(t *kernel.Store) bool { return t.Keeper.(*Pool).willAdmit(r) })
}
