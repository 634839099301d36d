package browsertest

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func record(t testing.TB, until float64, build func(*proc.Sim), opts ...proc.Option) *html.Page {
	needBrowser(t)
	sim := proc.New(append(opts, proc.Coroutines())...)
	defer sim.Close()
	recorder := html.Record(sim)
	build(sim)
	return recorder.Page(sim.RunUntil(until))
}

func write(t testing.TB, page *html.Page) (path string, size int64) {
	path = filepath.Join(t.TempDir(), "page.html")
	if err := page.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, info.Size()
}

func show(t *testing.T, page *html.Page) tab {
	path, size := write(t, page)
	if size > 3e6 {
		t.Errorf("the page has %d bytes", size)
	}
	return open(t, path, desktop)
}

// rush has five guests come at time 10 and take 20 each, so the line is 4 long
// until 30, 3 until 50, and empty from 90.
func rush(sim *proc.Sim) {
	counter := resource.NewFacility(sim, "counter")
	for range 5 {
		sim.Spawn("guest", func(p *proc.Process) { counter.Use(p, 20) }, proc.StartAt(10))
	}
}

func TestSliderShowsTheLineFillAndDrain(t *testing.T) {
	p := show(t, record(t, 200, rush))
	for _, at := range []struct {
		time         float64
		use, waiting int
	}{{2, 0, 0}, {20, 1, 4}, {60, 1, 2}, {100, 1, 0}, {160, 0, 0}} {
		p.do(chromedp.MouseClickXY(p.point("#slider", 0.005+at.time/200)))
		p.scrollTo("#flow")
		p.want(".node .use", fmt.Sprint(at.use, " of 1 in use"))
		p.want(".node .line", fmt.Sprint(at.waiting, " waiting"))
		if dots := p.count(`.node circle[fill*=orange]`); dots != at.waiting {
			t.Errorf("%d dots at time %s, want %d", dots, p.clock(), at.waiting)
		}
	}
	if arrows := p.text(".count text"); arrows != "5|5" {
		t.Errorf("the arrows count %s, want 5 in and 5 out", arrows)
	}
	p.want("#bottleneck .headline", "None") // five guests, and idle for half the run
	p.want("#bottleneck", "The busiest resource is counter")
	p.want("#waits", "40.00 time units on average, and 80.00 at most")

	before := eval[float64](p, `document.querySelector("#slider").valueAsNumber`)
	p.click("#play")
	p.want("#play", "Pause")
	if after := eval[float64](p, `document.querySelector("#slider").valueAsNumber`); after == before {
		t.Errorf("playing left the slider at %v", after)
	}
}

func TestMarkupInNamesStaysText(t *testing.T) {
	const name = `</script><b id=x>"'&<!--`
	page := record(t, 10, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, name)
		for range 3 {
			sim.Spawn(name, func(p *proc.Process) {
				sim.Tally(name).Add(1)
				desk.Use(p, 7)
			})
		}
		sim.At(9, func() { sim.Fail(errors.New(name)) })
	}, proc.Model("</title>"+name, name))
	page.Command, page.Source = name, []html.File{{Name: name, Text: name}}
	page.Study = &html.Study{
		Findings: []string{name}, Recorded: name, Command: name,
		Scenarios: []html.Scenario{{Name: name, Settings: map[string]string{name: "1"}}, {Name: name, Settings: map[string]string{name: "2"}}},
		Measures:  []html.Measure{{Label: name, Estimates: []stats.Interval{{Mean: 1}, {Mean: math.NaN(), HalfWidth: math.NaN()}}}},
	}
	p := show(t, page)
	p.showAll(desktop)
	for _, selector := range []string{"title", "h1", ".answer", ".forest", ".command", "#fault", "#bottleneck", ".waiters", ".node title", ".source", "#resources h3", "#statistics h3", "#figures tbody th"} {
		p.want(selector, name)
	}
	if p.count("#x") != 0 {
		t.Error("a name became an element")
	}
}

func TestEmptyRuns(t *testing.T) {
	p := show(t, record(t, 0, func(*proc.Sim) {}))
	p.want("#empty", "nothing to draw")
	p.want("#summary .facts", "seed 1")

	for _, until := range []float64{0, 100} {
		p := show(t, record(t, until, func(sim *proc.Sim) {
			resource.NewStorage(sim, "beds", 3)
			chain.NewQueue[int](sim, "post")
			sim.Tally("unused")
			sim.Histogram("sizes", 1, 2)
			sim.Level("flat", -4)
		}))
		p.showAll(desktop)
		p.want("#bottleneck .headline", "None")
		p.want("#resources h3", "beds")
		p.want("#figures", "unused")
	}
	show(t, &html.Page{Study: new(html.Study)}).want("header", "0 scenarios")
}

func TestDeadlockComesFirst(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		forks := []*resource.Facility{resource.NewFacility(sim, "left"), resource.NewFacility(sim, "right")}
		for i := range forks {
			sim.Spawn("diner", func(p *proc.Process) {
				forks[i].Seize(p)
				p.Advance(1)
				forks[1-i].Seize(p)
			})
		}
	}))
	p.want("main > section:first-child > #fault", `waits for "right", held by diner#2`)
	p.want(".waiters", "diner#1right9.00")
}

func TestThoseWhoAwaitAConditionAreStillWaiting(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		sim.Spawn("hopeful", func(p *proc.Process) { p.Await(func() bool { return false }) })
		sim.Spawn("worker", func(p *proc.Process) { p.Advance(20) })
		sim.Spawn("sleeper", func(p *proc.Process) { p.Select(proc.Timeout(20)) })
		sim.Spawn("latecomer", func(*proc.Process) {}, proc.StartAt(20))
	}))
	p.want("#waiting .headline", "1 entity")
	p.want("#waiting", ": hopeful#1.")
}

func TestOtherComponentsHaveCharts(t *testing.T) {
	p := show(t, record(t, 500, func(sim *proc.Sim) {
		staff, cpu := resource.NewTeam(sim, "staff"), resource.NewProcessor(sim, "cpu", 2)
		staff.Add("first", "sales")
		staff.Add("second", "sales", "repairs")
		gate, post := resource.NewGate(sim, "gate"), chain.NewQueue[int](sim, "post", chain.Capacity(3))
		yard, bell := chain.NewUserChain(sim, "yard"), chain.NewSignal[int](sim, "bell")
		work := random.Exponential(1)
		gate.Close()
		sim.Source("caller", random.Every(work), func(p *proc.Process) {
			gate.Pass(p)
			staff.For("sales").Use(p, p.Draw(work))
			cpu.Use(p, p.Draw(work))
			post.Put(p, 1)
			yard.Link(p)
			bell.Listen(p)
		})
		sim.Spawn("porter", func(p *proc.Process) {
			for {
				gate.Admit(2)
				yard.Unlink(2)
				p.Advance(0.7)
				bell.Broadcast(1)
				post.GetWithin(p, 0.2)
			}
		})
	}))
	p.showAll(desktop)
	for _, name := range []string{"staff/first member", "staff/sales skill", "cpu processor", "gate gate", "post queue", "yard", "bell signal"} {
		p.want("#resources .station:has(canvas) h3", name)
	}
	if boxes := p.text(".node .title"); boxes != "cpu|staff/sales|gate|post|yard|bell" {
		t.Errorf("the diagram has the boxes %s", boxes)
	}
	p.save("components")
}

func TestFiveHundredResources(t *testing.T) {
	p := show(t, record(t, 20_000, func(sim *proc.Sim) {
		desks := make([]*resource.Facility, 500)
		for i := range desks {
			desks[i] = resource.NewFacility(sim, fmt.Sprint("desk ", i))
		}
		sim.Source("client", random.Every(random.Exponential(0.5)), func(p *proc.Process) {
			for range 3 {
				i, mean := int(p.Draw(random.DiscreteUniform(0, 499))), 30.0
				if i == 321 {
					mean = 100
				}
				desks[i].Use(p, p.Draw(random.Exponential(mean)))
			}
		})
	}))
	p.want("#bottleneck .headline", "desk 321")
	p.want("#resources .station:first-child h3", "desk 321")
	p.want("#timeline .part", "Only a part of the run")
	p.scrollTo("#flow")
	p.want("#flow .node", "desk 321")
	p.want("#flow", "too many places")
	if cards, rows := p.count("#resources .station"), p.count("[data-kind=facility] tbody tr"); cards != 12 || rows != 500 {
		t.Errorf("%d cards and %d rows, want 12 and 500", cards, rows)
	}
	if *shots != "" {
		p.showAll(desktop)
		p.save("large")
	}
	p.do(chromedp.SendKeys(chromedp.CSS("#resources input"), "desk 499"))
	if found := p.text("#resources h3"); found != "desk 499 facility" {
		t.Errorf("the search found %q", found)
	}
}

// BenchmarkLongRun records 100 million events, and times the opening of the page
// from a blank tab to its first full painting.
func BenchmarkLongRun(b *testing.B) {
	const customers = 100e6 / 4 // each arrives, and ends its work at three places
	path, size := write(b, record(b, customers, func(sim *proc.Sim) {
		desk, rooms, till := resource.NewFacility(sim, "desk"), resource.NewStorage(sim, "rooms", 5), resource.NewFacility(sim, "till")
		visit, work := sim.Tally("visit"), random.Exponential(1)
		sim.Source("customer", random.Every(work), func(p *proc.Process) {
			desk.Use(p, 0.8*p.Draw(work))
			rooms.Use(p, 1, 4.5*p.Draw(work))
			till.Use(p, 0.5*p.Draw(work))
			visit.Add(p.Now() - p.Born())
		})
	}))
	var slowest time.Duration
	for b.Loop() {
		start := time.Now()
		p := open(b, path, desktop)
		slowest = max(slowest, time.Since(start))
		p.want("#timeline .part", "Only a part of the run")
	}
	b.ReportMetric(float64(size), "bytes")
	b.ReportMetric(slowest.Seconds(), "s-slowest")
}
