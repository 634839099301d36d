package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/internal/watch"
	"github.com/tocher-sim/tocher/stats"
)

// Line is the waiting line in front of a Desk.
type Line struct {
	sim      *Sim
	requests sort
	desk     Desk
	lender   lender
	subject  *watch.Subject
	account  *account.Account
	waiters  line.Line[Waiter]
	id       uint64 // for the fingerprint

	touched, postponed bool
	// A desk may set Exhausted while it has no units for anyone, and must then clear it before
	// it has. A newcomer who holds nothing joins the line meanwhile with no Try.
	Exhausted bool
	Entangled bool // see Config.Entangle

	order                 line.Order
	Length                integral.Step
	Waits                 stats.Tally // those that have ended in a grant
	Abandoned, TurnedAway int

	Hooks    Hooks
	Rules    Rules // see SetRules
	index    int
	name     string
	purpose  string
	stores   []*Store // where its units come from
	newcomer Request
	Waited   func(since float64) // is told, as it ends, of each wait that is counted and took any time
	Group    Group
}

// Init readies a line. Its purpose is what its waiters come to do, if their component has several lines.
func (w *Line) Init(s *Sim, subject *watch.Subject, name, purpose string, a *account.Account, desk Desk) {
	*w = Line{sim: s, desk: desk, lender: (*anyStore)(w), subject: subject, account: a, name: name, purpose: purpose}
	w.requests = sort{requestCase, w, s}
	w.id, w.index = uint64(streams.Hash(name+purpose))<<32, math.MaxInt
	w.Length.Reset(s.now)
	if name != "" {
		w.index, s.lines = len(s.lines), append(s.lines, w)
	}
}

// SetRules is for a line that nobody has joined yet.
func (w *Line) SetRules(rules Rules) {
	s := w.sim
	if rules.Limit < 0 {
		s.Misuse(w.name, "the line's limit %d is negative", rules.Limit)
	}
	if rules.Order == line.ByKey && !s.Given(w.name, "key function", rules.Key != nil) {
		rules.Order = line.FIFO
	}
	if rules.Order == line.AtRandom {
		w.order.Stream = s.streams.Own(w.name, "order")
	}
	w.Rules, w.order.Rule = rules, rules.Order
	if rules.Limited {
		w.requests.openTo = nil
	}
}

// Sim returns the line's simulation.
func (w *Line) Sim() *Sim { return w.sim }

// Name returns the name that errors and notes use.
func (w *Line) Name() string { return w.name }

// Purpose returns what the line's waiters come to do, or "".
func (w *Line) Purpose() string { return w.purpose }

// Index returns the line's number in its simulation, from 0, or math.MaxInt if it has no name.
func (w *Line) Index() int { return w.index }

// Desk returns the line's desk.
func (w *Line) Desk() Desk { return w.desk }

// Subject returns what conditions that read the line depend on.
func (w *Line) Subject() *watch.Subject { return w.subject }

// Account returns where the time in the line is booked.
func (w *Line) Account() *account.Account { return w.account }

// Len returns the number of waiters.
func (w *Line) Len() int { return w.waiters.Len() }

// ResetStats starts the line's figures afresh.
func (w *Line) ResetStats() {
	w.Length.Reset(w.sim.now)
	w.Waits.Reset()
	w.Abandoned, w.TurnedAway = 0, 0
}

func (w *Line) full() bool { return w.Rules.Limited && w.Len() >= w.Rules.Limit }

func (w *Line) turnAway(e *Entity) {
	w.TurnedAway++
	w.subject.Changed()
	w.sim.NoteOf(note.TurnAway, e, w, 0)
}

// Pass records a request for n units that was met with no wait. The entity may be nil.
func (w *Line) Pass(e *Entity, n int) {
	if e != nil && w.sim.headStart == 0 && w.account.IsRecent(e.kind.account) && !w.hasAudience() {
		w.count(n)
		return
	}
	w.passAny(e, n)
}

// count is Pass for an entity of the kind that the account has seen last, if nobody is watching.
func (w *Line) count(n int) {
	w.account.Recent().Served++
	(*summary.Tally)(&w.Waits).AddZero()
	w.Stamp(n)
}

func (w *Line) passAny(e *Entity, n int) {
	if w.Waits.Add(w.sim.headStart); e != nil {
		w.account.Waiter(e.kind.account).Served++
	}
	if w.Stamp(n); w.hasAudience() {
		w.announce(e, n, true)
	}
}

// Through is for a verb that knows that p has no need to wait, and so can do without
// Select. If it is plain that p may wait now, it calls Pass and reports true.
func (w *Line) Through(p *Process, n int) bool {
	s := w.sim
	if s.spins++; p == nil || p.e != s.current || p.e.state&s.mayWait == 0 || p.e.flags&backdated != 0 || s.spins >= s.spinLimit {
		return false
	}
	if w.account.IsRecent(p.e.kind.account) && !w.hasAudience() {
		w.count(n)
		return true
	}
	w.passAny(p.e, n)
	return true
}

// Stamp adds a grant, or a change at the line's desk, to the fingerprint.
func (w *Line) Stamp(n int) { w.sim.Stamp(w.id + uint64(n)) }

// Watched reports whether a listener or a condition wants to hear of each change in the line.
func (w *Line) Watched() bool { return w.sim.board.Topics&note.Steps != 0 || w.subject.Watched() }

// hasAudience reports whether anyone may want to hear of a grant.
func (w *Line) hasAudience() bool { return w.sim.board.Topics != 0 || w.subject.Watched() }

// announce tells of a grant. It is a visit unless the entity is back after an eviction.
func (w *Line) announce(e *Entity, n int, visit bool) {
	w.subject.Changed()
	if visit && e != nil && w.sim.board.Topics&note.Visits != 0 {
		w.sim.tellOf(note.Visits, note.Visit, e, w)
	}
	w.sim.NoteOf(note.Grant, e, w, n)
}

// Hand records that e has been given n units past the line, with no request.
func (w *Line) Hand(e *Entity, n int) {
	if w.Stamp(n); w.hasAudience() {
		w.announce(e, n, false)
	}
}

// join puts e in line for n units, as its case with the given index, at link.
func (w *Line) join(e *Entity, link **Request, n int, arg any, index int, joint bool) *Request {
	r := e.addRequest(link, InLine, index)
	r.Size, r.Value.Arg, r.Value.Since, r.Value.Joint = n, arg, w.sim.now-w.sim.headStart, joint
	w.Enter(r)
	return r
}

// Enter puts r in the line. One that is back Again has its argument and its place already.
func (w *Line) Enter(r *Request) {
	s, e := w.sim, r.Value.Owner
	r.Value.Line = w
	w.Length.Set(s.now, float64(w.Len()+1))
	if w.Hooks.Keep != nil && !r.Value.Again {
		r.Value.Arg = w.Hooks.Keep(r.Value.Arg)
	}
	if key := line.Descending(e.priority); w.order.Rule == line.ByPriority && !r.Value.Again && w.waiters.GoesLast(key) {
		r.Key, r.Seq = key, s.Ticket()
		w.waiters.Push(r)
	} else {
		w.insert(r)
	}
	if e.awaitable() && !w.Entangled {
		s.config.Entangle(w)
	}
	if w.Watched() {
		w.subject.Changed()
		s.NoteOf(note.Wait, e, w, r.Size)
	}
	if w.Hooks.Joined != nil {
		w.Hooks.Joined(r)
	}
}

func (w *Line) insert(r *Request) {
	if !r.Value.Again {
		w.Place(r)
	}
	if w.waiters.Insert(r); w.order.Rule == line.AtRandom && !r.Value.Again {
		w.Touch() // it may have drawn the first place
	}
}

// Keep returns the Arg for a new request.
func (w *Line) Keep(arg any) any {
	if w.Hooks.Keep != nil {
		return w.Hooks.Keep(arg)
	}
	return arg
}

func (w *Line) drop(r *Request) {
	if w.Hooks.Drop != nil {
		w.Hooks.Drop(r)
	}
}

// Grant takes r out of the line, withdraws its owner's other cases, and readies
// the owner. Other requests in this line may be among those withdrawn.
func (w *Line) Grant(r *Request) {
	s, e := w.sim, r.Value.Owner
	if w.order.Rule == line.AtRandom || w.Waited != nil || w.Watched() || w.waiters.Indexed() || !r.Value.alone || r.Value.Again || e.awaitable() || r.Value.Since < s.statsSince {
		w.leave(r, true)
		e.Meet(r)
		return
	}
	// No trace or condition follows the line, and r is all that there is to its owner's wait.
	w.waiters.Unlink(r)
	if w.Length.Set(s.now, float64(w.Len())); w.Hooks.Left != nil {
		w.Hooks.Left(r)
	}
	waited := s.now - r.Value.Since
	e.end(r)
	w.Stamp(r.Size)
	w.account.Waiter(e.kind.account).Serve(waited)
	if s.agendaIsPlain() {
		s.readyFirst(e)
	} else {
		e.ready()
	}
	if w.Waits.Add(waited); s.board.Topics&note.Visits != 0 {
		s.tellOf(note.Visits, note.Visit, e, w)
	}
}

// Commit is the start of a Grant after which r's owner waits on. WithdrawOthers must follow.
func (w *Line) Commit(r *Request) {
	r.Value.Owner.endWait(r)
	w.leave(r, true)
	w.drop(r)
}

// Abandon takes r out of the line unserved.
func (w *Line) Abandon(r *Request) {
	w.leave(r, false)
	w.drop(r)
	if !r.Value.Again && !r.Value.changesLine {
		w.Abandoned++
	}
	w.subject.Changed()
	w.sim.NoteOf(note.Abandon, r.Value.Owner, w, r.Size)
	w.Touch()
}

// leave takes r out of the line, and if it was served records that.
func (w *Line) leave(r *Request, served bool) {
	if w.waiters.Indexed() {
		w.waiters.Remove(r)
	} else {
		w.waiters.Unlink(r)
	}
	now := w.sim.now
	w.Length.Set(now, float64(w.Len()))
	if w.Hooks.Left != nil {
		w.Hooks.Left(r)
	}
	if !served {
		return
	}
	if w.order.Rule == line.AtRandom {
		w.waiters.Drawn(&w.order, r)
	}
	if !r.Value.Again {
		if w.Waits.Add(now - r.Value.Since); w.Waited != nil {
			w.Waited(r.Value.Since)
		}
	}
	if w.Stamp(r.Size); w.hasAudience() {
		w.announce(r.Value.Owner, r.Size, !r.Value.Again)
	}
}
