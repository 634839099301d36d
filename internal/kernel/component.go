package kernel

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/stats"
)

// Component is anything that is reported and reset with its simulation.
type Component interface {
	Record() stats.Record
	ResetStats()
}

// registry is what the model has named.
type registry struct {
	statsSince float64
	components []Component
	names      map[componentName]int
	shared     map[componentName]Component
	amend      func([]stats.Record)

	holdUps     func(e *Entity, since float64)
	books       account.Books
	ledger      *account.Ledger       // while a report is being made
	bookPending func(*account.Ledger) // adds the waits that only an interpreter knows of
}

type componentName struct{ kind, name string }

// Register adds a component to the report.
func (s *Sim) Register(c Component) {
	if !s.Closed() {
		s.components = append(s.components, c)
		s.Announce(c)
	}
}

// Announce tells the listeners that a component is new, or has new parts.
func (s *Sim) Announce(c Component) { s.tell(Milestones, Note{Action: Added, Component: c}) }

// Components returns what has been registered, in that order.
func (s *Sim) Components() []Component { return s.components }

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

// Records returns the figures of all the components.
func (s *Sim) Records() []stats.Record {
	s.guard.Read()
	s.ledger = s.Ledger()
	defer func() { s.ledger = nil }()
	records := make([]stats.Record, 0, len(s.kinds)+len(s.components))
	for i, ages := range s.ages() {
		records = append(records, s.kinds[i].record(ages))
	}
	for _, c := range s.components {
		record := c.Record()
		account.SplitUtilization(&record)
		records = append(records, record)
	}
	if s.amend != nil {
		s.amend(records)
	}
	return records
}

// AmendRecords has amend add figures to the records, whenever they are made.
func (s *Sim) AmendRecords(amend func([]stats.Record)) { s.amend = amend }

// ResetStats starts all figures afresh.
func (s *Sim) ResetStats() {
	if s.Closed() {
		return
	}
	s.tell(Milestones, Note{Action: Resetting})
	s.statsSince = s.now
	s.books.Reset()
	for _, k := range s.kinds {
		k.resetStats()
	}
	for _, c := range s.components {
		c.ResetStats()
	}
}

// StatsSince returns the time of the last ResetStats.
func (s *Sim) StatsSince() float64 { return s.statsSince }
