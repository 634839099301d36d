package wait

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/stats"
)

// Desk is the rule by which a [Line] is served. A is what a request carries beside its
// number of units. Any field may be left out, and none of the functions may wait or kill.
type Desk[A any] struct {
	// Can reports whether r could be met now, were it first in line. It changes nothing.
	// Only a desk that has it can be a part of [proc.All].
	Can func(r Request[A]) bool
	// Give meets r, which has just been granted.
	Give func(r Request[A])
	// Check returns an error for a request that makes no sense, which is then misuse.
	Check func(r Request[A]) error

	// Deliver hands over what r was given, just before its entity goes on. Until then the
	// entity may be killed, and Undo is called instead. Units need neither.
	Deliver, Undo func(r Request[A])
	// Joined and Left tell a desk that keeps its own account of the line. A request leaves
	// whether it is served or not. Paused tells that its entity was paused, or goes on.
	Joined, Left, Paused func(r Request[A])

	// Try, for a newcomer, replaces the test of Can and of the line's order, and Give.
	// If it meets the request, it calls [Line.Pass].
	Try func(r Request[A]) Outcome
	// Serve replaces the walk from the head of the line, which grants all that Can allows.
	Serve func()

	// Repeats lets one All ask the line more than once. Can must then allow for [Line.Following].
	Repeats bool
	// Coming is for a line that draws on Units, and whose requests need not wait for them all. It
	// reports whether r will be met in time even if no holder gives any back, which is no deadlock.
	Coming func(r Request[A]) bool

	// Purpose is what the waiters come to do, such as "get", in errors and traces. Name
	// starts the names of the line's figures. Both are for a station with several lines,
	// of which the one with no Name is the station's own.
	Purpose, Name string
	// Idle marks a line of servers that are waiting for work.
	Idle bool
	// Need is what the waiters wait for, as the search for a bottleneck follows it. For a
	// line that hands out Units it is always stats.Service.
	Need stats.Need
	// Delay is for a line in which entities are served, as at a processor. It returns the
	// share of their time there that is delay, and not service.
	Delay func() float64
}

// Outcome is what a desk's Try did.
type Outcome uint8

// The outcomes.
const (
	NotNow  Outcome = iota // the request must wait
	Met                    // it has been met
	Engaged                // it is to join the line, where Serve will call [Request.Engage] or [Request.Forward] at once
)

// staged stands for the argument that a verb has left in Line.staged, which so is not allocated.
type staged struct{}

// clerk is a Line with the methods that the kernel calls.
type clerk[A any] Line[A]

// newcomer returns the request of one who has not joined.
func (c *clerk[A]) newcomer(e *kernel.Entity, n int, arg any) Request[A] {
	c.stage(arg)
	return Request[A]{c.line.Newcomer(e, n, &c.staged)}
}

func (c *clerk[A]) stage(arg any) {
	if _, already := arg.(staged); !already {
		c.staged, _ = arg.(A)
	}
}

func (c *clerk[A]) Check(e *kernel.Entity, n int, arg any) bool {
	var err error
	if c.desk.Check != nil {
		err = c.desk.Check(c.newcomer(e, n, arg))
	}
	return err == nil && n >= 0 || c.refuse(n, err)
}

func (c *clerk[A]) refuse(n int, err error) bool {
	if err == nil {
		err = fmt.Errorf("the number of units %d is negative", n)
	}
	c.station.Misuse("%v", err)
	return false
}

func (c *clerk[A]) Try(e *kernel.Entity, n int, arg any) kernel.Outcome {
	r := c.newcomer(e, n, arg)
	var err error
	if c.desk.Check != nil {
		err = c.desk.Check(r)
	}
	if err != nil || n < 0 {
		c.refuse(n, err)
		return kernel.Taken
	}
	was := c.station.sim.EnterDesk()
	outcome := c.desk.Try(r)
	if outcome == Met && c.desk.Deliver != nil {
		c.desk.Deliver(r)
	}
	c.station.sim.LeaveDesk(was)
	return kernel.Outcome(outcome)
}

// tryInTurn is the Try of a desk that has none.
func (c *clerk[A]) tryInTurn(r Request[A]) Outcome {
	if c.desk.Can == nil || !c.desk.Can(r) || !serve.LetsIn(&c.line, r.core) {
		return NotNow
	}
	c.line.Pass(r.core.Value.Owner, r.Units())
	c.Give(r.core)
	return Met
}

func (c *clerk[A]) Serve() {
	if c.desk.Serve != nil {
		c.desk.Serve()
	} else if c.desk.Can != nil {
		serve.InOrder(&c.line)
	}
}

func (c *clerk[A]) Can(r *kernel.Request) bool { return c.desk.Can != nil && c.desk.Can(Request[A]{r}) }

func (c *clerk[A]) Coming(r *kernel.Request) bool {
	return c.desk.Coming != nil && c.desk.Coming(Request[A]{r})
}

func (c *clerk[A]) Give(r *kernel.Request) { c.call(c.desk.Give, r) }

// call runs one of the desk's functions, if it has it, in the middle of a change.
func (c *clerk[A]) call(f func(Request[A]), r *kernel.Request) {
	if f != nil {
		was := c.station.sim.EnterDesk()
		f(Request[A]{r})
		c.station.sim.LeaveDesk(was)
	}
}

// hooks gives each request in line its own copy of its argument, and passes on what becomes of it.
func (c *clerk[A]) hooks() kernel.Hooks {
	tell := func(f func(Request[A])) func(*kernel.Request) {
		if f == nil {
			return nil
		}
		return func(r *kernel.Request) { c.call(f, r) }
	}
	end := func(f func(Request[A])) func(*kernel.Request) {
		return func(r *kernel.Request) {
			c.call(f, r)
			if arg, ok := r.Value.Arg.(*A); ok {
				*arg, c.spares = *new(A), append(c.spares, arg)
			}
		}
	}
	return kernel.Hooks{
		Keep: c.keep, Joined: tell(c.desk.Joined), Left: tell(c.desk.Left), Paused: tell(c.desk.Paused),
		Collect: end(c.desk.Deliver), Undo: end(c.desk.Undo), Drop: end(nil),
	}
}

func (c *clerk[A]) keep(arg any) any {
	if len(c.spares) == 0 {
		c.spares = append(c.spares, new(A))
	}
	kept := c.spares[len(c.spares)-1]
	c.stage(arg)
	c.spares, *kept = c.spares[:len(c.spares)-1], c.staged
	return kept
}
