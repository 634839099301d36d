package input

import (
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/random"
)

func TestNumbers(t *testing.T) {
	for _, r := range []reading{
		{text: lines("1.234", "987"), fault: `line 2, column "x": "1.234" has either a decimal mark or a thousands separator; set Options.Decimal`},
		{text: "id;x\na;1,234\n", fault: "Options.Decimal"},
		{text: "id,x\na,\"1,234\"\n", fault: "Options.Decimal"},
		{text: "id,x\na,1.234\nb,987\n", fault: "Options.Decimal"},
		{text: "id,x\na,1.234\nb,2.500\n", want: []float64{1.234, 2.5}},
		{text: lines("1.234"), options: Options{Decimal: Point}, want: []float64{1.234}},
		{text: lines("1.234"), options: Options{Decimal: Comma}, want: []float64{1234}},
		{text: lines("1.234", "0.500"), want: []float64{1.234, 0.5}},
		{text: lines("1.234", "2,5"), want: []float64{1234, 2.5}},
		{text: lines("1,234", "1,234,567", "1,23,456", "-.5"), want: []float64{1234, 1234567, 123456, -0.5}},
		{text: lines("1.5", "2,5"), fault: `line 3, column "x": "2,5" does not have a decimal point, as line 2 has`},
		{text: lines("1.5"), options: Options{Decimal: Comma}, fault: "not a number with a decimal comma"},
	} {
		r.check(t, (*Column).Numbers)
	}
	for _, bad := range []string{"inf", "0x10", "1_000", "1e999", "1 2", "1.2.3", "12%", "1,2,3", "<5"} {
		reading{text: lines("1", bad), fault: "line 3"}.check(t, (*Column).Numbers)
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]float64{
		"0:12:30": 12.5, "26:00:00": 1560, "0:00:01.5": 0.025, "0:00:01,5": 0.025, "1h30m": 90, "1.500s": 0.025, "600µs": 1e-5,
		"12 min": 12, "1 Hour 5 mins": 65, "1,5 h": 90, "2 days 01:00:00": 2940, "1 day, 0:01:00": 1441,
		"3.5 mins.": 3.5, "1 hr. 5 min.": 65, "PT3M30S": 3.5, "P1DT2H": 1560, "PT1.5S": 0.025,
	} {
		reading{text: lines(text, "0"), want: []float64{want, 0}}.check(t, (*Column).Durations)
	}
	for _, r := range []reading{
		{text: lines("12:30"), fault: "Options.Clock"},
		{text: lines("12:30"), options: Options{Clock: HoursMinutes}, want: []float64{750}},
		{text: lines("12:30", "1:00:00"), options: Options{Clock: MinutesSeconds}, want: []float64{12.5, 60}},
		{text: lines("90s", "2"), fault: `line 3, column "x": "2" has no unit`},
		{text: lines("90s", "2"), options: Options{NumbersIn: time.Hour}, want: []float64{1.5, 120}},
		{text: lines("1,500 s"), fault: "Options.Decimal"},
		{text: lines("1", "-2"), fault: `"-2" is negative`},
		{text: lines("-0:01:00"), fault: "is negative"},
		{text: lines("0:61:00"), fault: "not a number or a duration"},
		{text: lines("5 parsecs"), fault: "not a number or a duration"},
		{text: lines("1m", "P1M"), fault: "not a number or a duration"},
		{text: lines("999999 days"), fault: "292 years"},
	} {
		r.check(t, (*Column).Durations)
	}
}

func TestConversionNeedsTheModelsUnit(t *testing.T) {
	for _, text := range []string{"90s", "2024-03-14", "8:00 AM"} {
		c, err := Read(strings.NewReader(lines(text)), "x", Options{})
		if err == nil {
			_, err = c.Times()
		}
		if err == nil || !strings.Contains(err.Error(), "Options.Unit") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestEmpiricalDrawsTheDurations(t *testing.T) {
	c, err := Read(strings.NewReader(lines("30s", "2m")), "x", minutes)
	if err != nil {
		t.Fatal(err)
	}
	d, err := c.Empirical()
	if err != nil {
		t.Fatal(err)
	}
	var s random.Stream
	seen := map[float64]int{}
	for range 100 {
		seen[d.Sample(&s)]++
	}
	if len(seen) != 2 || seen[0.5] < 30 || seen[2] < 30 {
		t.Errorf("drew %v", seen)
	}
}

func TestCompactTimestampsAreNoNumbers(t *testing.T) {
	for _, read := range []func(*Column) ([]float64, error){(*Column).Numbers, (*Column).Durations} {
		for _, r := range []reading{
			{text: lines("20240131", "20240202"), fault: "is a timestamp"},
			{text: lines("20240131.0", "20240202.0"), fault: "is a timestamp"},
			{text: lines("202401310830", "202402021715"), fault: "is a timestamp"},
			{text: lines("20240131", "20240202"), options: Options{As: Counts}, want: []float64{20240131, 20240202}},
			{text: lines("20000000", "20240131", "19875544"), want: []float64{20000000, 20240131, 19875544}},
		} {
			r.check(t, read)
		}
	}
	reading{text: lines("20240131", "20240202"), want: []float64{0, 2 * 1440}}.check(t, (*Column).Times)
}
