package chain

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// UserChain holds entities until the model lets them go, for dispatching rules
// that no resource has.
type UserChain struct{ hall[struct{}] }

// NewUserChain returns an empty chain.
func NewUserChain(sim *proc.Sim, name string, opts ...LineOption) *UserChain {
	c := new(UserChain)
	c.init(sim, "user chain", name, rulesOf(opts), wait.Desk[struct{}]{})
	return c
}

// Link waits on the chain until p is unlinked.
//
//tocher:waits
func (c *UserChain) Link(p *proc.Process) { c.line.Wait(p, 1, struct{}{}) }

// LinkWithin is Link with a limit on the wait. It reports whether p was unlinked.
//
//tocher:waits twice
func (c *UserChain) LinkWithin(p *proc.Process, patience float64) bool {
	return c.line.Within(p, 1, struct{}{}, patience)
}

// Linking is Link as a case.
func (c *UserChain) Linking() proc.Case { return c.line.Case(1, struct{}{}) }

// Unlink lets the first n go, and returns how many there were.
func (c *UserChain) Unlink(n int) int { return c.line.GrantSome(n, nil) }

// UnlinkIf lets go the first n that match accepts, and returns how many there were.
func (c *UserChain) UnlinkIf(n int, match func(*proc.Process) bool) int {
	if match == nil {
		c.station.Misuse("%v", errNilFilter)
		return 0
	}
	return c.line.GrantSome(n, func(r wait.Request[struct{}]) bool { return wait.Consult(c.station, match, r.Process()) })
}

// Reorder reads every waiter's key again, for an [OrderBy] whose keys change while they wait.
func (c *UserChain) Reorder() { c.line.Reorder() }
