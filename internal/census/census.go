// Package census keeps what a model has named, and takes the figures of it all.
package census

import (
	"fmt"
	"slices"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/stats"
)

type census struct {
	components []kernel.Component
	names      map[componentName]int
	shared     map[componentName]kernel.Component
	amend      func([]stats.Record)
}

type componentName struct{ kind, name string }

func of(s *kernel.Sim) *census {
	c := kernel.Part[census](s)
	if c.names == nil {
		c.names, c.shared = map[componentName]int{}, map[componentName]kernel.Component{}
	}
	return c
}

// Register adds a component to the report.
func Register(s *kernel.Sim, component kernel.Component) {
	if c := of(s); !s.Closed() {
		c.components = append(c.components, component)
		Announce(s, component)
	}
}

// Announce tells the listeners that a component is new, or has new parts.
func Announce(s *kernel.Sim, component kernel.Component) {
	s.Tell(note.Milestones, kernel.Note{Action: note.Added, Component: component})
}

// Components returns what has been registered, in that order.
func Components(s *kernel.Sim) []kernel.Component { return of(s).components }

// Forget takes the components that match out of the report.
func Forget(s *kernel.Sim, match func(kernel.Component) bool) {
	c := of(s)
	c.components = slices.DeleteFunc(c.components, match)
}

// RegisterAs is Register for a component that Lookup is to find.
func RegisterAs(s *kernel.Sim, kind, name string, component kernel.Component) {
	Register(s, component)
	of(s).shared[componentName{kind, name}] = component
}

// Lookup returns the component that was registered under a kind and name, or nil.
func Lookup(s *kernel.Sim, kind, name string) kernel.Component {
	return of(s).shared[componentName{kind, name}]
}

// Unique returns name, with "#2" and so on added if another component of the kind
// has it, so that reports and errors can tell them apart.
func Unique(s *kernel.Sim, kind, name string) string {
	if name == "" {
		return ""
	}
	names, key := of(s).names, componentName{kind, name}
	names[key]++
	if n := names[key]; n > 1 {
		return Unique(s, kind, fmt.Sprintf("%s#%d", name, n))
	}
	return name
}

// Records returns the figures of all the kinds of entity, and of all the components.
func Records(s *kernel.Sim) []stats.Record {
	s.Guard().Read()
	defer booking.ShareLedger(s)()
	c := of(s)
	records := make([]stats.Record, 0, len(s.Kinds())+len(c.components))
	for i, ages := range agesByKind(s) {
		records = append(records, kindRecord(s, s.Kinds()[i], ages))
	}
	for _, component := range c.components {
		record := component.Record()
		account.SplitUtilization(&record)
		records = append(records, record)
	}
	if c.amend != nil {
		c.amend(records)
	}
	return records
}

// AmendRecords has amend add figures to the records, whenever they are made.
func AmendRecords(s *kernel.Sim, amend func([]stats.Record)) { of(s).amend = amend }

// ResetStats starts all figures afresh.
func ResetStats(s *kernel.Sim) {
	if s.Closed() {
		return
	}
	s.RestartStats()
	for _, component := range Components(s) {
		component.ResetStats()
	}
}
