package wait

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Order is the discipline of a line. Equals always go by arrival.
type Order uint8

// The orders.
const (
	ByPriority    Order = iota
	FIFO                // by arrival alone
	LIFO                // the latest arrival first
	Random              // each is as likely to be next
	SmallestFirst       // the fewest units first
	ByKey               // the smallest Key first
)

// Rules are the order and the limit of a line. The zero Rules are the usual ones.
type Rules struct {
	Order    Order
	Key      func(*proc.Process) float64 // for ByKey
	Limited  bool                        // at most Limit may wait, and others are turned away
	Limit    int
	FirstFit bool // a request that can be met overtakes those ahead of it that cannot
}

// Line is the waiting line in front of a [Desk]. It keeps the order, the limit and the
// figures, and deals with patience, kills and pauses.
type Line[A any] struct {
	line    kernel.Line
	station *Station
	desk    Desk[A]
	staged  A    // the argument of the request that is being made
	spares  []*A // room for the arguments of those who join
}

// NewLine adds a line to a station. The station's own line hands out its Units, if it has any.
func NewLine[A any](s *Station, rules Rules, desk Desk[A]) *Line[A] {
	if rules.Order > ByKey {
		s.Misuse("the order %d is not one of this package's", rules.Order)
	}
	l := &Line[A]{station: s, desk: desk}
	c := (*clerk[A])(l)
	if desk.Try == nil {
		l.desk.Try = c.tryInTurn
	}
	s.addLine(&stationLine{&l.line, desk.Name, desk.Idle, desk.Need}, desk.Purpose, c, desk.Delay)
	l.line.Hooks = c.hooks()
	l.line.SetRules(kernel.Rules{
		Order: line.Rule(rules.Order), Key: bridge.Key(rules.Key), Limited: rules.Limited, Limit: rules.Limit,
		FirstFit: rules.FirstFit, Joins: desk.Can != nil, Repeats: desk.Repeats,
	})
	return l
}

// Case returns the case of a request for n units, with an argument for the desk.
func (l *Line[A]) Case(n int, arg A) proc.Case { return l.line.Case(n, arg) }

// Wait waits until p's request has been met. It reports false only if the call has done
// nothing, as after a fault.
//
//tocher:waits twice
func (l *Line[A]) Wait(p *proc.Process, n int, arg A) bool {
	l.staged = arg
	return l.line.Wait(core(p), n, staged{})
}

// Within is Wait, but reports false if patience runs out or the line is full.
//
//tocher:waits twice
func (l *Line[A]) Within(p *proc.Process, n int, arg A, patience float64) bool {
	l.staged = arg
	return l.line.Within(core(p), n, staged{}, patience)
}

// Use waits for n units, keeps them for d, and gives them back.
//
//tocher:waits twice
func (l *Line[A]) Use(p *proc.Process, n int, arg A, d float64) {
	l.staged = arg
	l.line.Use(core(p), n, staged{}, d)
}

// DrawOn says that the desk hands out units of another station, as a skill does a team's members.
func (l *Line[A]) DrawOn(u *Units) { u.pool().Feed(&l.line) }

// Len returns the number of requests in line.
func (l *Line[A]) Len() int {
	l.station.subject.Read()
	return l.line.Len()
}

// Ahead returns the number of requests ahead of p's, which is all of them if p is not in line.
func (l *Line[A]) Ahead(p *proc.Process) int { return bridge.Ahead(&l.line, p) }

// Waiters yields the entities in line, head first. It walks a copy, so the loop may change the line.
func (l *Line[A]) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(&l.line) }

// First returns the first request whose entity is not paused, and whether there is one.
func (l *Line[A]) First() (Request[A], bool) {
	r := l.line.First()
	return Request[A]{r}, r != nil
}

// Head is First, but passes nobody over.
func (l *Line[A]) Head() (Request[A], bool) {
	r := l.line.Head()
	return Request[A]{r}, r != nil
}

// Requests yields the requests in line, paused or not, head first. The loop may grant the one that it is given.
func (l *Line[A]) Requests() iter.Seq[Request[A]] {
	return func(yield func(Request[A]) bool) {
		serve.Each(&l.line, func(r *kernel.Request) bool { return yield(Request[A]{r}) })
	}
}

// Following returns how many parts come after r in its All, and are for this line. A desk
// whose lines share units needs it, since Can is asked of all the parts before any is given.
func (l *Line[A]) Following(r Request[A]) (parts int) {
	for part := r.core.Value.Sibling; part != nil && part.Value.Index == r.core.Value.Index; part = part.Value.Sibling {
		if part.Value.Line == &l.line {
			parts++
		}
	}
	return parts
}

// Grant takes r out of the line, calls the desk's Give, and lets r's entity go on. It
// does not ask Can. It reports false if r is a part of an All whose other parts must wait.
func (l *Line[A]) Grant(r Request[A]) bool {
	granted := serve.Admit(&l.line, r.core)
	l.station.sim.Settle()
	return granted
}

// GrantSome grants up to n of the requests that accept, unless it is nil, lets
// through, and returns how many. The paused count: they go on when they can.
func (l *Line[A]) GrantSome(n int, accept func(Request[A]) bool) (granted int) {
	if !l.station.MayChange() {
		return 0
	}
	if n < 0 {
		l.station.Misuse("the count %d is negative", n)
	}
	serve.Each(&l.line, func(r *kernel.Request) bool {
		if granted < n && (accept == nil || accept(Request[A]{r})) && serve.Admit(&l.line, r) {
			granted++
		}
		return granted < n
	})
	l.station.sim.Settle()
	return granted
}

// ServeFirst is for a desk's Serve. It grants the first request if Can allows, or else one that
// may overtake it as a part of an All, and reports whether it has granted any.
func (l *Line[A]) ServeFirst() bool {
	r := l.line.First()
	return r != nil && (serve.Owner(&l.line, r) || serve.Overtaker(&l.line, r))
}

// Pass records a request for n units that has been met with no wait. In an event, p is nil.
func (l *Line[A]) Pass(p *proc.Process, n int) { l.line.Pass(entityOf(p), n) }

// Through is for a verb that knows that p has no need to wait, and would spare it the cost of
// Wait. If it reports true, it has called Pass, and the verb must meet the request itself.
func (l *Line[A]) Through(p *proc.Process, n int) bool {
	return l.line.Through((*kernel.Process)(p), n)
}

// Changed is [Station.Changed] for a change that can let only this line move.
func (l *Line[A]) Changed() {
	l.station.subject.Changed()
	l.line.Touch()
	l.station.sim.Settle()
}

// OrderBy has the line go by a key of the request from now on, the smallest first.
func (l *Line[A]) OrderBy(key func(Request[A]) float64) {
	l.line.Reorder(func(r *kernel.Request) float64 { return key(Request[A]{r}) })
}

// Reorder reads every waiter's key again.
func (l *Line[A]) Reorder() { l.line.Reorder(nil) }

// Stats returns the line's figures up to now.
func (l *Line[A]) Stats() stats.Line { return census.Line(&l.line) }

// Demand returns the waiting in the line, for a [Description]'s Load.
func (l *Line[A]) Demand(need stats.Need, servedBy ...stats.Ref) stats.Demand {
	return census.Demand(&l.line, need, servedBy...)
}

// Users returns the entities that the line has served. They are regular if they come
// back, as workers do and customers do not.
func (l *Line[A]) Users() (entities []stats.Ref, regular bool) { return l.line.Account().Users() }
