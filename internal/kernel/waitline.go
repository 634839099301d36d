package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/stats"
)

// A Desk is the non-blocking core of something that entities wait for. It says
// when a request can be met. Its Waitline does the rest: order, patience, kills,
// statistics, and waking processes and stepped entities alike.
type Desk interface {
	// Check reports whether the request makes sense. If not, it reports misuse.
	Check(e *Entity, n int, arg any) bool
	// Try meets the request if it can at once, and then calls Waitline.Pass.
	Try(e *Entity, n int, arg any) Outcome
	// Serve calls Waitline.Grant for each waiter that can now be met. It must not
	// be called directly: use Sim.Touch.
	Serve()
	// Collect delivers a granted request as its owner resumes, if the line Delivers.
	Collect(r *Request)
	// Undo takes back a granted or engaged request whose owner was killed first.
	Undo(r *Request)
}

// A Tracker is a Desk that keeps its own account of who is in line.
type Tracker interface {
	Joined(r *Request)
	Left(r *Request) // served or not
}

// A Pauser is a Desk that serves its waiters over time, and so must know when one
// is paused or goes on.
type Pauser interface{ PauseChanged(r *Request) }

// Outcome is the result of a Try.
type Outcome uint8

// The outcomes.
const (
	NotNow  Outcome = iota
	Taken           // the case has happened
	Engaged         // the case is chosen: it joins the line alone, and Serve engages it
)

// PlainDesk is a desk that accepts every request and grants none by itself.
// Others embed it for the methods that they have no use for.
type PlainDesk struct{}

func (PlainDesk) Check(*Entity, int, any) bool  { return true }
func (PlainDesk) Try(*Entity, int, any) Outcome { return NotNow }
func (PlainDesk) Serve()                        {}
func (PlainDesk) Collect(*Request)              {}
func (PlainDesk) Undo(*Request)                 {}

// LineConfig is how a Waitline behaves.
type LineConfig struct {
	Order    Order
	Bounded  bool // at most Limit may wait, and others are turned away
	Limit    int
	FirstFit bool   // waiters may overtake one that does not fit
	Delivers bool   // the desk wants Collect
	Role     string // what its waiters come to do, if the component has two lines
}

// Waitline is the line in front of a Desk.
type Waitline struct {
	sim     *Sim
	desk    Desk
	tracker Tracker
	subject *Subject
	account *Account
	waiters line.Line[Waiter]
	id      uint64

	bounded, firstFit, delivers   bool
	touched, postponed, entangled bool

	length                integral.Step
	waits                 stats.Tally
	abandoned, turnedAway int

	order Order
	limit int
	index int
	name  string
	role  string
	pools []*Pool // where its units come from, for the deadlock search
}

// Init readies a line.
func (w *Waitline) Init(s *Sim, name string, desk Desk, config LineConfig) {
	*w = Waitline{
		sim: s, name: name, role: config.Role, id: uint64(nameID(name+config.Role)) << 32, desk: desk, order: config.Order,
		bounded: config.Bounded, limit: config.Limit, firstFit: config.FirstFit, delivers: config.Delivers,
	}
	w.account = &s.elsewhere
	w.subject, _ = s.NewSubject()
	w.tracker, _ = desk.(Tracker)
	w.order.Init(s, name)
	w.length.Reset(s.now)
	if w.index = math.MaxInt; name != "" {
		w.index, s.lines = len(s.lines), append(s.lines, w)
	}
	s.bounded = s.bounded || w.bounded
	if w.limit < 0 {
		s.Misuse(name, "the line's limit %d is negative", w.limit)
	}
	if w.order.Rule == ByKey && !s.Given(name, "key function", w.order.Key != nil) {
		w.order.Rule = FIFO
	}
}

// Sim returns the line's simulation.
func (w *Waitline) Sim() *Sim { return w.sim }

// Name returns the name that errors and notes use.
func (w *Waitline) Name() string { return w.name }

// Len returns the number of waiters.
func (w *Waitline) Len() int { return w.waiters.Len() }

// Watchable returns what a component embeds so that conditions can depend on this
// line and its desk, and on the other lines too.
func (w *Waitline) Watchable(others ...*Waitline) Watchable {
	for _, other := range others {
		other.subject = w.subject
	}
	return Watchable{w.subject}
}

// Changed is for a desk whose state changes with no join, grant or leaving.
func (w *Waitline) Changed() { w.subject.Changed() }

// Order returns the line's order.
func (w *Waitline) Order() *Order { return &w.order }

// Head returns the first waiter, paused or not, or nil.
func (w *Waitline) Head() *Request { return w.waiters.First() }

// First returns the first waiter that is not passed over for being paused, or nil.
func (w *Waitline) First() *Request { return active(w.waiters.First()) }

// After returns the next such waiter behind r, or nil.
func (w *Waitline) After(r *Request) *Request { return active(r.Next()) }

func active(r *Request) *Request {
	for r != nil && passedOver(r) {
		r = r.Next()
	}
	return r
}

func passedOver(r *Request) bool {
	return r.Value.Owner.Paused() && !(r.Value.again && r.Value.line.pools != nil)
}

// Ahead reports whether a newcomer would go ahead of r.
func (w *Waitline) Ahead(r *Request, e *Entity, n int, arg any) bool {
	if w.order.Rule == AtRandom {
		return false // it draws its place on joining, and the line is looked at then
	}
	var newcomer Request
	newcomer.Key, newcomer.Seq = w.order.Place(e, n, arg)
	return newcomer.Before(r)
}

// Leads reports whether a newcomer would head the line.
func (w *Waitline) Leads(e *Entity, n int, arg any) bool {
	head := w.First()
	return head == nil || w.Ahead(head, e, n, arg)
}

// Open is the part of Waiter that inlines. If it is false, Waiter must be asked.
func (w *Waitline) Open(p *Process) bool {
	return p != nil && p.e.state == running && p.e.sim == w.sim && !w.sim.strict
}

// Waiter returns p's entity if p may wait in this line now. See Process.Waiter.
func (w *Waitline) Waiter(p *Process) *Entity {
	if w.Open(p) {
		return p.e
	}
	if !w.sim.Owns(w.name, p) {
		return nil
	}
	return p.doubtfulWaiter(w.name)
}

// Doer is Waiter for a verb that, if ready, has no need to wait. Then a deferred
// call of a killed process may use it too, so that an item put back is not lost.
func (w *Waitline) Doer(p *Process, ready bool) *Entity {
	if p != nil && p.e.state == dying && ready && p.e == w.sim.current && !w.sim.closed {
		return p.e
	}
	return w.Waiter(p)
}

func (w *Waitline) admits(e *Entity) bool {
	return e.sim == w.sim || w.foreign(e)
}

func (w *Waitline) foreign(e *Entity) bool {
	e.sim.Misuse(w.name, "it belongs to another simulation")
	return false
}

// Wait is a Select on one case of this line.
func (w *Waitline) Wait(p *Process, n int, arg any) {
	if w.Waiter(p) != nil {
		p.Select([]Case{w.Case(n, arg)})
	}
}

// Enqueue is for hot verbs, which check and try for themselves to save the calls
// through Desk. It puts the running process in line, or ends it if the line is
// full. The verb must then wait, and call Entity.Collect.
func (w *Waitline) Enqueue(e *Entity, n int, arg any) {
	if w.full() && !w.excuses(e, n) {
		w.turnAway(e)
		e.handle.Kill()
	}
	e.commit(w, n, arg, 0, NotNow)
}

func (w *Waitline) full() bool { return w.bounded && w.Len() >= w.limit }

// excuses reports whether e may join the full line, since it is served in this instant.
func (w *Waitline) excuses(e *Entity, n int) bool {
	p := poolOf(w)
	return p != nil && p.preemption != NoPreemption && p.aboutToEvict(e, n)
}

func (w *Waitline) turnAway(e *Entity) {
	w.turnedAway++
	w.Changed()
	if w.sim.observed {
		w.sim.note(TurnAway, e, w, 0)
	}
}

// join puts e in line w as the case at link, and returns the next link.
func (e *Entity) join(link **Request, w *Waitline, n int, arg any, index int) **Request {
	key, seq := w.order.Place(e, n, arg)
	r := e.await(link, inLine, arg, index)
	r.Key, r.Seq, r.Size = key, seq, n
	w.insert(r)
	if w.order.Rule == AtRandom {
		w.sim.Touch(w)
	}
	return &r.Value.sibling
}

func (w *Waitline) insert(r *Request) {
	s := w.sim
	r.Value.line, r.Value.since = w, s.now
	w.waiters.Insert(r)
	w.length.Set(s.now, float64(w.Len()))
	w.Changed()
	if r.Value.Owner.awaitable() {
		w.entangle()
	}
	if s.observed {
		s.note(Wait, r.Value.Owner, w, r.Size)
	}
	if w.tracker != nil {
		w.tracker.Joined(r)
	}
}

func (w *Waitline) remove(r *Request) {
	w.waiters.Remove(r)
	w.length.Set(w.sim.now, float64(w.Len()))
	if w.tracker != nil {
		w.tracker.Left(r)
	}
}

func (w *Waitline) abandon(r *Request) {
	w.remove(r)
	w.Changed()
	if !r.Value.again {
		w.abandoned++
	}
	if w.sim.observed {
		w.sim.note(Abandon, r.Value.Owner, w, r.Size)
	}
	w.sim.Touch(w)
}

// rerank moves r after a change in its owner's priority, which a key may read too.
func (w *Waitline) rerank(r *Request) {
	if w.order.Rule == ByPriority || w.order.Rule == ByKey {
		key, _ := w.order.Place(r.Value.Owner, r.Size, r.Value.Arg)
		w.waiters.Rekey(r, key)
		w.Changed()
	}
	w.sim.Touch(w)
}

// Reorder gives the line a key to order by, and moves those who wait.
func (w *Waitline) Reorder(key func(e *Entity, arg any) float64) {
	w.order.Rule, w.order.Key = ByKey, key
	for _, r := range w.waiters.Nodes() {
		w.rerank(r)
	}
	w.sim.Settle()
}

// Retag moves r, in a line that goes ByTag, to another tag.
func (w *Waitline) Retag(r *Request, tag float64) { w.waiters.Rekey(r, line.Real(tag)) }
