package machine

import (
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// The kernel sees neither what a transaction holds nor its waits off the delay chains, so
// this file books both. One that holds nothing stores nothing for it: it is only counted.

// A holding is the units that a transaction has taken of one facility or storage. Holdings
// are linked by their indexes in the machine, since a transaction has room for no more.
type holding struct {
	of       *resource
	units    int
	next     int32 // 0 after the last, and while nobody has it
	facility bool

	cause *account.Account // what its holder waits for, or nil
	since float64
}

// bookkeeping is the machine's part in this.
type bookkeeping struct {
	holdings []holding
	spares   []int32   // of storages; each facility has its own
	blocked  int       // holdings that have a cause
	crowded  []*entity // those that have had a crowd
}

// A crowd is the transactions that wait for an entity, but not on its delay chain.
type crowd struct {
	size  int
	since float64
}

func (m *Machine) initBookkeeping() {
	m.holdings = make([]holding, 1)
	m.global.account = m.sim.OpenAccount("", "", "") // for what no one entity explains
	booking.AddPending(m.sim.Sim, m.bookPending)
}

func (m *Machine) newHolding(h holding) int32 {
	m.holdings = append(m.holdings, h)
	return int32(len(m.holdings) - 1)
}

// take makes holding i one of x's.
func (x *xact) take(i int32) {
	if x.held != 0 {
		x.m.holdings[i].next = x.held
	}
	x.held = i
}

// drop ends holding i, which x must have.
func (x *xact) drop(i int32) {
	h, link := &x.m.holdings[i], &x.held
	for *link != i {
		link = &x.m.holdings[*link].next
	}
	*link, h.next = h.next, 0
}

// claims reports whether x owns a facility, or has been preempted from one.
func (x *xact) claims() bool {
	for i := x.held; i != 0; i = x.m.holdings[i].next {
		if x.m.holdings[i].facility {
			return true
		}
	}
	return x.extras != nil && x.extras.preemptions > 0
}

func (x *xact) holdingOf(r *resource) int32 {
	i := x.held
	for i != 0 && x.m.holdings[i].of != r {
		i = x.m.holdings[i].next
	}
	return i
}

func (r *resource) heldBy(e *kernel.Entity) bool {
	x, ok := e.Body().(*xact)
	return ok && x.m == r.m && x.holdingOf(r) != 0
}

// takeUnits notes that x has entered s with n units.
func (x *xact) takeUnits(s *storage, n int) {
	m, i := x.m, x.holdingOf(&s.resource)
	m.unblock(x)
	if i == 0 {
		if last := len(m.spares) - 1; last >= 0 {
			i, m.spares = m.spares[last], m.spares[:last]
			m.holdings[i].of, m.holdings[i].units = &s.resource, 0
		} else {
			i = m.newHolding(holding{of: &s.resource})
		}
		x.take(i)
	}
	m.holdings[i].units += n
}

// dropUnits notes that x has left s with n units, and returns how many of them it never took.
func (x *xact) dropUnits(s *storage, n int) (strange int) {
	m, i := x.m, x.holdingOf(&s.resource)
	if i == 0 {
		return n
	}
	h := &m.holdings[i]
	if h.units -= n; h.units > 0 {
		return 0
	}
	x.drop(i)
	m.spares = append(m.spares, i)
	return -h.units
}

// dropStorages is for a transaction that ends. Its units stay in use, but nobody is blocked with them.
func (m *Machine) dropStorages(x *xact) {
	m.unblock(x)
	for link := &x.held; *link != 0; {
		if h := &m.holdings[*link]; h.facility {
			link = &h.next
		} else {
			m.spares, *link, h.next = append(m.spares, *link), h.next, 0
		}
	}
}

// blockHoldings notes that all x holds is blocked by e from now on.
func (m *Machine) blockHoldings(x *xact, e *entity) {
	for i := x.held; i != 0; i = m.holdings[i].next {
		h := &m.holdings[i]
		m.endBlock(h)
		h.cause, h.since = e.account, m.sim.Now()
		m.blocked++
	}
}

// unblock notes that x waits no more.
func (m *Machine) unblock(x *xact) {
	if m.blocked > 0 {
		m.unblockHoldings(x)
	}
}

func (m *Machine) unblockHoldings(x *xact) {
	for i := x.held; i != 0; i = m.holdings[i].next {
		m.endBlock(&m.holdings[i])
	}
}

func (m *Machine) endBlock(h *holding) {
	if h.cause != nil {
		m.bookHolding(nil, h)
		h.cause = nil
		m.blocked--
	}
}

// changeCrowd notes that n more transactions wait for e.
func (m *Machine) changeCrowd(e *entity, n int) {
	if e.crowd == nil {
		e.crowd, m.crowded = new(crowd), append(m.crowded, e)
	}
	m.bookCrowd(nil, e)
	e.crowd.size, e.crowd.since = e.crowd.size+n, m.sim.Now()
}

// awaited returns what x, which is in the block from and on retry chains, is taken to wait for.
func (m *Machine) awaited(x *xact, from *block) *entity {
	switch v := x.retries; {
	case from.account != nil:
		return &from.entity
	case v != nil && v.next == nil && v.entity.account != nil:
		return v.entity
	}
	return &m.global
}

// countRetrying adds n to the crowd that x is in, if it is on retry chains.
func (m *Machine) countRetrying(x *xact, from *block, n int) {
	if x.retries != nil {
		m.changeCrowd(m.awaited(x, from), n)
	}
}

// The next three write the time so far in a ledger, or for good if that is nil.

func (m *Machine) bookHolding(l *account.Ledger, h *holding) {
	l.Blocked(h.of.account, account.Cause{Account: h.cause}, float64(h.units)*(m.sim.Now()-max(h.since, m.sim.StatsSince())))
}

func (m *Machine) bookCrowd(l *account.Ledger, e *entity) {
	if t := m.sim.Now() - max(e.crowd.since, m.sim.StatsSince()); t > 0 && e.crowd.size > 0 {
		l.Waited(m.kind.Account(), account.Cause{Account: e.account}, float64(e.crowd.size)*t)
	}
}

func (m *Machine) bookPending(l *account.Ledger) {
	for _, e := range m.crowded {
		m.bookCrowd(l, e)
	}
	for i := range m.holdings {
		if h := &m.holdings[i]; h.cause != nil {
			m.bookHolding(l, h)
		}
	}
}
