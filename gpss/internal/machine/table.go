package machine

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/stats"
)

// maxClasses limits the classes of all tables together.
const maxClasses = 1_000_000

type table struct {
	entity
	*stats.Histogram
	m        *Machine
	argument *compile.Expr
	mode     compile.Keyword
	queue    *queue
	classes  int
	shown    *component
	once     *unweighted // the entries without their weights, or nil while every weight has been 1

	begun    bool    // last has a value
	last     float64 // the previous argument, or the start of the interval that RT is counting in
	interval float64
	arrivals int
}

// unweighted is what TB, TC and TD read. It counts each entry once, by Welford's method.
type unweighted struct{ count, mean, squares float64 }

func (u *unweighted) add(v float64) {
	gap := v - u.mean
	u.count++
	u.mean += gap / u.count
	u.squares += float64(gap * (v - u.mean))
}

func (u *unweighted) attribute(class compile.Class) float64 {
	switch class {
	case compile.TB:
		return u.mean
	case compile.TC:
		return u.count
	}
	return math.Sqrt(u.squares / max(1, u.count-1))
}

func (m *Machine) newTable(e entity) *table {
	t := &table{entity: e, m: m, Histogram: stats.NewHistogram()}
	t.shown = m.report("histogram", &t.entity, func() []stats.Value { return t.upToDate().Values() }, func() {
		if t.upToDate().Reset(); t.mode == "RT" {
			t.last, t.arrivals = m.sim.Now(), 0
		}
	})
	t.shown.bins = func() []stats.Bin { return t.Bins() }
	return t
}

func (m *Machine) defineTable(cmd *compile.Command) {
	t, o := m.tables.define(cmd.Entity), cmd.Operands
	if t.queue != nil {
		t.queue.tables = slices.DeleteFunc(t.queue.tables, func(other *table) bool { return other == t })
	}
	old := t.classes
	*t = table{entity: t.entity, m: m, Histogram: t.Histogram, shown: t.shown, argument: o[0], mode: cmd.Words[0], last: m.sim.Now()}
	if cmd.Verb == "QTABLE" {
		t.queue = m.queues.at(o[0])
		t.queue.tables = append(t.queue.tables, t)
	}
	first, width, classes := m.number(o[1]), m.number(o[2]), m.positive(o[3], "the number of classes")
	if m.classes += classes - old; m.classes > maxClasses {
		m.stop("the tables would have more than %d classes", maxClasses)
	}
	limits := make([]float64, classes-1)
	for i := range limits {
		if limits[i] = m.finite(first + float64(float64(i)*width)); i > 0 && limits[i] <= limits[i-1] {
			m.stop("the width of a class is %v, which is too small", width)
		}
	}
	t.Histogram, t.classes = stats.NewHistogram(limits...), classes
	t.shown.exhibit = &exhibit.Exhibit{Kind: "histogram", Name: t.name, Subject: stats.Statistic, Tally: &t.Tally}
	census.Announce(m.sim.Sim, t.shown)
	if t.mode == "RT" {
		if t.interval = m.number(o[4]); t.interval <= 0 {
			m.stop("the interval is %v, but must be above 0", t.interval)
		}
	}
}

// Reset forgets the entries.
func (t *table) Reset() {
	t.Histogram.Reset()
	t.once = nil
}

func (t *table) add(v float64, times int) {
	t.m.spend(times - 1)
	if times > 1 && t.once == nil {
		n := float64(t.Count())
		t.once = &unweighted{n, orZero(t.Mean()), math.Pow(orZero(t.StdDev()), 2) * max(0, n-1)}
	}
	if times > 0 && t.once != nil {
		t.once.add(v)
	}
	for range times {
		t.Add(v)
	}
	t.changed()
}

// upToDate closes the intervals of an RT table that have ended. Doing so on demand
// keeps the table off the future events chain.
func (t *table) upToDate() *table {
	if t.interval == 0 {
		return t
	}
	if ended := math.Floor((t.m.sim.Now() - t.last) / t.interval); ended >= 1 {
		t.Add(float64(t.arrivals))
		for range int(min(ended, float64(t.m.workLimit))) - 1 {
			t.Add(0)
		}
		t.last, t.arrivals = t.last+ended*t.interval, 0
	}
	return t
}

func (t *table) tabulate(weight int) {
	m := t.m
	var v float64
	switch {
	case t.queue != nil:
		m.stop("%s is a QTABLE, which DEPART fills", t.name)
	case t.mode == "RT":
		t.upToDate().arrivals += weight
		return
	case t.mode == "IA":
		v = m.sim.Now()
	case t.argument == nil:
		m.stop("table %s has no argument to tabulate", t.name)
	default:
		v = m.number(t.argument)
	}
	if t.mode == "" {
		t.add(v, weight)
		return
	}
	if t.begun {
		t.add(m.finite(v-t.last), weight)
	}
	t.last, t.begun = v, true
}
