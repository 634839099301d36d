package input

import (
	"strings"
	"testing"
)

func TestCompactTimestampsAreNeverDurations(t *testing.T) {
	for _, r := range []reading{
		{text: lines("20240408083324", "20240408090354"), want: []float64{0, 30.5}},
		{text: lines("202404082359", "202404090001"), want: []float64{0, 2}},
		{text: lines("202404080833", "202404080899", "202404080901"), fault: `"202404080899" is not a valid timestamp`},
		{text: lines("2.02404E+13", "2.02405E+13"), fault: "is not a valid timestamp"},
		{text: lines("20240408083324123"), fault: "is not a valid timestamp"},
	} {
		r.check(t, (*Column).Times)
		reading{text: r.text, fault: "is a timestamp and not a duration"}.check(t, (*Column).Durations)
		if c, err := Read(strings.NewReader(r.text), "x", minutes); err != nil {
			t.Error(err)
		} else if kind, err := c.Kind(); kind != Timestamps {
			t.Errorf("%q holds %q, %v", r.text, kind, err)
		}
	}
	reading{text: lines("202404080833", "5", "7"), want: []float64{202404080833, 5, 7}}.check(t, (*Column).Durations)
}

func TestTimesBeforeDatesAndNamedOffsets(t *testing.T) {
	for _, pair := range [][2]string{
		{"23:33 2024-04-08", "1:03:00 2024-04-09"},
		{"11:33 p.m., 14/04/2024", "1:03 AM on 15 April 2024"},
		{"2024-04-08 08:33 GMT+1", "2024-04-08 09:03 UTC"},
		{"2024-04-08 08:33:00 UTC+01:00", "2024-04-08 05:33 GMT-3:30"},
		{"2024-04-08T07:33:00Z", "Mon Apr 08 2024 11:03:00 GMT+0200 (Central European Summer Time)"},
	} {
		reading{text: lines(pair[:]...), want: []float64{0, 90}}.check(t, (*Column).Times)
	}
	reading{text: lines("08:33 01/02/2024"), fault: "Options.Dates"}.check(t, (*Column).Times)
}
