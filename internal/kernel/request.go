package kernel

import (
	"iter"
	"math"

	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/line"
)

// Request is one case that an entity waits on. Its Size is the units asked for.
// Requests are recycled.
type Request = line.Node[Waiter]

// Waiter is what a Request says beyond its place in line. Only the kernel changes it.
type Waiter struct {
	Owner   *Entity
	Line    *Line
	Sibling *Request // the owner's next case
	Arg     any      // the case's argument; for one that is Engaged or OnEnd, the *Process that it waits for
	Since   float64
	marks
}

// marks are the small fields of a Waiter, which one store sets.
type marks struct {
	Index  int16 // of the case; the parts of a joint request share one
	Status Status
	Again  bool // it was granted before, and is back in line
	Joint  bool // it is a part of a joint request

	changesLine bool
}

// Status says what a request is waiting for.
type Status uint8

// The statuses.
const (
	Over      Status = iota // it has happened, or been withdrawn
	InLine                  //
	InService               // it has been chosen, and its owner waits on for a partner
	OnCondition
	Asleep // on a condition that nothing has changed
	OnTimeout
	OnInterrupt
	OnNotice
	OnEnd
	OnTask // it is no case, but tells a Task of the work that is one
)

// ATimeout is how Describe words a timeout.
const ATimeout = "a timeout"

// Describe returns what r waits for, in words that complete "waits for", if that is no line.
func Describe(r *Request) string {
	switch r.Value.Status {
	case OnCondition, Asleep:
		return "a condition"
	case OnTimeout:
		return ATimeout
	case OnInterrupt:
		return "an interrupt"
	case OnNotice:
		return string(*r.Value.Arg.(*Topic))
	}
	return "another's end"
}

// Requests yields the cases that e waits on, in the order given.
func (e *Entity) Requests() iter.Seq[*Request] {
	return func(yield func(*Request) bool) {
		for r := e.waits; r != nil && yield(r); r = r.Value.Sibling {
		}
	}
}

// CanInherit reports whether granting r can change no other line, and its owner is not paused and holds nothing.
func CanInherit(r *Request) bool {
	e, next := r.Value.Owner, r.Value.Sibling
	return e.waits == r && !e.awaitable() && !r.Value.Joint && (next == nil || next.Value.Line == nil && next.Value.Sibling == nil)
}

// waitsForAlone reports whether r is e's only case, and e holds nothing and has nothing rare about it.
func (e *Entity) waitsForAlone(r *Request) bool {
	return e.waits == r && r.Value.Sibling == nil && e.wake == nil && !e.awaitable() && !r.Value.Again
}

// addRequest appends a request to e's cases, at link.
func (e *Entity) addRequest(link **Request, status Status, index int) *Request {
	r := e.sim.requests.Get()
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

// meet makes r, which waits nowhere any more, the case that happened, and readies its owner.
func (e *Entity) meet(r *Request) {
	e.endWait(r)
	if r.Value.Status = Over; e.wake != nil || e.extras != nil {
		e.withdrawOthers(r)
	} else if e.waits != r || r.Value.Sibling != nil {
		e.dropCases(r.Value.Index)
	}
	e.end(r)
	e.readyOrHold()
}

// end makes r, which is the last of e's cases, the one that happened.
func (e *Entity) end(r *Request) {
	r.Value.Status, e.chosen = Over, r.Value.Index
	if w := r.Value.Line; w == nil || w.hooks.Undo == nil {
		e.waits, r.Value.Arg = nil, nil // there is nothing to collect
		e.sim.requests.Put(r)
	}
}

// withdrawOthers withdraws the work and the cases that r has beaten.
func (e *Entity) withdrawOthers(r *Request) {
	if left, working := e.workToDo(); working {
		e.more().workLeft = left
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
			disengage(r)
		case Over:
			if w.Line != nil && w.Line.hooks.Undo != nil {
				w.Line.hooks.Undo(r)
			}
		case OnCondition, Asleep:
			s.dropCondition(r)
		case OnTimeout:
			s.cancel(w.Arg.(*event))
		case OnTask:
			w.Arg.(Task).End(e, r.Size == int(keep))
		case OnEnd:
			w.Arg.(*Process).e.extras.watchers.Remove(r)
		}
		s.recycle(r)
	}
}

// withdraw takes e out of every line and off the event list.
func (e *Entity) withdraw() {
	e.book(nil, nil)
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
		if w := r.Value.Line; w != nil && w.hooks.Collect != nil {
			w.hooks.Collect(r)
		}
		e.sim.recycle(r)
	}
}

// waitingOn returns the first of e's cases that has the status, or nil.
func (e *Entity) waitingOn(status Status) *Request {
	r := e.waits
	for r != nil && r.Value.Status != status {
		r = r.Value.Sibling
	}
	return r
}

// expire fires e's timeout.
func (e *Entity) expire() {
	e.sim.NoteOf(Timeout, e, nil, 0)
	e.meet(e.waitingOn(OnTimeout))
	e.sim.Settle()
}

// Deadline returns the time at which a request that is OnTimeout runs out, or NaN if that is now.
func Deadline(r *Request) float64 {
	if ev := r.Value.Arg.(*event); ev.Place == eventlist.InFuture {
		return ev.Time()
	}
	return math.NaN()
}

// Heeds reports whether e is waiting to be told of the topic.
func (e *Entity) Heeds(topic *Topic) bool { return e.noticeOf(topic) != nil }

// Notify tells an entity that Heeds the topic of it.
func (e *Entity) Notify(topic *Topic) { e.meet(e.noticeOf(topic)) }

func (e *Entity) noticeOf(topic *Topic) *Request {
	for r := range e.Requests() {
		if r.Value.Status == OnNotice && r.Value.Arg == topic {
			return r
		}
	}
	return nil
}

// awaitEnd has r wait for the end of other.
func (e *Entity) awaitEnd(r *Request, other *Process) {
	r.Value.Arg, r.Key, r.Seq = other, 0, e.sim.Ticket()
	other.e.more().watchers.Insert(r)
	e.hintAtWaitFor(other.e)
}

// Interrupt leaves cause for p, until it waits on an interrupt case.
func (p *Process) Interrupt(cause error) {
	e, s := p.e, p.e.sim
	if !e.Alive() || !s.Mutable("") {
		return
	}
	s.NoteOf(Interrupt, e, nil, 0)
	e.more().interrupts = append(e.more().interrupts, cause)
	if r := e.waitingOn(OnInterrupt); r != nil {
		e.takeInterrupt(r.Value.Arg.(*error))
		e.meet(r)
		s.Settle()
	}
}

func (e *Entity) takeInterrupt(into *error) bool {
	x := e.extras
	if x == nil || len(x.interrupts) == 0 {
		return false
	}
	if into != nil {
		*into = x.interrupts[0]
	}
	if len(x.interrupts) > 1 {
		x.interrupts = x.interrupts[1:]
	} else {
		x.interrupts = x.interrupts[:0] // which keeps the room for the next
	}
	return true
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
		s.NoteOf(Prioritize, e, nil, priority)
		if e.wake != nil {
			e.wake = s.refile(e.wake, e.wake.Seq)
		}
	}
	for r := range e.Requests() {
		switch w := &r.Value; {
		case w.Status == InLine && (changed || w.Line.order.Rule == line.ByKey):
			w.Line.rerank(r)
		case w.Status == OnCondition && changed:
			s.conditions.Rekey(r, line.Descending(priority))
		case w.Status == Asleep:
			r.Key = line.Descending(priority)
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
