package kernel

import "github.com/tocher-sim/tocher/stats"

// This file books the time that entities spend blocked. When a wait that was not work
// ends, its length is charged to what it waited for: once for the entity's kind, and once
// for each of its holdings. ledger.go adds the waits in progress when a report is made.

// An Account is the time booked to one thing that can be waited for or held: a line with
// the units that it hands out, or a kind of entity.
type Account struct {
	// The waiter that was last looked up, since most lines serve one kind.
	lastKind   *Kind
	lastWaiter *waiter

	ref     stats.Ref
	line    string
	waiters register[*Kind, waiter]
	blocked register[cause, float64] // unit-time for which its holders were blocked
	stretch func() float64           // see Waitline.ServesWhileWaiting
}

// A waiter is what one kind of entity has had from an account.
type waiter struct {
	alone, either float64 // time waited, with no other line to wait in and with one
	served        int
	servedBefore  bool // before the last reset
}

// A cause is what a stretch of blocked time is charged to.
type cause struct {
	*Account
	either bool
}

// accounting is a simulation's accounts.
type accounting struct {
	elsewhere Account // for conditions, interrupts, and lines that no report names
	accounts  []*Account
	loads     map[stats.Ref]func(*Ledger) stats.Load
	pending   func(*Ledger)
}

// A Companion is a Bond by which another entity waits for as long as the bound one does.
type Companion interface{ Companion() *Entity }

// NewAccount returns the account of a record's line. All that have no name share one.
func (s *Sim) NewAccount(kind, name, line string) *Account {
	if name == "" || s.closed {
		return &s.elsewhere
	}
	a := &Account{ref: stats.Ref{Kind: kind, Name: name}, line: line}
	s.accounts = append(s.accounts, a)
	return a
}

func (s *Sim) resetAccounts() {
	s.elsewhere.reset()
	for _, a := range s.accounts {
		a.reset()
	}
}

func (a *Account) reset() {
	a.blocked = register[cause, float64]{}
	for _, e := range a.waiters.entries {
		*e.value = waiter{servedBefore: e.value.servedBefore || e.value.served > 0}
	}
}

func (a *Account) waiter(k *Kind) *waiter {
	if a.lastKind != k {
		a.lookUp(k)
	}
	return a.lastWaiter
}

//go:noinline
func (a *Account) lookUp(k *Kind) { a.lastKind, a.lastWaiter = k, a.waiters.at(k) }

// Count notes that e, which may be nil, has been served, or has supplied something.
func (a *Account) Count(e *Entity) {
	if e != nil {
		a.waiter(e.kind).served++
	}
}

// endWait books e's wait, which r is about to end.
func (e *Entity) endWait(r *Request) {
	// Mostly e holds nothing, and has waited in one line, at most with a timeout after it.
	first, next := &e.waits.Value, e.waits.Value.sibling
	if e.holds != nil || e.extras != nil || e.wake != nil || first.status != inLine ||
		next != nil && (next.Value.status != onTimeout || next.Value.sibling != nil) {
		e.endAnyWait(r)
		return
	}
	waiter, s := first.line.account.waiter(e.kind), e.sim
	if first.since >= s.statsSince {
		waiter.alone += s.now - first.since
	} else {
		waiter.alone += s.now - s.statsSince
	}
	if r != next {
		waiter.served++
	}
}

func (e *Entity) endAnyWait(r *Request) {
	if w := r.Value.line; w == nil {
		e.book(nil, nil)
	} else if r.Value.status != engaged {
		w.account.Count(e)
		e.book(nil, r)
	}
}

// bookSoFar comes before any change in what a waiting entity holds or is held up by.
func (e *Entity) bookSoFar() {
	if e.waits != nil && e.wake == nil || e.extras != nil {
		e.bookPart()
	}
}

// bookPart also comes before a pause, which has no other mark of when it began.
func (e *Entity) bookPart() {
	e.book(nil, nil)
	e.more().bookedTo = e.sim.now
}

// book charges the time for which e has been blocked. It goes to the request that ends
// the wait, if that is known, and else in equal parts to all that e waits for.
// The time is written in l, or for good if l is nil.
func (e *Entity) book(l *Ledger, last *Request) {
	s := e.sim
	var room [4]cause
	causes, from := room[:0], s.statsSince
	if e.Paused() {
		causes = e.pausedBy(causes)
	} else if e.wake == nil && e.waits != nil {
		causes, from = e.waitsFor(causes, last), max(from, e.waits.Value.since)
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

// pausedBy appends the resources that have evicted e, or have broken down under it.
func (e *Entity) pausedBy(causes []cause) []cause {
	for h := e.holds; h != nil; h = h.Value.next {
		if h.Value.frozen || h.Value.reclaim != nil {
			causes = append(causes, cause{Account: h.Value.pool.line.account})
		}
	}
	return causes
}

// waitsFor appends what e waits for. A timeout with nothing but an interrupt beside it is work.
func (e *Entity) waitsFor(causes []cause, last *Request) []cause {
	var firstLine *Request
	var either, timed, interruptible, conditional bool
	for r := e.waits; r != nil; r = r.Value.sibling {
		switch v := &r.Value; v.status {
		case inLine:
			if firstLine == nil {
				firstLine = r
			}
			either = either || v.index != firstLine.Value.index
			if last == nil || last == r {
				causes = append(causes, cause{Account: v.line.account})
			}
		case onEnd:
			if last == nil {
				causes = append(causes, cause{Account: v.Arg.(*Process).e.kind.account})
			}
		case onCondition, asleep:
			conditional = true
		case onTimeout:
			timed = true
		case onInterrupt:
			interruptible = true
		default:
			return nil // the wait is over, or a meeting is under way
		}
	}
	for i := range causes {
		causes[i].either = either
	}
	if len(causes) == 0 && (conditional || interruptible && !timed) {
		causes = append(causes, cause{Account: &e.sim.elsewhere})
	}
	return causes
}

// charge books time t for e's kind, for the units that it has in service, and likewise
// for those who are in a meeting that it leads.
func (e *Entity) charge(l *Ledger, c cause, t float64) {
	l.waited(e.kind, c, t)
	for h := e.holds; h != nil; h = h.Value.next {
		if !h.Value.frozen && h.Value.reclaim == nil {
			l.blocked(h.Value.pool.line.account, c, t*float64(h.Size))
		}
	}
	if e.extras == nil {
		return
	}
	for _, b := range e.extras.bonds {
		if b, ok := b.(Companion); ok {
			if other := b.Companion(); !other.Killed() && !other.Paused() {
				other.charge(l, c, t)
			}
		}
	}
}

// A register is a map that keeps its order, and is quick while it is small.
type register[K comparable, V any] struct {
	entries []registered[K, V]
	index   map[K]*V
}

type registered[K comparable, V any] struct {
	key   K
	value *V
}

// at returns the value for key, which is zero at first.
func (r *register[K, V]) at(key K) *V {
	const few = 8
	for _, e := range r.entries[:min(few, len(r.entries))] {
		if e.key == key {
			return e.value
		}
	}
	if v := r.index[key]; v != nil {
		return v
	}
	v := new(V)
	if r.entries = append(r.entries, registered[K, V]{key, v}); len(r.entries) > few {
		if r.index == nil {
			r.index = map[K]*V{}
		}
		r.index[key] = v
	}
	return v
}
