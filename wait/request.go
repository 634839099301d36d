package wait

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/proc"
)

// Request is what one entity asks of a [Line]. Requests can be compared. One is good
// while it is in line or engaged, and during the desk's call that it is passed to.
type Request[A any] struct{ core *kernel.Request }

// Process returns the entity that asks.
func (r Request[A]) Process() *proc.Process { return (*proc.Process)(r.core.Value.Owner.Process()) }

// Units returns the number of units that it asks for.
func (r Request[A]) Units() int { return r.core.Size }

// Arg returns the request's own copy of its argument, in which the desk may keep what it gives.
func (r Request[A]) Arg() *A { return r.core.Value.Arg.(*A) }

// Since returns the time from which it has waited.
func (r Request[A]) Since() float64 { return r.core.Value.Since }

// Paused reports whether an eviction or a breakdown elsewhere holds its entity up.
func (r Request[A]) Paused() bool { return r.core.Value.Owner.Paused() }

// Joint reports whether it is a part of an All.
func (r Request[A]) Joint() bool { return r.core.Value.Joint }

// Before reports whether r, in line or a newcomer, goes ahead of a request that is in a line of the same order.
func (r Request[A]) Before(other Request[A]) bool {
	if r.core.Value.Status == kernel.InLine {
		return r.core.Before(other.core)
	}
	return serve.Ahead(r.core.Value.Line, r.core, other.core)
}

// Rekey reads the key of a request in line again, and moves it to its new place.
func (r Request[A]) Rekey() { r.core.Value.Line.Rekey(r.core) }

// Engage grants a request in line, but has its entity wait on for a partner, until Dismiss or
// Rejoin. Its other cases lapse, and its argument is gone. If it is killed meanwhile, so is r.
func (r Request[A]) Engage(partner *proc.Process) {
	serve.Engage(r.core, entityOf(partner))
}

// Dismiss ends the wait of an engaged request.
func (r Request[A]) Dismiss() { serve.Dismiss(r.core) }

// Rejoin puts an engaged request back at the very front of its line.
func (r Request[A]) Rejoin(arg A) { serve.Rejoin(r.core, arg) }

// Forward grants a request in line, with no Give, but has its entity wait on in another line,
// for the next stage of the same case. Its other cases lapse. That line's limit does not apply.
func (r Request[A]) Forward(next *Line[A]) {
	next.staged = *r.Arg()
	serve.Forward(r.core, &next.line, staged{})
}

// Uncount keeps a request in line out of the figures of waits, as one that resumes an earlier request.
func (r Request[A]) Uncount() { r.core.Value.Again = true }

// A Sequel is code that an entity runs before its wait is over, such as the function of a meeting's leader.
type Sequel interface {
	// Run may wait. For a stepped entity it is a step.
	Run()
	// Done is called when Run has returned or, for a stepped entity, when its chain of steps has ended.
	Done()
}

// Then is for a desk's Try or Deliver. It has the entity run the sequel.
func (r Request[A]) Then(sequel Sequel) { r.core.Value.Owner.SetSequel(sequel) }

// Retire is for a desk's Try or Deliver. It ends the entity's life there, as one that has finished.
func (r Request[A]) Retire() { r.Then((*retirement)(r.core.Value.Owner.Process())) }

type retirement kernel.Process

func (p *retirement) Run()  { (*kernel.Process)(p).RetireItself() }
func (p *retirement) Done() {}

// A Bond ties an entity to something that must know of its end.
type Bond interface {
	// Sever is called once, as the entity ends. It must not wait or kill.
	Sever()
}

// Bind ties b to a live entity.
func Bind(p *proc.Process, b Bond) {
	x := entityOf(p).More()
	x.Bonds = append(x.Bonds, b)
}

// Unbind undoes one Bind, if there was one.
func Unbind(p *proc.Process, b Bond) {
	if x := entityOf(p).Extras(); x != nil {
		x.Bonds = line.Without[kernel.Bond](x.Bonds, b)
	}
}

// Ending reports whether p has ended, or has been killed and is making its deferred calls.
func Ending(p *proc.Process) bool { return entityOf(p).Killed() }
