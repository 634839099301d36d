package kernel

import (
	"math"

	"github.com/tocher-sim/tocher/internal/line"
)

// Place gives r the Key and Seq of one who comes to the line now.
func (w *Line) Place(r *Request) {
	r.Key, r.Seq = w.order.Place(r.Value.Owner.priority, r.Size, w.sim.Ticket())
	if w.order.Rule == line.ByKey {
		r.Key = w.keyOf(r)
	}
}

func (w *Line) keyOf(r *Request) uint64 {
	x := w.Rules.Key(r)
	if math.IsNaN(x) {
		w.sim.Misuse(w.name, "the key to order by is NaN")
	}
	return line.Real(x)
}

// Rekey reads r's priority or key again, and moves it to its new place. It keeps its
// order of arrival among its new equals.
func (w *Line) Rekey(r *Request) {
	switch w.order.Rule {
	case line.ByPriority:
		w.waiters.Rekey(r, line.Descending(r.Value.Owner.priority))
	case line.ByKey:
		w.waiters.Rekey(r, w.keyOf(r))
	default:
		return
	}
	w.subject.Changed()
}

func (w *Line) rerank(r *Request) {
	w.Rekey(r)
	if w.Hooks.Reranked != nil {
		w.Hooks.Reranked(r)
	}
	w.Touch()
}

// Reorder reads every waiter's key again. If key is not nil, the line goes by it from now on.
func (w *Line) Reorder(key func(*Request) float64) {
	if !w.sim.Mutable(w.name) {
		return
	}
	if key != nil {
		w.order.Rule, w.Rules.Order, w.Rules.Key = line.ByKey, line.ByKey, key
	}
	for _, r := range w.waiters.Nodes() {
		w.rerank(r)
	}
	w.sim.Settle()
}

// ReturnToFront puts r, which has been served before, back in line ahead of its equals.
func (w *Line) ReturnToFront(r *Request) {
	r.Seq = math.MinInt64/2 - w.sim.Ticket()
	r.Value.Since, r.Value.Status, r.Value.Again = w.sim.now, InLine, true
	w.Enter(r)
}

// Head returns the first waiter, paused or not, or nil.
func (w *Line) Head() *Request { return w.waiters.First() }

// First returns the first waiter that is not passed over, or nil.
func (w *Line) First() *Request { return active(w.waiters.First()) }

// After returns the next such waiter behind r, or nil.
func (w *Line) After(r *Request) *Request { return active(r.Next()) }

// NextAtMost is After for the next waiter that asks for no more than n units.
func (w *Line) NextAtMost(r *Request, n int) *Request {
	for r = w.waiters.NextAtMost(r, n); r != nil && PassedOver(r); {
		r = w.waiters.NextAtMost(r, n)
	}
	return r
}

func active(r *Request) *Request {
	for r != nil && PassedOver(r) {
		r = r.Next()
	}
	return r
}

// PassedOver reports whether r's owner is paused, and r is not what would end the pause.
func PassedOver(r *Request) bool { return r.Value.Owner.Paused() && ClaimOf(r) == nil }

// Newcomer returns a request that stands for one who has not joined. It is good until the next call.
func (w *Line) Newcomer(e *Entity, n int, arg any) *Request {
	r := &w.newcomer
	r.Value.Owner, r.Value.Line, r.Value.Arg, r.Value.Since, r.Size = e, w, arg, w.sim.now, n
	return r
}
