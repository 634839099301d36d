package html_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
)

// depot has boxes ride a belt, which backs up, and go on by van.
func depot(sim *proc.Sim) {
	floor := move.NewLayout(sim)
	in, out, dock := floor.Place("in", 1, 1), floor.Place("out", 21, 1), floor.Place("dock", 21, 31)
	floor.Path(out, dock)
	belt, vans := move.NewConveyor(sim, "belt", 20, 2, 1, move.Accumulating(), move.Between(in, out)), move.NewFleet(floor, "vans", 2, 5, dock)
	sim.Source("box", random.Every(random.Exponential(6)), func(p *proc.Process) {
		belt.Ride(p)
		vans.Carry(p, out, dock)
	})
}

// places returns where everything is at a time. A hidden waypoint reads as x = 0.
func places(c content, at float64) (all [][2]float64) {
	for _, t := range c.Run.Floor.Tracks {
		i, _ := slices.BinarySearch(t.Times, at)
		if i == 0 || t.X[i-1] == 0 {
			continue
		}
		x, y := t.X[i-1], t.Y[i-1]
		if i < len(t.Times) && t.X[i] != 0 {
			share := (at - t.Times[i-1]) / (t.Times[i] - t.Times[i-1])
			x, y = x+share*(t.X[i]-x), y+share*(t.Y[i]-y)
		}
		all = append(all, [2]float64{math.Round(100*x) / 100, math.Round(100*y) / 100})
	}
	slices.SortFunc(all, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	return all
}

func TestALateWindowFindsEverythingOnTheFloor(t *testing.T) {
	plain := proc.New()
	defer plain.Close()
	depot(plain)
	if err := plain.RunUntil(400); err != nil {
		t.Fatal(err)
	}
	record := func(from float64) content {
		sim := proc.New()
		defer sim.Close()
		recorder := html.Record(sim, html.Window(from, 400))
		depot(sim)
		c := read(t, recorder.Page(sim.RunUntil(400)))
		if sim.Fingerprint() != plain.Fingerprint() {
			t.Errorf("a window from %v changes the fingerprint", from)
		}
		return c
	}
	whole, most := record(0), 0
	for from := 20.37; from < 390; from += 31 {
		late := record(from)
		for _, at := range []float64{from + 0.01, from + 7} {
			want := places(whole, at)
			if got := places(late, at); !slices.Equal(got, want) {
				t.Errorf("at %v a window from %v has things at %v, and the whole run at %v", at, from, got, want)
			}
			most = max(most, len(want))
		}
	}
	if most < 5 {
		t.Errorf("there are never more than %d things to compare", most)
	}
	// A ride is one visit, and one service.
	for _, a := range whole.Run.Flow.Arrows {
		if a.From == a.To && a.To > 0 {
			t.Errorf("an arrow goes from %s to itself", whole.Run.Stations[a.To-1].Name)
		}
	}
	if lane := whole.Run.Timeline.Lanes[2]; lane.Name != "box#1" || lane.States[0] != 1 || math.Abs(lane.Edges[1]-lane.Edges[0]-10) > 1e-4 {
		t.Errorf("the first box does not begin by using the belt for 10: %+v", lane)
	}
}

func TestATanksLevelIsChartedBetweenEvents(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	tank := resource.NewTank(sim, "oil", 100, 20)
	tank.AddRate(2) // full at 40
	sim.At(30, sim.ResetStats)
	sim.At(64, func() { tank.AddRate(-6) }) // empty at 89
	c := read(t, recorder.Page(sim.RunUntil(128)))
	level, truth := c.series(t, "oil", "level"), func(t float64) float64 { return max(0, min(20+2*t, 100, 100-4*(t-64))) }
	for i, mean := range level.Mean {
		from, to := float64(i)*c.Run.Width, float64(i+1)*c.Run.Width
		if ends := []float64{truth(from), truth(to)}; math.Abs(mean-truth((from+to)/2)) > 1e-4 || level.Low[i] != slices.Min(ends) || level.High[i] != slices.Max(ends) {
			t.Errorf("from %v to %v the level is %v, between %v and %v, want %v", from, to, mean, level.Low[i], level.High[i], ends)
		}
	}
	if !slices.Equal(level.Times, []float64{30, 64}) || !slices.Equal(level.Values, []float64{80, 100}) || !slices.Equal(level.Rates, []float64{2, -4}) {
		t.Errorf("playback has the levels %v from the times %v, at the rates %v", level.Values, level.Times, level.Rates)
	}
}
