package report_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func figure(t *testing.T, sim *proc.Sim, name, figure string) stats.Value {
	t.Helper()
	for _, rec := range sim.Records() {
		for _, v := range rec.Values {
			if rec.Name == name && v.Name == figure {
				return v
			}
		}
	}
	t.Fatalf("there is no %s.%s", name, figure)
	return stats.Value{}
}

func TestEveryFigureHasARoleAndEveryLineIsWhole(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	resource.NewFacility(sim, "x")
	resource.NewStorage(sim, "x", 1)
	resource.NewStock(sim, "x", 1)
	resource.NewGate(sim, "x")
	resource.NewProcessor(sim, "x", 1)
	resource.NewTeam(sim, "x").Add("member", "skill")
	chain.NewQueue[int](sim, "x")
	chain.NewMeeting[int](sim, "x")
	chain.NewSignal[int](sim, "x")
	chain.NewUserChain(sim, "x")
	chain.NewSet(sim, "x")
	sim.Tally("x")
	sim.Counter("x")
	sim.Level("x", 0)
	sim.Histogram("x", 1)
	sim.Spawn("x", func(*proc.Process) {})
	for _, rec := range sim.Records() {
		for _, v := range rec.Values {
			if v.Role == stats.Unstated {
				t.Errorf("%s %s has no role", rec.Kind, v.Name)
			}
			for _, role := range []stats.Role{stats.MeanBacklog, stats.PeakBacklog, stats.Served} {
				if _, ok := rec.Find(role, v.Line); v.Role == stats.Backlog && !ok {
					t.Errorf("the line of %s %s lacks role %d", rec.Kind, v.Name, role)
				}
			}
		}
	}
}

// Entities come at 0, 1 and 2. One is served at once, and at 10 two have waited 9 and 8.
func TestFiguresTellOfUnfinishedWaits(t *testing.T) {
	sim := proc.New()
	desk, tray := resource.NewFacility(sim, "desk"), chain.NewQueue[int](sim, "tray", chain.Capacity(1))
	cpu, room := resource.NewProcessor(sim, "cpu", 3), chain.NewMeeting[int](sim, "room")
	for name, life := range map[string]func(*proc.Process){
		"guest":  func(p *proc.Process) { desk.Use(p, 100) },
		"putter": func(p *proc.Process) { tray.Put(p, 1) },
		"job":    func(p *proc.Process) { cpu.Use(p, 100) },
		"leader": func(p *proc.Process) { room.Lead(p, func(int) {}) },
	} {
		for at := range 3 {
			sim.At(float64(at), func() { sim.Spawn(name, life) })
		}
	}
	if err := sim.RunUntil(10); err != nil {
		t.Fatal(err)
	}
	sim.Close()
	for _, want := range []struct {
		name, figure string
		count        int
		number       float64
	}{
		{"desk", "mean_wait", 2, 17.0 / 3}, {"desk", "p95_wait", 2, 9}, {"desk", "max_wait", 2, 9},
		{"tray", "mean_wait", 1, 10}, {"tray", "put_wait", 2, 17.0 / 3}, {"tray", "get_wait", 0, 0},
		{"cpu", "mean_time", 3, 9}, {"room", "leader_wait", 3, 9},
		{"putter", "mean_time", 2, 17.0 / 3}, {"guest", "max_time", 3, 10},
	} {
		got := figure(t, sim, want.name, want.figure).Unfinished
		if got.Count != want.count || math.Abs(got.Number-want.number) > 1e-9 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestFiguresOfAComponentNeverMade(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	sim.Level("tank", 7).Set(1)
	sim.Counter("lost").Add(1)
	sim.Tally("delay").Add(1)
	level, count, mean := figure(t, sim, "tank", "mean"), figure(t, sim, "lost", "count"), figure(t, sim, "delay", "mean")
	if level.WhenAbsent() != 7 || count.WhenAbsent() != 0 || !math.IsNaN(mean.WhenAbsent()) {
		t.Errorf("got %v, %v and %v, want 7, 0 and NaN", level.WhenAbsent(), count.WhenAbsent(), mean.WhenAbsent())
	}
}
