package machine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/stats"
)

// A cell is a savevalue or a logic switch.
type cell struct {
	entity
	value float64
}

func (m *Machine) newCell(kind string, e entity) *cell {
	c := &cell{entity: e}
	m.report(kind, &c.entity, func() []stats.Value { return []stats.Value{stats.Figure("value", stats.State, c.value)} }, nil)
	return c
}

func (c *cell) set(v float64) {
	c.value = v
	c.changed()
}

type matrix struct {
	entity
	sizes []int
	cells []float64
}

// recordedCells is how many elements of a matrix its record has.
const recordedCells = 1000

func (m *Machine) newMatrix(e entity) *matrix {
	x := &matrix{entity: e}
	m.report("matrix", &x.entity, func() (values []stats.Value) {
		for i, v := range x.cells[:min(len(x.cells), recordedCells)] {
			values = append(values, stats.Figure("at_"+strings.Join(x.indices(i), "_"), stats.State, v))
		}
		return values
	}, nil)
	return x
}

// defineMatrix reads the sizes first, since one of them may refer to the matrix.
func (m *Machine) defineMatrix(cmd *compile.Command) {
	var sizes []int
	total := 1.0
	for _, e := range cmd.Operands[1:] {
		if e == nil {
			break
		}
		n := m.positive(e, "a dimension")
		sizes, total = append(sizes, n), total*float64(n)
	}
	x := m.matrices.define(cmd.Entity)
	if m.cells -= len(x.cells); total > float64(compile.MaxCells-m.cells) {
		m.stop("the matrices would have more than %d elements", compile.MaxCells)
	}
	x.sizes, x.cells = sizes, make([]float64, int(total))
	m.cells += len(x.cells)
}

// at returns an element. Missing indices are 1.
func (x *matrix) at(m *Machine, indices ...*compile.Expr) *float64 {
	offset := m.offset(x.name, x.sizes, indices)
	if offset >= len(x.cells) {
		m.stop("matrix %s was redefined while its indices were being worked out", x.name)
	}
	return &x.cells[offset]
}

func (m *Machine) localElement(e *compile.Expr) *float64 {
	x := &m.Temporaries[e.Index]
	offset := m.offset(x.Name, x.Sizes, e.Args) // which may move the slots
	return &m.slots[m.frame+x.First+offset]
}

func (m *Machine) offset(name string, sizes []int, indices []*compile.Expr) (offset int) {
	for d := range max(len(sizes), len(indices)) {
		i, size := 1, 1
		if d < len(indices) {
			i = m.integer(indices[d])
		}
		if d < len(sizes) {
			size = sizes[d]
		}
		if i < 1 || i > size {
			m.stop("index %d of matrix %s is %d, but must be from 1 to %d", d+1, name, i, size)
		}
		offset = offset*size + i - 1
	}
	return offset
}

func (x *matrix) indices(offset int) []string {
	indices := make([]string, len(x.sizes))
	for d, size := range slices.Backward(x.sizes) {
		indices[d], offset = strconv.Itoa(offset%size+1), offset/size
	}
	return indices
}

// assign is ASSIGN, SAVEVALUE and MSAVEVALUE.
func (m *Machine) assign(x *xact, b *block) {
	switch b.Verb {
	case compile.Assign:
		n := m.parameterNumber(b.A)
		v := m.value(b.B)
		if b.C != nil {
			v = m.finite(m.toNumber(v) * m.toNumber(m.function(m.functions.at(b.C))))
		}
		m.update(m.numberedSlot(x, n), b.Sign, v)
	case compile.Savevalue:
		c := m.savevalues.at(b.A)
		m.update(&c.value, b.Sign, m.value(b.B))
		c.changed()
	default:
		mx := m.matrices.at(b.A)
		m.update(mx.at(m, b.B, b.C), b.Sign, m.value(b.D))
		mx.changed()
	}
}

func (m *Machine) update(target *float64, sign int, v float64) {
	if v = m.stored(v); sign != 0 {
		v = m.finite(m.toNumber(*target) + float64(sign)*m.toNumber(v))
	}
	*target = v
}

// initial sets a savevalue, a switch, an element of a matrix, or all of a matrix.
func (m *Machine) initial(target *compile.Expr, v float64) {
	m.noteChange(target.Class, target.A)
	switch target.Class {
	case compile.X:
		m.savevalues.at(target.A).set(v)
	case compile.LS:
		m.switches.at(target.A).set(truth(v != 0))
	default:
		mx := m.matrices.at(target.A)
		if mx.changed(); target.Args != nil {
			*mx.at(m, target.Args...) = v
			return
		}
		for i := range mx.cells {
			mx.cells[i] = v
		}
	}
}

func (m *Machine) zeroValues(spared []*compile.Expr) {
	kept := map[*cell]bool{}
	for _, e := range spared {
		kept[m.savevalues.at(e)] = true
	}
	for _, c := range slices.Concat(m.savevalues.all, m.switches.all) {
		if !kept[c] {
			c.value = 0
		}
	}
	for _, mx := range m.matrices.all {
		clear(mx.cells)
	}
}
