// Package booking charges the time for which entities are blocked. When a wait that was not
// work ends, its length goes to what it waited for: once for the entity's kind, and once
// for each of its holdings.
package booking

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/trigger"
)

// Books is one simulation's kernel.Bookkeeper.
type Books struct {
	holdUps func(e *kernel.Entity, since float64)
	ledger  *account.Ledger       // while a report is being made
	pending func(*account.Ledger) // adds the waits that only an interpreter knows of
}

func booksOf(s *kernel.Sim) *Books { return s.Bookkeeper().(*Books) }

// EndWait implements kernel.Bookkeeper.
func (b *Books) EndWait(e *kernel.Entity, r *kernel.Request) {
	if r == nil || r.Value.Line == nil {
		b.book(e, nil, nil)
	} else if r.Value.Status != kernel.InService {
		r.Value.Line.Account().Waiter(e.Kind().Account()).Served++
		b.book(e, nil, r)
	}
}

// SoFar implements kernel.Bookkeeper.
func (*Books) SoFar(e *kernel.Entity) { SoFar(e) }

// SoFar comes before any change in what a waiting entity holds or is held up by.
func SoFar(e *kernel.Entity) {
	if e.Blocked() {
		Mark(e)
	}
}

// Mark is SoFar for a blocked entity, or one that is about to be paused, which has no other mark of when that began.
func Mark(e *kernel.Entity) {
	if r := e.WaitingOn(kernel.InService); r != nil {
		SoFar(trigger.Partner(r).Entity()) // e's time is booked with that of its partner
	}
	booksOf(e.Sim()).book(e, nil, nil)
	e.More().BookedTo = e.Sim().Now()
}

// book charges the time for which e has been blocked. It goes to the request that ends
// the wait, if that is known, and else in equal parts to all that e waits for.
// The time is written in l, or for good if l is nil.
func (b *Books) book(e *kernel.Entity, l *account.Ledger, last *kernel.Request) {
	s := e.Sim()
	if b.holdUps != nil && l == nil {
		b.tellHoldUp(e)
	}
	var room [4]account.Cause
	causes, from := room[:0], s.StatsSince()
	if e.Paused() {
		for h := range e.Holdings() {
			if h.Value.Frozen || h.Value.Claim != nil {
				causes = append(causes, account.Cause{Account: h.Value.Store.Lines[0].Account()})
			}
		}
	} else if first := e.FirstRequest(); first != nil && !e.Scheduled() {
		causes, from = waitsFor(e, causes, last), max(from, first.Value.Since)
	}
	if x := e.Extras(); x != nil {
		from = max(from, x.BookedTo)
		if l == nil {
			x.BookedTo = s.Now()
		}
	}
	if s.Now() > from {
		for _, c := range causes {
			charge(e, l, c, (s.Now()-from)/float64(len(causes)))
		}
	}
}

// waitsFor appends what e waits for. A timeout with nothing but an interrupt beside it is work.
func waitsFor(e *kernel.Entity, causes []account.Cause, last *kernel.Request) []account.Cause {
	if only := &e.FirstRequest().Value; only.Status == kernel.InLine && only.Sibling == nil {
		return append(causes, account.Cause{Account: only.Line.Account()})
	}
	var firstLine *kernel.Request
	var either, timed, interruptible, conditional bool
	for r := range e.Requests() {
		switch v := &r.Value; v.Status {
		case kernel.InLine:
			if firstLine == nil {
				firstLine = r
			}
			either = either || v.Index != firstLine.Value.Index
			if last == nil || last == r {
				causes = append(causes, account.Cause{Account: v.Line.Account()})
			}
		case kernel.OnTimeout:
			timed = true
		case kernel.OnTrigger:
			switch partner := trigger.Partner(r); {
			case v.Index == kernel.NoCase:
				return nil // it is at a task
			case trigger.IsCondition(r):
				conditional = true
			case partner == nil:
				interruptible = true
			case last == nil:
				causes = append(causes, account.Cause{Account: partner.Entity().Kind().Account()})
			}
		default:
			return nil // the wait is over, or a meeting is under way
		}
	}
	for i := range causes {
		causes[i].Either = either
	}
	if len(causes) == 0 && (conditional || interruptible && !timed) {
		causes = append(causes, account.Cause{Account: &e.Sim().Accounts().Elsewhere})
	}
	return causes
}

// charge books time t for e's kind, for the units that it has in service, and likewise
// for those who are engaged to it.
func charge(e *kernel.Entity, l *account.Ledger, c account.Cause, t float64) {
	l.Waited(e.Kind().Account(), c, t)
	for h := range e.Holdings() {
		if !h.Value.Frozen && h.Value.Claim == nil {
			l.Blocked(h.Value.Store.Lines[0].Account(), c, t*float64(h.Size))
		}
	}
	if e.Extras() == nil {
		return
	}
	for _, r := range e.Extras().Guests {
		if guest := r.Value.Owner; !guest.Paused() {
			charge(guest, l, c, t)
		}
	}
}

// Ledger returns the accounts with the waits in progress added.
func Ledger(s *kernel.Sim) *account.Ledger {
	b := booksOf(s)
	if b.ledger != nil {
		return b.ledger
	}
	l := s.Accounts().Ledger(s.Now() - s.StatsSince())
	for e := range s.Entities() {
		b.book(e, l, nil)
	}
	if b.pending != nil {
		b.pending(l)
	}
	return l
}

// ShareLedger has Ledger return one and the same until done is called, for the records of one report.
func ShareLedger(s *kernel.Sim) (done func()) {
	b := booksOf(s)
	b.ledger = Ledger(s)
	return func() { b.ledger = nil }
}

// AddPending is for an interpreter that books some waits itself. It gives the function
// that adds those in progress to a ledger.
func AddPending(s *kernel.Sim, pending func(*account.Ledger)) { booksOf(s).pending = pending }
