package account

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// A Ledger is a copy of the accounts, made for a report, to which the waits in progress
// can be added. Booking to a nil Ledger books to the accounts themselves.
type Ledger struct {
	span     float64
	blockers map[*Account]*register[Cause, float64] // of the holders, or of the entities
	waiting  map[*Account]float64
}

// Ledger returns a copy of the accounts, for figures that cover the given span of time.
func (b *Books) Ledger(span float64) *Ledger {
	l := &Ledger{span: span, blockers: map[*Account]*register[Cause, float64]{}, waiting: map[*Account]float64{}}
	l.copy(&b.Elsewhere)
	for _, a := range b.accounts {
		l.copy(a)
	}
	return l
}

func (l *Ledger) copy(a *Account) {
	for _, e := range a.waiters.entries {
		l.Waited(e.key, Cause{a, false}, e.value.Alone)
		l.Waited(e.key, Cause{a, true}, e.value.Either)
	}
	for _, e := range a.blocked.entries {
		l.Blocked(a, e.key, *e.value)
	}
}

// Waited books time t for which an entity, whose name has the account kind, waited for c.
func (l *Ledger) Waited(kind *Account, c Cause, t float64) {
	switch {
	case l != nil:
		l.waiting[c.Account] += t
		l.Blocked(kind, c, t)
	case c.Either:
		c.Waiter(kind).Either += t
	default:
		c.Waiter(kind).Alone += t
	}
}

// Blocked books unit-time t for which a holder of held waited for c.
func (l *Ledger) Blocked(held *Account, c Cause, t float64) {
	if l == nil {
		*held.blocked.at(c) += t
		return
	}
	if t == 0 {
		return
	}
	if l.blockers[held] == nil {
		l.blockers[held] = new(register[Cause, float64])
	}
	*l.blockers[held].at(c) += t
}

// MeanOf turns an integral over the period of the figures into a mean, which is 0 if no time has passed.
func (l *Ledger) MeanOf(area float64) float64 {
	if l.span <= 0 {
		return 0
	}
	return area / l.span
}

func (l *Ledger) meanDelay(a *Account, t float64) float64 {
	if a.Delay != nil {
		t *= a.Delay()
	}
	return l.MeanOf(t)
}

// Blockages returns what the holders of an account's units have waited for, the greatest first.
func (l *Ledger) Blockages(held *Account) (blocked []stats.Blockage) {
	if l.blockers[held] == nil {
		return nil
	}
	for _, e := range l.blockers[held].entries {
		if mean := l.meanDelay(e.key.Account, *e.value); mean > 0 {
			blocked = append(blocked, stats.Blockage{By: e.key.Ref, Line: e.key.Line, Mean: mean, Either: e.key.Either})
		}
	}
	slices.SortStableFunc(blocked, func(a, b stats.Blockage) int { return cmp.Compare(b.Mean, a.Mean) })
	return blocked
}

// Waiting returns the mean number of entities that an account has held up.
func (l *Ledger) Waiting(a *Account) float64 { return l.meanDelay(a, l.waiting[a]) }

// SplitUtilization follows a record's utilization with the parts of it that were working and blocked.
func SplitUtilization(rec *stats.Record) {
	i := slices.IndexFunc(rec.Values, func(v stats.Value) bool { return v.Role == stats.Utilization })
	if _, split := rec.Find(stats.Blocked, ""); i < 0 || rec.Load.IsZero() || split {
		return
	}
	used := rec.Values[i].Number
	blocked := 0 * used // which is NaN if that is
	if rec.Load.Held > 0 {
		blocked = used * (rec.Load.MeanBlocked() / rec.Load.Held)
	}
	rec.Values = slices.Concat(rec.Values[:i+1],
		[]stats.Value{stats.Figure("working", stats.Working, used-blocked), stats.Figure("blocked", stats.Blocked, blocked)}, rec.Values[i+1:])
}
