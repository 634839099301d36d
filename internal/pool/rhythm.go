package pool

import (
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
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
}

func (p *Pool) ceiling() int { return max(p.capacity, p.highest) }

// atBest reports whether no rhythm can make the pool more available than it is.
func (p *Pool) atBest() bool { return p.capacity >= p.highest && p.mending == 0 }

// A rhythm is a pool's shifts, or one source of its breakdowns.
type rhythm struct {
	actor     kernel.Actor
	pool      *Pool
	timetable *timetable
}

// newRhythm returns a rhythm that errors call what, with this call's place.
func (p *Pool) newRhythm(what string) *rhythm {
	t := p.sim.Timetable(func() kernel.Timetable { return &timetable{sim: p.sim} }).(*timetable)
	if !p.rhythmic {
		p.rhythmic, t.pools = true, append(t.pools, p)
	}
	return &rhythm{p.sim.NewActor(what, p.line.Name()), p, t}
}

// at schedules the rhythm's next change.
func (r *rhythm) at(t float64, change func()) {
	p := r.pool
	p.sim.Routine(t, &r.actor, func() {
		if p == r.timetable.awaited {
			r.timetable.idleChanges++
		}
		before := p.breakdowns
		change()
		p.mending += p.breakdowns - before
	})
}

// maxIdleChanges is how many changes of one pool may pass, with only rhythms
// scheduled, before a run with no horizon gives up on those who wait for them.
const maxIdleChanges = 100_000

// timetable is all the rhythms of a simulation. It implements kernel.Timetable.
type timetable struct {
	sim         *kernel.Sim
	pools       []*Pool
	awaited     *Pool // whose rhythms are keeping the run going
	idleChanges int   // how often it has changed since anything else was scheduled
}

func (t *timetable) Restart() { t.awaited, t.idleChanges = nil, 0 }

func (t *timetable) Needed() bool {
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
	return t.sim.Fault("", kernel.ErrStalled, "", fmt.Sprintf(
		"%d shifts or breakdowns of %q have passed, and those who wait for it are no further: "+
			"are the resources that they need ever in service together?", maxIdleChanges, t.awaited.line.Name()))
}

// neededByCondition reports whether some condition would hold if the pools were
// as available as their rhythms can make them. Conditions only read, so the pools
// can be shown to them in that state.
func (t *timetable) neededByCondition() bool {
	var subjects []*kernel.Subject
	for _, p := range t.pools {
		if p.atBest() {
			continue
		}
		for _, w := range p.store.Lines() {
			subjects = append(subjects, w.Subject())
		}
		defer p.pretend(p.capacity, p.breakdowns)
		p.pretend(p.ceiling(), p.breakdowns-p.mending)
		t.awaited = p
	}
	return subjects != nil && t.sim.AnyHolds(subjects)
}

func (p *Pool) pretend(capacity, breakdowns int) {
	if p.capacity, p.breakdowns = capacity, breakdowns; p.watcher != nil {
		p.watcher(nil)
	}
}

// awaited reports whether a change of shift or a repair could let someone go on.
func (p *Pool) awaited() bool {
	for _, w := range p.store.Lines() {
		if w != &p.line && p.atBest() {
			continue // its desk has refused them for some other reason
		}
		for r := w.First(); r != nil; r = w.After(r) {
			if p.willAdmit(r) && (!r.Value.Joint || kernel.Parts(r, willBeAdmitted)) {
				return true
			}
			if !w.Rules().FirstFit && !w.Rules().Overtake {
				break
			}
		}
	}
	return p.store.Frozen() > 0 && p.breakdowns == p.mending || p.evictionAwaited()
}

// evictionAwaited reports whether a shift will evict a holder who is waiting to be told of that.
func (p *Pool) evictionAwaited() bool {
	return p.noOvertime && p.scheduled && p.topic != "" &&
		slices.ContainsFunc(p.planShedding(p.lowest), func(h *kernel.Holding) bool { return h.Value.Owner.Heeds(&p.topic) })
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
	return slices.ContainsFunc(w.Stores(), func(t *kernel.Store) bool { return t.Keeper().(*Pool).willAdmit(r) })
}
