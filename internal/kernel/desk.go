package kernel

import "github.com/tocher-sim/tocher/internal/line"

// A Desk says when a request can be met, and never blocks. Its Line does the rest:
// order, limits, patience, kills, statistics and waking.
type Desk interface {
	// Check reports whether a request makes sense. If not, it reports misuse.
	Check(e *Entity, n int, arg any) bool
	// Try checks a newcomer's request, and meets it if it can, with [Line.Pass].
	Try(e *Entity, n int, arg any) Outcome
	// Serve grants what it can of those in line. [Line.Touch] has it called.
	Serve()
	// Can reports whether r could be met now, were it first in line. Give then meets it.
	Can(r *Request) bool
	Give(r *Request)
}

// Outcome is the result of a Try.
type Outcome uint8

// The outcomes, which wait.Outcome numbers alike.
const (
	NotNow  Outcome = iota
	Taken           // the case has happened
	Engaged         // the case is chosen: it joins the line alone, and Serve engages it
)

// Hooks tell a desk what becomes of its requests. Any may be nil.
type Hooks struct {
	Keep     func(arg any) any // returns the Arg for a new request
	Joined   func(*Request)
	Left     func(*Request) // it is out of the line, served or not
	Reranked func(*Request) // its owner has a new priority
	Paused   func(*Request) // its owner has been paused, or goes on
	Collect  func(*Request) // it was granted, and its owner is about to run; it needs Undo too
	Undo     func(*Request) // it was granted, and its owner was killed first
	Drop     func(*Request) // its Arg is needed no more, with no Collect or Undo to come

	// Excuses reports whether e may join the full line, since it will be served in this instant.
	Excuses func(e *Entity, n int) bool
	// Passes reports whether r may overtake all who are ahead of it. It goes with Rules.Overtake.
	Passes func(r *Request) bool
}

// Rules are how a Line behaves.
type Rules struct {
	Order    line.Rule
	Key      func(*Request) float64 // for line.ByKey
	Limited  bool                   // at most Limit may wait, and others are turned away
	Limit    int
	FirstFit bool // any waiter may overtake one that cannot be served
	Overtake bool // one that evicts may
	Joins    bool // its requests may be parts of joint ones
	Repeats  bool // and one joint request may have several of them
}
