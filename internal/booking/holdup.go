package booking

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/trigger"
)

// WatchHoldUps has heldUp told whenever an entity's blocked time is booked, which is at the
// latest when it ends. Unlike the accounts, this takes no notice of resets.
func WatchHoldUps(s *kernel.Sim, heldUp func(e *kernel.Entity, since float64)) {
	booksOf(s).holdUps = heldUp
}

// HeldUp reports whether e is paused or blocked, and since when that has not been booked.
// Service in a line, as at a processor, is no hold-up.
func HeldUp(e *kernel.Entity) (since float64, is bool) {
	if e.Extras() != nil {
		since = e.Extras().BookedTo
	}
	if e.Paused() {
		return since, true
	}
	if !e.Blocked() || e.FirstRequest() == nil {
		return 0, false
	}
	if only := &e.FirstRequest().Value; only.Status == kernel.InLine && only.Sibling == nil {
		return max(since, only.Since), only.Line.Account().Delay == nil
	}
	if r := e.WaitingOn(kernel.InService); r != nil {
		led, is := HeldUp(trigger.Partner(r).Entity())
		return max(since, led), is
	}
	var room [4]account.Cause
	for _, c := range waitsFor(e, room[:0], nil) {
		is = is || c.Delay == nil
	}
	return max(since, e.FirstRequest().Value.Since), is
}

// tellHoldUp tells of e, and of those who are held up by being engaged to it.
func (b *Books) tellHoldUp(e *kernel.Entity) {
	if !e.Holds() && e.Extras() == nil {
		return
	}
	since, is := HeldUp(e)
	if !is {
		return
	}
	if b.holdUps(e, since); e.Extras() != nil {
		for _, r := range e.Extras().Guests {
			if guest := r.Value.Owner; !guest.Paused() {
				b.tellHoldUp(guest)
			}
		}
	}
}
