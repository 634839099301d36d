package calendar

import (
	"slices"
	"time"
)

const daySeconds = 24 * 60 * 60

// A day is a date, as the number of days since 1 January 1970.
type day int64

func dayOf(t time.Time) day {
	year, month, n := t.Date()
	return day(time.Date(year, month, n, 0, 0, 0, 0, time.UTC).Unix() / daySeconds)
}

func (d day) date() time.Time { return time.Unix(int64(d)*daySeconds, 0).UTC() }

// A yearDay is a date that comes in every year.
type yearDay struct {
	month time.Month
	day   int
}

func (d day) ofYear() yearDay {
	_, month, n := d.date().Date()
	return yearDay{month, n}
}

// A span is in seconds of the wall clock from the start of a day, and may run on into the next.
type span struct {
	from, to int
	level    float64 // 0 for a break
}

// A plan is what the rules of one sort say about a day.
type plan struct {
	stated         bool // its shifts, even if there are none, replace those of a commoner sort
	shifts, breaks []span
}

// add takes in the spans of one rule. A rule with none closes the day.
func (p *plan) add(spans []span) {
	shifts := slices.DeleteFunc(slices.Clone(spans), func(s span) bool { return s.level == 0 })
	addsHours := slices.ContainsFunc(shifts, func(s span) bool { return !p.covers(s) })
	if len(spans) == 0 || len(shifts) > 0 && !addsHours {
		p.shifts = nil
	}
	p.stated = p.stated || len(spans) == 0 || len(shifts) > 0
	p.shifts = append(p.shifts, shifts...)
	for _, s := range spans {
		if s.level == 0 {
			p.breaks = append(p.breaks, s)
		}
	}
}

// covers reports whether the plan's shifts already have s's level all through s.
func (p *plan) covers(s span) bool {
	for _, at := range edges(p.shifts, s.from, s.to) {
		if levelAt(p.shifts, at) != s.level {
			return false
		}
	}
	return true
}

// edges returns from, and then each second before to at which one of the spans starts or ends.
func edges(spans []span, from, to int) []int {
	all := append(make([]int, 0, 1+2*len(spans)), from)
	for _, s := range spans {
		for _, at := range [...]int{s.from, s.to} {
			if from < at && at < to {
				all = append(all, at)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// levelAt returns the level of the last span that has the given second.
func levelAt(spans []span, at int) float64 {
	for _, s := range slices.Backward(spans) {
		if s.from <= at && at < s.to {
			return s.level
		}
	}
	return 0
}

// rules is a calendar's text, as it has been read.
type rules struct {
	weekly   [7]plan
	yearly   map[yearDay]plan
	dated    map[day]plan
	lastDate day
	levels   []float64
}

// cycle is the most days that can pass between two changes, once the dates are over.
func (r *rules) cycle() day {
	if len(r.yearly) > 0 {
		return 41 * 366 // 29 February can take 40 years to fall on the same weekday again
	}
	return 8
}

func (r *rules) planOf(d day) (p plan) {
	for _, sort := range [...]plan{r.weekly[d.date().Weekday()], r.yearly[d.ofYear()], r.dated[d]} {
		if sort.stated {
			p.shifts = sort.shifts
		}
		p.breaks = append(p.breaks, sort.breaks...)
	}
	return p
}

// spansOn returns all that touches a day, with what is left of the night before. The breaks come last.
func (r *rules) spansOn(d day) (spans []span) {
	before, today := r.planOf(d-1), r.planOf(d)
	for _, part := range [...][2][]span{{before.shifts, today.shifts}, {before.breaks, today.breaks}} {
		for _, s := range part[0] {
			if s.to > daySeconds {
				spans = append(spans, span{s.from - daySeconds, s.to - daySeconds, s.level})
			}
		}
		spans = append(spans, part[1]...)
	}
	return spans
}

// instant returns the first Unix time at which the zone's clocks have reached a reading,
// which is given as if it were in UTC. For a time that is skipped or repeated, time.Date
// does not say which side it takes.
func instant(reading int64, zone *time.Location) int64 {
	offset := func(unix int64) int64 {
		_, seconds := time.Unix(unix, 0).In(zone).Zone()
		return int64(seconds)
	}
	before, after := offset(reading-daySeconds), offset(reading+daySeconds)
	switch {
	case before == after || offset(reading-before) == before:
		return reading - before
	case offset(reading-after) == after:
		return reading - after
	}
	change, _ := time.Unix(reading-before, 0).In(zone).ZoneBounds()
	return change.Unix()
}
