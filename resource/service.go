package resource

import (
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/wait"
)

// service is the shifts, breakdowns and evictions of a Facility, a Storage or a Member.
type service struct{ of *wait.Units }

// Shift sets the Capacity from a time, From, in each period of a schedule. That of a
// Facility or a Member is 1 on duty and 0 off.
type Shift = wait.Shift

// Schedule repeats the shifts, given in any order, in every period counted from
// time 0. The latest runs on into the next period, until the earliest. With an
// infinite period they happen once. A shift starts before all else in its instant,
// and those who hold units when it does finish their work, unless there is [NoOvertime].
func (s *service) Schedule(period float64, shifts ...Shift) { s.of.Schedule(period, shifts...) }

// Break takes the whole resource out of service until Repair. Holders keep their
// units and are paused, and the time counts as unavailable. Breakdowns may
// overlap: each needs its own Repair.
func (s *service) Break() { s.of.Break() }

// Repair ends one breakdown.
func (s *service) Repair() { s.of.Repair() }

// Down reports whether the resource has broken down.
func (s *service) Down() bool { return s.of.Down() }

// Breakdowns has the resource run for a time drawn from up, busy or not, then
// break for a time drawn from down, and so on. The draws have their own stream.
// See [BusyTime], [Jobs] and [RepairedBy]. Each call adds one more kind of failure.
func (s *service) Breakdowns(up, down random.Distribution) { s.of.Breakdowns(up, down) }

// Evicted is the case of a holder being evicted. One who selects on it is told, whatever
// the policy: it loses its units, joins no line, and goes on.
func (s *service) Evicted() proc.Case { return s.of.Evicted() }

// holder returns one of those who hold units, or nil.
func (s *service) holder() *proc.Process {
	for p := range s.of.Holders() {
		return p
	}
	return nil
}
