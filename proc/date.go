package proc

import "time"

// Epoch gives the date and the time zone of time 0. It needs a [TimeUnit]. Reports and
// traces then show dates, and resources and arrivals can follow a calendar.
func Epoch(t time.Time) Option {
	return Option{func(c *config) {
		c.Epoch = t.Round(0)
		afterNew(func(s *Sim) {
			if t.IsZero() {
				s.core().Misuse("", "the epoch is the zero time")
			}
			s.Time(0) // which is misuse with no unit
		}).apply(c)
	}}
}

// Date returns the date of model time t, in the zone of the [Epoch], which it needs.
func (s *Sim) Date(t float64) time.Time {
	date := s.Identity().Date(t)
	if s.Identity().Epoch.IsZero() {
		s.core().Misuse("", noEpoch)
	} else if date.IsZero() {
		s.core().Misuse("", "time %v has no date", t)
	}
	return date
}

// TimeOf returns the model time of a date. It needs the [Epoch] option.
func (s *Sim) TimeOf(date time.Time) float64 {
	id := s.Identity()
	if id.Epoch.IsZero() {
		s.core().Misuse("", noEpoch)
		return 0
	}
	seconds, nanoseconds := date.Unix()-id.Epoch.Unix(), date.Nanosecond()-id.Epoch.Nanosecond()
	return (float64(seconds)*1e9 + float64(nanoseconds)) / float64(id.TimeUnit)
}

const noEpoch = "the simulation has no dates: give proc.New the option proc.Epoch"
