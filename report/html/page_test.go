package html_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestPageAfterCloseNamesWhoWaitedLongest(t *testing.T) {
	for _, ending := range []string{"horizon", "panic"} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			recorder := html.Record(sim)
			door := resource.NewFacility(sim, "door")
			for i := range 8 {
				sim.Spawn("guest", func(p *proc.Process) { door.Use(p, 100) }, proc.StartAt(float64(i)), proc.Priority(i))
			}
			if ending == "panic" {
				sim.Spawn("saboteur", func(*proc.Process) { panic("boom") }, proc.StartAt(10))
			}
			err := sim.RunUntil(10)
			sim.Close()
			c := read(t, recorder.Page(err))
			const want = "[{guest#2 door 9.00} {guest#3 door 8.00} {guest#4 door 7.00} {guest#5 door 6.00} {guest#6 door 5.00}]"
			if got := fmt.Sprint(c.Run.Waiters); got != want || strings.Contains(c.Error, "boom") != (ending == "panic") {
				t.Errorf("%s: the waiters are %s and the error is %q", ending, got, c.Error)
			}
		})
	}
}

func TestRecordAfterTheModelIsBuilt(t *testing.T) {
	page := func(early bool) content {
		sim := proc.New()
		defer sim.Close()
		if !early {
			yard(sim)
		}
		recorder := html.Record(sim)
		if early {
			yard(sim)
		}
		return read(t, recorder.Page(sim.RunUntil(100)))
	}
	if early, late := fmt.Sprint(page(true)), fmt.Sprint(page(false)); early != late {
		t.Errorf("the page is\n%s\nif Record comes first, and else\n%s", early, late)
	}
}

func TestRecordAfterCloseGivesTheFiguresAlone(t *testing.T) {
	sim := proc.New()
	yard(sim)
	err := sim.RunUntil(100)
	sim.Close()
	page := html.Record(sim).Page(err)
	if entries, _ := page.Report.Number("storage", "cranes", "entries"); entries == 0 || len(read(t, page).Run.Stations) != 0 {
		t.Errorf("the page has charts, or no figures: %v entries", entries)
	}
}

func TestASecondRecorderIsMisuse(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	html.Record(sim)
	html.Record(sim)
	simtest.WantError(t, sim.Run(), proc.ErrMisuse, "recorded already")
}

func TestAVeryLargeModelIsDrawnInPart(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	for i := range 2500 {
		desk := resource.NewFacility(sim, "desk")
		sim.Spawn(fmt.Sprint("clerk ", i), func(p *proc.Process) { desk.Use(p, float64(i)) })
	}
	if c := read(t, recorder.Page(sim.Run())); len(c.Run.Stations) != 2100 || c.Run.Skipped != 2900 {
		t.Errorf("%d components are drawn and %d skipped, want 2000 desks and 100 clerks of 5000", len(c.Run.Stations), c.Run.Skipped)
	}
}

func TestAPageOfALargeRunAndStudyStaysUnder3MB(t *testing.T) {
	sim := proc.New(proc.Coroutines())
	defer sim.Close()
	recorder := html.Record(sim)
	workloads[3].build(sim, 0)
	page := recorder.Page(sim.RunUntil(5000))
	page.Study = &html.Study{Scenarios: make([]html.Scenario, 200)}
	m := html.Measure{Estimates: make([]stats.Interval, 200)}
	for i := range 200 * 200 {
		m.Differences = append(m.Differences, html.Difference{Scenario: i % 200, Against: i / 200, Verdict: "too close to tell", Interval: stats.Interval{Mean: 1.234, HalfWidth: 5.678}})
	}
	page.Study.Measures = []html.Measure{m}
	if size := read(t, page).size; size > 3e6 || size < 1.5e6 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestAFailedWriteLeavesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	one := []html.Scenario{{Name: "a"}}
	for want, page := range map[string]*html.Page{
		"neither a run nor a study":    {},
		`"cost" has 0 estimates for 1`: {Study: &html.Study{Scenarios: one, Measures: []html.Measure{{Label: "cost"}}}},
		"compares scenarios 0 and 3": {Study: &html.Study{Scenarios: one, Measures: []html.Measure{
			{Estimates: make([]stats.Interval, 1), Differences: []html.Difference{{Against: 3}}},
		}}},
	} {
		err := page.WriteFile(path)
		if text, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) || string(text) != "old" {
			t.Errorf("the error is %v, want %q; the file has %d bytes", err, want, len(text))
		}
	}
}

func TestAWritersErrorIsReturned(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := (&html.Page{Study: new(html.Study)}).WriteHTML(writer); err == nil {
		t.Error("writing to a closed pipe succeeded")
	}
}
