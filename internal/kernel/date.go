package kernel

import (
	"math"
	"time"

	"github.com/tocher-sim/tocher/calendar"
)

// Date returns the date of model time t, to the microsecond, or the zero time if it has none.
func (c Config) Date(t float64) time.Time {
	// A time.Duration would overflow after 292 years.
	seconds, part := math.Modf(t * c.Unit.Seconds())
	if c.Epoch.IsZero() || !(math.Abs(seconds) < 1<<53) {
		return time.Time{}
	}
	grain := float64(min(c.Unit, time.Microsecond))
	nanoseconds := int64(math.Round(part*1e9/grain) * grain)
	return time.Unix(c.Epoch.Unix()+int64(seconds), int64(c.Epoch.Nanosecond())+nanoseconds).In(c.Epoch.Location())
}

// Timeline returns a calendar in model time, for the named object. If that cannot be, it is misuse.
func (s *Sim) Timeline(object string, c calendar.Calendar) *calendar.Timeline {
	if l := s.timelines[c]; l != nil {
		return l
	}
	l, err := c.From(s.config.Epoch, s.config.Unit)
	if err != nil {
		s.Misuse(object, "%v", err)
		return nil
	}
	if s.timelines == nil {
		s.timelines = map[calendar.Calendar]*calendar.Timeline{}
	}
	s.timelines[c] = l
	return l
}
