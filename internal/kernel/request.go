package kernel

import (
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/line"
)

// Request is one case that an entity waits on. Its Size is the units asked for.
// Requests are recycled.
type Request = line.Node[Waiter]

// Waiter is what a Request says beyond its place in line.
type Waiter struct {
	Owner   *Entity
	Arg     any // the case's argument, which a desk may replace when it grants
	line    *Waitline
	sibling *Request // the owner's next case
	since   float64
	index   int16 // of the case; the parts of a joint request share one
	status  status
	again   bool // it was granted before, and is back in line
}

type status uint8

const (
	inLine  status = iota
	engaged        // chosen, but its owner waits on
	met            // it has happened, and its owner has yet to run
	onCondition
	asleep // on a condition that nothing has changed
	onTimeout
	onInterrupt
	onEnd
)

func (s *Sim) recycle(r *Request) {
	r.Value.Arg = nil
	s.requests.Put(r)
}

// await appends a request to e's cases, at link.
func (e *Entity) await(link **Request, status status, arg any, index int) *Request {
	r := e.sim.requests.Get()
	w := &r.Value
	w.Owner, w.Arg, w.line, w.sibling = e, arg, nil, nil
	w.since, w.index, w.status, w.again = e.sim.now, int16(index), status, false
	*link = r
	if e.sim.observed && status != inLine {
		e.sim.noteWait(e, status.String())
	}
	return r
}

func (s status) String() string {
	switch s {
	case onCondition, asleep:
		return "a condition"
	case onTimeout:
		return "a timeout"
	case onInterrupt:
		return "an interrupt"
	}
	return "another's end"
}

// meet makes r, which waits nowhere any more, the case that happened.
func (s *Sim) meet(r *Request) {
	e := r.Value.Owner
	e.endWait(r)
	r.Value.status = met
	e.decide(r)
	e.wakeUp()
}

func (e *Entity) decide(r *Request) {
	e.chosen = r.Value.index
	if e.wake != nil || e.extras != nil {
		e.stopWork()
	}
	if e.waits != r || r.Value.sibling != nil {
		e.dropCases(e.chosen)
	}
}

func (e *Entity) wakeUp() {
	if e.Paused() {
		e.extras.heldKind = resume
		return
	}
	e.ready()
}

// ready puts e on the agenda. Mostly that is empty, and there is no place to find.
func (e *Entity) ready() {
	s := e.sim
	ev := s.events.free
	if ev == nil || s.ready.first != nil || s.shuffled {
		e.wake = s.newEvent(resume, e, 0)
		s.makeDue(e.wake)
		return
	}
	s.events.free, ev.next, ev.owner, e.wake, s.ready.first, s.ready.last = ev.next, nil, e, ev, ev, ev
	s.seq++
	ev.key, ev.seq, ev.kind, ev.place = line.Descending(e.priority), s.seq, resume, inReady
}

// stopWork cancels the work case that another case has beaten.
func (e *Entity) stopWork() {
	if e.wake != nil {
		e.more().workLeft = e.timeToWake()
		e.sim.cancel(e.wake)
		e.wake = nil
	} else if x := e.extras; x.heldKind == elapse {
		x.workLeft, x.heldKind = x.heldLeft, cancelled
	}
}

func (e *Entity) timeToWake() float64 {
	if e.wake.place == inReady {
		return 0
	}
	return decimal.Sub(e.wake.time(), e.sim.now)
}

// dropCases withdraws all of e's cases but the one with index keep.
func (e *Entity) dropCases(keep int16) {
	s := e.sim
	for link := &e.waits; *link != nil; {
		r := *link
		w := &r.Value
		if w.index == keep {
			link = &w.sibling
			continue
		}
		*link = w.sibling
		switch w.status {
		case inLine:
			w.line.abandon(r)
		case engaged, met:
			if w.line != nil {
				w.line.desk.Undo(r)
			}
		case onCondition, asleep:
			s.dropCondition(r)
		case onTimeout:
			s.cancel(w.Arg.(*event))
		case onEnd:
			w.Arg.(*Process).e.extras.watchers.Remove(r)
		}
		s.recycle(r)
	}
}

// withdraw takes a killed entity out of every line and off the event list.
func (e *Entity) withdraw() {
	e.book(nil, nil)
	if e.wake != nil {
		e.sim.cancel(e.wake)
		e.wake = nil
	}
	e.dropCases(-1)
	if e.extras != nil {
		e.extras.heldKind = cancelled
		for h := e.holds; h != nil; {
			next := h.Value.next
			if h.Value.reclaim != nil {
				h.Value.pool.forfeit(h)
			}
			h = next
		}
	}
}

// Collect hands e what its wait has won.
func (e *Entity) Collect() {
	if e.waits != nil {
		e.collect()
	}
}

func (e *Entity) collect() {
	for e.waits != nil {
		r := e.waits
		e.waits = r.Value.sibling
		if w := r.Value.line; w != nil && w.delivers {
			w.desk.Collect(r)
		}
		e.sim.recycle(r)
	}
}

// expire fires e's timeout.
func (e *Entity) expire(ev *event) {
	s, r := e.sim, e.waits
	for r.Value.status != onTimeout {
		r = r.Value.sibling
	}
	s.events.put(ev)
	if s.observed {
		s.note(Timeout, e, nil, 0)
	}
	s.meet(r)
	s.Settle()
}
