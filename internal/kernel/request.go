package kernel

import (
	"iter"
	"math"

	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
)

// Request is one case that an entity waits on. Its Size is the units asked for.
// Requests are recycled.
type Request = line.Node[Waiter]

// Waiter is what a Request says beyond its place in line.
type Waiter struct {
	Owner   *Entity
	Line    *Line
	Sibling *Request // the owner's next case
	Arg     any      // the case's argument; for one that is InService, the *Process that it waits for
	Since   float64
	marks
}

// marks are the small fields of a Waiter, which one store sets.
type marks struct {
	Index  int16 // of the case; the parts of a joint request share one
	Status Status
	Again  bool // it was granted before, and is back in line
	Joint  bool // it is a part of a joint request

	alone       bool // it was made as its owner's only case
	changesLine bool
}

// Status says what a request is waiting for.
type Status uint8

// The statuses.
const (
	Over      Status = iota // it has happened, or been withdrawn
	InLine                  //
	InService               // it has been chosen, and its owner waits on for a partner
	OnTimeout
	OnTrigger
)

// NoCase is the Index of a task's request, which is withdrawn however the wait ends.
const NoCase = -2

// Requests yields the cases that e waits on, in the order given.
func (e *Entity) Requests() iter.Seq[*Request] {
	return func(yield func(*Request) bool) {
		for r := e.waits; r != nil && yield(r); r = r.Value.Sibling {
		}
	}
}

// FirstRequest returns the first of Requests, or nil.
func (e *Entity) FirstRequest() *Request { return e.waits }

// CanInherit reports whether granting r can change no other line, and its owner is not paused and holds nothing.
func CanInherit(r *Request) bool {
	e, next := r.Value.Owner, r.Value.Sibling
	return !e.awaitable() && (r.Value.alone ||
		e.waits == r && !r.Value.Joint && (next == nil || next.Value.Line == nil && next.Value.Sibling == nil))
}

// addRequest appends a request to e's cases, at link.
func (e *Entity) addRequest(link **Request, status Status, index int) *Request {
	e.sim.requests.Reserve()
	return e.newRequest(link, status, index)
}

// newRequest is addRequest once a spare one has been reserved. Unlike addRequest it inlines.
func (e *Entity) newRequest(link **Request, status Status, index int) *Request {
	r := e.sim.requests.Pop()
	v := &r.Value
	v.Owner, v.Line, v.Sibling, *link = e, nil, nil, r
	v.marks = marks{}
	v.Since, v.Index, v.Status = e.sim.now, int16(index), status
	return r
}

// recycle leaves r's Owner and Size as they are until the next request is made.
func (s *Sim) recycle(r *Request) {
	r.Value.Arg, r.Value.Status = nil, Over
	s.requests.Put(r)
}

// Meet makes r, which waits nowhere any more, the case that happened, and readies its owner.
func (e *Entity) Meet(r *Request) {
	e.endWait(r)
	if r.Value.Status = Over; e.wake != nil || e.extras != nil {
		e.WithdrawOthers(r)
	} else if e.waits != r || r.Value.Sibling != nil {
		e.dropCases(r.Value.Index)
	}
	e.end(r)
	e.readyOrHold()
}

// end makes r, which is the last of e's cases, the one that happened.
func (e *Entity) end(r *Request) {
	r.Value.Status, e.chosen = Over, r.Value.Index
	if w := r.Value.Line; w == nil || w.Hooks.Undo == nil {
		spares := &e.sim.requests
		e.waits, r.Value.Arg = nil, nil // there is nothing to collect
		spares.Put(r)
	}
}

// WithdrawOthers withdraws the work and the cases that r has beaten.
func (e *Entity) WithdrawOthers(r *Request) {
	if left, working := e.workToDo(); working {
		e.More().workLeft = left
		e.stopWork()
	}
	if r.Value.changesLine {
		e.carryWaitOver()
	}
	e.dropCases(r.Value.Index)
}

// dropCases withdraws all of e's cases but the one with index keep.
func (e *Entity) dropCases(keep int16) {
	s := e.sim
	for link := &e.waits; *link != nil; {
		r := *link
		w := &r.Value
		if w.Index == keep {
			link = &w.Sibling
			continue
		}
		*link = w.Sibling
		switch w.Status {
		case InLine:
			w.Line.Abandon(r)
		case InService:
			Disengage(r)
		case Over:
			if w.Line != nil && w.Line.Hooks.Undo != nil {
				w.Line.Hooks.Undo(r)
			}
		case OnTimeout:
			s.future.Cancel(w.Arg.(*event), s.now)
		case OnTrigger:
			w.Arg.(Trigger).Withdraw(r, int(keep))
		}
		s.recycle(r)
	}
}

// Disengage takes a request that is InService from its partner's guests.
func Disengage(r *Request) {
	if x := r.Value.Arg.(*Process).e.extras; x != nil {
		x.Guests = line.Without(x.Guests, r)
	}
}

// withdraw takes e out of every line and off the event list.
func (e *Entity) withdraw() {
	e.sim.config.Bookkeeper.EndWait(e, nil)
	e.stopWork()
	e.dropCases(-1)
	for h := e.holds; h != nil && e.Paused(); {
		next := h.Value.next
		if h.Value.Claim != nil {
			h.Value.Store.Keeper.Forfeit(h)
		}
		h = next
	}
}

// collect hands e what its wait has won.
func (e *Entity) collect() {
	for e.waits != nil {
		r := e.waits
		e.waits = r.Value.Sibling
		if w := r.Value.Line; w != nil && w.Hooks.Collect != nil {
			w.Hooks.Collect(r)
		}
		e.sim.recycle(r)
	}
}

// WaitingOn returns the first of e's cases that has the status, or nil.
func (e *Entity) WaitingOn(status Status) *Request {
	r := e.waits
	for r != nil && r.Value.Status != status {
		r = r.Value.Sibling
	}
	return r
}

// expire fires e's timeout.
func (e *Entity) expire() {
	e.sim.NoteOf(note.Timeout, e, nil, 0)
	e.Meet(e.WaitingOn(OnTimeout))
	e.sim.Settle()
}

// Deadline returns the time at which a request that is OnTimeout runs out, or NaN if that is now.
func Deadline(r *Request) float64 {
	if ev := r.Value.Arg.(*event); ev.Place == eventlist.InFuture {
		return ev.Time()
	}
	return math.NaN()
}

// SetPriority changes p's priority, and its place wherever it waits. The keys that
// order it are read again even if the priority is the same.
func (p *Process) SetPriority(priority int) {
	e, s := p.e, p.e.sim
	if !e.Alive() || !s.Mutable("") {
		return
	}
	changed := e.priority != priority
	if changed {
		e.priority = priority
		s.NoteOf(note.Prioritize, e, nil, priority)
		if e.wake != nil {
			e.wake = s.refile(e.wake, e.wake.Seq)
		}
	}
	for r := range e.Requests() {
		switch w := &r.Value; {
		case w.Status == InLine && (changed || w.Line.order.Rule == line.ByKey):
			w.Line.rerank(r)
		case w.Status == OnTrigger && changed:
			tellTrigger(r)
		case w.Status == OnTimeout && changed:
			ev := w.Arg.(*event)
			w.Arg = s.refile(ev, ev.Seq)
		}
	}
	for h := range e.Holdings() {
		if r := h.Value.Claim; r == nil && changed {
			h.Value.Store.Keeper.Reranked(h)
		} else if r != nil && (changed || r.Value.Line.order.Rule == line.ByKey) {
			r.Value.Line.rerank(r)
		}
	}
	s.Settle()
}
