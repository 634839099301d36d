package machine

import (
	"cmp"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/fault"
)

type parameter struct {
	number int
	value  float64
	used   int64 // ranks the latest use, for the order of the report
}

// fixedParameters is how many parameters a report lists by number. GPSS World keeps
// the rest in a list that it reorders, so that the one used last comes first.
const fixedParameters = 3

func (m *Machine) use(p *parameter) *float64 {
	p.used = m.sim.Ticket()
	return &p.value
}

// showsUse reports whether using parameter n can change the order of a report.
func (m *Machine) showsUse(n int) bool { return n > fixedParameters && !m.Classic }

// inherit copies the parent's parameters, which in GPSS World reverses their list.
func (x *xact) inherit(parent *xact) {
	x.makeRoom(len(parent.parameters))
	x.parameters = append(x.parameters, parent.parameters...)
	for i := range x.parameters {
		x.parameters[i].used *= -1
	}
}

// The limits on the parameters of one transaction, and on the room for those of all.
const (
	maxParameters    = 100_000
	maxParameterRoom = 30_000_000
)

// makeRoom comes before x gets n more parameters.
func (x *xact) makeRoom(n int) {
	m, had, need := x.m, cap(x.parameters), len(x.parameters)+n
	if need <= had {
		return
	}
	room := min(max(need, 2*had), maxParameters)
	if need > room {
		m.stopFor(fault.ErrOverloaded, "transaction %d would have more than %d parameters", x.number, maxParameters)
	}
	if m.parameterRoom += room - had; m.parameterRoom > maxParameterRoom {
		m.stopFor(fault.ErrOverloaded, "the transactions would need room for more than %d parameters in all", maxParameterRoom)
	}
	x.parameters = append(make([]parameter, 0, room), x.parameters...)
}

// listed returns x's parameters in the order of the report.
func (x *xact) listed() []parameter {
	all := slices.Clone(x.parameters)
	if rest, _ := x.find(fixedParameters + 1); !x.m.Classic {
		slices.SortFunc(all[rest:], func(a, b parameter) int { return cmp.Compare(b.used, a.used) })
	}
	return all
}

// find returns where the parameter with number n is, or would be.
func (x *xact) find(n int) (int, bool) {
	lo, hi := 0, len(x.parameters)
	for lo < hi {
		if mid := (lo + hi) >> 1; x.parameters[mid].number < n {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(x.parameters) && x.parameters[lo].number == n
}

func (m *Machine) parameterNumber(e *compile.Expr) int {
	if uint(e.Whole-1) < classicParameters {
		return e.Whole
	}
	return m.anyParameterNumber(e)
}

func (m *Machine) anyParameterNumber(e *compile.Expr) int {
	n := m.integer(e)
	if n < 1 {
		m.notANumber("parameter", n, e)
	}
	if m.Classic && n%typeStride > classicParameters && n%typeStride < firstName {
		m.stop("a transaction has %d parameters, so there is no parameter %d", classicParameters, n%typeStride)
	}
	return n
}

// parameter returns the value of one of x's parameters, which must exist.
func (m *Machine) parameter(x *xact, e *compile.Expr) float64 {
	n := m.parameterNumber(e)
	if i, ok := x.find(n); ok {
		return *m.use(&x.parameters[i])
	}
	if !m.Classic {
		m.stop("transaction %d has no parameter %s: ASSIGN it first, or use --dialect classic, in which all start at 0", x.number, m.nameOf(n))
	}
	return 0
}

// slot returns one of x's parameters to change, which it makes if need be.
func (m *Machine) slot(x *xact, e *compile.Expr) *float64 {
	return m.numberedSlot(x, m.parameterNumber(e))
}

func (m *Machine) numberedSlot(x *xact, n int) *float64 {
	i, ok := x.find(n)
	if !ok && len(x.parameters) == cap(x.parameters) {
		x.makeRoom(1)
	}
	if i == len(x.parameters) {
		x.parameters = append(x.parameters, parameter{number: n})
	} else if !ok {
		m.spend((len(x.parameters) - i) / 16)
		x.parameters = slices.Insert(x.parameters, i, parameter{number: n})
	}
	return m.use(&x.parameters[i])
}
