// Package dates ties model time to the calendar.
package dates

import (
	"math"
	"time"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// Of returns the date of model time t, to the microsecond, or the zero time if it has none.
func Of(t float64, epoch time.Time, unit time.Duration) time.Time {
	// A time.Duration would overflow after 292 years.
	seconds, part := math.Modf(t * unit.Seconds())
	if epoch.IsZero() || !(math.Abs(seconds) < 1<<53) {
		return time.Time{}
	}
	grain := float64(min(unit, time.Microsecond))
	nanoseconds := int64(math.Round(part*1e9/grain) * grain)
	return time.Unix(epoch.Unix()+int64(seconds), int64(epoch.Nanosecond())+nanoseconds).In(epoch.Location())
}

type timelines map[calendar.Calendar]*calendar.Timeline

// Timeline returns a calendar in model time, for the named object. If that cannot be, it is misuse.
func Timeline(s *kernel.Sim, object string, c calendar.Calendar) *calendar.Timeline {
	known := kernel.Part[timelines](s)
	if l := (*known)[c]; l != nil {
		return l
	}
	l, err := c.From(s.Config().Epoch, s.Config().Unit)
	if err != nil {
		s.Misuse(object, "%v", err)
		return nil
	}
	if *known == nil {
		*known = timelines{}
	}
	(*known)[c] = l
	return l
}
