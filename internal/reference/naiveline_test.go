package reference

import (
	"cmp"
	"slices"
)

type line struct {
	lineSpec
	lineCounts
	waiters  []*request
	pool     *pool   // whose own line it is
	sources  []*pool // whose units it hands out
	firstFit bool
	serve    func()
	can      func(*request) bool // if it is not a pool's own
	give     func(*request)
}

func (n *naive) newLine(spec lineSpec, serve func()) *line {
	l := &line{lineSpec: spec, serve: serve}
	n.lines = append(n.lines, l)
	return l
}

func (n *naive) keyOf(r *request) int {
	switch r.line.Order {
	case "":
		return -r.owner.priority
	case "key":
		return n.lineKey(r.owner.id)
	case "smallest":
		return r.N
	}
	return 0
}

func (n *naive) place(r *request) {
	r.key, r.serial, r.since = n.keyOf(r), n.next(), n.clock-r.headStart
	switch {
	case r.again:
		r.serial = -r.serial - 1e9 // ahead of its equals; in the kernel, the latest first
	case r.line.Order == "lifo":
		r.serial = -r.serial
	}
}

func (n *naive) rekey(r *request) {
	r.key = n.keyOf(r)
	n.touch(r.line)
}

func byPlace(a, b *request) int { return cmp.Or(a.key-b.key, a.serial-b.serial) }

func (l *line) inOrder() []*request { return slices.SortedFunc(slices.Values(l.waiters), byPlace) }

// eligible returns the waiters in order, without those that a pause has passed over.
func (l *line) eligible() []*request {
	return slices.DeleteFunc(l.inOrder(), func(r *request) bool { return r.owner.pauses > 0 && r.claim == nil })
}

func (n *naive) join(r *request) {
	n.place(r)
	r.line.waiters = append(r.line.waiters, r)
}

// served takes r out of its line, as one that has been granted.
func (n *naive) served(r *request) {
	r.line.waiters = without(r.line.waiters, r)
	if !r.again {
		r.line.waits = append(r.line.waits, n.clock-r.since)
	}
}

func (n *naive) abandon(r *request) {
	r.line.waiters = without(r.line.waiters, r)
	if !r.again && !r.changesLine {
		r.line.abandoned++
	}
	n.touch(r.line)
}

// touch notes that a line has changed. The rules leave open which of two lines is
// looked at first. The kernel takes them in the order that they changed.
func (n *naive) touch(l *line) {
	if len(l.waiters) > 0 && !slices.Contains(n.changed, l) {
		n.changed = append(n.changed, l)
	}
}

func (n *naive) touchLinesOf(e *entity) {
	if e.wait == nil {
		return
	}
	for _, r := range e.wait.requests {
		if r.waiting() {
			n.touch(r.line)
		}
	}
}

func (n *naive) postpone(l *line) {
	if !slices.Contains(n.postponed, l) {
		n.postponed = append(n.postponed, l)
	}
}

// settle looks at the lines that have changed, and then at all the others too.
// So touch decides only the order, and a line that the kernel forgets shows.
func (n *naive) settle() {
	n.drain()
	for _, l := range n.lines {
		if !slices.Contains(n.postponed, l) {
			n.sweeping = true
			l.serve()
			n.sweeping = false
			n.drain()
		}
	}
}

func (n *naive) drain() {
	for len(n.changed) > 0 {
		l := n.changed[0]
		n.changed = n.changed[1:]
		l.serve()
	}
}
