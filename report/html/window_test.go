package html_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/resource"
)

// clinic has a guest come every 10 and take 15, so the nth is served from 15n-5.
func clinic(sim *proc.Sim) {
	desk := resource.NewFacility(sim, "desk")
	sim.Source("guest", random.Every(random.Constant(10)), func(p *proc.Process) { desk.Use(p, 15) })
}

func TestTheWindowOpensAfterTheWarmup(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim)
		clinic(sim)
		sim.At(33, sim.ResetStats)
		c := read(t, recorder.Page(sim.RunUntil(48)))
		wantLanes(t, c, "guest#2 33 works:desk 40", "guest#3 33 waits:desk 40 works:desk 48", "guest#4 40 waits:desk 48")
		if w := c.Run.Window; w.From != 33 || w.To != 48 || w.Full {
			t.Errorf("the window is %+v", w)
		}
	})
}

func TestAChosenWindowIgnoresTheWarmup(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		recorder := html.Record(sim, html.Window(22, 32))
		clinic(sim)
		sim.At(27, sim.ResetStats)
		c := read(t, recorder.Page(sim.RunUntil(100)))
		wantServices(t, c, "desk guest#1 22-25", "desk guest#2 25-32")
		if line := c.series(t, "desk", "waiting"); !slices.Equal(line.Times, []float64{22, 25, 30}) || !slices.Equal(line.Values, []float64{1, 0, 1}) {
			t.Errorf("playback has %v waiting from the times %v", line.Values, line.Times)
		}
		// Guest 1 leaves, and guest 3 comes, though it is not served within the window.
		if hops := c.Run.Timeline.Hops; !slices.Contains(hops.Times, 25) || !slices.Contains(hops.Times, 30) {
			t.Errorf("the hops are %+v", hops)
		}
	})
}

func TestBadAndLateWindows(t *testing.T) {
	for _, ends := range [][2]float64{{5, 5}, {-1, 5}, {math.NaN(), 5}} {
		sim := proc.New()
		html.Record(sim, html.Window(ends[0], ends[1]))
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, "the window from")
		sim.Close()
	}
	sim := proc.New()
	defer sim.Close()
	recorder := html.Record(sim, html.Window(500, 600))
	clinic(sim)
	if c := read(t, recorder.Page(sim.RunUntil(100))); c.Run.Window.Opened || len(c.Run.Timeline.Lanes) > 0 {
		t.Errorf("a window after the end is %+v", c.Run.Window)
	}
}

// doings returns what each entity does at a time, and what every series is.
func doings(c content, at float64) (all []string) {
	for _, lane := range c.Run.Timeline.Lanes {
		if i, _ := slices.BinarySearch(lane.Edges, at); i > 0 && i < len(lane.Edges) {
			partner := ""
			if lane.Partners != nil && lane.Partners[i-1] >= 0 {
				partner = c.Run.Timeline.Lanes[lane.Partners[i-1]].Name
			}
			all = append(all, fmt.Sprint(lane.Name, " ", lane.States[i-1], lane.Stations[i-1], " ", partner))
		}
	}
	for _, station := range c.Run.Stations {
		for _, s := range station.Series {
			if i, _ := slices.BinarySearch(s.Times, at); i > 0 {
				all = append(all, fmt.Sprint(station.Name, s.Role, s.Values[i-1]))
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestALateWindowSeesWhatAnEarlyOneDoes(t *testing.T) {
	program, err := gpss.Parse("bays.gps", []byte("Bays STORAGE 2\nGENERATE 3,2\nENTER Bays\nADVANCE 5,4\nLEAVE Bays\nADVANCE 1\nSEIZE Till\nADVANCE 2,1\nRELEASE Till\nTERMINATE\n"), gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	models := map[string]func(*proc.Sim) error{
		"gpss": func(sim *proc.Sim) error {
			_, err := program.Run(sim, gpss.Settings{Until: 200})
			return err
		},
		"go": func(sim *proc.Sim) error {
			talk, cpu := chain.NewMeeting[float64](sim, "talk"), resource.NewProcessor(sim, "cpu", 1)
			crane := resource.NewFacility(sim, "crane", resource.Preemptive(resource.Resume))
			sim.Source("ship", random.Every(random.Exponential(3)), func(p *proc.Process) {
				p.SetPriority(p.Ordinal() % 3)
				crane.Use(p, p.Draw(random.Exponential(2)))
				talk.Attend(p, 2)
				cpu.Use(p, 2)
			})
			sim.Spawn("pilot", func(p *proc.Process) {
				for {
					talk.Lead(p, p.Advance)
				}
			})
			return sim.RunUntil(200)
		},
	}
	for name, run := range models {
		record := func(from float64) (content, uint64) {
			sim := proc.New()
			defer sim.Close()
			recorder := html.Record(sim, html.Window(from, math.Inf(1)))
			return read(t, recorder.Page(run(sim))), sim.Fingerprint()
		}
		whole, fingerprint := record(0)
		for from := 20.37; from < 190; from += 21.1 {
			late, own := record(from)
			for _, at := range []float64{from + 0.001, from + 3.001} {
				if got, want := doings(late, at), doings(whole, at); !slices.Equal(got, want) || own != fingerprint {
					t.Errorf("%s: at %v a window from %v has\n%q, and the whole run\n%q", name, at, from, got, want)
				}
			}
		}
	}
}

func TestTheWindowClosesWhenItIsFull(t *testing.T) {
	sim := proc.New(proc.Coroutines())
	defer sim.Close()
	recorder := html.Record(sim)
	workloads[0].build(sim, 0)
	c := read(t, recorder.Page(sim.RunUntil(20_000)))
	w, busy := c.Run.Window, 0.0
	for i, from := range c.Run.Timeline.Services.From {
		busy += c.Run.Timeline.Services.To[i] - from
	}
	// The Gantt chart lacks nobody: its bars add up to the server's load of 0.9.
	if !w.Full || w.To > 5000 || c.Run.Timeline.Crowded || math.Abs(busy/w.To-0.9) > 0.08 {
		t.Errorf("the window is %+v, and its bars last %v", w, busy)
	}
}
