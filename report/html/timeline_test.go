package html_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
)

func wantLanes(t *testing.T, c content, want ...string) {
	t.Helper()
	var got []string
	for _, lane := range c.Run.Timeline.Lanes {
		story := fmt.Sprint(lane.Name, " ", lane.Edges[0])
		for i, state := range lane.States {
			story += " " + []string{"waits", "works", "meets", "evicted", "idle", "alone"}[state]
			if at := lane.Stations[i]; at >= 0 {
				story += ":" + c.Run.Stations[at].Name
			}
			if lane.Partners != nil && lane.Partners[i] >= 0 {
				story += "+" + c.Run.Timeline.Lanes[lane.Partners[i]].Name
			}
			story += fmt.Sprint(" ", lane.Edges[i+1])
		}
		got = append(got, story)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the timeline is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantServices(t *testing.T, c content, want ...string) {
	t.Helper()
	var got []string
	s, lanes := c.Run.Timeline.Services, c.Run.Timeline.Lanes
	for i := range s.From {
		who := lanes[s.Lanes[i]].Name
		if s.Partners[i] >= 0 {
			who += "+" + lanes[s.Partners[i]].Name
		}
		got = append(got, fmt.Sprintf("%s %s %v-%v", c.Run.Stations[s.Stations[i]].Name, who, s.From[i], s.To[i]))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the services are %q, want %q", got, want)
	}
}

func TestTwoServicesInARowAreTwoBars(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim)
		repair, desk := chain.NewMeeting[float64](sim, "repair"), resource.NewFacility(sim, "desk")
		sim.Spawn("machine", func(p *proc.Process) {
			repair.Attend(p, 2)
			repair.Attend(p, 3)
			desk.Use(p, 1)
			desk.Use(p, 1)
		})
		sim.Spawn("mechanic", func(p *proc.Process) {
			repair.Lead(p, p.Advance)
			repair.Lead(p, p.Advance)
		})
		c := read(t, recorder.Page(sim.Run()))
		wantLanes(t, c, "machine#1 0 meets:repair+mechanic#1 2 meets:repair+mechanic#1 5 works:desk 6 works:desk 7",
			"mechanic#1 0 meets:repair+machine#1 2 meets:repair+machine#1 5")
		wantServices(t, c, "repair machine#1+mechanic#1 0-2", "repair machine#1+mechanic#1 2-5", "desk machine#1 5-6", "desk machine#1 6-7")
	})
}

func TestTimelineShowsAMeeting(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim)
		repair := chain.NewMeeting[float64](sim, "repair")
		for _, failsAt := range []float64{2, 3} {
			sim.Spawn("machine", func(p *proc.Process) {
				p.Advance(failsAt)
				repair.Attend(p, 4)
				p.Advance(1)
			})
		}
		sim.Spawn("mechanic", func(p *proc.Process) {
			repair.Lead(p, p.Advance)
			p.Advance(2)
			for {
				repair.Lead(p, p.Advance)
			}
		})
		c := read(t, recorder.Page(sim.RunUntil(20)))
		wantLanes(t, c,
			"machine#1 0 alone 2 meets:repair+mechanic#1 6 alone 7",
			"machine#2 0 alone 3 waits:repair 8 meets:repair+mechanic#1 12 alone 13",
			"mechanic#1 0 idle:repair 2 meets:repair+machine#1 6 alone 8 meets:repair+machine#2 12 idle:repair 20")
		wantServices(t, c, "repair machine#1+mechanic#1 2-6", "repair machine#2+mechanic#1 8-12")
		for _, a := range c.Run.Flow.Arrows {
			if a.To > 0 && a.Serves != (a.Kind == 1) {
				t.Errorf("the arrow %+v mistakes who serves", a)
			}
		}
	})
}

func TestTimelineShowsAnEvictionAndATimeout(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim)
		crane := resource.NewFacility(sim, "crane", resource.Preemptive(resource.Resume))
		sim.Spawn("low", func(p *proc.Process) { crane.Use(p, 10) })
		sim.Spawn("hasty", func(p *proc.Process) { crane.SeizeWithin(p, 2) }, proc.StartAt(1))
		sim.Spawn("high", func(p *proc.Process) { crane.Use(p, 3) }, proc.StartAt(4), proc.Priority(1))
		c := read(t, recorder.Page(sim.Run()))
		wantLanes(t, c, "low#1 0 works:crane 4 evicted:crane 7 works:crane 13", "hasty#1 1 waits:crane 3", "high#1 4 works:crane 7")
		if line := c.series(t, "crane", "waiting"); !slices.Equal(line.Times, []float64{0, 1, 3, 4, 7}) || !slices.Equal(line.Values, []float64{0, 1, 0, 1, 0}) {
			t.Errorf("playback has %v waiting from the times %v", line.Values, line.Times)
		}
	})
}

func TestTimelineShowsAPreemptedTransaction(t *testing.T) {
	const text = "GENERATE ,,1,1\nSEIZE Crane\nADVANCE 10\nRELEASE Crane\nTERMINATE 1\n" +
		"GENERATE ,,4,1\nPREEMPT Crane\nADVANCE 3\nRETURN Crane\nTERMINATE\nSTART 1\n"
	program, err := gpss.Parse("crane.gps", []byte(text), gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	_, err = program.Run(sim, gpss.Settings{})
	wantLanes(t, read(t, recorder.Page(err)), "transaction#1 1 works:CRANE 4 evicted 7 works:CRANE 14", "transaction#2 4 works:CRANE 7")
}

func TestArrowsCountWhoWentWhereAfterTheWarmup(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim)
	desk, xray := resource.NewFacility(sim, "desk"), resource.NewFacility(sim, "xray")
	sim.Source("patient", random.Every(random.Constant(10)).Limit(15), func(p *proc.Process) {
		if desk.Use(p, 1); p.Ordinal()%3 == 0 {
			xray.Use(p, 1)
			desk.Use(p, 1)
		}
	})
	sim.At(35, sim.ResetStats)
	c := read(t, recorder.Page(sim.Run()))
	names := []string{"outside"}
	for _, s := range c.Run.Stations {
		names = append(names, s.Name)
	}
	var got []string
	for _, a := range c.Run.Flow.Arrows {
		got = append(got, fmt.Sprint(names[a.From], ">", names[a.To], " ", a.Count))
	}
	if want := []string{"outside>desk 12", "desk>outside 12", "desk>xray 4", "xray>desk 4"}; !slices.Equal(got, want) {
		t.Errorf("the arrows are %q, want %q", got, want)
	}
}

func TestArrowsOfALargeNetworkAddUpAtTheMostCrowdedPlaces(t *testing.T) {
	sim := proc.New(proc.Coroutines())
	defer sim.Close()
	recorder := html.Record(sim)
	workloads[3].build(sim, 0)
	page := recorder.Page(sim.RunUntil(30_000))
	c, arrived := read(t, page), map[string]float64{}
	for _, a := range c.Run.Flow.Arrows {
		if a.To > 0 && a.To <= len(c.Run.Stations) {
			arrived[c.Run.Stations[a.To-1].Name] += float64(a.Count)
		}
	}
	for name, got := range arrived {
		if want, _ := page.Report.Number("facility", name, "entries"); got != want {
			t.Errorf("the arrows into %s count %v, but it has %v entries", name, got, want)
		}
	}
	if len(arrived) != 6 || !c.Run.Flow.Lost {
		t.Errorf("the diagram has %d boxes, and lost routes is %v", len(arrived), c.Run.Flow.Lost)
	}
}
