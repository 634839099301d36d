package proc

import (
	"math"

	"github.com/tocher-sim/tocher/internal/descent"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// BranchAt makes many futures of one past. Every [Replication] of a seed repeats
// replication 0 up to the end of instant t, and has random numbers of its own after that.
// What was drawn by then is shared too, such as the end of work that is under way, and
// each source's next arrival.
func BranchAt(t float64) Option {
	if !(t >= 0) || math.IsInf(t, 1) {
		return afterNew(func(s *Sim) {
			s.core().Misuse("", "the time to branch at is %v, and must be finite and not negative", t)
		})
	}
	return Option{func(c *config) {
		if !c.Branches {
			c.attach = append(c.attach, (*Sim).awaitBranch)
		}
		c.Branches, c.BranchAt = true, t
	}}
}

func (s *Sim) awaitBranch() {
	core := s.core()
	at := core.Config().BranchAt
	var stop func()
	stop = core.Listen(note.Milestones, func(n *kernel.Note) {
		switch {
		case n.Action != note.Tick:
		case n.Duration > at:
			stop()
			descent.Branch(core)
		default:
			core.TickAt(at) // the tick was another listener's, or for the instant itself
		}
	})
	core.TickAt(at)
}
