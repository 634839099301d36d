package reference

import (
	"cmp"
	"slices"
)

// naive is the reference scheduler: the clock and the three phases.
type naive struct {
	*player
	clock, serial int
	agenda        []*event
	planned       map[int]*event // the next event of each actor that is an event or a source
	conditions    []*condition
	entities      []*entity
	running       *entity
	pools         []*pool
	queues        []*queue
	skills        [skills]*line
	gate          *line
	open          bool
	attendees     *line
	leaders       *line
	lines         []*line
	changed       []*line // to be looked at now
	postponed     []*line // to be looked at when the running entity has waited
	sweeping      bool    // it is looking at a line that has not changed
	headStart     int     // how long the entity that is trying its cases has waited already
	counted       int     // ticks since the statistics were reset
}

type event struct {
	at, serial, priority int
	owner                *entity // if not nil, the event has its owner's priority
	patience             bool
	do                   func()
}

type condition struct {
	serial, priority int
	owner            *entity
	holds            func() bool
	do               func()
}

func rank(owner *entity, priority int) int {
	if owner != nil {
		return -owner.priority
	}
	return -priority
}

func (n *naive) next() int { n.serial++; return n.serial }

func (n *naive) schedule(e *event) *event {
	e.serial = n.next()
	n.agenda = append(n.agenda, e)
	return e
}

func without[T comparable](s []T, v T) []T {
	return slices.DeleteFunc(slices.Clone(s), func(x T) bool { return x == v })
}

// fire runs the first event of the kind that is due, and reports whether there was one.
func (n *naive) fire(patience bool) bool {
	slices.SortFunc(n.agenda, func(a, b *event) int {
		return cmp.Or(rank(a.owner, a.priority)-rank(b.owner, b.priority), a.serial-b.serial)
	})
	for _, e := range n.agenda {
		if e.at <= n.clock && e.patience == patience {
			n.agenda = without(n.agenda, e)
			e.do()
			return true
		}
	}
	return false
}

// scan runs the first condition that holds, and reports whether there was one.
func (n *naive) scan() bool {
	slices.SortFunc(n.conditions, func(a, b *condition) int {
		return cmp.Or(rank(a.owner, a.priority)-rank(b.owner, b.priority), a.serial-b.serial)
	})
	for _, c := range n.conditions {
		if c.holds() {
			c.do()
			return true
		}
	}
	return false
}

func (n *naive) finishInstant() {
	for n.fire(false) || n.scan() || n.fire(true) {
		n.running = nil
		n.changed, n.postponed = append(n.changed, n.postponed...), nil
		n.settle()
	}
}

// runNaively moves the clock a tick at a time.
func runNaively(m *model) (r result) {
	n := newNaive(m)
	for ; ; n.clock++ {
		if n.clock == 0 || slices.ContainsFunc(n.agenda, func(e *event) bool { return e.at == n.clock }) {
			n.finishInstant()
		}
		r.outcomes = append(r.outcomes, n.outcome())
		if n.clock == horizon {
			r.log, r.figures = n.log, n.figures()
			return r
		}
		n.countTick()
	}
}

func newNaive(m *model) *naive {
	n := &naive{open: true, planned: map[int]*event{}}
	n.player = newPlayer(m, n)
	n.addSkills(m.Gate)
	for _, spec := range m.Pools {
		n.addPool(spec)
	}
	for _, spec := range m.Queues {
		q := &queue{queueSpec: spec}
		q.getters = n.newLine(lineSpec{}, func() { n.serveGetters(q) })
		q.putters = n.newLine(lineSpec{}, func() { n.servePutters(q) })
		n.queues = append(n.queues, q)
	}
	n.addGate(m.Gate)
	n.attendees, n.leaders = n.newLine(m.Meeting, n.pairOff), n.newLine(lineSpec{}, n.pairOff)
	for i, a := range m.Actors {
		switch a.Kind {
		case "event":
			n.planned[i] = n.schedule(&event{at: a.Start, priority: a.Priority, do: func() { n.react(i) }})
		case "activity":
			when, do := n.activity(i)
			n.conditions = append(n.conditions, &condition{serial: n.next(), priority: a.Priority, holds: when, do: do})
		case "source":
			n.arriveAt(a.Start+a.Gap, i, a)
		default:
			n.spawn(a)
		}
	}
	return n
}

// arriveAt schedules a source's next arrival. As in the kernel, an arrival is an
// event with the source's priority, which spawns and then plans the next one.
func (n *naive) arriveAt(t, index int, a actor) {
	n.planned[index] = n.schedule(&event{at: t, priority: a.Priority, do: func() {
		a.Start = 0
		n.spawn(a)
		if a.More--; a.More >= 0 {
			n.arriveAt(t+a.Gap, index, a)
		}
	}})
}

func (n *naive) now() float64 { return n.time(n.clock) }

func (n *naive) view() view {
	v := view{AtGate: int8(len(n.gate.waiters)), AtMeeting: int8(len(n.attendees.waiters)), Open: n.open}
	for i, p := range n.pools {
		v.Available[i], v.Waiting[i] = int8(p.available()), int8(len(p.line.waiters))
	}
	for i, q := range n.queues {
		v.Items[i], v.AtQueue[i] = int8(len(q.items)), int8(len(q.getters.waiters)+len(q.putters.waiters))
	}
	for i, l := range n.skills {
		v.AtSkill[i] = int8(len(l.waiters))
	}
	return v
}

func (n *naive) read(test word, on int) int {
	switch v := n.view(); test {
	case "available":
		return int(v.Available[on])
	case "waiting":
		return int(v.Waiting[on])
	case "items":
		return int(v.Items[on])
	}
	return count(n.open)
}

func (n *naive) act(self int, o op) (result int) {
	defer n.settle()
	switch o.Verb {
	case "release":
		n.release(n.entities[self], n.pools[o.On], o.N)
	case "revoke":
		n.release(n.entities[o.Who], n.pools[o.On], o.N)
	case "cancel":
		n.agenda = without(n.agenda, n.planned[o.Who])
	case "handover":
		n.handOver(n.entities[self], n.entities[o.Who], n.pools[o.On], o.N)
	case "supply":
		n.pools[o.On].Units += o.N
		n.changedPool(n.pools[o.On])
	case "capacity":
		n.pools[o.On].Units = o.N
		n.endOvertime(n.pools[o.On])
		n.changedPool(n.pools[o.On])
	case "reorder":
		for _, r := range n.pools[o.On].line.waiters {
			n.rekey(r)
		}
	case "left":
		return n.workLeft(n.entities[o.Who])
	case "remove":
		return n.removeAll(n.queues[o.On], o)
	case "break":
		n.breakDown(n.pools[o.On])
	case "repair":
		n.repair(n.pools[o.On])
	case "priority":
		n.setPriority(n.entities[o.Who], o.N)
	case "kill":
		n.kill(n.entities[o.Who])
	case "interrupt":
		n.interrupt(n.entities[o.Who], len(n.log))
	case "tryput":
		return n.tryPut(self, n.queues[o.On], o.N)
	case "tryget":
		return n.tryGet(n.queues[o.On], op{})
	case "open":
		n.open = true
		n.admit(len(n.gate.waiters))
	case "close":
		n.open = false
	case "admit":
		return n.admit(o.N)
	case "reset":
		n.resetFigures()
	}
	return 0
}
