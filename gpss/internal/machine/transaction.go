package machine

import (
	"iter"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/line"
	"github.com/tocher-sim/tocher/internal/note"
)

// The limits of a transaction in the classic dialect.
const (
	classicParameters = 100
	classicPriorities = 128
)

// An xact is a transaction.
type xact struct {
	m                *Machine
	e                *kernel.Entity
	berth            kernel.Berth
	number, assembly int
	mark             float64
	parameters       []parameter // by number
	stay             stay        // its latest queue; any others are in its lists
	retries          *vigil
	filed            *link // in sieves, and among the heads of an entity
	extras           *extras
	current, next    int32 // blocks
	held             int32 // its first holding
	place            place
	choosing         bool // it is inside a TRANSFER that has yet to find a way out
	delayed          bool // it has been refused since its last TRANSFER SIM or, in classic GPSS, ADVANCE
	traced           bool
}

// extras is what few transactions need, and lists what fewer still do.
type extras struct {
	link        link // on a user chain, or one of a facility's
	userChain   *userChain
	lists       *lists
	left        float64 // of the ADVANCE that preemption holds up
	preemptions int32
	afterwards  int32 // the block that follows an EXECUTE
}

type lists struct {
	stays  []stay
	groups []*membership
}

func (x *xact) more() *extras {
	if x.extras == nil {
		x.extras = new(extras)
	}
	return x.extras
}

func (x *xact) hasLists() bool { return x.extras != nil && x.extras.lists != nil }

func (x *xact) lists() *lists {
	if !x.hasLists() {
		x.more().lists = new(lists)
	}
	return x.extras.lists
}

type place uint8

const (
	moving    place = iota // or on the current events chain
	future                 // on the future events chain
	inLine                 // on a delay chain
	chained                // on the chain of extras.link
	retrying               // on retry chains alone
	following              // among the followers of one that is retrying
	gathered               // in ASSEMBLE, GATHER or MATCH
	preempted              // held up until its preemptions end
	ended
)

type chain = line.Line[*xact]

// A link is a transaction's place on a chain, and one of a list of its places.
type link struct {
	node  spot
	chain *chain
	next  *link
}

func (m *Machine) join(l *link, x *xact, c *chain, key uint64, front bool) {
	l.chain, l.node.Value, l.node.Key, l.node.Seq = c, x, key, m.sim.Ticket()
	if front {
		l.node.Seq = -l.node.Seq
	}
	c.Insert(&l.node)
}

func (l *link) on(c *chain) *link {
	for l != nil && l.chain != c {
		l = l.next
	}
	return l
}

func (l *link) leaveAll() {
	for ; l != nil; l = l.next {
		l.chain.Remove(&l.node)
	}
}

func (x *xact) unfile() {
	x.filed.leaveAll()
	x.filed = nil
}

// wait puts the moving transaction on a chain of e, where it stays until it is sent on.
func (m *Machine) wait(x *xact, e *entity, c *chain, key uint64, front bool) {
	m.blockHoldings(x, e)
	m.join(&x.more().link, x, c, key, front)
	x.place = chained
	m.sim.Idle(x.e)
}

func (x *xact) unchain() {
	l := &x.extras.link
	l.chain.Remove(&l.node)
	if c := x.extras.userChain; c != nil {
		x.extras.userChain = nil
		c.left(x)
	}
}

func (x *xact) rank() uint64 { return line.Descending(x.e.Priority()) }

func (m *Machine) transactions() iter.Seq[*xact] {
	return func(yield func(*xact) bool) {
		for e := range m.sim.Entities() {
			if x, ok := e.Body().(*xact); ok && !yield(x) {
				return
			}
		}
	}
}

// launch makes a transaction that is due at the given time.
func (m *Machine) launch(at float64, priority int) *xact {
	if m.live >= m.liveLimit {
		m.makeRoom(1)
	}
	var x *xact
	if n := len(m.spare); n > 0 {
		x, m.spare = m.spare[n-1], m.spare[:n-1]
		*x = xact{parameters: x.parameters[:0]}
	} else {
		x = new(xact)
	}
	m.serial++
	m.live++
	x.m, x.number, x.assembly, x.mark = m, m.serial, m.serial, at
	if x.e = m.sim.Launch(m.kind, &x.berth, x, priority, at); at > m.sim.Now() {
		x.place = future
	}
	if m.numbered != nil {
		m.numbered[x.number] = x
	}
	return x
}

func (m *Machine) makeRoom(n int) {
	if n <= m.liveLimit-m.live {
		return
	}
	fullest := slices.MaxFunc(m.blocks[1:], func(a, b *block) int { return a.current - b.current })
	m.stopFor(fault.ErrOverloaded, "the model would have more than %d transactions at once; %d are in the %v on line %d",
		m.liveLimit, fullest.current, fullest.Verb, fullest.Line)
}

// dispose takes a transaction that is on no chain but its groups out of the model.
func (m *Machine) dispose(x *xact) {
	b := m.blocks[x.current]
	b.current--
	b.changed()
	if x.extras != nil {
		m.cutTies(x)
	}
	if m.numbered != nil {
		delete(m.numbered, x.number)
	}
	m.live--
	if x.held != 0 {
		m.dropStorages(x)
	}
	// An observer tells transactions apart by their addresses.
	if x.place = ended; x.held == 0 && !m.sim.Wants(note.Steps) {
		m.spare = append(m.spare, x)
	} else {
		m.parameterRoom -= cap(x.parameters)
	}
}

func (m *Machine) cutTies(x *xact) {
	if x.extras.preemptions > 0 {
		m.dropInterruptedClaims(x)
	}
	for x.hasLists() && len(x.lists().groups) > 0 {
		x.lists().groups[0].group.remove(x)
	}
}

// recall takes a transaction that is not moving off whatever it waits on, and
// returns the time that its ADVANCE had left.
func (m *Machine) recall(x *xact) (left float64) {
	was := x.place
	m.unblock(x)
	m.countRetrying(x, m.blocks[x.current], -1)
	x.place, x.choosing = moving, false
	switch was {
	case chained:
		x.unchain()
	case gathered:
		m.leaveGathering(x)
	case following:
		x.retries = nil
	case preempted:
		left = x.extras.left
	}
	if x.retries != nil {
		x.retries.leaveAll()
		x.retries = nil
	}
	x.unfile()
	return left + m.sim.Recall(x.e)
}

// send has a transaction that may be anywhere go to the block that e stands for.
func (m *Machine) send(x *xact, e *compile.Expr) (left float64) {
	if x.place == ended {
		return 0
	}
	if x.next = m.destination(e); x != m.active {
		left = m.recall(x)
		m.sim.Ready(x.e, false)
	}
	return left
}

// resume lets a transaction go on after a time, once it is not preempted.
func (m *Machine) resume(x *xact, after float64) {
	switch {
	case x.extras != nil && x.extras.preemptions > 0:
		x.place, x.extras.left = preempted, after
		if m.sim.Wants(note.Steps) {
			m.sim.Note(kernel.Note{Action: note.Pause, Process: x.e.Process()})
		}
		m.sim.Idle(x.e)
	case after > 0:
		x.place = future
		m.sim.Sleep(x.e, after)
	default:
		x.place = moving
		m.sim.Ready(x.e, false)
	}
}

func (m *Machine) priority(e *compile.Expr) int { return m.checkedPriority(m.integer(e)) }

func (m *Machine) checkedPriority(n int) int {
	if m.Classic && (n < 0 || n >= classicPriorities) {
		m.stop("the priority is %d, but must be from 0 to %d", n, classicPriorities-1)
	}
	return n
}

// stored returns v as a parameter, a savevalue or the clock would hold it.
func (m *Machine) stored(v float64) float64 {
	if m.Classic && !math.IsNaN(v) {
		return math.Trunc(v)
	}
	return v
}
