package reference

import (
	"iter"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// own is a storage as a user would write it, from exported names alone.
type own struct {
	proc.Observable
	*wait.Units
	line *wait.Line[struct{}]
}

func newOwn(sim *proc.Sim, name string, capacity int, rules wait.Rules) own {
	station := wait.NewStation(sim, "own", name)
	units := station.NewUnits(capacity)
	return own{station, units, wait.NewLine(station, rules, wait.Desk[struct{}]{
		Can:  func(r wait.Request[struct{}]) bool { return r.Units() <= units.Available() },
		Give: func(r wait.Request[struct{}]) { units.Take(r.Process(), r.Units()) },
	})}
}

func (o own) Enter(p *proc.Process, n int)          { o.line.Wait(p, n, struct{}{}) }
func (o own) Entering(n int) proc.Case              { return o.line.Case(n, struct{}{}) }
func (o own) Use(p *proc.Process, n int, d float64) { o.line.Use(p, n, struct{}{}, d) }
func (o own) Leave(p *proc.Process, n int)          { o.Release(p, n) }
func (o own) Waiting() int                          { return o.line.Len() }
func (o own) Waiters() iter.Seq[*proc.Process]      { return o.line.Waiters() }
func (o own) Reorder()                              { o.line.Reorder() }

func (o own) EnterWithin(p *proc.Process, n int, patience float64) bool {
	return o.line.Within(p, n, struct{}{}, patience)
}

func (o own) Stats() resource.Stats {
	u := o.Usage()
	return resource.Stats{
		Line: o.line.Stats(), Utilization: u.Utilization, MeanBusy: u.MeanBusy,
		Evictions: u.Evictions, Breakdowns: u.Breakdowns, Downtime: u.Downtime,
	}
}

// member makes a team's member look like a pool whose own line is empty.
type member struct{ *resource.Member }

func (m member) Available() int                   { return count(m.Holder() == nil && !m.Down()) }
func (m member) HeldBy(p *proc.Process) int       { return count(m.Holder() == p) }
func (m member) Waiting() int                     { return 0 }
func (m member) Waiters() iter.Seq[*proc.Process] { return func(func(*proc.Process) bool) {} }
func (m member) Reorder()                         {}
func (m member) Stats() resource.Stats            { return resource.Stats{Utilization: m.Utilization()} }

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
