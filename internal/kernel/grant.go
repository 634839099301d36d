package kernel

import (
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// Pass records a request that was met with no wait. The entity may be nil.
func (w *Waitline) Pass(e *Entity, n int) {
	w.waits.Add(0)
	w.account.Count(e)
	if w.stamp(n) || w.sim.recorder != nil {
		w.passed(e, n)
	}
}

func (w *Waitline) passed(e *Entity, n int) {
	if w.sim.recorder != nil && e != nil {
		w.sim.recorder.Granted(e, w)
	}
	w.announce(e, n)
}

func (w *Waitline) granted(e *Entity, n int) {
	if w.stamp(n) {
		w.announce(e, n)
	}
}

// stamp puts a grant in the fingerprint, and reports whether anyone wants to hear of it.
func (w *Waitline) stamp(n int) bool {
	w.sim.stamp(w.id + uint64(n))
	return w.sim.observed || len(w.subject.sleepers) > 0
}

func (w *Waitline) announce(e *Entity, n int) {
	w.Changed()
	if w.sim.observed {
		w.sim.note(Grant, e, w, n)
	}
}

// served takes r out of the line, as one that has got what it wanted.
func (w *Waitline) served(r *Request) {
	w.remove(r)
	if w.order.Rule == AtRandom {
		Served(&w.order, &w.waiters, r)
	}
	if !r.Value.again {
		w.waits.Add(w.sim.now - r.Value.since)
		if w.sim.recorder != nil {
			w.sim.recorder.Granted(r.Value.Owner, w)
		}
	}
	if w.stamp(r.Size) {
		w.announce(r.Value.Owner, r.Size)
	}
}

// Grant takes r out of the line, withdraws its owner's other cases, and readies
// the owner. Other requests in this line may be among those withdrawn.
func (w *Waitline) Grant(r *Request) {
	w.served(r)
	w.sim.meet(r)
}

// GrantSome grants up to n of the waiters that accept, unless it is nil, lets
// through, and returns how many. Paused waiters count: they go on when they can.
func (w *Waitline) GrantSome(n int, accept func(*Request) bool) (granted int) {
	if !w.sim.Mutable(w.name) {
		return 0
	}
	if n < 0 {
		w.sim.Misuse(w.name, "the count %d is negative", n)
	}
	for r := w.Head(); r != nil && granted < n; {
		if accept != nil && !accept(r) {
			r = r.Next()
			continue
		}
		next := NextOther(r)
		w.Grant(r)
		granted++
		r = next
	}
	w.sim.Settle()
	return granted
}

// NextOther returns the next request that will still be in line once r is granted.
func NextOther(r *Request) *Request {
	next := r.Next()
	for next != nil && next.Value.Owner == r.Value.Owner {
		next = next.Next()
	}
	return next
}

// Engage is a Grant whose owner waits on, for partner, until Dismiss or Rejoin.
func (w *Waitline) Engage(r *Request, partner *Entity) {
	r.Value.Owner.endWait(r)
	w.served(r)
	r.Value.status, r.Value.Arg = engaged, partner.handle
	r.Value.Owner.decide(r)
}

// Dismiss ends the wait of an engaged request.
func (w *Waitline) Dismiss(r *Request) { w.sim.meet(r) }

// Rejoin puts an engaged request back, at the very front, with its argument.
func (w *Waitline) Rejoin(r *Request, arg any) {
	r.Value.status, r.Value.Arg, r.Value.again = inLine, arg, true
	if w.order.Rule == ByPriority || w.order.Rule == ByKey {
		r.Key, _ = w.order.Place(r.Value.Owner, r.Size, arg) // its priority may have changed meanwhile
	}
	if head := w.waiters.First(); head != nil {
		r.Key = min(r.Key, head.Key)
	}
	r.Seq = w.sim.FrontSeq()
	w.insert(r)
	w.sim.Touch(w)
}

// Touch has w's desk serve its line at the next Settle. Serving withdraws cases
// from other lines, so a work list keeps it from recursing.
func (s *Sim) Touch(w *Waitline) {
	if !w.touched && w.waiters.Len() > 0 {
		w.touched = true
		s.touched = append(s.touched, w)
	}
}

// Settle serves the lines that have been touched. Every call that changes a
// line or what it waits for ends with it.
func (s *Sim) Settle() {
	if len(s.touched) > 0 {
		s.settle()
	}
}

func (s *Sim) settle() {
	if s.settling {
		return
	}
	s.settling = true
	for i := 0; i < len(s.touched); i++ {
		w := s.touched[i]
		w.touched = false
		w.desk.Serve()
	}
	s.touched, s.settling = s.touched[:0], false
}

// postpone has w served again once the running or due process has waited.
func (s *Sim) postpone(w *Waitline) {
	if !w.postponed {
		w.postponed = true
		s.postponed = append(s.postponed, w)
	}
}

func (s *Sim) revisit() {
	for _, w := range s.postponed {
		w.postponed, w.touched = false, true
	}
	s.touched, s.postponed = append(s.touched, s.postponed...), s.postponed[:0]
	s.Settle()
}

// Stats returns the line's figures up to now.
func (w *Waitline) Stats() stats.Line {
	figures := LineStats(w.sim.now, &w.length, &w.waits)
	figures.Abandoned, figures.TurnedAway = w.abandoned, w.turnedAway
	return figures
}

// LineStats returns the figures that follow from a line's length and its waits.
func LineStats(now float64, length *integral.Step, waits *stats.Tally) stats.Line {
	return stats.Line{
		Entries: waits.Count(), ZeroWaits: waits.Zeros(),
		Waiting: int(length.Value()), MeanQueue: length.Mean(now), MaxQueue: int(length.Peak()),
		MeanWait: waits.Mean(), P50Wait: waits.Quantile(0.5), P95Wait: waits.Quantile(0.95),
		P99Wait: waits.Quantile(0.99), MaxWait: waits.Max(),
	}
}

// ResetStats starts the line's figures afresh.
func (w *Waitline) ResetStats() {
	w.length.Reset(w.sim.now)
	w.waits.Reset()
	w.abandoned, w.turnedAway = 0, 0
}

// WithUnfinished tells figures of the line's waits about those that go on. It walks
// the line, so it is for reports and not for Stats.
func (w *Waitline) WithUnfinished(values []stats.Value) []stats.Value {
	return stats.WithUnfinished(values, &w.waits, func(yield func(float64) bool) {
		for r := w.Head(); r != nil; r = r.Next() {
			// A wait after an eviction is in no figure of waits, ended or not.
			if !r.Value.again && !yield(w.sim.now-r.Value.since) {
				return
			}
		}
	})
}

// Values returns the figures of a component's own line, but for OldestWait.
func (w *Waitline) Values() []stats.Value { return w.WithUnfinished(w.Stats().Values()) }

// FurtherValues returns the figures of a line that a component has beside its own.
func (w *Waitline) FurtherValues(line string) []stats.Value {
	return w.WithUnfinished(w.Stats().FurtherValues(line))
}

// OldestWait returns how long the oldest waiter has been in line, or 0.
func (w *Waitline) OldestWait() stats.Value {
	age := 0.0
	for r := w.Head(); r != nil; r = r.Next() {
		age = max(age, w.sim.now-r.Value.since)
	}
	return stats.Figure("oldest_wait", stats.OldestWait, age)
}
