package input

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

const day = 24 * time.Hour

// findDates returns the column with the dates for a column of times of day, or -1.
func (s *source) findDates(t table, value int) (int, error) {
	if s.options.DateColumn != "" {
		return s.find(t, s.options.DateColumn)
	}
	body := t.body()
	first := func(column int) string {
		for _, r := range body {
			if isValue(r.text(column)) {
				return r.text(column)
			}
		}
		return ""
	}
	// Plain numbers are times of day only if something says so.
	saysClock := s.options.Clock == HoursMinutes || s.options.NumbersIn == 0 && s.namesMoment()
	if text := withoutDayZero(first(value)); text == "" || isDate(text) || !hasColon(text) && !isTimeOfDay(text) && !(saysClock && len(text) <= len("23.59")) {
		return -1, nil
	}
	var found, akin []int
	var names []string
	for column := range t.valued {
		text, h := first(column), splitHeading(t.heading(column))
		written := isDate(text) && (!hasColon(text) || strings.Contains(text, " 00:00") || h.has("date"))
		counted := allDigits(text) && (len(text) == len("45365") || len(text) == len("20060102")) && h.has("date day datum fecha")
		if column != value && (written || counted) && !h.has("birth* dob") {
			found, names = append(found, column), append(names, t.heading(column))
			if slices.ContainsFunc(h, func(word string) bool { return slices.Contains(s.heading, word) }) {
				akin = append(akin, column)
			}
		}
	}
	if len(akin) == 1 {
		found = akin // Arrival date, for Arrival time
	}
	if len(found) > 1 {
		s.dateDoubt = s.faultAt(0, "the dates of %q could be in any of %.40q", s.name, names).settledBy("DateColumn", "the name or number of one")
	} else if len(found) == 1 {
		return found[0], nil
	}
	return -1, nil
}

// dayZero matches the dates that Access, R and pandas write before a time that has none.
var dayZero = regexp.MustCompile(`^(1899-12-3[01]|1900-01-01|12/30/1899|30[./]12[./]1899)[ T]`)

func withoutDayZero(text string) string {
	if len(text) <= len("1899-12-30") {
		return text
	}
	return text[len(dayZero.FindString(text)):]
}

func (s *source) namesMoment() bool {
	return s.heading.saysMoment() || len(s.heading) == 1 && s.heading.has("time zeit uhrzeit heure hora")
}

// timesOfDay reads the cells as times since midnight.
func (s *source) timesOfDay() ([]time.Duration, error) {
	times := make([]time.Duration, len(s.cells))
	if s.all(isNumber) {
		numbers, err := s.numbers(s.cells)
		if err != nil {
			return nil, err
		}
		scale := clockScale(numbers)
		for i, x := range numbers {
			var ok bool
			if times[i], ok = clockReading(x * scale); !ok {
				return nil, s.fault(s.cells[i], "is not a time of day such as 8.42 or 1530").settledBy("NumbersIn", "its unit, if it has one")
			}
		}
		return times, nil
	}
	k, hours := newClock(), &source{options: Options{Clock: cmp.Or(s.options.Clock, HoursMinutes)}}
	for i, at := range s.cells {
		at.text = withoutDayZero(at.text)
		// Timetables count on past 24:00.
		if d, err := hours.parseDuration(at); err == nil && d >= 0 && d < 2*day {
			times[i] = d
		} else if t, _, ok := k.parse(at.text); ok {
			times[i] = t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC))
		} else {
			return nil, s.fault(at, "is not a time of day")
		}
	}
	return times, nil
}

// clockScale returns the factor that makes 842 of the numbers, if they are like 8.42.
func clockScale(numbers []float64) float64 {
	if slices.Max(numbers) <= 24 {
		return 100
	}
	return 1
}

// clockReading reads 1530 as half past three.
func clockReading(x float64) (time.Duration, bool) {
	n := time.Duration(math.Round(x))
	return n/100*time.Hour + n%100*time.Minute, x >= 0 && x <= 2400 && math.Abs(x-float64(n)) < 1e-6 && n%100 < 60
}

// likeClock judges whether plain numbers are times of day such as 8.42 or 1530. Two in
// five other numbers would have 60 minutes or more, so twenty with none are proof.
func (s *source) likeClock() (possibly, surely bool) {
	if s.options.NumbersIn != 0 || !s.all(isNumber) {
		return false, false
	} else if s.options.Clock == HoursMinutes {
		return true, true
	}
	numbers, err := s.numbers(s.cells)
	if err != nil {
		return false, false
	}
	scale := clockScale(numbers)
	minutes, early, offTens := map[time.Duration]bool{}, 0, false
	for _, x := range numbers {
		d, ok := clockReading(x * scale)
		if !ok {
			return false, false
		}
		minutes[d%time.Hour], offTens = true, offTens || d%(10*time.Minute) != 0
		if d < time.Hour {
			early++
		}
	}
	spansHours := math.Floor(slices.Min(numbers)*scale/100) < math.Floor(slices.Max(numbers)*scale/100)
	surely = spansHours && len(minutes) >= 20 && 2*early < len(numbers)
	return surely || early == 0 && len(numbers) > 1 && (offTens || scale == 1 && len(minutes) > 2), surely
}

// undatedMoments reads times of day, or else durations since time 0.
func (s *source) undatedMoments() (moments, error) {
	possibly, surely := s.likeClock()
	if possibly && !surely {
		return moments{}, s.fault(s.cells[0], "is either a time of day or a plain number").settledBy("Clock", "h:mm").orElse("NumbersIn")
	}
	var m moments
	var err error
	ofDay := surely || isTimeOfDay(s.cells[0].text)
	if ofDay {
		var clock []time.Duration
		clock, err = s.timesOfDay()
		err = cmp.Or(err, s.needUnit())
		for _, d := range clock {
			m.times = append(m.times, s.modelTime(d))
		}
	} else if m.times, err = s.durations(); err == nil {
		err = s.refuseCounted(m.times, "NumbersIn")
	}
	if err == nil && (ofDay || hasColon(s.cells[0].text)) {
		err = s.refuseSeveralDays(m.times)
	}
	if err != nil {
		return moments{}, err
	}
	if (ofDay || s.options.NumbersIn != 0 || !s.all(isNumber)) && slices.Max(m.times)*float64(s.options.Unit) < math.MaxInt64 {
		for _, t := range m.times {
			m.stamps = append(m.stamps, time.Time{}.Add(time.Duration(math.Round(t*float64(s.options.Unit)))))
		}
	}
	return m, nil
}

// refuseSeveralDays finds where times of day start again. Sorting would lay the days on
// top of each other. A row may be a little out of order, and the newest may come first.
func (s *source) refuseSeveralDays(times []float64) error {
	limit := s.modelTime(time.Hour)
	if len(times) >= 10 {
		limit = min(limit, (slices.Max(times)-slices.Min(times))/2)
	}
	direction := 1.0
	if rises, falls := steps(times); falls > 2*rises+1 {
		direction = -1
	}
	for i := 1; i < len(times); i++ {
		if direction*(times[i-1]-times[i]) > limit {
			return s.fault(s.cells[i], "is far out of order, as if another day began; add the dates, or sort a single day's times")
		}
	}
	return nil
}

// refuseTwelveHours finds afternoons that were written as 1:05 with no PM. All hours are then
// from 1 to 12, and each day's rows would be in order if the early hours came 12 hours later.
func (s *source) refuseTwelveHours(stamps []time.Time) error {
	if len(stamps) < 10 || slices.ContainsFunc(stamps, func(t time.Time) bool { return t.Hour() < 1 || t.Hour() > 12 }) ||
		strings.HasSuffix(strings.TrimRight(strings.ToUpper(dateFirst(s.cells[0].text)), "."), "M") {
		return nil
	}
	afternoon := -1
	for i := 1; i < len(stamps); i++ {
		if stamps[i].YearDay() != stamps[i-1].YearDay() {
			continue
		}
		switch fall := stamps[i-1].Sub(stamps[i]); {
		case fall > 8*time.Hour && afternoon < 0:
			afternoon = i
		case fall > time.Hour && fall <= 8*time.Hour || fall < -8*time.Hour:
			return nil // the rows are in no order, or the newest come first
		}
	}
	if afternoon < 0 {
		return nil
	}
	return s.fault(s.cells[afternoon], "seems to be in the afternoon; add PM or write 24-hour times, or sort the rows if it is not")
}

func steps(values []float64) (rises, falls int) {
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return rises, falls
}
