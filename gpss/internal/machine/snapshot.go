package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// Snapshot is the state of a model at one moment, in the order of the standard report.
type Snapshot struct {
	Excerpt  bool // a PRINT block made it, so it has one section and no heading
	From, To float64

	Names                       []Datum
	Blocks                      []BlockRow
	Facilities                  []FacilityRow
	Queues, Chains              []QueueRow
	Storages                    []StorageRow
	Tables                      []TableRow
	Groups, Numerics            []ValueRow
	Switches, Savevalues        []ValueRow
	Matrices                    []MatrixRow
	CurrentEvents, FutureEvents []TransactionRow
}

// Datum is a name or a number with its value, which is a text if Text is not nil.
type Datum struct {
	Name   string
	Number float64
	Text   *string
	Unset  bool
}

// Row is what every entity reports.
type Row struct {
	Name  string
	Retry int
}

// BlockRow is a block's counts.
type BlockRow struct {
	*compile.Block
	Entries, Current, Retry int
}

// Usage is the figures of an entity that has a content.
type Usage struct {
	Row
	Content, Min, Max, Entries int
	Mean, Time                 float64
}

// FacilityRow is a facility's figures.
type FacilityRow struct {
	Usage
	Available, Owner, Pending, Interrupted, Delayed int
}

// StorageRow is a storage's figures.
type StorageRow struct {
	Usage
	Capacity, Free, Available, Delayed int
	Utilization                        float64
}

// QueueRow is the figures of a queue or a user chain.
type QueueRow struct {
	Usage
	ZeroWaits   int
	NonzeroTime float64
}

// TableRow is a table's figures.
type TableRow struct {
	Row
	Count           int
	Mean, Deviation float64
	Bins            []stats.Bin
}

// ValueRow is an entity that has one figure.
type ValueRow struct {
	Row
	Value Datum
}

// MatrixRow is a matrix's elements that are not 0, each named by its indices.
type MatrixRow struct {
	Row
	Cells []Datum
}

// TransactionRow is a transaction on one of the event chains. Time is its mark
// time if it is ready, and else the time at which it is due.
type TransactionRow struct {
	Number, Priority, Assembly, Current, Next int
	Time                                      float64
	Parameters                                []Datum
}

func (e *entity) row() Row { return Row{e.name, e.retrying()} }

func (o *occupancy) usage(e *entity) Usage {
	return Usage{e.row(), o.size(), int(o.content.Min()), int(o.content.Max()), o.entries, o.mean(), o.timeEach(o.entries)}
}

func (m *Machine) datum(name string, v float64) Datum {
	if text, ok := m.Text(v); ok {
		return Datum{Name: name, Text: &text}
	}
	return Datum{Name: name, Number: v}
}

// A span is the entity numbers that a snapshot covers.
type span struct{ first, last int }

func rows[T interface{ base() *entity }, R any](all []T, in span, row func(T) R) (rows []R) {
	for _, e := range inOrder(all) {
		if n := e.base().number; n >= in.first && n <= in.last {
			rows = append(rows, row(e))
		}
	}
	return rows
}

// Snapshot returns the state now, and changes nothing.
func (m *Machine) Snapshot(chains bool) *Snapshot {
	s := m.entityRows(span{0, endless})
	for i, n := range m.names {
		d := m.datum(m.Names[i].Text, n.value)
		d.Unset = !n.set
		s.Names = append(s.Names, d)
	}
	slices.SortFunc(s.Names, func(a, b Datum) int { return cmp.Compare(a.Name, b.Name) })
	if s.Blocks = m.BlockRows(); chains {
		s.CurrentEvents, s.FutureEvents = m.eventChains()
	}
	return s
}

// excerpt is PRINT.
func (m *Machine) excerpt(class compile.Keyword, first, last int) *Snapshot {
	all, s := m.entityRows(span{first, last}), &Snapshot{Excerpt: true, To: m.sim.Now()}
	switch class {
	case "F":
		s.Facilities = all.Facilities
	case "S":
		s.Storages = all.Storages
	case "Q":
		s.Queues = all.Queues
	case "T":
		s.Tables = all.Tables
	case "CHA":
		s.Chains = all.Chains
	case "LG":
		s.Switches = all.Switches
	case "N", "W", "B":
		s.Blocks = slices.DeleteFunc(m.BlockRows(), func(b BlockRow) bool { return b.Number < first || b.Number > last })
	case "MOV":
		s.CurrentEvents, _ = m.eventChains()
	case "FUT":
		_, s.FutureEvents = m.eventChains()
	default:
		s.Savevalues = all.Savevalues
	}
	return s
}

// BlockRows returns the counts of the blocks.
func (m *Machine) BlockRows() (rows []BlockRow) {
	for i := range m.Blocks {
		b := m.blocks[i+1]
		rows = append(rows, BlockRow{b.Block, b.entries, b.current, b.retrying()})
	}
	return rows
}

func (m *Machine) entityRows(in span) *Snapshot {
	valueRow := func(e *entity, v float64) ValueRow { return ValueRow{e.row(), m.datum("", v)} }
	cellRow := func(c *cell) ValueRow { return valueRow(&c.entity, c.value) }
	var matrices []*matrix
	if m.Matrices || m.Classic {
		matrices = m.matrices.all
	}
	return &Snapshot{
		From: m.sim.StatsSince(), To: m.sim.Now(),
		Facilities: rows(m.facilities.all, in, (*facility).figures),
		Storages: rows(m.storages.all, in, func(s *storage) StorageRow {
			return StorageRow{s.usage(&s.entity), s.pool.Capacity(), s.free(), int(truth(!s.pool.Down())), s.pool.Line().Len(), s.utilization()}
		}),
		Queues: rows(m.queues.all, in, func(q *queue) QueueRow {
			return QueueRow{q.usage(&q.entity), q.zeroWaits, q.attribute(compile.QX)}
		}),
		Chains: rows(m.chains.all, in, func(c *userChain) QueueRow { return QueueRow{Usage: c.usage(&c.entity)} }),
		Tables: rows(m.tables.all, in, func(t *table) TableRow {
			return TableRow{t.row(), t.upToDate().Count(), orZero(t.Mean()), orZero(t.StdDev()), t.Bins()}
		}),
		Groups:     rows(m.groups.all, in, func(g *group) ValueRow { return valueRow(&g.entity, float64(g.members.Len())) }),
		Numerics:   rows(m.numerics.all, in, func(g *numberGroup) ValueRow { return valueRow(&g.entity, float64(len(g.members))) }),
		Switches:   rows(m.switches.all, in, cellRow),
		Savevalues: rows(m.savevalues.all, in, cellRow),
		Matrices: rows(matrices, in, func(x *matrix) MatrixRow {
			row := MatrixRow{Row: x.row()}
			for i, v := range x.cells {
				if v != 0 {
					row.Cells = append(row.Cells, m.datum(strings.Join(x.indices(i), " "), v))
				}
			}
			return row
		}),
	}
}

func (f *facility) figures() FacilityRow {
	row := FacilityRow{f.usage(&f.entity), int(truth(!f.unavailable)), 0, f.pending.Len(), len(f.interrupted), f.pool.Line().Len() + f.latecomers.Len()}
	if f.owner.xact != nil {
		row.Owner = f.owner.number
	}
	return row
}

func (m *Machine) eventChains() (current, future []TransactionRow) {
	var ready, later []*kernel.Entity
	for e := range m.sim.Entities() {
		if at, due := e.Due(); due && at == m.sim.Now() {
			ready = append(ready, e)
		} else if due {
			later = append(later, e)
		}
	}
	// Followers have their leader's turn, each within its own priority.
	order := func(a, b *kernel.Entity) int {
		first, _ := a.Due()
		second, _ := b.Due()
		return cmp.Or(cmp.Compare(first, second), cmp.Compare(m.sim.Turn(a), m.sim.Turn(b)), cmp.Compare(b.Priority(), a.Priority()))
	}
	slices.SortFunc(ready, order)
	slices.SortFunc(later, order)
	list := func(entities []*kernel.Entity, showMark bool) (rows []TransactionRow) {
		for _, e := range entities {
			leader, ok := e.Body().(*xact)
			if !ok {
				continue
			}
			for x := range leader.company() {
				row := TransactionRow{x.number, x.e.Priority(), x.assembly, int(x.current), int(x.next), x.mark, nil}
				if !showMark {
					row.Time, _ = e.Due()
				}
				for _, p := range x.listed() {
					row.Parameters = append(row.Parameters, m.datum(m.nameOf(p.number), p.value))
				}
				rows = append(rows, row)
			}
		}
		return rows
	}
	current = list(ready, true)
	slices.SortStableFunc(current, func(a, b TransactionRow) int { return cmp.Compare(b.Priority, a.Priority) })
	return current, list(later, false)
}
