package random

import (
	"math"

	"github.com/tocher-sim/tocher/calendar"
)

// An Arrival is one step of a [Cursor].
type Arrival struct {
	At    float64 // when it comes; a time given to Times or From is kept exactly
	Gap   float64 // how long after now: as drawn for Every, NaN with a calendar, and otherwise At - now
	Count int     // how many entities it brings, which may be 0
}

// A Cursor walks through one realisation of an [Arrivals]. A simulation's
// sources use it; models seldom need to.
type Cursor struct {
	stream  *Stream
	left    int64   // entities still allowed
	horizon float64 // the latest time allowed; finite, so that +Inf lies beyond it
	plain   bool    // the next arrival is one gap away
	started bool
	empties int // empty batches in a row at one instant
	plan    Arrivals
	hours   *calendar.Timeline
}

// maxEmpties bounds the empty batches at one instant, which would otherwise let
// a source with a Limit spin for ever.
const maxEmpties = 1_000_000

// slack is the rounding error forgiven when a sum of durations is compared with
// a time t that a person typed: between 4 and 8 ulps.
func slack(t float64) float64 { return math.Abs(t) * 0x1p-50 }

// Start returns a cursor on the arrivals from time now on, which will draw from
// stream. It draws nothing itself. The error reports a bad parameter, or a first
// arrival that lies before now.
func (a Arrivals) Start(stream *Stream, now float64) (*Cursor, error) {
	if bad := a.vetStart(stream, now); bad != nil {
		return nil, bad.err()
	}
	c := &Cursor{stream: stream, left: math.MaxInt64, horizon: math.MaxFloat64, plan: a}
	if a.hasLimit {
		c.left = int64(a.limit)
	}
	if a.hasUntil {
		c.horizon = min(c.horizon, a.until+slack(a.until))
	}
	if a.hasFrom {
		c.skipTimesBefore(a.from)
	}
	switch past := now - slack(now); {
	case a.gap != nil && a.hasFrom && a.from < past:
		return nil, refuse("Arrivals.From("+number(a.from)+")", "the first arrival is in the past: the time is %s", number(now)).err()
	case len(c.plan.times) > 0 && c.plan.times[0] < past:
		return nil, refuse("Times", "the arrival at %s is in the past: the time is %s", number(c.plan.times[0]), number(now)).err()
	}
	return c, nil
}

func (a Arrivals) vetStart(stream *Stream, now float64) *refusal {
	const call = "Arrivals.Start"
	switch p := finite("now", now); {
	case a.bad != nil:
		return a.bad
	case a.gap == nil && a.times == nil && a.rates == nil:
		return refuse("Arrivals{}", "arrivals must be made by Every, Times, Rates or CyclicRates")
	case stream == nil:
		return refuse(call, "stream must not be nil")
	case !p.ok:
		return p.refuse(call)
	}
	return nil
}

// Limited reports whether a limit or a list makes the number of arrivals finite.
func (c *Cursor) Limited() bool { return c.plan.hasLimit || c.plan.times != nil }

// Endless reports whether nothing in the plan of the arrivals ever ends them.
func (c *Cursor) Endless() bool {
	p := c.plan.rates
	ratesEnd := p != nil && !p.cyclic() && p.rates[len(p.rates)-1] == 0
	return !c.Limited() && !ratesEnd && c.horizon == math.MaxFloat64
}

// Next returns the next arrival, or false if there are no more. Now is the time
// of the previous arrival, or of the start. It is misuse if a drawn duration is
// negative or NaN, or a drawn batch size is not a count.
func (c *Cursor) Next(now float64) (Arrival, bool) {
	switch {
	case c.left == 0:
		return Arrival{}, false
	case !c.plain:
		at, gap := c.schedule(now)
		return c.arrival(at, gap, now)
	}
	gap := c.plan.gap.Sample(c.stream)
	if at := now + gap; gap >= 0 && at <= c.horizon && c.plan.batch == nil {
		c.left--
		return Arrival{at, gap, 1}, true
	}
	return c.arrival(now+duration("Every", gap), gap, now)
}

// arrival returns the arrival that has been timed, with its size.
func (c *Cursor) arrival(at, gap, now float64) (Arrival, bool) {
	a := Arrival{at, gap, 1}
	if a.At > c.horizon {
		c.left = 0
		return Arrival{}, false
	}
	if c.plan.batch != nil {
		a.Count = c.batchSize(a.At == now)
	}
	c.left -= int64(a.Count)
	return a, true
}

// schedule times the next arrival in every case. +Inf means never.
func (c *Cursor) schedule(now float64) (at, gap float64) {
	plan, first := &c.plan, !c.started
	c.started = true
	c.plain = plan.gap != nil && plan.afterEffect == nil && c.hours == nil

	var blocked float64
	if !first && plan.afterEffect != nil {
		blocked = duration("Arrivals.AfterEffect", plan.afterEffect.Sample(c.stream))
	}
	open := now + blocked
	if plan.hasFrom {
		open = max(open, plan.from)
	}

	switch {
	case c.hours != nil && !math.IsInf(open, 1):
		// A gap of NaN keeps the time from being worked out afresh, which could miss an opening.
		return c.inHours(open, first && plan.hasFrom), math.NaN()
	case math.IsInf(open, 1), plan.gap != nil && first && plan.hasFrom:
		at = open
	case plan.gap != nil:
		gap = blocked + duration("Every", plan.gap.Sample(c.stream))
		return now + gap, gap
	case plan.rates != nil:
		at = plan.rates.advance(open, plan.per*c.stream.exp())
	default:
		if blocked > 0 {
			c.skipTimesBefore(open)
		}
		at = math.Inf(1)
		if len(plan.times) > 0 {
			// The clock may have been rounded to just past this time.
			at, plan.times = max(plan.times[0], now), plan.times[1:]
		}
	}
	return at, at - now
}

func (c *Cursor) skipTimesBefore(t float64) {
	for len(c.plan.times) > 0 && c.plan.times[0] < t-slack(t) {
		c.plan.times = c.plan.times[1:]
	}
}

func (c *Cursor) batchSize(sameInstant bool) int {
	const call = "Arrivals.Batch"
	size := c.plan.batch.Sample(c.stream)
	if !countable("", size).ok || size != math.Trunc(size) {
		panic(param{"the size drawn", size, false, "a whole number from 0 to 1e9"}.refuse(call).err())
	}
	if size > 0 || !sameInstant {
		c.empties = 0
	} else if c.empties++; c.empties >= maxEmpties {
		panic(refuse(call, "%d batches in a row were empty, and no time passed", maxEmpties).err())
	}
	return int(min(int64(size), c.left))
}

// duration returns d, which was drawn for call, if time can pass by that much.
func duration(call string, d float64) float64 {
	if !(d >= 0) {
		refuseDuration(call, d)
	}
	return d
}

// refuseDuration stays out of line, so that duration is small enough to inline.
//
//go:noinline
func refuseDuration(call string, d float64) {
	panic(param{"the duration drawn", d, false, "at least 0"}.refuse(call).err())
}
