package kernel

import (
	"fmt"

	"github.com/tocher-sim/tocher/stats"
)

// Component is anything that is reported and reset with its simulation.
type Component interface {
	Record() stats.Record
	ResetStats()
}

type componentName struct{ kind, name string }

// Register adds a component to the report.
func (s *Sim) Register(c Component) {
	if !s.closed {
		s.components = append(s.components, c)
	}
}

// Report registers a component that is given as two functions. The simulation
// keeps no hold on one with no name, so a model may make one for each entity.
func (s *Sim) Report(kind, name string, values func() []stats.Value, reset func()) {
	if name != "" {
		s.Register(&reporter{kind, name, values, reset})
	}
}

type reporter struct {
	kind, name string
	values     func() []stats.Value
	reset      func()
}

func (r *reporter) Record() stats.Record {
	return stats.Record{Kind: r.kind, Name: r.name, Values: r.values()}
}
func (r *reporter) ResetStats() { r.reset() }

// RegisterAs is Register for a component that Lookup is to find.
func (s *Sim) RegisterAs(kind, name string, c Component) {
	s.Register(c)
	if s.shared == nil {
		s.shared = map[componentName]Component{}
	}
	s.shared[componentName{kind, name}] = c
}

// Lookup returns the component that was registered under a kind and name, or nil.
func (s *Sim) Lookup(kind, name string) Component { return s.shared[componentName{kind, name}] }

// Unique returns name, with "#2" and so on added if another component of the kind
// has it, so that reports and errors can tell them apart.
func (s *Sim) Unique(kind, name string) string {
	if name == "" {
		return ""
	}
	if s.names == nil {
		s.names = map[componentName]int{}
	}
	key := componentName{kind, name}
	s.names[key]++
	if n := s.names[key]; n > 1 {
		return s.Unique(kind, fmt.Sprintf("%s#%d", name, n))
	}
	return name
}

// Records returns the figures of every kind of entity, then of every component.
func (s *Sim) Records() []stats.Record {
	records := make([]stats.Record, 0, len(s.kinds)+len(s.components))
	for i, ages := range s.ages() {
		records = append(records, s.kinds[i].record(ages))
	}
	for _, c := range s.components {
		records = append(records, c.Record())
	}
	s.addLoads(records)
	return records
}

// ResetStats starts all figures afresh.
func (s *Sim) ResetStats() {
	if s.closed {
		return
	}
	if s.recorder != nil {
		s.recorder.Resetting()
	}
	s.statsSince = s.now
	s.resetAccounts()
	for _, k := range s.kinds {
		k.resetStats()
	}
	for _, c := range s.components {
		c.ResetStats()
	}
	if s.dependents {
		s.rouseAll()
	}
}

// StatsSince returns the time of the last ResetStats.
func (s *Sim) StatsSince() float64 { return s.statsSince }
