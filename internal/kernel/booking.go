package kernel

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/note"
)

// A Bookkeeper charges the time for which entities are blocked to what they wait for.
type Bookkeeper interface {
	// EndWait books e's wait, which r is about to end. If r is nil, it is being withdrawn.
	EndWait(e *Entity, r *Request)
	// SoFar books it up to now, if e is blocked.
	SoFar(e *Entity)
}

// Bookkeeper returns that of the Config.
func (s *Sim) Bookkeeper() Bookkeeper { return s.config.Bookkeeper }

// Accounts returns where time is booked.
func (s *Sim) Accounts() *account.Books { return &s.books }

// OpenAccount returns a new account for one line of a record.
func (s *Sim) OpenAccount(kind, name, line string) *account.Account {
	if s.Closed() {
		name = ""
	}
	return s.books.Open(kind, name, line)
}

// endWait books the wait that r is about to end, and leaves all but the usual kind to the bookkeeper.
func (e *Entity) endWait(r *Request) {
	// Mostly e holds nothing, and has waited in one line, at most with a timeout after it.
	first, next := &e.waits.Value, e.waits.Value.Sibling
	if e.holds != nil || e.extras != nil || e.wake != nil || first.Status != InLine ||
		next != nil && (next.Value.Status != OnTimeout || next.Value.Sibling != nil) {
		e.sim.config.Bookkeeper.EndWait(e, r)
		return
	}
	waiter, s := first.Line.account.Waiter(e.kind.account), e.sim
	if first.Since >= s.statsSince {
		waiter.Alone += s.now - first.Since
	} else {
		waiter.Alone += s.now - s.statsSince
	}
	if r != next {
		waiter.Served++
	}
}

// RestartStats starts the figures that the kernel keeps afresh, but for those of lines.
func (s *Sim) RestartStats() {
	s.Tell(note.Milestones, Note{Action: note.Resetting})
	s.statsSince = s.now
	s.books.Reset()
	for _, k := range s.kinds {
		k.Started, k.Killed = 0, 0
		k.Present.Reset(s.now)
		k.Lives.Reset()
	}
}

// StatsSince returns the time of the last RestartStats.
func (s *Sim) StatsSince() float64 { return s.statsSince }
