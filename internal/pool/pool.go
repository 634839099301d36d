// Package pool is a number of like units that entities take and give back: the one core
// of Facility, Storage, Stock and wait.Units. It is a desk like any other, but speaks
// to the kernel directly, since most waits of most models are for a pool.
package pool

import (
	"math"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/stats"
)

// Kind tells how a pool's units behave.
type Kind uint8

// The kinds of pool.
const (
	Shared     Kind = iota // a Storage
	Exclusive              // a Facility: nobody may ask for it twice
	Consumable             // a Stock: what an entity ends with is gone
	Unowned                // nobody in particular holds its units: see Vacate
)

// Config is how a pool behaves whose own line has customers.
type Config struct {
	Rules      kernel.Rules
	Kind       Kind
	Preemptive bool
	Policy     Policy
	// Outranks, if not nil, replaces the test of priorities for an eviction.
	Outranks   func(requester, holder *kernel.Entity) bool
	NoOvertime bool
}

// Pool is the units, those who hold them, and those who wait. A stock's capacity is its
// shelf plus what is out.
type Pool struct {
	line           kernel.Line
	store          store
	sim            *kernel.Sim
	capacity, held int
	breakdowns     int // it is down while this is above 0
	kind           Kind
	shared         bool // even a grant is news: other lines draw on it, someone watches it, or its waiters overtake
	plain          bool // its units have holders, of whom it evicts none, and it is not shared
	customers      bool // entities ask its own line for units
	watcher        func(*kernel.Entity)

	eviction
	usage
	service

	described func() stats.Load // see DescribeLoad
	unlisted  bool
}

// Init readies a pool, whose own line the function initLine is to make.
func (p *Pool) Init(kind Kind, capacity int, initLine func(*kernel.Line, kernel.Desk)) {
	initLine(&p.line, p)
	p.sim, p.kind = p.line.Sim(), kind
	p.store.Keeper, p.plain = p, kind != Unowned
	p.line.DrawOn(&p.store.Store)
	p.restartUsage()
	if p.isCount(capacity) {
		p.capacity = capacity
	}
}

// Configure opens the pool's own line to requests.
func (p *Pool) Configure(config Config) {
	p.kind, p.customers, p.policy, p.outranks = config.Kind, true, config.Policy, config.Outranks
	config.Rules.Joins = true
	h := &p.line.Hooks
	p.plain = p.plain && p.kind != Unowned && p.policy == NoPreemption
	if config.Preemptive {
		if p.policy == NoPreemption || p.policy > Drop {
			p.misuse("the policy is not Resume, Restart or Drop")
		}
		// In a line that goes by priority, those who could evict are at the head already.
		config.Rules.Overtake = !config.Rules.FirstFit && (config.Rules.Order != line.ByPriority || p.outranks != nil)
		p.store.rank()
		h.Excuses = p.aboutToEvict
		if config.Rules.Overtake {
			h.Joined, h.Reranked, h.Passes = p.noteWaiter, p.noteWaiter, p.evictsPast
			p.share() // a grant may leave a waiter needing an eviction, which then overtakes
		}
	}
	if config.NoOvertime {
		p.NoOvertime()
	}
	if p.kind == Consumable {
		h.Undo = p.undo
	}
	p.line.SetRules(config.Rules)
}

// Line returns the pool's own line.
func (p *Pool) Line() *kernel.Line { return &p.line }

// HasCustomers reports whether entities ask the pool's own line for units.
func (p *Pool) HasCustomers() bool { return p.customers }

// Kind returns how the pool's units behave.
func (p *Pool) Kind() Kind { return p.kind }

// Capacity returns the number of units, free or held.
func (p *Pool) Capacity() int { return p.capacity }

// Held returns the number of units that are held.
func (p *Pool) Held() int { return p.held }

// Down reports whether the pool has broken down.
func (p *Pool) Down() bool { return p.breakdowns > 0 }

// Available returns the number of units that could be granted now.
func (p *Pool) Available() int {
	// With no customers, only the evicted are in its own line, and other desks must leave the units to them.
	if p.Down() || !p.customers && p.line.Len() > 0 {
		return 0
	}
	return max(0, p.capacity-p.held)
}

// Unlist keeps the grants and releases of the pool's own line out of the records of visits.
func (p *Pool) Unlist() { p.unlisted = true }

// Unlisted reports whether Unlist was called.
func (p *Pool) Unlisted() bool { return p.unlisted }

// Feed makes the pool one of those whose units another line's desk hands out, with Take.
func (p *Pool) Feed(w *kernel.Line) {
	p.share()
	w.DrawOn(&p.store.Store)
	p.timeWaits(w)
	p.Changed()
}

// Watch has watcher called after each change in the pool, with the entity whose holding has changed, if any.
func (p *Pool) Watch(watcher func(*kernel.Entity)) {
	if earlier, later := p.watcher, watcher; earlier != nil {
		watcher = func(e *kernel.Entity) {
			earlier(e)
			later(e)
		}
	}
	p.watcher = watcher
	p.share()
}

func (p *Pool) share() { p.shared, p.plain = true, false }

func (p *Pool) misuse(format string, args ...any) { p.sim.Misuse(p.line.Name(), format, args...) }

func (p *Pool) mutable() bool { return p.sim.Mutable(p.line.Name()) }

func (p *Pool) isCount(n int) bool {
	if n < 0 {
		p.misuse("the number of units %d is negative", n)
	}
	return n >= 0
}

// Check implements kernel.Desk.
func (p *Pool) Check(e *kernel.Entity, n int, _ any) bool {
	if p.kind == Exclusive && e.Holds() && p.store.of(e) != nil {
		p.misuse("already held by this process")
		return false
	}
	return n >= 0 || p.isCount(n)
}

// Try implements kernel.Desk.
func (p *Pool) Try(e *kernel.Entity, n int, _ any) kernel.Outcome {
	switch {
	case n <= 0 || e.Holds() || !p.plain || p.Down():
	case n > p.capacity-p.held:
		p.line.Exhausted = p.held >= p.capacity
		return kernel.NotNow
	case p.line.Len() == 0 && len(p.store.vacant) > 0:
		p.tellWatchers()
		p.times.serve(p)
		p.held += n
		p.line.Exhausted = p.held == p.capacity
		e.Own(p.store.renumber(p.store.reuse(n)))
		p.line.Pass(e, n)
		return kernel.Taken
	}
	return p.tryAny(e, n)
}

func (p *Pool) tryAny(e *kernel.Entity, n int) kernel.Outcome {
	if !p.Check(e, n, nil) {
		return kernel.Taken
	}
	if n != 0 && !(p.obtainable(e, n) && (p.line.Len() == 0 || p.letsIn(e, n))) {
		return kernel.NotNow
	}
	p.line.Pass(e, n)
	p.Take(e, n)
	return kernel.Taken
}

// obtainable reports whether n units are free for e, or can be freed by Take.
func (p *Pool) obtainable(e *kernel.Entity, n int) bool {
	if n <= p.capacity-p.held && p.breakdowns == 0 {
		return true
	}
	return p.planEvictions(e, n)
}

// letsIn reports whether a newcomer may be served ahead of those in line.
func (p *Pool) letsIn(e *kernel.Entity, n int) bool {
	return serve.LetsIn(&p.line, p.line.Newcomer(e, n, nil))
}

// Can implements kernel.Desk.
func (p *Pool) Can(r *kernel.Request) bool { return p.obtainable(r.Value.Owner, r.Size) }

// Give implements kernel.Desk.
func (p *Pool) Give(r *kernel.Request) { p.Take(r.Value.Owner, r.Size) }

// Serve implements kernel.Desk.
func (p *Pool) Serve() {
	if p.Down() {
		p.freezeHolders()
		return
	}
	w := &p.line
	for r := w.First(); r != nil && (p.held < p.capacity || p.policy != NoPreemption); {
		switch {
		case p.serveOne(r):
			r = w.First()
		case !w.Rules.FirstFit:
			if !serve.Overtaker(w, r) && !(w.Rules.Overtake && p.serveEvictor(r)) {
				return
			}
			r = w.First()
		case p.policy != NoPreemption && !p.noneBehindCanEvict(r):
			r = w.After(r)
		default:
			r = w.NextAtMost(r, p.Available())
		}
	}
}

func (p *Pool) serveOne(r *kernel.Request) bool {
	if !r.Value.Again {
		return serve.Owner(&p.line, r)
	}
	can := p.Can(r)
	if can {
		p.restore(kernel.ClaimOf(r))
	}
	return can
}

// SetCapacity changes the number of units. Holders keep theirs, unless there is no overtime.
func (p *Pool) SetCapacity(n int) {
	if p.mutable() && p.isCount(n) {
		if p.following != nil {
			n = p.staff(n)
		}
		p.sim.NoteOf(note.Capacity, nil, &p.line, n)
		p.resize(n)
	}
}

// Supply adds n units, on behalf of e, which may be nil.
func (p *Pool) Supply(e *kernel.Entity, n int) {
	if !p.mutable() || !p.isCount(n) {
		return
	}
	if n > math.MaxInt-p.capacity {
		p.misuse("%d more units would overflow an int", n)
		return
	}
	p.sim.NoteOf(note.Supply, e, &p.line, n)
	p.resize(p.capacity + n)
}

func (p *Pool) resize(capacity int) {
	p.account()
	p.noteStaffing()
	p.capacity = capacity
	p.line.Stamp(capacity)
	if p.noOvertime {
		p.endOvertime()
	}
	p.Changed()
	p.sim.Settle()
}

// Changed has the pool's lines served, and tells those who depend on it.
func (p *Pool) Changed() { p.changed(nil) }

func (p *Pool) changed(holder *kernel.Entity) {
	p.line.Subject().Changed()
	p.line.Touch()
	if p.shared {
		p.tellOthers(holder)
	}
}

func (p *Pool) tellOthers(holder *kernel.Entity) {
	if p.watcher != nil {
		p.watcher(holder)
	}
	if p.jobCounts != nil && holder != nil && p.store.of(holder) == nil {
		p.countJob()
	}
	for _, w := range p.store.Lines[1:] {
		w.Subject().Changed()
		w.Touch()
	}
}
