package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestTextQuotesControlsAndAlignsWideNames(t *testing.T) {
	wantText(t, written(t, awkward().WriteText), `
=shop: time 0.5 to 10, in minutes, seed 18446744073709551615, replication 2
"n=\a"
Longest wait: -窓口, 0.333 minutes on average

                     mean
desk                 wait
------------------  -----
"a,\"b\"\n\x1b[2J"      -
-窓口               0.333

-窓口    count  share  cumulative
-------  -----  -----  ----------
up to 1      3  75.0%       75.0%
above 1      1  25.0%      100.0%
`)
}

func TestUnusedResourceHasDashesForItsMeans(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	resource.NewFacility(sim, "idle")
	sim.Counter("own")
	wantText(t, written(t, report.Of(sim).WriteText), `
Run: time 0 to 0, seed 1

counter  count
-------  -----
own          0

                                mean   mean
facility  utilization  entries  wait  queue
--------  -----------  -------  ----  -----
idle                -        0     -      -
`)
}

func TestStarvationIsInTheHeadline(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	door := resource.NewFacility(sim, "door", resource.LIFO())
	for _, at := range []float64{0, 1, 2} {
		sim.Spawn("resident", func(p *proc.Process) { door.Use(p, 10) }, proc.StartAt(at))
	}
	if err := sim.RunUntil(15); err != nil {
		t.Fatal(err)
	}
	headline, _, _ := strings.Cut(written(t, report.Of(sim).WriteText), "\n\n")
	wantText(t, headline, `
Run: time 0 to 15, seed 1
Bottleneck: door, working 100.0% of the time.
Busiest: door, in use 100.0% of the time
Longest wait: door, 4.00 on average
Still waiting: door, the oldest for 14.00`)
}

func TestWideTablesFoldAndLoseNothing(t *testing.T) {
	width := func(s string) int { return len(strings.ReplaceAll(s, "窓", "xx")) }
	for _, name := range []string{"short", strings.Repeat("窓", 40), strings.Repeat("x", 200)} {
		rec := stats.Record{Kind: "plant", Name: name}
		for i := range 30 {
			rec.Values = append(rec.Values, stats.Value{Name: fmt.Sprint("figure_", i), Number: float64(1000 + i)})
		}
		got := written(t, (&report.Report{Records: []stats.Record{rec, {Kind: "bare", Name: "no figures"}}}).WriteText)
		for i := range 30 {
			if n := strings.Count(got, fmt.Sprintf(" %d.00", 1000+i)); n != 1 {
				t.Errorf("figure %d is shown %d times in\n%s", i, n, got)
			}
		}
		for line := range strings.SplitSeq(got, "\n") {
			if width(line) > max(110, width(name+"  1000.00")) {
				t.Errorf("too wide: %s", line)
			}
		}
	}
}
