package random

import (
	"cmp"
	"math"

	"github.com/tocher-sim/tocher/calendar"
)

// Follow lets entities arrive only in the hours of a calendar, for which the simulation
// needs an epoch. The gaps of [Every] count working time alone. The times of the other kinds
// stay as they are, and arrivals out of hours are lost. Hours marked x2 have twice the rate.
func (a Arrivals) Follow(hours calendar.Calendar) Arrivals {
	a.hours = &hours
	if err := hours.Err(); err != nil {
		a.bad = cmp.Or(a.bad, refuse("Arrivals.Follow", "%v", err))
	}
	return a
}

// Calendar returns what the arrivals follow, if anything. Whoever starts them
// must then give the cursor its timeline, with [Cursor.Follow].
func (a Arrivals) Calendar() (calendar.Calendar, bool) {
	if a.hours == nil {
		return calendar.Calendar{}, false
	}
	return *a.hours, true
}

// Follow keeps a new cursor's arrivals within the open hours of a timeline.
func (c *Cursor) Follow(hours *calendar.Timeline) { c.hours = hours }

// maxClosings is how many openings may pass with no arrival before it is taken that none
// will come, as when the rates are 0 in all the open hours.
const maxClosings = 1_000_000

// inHours times the next arrival that follows a calendar, which can be no earlier than from.
func (c *Cursor) inHours(from float64, atOnce bool) float64 {
	plan, hours := &c.plan, c.hours
	switch {
	case plan.gap != nil:
		if !atOnce {
			from = hours.AfterAtLevel(from, duration("Every", plan.gap.Sample(c.stream)))
		}
		return hours.NextOpen(from)
	case plan.rates != nil:
		// A Poisson process has no memory, so each stretch of one level can draw afresh.
		for i := 0; i < maxClosings && from <= c.horizon; i++ {
			level, until := hours.At(from)
			if level > 0 {
				if at := plan.rates.advance(from, plan.per*c.stream.exp()/level); at < until {
					return at
				}
			}
			if from = until; plan.rates.over(from) {
				break
			}
		}
	default:
		for c.skipTimesBefore(from); len(plan.times) > 0; {
			at := max(plan.times[0], from)
			if plan.times = plan.times[1:]; hours.NextOpen(at) == at {
				return at
			}
		}
	}
	return math.Inf(1)
}

// over reports whether the rate is 0 for ever from t on.
func (p *rateProfile) over(t float64) bool {
	last := len(p.rates) - 1
	return !p.cyclic() && p.rates[last] == 0 && t >= p.starts[last]
}
