package kernel

import (
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/streams"
	"github.com/tocher-sim/tocher/random"
)

// maxZeroGaps is how many arrivals an unlimited source may make in one instant.
const maxZeroGaps = 10_000

// Source makes entities at the times that its arrivals give. It is an event and
// not a process, so an arrival costs no handoff of its own.
type Source struct {
	actor    Actor
	sim      *Sim
	kind     *Kind
	body     Body
	priority int
	flags    flags
	cursor   *random.Cursor
	timer    Timer
	arrive   func()
	count    int // the size of the arrival that is scheduled
	zeroGaps int
}

// Source starts a source. If birth is delayed, its arrivals count from then.
func (s *Sim) Source(name string, arrivals random.Arrivals, body Body, birth Birth) *Source {
	src := &Source{actor: s.NewActor("source", name), sim: s, body: body, priority: birth.Priority}
	if birth.Early || birth.IsChild {
		s.Misuse(name, "ArrivedAt and ChildOf describe one entity: use Spawn")
	}
	start, ok := s.startOf(name, body, &birth)
	if !ok || start > math.MaxFloat64 {
		return src
	}
	src.kind, src.flags = s.KindOf(name), s.flagsFor(body, &birth)
	src.kind.sources++
	var err error
	if src.cursor, err = arrivals.Start(s.streams.New(s.streams.Key(streams.Sources, name), src.kind.sources), start); err != nil {
		s.Misuse(name, "%v", err)
		return src
	}
	if hours, follows := arrivals.Calendar(); follows {
		src.cursor.Follow(s.Timeline(name, hours))
	}
	src.arrive = src.arrivals()
	s.Protect(func() {
		if next, ok := src.cursor.Next(start); ok {
			src.plan(start, next)
		}
	})
	if src.timer.ev != nil && src.cursor.Endless() {
		s.endless = src
	}
	return src
}

// EndlessSource names a source that was started with arrivals that never end, and
// where, or returns "".
func (s *Sim) EndlessSource() string {
	if s.endless == nil {
		return ""
	}
	return s.endless.actor.Site.String() + ": " + s.endless.actor.String()
}

// arrivals returns the event of an arrival. As a method value it would cost one call more.
//
//go:noinline
func (src *Source) arrivals() func() {
	return func() {
		s := src.sim
		s.actor = &src.actor
		// Drawn first, the next time is ready when the event list has to branch on it.
		next, ok := src.cursor.Next(s.now)
		for ; src.count > 0; src.count-- {
			s.spawn(src.kind, src.body, src.priority, src.flags, s.now)
		}
		if next.At == s.now+next.Gap && next.At > s.now {
			ev := s.after(next.Gap, chore, nil, src.priority)
			ev.Call, src.timer.ev, s.actor = src.arrive, ev, nil
			src.timer.seq, src.count, src.zeroGaps = ev.Seq, next.Count, 0
			return
		}
		if ok {
			src.plan(s.now, next)
		}
		s.actor = nil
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
	case at > s.now:
		src.zeroGaps = 0
	case src.cursor.Limited():
		s.spins = 0 // it is getting through a finite job
	default:
		if src.zeroGaps++; src.zeroGaps > maxZeroGaps {
			s.fail(s.newFault(ErrStalled, src.actor.Site, fmt.Sprintf(
				"%d gaps in a row were 0, so the clock cannot move: give the arrivals a Limit or a gap above 0", maxZeroGaps)))
			return
		}
	}
	src.timer = s.Chore(at, src.priority, src.arrive)
}

// Stop ends the arrivals.
func (src *Source) Stop() { src.timer.Stop() }
