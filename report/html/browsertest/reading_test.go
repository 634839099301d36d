package browsertest

import (
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

func TestAnUnnamedEntityTakesNoOthersName(t *testing.T) {
	p := show(t, record(t, 100, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, "desk")
		for i, name := range []string{"", "cat", "dog"} {
			for range i + 1 {
				sim.Spawn(name, func(p *proc.Process) { desk.Use(p, 1) })
			}
		}
	}))
	for _, arrow := range []string{"unnamed: 1", "cat: 2", "dog: 3"} {
		p.want(".count title", arrow)
	}
}

func TestNamesThatLookAlikeKeepTheirOwnCharts(t *testing.T) {
	p := show(t, record(t, 100, func(sim *proc.Sim) {
		for i, name := range []string{"S\xe4ge", "S\xf6ge"} { // Latin-1
			saws := resource.NewStorage(sim, name, 5)
			sim.Spawn("log", func(p *proc.Process) { saws.Use(p, 2+i, 50) })
		}
	}))
	p.showAll(desktop)
	if peaks := eval[[2]int](p, `[...document.querySelectorAll("#resources .plot")].map(box => plots.get(box).data[1][0])`); peaks != [2]int{2, 3} {
		t.Errorf("the charts start at %v, want 2 and 3", peaks)
	}
}

func TestLongNamesStayInTheirBoxes(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		for _, letter := range []string{"W", "🚢"} {
			desk := resource.NewFacility(sim, strings.Repeat(letter, 100))
			sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, 1) })
		}
	}))
	if !eval[bool](p, `[...document.querySelectorAll(".node .title")].every(e => e.getBBox().width < e.previousSibling.getBBox().width - 15 && e.textContent.isWellFormed())`) {
		t.Errorf("of the titles %s, one is too wide or cuts a character", p.text(".node .title"))
	}
	p.want(".node .title", "WW…")
}

func TestEqualValuesAreNotDrawnAsASpread(t *testing.T) {
	p := show(t, record(t, 1000, func(sim *proc.Sim) {
		for i := range 3 {
			sim.Spawn("visitor", func(p *proc.Process) { p.Advance(273) })
			sim.Tally("weight").Add(1001 + float64(i)/2)
		}
	}))
	p.want("#entities .histogram", "All 3 were 273.00.")
	p.want("#statistics .histogram", "All 3 were between 1001.00 and 1002.00.")
}

func TestSmallChangesInALargeLevelShow(t *testing.T) {
	p := show(t, record(t, 100, func(sim *proc.Sim) {
		cash := sim.Level("cash", 1e9)
		sim.At(50, func() { cash.Add(12) })
	}))
	p.showAll(desktop)
	if last := eval[float64](p, `plots.get(document.querySelector("#statistics .plot")).data[3].at(-1)`); last != 1e9+12 {
		t.Errorf("the chart ends at %f, want 1000000012", last)
	}
}

// One of three is on duty until 50, and is busy while a second guest waits.
// A is held all the time, but four fifths of that its part waits for B.
func TestTheBottleneckIsNotTheBlockedMachine(t *testing.T) {
	p := show(t, record(t, 500, func(sim *proc.Sim) {
		a, b := resource.NewFacility(sim, "A fast"), resource.NewFacility(sim, "B slow")
		for range 200 {
			sim.Spawn("part", func(p *proc.Process) {
				a.Seize(p)
				p.Advance(1)
				b.Seize(p)
				a.Release(p)
				p.Advance(5)
				b.Release(p)
			})
		}
	}))
	p.want("#bottleneck .headline", "B slow")
	p.want("#bottleneck", "Waits at A fast lead back to it.")
	p.want("#bottleneck .ranking:last-child", "79.8%") // all but 101 of the 500
}

func TestUseIsShownAgainstTheShift(t *testing.T) {
	p := show(t, record(t, 60, func(sim *proc.Sim) {
		crew := resource.NewStorage(sim, "crew", 3)
		crew.Schedule(100, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 50, Capacity: 3})
		for range 2 {
			sim.Spawn("guest", func(p *proc.Process) { crew.Use(p, 1, 100) })
		}
	}))
	p.typeTime("20")
	p.want(".node .use", "1 of 1 in use")
	if !eval[bool](p, `(track => track.getAttribute("width") === track.nextSibling.getAttribute("width"))(document.querySelector(".node .track"))`) {
		t.Error("the bar of a fully used crew is not full")
	}
	p.want("#bottleneck", "87.5% of its capacity") // 50 + 2×10 of 50 + 3×10
	p.want("#resources .key", "capacity, mean")
}

func TestAWaitThatIsNotOverCounts(t *testing.T) {
	p := show(t, record(t, 100, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, "desk")
		for _, work := range []float64{2, 500, 1} {
			sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, work) })
		}
	}))
	p.want("#waits", "2.00 at most.A wait at desk has lasted 100.00 time units")
}

func TestLongWaitsAreGivenInDaysToo(t *testing.T) {
	p := show(t, record(t, 4320, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, "desk")
		for _, work := range []float64{1500, 5000, 1} {
			sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, work) })
		}
	}, proc.TimeUnit(time.Minute)))
	p.want("#waits", "1500.00 (1d 1h) at most")
	p.want(".waiters", "4320.00 (3d)")
}

func TestWaitsThatNeverEndAreNotNone(t *testing.T) {
	for want, wait := range map[string]func(*proc.Process, *resource.Storage){
		"tools, not over": func(p *proc.Process, tools *resource.Storage) { tools.Use(p, 1, 500) },
		"Not measured":    func(p *proc.Process, _ *resource.Storage) { p.Await(func() bool { return false }) },
	} {
		show(t, record(t, 100, func(sim *proc.Sim) {
			tools := resource.NewStorage(sim, "tools", 1)
			for range 2 {
				sim.Spawn("guest", func(p *proc.Process) { wait(p, tools) })
			}
		})).want("#waits .headline", want)
	}
}

func TestGPSSWaitersAreCountedOnce(t *testing.T) {
	for blocks, want := range map[string]string{
		"QUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 100\nRELEASE Desk": "2 at DESK|Queues, which may count the same ones: 2 in LINE.|Waiting longest (time units)",
		"LINK Yard,FIFO": "3 at YARD",
	} {
		program, err := gpss.Parse("desk.gps", []byte("GENERATE 10\n"+blocks+"\nTERMINATE\n"), gpss.Options{})
		if err != nil {
			t.Fatal(err)
		}
		p := show(t, record(t, 35, func(sim *proc.Sim) {
			if _, err := program.Run(sim, gpss.Settings{Until: 35}); err != nil {
				t.Fatal(err)
			}
		}))
		if got := p.text("#waiting p"); got != want {
			t.Errorf("the card says %q, want %q", got, want)
		}
	}
}

func TestAQueuesItemsAreToldFromThoseWhoWaitForRoom(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		tray := chain.NewQueue[int](sim, "tray", chain.Capacity(1))
		for range 3 {
			sim.Spawn("cook", func(p *proc.Process) { tray.Put(p, 1) })
		}
	}))
	p.want("#waiting .headline", "1 item in tray")
	p.want("#waiting", "2 waiting for room in a queue: cook#2, cook#3.")
}

func TestThoseAtAnUnnamedResourceAreStillWaiting(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, "")
		for range 3 {
			sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, 20) })
		}
	}))
	p.want("#waiting", "2 entities2 in a line that has no name: guest#2, guest#3.")
}

func TestBoundedQueuesAndProcessorsShowTheirCapacity(t *testing.T) {
	p := show(t, record(t, 10, func(sim *proc.Sim) {
		cpu := resource.NewProcessor(sim, "cpu", 4)
		tray, heap := chain.NewQueue[int](sim, "tray", chain.Capacity(3)), chain.NewQueue[int](sim, "heap")
		sim.Spawn("job", func(p *proc.Process) {
			tray.Put(p, 1)
			heap.Put(p, 1)
			cpu.Use(p, 8)
		})
	}))
	p.showAll(desktop)
	const limits = `[...document.querySelectorAll("#resources .plot")].map(box => plots.get(box)).map(c => c.series[4].show ? c.data[4][0] : "none").join(" ")`
	if got := eval[string](p, limits); got != "4 none 3 none" {
		t.Errorf("the capacities of the cores, the jobs, the tray and the heap are %s", got)
	}
	p.want(".node .use", "1 of 4 in use")
	p.want(".node .use", "queue for 3")
}
