// Package source makes entities at the times that arrivals give.
package source

import (
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/internal/dates"
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/random"
)

// maxZeroGaps is how many arrivals an unlimited source may make in one instant.
const maxZeroGaps = 10_000

// A Source is an event and not a process, so an arrival costs no handoff of its own.
type Source struct {
	actor    fault.Actor
	sim      *kernel.Sim
	template kernel.Template
	priority int
	cursor   *random.Cursor
	timer    kernel.Timer
	arrive   func()
	count    int // the size of the arrival that is scheduled
	zeroGaps int
}

// sources is what a simulation knows of all its sources.
type sources struct {
	named   map[string]int // how many have each name
	endless *Source        // the last to be started whose arrivals never end
}

// Start starts a source. If birth is delayed, its arrivals count from then.
func Start(s *kernel.Sim, name string, arrivals random.Arrivals, body kernel.Body, birth kernel.Birth) *Source {
	src := &Source{actor: s.NewActor("source", name), sim: s, priority: birth.Priority}
	if birth.Early || birth.IsChild {
		s.Misuse(name, "ArrivedAt and ChildOf describe one entity: use Spawn")
	}
	start, ok := s.StartOf(name, body, &birth)
	if !ok || start > math.MaxFloat64 {
		return src
	}
	src.template = s.Template(name, body, &birth)
	all := kernel.Part[sources](s)
	if all.named == nil {
		all.named = map[string]int{}
	}
	all.named[name]++
	var err error
	if src.cursor, err = arrivals.Start(s.Streams().New(s.Streams().Key(streams.Sources, name), all.named[name]), start); err != nil {
		s.Misuse(name, "%v", err)
		return src
	}
	if hours, follows := arrivals.Calendar(); follows {
		src.cursor.Follow(dates.Timeline(s, name, hours))
	}
	src.arrive = src.arrivals()
	s.Protect(func() {
		if next, ok := src.cursor.Next(start); ok {
			src.plan(start, next)
		}
	})
	if src.timer != (kernel.Timer{}) && src.cursor.Endless() {
		all.endless = src
	}
	return src
}

// Endless names a source that was started with arrivals that never end, and where, or returns "".
func Endless(s *kernel.Sim) string {
	src := kernel.Part[sources](s).endless
	if src == nil {
		return ""
	}
	return src.actor.Site.String() + ": " + src.actor.String()
}

// arrivals returns the event of an arrival. As a method value it would cost one call more.
//
//go:noinline
func (src *Source) arrivals() func() {
	return func() {
		src.sim.Act(&src.actor)
		// Drawn first, the next time is ready when the event list has to branch on it.
		next, ok := src.cursor.Next(src.sim.Now())
		if src.count == 1 {
			src.template.SpawnAt(src.sim.Now())
		} else {
			src.spawnBatch()
		}
		if now := src.sim.Now(); next.At == now+next.Gap && next.At > now && decimal.Plain(next.At, next.Gap) {
			src.count, src.zeroGaps = next.Count, 0
			src.timer = src.sim.Chore(next.At, src.priority, src.arrive)
		} else if ok {
			src.plan(now, next)
		}
		src.sim.Act(nil)
	}
}

//go:noinline
func (src *Source) spawnBatch() {
	for range src.count {
		src.template.SpawnAt(src.sim.Now())
	}
}

// plan schedules the arrival that follows time from.
func (src *Source) plan(from float64, next random.Arrival) {
	s := src.sim
	src.count = next.Count
	var at float64
	if next.At == from+next.Gap {
		at = decimal.Add(from, next.Gap)
	} else if at = next.At; !math.IsNaN(next.Gap) {
		at = decimal.Snap(next.At)
	}
	switch {
	case at > s.Now():
		src.zeroGaps = 0
	case src.cursor.Limited():
		s.Progress() // it is getting through a finite job
	default:
		if src.zeroGaps++; src.zeroGaps > maxZeroGaps {
			s.FailAt(fault.ErrStalled, src.actor.Site, fmt.Sprintf(
				"%d gaps in a row were 0, so the clock cannot move: give the arrivals a Limit or a gap above 0", maxZeroGaps))
			return
		}
	}
	src.timer = s.Chore(at, src.priority, src.arrive)
}

// Stop ends the arrivals.
func (src *Source) Stop() { src.timer.Stop() }
