package browsertest

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report/html"
)

// stairs has a level that is 0 until time 64, 1 until 128, and so on.
func stairs(sim *proc.Sim) {
	level := sim.Level("stairs", 0)
	for t := 64.0; t < 1024; t += 64 {
		sim.At(t, func() { level.Add(1) })
	}
}

// inChart returns the place on the screen of a value of the first chart's horizontal axis.
func (p tab) inChart(selector string, value float64) (x, y float64) {
	p.Helper()
	xy := eval[[2]float64](p, fmt.Sprintf(`(box => (b => [b.x + plots.get(box).valToPos(%v, "x"), b.y + b.height / 2])(
		plots.get(box).over.getBoundingClientRect()))(document.querySelector(%q))`, value, selector))
	return xy[0], xy[1]
}

// periods returns what every chart over time has on its axis.
func (p tab) periods() [][2]float64 {
	return eval[[][2]float64](p, `[...document.querySelectorAll(".plot:has(.mark)")].map(box => plots.get(box).scales.x).map(x => [x.min, x.max])`)
}

func TestATooltipReadsTheStepThatItIsOver(t *testing.T) {
	needBrowser(t)
	step := regexp.MustCompile(`^([\d,]+) to ([\d,]+) time units\n(?:level|mean) (\d+)`)
	for _, windowEnd := range []float64{1024, 1} { // from the events, and from the buckets
		sim := proc.New()
		recorder := html.Record(sim, html.Window(0, windowEnd))
		stairs(sim)
		p := show(t, recorder.Page(sim.RunUntil(1024)))
		sim.Close()
		p.scrollTo("#statistics .plot")
		for at := 2.0; at < 1024; at += 50 {
			x, y := p.inChart("#statistics .plot", at)
			p.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
			p.settle()
			var got [3]float64
			for i, text := range append(step.FindStringSubmatch(p.text(".tip")), "", "", "", "")[1:4] {
				got[i], _ = strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
			}
			if got[0] > at+1 || got[1] < at-1 || got[2] != math.Floor(got[0]/64) || got[1] > got[0]+64 {
				t.Errorf("over time %v the tooltip is %q", at, p.text(".tip"))
			}
		}
	}
}

func TestZoomIsSharedAndPlaybackIsMarked(t *testing.T) {
	p := show(t, record(t, 200, rush))
	p.showAll(desktop)
	x, y := p.inChart("#resources .plot", 50)
	end, _ := p.inChart("#resources .plot", 100)
	p.do(chromedp.DragAndDropXY(x, y, end, y))
	p.settle()
	for _, period := range p.periods() {
		if math.Abs(period[0]-50) > 1 || math.Abs(period[1]-100) > 1 {
			t.Errorf("a chart shows %v, want 50 to 100", period)
		}
	}
	if timeline, gantt := p.text("#timeline .period"), p.text("#gantt .period"); timeline != gantt || !strings.HasPrefix(timeline, "50") && !strings.HasPrefix(timeline, "49") {
		t.Errorf("the timeline shows %s, and the Gantt chart %s", timeline, gantt)
	}
	p.typeTime("75")
	want, _ := p.inChart("#resources .plot", 75)
	if mark, _ := p.point("#resources .mark", 0.5); math.Abs(mark-want) > 1 {
		t.Errorf("the mark is at pixel %v, and time 75 at %v", mark, want)
	}
	p.click("#zoom-reset")
	if periods := p.periods(); len(periods) != 3 || periods[2] != [2]float64{0, 200} {
		t.Errorf("after a reset the charts show %v", periods)
	}

	picture := func() string { return eval[string](p, `document.querySelector(".lanes canvas").toDataURL()`) }
	light := picture()
	p.setTheme("dark")
	if p.settle(); picture() == light || p.count(".part") != 0 {
		t.Error("the timeline did not follow the theme, or is said to be a part")
	}
}

func TestTimesAreWrittenAndReadInAnyUnit(t *testing.T) {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	// The clocks go forward on the second night.
	p := show(t, record(t, 29_760, rush, proc.TimeUnit(time.Minute), proc.Epoch(time.Date(2027, 3, 27, 0, 0, 0, 0, london))))
	p.want("header", "from Sat 2027-03-27 00:00 to Fri 2027-04-16 17:00")
	for _, c := range []struct {
		clock, typed, shown string
		time                float64
	}{
		{"dates", "2027-03-28 12:00", "Sun 2027-03-28 12:00", 35 * 60}, {"dates", "0:30", "Sun 2027-03-28 00:30", 24.5 * 60},
		{"days and hours", "1.5 days", "1d 12h", 36 * 60}, {"days and hours", "2d3h 10m", "2d 3h 10m", 3070},
		{"hours", "2.5", "2.5 hours", 150}, {"minutes", "29,000", "29,000 minutes", 29_000},
		{"minutes", "soon", "soon", 29_000}, {"minutes", "30d", "30d", 29_000},
	} {
		p.choose("Show times in", c.clock)
		if p.typeTime(c.typed); p.clock() != c.shown || eval[float64](p, `view.now`) != c.time {
			t.Errorf("in %s, %q gives %q, time %v", c.clock, c.typed, p.clock(), eval[float64](p, `view.now`))
		}
	}
	if why := eval[string](p, `document.querySelector("#clock").validationMessage`); !strings.Contains(why, "from 0 to 29,760 minutes") {
		t.Errorf("a time after the end is refused with %q", why)
	}
}

func TestThePageGivesTheCommandForAnyPeriod(t *testing.T) {
	needBrowser(t)
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim, html.Window(0, 50))
	rush(sim)
	page := recorder.Page(sim.RunUntil(200))
	page.Rerun = "rush --reps 1"
	p := show(t, page)
	p.want("#timeline .part", "event by event: 0 to 50 time units")
	p.want("#timeline .command", "rush --reps 1 --html detail.html --html-window 50")
	p.typeTime("150")
	p.click("#zoom-in")
	p.want("#timeline .command", "--html-window 75..175")
	p.want("#flow .moment", "outside the window")
}
