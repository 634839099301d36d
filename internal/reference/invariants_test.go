package reference

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/diagnose"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// A ledger is what the scripts have seen happen, to hold against what Tocher says.
type ledger struct {
	stepped  map[int]bool
	waiting  map[int][]op   // each entity's cases
	attached map[[2]int]int // by entity and pool, if that is a stock
	supplied [maxPools]int
	put      map[int]bool // for each item offered, whether its putter saw it go in
	got      map[int]int
	upset    bool // by something that Little's law does not allow for
}

func newLedger() ledger {
	return ledger{
		stepped: map[int]bool{}, waiting: map[int][]op{}, attached: map[[2]int]int{},
		put: map[int]bool{}, got: map[int]int{},
	}
}

func (l *ledger) offered(id int, cases []op) {
	l.waiting[id] = cases
	for _, c := range cases {
		if c.Verb == "put" {
			l.put[c.N] = false
		}
	}
}

func (l *ledger) received(id int, c op, value int, batch []int) {
	delete(l.waiting, id)
	switch c.Verb {
	case "take":
		l.attached[[2]int{id, c.On}] += c.N
	case "all":
		for _, part := range c.Cases {
			l.received(id, part, 0, nil)
		}
	case "put":
		l.put[c.N] = true
	case "get":
		l.got[value]++
	case "batch":
		for _, v := range batch {
			l.got[v]++
		}
	}
}

func (w *tocher) acting(self int, o op) {
	switch o.Verb {
	case "supply":
		w.supplied[o.On] += o.N
	case "reset":
		w.upset = true
	case "release", "handover":
		w.attached[[2]int{self, o.On}] -= o.N
		if o.Verb == "handover" && w.alive(o.Who) {
			w.attached[[2]int{o.Who, o.On}] += o.N
		}
	}
}

// maybePaused errs on the side of yes, since the public API does not tell.
func (w *tocher) maybePaused(id int) bool {
	for i, r := range w.pools {
		if r.service != nil && w.held(id, i) > 0 && (r.service.Down() || w.inLine(id, i) || w.Pools[i].NoOvertime) {
			return true
		}
	}
	// A member does not tell whom it has left at the end of a shift.
	return slices.ContainsFunc(w.Pools, func(p poolSpec) bool { return p.Kind == "member" && p.NoOvertime && p.Calendar == "shifts" })
}

// checkInstant checks what must hold whenever an instant is over.
func (w *tocher) checkInstant() error {
	var errs []error
	for i := range w.pools {
		errs = append(errs, w.checkUnits(i), w.checkLine(i))
	}
	for id, cases := range w.waiting {
		for _, c := range cases {
			if w.alive(id) && !w.maybePaused(id) && w.couldBeServed(id, c, len(cases) == 1) {
				errs = append(errs, fmt.Errorf("#%d waits for %s though it could be served", id, c.Verb))
			}
		}
	}
	return errors.Join(errs...)
}

func (w *tocher) checkUnits(i int) error {
	r, held, evicted := w.pools[i], 0, false
	for id := range w.processes {
		held += w.held(id, i)
		evicted = evicted || w.held(id, i) > 0 && (w.inLine(id, i) && w.Pools[i].Policy != "" || w.Pools[i].NoOvertime)
	}
	capacity := 1
	switch {
	case w.Pools[i].Room > 0:
		return nil // a delivery counts even if its entity dies before it can tell
	case r.stock != nil:
		capacity = w.Pools[i].Units + w.supplied[i]
		for id, p := range w.processes {
			if !p.Alive() {
				capacity -= w.attached[[2]int{id, i}] // consumed
			}
		}
	case r.service.Down():
		capacity = 0
	case r.storage != nil:
		capacity = r.storage.Capacity()
	case w.Pools[i].Calendar == "shifts":
		capacity = r.units.Available()
	}
	if s, ok := r.units.(interface{ InUse() int }); ok && r.storage != nil && w.Pools[i].NoOvertime && s.InUse() > r.storage.Capacity() {
		return fmt.Errorf("pool %d has %d units in use, above its capacity", i, s.InUse())
	}
	// HeldBy counts the units that a holder has been evicted from.
	if free := r.units.Available(); free != max(0, capacity-held) && (!evicted || free < capacity-held || free > capacity) {
		return fmt.Errorf("pool %d has %d units, of which %d are held and %d free", i, capacity, held, free)
	}
	if r.service != nil {
		if u := r.service.Stats().Utilization; u < 0 || u > 1 {
			return fmt.Errorf("pool %d has utilization %v", i, u)
		}
	}
	return nil
}

// checkLine checks that the head of a line, or with FirstFit anyone in it, does not fit.
func (w *tocher) checkLine(i int) error {
	for p := range w.pools[i].units.Waiters() {
		id := w.id.Get(p)
		if cases := w.waiting[id]; !w.maybePaused(id) {
			asks := slices.DeleteFunc(slices.Clone(cases), func(c op) bool {
				return !slices.ContainsFunc(append([]op{c}, c.Cases...), func(o op) bool {
					return (o.Verb == "take" || o.Verb == "use") && o.On == i
				})
			})
			if len(asks) == 1 && asks[0].Verb != "all" && asks[0].N <= w.pools[i].units.Available() {
				return fmt.Errorf("#%d waits for pool %d though it could be served", id, i)
			}
		}
		if !w.Pools[i].FirstFit {
			break
		}
	}
	return nil
}

func (w *tocher) couldBeServed(id int, c op, alone bool) bool {
	if slices.ContainsFunc(w.waiting[id], func(o op) bool { return o.Verb == "attend" }) {
		return false // its meeting may have begun
	}
	switch c.Verb {
	case "when", "change":
		return c.Test != "clock" && w.test(c) // a horizon makes no instant
	case "done":
		return !w.processes[c.Who].Alive()
	case "default":
		return true
	case "pass":
		return w.gate.IsOpen() && (alone || !w.Gate.Bounded)
	case "hire":
		return w.skills[c.On].Available() > 0 && w.skills[c.On].Ahead(w.processes[id]) == 0 && (alone || !w.Gate.Bounded)
	case "deliver":
		return w.pools[c.On].stock.Room() >= c.N && w.pools[c.On].stock.Stats().Deliveries.Waiting == 1
	case "put":
		most := w.Queues[c.On].Capacity
		return most == 0 || w.queues[c.On].Len() < most
	case "batch":
		return !w.othersBatch(id) && alone && w.queues[c.On].Len() >= max(c.N, 1)
	case "get":
		return !w.othersBatch(nobody) && slices.ContainsFunc(slices.Collect(w.queues[c.On].All()), c.accepts)
	}
	return false
}

// othersBatch reports whether anyone but id waits for a batch, and so may hold up a queue.
func (w *tocher) othersBatch(id int) bool {
	for other, cases := range w.waiting {
		if other != id && slices.ContainsFunc(cases, func(c op) bool { return c.Verb == "batch" }) {
			return true
		}
	}
	return false
}

// checkEnd kills everyone, and checks that all is accounted for.
func (w *tocher) checkEnd() error {
	if !slices.IsSortedFunc(w.log, func(a, b entry) int { return cmp.Compare(a.time, b.time) }) {
		return errors.New("the clock went back")
	}
	w.over = true
	for _, p := range w.processes {
		p.Kill()
	}
	errs := []error{w.sim.Err(), w.checkItems()}
	for i, r := range w.pools {
		if errs = append(errs, w.checkUnits(i)); r.stock != nil {
			errs = append(errs, w.checkLittle(nameOf("pool", i), r.stock.Stats().Line, true))
		} else if r.member == nil {
			s := r.service.Stats()
			errs = append(errs, w.checkLittle(nameOf("pool", i), s.Line, s.Evictions == 0))
		}
	}
	for i, q := range w.queues {
		s := q.Stats()
		errs = append(errs, w.checkLittle(nameOf("getters", i), s.Getters, true), w.checkLittle(nameOf("putters", i), s.Putters, true))
	}
	for name, l := range map[string]stats.Line{
		"gate": w.gate.Stats().Line, "leaders": w.meeting.Stats().Leaders, "signal": w.signal.Stats(),
		"chain": w.userChain.Stats(), "junction": w.junction.Stats(),
	} {
		errs = append(errs, w.checkLittle(name, l, true))
	}
	for _, k := range w.skills {
		if k != nil {
			errs = append(errs, w.checkLittle(k.Name(), k.Stats(), true))
		}
	}
	errs = append(errs, w.checkLittle("attendees", w.meeting.Stats().Line, false))
	if w.set.Len() > 0 || w.processor.Jobs() > 0 {
		errs = append(errs, errors.New("the dead are still in the set or on the processor"))
	}
	if u := w.processor.Stats().Utilization; u < 0 || u > 1+1e-12 {
		errs = append(errs, fmt.Errorf("the processor has utilization %v", u))
	}
	return errors.Join(errs...)
}

// checkLittle checks that the area under a line that is now empty is the sum of
// the waits in it. Waits that were given up, or came again, add only to the area.
func (w *tocher) checkLittle(name string, l stats.Line, noneCameAgain bool) error {
	area, waits := l.MeanQueue*w.now(), 0.0
	if l.Entries > 0 {
		waits = l.MeanWait * float64(l.Entries)
	}
	exact := noneCameAgain && l.Abandoned == 0
	if l.Waiting > 0 || !w.upset && !near(area, waits) && (exact || area < waits) {
		return fmt.Errorf("%s has %d waiting, an area of %v and waits of %v", name, l.Waiting, area, waits)
	}
	return nil
}

func (w *tocher) checkItems() error {
	for _, q := range w.queues {
		for v := range q.All() {
			w.got[v]++
		}
	}
	for v, count := range w.got {
		if _, offered := w.put[v]; !offered || count > 1 {
			return fmt.Errorf("item %d is found %d times, and offered is %v", v, count, offered)
		}
	}
	for v, seen := range w.put {
		if seen && w.got[v] == 0 {
			return fmt.Errorf("item %d is lost", v)
		}
	}
	return nil
}

// outcomeOf names the faults that a valid model may end on, and passes on the others.
func (w *tocher) outcomeOf(err error) (word, error) {
	// The quick search must never spare a run the full one that would have found something.
	core := (*kernel.Sim)(w.sim)
	for _, exhausted := range []bool{false, true} {
		if full := diagnose.Deadlock(core, exhausted); errors.Is(full, proc.ErrDeadlock) && !errors.Is(diagnose.Run(core, exhausted), proc.ErrDeadlock) {
			return "", fmt.Errorf("the quick search missed a %w", full)
		}
	}
	switch {
	case err == nil || w.sim.Err() != nil:
		return "", err
	case errors.Is(err, proc.ErrDeadlock):
		return "deadlock", nil
	}
	return "", err
}
