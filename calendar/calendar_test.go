package calendar_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/tocher-sim/tocher/calendar"
)

// monday is 4 January 2027.
var monday = time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)

func inHours(t *testing.T, text string, epoch time.Time) *calendar.Timeline {
	t.Helper()
	l, err := calendar.Hours(text).From(epoch, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	z, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return z
}

// The oracle reads the wall clock at each half hour, and knows nothing of changes or marks.
func TestAYearIsRightHourByHour(t *testing.T) {
	const text = "Mon-Fri 06:00-14:00; Fri-Sun 22:00-05:00; 10:00-10:30 off; 2027-05-03 off; Dec 24..Jan 1 off; 2027-07-10 09:00-12:00"
	holiday := func(d time.Time) bool {
		day := d.Format("01-02")
		return day >= "12-24" || day == "01-01" || d.Format(time.DateOnly) == "2027-05-03"
	}
	special := func(d time.Time) bool { return d.Format(time.DateOnly) == "2027-07-10" }
	night := func(d time.Time) bool { return (d.Weekday()+2)%7 < 3 && !holiday(d) && !special(d) }
	open := func(d time.Time) bool {
		h := d.Hour()
		switch {
		case h == 10 && d.Minute() < 30:
			return false
		case h < 5:
			return night(time.Date(d.Year(), d.Month(), d.Day()-1, 12, 0, 0, 0, time.UTC))
		case special(d):
			return h >= 9 && h < 12
		case h >= 22:
			return night(d)
		}
		return h >= 6 && h < 14 && (d.Weekday()+6)%7 < 5 && !holiday(d)
	}
	// Lord Howe's clocks change by half an hour, and Santiago's at midnight.
	for _, name := range []string{"Europe/London", "America/New_York", "Australia/Lord_Howe", "America/Santiago"} {
		epoch := time.Date(2027, 1, 1, 0, 0, 0, 0, zone(t, name))
		l, worked := inHours(t, text, epoch), 0.0
		for h := 0.0; h < 366*24; h += 0.5 {
			date := epoch.Add(time.Duration(h * float64(time.Hour)))
			if level, _ := l.At(h); (level > 0) != open(date) || l.Between(0, h) != worked {
				t.Fatalf("%v: level %v after %v hours of work, want open=%v after %v", date, level, l.Between(0, h), open(date), worked)
			}
			if open(date) {
				if worked += 0.5; l.After(0, worked) != h+0.5 {
					t.Fatalf("%v: %v hours of work end at %v, want %v", date, worked, l.After(0, worked), h+0.5)
				}
			}
		}
	}
}

func TestHoursThatTheClocksSkipOrRepeat(t *testing.T) {
	london := zone(t, "Europe/London")
	spring, autumn := time.Date(2027, 3, 27, 12, 0, 0, 0, london), time.Date(2027, 10, 30, 12, 0, 0, 0, london)
	for _, c := range []struct {
		text           string
		spring, autumn float64
	}{
		{"22:00-06:00", 7, 9},
		{"01:15-01:45", 0, 0.5},
		{"00:00-01:30", 1, 1.5},
		{"01:30-03:00", 1, 2.5},
	} {
		if s, a := inHours(t, c.text, spring).Between(0, 22), inHours(t, c.text, autumn).Between(0, 22); s != c.spring || a != c.autumn {
			t.Errorf("%s lasts %v in spring and %v in autumn, want %v and %v", c.text, s, a, c.spring, c.autumn)
		}
	}
}

func TestAnotherZoneThanTheEpochs(t *testing.T) {
	l, _ := calendar.Hours("09:00-17:00").In(zone(t, "America/New_York")).From(monday, time.Hour)
	if got := l.NextOpen(0); got != 14 {
		t.Errorf("New York opens at %v UTC, want 14", got)
	}
}

// week lists the open hours of the week from Monday on.
func week(l *calendar.Timeline) string {
	var spans []string
	for at := 0.0; at < 168; {
		level, until := l.At(at)
		if span := fmt.Sprintf("%v-%v", at, min(168, until)); level == 1 {
			spans = append(spans, span)
		} else if level > 0 {
			spans = append(spans, fmt.Sprintf("%sx%v", span, level))
		}
		at = until
	}
	return strings.Join(spans, " ")
}

func TestRules(t *testing.T) {
	for want, texts := range map[string][]string{
		"9-17 33-41": {
			"Mon-Tue 09:00-17:00", "monday to TUESDAY: 9am – 5pm;", "Mo,Tu 9-17", "Mon & Tues 9.00-17.00\r\n", "Mon 09:00-17:00, Tue 09:00-17:00",
			"Mon-Tue 09:00-13:00; Mon-Tue 12:00-17:00", "Weekdays 09:00-17:00\nWed-Fri closed", "2027-01-04..2027-01-05 09:00-17:00",
			"Jan 6 - 8 January off; Mon-Fri 09:00-17:00", "4 Jan 2027, 2027/1/5 09:00-17:00", "Mon\u00a0Tue\t09:00:00-17:00:00",
		},
		"9-17 33-36":       {"Mon-Tue 09:00-17:00; Tue 09:00-12:00", "2027-01-05 09:00-12:00; Mon-Tue 09:00-17:00"},
		"8-12 13-17":       {"Mon 08:00-12:00,13:00-17:00", "12:00-13:00 off; Mon 08:00-17:00", "Mon 08:00-17:00; 2027-01-04 12:00-13:00 off"},
		"0-6 166-168":      {"Sun 22:00-06:00", "Sun 10pm-6am", "Sun 22-6", "Sun 22:00-06:00; 2027-01-04 off"},
		"22-26 26.5-30":    {"Mon 22:00-06:00, 02:00-02:30 off", "Mon 22:00-06:00; 02:00-02:30 off"},
		"0-168":            {"daily", "24/7", "00:00-24:00", "Mon-Sun 06:00-06:00"},
		"0-24 120-168":     {"Sat-Mon", "weekends; Mon 00:00-00:00"},
		"0-8 8-17x3 17-24": {"Mon; Mon 08:00-17:00 x3"},
		"6-14x2 14-22x0.5": {"Mon 06:00-14:00 x2, 14:00-22:00 ×0.5"},
		"0-24 48-168":      {"daily; Jan 5 off"},
		"9-17 57-65 81-82": {"Mon,Wed 09:00-17:00; Jan 7 09:00-17:00; 2027-01-07 09:00-10:00"},
		"12-24":            {"Mon 12pm-12am"},
		"8-12 14-18 32-36": {"Mon-Tue 08:00-12:00; Mon 14:00-18:00"},
	} {
		for _, text := range texts {
			if got := week(inHours(t, text, monday)); got != want {
				t.Errorf("%q is open %s, want %s", text, got, want)
			}
		}
	}
}

func TestBadTextPointsAtThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"Mon-Fry 08:00-17:00":                  `column 5, at "Fry 08:00-17:00": expected a day`,
		"Mon 08:00-25:00":                      `column 11, at "25:00": there is no such time`,
		"Mon 08:60-17:00":                      `column 5, at "08:60-17:00": there is no such time`,
		"Mon 08:00":                            `column 10: expected a dash`,
		"Mon 0800-1700":                        `column 5, at "0800-1700": expected a time`,
		"Mon 9:00-5:00":                        `column 5, at "9:00-5:00": these hours could be read in two ways`,
		"Mon 1-5pm":                            `could be read in two ways`,
		"Mon 08:00-17:00 Tue 08:00-12:00":      `column 17, at "Tue 08:00-12:00": expected a comma`,
		"daily\n2027-02-30 off":                `line 2, column 1, at "2027-02-30 off": there is no such date`,
		"daily; 03/04/2027 off":                `column 8, at "03/04/2027 off": the day and the month could be either way round`,
		"daily; 2027-12-25":                    `column 8, at "2027-12-25": a date needs its hours`,
		"daily; 2027-12-25..2027-01-01 off":    `ends before it starts`,
		"daily; 2027-12-25..Jan 2 off":         `column 20, at "Jan 2 off": expected the last date`,
		"daily; 0001-01-01..9999-01-01 off":    `limit of 100000 dates`,
		"Mon 08:00-17:00 @":                    `column 17`,
		"":                                     `never open`,
		"Sat off":                              `never open`,
		strings.Repeat("daily;", 1<<20):        `the limit is`,
		strings.Repeat("1:00-2:00 off;", 1000): `limit of 500 spans`,
	} {
		if err := calendar.Hours(text).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	if (calendar.Calendar{}).Err() == nil || calendar.Hours("daily").In(nil).Err() == nil {
		t.Error("the zero calendar, or one with no zone, has no error")
	}
}

func TestCounting(t *testing.T) {
	office, never := inHours(t, "Mon-Fri 08:00-16:00", monday), math.Inf(1)
	once, always := inHours(t, "2027-01-05 08:00-16:00 x2", monday), inHours(t, "daily", monday)
	thirds := 8.0
	for range 24 {
		thirds = office.After(thirds, 1.0/3)
	}
	for i, c := range [][2]float64{
		{office.After(0, 8), 16}, {office.After(15, 2), 33}, {office.After(111, 2), 177}, {office.After(3, 0), 3},
		{office.After(0, 40*52), 51*168 + 112}, {office.After(0, never), never}, {office.After(0, 1e15), never}, {thirds, 16},
		{office.NextOpen(112), 176}, {office.NextOpen(9), 9}, {office.NextClosed(9), 16}, {office.NextClosed(16), 16},
		{office.Between(-168*100, 9), 4001}, {office.Between(15, 33), 2}, {office.Between(9, 8), 0},
		{once.After(0, 8), 40}, {once.After(0, 9), never}, {once.AfterAtLevel(0, 9), 36.5}, {once.NextOpen(40), never},
		{always.NextClosed(0), never}, {always.After(1, 1e5), 100001}, {always.Between(0, 1e5), 1e5},
		{inHours(t, "Feb 29 00:00-24:00", monday).NextOpen(0), (365 + 56) * 24},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestAfterUndoesBetween(t *testing.T) {
	l := inHours(t, "Mon-Fri 06:10-14:00 x2, 22:00-01:00; 10:00-10:20 off", time.Date(2027, 3, 1, 7, 3, 2, 1, zone(t, "Europe/Berlin")))
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		from, work := r.Float64()*2e4-1e4, r.ExpFloat64()*30
		if got := l.Between(from, l.After(from, work)); math.Abs(got-work) > 1e-8 {
			t.Fatalf("%v of work from %v took %v", work, from, got)
		}
	}
}

func FuzzHours(f *testing.F) {
	f.Add("Mon-Fri 06:00-22:00 x2, 10:00-10:15 off; Dec 24..Jan 1 off\n2027-12-25 8am-1pm")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := calendar.Hours(text).From(monday, time.Hour); err == nil {
			if open := l.Between(0, 168); !(open >= 0 && open <= 168.000001) {
				t.Errorf("open for %v hours of a week", open)
			}
		}
	})
}
