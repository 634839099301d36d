package kernel

import "github.com/tocher-sim/tocher/internal/eventlist"

// An event's Arg is the priority of its Call, or the index of its Owner's case.
type event = eventlist.Event[Entity]

type eventKind = eventlist.Kind

const (
	cancelled  = eventlist.Cancelled + iota
	elapse     // the owner's Advance or work ends
	resume     // the owner starts, or goes on after a wait
	callback   // a modeller's function, which runs on the root
	activation // the start of an activity, which runs on the root
	chore      // a library function, which may run on any goroutine
)

const (
	routine   = eventlist.Unusual + iota // a chore that does not by itself keep a run going
	timeout                              // the owner's patience runs out
	lateChore                            // a chore that waits for the end of its instant
)

func priorityOf(ev *event) int {
	if ev.Owner != nil {
		return ev.Owner.priority
	}
	return ev.Arg
}
