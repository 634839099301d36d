// Package bytime gives components the figures by time that a study asks for by name, such
// as beds.p95_busy or desk.queue_at_least_5. A run that is asked for none pays nothing.
package bytime

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

// Request is one figure that is asked for.
type Request struct {
	component string // NAME or KIND.NAME, in lower case
	figure    string
	quantity  string
	isShare   bool
	number    float64 // the value that a share is at or above, or else the share of a quantile
}

const (
	quantities = `(queue|busy|level|present)`
	number     = `\d+(?:\.\d+)?`
)

var syntax = regexp.MustCompile(`^(.+)\.(p(\d\d?(?:\.\d+)?|100)_` + quantities + `|` + quantities + `_at_least_(-?` + number + `))$`)

// Parse returns the requests among the names of some statistics, in order and each once.
func Parse(statistics []string) (requests []Request) {
	for _, name := range statistics {
		m := syntax.FindStringSubmatch(strings.ToLower(name))
		if m == nil {
			continue
		}
		r := Request{component: m[1], figure: m[2], quantity: m[4] + m[5], isShare: m[5] != ""}
		if r.isShare {
			r.number, _ = strconv.ParseFloat(m[6], 64)
		} else {
			r.number, _ = strconv.ParseFloat(m[3]+"e-2", 64)
		}
		requests = append(requests, r)
	}
	slices.SortFunc(requests, func(a, b Request) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(requests)
}

func (r Request) String() string { return r.component + "." + r.figure }

// reader returns what reads a quantity of a component, or nil if it has no such thing.
func reader(x exhibit.Exhibit, quantity string) func() float64 {
	isStock := x.Pool != nil && x.Pool.Kind() == pool.Consumable
	switch {
	case x.Subject == stats.Entities:
		if quantity == "present" {
			return x.Busy.Value
		}
	case quantity == "queue" && x.Length != nil:
		return x.Length.Value
	case quantity == "queue" && x.Level != nil && x.Subject == stats.Equipment, quantity == "level" && x.Level != nil:
		return x.Level.Value
	case quantity == "level" && isStock:
		return func() float64 { return float64(x.Pool.Available()) }
	case (quantity == "busy" || quantity == "level" && x.Label != "") && x.Busy != nil:
		return x.Busy.Value
	case quantity == "busy" && x.Pool != nil && !isStock:
		return func() float64 { return float64(x.Pool.Held()) }
	}
	return nil
}

// A watch is one request that one component has answered.
type watch struct {
	Request
	of      stats.Ref
	read    func() float64
	initial float64 // what it counts as having been before it was made
	shares  *summary.Shares
}

type follower struct {
	sim      *kernel.Sim
	requests []Request
	watches  []*watch
	added    []kernel.Component // since it last looked
	kinds    int                // the names of entities that it has looked at
}

// Follow has the records of a new simulation answer the requests.
func Follow(sim *kernel.Sim, requests []Request) {
	if len(requests) == 0 {
		return
	}
	f := &follower{sim: sim, requests: requests}
	sim.Listen(note.Milestones, f.hear)
	census.AmendRecords(sim, f.amend)
	sim.TickAt(0)
}

func (f *follower) hear(n *kernel.Note) {
	switch n.Action {
	case note.Added:
		f.added = append(f.added, n.Component) // it may not be fully made yet
	case note.Tick:
		f.catchUp()
		for _, w := range f.watches {
			w.shares.Add(w.read(), n.Duration-n.Time)
		}
		f.sim.TickAt(0)
	case note.Resetting:
		for _, w := range f.watches {
			w.shares.Reset()
		}
	}
}

// catchUp looks at the components and the names of entities that are new.
func (f *follower) catchUp() {
	for _, k := range f.sim.Kinds()[f.kinds:] {
		f.kinds++
		f.consider(exhibit.OfKind(k))
	}
	for _, c := range f.added {
		if x, ok := c.(exhibit.Exhibitor); ok {
			f.consider(x.Exhibit())
		}
	}
	f.added = f.added[:0]
}

func (f *follower) consider(x exhibit.Exhibit) {
	for _, r := range f.requests {
		if !strings.EqualFold(r.component, x.Name) && !strings.EqualFold(r.component, x.Kind+"."+x.Name) {
			continue
		}
		w := &watch{Request: r, of: stats.Ref{Kind: x.Kind, Name: x.Name}, read: reader(x, r.quantity), shares: summary.NewShares(r.number)}
		if w.read == nil {
			continue
		}
		if x.Level != nil {
			w.initial = (*summary.Level)(x.Level).Initial()
		}
		w.shares.Add(w.initial, f.sim.Now()-f.sim.StatsSince())
		// Each job of a GPSS program makes its components anew.
		f.watches = slices.DeleteFunc(f.watches, func(old *watch) bool { return old.of == w.of && old.figure == w.figure })
		f.watches = append(f.watches, w)
	}
}

func (f *follower) amend(records []stats.Record) {
	f.catchUp()
	for _, w := range f.watches {
		i := slices.IndexFunc(records, func(r stats.Record) bool { return r.Kind == w.of.Kind && r.Name == w.of.Name })
		if i < 0 {
			continue
		}
		if _, hasOwn := records[i].Number(w.figure); !hasOwn {
			records[i].Values = append(slices.Clip(records[i].Values), w.value())
		}
	}
}

func (w *watch) value() stats.Value {
	if !w.isShare {
		v := stats.Figure(w.figure, stats.State, w.shares.Quantile(w.number))
		v.Absent = w.initial
		return v
	}
	v := stats.Figure(w.figure, stats.TimeShare, w.shares.AtLeast(w.number))
	if w.initial >= w.number {
		v.Absent = 1
	}
	return v
}
