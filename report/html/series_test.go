package html_test

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
)

// yard has a part of every sort that is charted.
func yard(sim *proc.Sim) {
	cranes := resource.NewStorage(sim, "cranes", 3, resource.Preemptive(resource.Resume))
	cranes.Breakdowns(random.Exponential(200), random.Exponential(3))
	fuel := resource.NewStock(sim, "fuel", 30)
	balance, delay := sim.Level("balance", -5), sim.Tally("delay")
	sim.Source("ship", random.Every(random.Exponential(1)), func(p *proc.Process) {
		if p.Chance(0.2) {
			p.SetPriority(1)
		}
		fuel.Attach(p, 1)
		balance.Add(p.Draw(random.Normal(0, 1)))
		cranes.Use(p, 1, p.Draw(random.Exponential(2)))
		delay.Add(p.Now() - p.Born() - 2)
	})
	sim.Source("tanker", random.Every(random.Constant(20)), func(*proc.Process) { fuel.Supply(21) })
}

func TestRecordingChangesNoResult(t *testing.T) {
	result := func(record bool) []byte {
		sim := proc.New(proc.Coroutines())
		defer sim.Close()
		var recorder *html.Recorder
		if record {
			recorder = html.Record(sim)
		}
		yard(sim)
		for _, until := range []float64{100, 777.7, 30_000} {
			if err := sim.RunUntil(until); err != nil {
				t.Fatal(err)
			}
			if record {
				recorder.Page(nil)
			}
			if until == 100 {
				sim.ResetStats()
			}
		}
		var out bytes.Buffer
		if err := report.Of(sim).WriteJSON(&out); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	if plain, recorded := result(false), result(true); !bytes.Equal(plain, recorded) {
		t.Errorf("the report, with its fingerprint, is\n%s\nbut when recorded\n%s", plain, recorded)
	}
}

func TestThinnedSeriesKeepTheMeansAndExtremesOfTheReport(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim)
		yard(sim)
		const warmup, end = 1024, 30 * 1024 // both at edges of buckets
		if err := sim.RunUntil(warmup); err != nil {
			t.Fatal(err)
		}
		sim.ResetStats()
		page := recorder.Page(sim.RunUntil(end))
		c := read(t, page)
		first := int(warmup / c.Run.Width)
		for _, s := range []struct{ kind, name, role, mean, low, high string }{
			{"storage", "cranes", "busy", "mean_busy", "", ""},
			{"storage", "cranes", "waiting", "mean_queue", "", "max_queue"},
			{"stock", "fuel", "level", "mean_level", "", ""},
			{"entity", "ship", "busy", "mean_present", "", ""},
			{"level", "balance", "level", "mean", "min", "max"},
			{"tally", "delay", "observed", "mean", "min", "max"},
		} {
			got := c.series(t, s.name, s.role)
			if len(got.Mean) < 256 || len(got.Mean) > 512 {
				t.Fatalf("%s has %d buckets", s.name, len(got.Mean))
			}
			var sum, weights float64
			for i := first; i < len(got.Mean); i++ {
				weight := 1.0
				if got.Counts != nil {
					weight = got.Counts[i]
				}
				sum, weights = sum+weight*got.Mean[i], weights+weight
			}
			check := func(figure string, got, tolerance float64) {
				if want, _ := page.Report.Number(s.kind, s.name, figure); !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
					t.Errorf("%s.%s is %v in the chart and %v in the report", s.name, figure, got, want)
				}
			}
			if check(s.mean, sum/weights, 1e-4); s.high != "" {
				check(s.high, slices.Max(got.High[first:]), 1e-6)
			}
			if s.low != "" {
				check(s.low, slices.Min(got.Low[first:]), 1e-6)
			}
		}
	})
}

func TestABriefPeakStaysInItsPlace(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	berths := resource.NewStorage(sim, "berths", 9)
	sim.Spawn("boat", func(p *proc.Process) { berths.Use(p, 2, 1e9) })
	sim.Spawn("fleet", func(p *proc.Process) { berths.Use(p, 7, 0.001) }, proc.StartAt(1000.5))
	sim.Spawn("late", func(p *proc.Process) { berths.Use(p, 5, 0.001) }, proc.StartAt(700_000))
	c := read(t, recorder.Page(sim.RunUntil(1e6)))
	busy := c.series(t, "berths", "busy")
	for i, high := range busy.High {
		want := map[int]float64{0: 7, int(700_000 / c.Run.Width): 5}[i] + 2
		if high != want || busy.Mean[i] != 2 {
			t.Fatalf("bucket %d has mean %v and peak %v, want 2 and %v", i, busy.Mean[i], high, want)
		}
	}
	if capacity := c.series(t, "berths", "capacity").Mean; len(capacity) != 489 || slices.Min(capacity) != 9 || slices.Max(capacity) != 9 {
		t.Errorf("the capacity is %v, want 9 in ceil(1e6/2048) buckets", capacity)
	}
}

func TestMemoryAndPageStopGrowing(t *testing.T) {
	sim := proc.New(proc.Coroutines())
	defer sim.Close()
	recorder := html.Record(sim)
	workloads[1].build(sim, 0)
	heapAt := func(until float64) int {
		if err := sim.RunUntil(until); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	if early, late := heapAt(30_000), heapAt(300_000); late > early+200_000 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	if c := read(t, recorder.Page(nil)); c.size > 1.5e6 || !c.Run.Window.Full {
		t.Errorf("the page has %d bytes, and the window %+v", c.size, c.Run.Window)
	}
}

func TestHistogramCountsAreExact(t *testing.T) {
	for name, distribution := range map[string]random.Distribution{
		"skewed": random.Exponential(3), "signed": random.Normal(0, 1e6), "narrow": random.Normal(1e9, 1),
		"whole": random.DiscreteUniform(0, 12), "constant": random.Constant(8), "zero": random.Constant(0), "huge": random.Uniform(-1e150, 1e150),
	} {
		sim := proc.New()
		recorder := html.Record(sim)
		values := make([]float64, 2000)
		for i := range values {
			values[i] = distribution.Sample(sim.Stream(name))
			sim.Tally(name).Add(values[i])
		}
		h := read(t, recorder.Page(nil)).station(t, name).Histogram
		want := make([]int, len(h.Counts))
		for _, x := range values {
			want[slices.IndexFunc(h.Edges, func(edge float64) bool { return edge > x })-1]++
		}
		if !slices.Equal(h.Counts, want) || len(want) > 42 {
			t.Errorf("%s: between %v the counts are %v, want %v", name, h.Edges, h.Counts, want)
		}
		sim.Close()
	}
}

func TestALevelsHistogramIsByTime(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	level := sim.Level("crew", 1000)
	sim.At(10, func() { level.Set(3); sim.ResetStats() })
	sim.At(16, func() { level.Set(500); level.Set(-1) })
	sim.At(17, func() { level.Set(0) })
	h := read(t, recorder.Page(sim.RunUntil(20))).station(t, "crew").Histogram
	if got := fmt.Sprint(h.Edges, h.Shares, h.Quantiles); got != "[-1.5 -0.5 0.5 1.5 2.5 3.5] [10 30 0 0 60] [{median 3} {p95 3} {p99 3}]" {
		t.Errorf("edges, shares and quantiles are %s", got)
	}
}

func TestALevelsBinsWidenWithoutLoss(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	var heights []float64
	sim.Spawn("walker", func(p *proc.Process) {
		for level := sim.Level("height", 0); len(heights) < 5000; p.Advance(1) {
			level.Add(p.Draw(random.Normal(0, 0.01*float64(len(heights)+1))))
			heights = append(heights, level.Value())
		}
	})
	h := read(t, recorder.Page(sim.Run())).station(t, "height").Histogram
	want := make([]float64, len(h.Shares))
	for _, x := range heights {
		want[slices.IndexFunc(h.Edges, func(edge float64) bool { return edge > x })-1] += 100.0 / 5000
	}
	if len(want) < 16 || !slices.EqualFunc(h.Shares, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
		t.Errorf("the shares are %v, want %v", h.Shares, want)
	}
}

func TestAClockThatGoesBackStartsThePageAfresh(t *testing.T) {
	const model = "GENERATE 10\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 4\nRELEASE Desk\nTERMINATE 1\n"
	for _, commands := range []string{"START 3", "START 50\nCLEAR\nSTART 3", "START 3\nCLEAR", "START 3\nRESET"} {
		program, err := gpss.Parse("desk.gps", []byte(model+commands+"\n"), gpss.Options{})
		if err != nil {
			t.Fatal(err)
		}
		sim := proc.New()
		recorder := html.Record(sim)
		_, err = program.Run(sim, gpss.Settings{})
		sim.Close()
		c := read(t, recorder.Page(err))
		area := 0.0
		for _, mean := range c.series(t, "DESK", "busy").Mean {
			area += mean * c.Run.Width
		}
		if c.Error != "" || area != 12 || c.Run.Window.To != 34 || len(c.Run.Timeline.Lanes) != 3 {
			t.Errorf("%s: the desk is busy for %v of %v, with %d lanes, want 12 of 34 with 3; error %q",
				strings.Fields(commands), area, c.Run.Window.To, len(c.Run.Timeline.Lanes), c.Error)
		}
	}
}
