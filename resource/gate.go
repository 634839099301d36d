package resource

import (
	"iter"
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Gate lets entities through while it is open, and holds them while it is closed.
type Gate struct {
	observable
	station    *wait.Station
	line       *wait.Line[struct{}]
	open, shut *wait.Gauge // one is 1, and the other 0
}

// NewGate returns an open gate.
func NewGate(sim *proc.Sim, name string, opts ...LineOption) *Gate {
	s := wait.NewStation(sim, "gate", name)
	g := &Gate{observable: s, station: s, open: s.NewGauge(), shut: s.NewGauge()}
	g.open.Set(1)
	rules := Rules(opts...)
	rules.FirstFit = true // one who waits for something else as well holds up nobody
	g.line = wait.NewLine(s, rules, wait.Desk[struct{}]{
		Can: func(wait.Request[struct{}]) bool { return g.IsOpen() },
		// Open lets the waiters through. An All that is left behind is served by its other lines.
		Serve: func() {},
	})
	s.Describe(wait.Description{
		Values: func() []stats.Value {
			return append([]stats.Value{stats.Figure("open", stats.Share, g.open.Mean())}, s.Values()...)
		},
		Load: func() stats.Load {
			return stats.Load{Units: 1, Held: g.shut.Load(), Lines: []stats.Demand{g.line.Demand(stats.Supply)}}
		},
	})
	return g
}

// Pass waits until the gate lets p through.
//
//tocher:waits
func (g *Gate) Pass(p *proc.Process) { g.line.Wait(p, 1, struct{}{}) }

// PassWithin is Pass with a limit on the wait. It reports whether p got through.
//
//tocher:waits twice
func (g *Gate) PassWithin(p *proc.Process, patience float64) bool {
	return g.line.Within(p, 1, struct{}{}, patience)
}

// Passing is Pass as a case.
func (g *Gate) Passing() proc.Case { return g.line.Case(1, struct{}{}) }

// Open lets through all who wait, even if the gate closes again before they run.
func (g *Gate) Open() {
	g.set(1)
	g.Admit(math.MaxInt)
}

// Close holds those who come from now on.
func (g *Gate) Close() { g.set(0) }

func (g *Gate) set(open float64) {
	if g.station.MayChange() {
		g.open.Set(open)
		g.shut.Set(1 - open)
	}
}

// Admit lets the first n waiters through a closed gate, and returns how many there were.
func (g *Gate) Admit(n int) int { return g.line.GrantSome(n, nil) }

// IsOpen reports whether the gate is open.
func (g *Gate) IsOpen() bool { return g.open.Value() > 0 }

// Name returns the gate's name.
func (g *Gate) Name() string { return g.station.Name() }

// Waiting returns the number of entities that are held.
func (g *Gate) Waiting() int { return g.line.Len() }

// Waiters yields the entities that are held, head first.
func (g *Gate) Waiters() iter.Seq[*proc.Process] { return g.line.Waiters() }

// Reorder reads every waiter's key again, for an [OrderBy] whose keys change while they wait.
func (g *Gate) Reorder() { g.line.Reorder() }

// GateStats is the figures of a Gate.
type GateStats struct {
	stats.Line
	Open float64 // the share of the time that it was open
}

// Stats returns the figures up to now.
func (g *Gate) Stats() GateStats { return GateStats{g.line.Stats(), g.open.Mean()} }
