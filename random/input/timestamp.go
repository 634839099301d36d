package input

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// moments are a column read as times, in the order of the file.
type moments struct {
	times  []float64
	stamps []time.Time // nil if the times have no unit
}

// Dated reports whether the column starts with a date, or with a time of day that
// no duration looks like, such as 8:30 AM.
func (c *Column) Dated() bool { return c.hasDates() || isTimeOfDay(c.cells[0].text) }

func (s *source) hasDates() bool {
	return isDate(s.cells[0].text) || s.options.Dates.counted() && s.dates == nil || s.hasCompactStamps()
}

// compactStamp is the shape of 20240408, 202404080833 and 20240408083324, also with milliseconds,
// or rounded by a spreadsheet to 2.02404E+13.
var compactStamp = regexp.MustCompile(`^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\.0+|[0-2]\d[0-5]\d(\d\d|\d{5})?(\.\d+)?)?$|^(1[.,]9|2[.,]0)\d*[Ee]\+1[13]$`)

// hasCompactStamps looks at many cells, since one large number may have that shape by chance.
func (s *source) hasCompactStamps() bool {
	sample, n := s.cells[:min(len(s.cells), sampleRows)], 0
	for _, at := range sample {
		if compactStamp.MatchString(at.text) {
			n++
		}
	}
	return 2*n > len(sample) && s.options.As != Durations && s.options.As != Counts
}

func (s *source) refuseCompactStamps(wanted string) error {
	if s.hasCompactStamps() {
		return s.fault(s.cells[0], "is a timestamp and not a %s, by its shape", wanted).settledBy("As", "durations or counts, to read it as a number")
	}
	return nil
}

func (d Dates) counted() bool { return d == Serial || d == Unix || d == UnixMilli }

func (s *source) readMoments() (moments, error) {
	if s.dateDoubt != nil {
		return moments{}, s.dateDoubt
	} else if !s.hasDates() && s.dates == nil {
		return s.undatedMoments()
	}
	stamps, err := s.datedStamps()
	if err = cmp.Or(err, s.needUnit()); err != nil {
		return moments{}, err
	}
	origin := s.options.Origin
	if origin.IsZero() {
		origin = slices.MinFunc(stamps, time.Time.Compare)
	}
	times := make([]float64, len(stamps))
	for i, t := range stamps {
		elapsed := t.Sub(origin)
		if elapsed < 0 {
			return moments{}, s.fault(s.cells[i], "is before the origin, %s", origin.Format(time.RFC3339))
		} else if elapsed == math.MaxInt64 {
			return moments{}, s.fault(s.cells[i], "is over the limit of 292 years after %s", origin.Format(time.DateOnly))
		}
		times[i] = s.modelTime(elapsed)
	}
	return moments{times, stamps}, nil
}

func (s *source) datedStamps() ([]time.Time, error) {
	cells := s.cells
	if s.dates != nil {
		cells = s.dates
		s.usedDates.Store(true)
	}
	read := s.writtenStamps
	compact := len(cells[0].text) == len("20060102") && allDigits(cells[0].text) || s.hasCompactStamps()
	if isNumber(cells[0].text) && (!compact || s.options.Dates.counted()) {
		read = s.countedStamps
	}
	stamps, zoned, err := read(cells)
	if err != nil {
		return nil, err
	}
	if s.dates != nil {
		clock, err := s.timesOfDay()
		if err != nil {
			return nil, err
		}
		for i, date := range stamps {
			stamps[i], zoned[i] = time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, time.UTC).Add(clock[i]), false
		}
	}
	if err := s.refuseTwelveHours(stamps); err != nil {
		return nil, err
	}
	return stamps, s.localize(stamps, zoned)
}

// writtenStamps reads dates in words or figures. One that is not zoned is given as UTC.
func (s *source) writtenStamps(cells []cell) (stamps []time.Time, zoned []bool, err error) {
	order, dots := s.options.Dates, s.options.Dates
	if order != DayFirst && order != MonthFirst {
		dots = DayFirst
		if order, err = s.dateOrder(cells); err != nil {
			return nil, nil, err
		}
	}
	k := newCalendar(order, dots)
	stamps, zoned = make([]time.Time, len(cells)), make([]bool, len(cells))
	for i, at := range cells {
		var ok bool
		if stamps[i], zoned[i], ok = k.parse(at.text); !ok {
			return nil, nil, s.badStamp(at)
		}
	}
	return stamps, zoned, nil
}

// badStamp blames the order of day and month only if another order would read the cell.
func (s *source) badStamp(at cell) *Error {
	for _, order := range []Dates{DayFirst, MonthFirst} {
		if _, _, ok := newCalendar(order, order).parse(at.text); ok {
			return s.fault(at, "is not a valid timestamp with its day and month in the order of the others")
		}
	}
	return s.fault(at, "is not a valid timestamp in a known spelling, such as 2024-03-14 13:05 or 2024-03-14 13:05 +01:00")
}

// dateOrder finds the order from the first date that only one order can explain.
func (s *source) dateOrder(cells []cell) (Dates, error) {
	days, months := newCalendar(DayFirst, DayFirst), newCalendar(MonthFirst, DayFirst)
	var doubtful *cell
	for i, at := range cells {
		if len(at.text) > 4 && allDigits(at.text[:4]) {
			continue // the year is first
		}
		byDay, _, dayOK := days.parse(at.text)
		byMonth, _, monthOK := months.parse(at.text)
		switch {
		case !monthOK:
			return DayFirst, nil
		case !dayOK:
			return MonthFirst, nil
		case !byDay.Equal(byMonth) && doubtful == nil:
			doubtful = &cells[i]
		}
	}
	if doubtful != nil {
		return "", s.fault(*doubtful, "has either the day or the month first").settledBy("Dates", "dmy or mdy")
	}
	return DayFirst, nil
}

// countedStamps reads numbers of days, seconds or milliseconds since an epoch.
func (s *source) countedStamps(cells []cell) (stamps []time.Time, zoned []bool, err error) {
	counts, err := s.numbers(cells)
	if err != nil {
		return nil, nil, err
	}
	epoch, unit, tick := time.Unix(0, 0).UTC(), time.Second, time.Microsecond
	switch s.options.Dates {
	case Serial:
		epoch, unit, tick = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), day, serialTick(counts)
	case UnixMilli:
		unit = time.Millisecond
	case Unix:
	default:
		return nil, nil, s.fault(cells[0], "is a number and not a date").settledBy("Dates", "serial, unix or unix-ms")
	}
	stamps = make([]time.Time, len(counts))
	for i, count := range counts {
		if count < 0 || count*float64(unit) > 9e18 {
			return nil, nil, s.fault(cells[i], "is out of range for a %s date", s.options.Dates)
		}
		stamps[i] = epoch.Add(time.Duration(math.Round(count*float64(unit/tick))) * tick)
	}
	return stamps, slices.Repeat([]bool{s.options.Dates != Serial}, len(stamps)), nil
}

// serialTick returns the step of the clock behind serial dates. A spreadsheet saves the
// digits that it shows, so 45365.00278 stands for 00:04:00 and not 00:04:00.192.
func serialTick(days []float64) time.Duration {
	places := 0
	for _, x := range days {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
		places = max(places, len(fraction))
	}
	// The 15 digits of a spreadsheet's days are good for milliseconds only.
	resolution := max(float64(day)/math.Pow10(places), float64(time.Millisecond))
	for _, tick := range []time.Duration{time.Minute, time.Second} {
		off := func(x float64) bool { return math.Abs(math.Remainder(x*float64(day), float64(tick))) > 0.51*resolution }
		if float64(tick) > resolution && !slices.ContainsFunc(days, off) {
			return tick
		}
	}
	return time.Duration(resolution)
}

// refuseCounted asks about plain numbers that look like dates.
func (s *source) refuseCounted(values []float64, otherwise string) error {
	least, greatest := slices.Min(values), slices.Max(values)
	ask := func(what string, dates Dates) error {
		return s.fault(s.cells[0], "looks like %s", what).settledBy("Dates", string(dates)).orElse(otherwise)
	}
	switch {
	case least == greatest || s.options.NumbersIn != 0 || !s.all(isNumber):
	case least > 32874 && greatest < 54789 && greatest-least < 3660: // ten years at most, from 1990 to 2050
		return ask("a spreadsheet's serial date", Serial)
	case least > 6.3e8 && greatest < 2.5e9:
		return ask("seconds since 1970", Unix)
	case least > 6.3e11 && greatest < 2.5e12:
		return ask("milliseconds since 1970", UnixMilli)
	}
	return nil
}
