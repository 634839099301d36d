package browsertest

import (
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tabTo presses Tab until the focus is on something whose label starts with the given text.
func (p tab) tabTo(label string) {
	p.Helper()
	for range 40 {
		p.press(kb.Tab)
		if strings.HasPrefix(eval[string](p, `(e => e.ariaLabel ?? e.textContent)(document.activeElement)`), label) {
			p.settle()
			return
		}
	}
	p.Fatalf("Tab does not reach %q", label)
}

func TestAPassByKeyboardAlone(t *testing.T) {
	p := show(t, record(t, 200, rush))
	p.tabTo("Next event")
	for _, want := range []string{"30", "50"} { // it opens at 10, on the longest line
		if p.press(kb.Enter); p.clock() != want+" time units" {
			t.Errorf("a step comes to %s, want %s", p.clock(), want)
		}
	}
	p.tabTo("Time in the period")
	if p.press(kb.ArrowLeft); p.clock() != "30 time units" {
		t.Errorf("a key on the slider comes to %s, want 30", p.clock())
	}

	p.tabTo("the timeline")
	p.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowDown + kb.ArrowDown)
	p.want("[role=status]", "guest#4\nwaiting: counter\n10 to 70")
	p.tabTo("the Gantt chart")
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.want(".tip", "counter\nserves guest#3\n50 to 70")
	if p.press(kb.Enter); p.clock() != "50 time units" {
		t.Errorf("Enter on a bar sets the time to %s", p.clock())
	}
	p.tabTo("The share of each")
	p.press(kb.ArrowDown)
	p.want(".tip", "counter\nworking 50.0%\nidle 50.0%")

	p.tabTo("counter, number waiting")
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.want("[role=status]", "10 to 30 time units\nwaiting 4")
	p.press("+")
	p.want("#gantt .period", "5 to 105")
	p.press("0")
	p.tabTo("Show counter, number waiting")
	p.press(kb.Enter)
	p.want("#resources .alternative tbody tr:nth-child(3)", "30 time units50 time units3")

	if mute := p.count(`figure:not(:has(table, [aria-expanded])), [role=application]:not([aria-label])`); mute > 0 {
		t.Errorf("%d charts have no label, or no table", mute)
	}
}

func (p tab) touch(kind input.DispatchTouchEventType, y float64, xs ...float64) {
	p.Helper()
	points := []*input.TouchPoint{}
	for i, x := range xs {
		points = append(points, &input.TouchPoint{X: x, Y: y, ID: new(float64(i))})
	}
	if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
		p.Fatal(err)
	}
	p.settle()
}

func TestATapReadsAndAPinchZoomsOnAPhone(t *testing.T) {
	path, _ := write(t, record(t, 200, rush))
	p := open(t, path, phone)
	if _, err := chromedp.Call(p.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	p.scrollTo("#resources .plot")
	at := func(time float64) float64 {
		x, _ := p.inChart("#resources .plot", time)
		return x
	}
	_, y := p.inChart("#resources .plot", 0)
	p.touch("touchStart", y, at(150))
	p.touch("touchEnd", y)
	p.want(".tip:not([hidden])", "110 to 200 time units\nin use 0")

	left, right := at(0), at(200)
	p.touch("touchStart", y, at(50), at(150))
	p.touch("touchMove", y, left, right)
	p.touch("touchEnd", y)
	if period := eval[[2]float64](p, `[view.period.from, view.period.to]`); math.Abs(period[0]-50) > 2 || math.Abs(period[1]-150) > 2 {
		t.Errorf("stretching 50 to 150 across the chart shows %v", period)
	}

	p.scrollTo("#figures .scroll")
	if !eval[bool](p, `(box => (box.scrollLeft = 999) && box.scrollLeft > 0 && Math.abs(box.querySelector("tbody th").getBoundingClientRect().x - box.getBoundingClientRect().x) < 1)(
		document.querySelector("[data-kind=facility] .scroll"))`) {
		t.Error("a table loses its row names when it is scrolled")
	}
}
