package machine

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// An entity is what facilities, queues, savevalues and the rest have in common.
type entity struct {
	number int
	name   string
	retry  chain  // the transactions that wait for it to change
	heads  *chain // of those, each that has followed one of a higher priority

	account *account.Account  // of the waits for it, if reports can explain them
	load    func() stats.Load // which explains them
	crowd   *crowd
	serves  bool // it is a facility or a storage
}

// A registry is the entities of one kind, which come into being on first use.
type registry[T any] struct {
	m        *Machine
	kind     string
	declared bool // only a definition makes one
	create   func(entity) *T

	low, named []*T // by number, from 0 and from firstName
	others     map[int]*T
	all        []*T
}

const lowNumbers = 4096

// typeStride keeps the numbers of each GPSS V type apart.
const typeStride = 1e9

func (r *registry[T]) init(m *Machine, kind string, declared bool, create func(entity) *T) {
	*r = registry[T]{m: m, kind: kind, declared: declared, create: create, others: map[int]*T{}}
}

// at returns the entity that e stands for.
func (r *registry[T]) at(e *compile.Expr) *T {
	known, i := r.low, e.Whole // which is 0 for all but a constant
	if e.Op == compile.Named {
		known, i = r.named, r.m.names[e.Index].whole-firstName
	}
	if uint(i) < uint(len(known)) && known[i] != nil {
		return known[i]
	}
	n := r.m.integer(e)
	if uint(n) < uint(len(r.low)) && r.low[n] != nil {
		return r.low[n]
	}
	return r.get(n, e, false)
}

// learn returns the entity of b's operand A, and keeps it if that cannot change.
func (r *registry[T]) learn(b *block, kept **T) *T {
	found := r.at(b.A)
	if r.m.fixed(b.A) {
		*kept = found
	}
	return found
}

func (r *registry[T]) define(e *compile.Expr) *T { return r.get(r.m.integer(e), e, true) }

func (r *registry[T]) get(n int, e *compile.Expr, defining bool) *T {
	var slot **T
	switch {
	case n < 1:
		r.m.notANumber(r.kind, n, e)
	case n < lowNumbers:
		slot = slotIn(&r.low, n)
	case n >= firstName && n < firstName+len(r.m.names):
		slot = slotIn(&r.named, n-firstName)
	default:
		if r.others[n] == nil {
			r.others[n] = r.add(n, e, defining)
		}
		return r.others[n]
	}
	if *slot == nil {
		*slot = r.add(n, e, defining)
	}
	return *slot
}

func slotIn[T any](slots *[]*T, i int) **T {
	if i >= len(*slots) {
		*slots = append(*slots, make([]*T, i+1-len(*slots))...)
	}
	return &(*slots)[i]
}

func (r *registry[T]) add(n int, e *compile.Expr, defining bool) *T {
	m := r.m
	name := m.nameOf(n)
	if e != nil && e.Op == compile.Named {
		name = m.Names[e.Index].Text
	}
	if r.declared && !defining {
		m.stop("%s %s is not defined", r.kind, name)
	}
	if m.entities++; m.entities > maxEntities {
		m.stopFor(fault.ErrOverloaded, "the model has more than %d facilities, queues and other entities", maxEntities)
	}
	made := r.create(entity{number: n, name: name})
	r.all = append(r.all, made)
	return made
}

func (m *Machine) notANumber(kind string, n int, e *compile.Expr) {
	hint := ""
	if e != nil && e.Op == compile.Attribute && e.Class != compile.P {
		hint = " (a word such as Q1 or F1 is an attribute, not a name)"
	}
	m.stop("the number of a %s must be 1 or more, but is %d%s", kind, n, hint)
}

// nameOf returns the name that took the number n, or else the number.
func (m *Machine) nameOf(n int) string {
	if t := n / typeStride; t > 0 && t < len(compile.Types) {
		return m.nameOf(n%typeStride) + "(" + compile.Types[t:t+1] + ")"
	}
	if i := n - firstName; i >= 0 && i < len(m.named) {
		return m.named[i]
	}
	return strconv.Itoa(n)
}

func (e *entity) base() *entity { return e }

// inOrder returns entities by number.
func inOrder[T interface{ base() *entity }](all []T) []T {
	return slices.SortedFunc(slices.Values(all), func(a, b T) int { return cmp.Compare(a.base().number, b.base().number) })
}

func (m *Machine) initRegistries() {
	m.facilities.init(m, "facility", false, m.newFacility)
	m.storages.init(m, "storage", !m.Classic, m.newStorage)
	m.queues.init(m, "queue", false, m.newQueue)
	m.tables.init(m, "table", true, m.newTable)
	m.chains.init(m, "user chain", false, m.newUserChain)
	m.groups.init(m, "group", false, m.newGroup)
	m.numerics.init(m, "numeric group", false, m.newNumberGroup)
	m.switches.init(m, "switch", false, func(e entity) *cell { return m.describeSwitch(m.newCell("switch", e)) })
	m.savevalues.init(m, "savevalue", false, func(e entity) *cell { return m.newCell("savevalue", e) })
	m.matrices.init(m, "matrix", true, m.newMatrix)
	m.functions.init(m, "function", true, func(entity) *function { return new(function) })
	m.variables.init(m, "variable", true, func(entity) *variable { return new(variable) })
	m.booleans.init(m, "bvariable", true, func(entity) *variable { return new(variable) })
	m.streams.init(m, "random stream", false, m.newStream)
}

// emptyEntities follows the removal of all transactions.
func (m *Machine) emptyEntities() {
	for _, s := range m.storages.all {
		s.empty()
	}
	for _, q := range m.queues.all {
		q.content.Set(0)
	}
	for _, c := range m.chains.all {
		c.flag = false
	}
	for _, g := range m.numerics.all {
		clear(g.members)
	}
	for _, t := range m.tables.all {
		t.begun = false
	}
}

// A component presents an entity to the simulation's reports.
type component struct {
	m       *Machine
	kind    string
	entity  *entity
	values  func() []stats.Value
	reset   func()
	bins    func() []stats.Bin // of a table, which is the program's own statistic
	exhibit *exhibit.Exhibit   // if it is drawn
}

func (m *Machine) report(kind string, e *entity, values func() []stats.Value, reset func()) *component {
	c := &component{m: m, kind: kind, entity: e, values: values, reset: reset}
	census.Register(m.sim.Sim, c)
	return c
}

func (c *component) Record() stats.Record {
	r := stats.Record{Kind: c.kind, Name: c.entity.name, Values: c.values()}
	if c.entity.load != nil {
		r.Load = c.entity.load()
	}
	if c.bins != nil {
		r.Bins, r.Subject = c.bins(), stats.Statistic
	}
	return r
}

func (c *component) Exhibit() exhibit.Exhibit {
	if c.exhibit == nil {
		return exhibit.Exhibit{}
	}
	return *c.exhibit
}

func (c *component) ResetStats() {
	if c.reset != nil {
		c.reset()
	}
}

// An occupancy is a content over time, with the units that have entered.
type occupancy struct {
	content *stats.Level
	entries int
	sim     kernel.Helm
}

// newOccupancy starts with the statistics, as if the entity had been there all along.
func (m *Machine) newOccupancy() occupancy {
	sim, backdated := m.sim, true
	content := stats.NewLevel(func() float64 {
		if backdated {
			return sim.StatsSince()
		}
		return sim.Now()
	}, 0)
	backdated = false
	return occupancy{content: content, sim: sim}
}

func (o *occupancy) admit(n int) {
	o.entries += n
	o.content.Add(float64(n))
}

func (o *occupancy) size() int { return int(o.content.Value()) }

func (o *occupancy) reset() {
	o.content.Reset()
	o.entries = o.size()
}

func (o *occupancy) mean() float64 { return orZero(o.content.Mean()) }

// timeEach divides the integral of the content among n entries, finished or not.
func (o *occupancy) timeEach(n int) float64 {
	return ratio(o.mean()*(o.sim.Now()-o.sim.StatsSince()), float64(n))
}

// meanTime is timeEach for a record, in which a mean of nothing is NaN.
func (o *occupancy) meanTime(name string, role stats.Role) stats.Value {
	if o.entries == 0 {
		return stats.Figure(name, role, math.NaN())
	}
	return stats.Figure(name, role, o.timeEach(o.entries))
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func orZero(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}
