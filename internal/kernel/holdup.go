package kernel

import "github.com/tocher-sim/tocher/internal/account"

// WatchHoldUps has heldUp told whenever an entity's blocked time is booked, which is at the
// latest when it ends. Unlike the accounts, this takes no notice of resets.
func (s *Sim) WatchHoldUps(heldUp func(e *Entity, since float64)) { s.holdUps = heldUp }

// HeldUp reports whether e is paused or blocked, and since when that has not been booked.
// Service in a line, as at a processor, is no hold-up.
func (e *Entity) HeldUp() (since float64, is bool) {
	if e.extras != nil {
		since = e.extras.bookedTo
	}
	if e.Paused() {
		return since, true
	}
	if e.state != waiting || e.wake != nil || e.waits == nil {
		return 0, false
	}
	if only := &e.waits.Value; only.Status == InLine && only.Sibling == nil {
		return max(since, only.Since), only.Line.account.Delay == nil
	}
	if r := e.waitingOn(InService); r != nil {
		led, is := r.Value.Arg.(*Process).e.HeldUp()
		return max(since, led), is
	}
	var room [4]account.Cause
	for _, c := range e.waitsFor(room[:0], nil) {
		is = is || c.Delay == nil
	}
	return max(since, e.waits.Value.Since), is
}

// tellHoldUp tells of e, and of those who are held up by being engaged to it.
func (e *Entity) tellHoldUp() {
	if e.holds == nil && e.extras == nil {
		return
	}
	since, is := e.HeldUp()
	if !is {
		return
	}
	if e.sim.holdUps(e, since); e.extras != nil {
		for _, r := range e.extras.guests {
			if guest := r.Value.Owner; !guest.Paused() {
				guest.tellHoldUp()
			}
		}
	}
}
