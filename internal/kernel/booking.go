package kernel

import "github.com/tocher-sim/tocher/internal/account"

// When a wait that was not work ends, its length is charged to what it waited for: once
// for the entity's kind, and once for each of its holdings.

// endWait books e's wait, which r is about to end.
func (e *Entity) endWait(r *Request) {
	// Mostly e holds nothing, and has waited in one line, at most with a timeout after it.
	first, next := &e.waits.Value, e.waits.Value.Sibling
	if e.holds != nil || e.extras != nil || e.wake != nil || first.Status != InLine ||
		next != nil && (next.Value.Status != OnTimeout || next.Value.Sibling != nil) {
		e.endAnyWait(r)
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

func (e *Entity) endAnyWait(r *Request) {
	if w := r.Value.Line; w == nil {
		e.book(nil, nil)
	} else if r.Value.Status != InService {
		w.account.Waiter(e.kind.account).Served++
		e.book(nil, r)
	}
}

// BookSoFar comes before any change in what a waiting entity holds or is held up by.
func (e *Entity) BookSoFar() {
	if e.state == waiting {
		bookWaiter(e)
	}
}

func bookWaiter(e *Entity) {
	if e.wake == nil {
		e.BookPart()
	}
}

// BookPart also comes before a pause, which has no other mark of when it began.
func (e *Entity) BookPart() {
	if r := e.waitingOn(InService); r != nil {
		r.Value.Arg.(*Process).e.BookSoFar() // e's time is booked with that of its partner
	}
	e.book(nil, nil)
	e.more().bookedTo = e.sim.now
}

// book charges the time for which e has been blocked. It goes to the request that ends
// the wait, if that is known, and else in equal parts to all that e waits for.
// The time is written in l, or for good if l is nil.
func (e *Entity) book(l *account.Ledger, last *Request) {
	s := e.sim
	if s.holdUps != nil && l == nil {
		e.tellHoldUp()
	}
	var room [4]account.Cause
	causes, from := room[:0], s.statsSince
	if e.Paused() {
		for h := range e.Holdings() {
			if h.Value.Frozen || h.Value.Claim != nil {
				causes = append(causes, account.Cause{Account: h.Value.Store.Lines[0].account})
			}
		}
	} else if e.wake == nil && e.waits != nil {
		causes, from = e.waitsFor(causes, last), max(from, e.waits.Value.Since)
	}
	if x := e.extras; x != nil {
		from = max(from, x.bookedTo)
		if l == nil {
			x.bookedTo = s.now
		}
	}
	if s.now > from {
		for _, c := range causes {
			e.charge(l, c, (s.now-from)/float64(len(causes)))
		}
	}
}

// waitsFor appends what e waits for. A timeout with nothing but an interrupt beside it is work.
func (e *Entity) waitsFor(causes []account.Cause, last *Request) []account.Cause {
	if only := &e.waits.Value; only.Status == InLine && only.Sibling == nil {
		return append(causes, account.Cause{Account: only.Line.account})
	}
	var firstLine *Request
	var either, timed, interruptible, conditional bool
	for r := range e.Requests() {
		switch v := &r.Value; v.Status {
		case InLine:
			if firstLine == nil {
				firstLine = r
			}
			either = either || v.Index != firstLine.Value.Index
			if last == nil || last == r {
				causes = append(causes, account.Cause{Account: v.Line.account})
			}
		case OnEnd:
			if last == nil {
				causes = append(causes, account.Cause{Account: v.Arg.(*Process).e.kind.account})
			}
		case OnCondition, Asleep:
			conditional = true
		case OnTimeout:
			timed = true
		case OnInterrupt, OnNotice:
			interruptible = true
		default:
			return nil // the wait is over, or a meeting is under way
		}
	}
	for i := range causes {
		causes[i].Either = either
	}
	if len(causes) == 0 && (conditional || interruptible && !timed) {
		causes = append(causes, account.Cause{Account: &e.sim.books.Elsewhere})
	}
	return causes
}

// charge books time t for e's kind, for the units that it has in service, and likewise
// for those who are engaged to it.
func (e *Entity) charge(l *account.Ledger, c account.Cause, t float64) {
	l.Waited(e.kind.account, c, t)
	for h := range e.Holdings() {
		if !h.Value.Frozen && h.Value.Claim == nil {
			l.Blocked(h.Value.Store.Lines[0].account, c, t*float64(h.Size))
		}
	}
	if e.extras == nil {
		return
	}
	for _, r := range e.extras.guests {
		if guest := r.Value.Owner; !guest.Paused() {
			guest.charge(l, c, t)
		}
	}
}

// OpenAccount returns a new account for one line of a record.
func (s *Sim) OpenAccount(kind, name, line string) *account.Account {
	if s.Closed() {
		name = ""
	}
	return s.books.Open(kind, name, line)
}

// Ledger returns the accounts with the waits in progress added. All the records of one report share it.
func (s *Sim) Ledger() *account.Ledger {
	if s.ledger != nil {
		return s.ledger
	}
	l := s.books.Ledger(s.now - s.statsSince)
	for e := range s.Entities() {
		e.book(l, nil)
	}
	if s.bookPending != nil {
		s.bookPending(l)
	}
	return l
}
