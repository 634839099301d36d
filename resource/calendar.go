package resource

import (
	"math"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Calendar is working hours for entities themselves to keep: they can wait for an opening or
// a closing, or for so much working time. A resource needs none to [Facility.Follow] the hours.
type Calendar struct {
	observable
	station *wait.Station
	hours   *calendar.Timeline
	open    *wait.Units // there are some just while it is open, and nobody takes them
	opening *wait.Line[struct{}]
	working *wait.Line[stint]
	// The time that the stints which have ended took, and the part of it that was out of hours.
	taken, closed float64
}

// A stint is a wait for so much working time, or else for the closing.
type stint struct {
	left      float64
	toClosing bool
	since     float64
	running   bool
	end       proc.Timer
}

// NewCalendar returns the hours in a simulation, which needs a [proc.Epoch].
func NewCalendar(sim *proc.Sim, name string, hours calendar.Calendar) *Calendar {
	s := wait.NewStation(sim, "calendar", name)
	c := &Calendar{observable: s, station: s, open: s.NewUnits(1), hours: s.Timeline(hours)}
	c.opening = wait.NewLine(s, wait.Rules{FirstFit: true}, wait.Desk[struct{}]{
		Can: func(wait.Request[struct{}]) bool { return c.IsOpen() },
	})
	c.working = wait.NewLine(s, wait.Rules{}, wait.Desk[stint]{
		Name: "work", Purpose: "work", Need: stats.Work, Delay: c.closedShare,
		Check: func(r wait.Request[stint]) error { return wait.CheckDuration(r.Arg().left) },
		Try:   c.try, Joined: c.start, Left: c.stop,
		Paused: func(r wait.Request[stint]) {
			if c.stop(r); !r.Paused() {
				c.start(r)
			}
		},
	})
	s.Describe(wait.Description{
		Values: c.values,
		Load: func() stats.Load {
			return stats.Load{Lines: []stats.Demand{c.opening.Demand(stats.Work), c.working.Demand(stats.Work)}}
		},
		Reset: func() { c.taken, c.closed = 0, 0 },
	})
	c.open.Follow(hours.Plain())
	return c
}

// Name returns the calendar's name.
func (c *Calendar) Name() string { return c.station.Name() }

// IsOpen reports whether it is open now. It is at the moment of opening, and not at that of closing.
func (c *Calendar) IsOpen() bool { return c.open.Available() > 0 }

// AwaitOpen waits until it is open. If it is already, p goes straight on.
//
//tocher:waits
func (c *Calendar) AwaitOpen(p *proc.Process) { c.opening.Wait(p, 1, struct{}{}) }

// Opening is AwaitOpen as a case, which may be a part of [proc.All].
func (c *Calendar) Opening() proc.Case { return c.opening.Case(1, struct{}{}) }

// Closing is the case of it being closed.
func (c *Calendar) Closing() proc.Case { return c.working.Case(0, stint{toClosing: true}) }

// Work waits until it has been open for d more. Time for which p is evicted, or held up by
// a breakdown, does not count.
//
//tocher:waits
func (c *Calendar) Work(p *proc.Process, d float64) { c.working.Wait(p, 0, stint{left: d}) }

// Working is Work as a case. Beside a request, it is patience that runs only in working hours.
func (c *Calendar) Working(d float64) proc.Case { return c.working.Case(0, stint{left: d}) }

// Between returns the working time from one model time to a later one.
func (c *Calendar) Between(from, to float64) float64 {
	if math.IsNaN(from-to) || math.IsInf(from-to, 0) {
		c.station.Misuse("the times %v and %v must be finite", from, to)
	} else if c.hours != nil {
		return c.hours.Between(from, to)
	}
	return 0
}

func (c *Calendar) endOf(s *stint) float64 {
	if s.toClosing {
		return c.hours.NextClosed(c.station.Now())
	}
	return c.hours.After(c.station.Now(), s.left)
}

func (c *Calendar) try(r wait.Request[stint]) wait.Outcome {
	if s := r.Arg(); s.left > 0 || s.toClosing && c.IsOpen() {
		return wait.NotNow
	}
	c.working.Pass(r.Process(), 0)
	return wait.Met
}

func (c *Calendar) start(r wait.Request[stint]) {
	s := r.Arg()
	s.since, s.running = c.station.Now(), true
	s.end = c.station.Deadline(c.endOf(s), func() { c.working.Grant(r) })
}

func (c *Calendar) stop(r wait.Request[stint]) {
	s, now := r.Arg(), c.station.Now()
	if !s.running {
		return
	}
	s.end.Stop()
	worked := c.hours.Between(s.since, now)
	s.left, s.running = max(0, wait.Between(worked, s.left)), false
	c.taken, c.closed = c.taken+now-s.since, c.closed+now-s.since-worked
}

// closedShare is the part of the stints that was not work.
func (c *Calendar) closedShare() float64 {
	if c.taken == 0 {
		return 0
	}
	return c.closed / c.taken
}

func (c *Calendar) values() []stats.Value {
	return append([]stats.Value{stats.Figure("open", stats.Share, c.open.Usage().MeanFree)}, c.opening.Stats().Values()...)
}
