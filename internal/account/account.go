// Package account books the time that entities spend blocked: who waited for what, and
// what they held meanwhile. Reports make a record's stats.Load from it.
package account

import "github.com/tocher-sim/tocher/stats"

// An Account is the time booked to one thing that can be waited for or held: a line with
// the units that it hands out, or all the entities of a name.
type Account struct {
	// The waiter that was last looked up, since most lines serve one name of entity.
	lastKind   *Account
	lastWaiter *Waiter

	Ref  stats.Ref
	Line string
	// Delay, for a line in which entities are served, returns the share of their time
	// there that counts as blocked.
	Delay func() float64
	// Lives, for entities, returns how many have lived since the last reset.
	Lives func() int

	waiters register[*Account, Waiter]
	blocked register[Cause, float64] // unit-time for which its holders were blocked
}

// A Waiter is what the entities of one name have had from an account.
type Waiter struct {
	Alone, Either float64 // time waited, with no other line to wait in and with one
	Served        int
	servedBefore  bool // before the last reset
}

// Serve books a wait in one line alone that has ended in a grant.
func (w *Waiter) Serve(waited float64) {
	w.Alone += waited
	w.Served++
}

// A Cause is what a stretch of blocked time is charged to.
type Cause struct {
	*Account
	Either bool // another line could have ended the wait as well
}

// Books is a simulation's accounts.
type Books struct {
	Elsewhere Account // for conditions, interrupts, and lines that no report names
	accounts  []*Account
}

// Open returns a new account for one line of a record. All that have no name share one.
func (b *Books) Open(kind, name, line string) *Account {
	if name == "" {
		return &b.Elsewhere
	}
	a := &Account{Ref: stats.Ref{Kind: kind, Name: name}, Line: line}
	b.accounts = append(b.accounts, a)
	return a
}

// Reset empties every account.
func (b *Books) Reset() {
	b.Elsewhere.reset()
	for _, a := range b.accounts {
		a.reset()
	}
}

func (a *Account) reset() {
	a.blocked = register[Cause, float64]{}
	for _, e := range a.waiters.entries {
		*e.value = Waiter{servedBefore: e.value.servedBefore || e.value.Served > 0}
	}
}

// Waiter returns what the entities whose account is kind have had from a.
func (a *Account) Waiter(kind *Account) *Waiter {
	if a.lastKind != kind {
		a.lookUp(kind)
	}
	return a.lastWaiter
}

// IsRecent reports whether kind is the last that Waiter was given.
func (a *Account) IsRecent(kind *Account) bool { return a.lastKind == kind }

// Recent returns what Waiter last did.
func (a *Account) Recent() *Waiter { return a.lastWaiter }

//go:noinline
func (a *Account) lookUp(kind *Account) { a.lastKind, a.lastWaiter = kind, a.waiters.at(kind) }

// Users returns the entities that an account has served since the last reset or, if there are
// none, before it. They are regular if they come back, as workers do and customers do not.
func (a *Account) Users() (kinds []stats.Ref, regular bool) {
	var earlier []stats.Ref
	served, lives := 0, 0
	for _, e := range a.waiters.entries {
		if kind := e.key; e.value.Served > 0 {
			kinds = append(kinds, kind.Ref)
			served += e.value.Served
			lives += kind.Lives()
		} else if e.value.servedBefore {
			earlier = append(earlier, kind.Ref)
		}
	}
	if kinds == nil {
		return earlier, false
	}
	return kinds, served >= 2*lives
}
