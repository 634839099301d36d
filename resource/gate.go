package resource

import (
	"iter"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Gate lets entities through while it is open, and holds them while it is closed.
type Gate struct {
	watchable
	line kernel.Waitline
	open integral.Step // 1 or 0
}

// NewGate returns an open gate.
func NewGate(sim *proc.Sim, name string, opts ...LineOption) *Gate {
	g, s := new(Gate), (*kernel.Sim)(sim)
	name = s.Unique("gate", name)
	g.line.Init(s, name, gateDesk{gate: g}, configure(opts).Line)
	g.watchable = g.line.Watchable()
	g.open.Set(s.Now(), 1)
	reset := func() {
		g.line.ResetStats()
		g.open.Reset(s.Now())
	}
	reset()
	g.describe()
	s.Show(g.line.Exhibit("gate"))
	s.Report("gate", name, func() []stats.Value {
		return slices.Concat([]stats.Value{stats.Figure("open", stats.Share, g.Stats().Open)}, g.line.Values(), []stats.Value{g.line.OldestWait()})
	}, reset)
	return g
}

// Pass waits until the gate lets p through.
func (g *Gate) Pass(p *proc.Process) { g.line.Wait(core(p), 1, nil) }

// PassWithin is Pass with a limit on the wait. It reports whether p got through.
func (g *Gate) PassWithin(p *proc.Process, patience float64) bool {
	return core(p).Within(g.Passing(), patience)
}

// Passing is Pass as a case.
func (g *Gate) Passing() proc.Case { return g.line.Case(1, nil) }

// Open lets through all who wait, even if the gate closes again before they run.
func (g *Gate) Open() {
	g.set(1)
	g.Admit(math.MaxInt)
}

// Close holds those who come from now on.
func (g *Gate) Close() { g.set(0) }

func (g *Gate) set(open float64) {
	if s := g.line.Sim(); s.Mutable(g.Name()) {
		g.open.Set(s.Now(), open)
		g.line.Changed()
	}
}

// Admit lets the first n waiters through a closed gate, and returns how many there were.
func (g *Gate) Admit(n int) int { return g.line.GrantSome(n, nil) }

// IsOpen reports whether the gate is open.
func (g *Gate) IsOpen() bool { return g.open.Value() > 0 }

// Name returns the gate's name.
func (g *Gate) Name() string { return g.line.Name() }

// Waiting returns the number of entities that are held.
func (g *Gate) Waiting() int { return g.line.Len() }

// Waiters yields the entities that are held, head first.
func (g *Gate) Waiters() iter.Seq[*proc.Process] { return bridge.Waiters(&g.line) }

// GateStats is the figures of a Gate.
type GateStats struct {
	stats.Line
	Open float64 // the share of the time that it was open
}

// Stats returns the figures up to now.
func (g *Gate) Stats() GateStats { return GateStats{g.line.Stats(), g.open.Mean(g.line.Sim().Now())} }

type gateDesk struct {
	kernel.PlainDesk
	gate *Gate
}

func (d gateDesk) Try(e *kernel.Entity, n int, _ any) kernel.Outcome {
	if !d.gate.IsOpen() {
		return kernel.NotNow
	}
	d.gate.line.Pass(e, n)
	return kernel.Taken
}
