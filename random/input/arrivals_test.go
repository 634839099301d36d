package input

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/tocher-sim/tocher/random"
)

func TestDateSpellings(t *testing.T) {
	times := []time.Time{
		time.Date(2024, 3, 14, 13, 30, 0, 0, time.UTC),
		time.Date(2024, 3, 4, 0, 5, 0, 0, time.UTC),
		time.Date(2024, 3, 4, 12, 0, 0, 0, time.UTC),
	}
	for _, layout := range []string{
		time.DateTime, time.RFC3339, time.RFC1123, time.RFC1123Z, "2006-01-02T15:04:05.000", "2006/01/02 15:04", "02/01/2006 15:04",
		"1/2/2006 3:04:05 PM", "1/2/06 3:04pm", "02.01.2006, 15:04", "2.1.06 15:04", "02-01-2006 15:04", "2 Jan 2006 15:04",
		"02-Jan-06 15:04", "Monday, January 2, 2006 3:04 PM", "20060102T150405Z", "2006-01-02 15:04:05-07",
		"2006-01-02 15:04:05 -0700 MST", "02/Jan/2006:15:04:05 -0700", time.ANSIC, "January 2, 2006 at 03:04PM",
	} {
		text := lines(times[0].Format(layout), times[1].Format(layout), times[2].Format(layout))
		reading{text: text, want: []float64{0, 715, 15205}}.check(t, (*Column).Times)
	}
}

func TestTimes(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	inParis := Options{Zone: paris}
	fromEight := Options{Origin: time.Date(2024, 3, 14, 8, 0, 0, 0, time.UTC)}
	for _, r := range []reading{
		{text: lines("01/01/2024", "01/02/2024"), fault: `line 3, column "x": "01/02/2024" has either the day or the month first`},
		{text: lines("01/01/2024", "01/02/2024"), options: Options{Dates: MonthFirst}, want: []float64{0, 1440}},
		{text: lines("01/01/2024", "01/02/2024"), options: Options{Dates: DayFirst}, want: []float64{0, 31 * 1440}},
		{text: lines("13/01/2024", "01/14/2024"), fault: "line 3"},
		{text: lines("2024-02-28", "2024-02-30"), fault: "line 3"},
		{text: lines("2024-02-30", "2024-02-28"), fault: "line 2"},
		{text: lines("2024-03-14", "9999-12-31"), fault: "292 years"},
		{text: lines("45365.5", "45365.5006944444"), options: Options{Dates: Serial}, want: []float64{0, 1}},
		{text: lines("1700000090", "1700000000"), options: Options{Dates: Unix}, want: []float64{0, 1.5}},
		{text: lines("2024-03-14 08:30"), options: fromEight, want: []float64{30}},
		{text: lines("2024-03-14 07:30"), options: fromEight, fault: "before the origin"},
		{text: lines("8:30 AM", "1:00:30 pm"), want: []float64{510, 780.5}},
		{text: lines("08:30:00", "08:29:00"), want: []float64{509, 510}},
		{text: lines("23:59:00", "00:01:00"), fault: "add the dates"},
		{text: lines("7", "2.5"), want: []float64{2.5, 7}},

		{text: lines("2024-03-14T12:00+02:00", "2024-03-14T10:01Z"), want: []float64{0, 1}},
		{text: lines("2024-03-14T12:00Z", "2024-03-14 13:01"), fault: "Options.Zone"},
		{text: lines("2024-03-14T12:00Z", "2024-03-14 13:01"), options: inParis, want: []float64{0, 1}},
		{text: lines("2024-03-31 01:59", "2024-03-31 03:00"), options: inParis, want: []float64{0, 1}},
		{text: lines("2024-03-31 02:30"), options: inParis, fault: "never happened"},
		{text: lines("2024-10-27 02:30"), options: inParis, fault: "happened twice"},
		{text: lines("2024-10-27 01:50", "2024-10-27 02:40", "2024-10-27 02:10", "2024-10-27 03:00"), options: inParis, want: []float64{0, 50, 80, 130}},
		{text: lines("2024-10-27 03:00", "2024-10-27 02:10", "2024-10-27 02:40", "2024-10-27 01:50"), options: inParis, want: []float64{0, 50, 80, 130}},
		{text: lines("2024-10-27 01:50", "2024-10-27 02:40", "2024-10-27 02:10", "2024-10-27 03:00"), fault: `line 4, column "x": "2024-10-27 02:10" seems to start an hour again`},

		{text: lines("30-03-2023 8.44", "30-03-2023 9.02", "30-03-2023 9.10.30"), want: []float64{0, 18, 26.5}},
		{text: lines("2023-03-30 0850", "2023-03-30 900"), want: []float64{0, 10}},
		{text: lines("8.42 a.m.", "1 PM"), want: []float64{522, 780}},
		{text: lines("850", "900", "1530"), fault: "set Options.Clock to h:mm, or else Options.NumbersIn"},
		{text: lines("850", "900", "1530"), options: Options{Clock: HoursMinutes}, want: []float64{530, 540, 930}},
		{text: lines("850", "900", "1530"), options: Options{NumbersIn: time.Minute}, want: []float64{850, 900, 1530}},
		{text: lines("8.42", "9.5"), fault: "Options.Clock"},
		{text: lines("8.42", "9.5"), options: Options{Clock: HoursMinutes}, want: []float64{522, 590}},
		{text: lines("850", "975"), want: []float64{850, 975}},
		{text: lines("45365.5", "45366"), fault: "set Options.Dates to serial"},
		{text: lines("45365.00278", "45365.01736"), options: Options{Dates: Serial}, want: []float64{0, 21}},
		{text: lines("1700000000000", "1700000090000"), options: Options{Dates: UnixMilli}, want: []float64{0, 1.5}},

		{text: "Date,x\n14/04/2022,7:30\n13/04/2022,7:40\n", want: []float64{0, 1430}},
		{text: "Date,x\n2022-04-13,7:30:00\n,7:40:00\n2022-04-14,7:30:00\n", want: []float64{0, 10, 1440}},
		{text: "Date,x\n20220413,730\n20220414,815\n", options: Options{Clock: HoursMinutes}, want: []float64{0, 1485}},
		{text: "Date,x\n44664,7:30 AM\n44665,7:30 PM\n", options: Options{Dates: Serial}, want: []float64{0, 2160}},
		{text: "Date of birth,x\n1950-04-13,7:30:00\n1987-01-02,7:40:00\n", want: []float64{450, 460}},
		{text: "a,b,x\n2022-04-13,2022-04-20,7:30\n", fault: "Options.DateColumn"},
		{text: "a,b,x\n2022-04-13,2022-04-20,7:30\n2022-04-13,2022-04-21,7:30", options: Options{DateColumn: "b"}, want: []float64{0, 1440}},
		{text: "x" + strings.Repeat("\n7:30:00\n7:40:00\n7:50:00\n8:00:00\n8:10:00", 2), fault: `line 7, column "x": "7:30:00" is far out of order`},
		{text: lines("2024-03-14 08:00", "2024-03-14 09:00 CST"), fault: `line 3, column "x": "2024-03-14 09:00 CST" is not a valid timestamp in a known spelling`},
		{text: "Date,x\n2024-04-08,1899-12-30 08:30:00\n2024-04-09,1899-12-30 08:40:00\n", want: []float64{0, 1450}},
		{text: "Date,x" + strings.Repeat("\n2024-04-08,12:50", 9) + "\n2024-04-08,1:05", fault: `line 11, column "x": "1:05" seems to be in the afternoon`},
		{text: "Date,x\n2024-04-08,1:05" + strings.Repeat("\n2024-04-08,12:50", 9), want: append([]float64{0}, slices.Repeat([]float64{705}, 9)...)},
	} {
		r.check(t, (*Column).Times)
	}
	reading{text: lines("2024-03-14 08:07", "2024-03-14 08:00", "2024-03-14 08:07"), want: []float64{7, 0}}.check(t, (*Column).Gaps)
}

// countsByHour returns the mean arrivals in each hour of a three-hour cycle, to the nearest ten.
func countsByHour(c *Column) ([]float64, error) {
	arrivals, err := c.HourlyRates()
	if err != nil {
		return nil, err
	}
	cursor, err := arrivals.Start(new(random.Stream), 0)
	if err != nil {
		return nil, err
	}
	const cycles = 100
	counts := make([]float64, 3)
	for a, _ := cursor.Next(0); a.At < cycles*180; a, _ = cursor.Next(a.At) {
		counts[int(a.At/60)%3]++
	}
	for i := range counts {
		counts[i] = 10 * math.Round(counts[i]/cycles/10)
	}
	return counts, nil
}

func TestHourlyRates(t *testing.T) {
	for _, r := range []reading{
		{text: "hour,x\n8,30\n9,0\n\n10,120\nTotal,150\n", want: []float64{30, 0, 120}},
		{text: lines("30", "", "120"), fault: `line 3, column "x": an hour with no rate`},
		{text: "hour,x\n8,30\n9,\n10,120\n", options: Options{SkipMissing: true}, fault: "an hour with no rate"},
		{text: lines("", "30"), fault: `line 2, column "x": an hour with no rate`},
		{text: lines("30", "0", "120", "", ""), want: []float64{30, 0, 120}},
		{text: lines("30", "-1"), fault: "is negative"},
	} {
		r.check(t, countsByHour)
	}
}

func TestANightIsNoGap(t *testing.T) {
	text, want := "Date,x\n", []float64{}
	for _, date := range []string{"13/04/2022", "14/04/2022"} {
		for minute := 0; minute <= 20; minute += 2 {
			text += fmt.Sprintf("%s,7:%02d:00\n", date, minute)
		}
		want = append(want, slices.Repeat([]float64{2}, 10)...)
	}
	reading{text: text, want: want}.check(t, (*Column).Gaps)
}

func TestTwentyTimesOfDayNeedNoOption(t *testing.T) {
	for _, format := range []string{"%d%02d", "%d.%02d"} {
		var cells []string
		for minute := 480; minute < 480+25*7; minute += 7 {
			cells = append(cells, fmt.Sprintf(format, minute/60, minute%60))
		}
		reading{text: lines(cells...), want: slices.Repeat([]float64{7}, 24)}.check(t, (*Column).Gaps)
	}
}
