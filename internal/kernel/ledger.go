package kernel

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// A Ledger is a copy of the accounts with the waits in progress added, from which each
// component makes the Load of its record. A nil Ledger stands for the accounts themselves.
type Ledger struct {
	sim      *Sim
	span     float64
	blockers map[*Account]*register[cause, float64] // of the holders, or of a kind's entities
	waiting  map[*Account]float64
}

// Describe says how to make the Load of a record, and opens an account for each of its
// lines. The first line is the record's own, and the others go by the names in further.
func (s *Sim) Describe(kind, name string, load func(*Ledger) stats.Load, own *Waitline, further map[string]*Waitline) {
	if name == "" || s.closed {
		return
	}
	if s.loads == nil {
		s.loads = map[stats.Ref]func(*Ledger) stats.Load{}
	}
	s.loads[stats.Ref{Kind: kind, Name: name}] = load
	if own != nil {
		own.account = s.NewAccount(kind, name, "")
	}
	for _, line := range slices.Sorted(maps.Keys(further)) {
		further[line].account = s.NewAccount(kind, name, line)
	}
}

// ServesWhileWaiting is for a line in which entities are served, as at a processor. Only
// the share of their time there that stretch returns counts as blocked.
func (w *Waitline) ServesWhileWaiting(stretch func() float64) {
	if w.account != &w.sim.elsewhere {
		w.account.stretch = stretch
	}
}

// Account returns the line's account.
func (w *Waitline) Account() *Account { return w.account }

// Ref names the record that the account belongs to.
func (a *Account) Ref() stats.Ref { return a.ref }

// BookPending is for an interpreter that books some waits itself, with Waited and Blocked.
// It gives the function that adds those in progress to a ledger.
func (s *Sim) BookPending(pending func(*Ledger)) { s.pending = pending }

// Waited books time t for which an entity of kind k waited for by.
func (l *Ledger) Waited(k *Kind, by *Account, t float64) { l.waited(k, cause{Account: by}, t) }

// Blocked books unit-time t for which a holder of held waited for by.
func (l *Ledger) Blocked(held, by *Account, t float64) { l.blocked(held, cause{Account: by}, t) }

func (l *Ledger) waited(k *Kind, c cause, t float64) {
	switch {
	case l != nil:
		l.waiting[c.Account] += t
		l.blocked(k.account, c, t)
	case c.either:
		c.waiter(k).either += t
	default:
		c.waiter(k).alone += t
	}
}

func (l *Ledger) blocked(held *Account, c cause, t float64) {
	if l == nil {
		*held.blocked.at(c) += t
		return
	}
	if t == 0 {
		return
	}
	if l.blockers[held] == nil {
		l.blockers[held] = new(register[cause, float64])
	}
	*l.blockers[held].at(c) += t
}

func (s *Sim) ledger() *Ledger {
	l := &Ledger{sim: s, span: s.now - s.statsSince, blockers: map[*Account]*register[cause, float64]{}, waiting: map[*Account]float64{}}
	l.copy(&s.elsewhere)
	for _, a := range s.accounts {
		l.copy(a)
	}
	for e := range s.Entities() {
		e.book(l, nil)
	}
	if s.pending != nil {
		s.pending(l)
	}
	return l
}

func (l *Ledger) copy(a *Account) {
	for _, e := range a.waiters.entries {
		l.waited(e.key, cause{a, false}, e.value.alone)
		l.waited(e.key, cause{a, true}, e.value.either)
	}
	for _, e := range a.blocked.entries {
		l.blocked(a, e.key, *e.value)
	}
}

// addLoads gives the records their loads, and splits each utilization into working and blocked.
func (s *Sim) addLoads(records []stats.Record) {
	l := s.ledger()
	for i := range records {
		rec := &records[i]
		if i < len(s.kinds) {
			present := l.MeanOf(s.kinds[i].live.Area(s.now))
			rec.Load = stats.Load{Units: present, Held: present, Blocked: l.Blockages(s.kinds[i].account)}
		} else if load := s.loads[stats.Ref{Kind: rec.Kind, Name: rec.Name}]; load != nil && rec.Load.IsZero() {
			rec.Load = load(l)
		}
		splitUtilization(rec)
	}
}

func splitUtilization(rec *stats.Record) {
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

// MeanOf turns an integral over the period of the figures into a mean, which is 0 if no time has passed.
func (l *Ledger) MeanOf(area float64) float64 {
	if l.span <= 0 {
		return 0
	}
	return area / l.span
}

func (l *Ledger) meanDelay(a *Account, t float64) float64 {
	if a.stretch != nil {
		t *= a.stretch()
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
			blocked = append(blocked, stats.Blockage{By: e.key.ref, Line: e.key.line, Mean: mean, Either: e.key.either})
		}
	}
	slices.SortStableFunc(blocked, func(a, b stats.Blockage) int { return cmp.Compare(b.Mean, a.Mean) })
	return blocked
}

// Waiting returns the mean number of entities that an account has held up.
func (l *Ledger) Waiting(a *Account) float64 { return l.meanDelay(a, l.waiting[a]) }

// Demand returns the waiting in a line.
func (l *Ledger) Demand(w *Waitline, need stats.Need, servedBy ...stats.Ref) stats.Demand {
	return stats.Demand{
		Name: w.account.line, Waiting: l.Waiting(w.account), Need: need, ServedBy: servedBy,
		Served: w.waits.Count(), Delayed: w.waits.Count() - w.waits.Zeros(), Lost: w.turnedAway,
	}
}

// Pool returns the load of a pool whose line waits for its own units.
func (l *Ledger) Pool(p *Pool) stats.Load {
	t := p.times
	t.catchUp(p)
	return stats.Load{
		Units: l.MeanOf(t.busy + t.idle), Held: l.MeanOf(t.busy), Blocked: l.Blockages(p.line.account),
		Lines: []stats.Demand{l.Demand(&p.line, stats.Service)},
	}
}

// Users returns the kinds that an account has counted since the last reset or, if there are
// none, before it. They are regular if they come back, as workers do and customers do not.
func (a *Account) Users() (kinds []stats.Ref, regular bool) {
	var earlier []stats.Ref
	served, lives := 0, 0.0
	for _, e := range a.waiters.entries {
		if k := e.key; e.value.served > 0 {
			kinds = append(kinds, k.account.ref)
			served += e.value.served
			lives += float64(k.lives.Count()+k.killed) + k.live.Value()
		} else if e.value.servedBefore {
			earlier = append(earlier, k.account.ref)
		}
	}
	if kinds == nil {
		return earlier, false
	}
	return kinds, float64(served) >= 2*lives
}
