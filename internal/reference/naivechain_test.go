package reference

import (
	"cmp"
	"slices"
)

type queue struct {
	queueSpec
	lineCounts       // of the items
	items            []*item
	getters, putters *line
	removed          int
}

type item struct {
	value, key, serial, since int
	counted                   bool
}

func (q *queue) hasRoom() bool { return q.Capacity == 0 || len(q.items) < q.Capacity }

func (n *naive) add(q *queue, value, priority int) {
	it := &item{value: value, serial: n.next(), since: n.clock}
	switch q.Order {
	case "lifo":
		it.serial = -it.serial
	case "priority":
		it.key = -priority
	case "key":
		it.key = orderKey(value)
	}
	n.shelve(q, it)
}

func (n *naive) shelve(q *queue, it *item) {
	q.items = append(q.items, it)
	slices.SortFunc(q.items, func(a, b *item) int { return cmp.Or(a.key-b.key, a.serial-b.serial) })
	n.touch(q.getters)
}

// remove takes the first item that the get accepts, or returns nil.
func (n *naive) remove(q *queue, get op) *item {
	for _, it := range q.items {
		if get.accepts(it.value) {
			if q.items = without(q.items, it); !it.counted {
				q.waits, it.counted = append(q.waits, n.clock-it.since), true
			}
			n.touch(q.putters)
			return it
		}
	}
	return nil
}

// removeAll throws away the items that the op accepts.
func (n *naive) removeAll(q *queue, o op) int {
	before := len(q.items)
	q.items = slices.DeleteFunc(q.items, func(it *item) bool { return o.accepts(it.value) })
	q.removed += before - len(q.items)
	n.touch(q.putters)
	return before - len(q.items)
}

// tryPut returns 1 if there was room.
func (n *naive) tryPut(self int, q *queue, value int) int {
	if !q.hasRoom() {
		q.turnedAway++
		return 0
	}
	priority := 0
	if self != nobody {
		priority = n.entities[self].priority
	}
	q.putters.waits = append(q.putters.waits, n.headStart)
	n.add(q, value, priority)
	return 1
}

// tryGet returns an item, or 0.
func (n *naive) tryGet(q *queue, get op) int {
	it := n.remove(q, get)
	if it == nil {
		return 0
	}
	q.getters.waits = append(q.getters.waits, n.headStart)
	return it.value
}

func (n *naive) serveGetters(q *queue) {
	for _, r := range q.getters.eligible() {
		if it := n.remove(q, r.op); it != nil {
			n.served(r)
			n.meet(r, it.value)
			r.undo = func() { n.shelve(q, it) }
			n.serveGetters(q)
			return
		}
	}
}

func (n *naive) servePutters(q *queue) {
	for q.hasRoom() && len(q.putters.eligible()) > 0 {
		r := q.putters.eligible()[0]
		n.served(r)
		n.meet(r, 0)
		n.add(q, r.N, r.owner.priority)
	}
}

func (n *naive) leaderFor(value int) bool {
	return slices.ContainsFunc(n.leaders.eligible(), func(r *request) bool { return r.accepts(value) })
}

func (n *naive) attendeeFor(leader *request) *request {
	for _, r := range n.attendees.eligible() {
		if r.owner != leader.owner && leader.accepts(r.N) {
			return r
		}
	}
	return nil
}

func (n *naive) pairOff() {
	for _, r := range n.leaders.eligible() {
		if guest := n.attendeeFor(r); guest != nil {
			n.served(r)
			n.meet(r, guest.N)
			n.engage(r.owner, guest)
			n.pairOff()
			return
		}
	}
}

func (n *naive) engage(leader *entity, guest *request) {
	n.served(guest)
	n.decide(guest)
	leader.guest, guest.partner = guest, leader
}

func (n *naive) dismiss(leader *entity) {
	guest := leader.guest
	if leader.guest, guest.partner = nil, nil; !guest.owner.doomed {
		n.meet(guest, 0)
	}
}

// rejoin puts the guest of a leader that has died back at the front.
func (n *naive) rejoin(leader *entity) {
	guest := leader.guest
	if guest == nil || guest.owner.doomed {
		return
	}
	guest.again, guest.partner = true, nil
	n.join(guest)
	guest.key = n.attendees.inOrder()[0].key
	n.touch(n.attendees)
}
