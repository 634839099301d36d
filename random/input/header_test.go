package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestColumnsAreFoundWithOrWithoutAHeader(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"51.16\n94.5\n", "", "[51.16 94.5]"},
		{"Service times\n\nwait\n51,16\n94,5\n", "", "[51.16 94.5]"},
		{",wait\n,51.16\n,94.5\n", "", "[51.16 94.5]"},
		{"a,51.16\nb,94.5\n", "2", "[51.16 94.5]"},
		{"2016-10-30,51.16\n2016-10-30,94.5\n", "2", "[51.16 94.5]"},
		{"2;51,16\n3;94,5\n", "2", "[51.16 94.5]"},
		{"id,wait\n2,51.16\n3,94.5\n", "2", "[51.16 94.5]"},
		{"id,2024\n1,51.16\n2,94.5\n", "2024", "[51.16 94.5]"},
		{"Exported,2024-03-14\nname,wait\na,51.16\nb,94.5\n", "wait", "[51.16 94.5]"},
		{"id,Wait_Time\n1,51.16\n2,94.5\n", "wait time", "[51.16 94.5]"},
		{"id,Wait (s)\n1,30\n2,90\n", "wait", "[0.5 1.5]"},
		{"id,wait\n,[h]\n1,1\n2,1.5\n", "wait", "[60 90]"},
		{"id,Talk (mm:ss)\n1,0:30\n2,1:30\n", "talk", "[0.5 1.5]"},
		{"id,Talk (min.sec)\n1,3.30\n2,1.45\n", "talk", "the heading says m:ss"},
		{"id,Stay (h:mm)\n1,3.30\n2,1.45\n", "stay", "the heading says h:mm"},
		{"name,wait\na,51.16\nb,94.5\n", "", "[51.16 94.5]"},
		{"2024-03-14\nServer 1\n51.16\n94.5\n", "server 1", "[51.16 94.5]"},
		{"wait\nsoon\n51.16\n94.5\n", "wait", `"soon" is not`},
		{"wait\nabout 5\n51.16\n94.5\n", "", `"about 5" is not`},
		{"wait\nn/a\n51.16\n94.5\n", "", "the value is missing"},
		{"name,2023,2024\na,1,51.16\nb,2,94.5\n", "2024", "[51.16 94.5]"},
		{"id,wait\n-,s\n1,30\n2,90\n", "wait", "[0.5 1.5]"},
		{"sep=;\n1;2;51.16\n2;3;94.5\n", "3", "[51.16 94.5]"},
		{"desk,wait\n---,51.16\na,94.5\n", "wait", "[51.16 94.5]"},
		{"1,2,about 5\n2,3,94.5\n3,4,51.16\n", "3", `"about 5" is not`},
		{"51,16\n94,5\n", "", "either one number or two columns"},
		{"id,wait\n1,51.16\n", "", "there are several columns"},
		{"1,51.16\n", "3", "there is no header"},
		{"n/a\n51.16\n94.5\n", "", "line 1, column \"1\": the value is missing"},
		{"51.16\n3\nsoon\n94.5\n", "", `line 3, column "1": "soon" is not`},
	} {
		var values []float64
		column, err := Read(strings.NewReader(c.text), c.name, minutes)
		if err == nil {
			values, err = column.Durations()
		}
		if got := fmt.Sprint(values, err); !strings.Contains(got, c.want) {
			t.Errorf("%q, column %q gives %s; want %s", c.text, c.name, got, c.want)
		}
	}
}

func TestUnitsInHeadings(t *testing.T) {
	for want, names := range map[time.Duration][]string{
		time.Millisecond: {"latency_ms"},
		time.Second:      {"Service (s)", "seconds", "Serv_time_sec", "inter.arr.sec", "HandleTimeSeconds", "t/s", "Cycle time (sec/part)", "Dauer [Sek.]", "Speed of answer in seconds"},
		time.Minute:      {"Wait [min]", "Repair time (min/day)", "minutes_waited", "duration_minute", "Time (in mins)"},
		time.Hour:        {"hours worked", "repair_h", "Stay (hrs)"},
		0:                {"Day", "Hour of day", "hour", "Machine H", "calls per hour", "arrivals/min", "Calls in 15 minutes", "min wait", "Second visit", "Speed (m/s)"},
	} {
		for _, name := range names {
			if got := splitHeading(name).unit(); got != want {
				t.Errorf("%q gives %v, want %v", name, got, want)
			}
		}
	}
}

func TestKinds(t *testing.T) {
	for text, want := range map[string]string{
		"Date,Entry Time\n2024-03-06,10:08:39\n2024-03-04,9:36:56":     "timestamps",
		"Date,Checkin\n2024-03-06,1008\n2024-03-04,936":                "timestamps",
		"Date,Talk\n2024-03-06,0:08:39\n2024-03-04,0:02:56":            "durations",
		"Date,Length of stay\n2024-03-06,10:08:39\n2024-03-04,9:36:56": "durations",
		"Date,x\n2024-03-06,10:08:39\n2024-03-04,9:36:56":              "Options.As",
		"id,arrived\n1,45365.4\n2,45365.5":                             "Options.Dates to serial, or else Options.As",
		"id,calls per hour\n1,5\n2,7":                                  "counts",
		"id,x\n1,3 min 30 sec\n2,1 min 5 sec":                          "durations",
		"id,x\n1,2 days 03:00:00\n2,0 days 01:00:00":                   "durations",
		"id,Call (hhmm)\n1,930\n2,1015":                                "could be times of day",
		"id,service\n1,5\n2,7":                                         "durations",
		"id,x\n1,5\n2,7":                                               "whole numbers",
	} {
		c, err := Read(strings.NewReader(text), "2", minutes)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(c.Kind()); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

// One group settles the order of day and month for the other, and both count from the earliest.
func TestGroupsShareSpellingsAndTimeZero(t *testing.T) {
	text := "desk,x\nA,13/01/2024\nb,01/02/2024\na ,14/01/2024\nTotal,\n"
	c, err := Read(strings.NewReader(text), "x", Options{Unit: 24 * time.Hour, By: "desk"})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, group := range c.Groups() {
		times, err := group.Times()
		got = append(got, fmt.Sprint(group.Name(), times, err))
	}
	if want := []string{"A[0 1] <nil>", "b[19] <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
