package serve

import (
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
)

// Engage is a Grant whose owner waits on, for partner, until Dismiss or Rejoin.
func Engage(r *kernel.Request, partner *kernel.Entity) {
	booking.SoFar(partner) // its wait until now has not held r's owner up
	r.Value.Line.Commit(r)
	r.Value.Status, r.Value.Arg = kernel.InService, partner.Process()
	partner.More().Guests = append(partner.More().Guests, r)
	hint.AtLinesOf(partner)
	r.Value.Owner.WithdrawOthers(r)
}

// Dismiss ends the wait of an engaged request.
func Dismiss(r *kernel.Request) {
	kernel.Disengage(r)
	r.Value.Owner.Meet(r)
}

// Rejoin puts an engaged request back, at the very front, with its argument.
func Rejoin(r *kernel.Request, arg any) {
	w := r.Value.Line
	kernel.Disengage(r)
	r.Value.Arg = w.Keep(arg)
	if w.Rules.Order == line.ByPriority || w.Rules.Order == line.ByKey {
		w.Place(r) // its priority may have changed meanwhile
	}
	if head := w.Head(); head != nil {
		r.Key = min(r.Key, head.Key)
	}
	w.ReturnToFront(r)
	w.Touch()
}

// Forward is a Grant whose owner goes on to wait, for as many units and with arg, in the line next.
func Forward(r *kernel.Request, next *kernel.Line, arg any) {
	r.Value.Line.Commit(r)
	r.Value.Owner.WithdrawOthers(r)
	r.Value.Arg, r.Value.Since, r.Value.Again = arg, next.Sim().Now(), false
	next.Enter(r)
	next.Touch()
}
