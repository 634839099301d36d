package machine

import (
	"sort"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/fault"
)

type (
	function struct{ *compile.Function }
	variable struct{ formula *compile.Expr }
)

// settled returns f with the values that its x values have now.
func (m *Machine) settled(f *compile.Function) *compile.Function {
	if f.NamedX == nil {
		return f
	}
	f = new(*f)
	f.X = nil
	for _, x := range f.NamedX {
		if problem := f.Extend(m.number(x)); problem != "" {
			m.stop("%s", problem)
		}
	}
	f.Finish()
	return f
}

// spareSlots leaves room for plain temporaries in a model whose matrices are at their limit.
const spareSlots = 1 << 16

func (m *Machine) descend() {
	if m.spend(1); m.calls == maxCalls {
		m.stopFor(fault.ErrStalled, "variables, functions and procedures are nested more than %d deep: does one refer to itself?", maxCalls)
	}
	m.calls++
}

// nested evaluates an expression that may lead back to itself.
func (m *Machine) nested(e *compile.Expr) float64 {
	if e.Op == compile.Constant {
		return e.Value
	}
	return m.computeNested(e)
}

func (m *Machine) computeNested(e *compile.Expr) float64 {
	m.descend()
	v := m.compute(e)
	m.calls--
	return v
}

func (m *Machine) function(f *function) float64 {
	if f.Cells != nil {
		return m.sampleFunction(f)
	}
	var x float64
	if f.Type == 'C' && f.IsRandom() {
		x = m.stream(f.Argument.A).fraction()
	} else {
		x = m.toNumber(m.nested(f.Argument))
	}
	if f.Type == 'L' || f.Type == 'M' {
		i := m.toInteger(x)
		if i < 1 || i > len(f.Y) {
			m.stop("the argument of a list function is %d, but must be from 1 to %d", i, len(f.Y))
		}
		return m.nested(f.Y[i-1])
	}
	i := sort.Search(len(f.X), func(i int) bool { return f.X[i] >= x })
	if f.Type != 'C' || i == 0 || i == len(f.X) {
		return m.nested(f.Y[min(i, len(f.Y)-1)])
	}
	low, high := m.toNumber(m.nested(f.Y[i-1])), m.toNumber(m.nested(f.Y[i]))
	return m.finite(low + (high-low)*(x-f.X[i-1])/(f.X[i]-f.X[i-1]))
}

// sampleFunction draws from a function's alias table: a height, then a column, and
// for a continuous function a place along the segment.
func (m *Machine) sampleFunction(f *function) float64 {
	s := m.stream(f.Argument.A)
	height := s.millionths()
	i := s.below(len(f.Cells))
	if cell := f.Cells[i]; height >= cell.Limit {
		i = cell.Alias
	}
	if f.Type != 'C' {
		return m.nested(f.Y[i])
	}
	low, high := m.toNumber(m.nested(f.Y[i])), m.toNumber(m.nested(f.Y[min(i+1, len(f.Y)-1)]))
	return m.finite(low + float64((high-low)/compile.Resolution*s.millionths()))
}

// A plusPlace is the statement of a procedure that is being run, for the message of a stop.
type plusPlace struct {
	procedure *compile.Procedure
	line      int
}

// invoke calls a PLUS procedure.
func (m *Machine) invoke(e *compile.Expr) float64 {
	p, outer, base := m.Procedures[e.Index], m.frame, len(m.slots)
	for _, arg := range e.Args {
		v := m.value(arg)
		m.slots = append(m.slots, v)
	}
	if m.spend(p.Slots / 64); m.cells+len(m.slots)+p.Slots > compile.MaxCells+spareSlots {
		m.stopFor(fault.ErrOverloaded, "the matrices would have more than %d elements", compile.MaxCells)
	}
	m.slots = append(m.slots, make([]float64, p.Slots-len(e.Args))...)
	m.descend()
	caller := m.plus
	m.frame, m.personal, m.plus.procedure = base, true, p
	for next := 0; ; {
		in := &p.Code[next]
		next++
		m.plus.line = in.Line
		m.spend(1)
		switch v := m.value(in.Value); {
		case in.Action == compile.Leave:
			m.frame, m.slots, m.plus = outer, m.slots[:base], caller
			m.calls--
			return v
		case in.Action == compile.JumpUnless:
			if m.toNumber(v) == 0 {
				next = in.To
			}
		case in.Target == nil:
		case in.Target.Op == compile.Local:
			m.slots[base+in.Target.Index] = v
		case in.Target.Op == compile.LocalElement:
			*m.localElement(in.Target) = v
		case in.Target.Op == compile.Attribute:
			m.initial(in.Target, v)
		default:
			m.setName(in.Target, v)
		}
	}
}
