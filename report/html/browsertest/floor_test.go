package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// plant has a part set up a saw until 2, wait for a van until 13, go 60 east and 40 north at a
// speed of 10, and ride a belt 60 west. The van starts at the far end. A tank fills in 50.
func plant(sim *proc.Sim) {
	floor := move.NewLayout(sim)
	shop, corner, dock, store := floor.Place("shop", 0, 0), floor.Place("corner", 60, 0), floor.Place("dock", 60, 40), floor.Place("store", 0, 40)
	floor.Path(shop, corner)
	floor.Path(corner, dock)
	vans, belt := move.NewFleet(floor, "van", 1, 10, dock), move.NewConveyor(sim, "belt", 60, 6, 1, move.Between(dock, store))
	saw, oil := resource.NewFacility(sim, "saw"), resource.NewTank(sim, "oil", 100, 0)
	shop.Put(saw, oil)
	oil.AddRate(2)
	sim.Spawn("part", func(p *proc.Process) {
		saw.Seize(p)
		saw.SetUp(p, "oak", 2)
		p.Advance(1)
		vans.Board(p, shop)
		saw.Release(p)
		vans.Carry(p, shop, dock)
		belt.Ride(p)
	})
	sim.At(40, saw.Break)
}

func TestTheFloorAgreesWithTheTrace(t *testing.T) {
	var trace bytes.Buffer
	p := show(t, record(t, 60, plant, proc.TraceTo(&trace)))
	boarded := math.NaN()
	for line := range bytes.Lines(trace.Bytes()) {
		var event struct {
			T                float64
			Action, Resource string
		}
		if json.Unmarshal(line, &event) == nil && event.Action == "release" && event.Resource == "saw" {
			boarded = event.T
		}
	}
	if boarded != 13 {
		t.Fatalf("by the trace, the part boards at %v:\n%s", boarded, &trace)
	}
	p.click("#floor [aria-expanded]")
	for at, rows := range map[float64][]string{
		1: {"saw 0 0 setup", "van 1 60 40 standing, empty"}, 2.5: {"saw 0 0 working"},
		5:            {"saw 0 0 blocked", "van 1 60 20 moving, empty", "oil 0 0 10"},
		boarded + 7:  {"saw 0 0 idle", "van 1 60 10 moving, with part#1"},
		boarded + 15: {"part#1 30 40 moving", "van 1 60 40 standing, empty"},
		55:           {"saw 0 0 down", "oil 0 0 100"},
	} {
		p.typeTime(fmt.Sprint(at))
		for _, row := range rows {
			if !eval[bool](p, fmt.Sprintf(`[...document.querySelectorAll("#floor tbody tr")].some(tr => [...tr.cells].map(c => c.textContent).join(" ") === %q)`, row)) {
				t.Errorf("at %v the floor lacks %q: %s", at, row, p.text("#floor tbody tr"))
			}
		}
	}

	// Half way along the first path, the van is drawn in the middle of the floor, with its load.
	p.typeTime(fmt.Sprint(boarded + 3))
	p.scrollTo(".floor")
	xy := eval[[2]float64](p, `(() => {
		const canvas = document.querySelector(".floor canvas + canvas"), x = canvas.width >> 1, box = canvas.getBoundingClientRect();
		const column = canvas.getContext("2d").getImageData(x, 0, 1, canvas.height).data;
		return [box.x + x, box.y + column.findIndex((red, i) => i % 4 === 0 && red === 0 && column[i + 1] === 0x9e) / 4];
	})()`)
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, xy[0], xy[1]))
	p.settle()
	p.want(".tip", "van 1\nmoving, with part#1\nat 30, 0")
	p.want("#states .stacked", "down 33.3%")
}

func TestEntitiesTravelAndServersAreCountedApart(t *testing.T) {
	p := show(t, record(t, 100, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, "the northern assembly hall, station 1, by the door")
		talk := chain.NewMeeting[int](sim, "the northern assembly hall, station 2, by the door")
		for range 3 {
			sim.Spawn("guest", func(p *proc.Process) {
				desk.Use(p, 1)
				p.Advance(20)
				talk.Attend(p, 0)
			})
		}
		sim.Spawn("host", func(p *proc.Process) {
			for range 3 {
				desk.Use(p, 0)
				talk.Lead(p, func(int) { p.Advance(10) })
			}
		})
	}))
	p.scrollTo("#flow")
	if guests, hosts := p.text(".count:not(.servers) text"), p.count(".count.servers"); guests != "3|3|3" || hosts != 4 {
		t.Errorf("the guests' arrows count %s, and the host has %d", guests, hosts)
	}
	p.want(".node .title", "1, by")
	p.want(".node .title", "2, by")

	gap := func() float64 {
		return eval[float64](p, `document.querySelectorAll(".node")[1].getBoundingClientRect().x - document.querySelector(".travellers circle").getBoundingClientRect().x`)
	}
	p.typeTime("5")
	early := gap()
	p.typeTime("19")
	if p.want(".travellers", "guest#1guest#2guest#3"); gap() >= early || gap() < 0 {
		t.Errorf("the first guest goes from %v to %v pixels before the next box", early, gap())
	}
	p.typeTime("25")
	p.want(".node .line", "2 waiting")
	if p.choose("Entities", "host"); p.text(".node .line") != "0 waiting|0 waiting" {
		t.Errorf("of the host alone, the boxes say %s", p.text(".node .line"))
	}
}

// BenchmarkFloor plays 500 things at once, on belts and in vans, for three seconds.
func BenchmarkFloor(b *testing.B) {
	path, size := write(b, record(b, 2000, func(sim *proc.Sim) {
		floor := move.NewLayout(sim)
		depot := floor.Place("depot", 130, 45)
		vans := move.NewFleet(floor, "vans", 50, 2, depot)
		for i := range 10 {
			from, to := floor.Place(fmt.Sprint("in ", i), 0, float64(10*i)), floor.Place(fmt.Sprint("out ", i), 100, float64(10*i))
			floor.Path(to, depot)
			belt := move.NewConveyor(sim, "belt", 100, 1, 1, move.Accumulating(), move.Between(from, to))
			sim.Source("box", random.Every(random.Uniform(1.2, 2)), func(p *proc.Process) {
				if belt.Ride(p); p.Ordinal()%8 == 0 {
					vans.Carry(p, to, depot)
				}
			})
		}
	}))
	p := open(b, path, desktop)
	p.scrollTo(".floor")
	var got struct{ Rate, Script, Moving float64 }
	for b.Loop() {
		p.typeTime("100")
		got = eval[struct{ Rate, Script, Moving float64 }](p, `(async () => {
			const Moving = thingsAt(view.now).filter(thing => thing.moves).length, play = document.querySelector("#play");
			let start = performance.now(), frames = 0;
			for (let i = 0; i < 100; i++) goTo(view.now + 0.1);
			const Script = (performance.now() - start) / 100;
			play.click();
			for (start = performance.now(); performance.now() - start < 3000; frames++) await new Promise(requestAnimationFrame);
			play.click();
			return {Rate: 1000 * frames / (performance.now() - start), Script, Moving};
		})()`)
	}
	p.save("floor")
	b.ReportMetric(got.Rate, "frames/s")
	b.ReportMetric(got.Script, "script-ms/frame")
	b.ReportMetric(got.Moving, "moving")
	b.ReportMetric(float64(size), "bytes")
}
