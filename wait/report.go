package wait

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/stats"
)

// Description says how a station is reported and drawn, where its parts do not say enough.
// Any field may be left out.
type Description struct {
	// Values replaces [Station.Values]. The figures of further lines with no Delay follow it in any case.
	Values func() []stats.Value
	// Load replaces [Station.Load].
	Load func() stats.Load
	// Reset starts afresh the figures that are in none of the station's parts.
	Reset func()

	// Busy is drawn as what is in use, or else as what Label says.
	Busy  *Gauge
	Label string
	// Items and their waits are drawn in place of the station's own line.
	Items     *Gauge
	ItemWaits *stats.Tally
	// Capacity is a fixed limit on Busy, or else on Items.
	Capacity int

	// Retell calls [Station.Tell] for everything that the station is moving or keeping in place,
	// for a watcher who comes in the middle of a run.
	Retell func()
}

// Describe sets the station's description.
func (s *Station) Describe(d Description) {
	s.description = d
	if s.units != nil {
		s.units.DescribeLoad(d.Load)
	}
	s.register()
}

// A stationLine is a line of any type of request.
type stationLine struct {
	*kernel.Line
	name string
	idle bool
	need stats.Need
}

func (s *Station) addLine(w *stationLine, purpose string, desk kernel.Desk, delay func() float64) {
	account := s.account
	if w.name != "" {
		account, s.further = s.sim.OpenAccount(s.kind, s.name, w.name), append(s.further, w)
	} else if s.own == nil {
		s.own = w
	} else {
		s.Misuse("it has a line with no Name already")
	}
	if s.name != "" && delay != nil {
		account.Delay = delay
	}
	w.Init(s.sim, s.subject, s.name, purpose, account, desk)
	if s.units != nil && w == s.own {
		s.units.Feed(w.Line)
	}
	s.register()
}

// register puts the station in the report, once it has anything to show.
func (s *Station) register() {
	if !s.registered && s.name != "" {
		s.registered = true
		census.Register(s.sim, (*component)(s))
	}
}

// ownLine returns the line that the station's main figures are of, or nil.
func (s *Station) ownLine() *stationLine {
	if s.own == nil && s.units != nil && s.units.HasCustomers() {
		return &stationLine{Line: s.units.Line()}
	}
	return s.own
}

// Values returns the usual figures of the station's units and of its own line.
func (s *Station) Values() []stats.Value {
	var first, ofLine, last []stats.Value
	if u := (*Units)(s.units); u != nil {
		usage := u.Usage()
		if s.units.Kind() == pool.Consumable {
			first = []stats.Value{stats.Figure("level", stats.State, u.Available()), stats.Figure("mean_level", stats.MeanStock, usage.MeanFree)}
		} else {
			if s.units.Kind() == pool.Shared {
				first = []stats.Value{stats.Figure("capacity", stats.Setting, u.Capacity()), stats.Figure("mean_busy", stats.MeanBusy, usage.MeanBusy)}
			}
			first = append(first, stats.Figure("utilization", stats.Utilization, usage.Utilization))
			last = append([]stats.Value{stats.Figure("evictions", stats.Mishap, usage.Evictions)}, usage.Faults()...)
		}
	}
	if w := s.ownLine(); w != nil {
		ofLine, last = census.Line(w.Line).Values(), append(last, oldestWait(w.Line))
	}
	return slices.Concat(first, ofLine, last)
}

// Values returns the usual figures of the line, for a [Description] that wants none of the units'.
func (l *Line[A]) Values() []stats.Value { return append(l.Stats().Values(), oldestWait(&l.line)) }

func oldestWait(w *kernel.Line) stats.Value {
	oldest := 0.0
	for r := w.Head(); r != nil; r = r.Next() {
		oldest = max(oldest, w.Sim().Now()-r.Value.Since)
	}
	return stats.Figure("oldest_wait", stats.OldestWait, oldest)
}

// Load returns what the search for a bottleneck usually needs: how the station's units
// were held, and what each of its lines waits for.
func (s *Station) Load() (load stats.Load) {
	if s.units != nil {
		load = s.units.Load()
	}
	lines := s.further
	if own := s.ownLine(); own != nil {
		lines = append([]*stationLine{own}, lines...)
	}
	for _, w := range lines {
		need, servedBy := w.need, []stats.Ref(nil)
		for _, store := range w.Stores() {
			if need = stats.Service; store.Keeper != s.units {
				servedBy = append(servedBy, store.Lines[0].Account().Ref)
			}
		}
		load.Lines = append(load.Lines, census.Demand(w.Line, need, servedBy...))
	}
	return load
}

// component is a Station with the methods that reports and pages call.
type component Station

func (c *component) Record() stats.Record {
	s := (*Station)(c)
	values, load := s.description.Values, s.description.Load
	if values == nil {
		values = s.Values
	}
	if load == nil {
		load = s.Load
	}
	record := stats.Record{Kind: s.kind, Name: s.name, Values: values(), Load: load()}
	if w := s.ownLine(); w != nil {
		census.WithUnfinished(w.Line, record.Values)
	}
	for _, w := range s.further {
		if w.Account().Delay == nil { // time in which entities are served is no wait
			record.Values = append(record.Values, census.WithUnfinished(w.Line, census.Line(w.Line).FurtherValues(w.name))...)
		}
	}
	s.withMachine(&record)
	return record
}

// Backlogs gives what Record would say of the lines that are not empty, at a small part of
// its cost. It cannot for a station that makes its own figures.
func (c *component) Backlogs() (record stats.Record, ok bool) {
	if c.description.Values != nil {
		return record, false
	}
	record = stats.Record{Kind: c.kind, Name: c.name}
	note := func(w *stationLine, line string) {
		if n := w.Length.Value(); n > 0 {
			record.Values = append(record.Values, stats.Value{Name: "waiting", Number: n, Unit: stats.Count, Role: stats.Backlog, Line: line})
		}
	}
	if w := (*Station)(c).ownLine(); w != nil {
		note(w, "")
	}
	for _, w := range c.further {
		note(w, w.name)
	}
	return record, true
}

func (c *component) ResetStats() {
	for w := range (*Station)(c).lines {
		w.ResetStats()
	}
	if c.units != nil {
		c.units.ResetStats()
	}
	for _, g := range c.gauges {
		g.step.Reset(c.sim.Now())
	}
	if c.ramp != nil {
		c.ramp.ramp.Reset(c.sim.Now())
	}
	if c.description.Reset != nil {
		c.description.Reset()
	}
}

func (c *component) Exhibit() exhibit.Exhibit {
	d, x := c.description, exhibit.Exhibit{Kind: c.kind, Name: c.name}
	if w := (*Station)(c).ownLine(); w != nil {
		x = exhibit.OfLine(c.kind, w.Line)
		x.Serves = w.Account().Delay != nil
	}
	for _, w := range c.further {
		if w.idle {
			x.Idle = append(x.Idle, w.Line)
		} else {
			x.Lines = append(x.Lines, w.Line)
		}
	}
	if x.Lines = append(x.Lines, x.Idle...); c.own != nil && c.own.idle {
		x.Idle = append(x.Idle, c.own.Line)
	}
	x.Pool, x.Label, x.Capacity = c.units, d.Label, d.Capacity
	if c.ramp != nil {
		x.Ramp = &c.ramp.ramp
	}
	if d.Busy != nil {
		x.Busy = &d.Busy.step
	}
	if d.Items != nil {
		x.Length, x.Tally, x.Items = &d.Items.step, d.ItemWaits, true
	}
	return x
}
