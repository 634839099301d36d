package calendar

import (
	"fmt"
	"strings"
	"time"
)

// days is those that a rule is for.
type days struct {
	weekly []time.Weekday
	yearly []yearDay
	dated  []day
}

// someDays reads a day or a range of them, and reports whether there was one.
func (p *parser) someDays(on *days) bool {
	start := p.here()
	if p.take(everyDay) != nil {
		on.weekly = weekdays(time.Sunday, time.Saturday)
		return true
	}
	if first, yearly, ok := p.date(); ok {
		p.dateRange(on, start, first, yearly)
		return true
	}
	if p.peek(word) == nil || p.peek(off) != nil || p.peek(times) != nil {
		return false
	}
	first, last := p.weekday()
	if p.take(dash) != nil {
		_, last = p.weekday()
	}
	on.weekly = append(on.weekly, weekdays(first, last)...)
	return true
}

func weekdays(first, last time.Weekday) []time.Weekday {
	all := []time.Weekday{first}
	for d := first; d != last; all = append(all, d) {
		d = (d + 1) % 7
	}
	return all
}

func (p *parser) weekday() (first, last time.Weekday) {
	start := p.here()
	if match := p.take(word); match != nil {
		name := strings.TrimSuffix(strings.ToLower(match[0]), "s")
		switch name {
		case "weekday":
			return time.Monday, time.Friday
		case "weekend":
			return time.Saturday, time.Sunday
		}
		for d := range time.Weekday(7) {
			if abbreviates(name, d) {
				return d, d
			}
		}
	}
	p.fail(start, "expected a day, such as Mon, Dec 25 or 2027-12-25")
	return 0, 0
}

func abbreviates(short string, full fmt.Stringer) bool {
	return len(short) >= 2 && strings.HasPrefix(strings.ToLower(full.String()), strings.ToLower(short))
}

// leapYear stands in for the year of a date that has none.
const leapYear = 2000

func (p *parser) date() (d day, yearly, ok bool) {
	start := p.here()
	var year, month, n int
	if m := p.take(fullDate); m != nil {
		year, month, n = number(m[1]), number(m[2]), number(m[3])
	} else if m := p.take(monthDay); m != nil {
		for month = 12; month > 0 && !abbreviates(m[1]+m[4], time.Month(month)); {
			month--
		}
		if year, n, yearly = number(m[5]), number(m[2]+m[3]), m[5] == ""; yearly {
			year = leapYear
		}
	} else {
		if p.peek(vagueDate) != nil {
			p.fail(start, "the day and the month could be either way round: write a date as 2027-12-25 or Dec 25")
		}
		return 0, false, false
	}
	date := time.Date(year, time.Month(month), n, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != n {
		p.fail(start, "there is no such date")
	}
	return dayOf(date), yearly, true
}

// dateRange reads the end, if any, of a range whose first date has been read from start on.
func (p *parser) dateRange(on *days, start int, first day, yearly bool) {
	last := first
	if p.take(dash) != nil {
		at := p.here()
		end, endYearly, ok := p.date()
		if last = end; !ok || endYearly != yearly {
			p.fail(at, "expected the last date of the range, written like the first")
		}
	}
	const yearDays = 366
	if yearly && last < first {
		last += yearDays
	}
	if last < first {
		p.fail(start, "the range ends before it starts")
	}
	if p.dates += int(last-first) + 1; p.dates > maxDates {
		p.fail(start, "the calendar names more than the limit of %d dates", maxDates)
	}
	newYear := dayOf(time.Date(leapYear, time.January, 1, 0, 0, 0, 0, time.UTC))
	for d := first; d <= last && p.err == nil; d++ {
		if yearly {
			on.yearly = append(on.yearly, (newYear + (d-newYear)%yearDays).ofYear())
		} else {
			on.dated = append(on.dated, d)
		}
	}
}
