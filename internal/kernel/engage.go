package kernel

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/line"
)

// Engage is a Grant whose owner waits on, for partner, until Dismiss or Rejoin.
func (w *Line) Engage(r *Request, partner *Entity) {
	e := r.Value.Owner
	w.sim.config.Bookkeeper.SoFar(partner) // its wait until now has not held e up
	e.endWait(r)
	w.leave(r, true)
	w.drop(r)
	r.Value.Status, r.Value.Arg, e.chosen = InService, partner.handle, r.Value.Index
	partner.More().Guests = append(partner.More().Guests, r)
	partner.HintAtAwaitable()
	e.withdrawOthers(r)
}

func disengage(r *Request) {
	if x := r.Value.Arg.(*Process).e.extras; x != nil {
		x.Guests = without(x.Guests, r)
	}
}

// Forward is a Grant whose owner goes on to wait, for as many units and with arg, in the line next.
func (w *Line) Forward(r *Request, next *Line, arg any) {
	e := r.Value.Owner
	e.endWait(r)
	w.leave(r, true)
	w.drop(r)
	e.withdrawOthers(r)
	r.Value.Line, r.Value.Arg, r.Value.Since, r.Value.Again = next, arg, w.sim.now, false
	next.prepare(r)
	next.insert(r)
	next.Touch()
}

// Dismiss ends the wait of an engaged request.
func (w *Line) Dismiss(r *Request) {
	disengage(r)
	r.Value.Owner.Meet(r)
}

// Rejoin puts an engaged request back, at the very front, with its argument.
func (w *Line) Rejoin(r *Request, arg any) {
	disengage(r)
	r.Value.Arg = w.keep(arg)
	if w.order.Rule == line.ByPriority || w.order.Rule == line.ByKey {
		w.place(r) // its priority may have changed meanwhile
	}
	if head := w.Head(); head != nil {
		r.Key = min(r.Key, head.Key)
	}
	w.returnToFront(r)
	w.Touch()
}

// A Bond ties an entity to something, such as a meeting, that must know of its end.
type Bond interface {
	// Sever is called once, as the entity ends. It must not wait or kill.
	Sever()
}

// Bind ties b to a live entity.
func (e *Entity) Bind(b Bond) { e.More().bonds = append(e.More().bonds, b) }

// Unbind undoes one Bind, if there was one.
func (e *Entity) Unbind(b Bond) {
	if x := e.extras; x != nil {
		x.bonds = without(x.bonds, b)
	}
}

// without removes one x from list. That is mostly the last, which needs no search.
func without[T comparable](list []T, x T) []T {
	if last := len(list) - 1; last >= 0 && list[last] == x {
		list[last] = *new(T)
		return list[:last]
	}
	if i := slices.Index(list, x); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// A Sequel is code that a case runs in its entity before the wait is over, such
// as the function of a meeting's leader.
type Sequel interface {
	Run()
	// Done is called when Run has returned or, if it waits by returning, when all that it began has ended.
	Done()
}

// A caller is where an entity goes on after a sequel that the kernel runs for it.
type caller struct {
	sequel Sequel
	body   Body
	chosen int16
}

// SetSequel is for a desk that is meeting or delivering e's request.
func (e *Entity) SetSequel(sequel Sequel) { e.More().sequel = sequel }

// followWithSequel runs the sequel of a blocking Select. An armed caller must first
// return, and the kernel then calls enterSequel.
func (e *Entity) followWithSequel() {
	if e.state == armed {
		e.state = diverted
		return
	}
	x := e.extras
	sequel := x.sequel
	x.sequel = nil
	x.nested++
	// Deferred, since the modeller may recover from a panic in it.
	defer func() {
		if x.nested--; e.state == running {
			sequel.Done()
		}
	}()
	sequel.Run()
}

func (e *Entity) enterSequel() {
	x := e.extras
	x.callers = append(x.callers, caller{x.sequel, e.body, e.chosen})
	e.body, x.sequel = sequelStart{}, nil
}

// sequelStart is the body that runs the latest sequel.
type sequelStart struct{}

func (sequelStart) Run(p *Process) {
	callers := p.e.extras.callers
	callers[len(callers)-1].sequel.Run()
}

// leaveSequel reports whether e was in a sequel, which has now ended.
func (e *Entity) leaveSequel() bool {
	x := e.extras
	if x == nil || len(x.callers) == 0 {
		return false
	}
	c := x.callers[len(x.callers)-1]
	x.callers = x.callers[:len(x.callers)-1]
	e.body, e.chosen = c.body, c.chosen
	c.sequel.Done()
	return true
}
