package kernel

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
)

// A Helm is how an interpreter of another simulation language, which has scheduling rules
// of its own, steers stepped entities: directly, with no checks, and with times used exactly as given.
type Helm struct{ *Sim }

// Steer returns the simulation's helm. When the clock moves, orderTies may rearrange the
// entities that fall due together. It gets them in the order scheduled, and priority still comes first.
func (s *Sim) Steer(orderTies func(tied []*Entity)) Helm {
	// The complement of a new seq is now below all others, and goes ahead of them.
	s.seq |= 1 << 63
	var events []*event
	var tied []*Entity
	s.orderTies = func() {
		events, tied = events[:0], tied[:0]
		for s.agenda.First != nil {
			events = append(events, s.agenda.Pop())
		}
		slices.SortFunc(events, func(a, b *event) int { return cmp.Compare(a.Seq, b.Seq) })
		for _, ev := range events {
			if ev.Owner != nil {
				tied = append(tied, ev.Owner)
			} else {
				s.agenda.Push(ev)
			}
		}
		orderTies(tied)
		for _, e := range tied {
			s.seq++
			e.wake.Seq = s.seq
			s.agenda.Push(e.wake)
		}
	}
	return Helm{s}
}

// Berth is room for an entity's handle. An interpreter that hands no handles out
// may use it again once the entity has ended, and so allocates nothing.
type Berth [1]Process

// Launch makes a stepped entity that starts at time at, which is now or later.
func (h Helm) Launch(k *Kind, berth *Berth, body Body, priority int, at float64) *Entity {
	h.handles = berth[:]
	t := &Template{k, body, priority, unborn | stepped}
	return t.SpawnAt(at).e
}

// Idle has an entity wait for nothing but a call of Ready or Sleep.
func (Helm) Idle(e *Entity) { e.state = waiting }

// Sleep has an entity that is stepping or idle take its step again after d.
func (h Helm) Sleep(e *Entity, d float64) {
	if h.Wants(note.Steps) { // which saves the call
		e.noteWork(d)
	}
	e.state, e.wake = waiting, h.at(h.now+d, elapse, e, 0)
}

// Ready puts an entity that is stepping or idle among those that are due now,
// ahead of its equals or behind them.
func (h Helm) Ready(e *Entity, ahead bool) {
	if !ahead {
		e.state = waiting
		e.ready()
		return
	}
	h.seq++
	h.ReadyAt(e, Turn(^h.seq))
}

// A Turn orders the entities of one priority that are ready, or due at one time.
type Turn uint64

// Turn returns the turn of an entity that is Scheduled.
func (Helm) Turn(e *Entity) Turn { return Turn(e.wake.Seq) }

// ReadyAt is Ready at a turn that another entity was given in this instant.
func (h Helm) ReadyAt(e *Entity, turn Turn) {
	e.state, e.wake = waiting, h.newEvent(resume, e, 0)
	e.wake.Seq = uint64(turn)
	h.makeDue(e.wake)
}

// NextRank returns, as a [line.Descending] key, a priority that nothing ready is above.
func (h Helm) NextRank() (rank uint64, anyReady bool) { return h.agenda.TopKey() }

// Outranked reports whether something of a higher priority than e's may be ready.
func (h Helm) Outranked(e *Entity) bool {
	rank, anyReady := h.NextRank()
	return anyReady && rank < line.Descending(e.priority)
}

// Queue has a stepping entity join a line for n units, which it cannot have now.
func (Helm) Queue(e *Entity, w *Line, n int) {
	e.sim.requests.Reserve()
	r := e.newRequest(&e.waits, InLine, 0)
	r.Size, r.Value.alone = n, true
	w.Enter(r)
	e.beginWait()
}

// Recall makes a waiting entity idle, and returns the time that it had left to sleep.
func (h Helm) Recall(e *Entity) (left float64) {
	if at, ok := e.Due(); ok {
		left = at - h.now
	}
	e.withdraw()
	h.Settle()
	return left
}

// Rewind sets the clock back to 0, between two runs. The statistics must then be reset.
// It does nothing, and reports false, if any entity or event is left.
func (h Helm) Rewind() bool {
	if h.live > 0 || h.future.Len() > 0 {
		return false
	}
	h.Tell(note.Milestones, Note{Action: note.Rewinding})
	h.now = 0
	h.future.Rewind()
	return true
}
