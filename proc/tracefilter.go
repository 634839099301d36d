package proc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// TraceFilter narrows a trace. An event is written if it passes every filter.
// The first and last lines are always written.
type TraceFilter struct {
	keep  func(*kernel.Note) bool
	fault string
}

// OnlyEntities passes the events of the named entities. "guest" names every
// guest, and "guest#7" the seventh.
func OnlyEntities(names ...string) TraceFilter {
	type entity struct {
		name    string
		ordinal int // 0 for all
	}
	wanted := map[entity]bool{}
	for _, name := range names {
		wanted[entity{name, 0}] = true
		if i := strings.LastIndexByte(name, '#'); i >= 0 {
			if n, err := strconv.Atoi(name[i+1:]); err == nil && n > 0 {
				wanted[entity{name[:i], n}] = true
			}
		}
	}
	return TraceFilter{keep: func(n *kernel.Note) bool {
		p := n.Process
		return p != nil && (wanted[entity{p.Name(), 0}] || wanted[entity{p.Name(), p.Ordinal()}])
	}}
}

// OnlyResources passes the events of the named resources, queues and activities.
func OnlyResources(names ...string) TraceFilter {
	wanted := map[string]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	return TraceFilter{keep: func(n *kernel.Note) bool { return wanted[n.Resource] }}
}

// OnlyBetween passes the events from one model time to another, both included.
func OnlyBetween(from, to float64) TraceFilter {
	first, last := min(from, decimal.Snap(from)), max(to, decimal.Snap(to))
	if !(first <= last) {
		return TraceFilter{fault: fmt.Sprintf("the trace's window from %v to %v holds no time", from, to)}
	}
	return TraceFilter{keep: func(n *kernel.Note) bool { return first <= n.Time && n.Time <= last }}
}
