// Package calendar turns a line of text into working hours, in a time zone with its
// summer time.
//
//	calendar.Hours("Mon-Fri 06:00-22:00; Sat 08:00-12:00; 2027-12-25 off")
//
// Resources and arrivals follow a [Calendar] with their Follow methods. The package itself
// knows nothing of simulation: [Calendar.From] gives a [Timeline] to count with.
package calendar

import (
	"errors"
	"time"
)

// Calendar is a set of working hours. It never changes, so simulations may share one.
type Calendar struct {
	rules *rules
	zone  *time.Location
	plain bool
	err   error
}

// Hours reads rules that are separated by semicolons or line ends. A rule is some days, and
// then their hours. With no days it is for every day, and with no hours for the whole day.
//
//	Mon-Fri 08:00-12:00, 13:00-17:00    weekly hours
//	Sat,Sun 22:00-06:00                 a night shift, which belongs to the day on which it starts
//	Mon-Fri 06:00-14:00 x3              three times the capacity, or the rate of arrivals
//	10:00-10:15 off                     a break, which is taken out of any hours
//	2027-08-02..2027-08-13 off          holidays
//	Dec 24 08:00-12:00                  a special day, here in every year
//
// Weekly rules add up. But one whose hours are all open already replaces the day's hours, so
// "Mon-Fri 08:00-17:00; Fri 08:00-12:00" closes early on Fridays. The hours of a date replace
// those of its weekday. Where hours overlap, the later in the text give the level.
//
// Hours are those of the wall clock, so a night shift is an hour shorter or longer when the
// clocks change. A time that they skip is the moment of the change, and one that they
// repeat is its first coming.
//
// Bad text gives a calendar with an [Calendar.Err], which is misuse to follow.
func Hours(text string) Calendar {
	r, err := parse(text)
	return Calendar{rules: r, err: err}
}

// In returns the calendar with its hours in the given zone, and not in that of the epoch.
func (c Calendar) In(zone *time.Location) Calendar {
	if c.zone = zone; zone == nil && c.err == nil {
		c.err = errors.New("calendar.In: the zone is nil")
	}
	return c
}

// Plain returns the same hours with no levels: all are as if marked x1.
func (c Calendar) Plain() Calendar {
	c.plain = true
	return c
}

// Err returns what is wrong with the calendar's text, and where, or nil.
func (c Calendar) Err() error {
	if c.rules == nil && c.err == nil {
		return errors.New("a calendar must be made by calendar.Hours")
	}
	return c.err
}

// From lays the calendar on an axis on which the epoch is 0, and time counts in the given unit.
func (c Calendar) From(epoch time.Time, unit time.Duration) (*Timeline, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	if epoch.IsZero() || unit <= 0 {
		return nil, errors.New("a calendar needs the date of time 0: give proc.New the options proc.Epoch and proc.TimeUnit")
	}
	if c.zone != nil {
		epoch = epoch.In(c.zone)
	}
	return &Timeline{rules: c.rules, plain: c.plain, epoch: epoch, unit: float64(unit)}, nil
}
