package wait_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A port has a quay of 100 metres, with water 10 deep.
type port struct {
	*proc.Sim
	log  *simtest.Log
	quay *Quay
}

func newPort(sim *proc.Sim, opts ...resource.LineOption) port {
	q := NewQuay(sim, "north", 100, opts...)
	q.SetDepth(10)
	return port{sim, simtest.NewLog(sim), q}
}

func inPort(t *testing.T, test func(*testing.T, port), opts ...resource.LineOption) {
	t.Helper()
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) { test(t, newPort(sim, opts...)) })
}

func (h port) ship(name string, at float64, length int, draught, stay float64) *proc.Process {
	return h.Spawn(name, func(p *proc.Process) {
		h.quay.Moor(p, length, draught)
		h.log.Add("%s in", name)
		p.Advance(stay)
	}, proc.StartAt(at))
}

func figure(t *testing.T, sim *proc.Sim, name string) float64 {
	t.Helper()
	for _, r := range sim.Records() {
		if x, ok := r.Number(name); ok && r.Kind == "quay" {
			return x
		}
	}
	t.Fatalf("the quay has no figure %s", name)
	return 0
}

func TestALineKeepsItsOrderAndLimit(t *testing.T) {
	for name, c := range map[string]struct {
		option resource.LineOption
		want   []string
	}{
		"the head holds up those behind": {resource.FIFO(), []string{"deep in@5", "shallow in@6"}},
		"the latest first":               {resource.LIFO(), []string{"shallow in@2", "deep in@5"}},
		"room for one":                   {resource.MaxWaiting(1), []string{"deep in@5"}},
	} {
		t.Run(name, func(t *testing.T) {
			inPort(t, func(t *testing.T, h port) {
				h.ship("deep", 1, 80, 12, 1)
				h.ship("shallow", 2, 80, 3, 1)
				h.At(5, func() { h.quay.SetDepth(12) })
				h.log.Run(t, c.want...)
			}, c.option)
		})
	}
}

func TestTheDeadGiveBackTheirUnitsAndTheirPlace(t *testing.T) {
	inPort(t, func(t *testing.T, h port) {
		holder, waiter, granted := h.ship("a", 0, 100, 1, 99), h.ship("b", 1, 100, 1, 1), h.ship("c", 2, 100, 1, 1)
		h.Spawn("d", func(p *proc.Process) {
			p.Then(func(*proc.Process) { h.log.Add("d in") }, h.quay.Mooring(100, 1))
		}, proc.Stepped(), proc.StartAt(3))
		h.At(4, waiter.Kill)
		h.At(5, func() { holder.Kill(); granted.Kill() })
		h.log.Run(t, "a in@0", "d in@5")
		if free, abandoned := h.quay.Wall.Available(), figure(t, h.Sim, "abandoned"); free != 100 || abandoned != 1 {
			t.Errorf("%d metres are free, and %v gave up", free, abandoned)
		}
	})
}

func TestUnitsShowInDeadlocksAndStalls(t *testing.T) {
	inPort(t, func(t *testing.T, h port) {
		tug := resource.NewFacility(h.Sim, "tug")
		h.Spawn("leaving", func(p *proc.Process) { h.quay.Moor(p, 60, 1); p.Advance(1); tug.Seize(p) })
		h.Spawn("coming", func(p *proc.Process) { tug.Seize(p); h.quay.Moor(p, 60, 1) })
		simtest.WantError(t, h.RunUntil(5), proc.ErrDeadlock, `coming#1 waits for 60 of "north", held by leaving#1`)
	})
	inPort(t, func(t *testing.T, h port) {
		h.ship("giant", 0, 101, 1, 1)
		simtest.WantError(t, h.Run(), proc.ErrStalled, `101 of "north", whose capacity is 100`)
	})
	inPort(t, func(t *testing.T, h port) {
		h.Spawn("hulk", func(p *proc.Process) { h.quay.Moor(p, 10, 1); p.Select() })
		h.ship("deep", 1, 10, 99, 1)
		h.log.Run(t) // to wait for the tide is no fault
	})
}

func TestTheEvictedHaveTheirUnitsBackBeforeAnyNewcomer(t *testing.T) {
	for _, killed := range []bool{false, true} {
		inPort(t, func(t *testing.T, h port) {
			h.quay.Wall.NoOvertime()
			h.quay.Wall.Schedule(math.Inf(1), wait.Shift{From: 2, Capacity: 50}, wait.Shift{From: 6, Capacity: 100})
			long := h.ship("long", 0, 80, 1, 5)
			h.ship("short", 3, 30, 1, 1)
			if killed {
				h.At(4, long.Kill)
				h.log.Run(t, "long in@0", "short in@4")
			} else {
				h.log.Run(t, "long in@0", "short in@9")
			}
		})
	}
}

func TestAConditionCanNameAStation(t *testing.T) {
	inPort(t, func(t *testing.T, h port) {
		h.ship("a", 0, 100, 1, 3)
		h.Spawn("dredger", func(p *proc.Process) {
			p.Await(func() bool { return h.quay.Wall.InUse() == 0 && h.quay.depth.Value() < 5 }, h.quay)
			h.log.Add("dredges")
		})
		h.At(7, func() { h.quay.SetDepth(4) })
		h.log.Run(t, "a in@0", "dredges@7")
	})
	inPort(t, func(t *testing.T, h port) {
		h.Spawn("dredger", func(p *proc.Process) { p.Await(func() bool { h.quay.SetDepth(1); return true }) })
		simtest.WantError(t, h.Run(), proc.ErrMisuse, `"north"`, "a condition must not change")
	})
}

func TestFiguresRestartAfterAWarmUp(t *testing.T) {
	inPort(t, func(t *testing.T, h port) {
		h.ship("a", 0, 100, 1, 6)
		h.ship("b", 1, 50, 1, 2)
		h.At(4, func() { h.ResetStats(); h.quay.SetDepth(6) })
		h.log.Run(t, "a in@0", "b in@6")
		for name, want := range map[string]float64{"utilization": 0.75, "entries": 1, "mean_wait": 5, "mean_queue": 0.5, "mean_depth": 6} {
			if got := figure(t, h.Sim, name); got != want {
				t.Errorf("%s is %v, want %v", name, got, want)
			}
		}
	})
}

// With two ships' room and exponential times, the quay is M/M/2.
func traffic(sim *proc.Sim, stay float64) {
	h := newPort(sim)
	sim.Source("ship", random.Every(random.Exponential(1)), func(p *proc.Process) {
		h.quay.Moor(p, 50, 1)
		p.Advance(p.Draw(random.Exponential(stay)))
	})
}

func TestStudiesAndReportsJudgeAUsersResource(t *testing.T) {
	study := func(stay float64) experiment.Summary {
		s := experiment.Study{Until: 2000, Reps: 10, Build: func(sim *proc.Sim, _ experiment.Scenario) { traffic(sim, stay) }}
		result, err := s.Run(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		return result.Scenarios[0]
	}
	stable, overloaded := study(1), study(3)
	i := slices.IndexFunc(stable.Estimates, func(e experiment.Estimate) bool { return e.Statistic.String() == "north.mean_wait" })
	if wait := stable.Estimates[i]; !wait.Covers(1./3) || stable.Unstable != nil {
		t.Errorf("at half load the wait is %v, want 1/3, and %v grows", wait, stable.Unstable)
	}
	if !slices.ContainsFunc(overloaded.Unstable, func(g experiment.Growth) bool { return g.Name == "north" }) {
		t.Errorf("under overload only %v grows", overloaded.Unstable)
	}

	sim := proc.New()
	defer sim.Close()
	traffic(sim, 1.9)
	runUntil(t, sim, 2000)
	var text strings.Builder
	if err := report.Of(sim).WriteText(&text); err != nil || !strings.Contains(text.String(), "Bottleneck: north") {
		t.Errorf("%v\n%s", err, &text)
	}
}

// A till hands out numbered tickets, which are no Units, and so must be put back by hand.
func TestADeskDeliversOrUndoes(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		type claim struct {
			into   *int
			ticket int
		}
		type request = wait.Request[claim]
		log, till, tickets := simtest.NewLog(sim), wait.NewStation(sim, "till", "till"), []int{}
		line := wait.NewLine(till, wait.Rules{}, wait.Desk[claim]{
			Can:     func(request) bool { return len(tickets) > 0 },
			Give:    func(r request) { r.Arg().ticket, tickets = tickets[0], tickets[1:] },
			Deliver: func(r request) { *r.Arg().into = r.Arg().ticket },
			Undo:    func(r request) { tickets = append(tickets, r.Arg().ticket); till.Changed() },
		})
		guest := func(p *proc.Process) {
			ticket := 0
			log.Add("%v %v", line.Within(p, 1, claim{into: &ticket}, 5), ticket)
		}
		first := sim.Spawn("guest", guest)
		sim.Spawn("guest", guest)
		sim.Spawn("guest", guest)
		sim.At(2, func() { tickets = append(tickets, 7); till.Changed(); first.Kill() })
		log.Run(t, "true 7@2", "false 0@5")
	})
}

func TestMisuseOfADesk(t *testing.T) {
	type request = wait.Request[int]
	yes := func(request) bool { return true }
	for text, call := range map[string]func(*wait.Station, *proc.Process){
		"too heavy": func(s *wait.Station, p *proc.Process) {
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{Check: func(request) error { return errors.New("too heavy") }}).Wait(p, 1, 0)
		},
		"-1 is negative": func(s *wait.Station, p *proc.Process) { wait.NewLine(s, wait.Rules{}, wait.Desk[int]{}).Wait(p, -1, 0) },
		"gives 2 units, but 1 are free": func(s *wait.Station, p *proc.Process) {
			u := s.NewUnits(1)
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{Can: yes, Give: func(r request) { u.Take(r.Process(), 2) }}).Wait(p, 1, 0)
		},
		"part 1 of All": func(s *wait.Station, p *proc.Process) {
			p.Select(proc.All(wait.NewLine(s, wait.Rules{}, wait.Desk[int]{}).Case(1, 0)))
		},
		"All names it twice": func(s *wait.Station, p *proc.Process) {
			c := wait.NewLine(s, wait.Rules{}, wait.Desk[int]{Can: yes}).Case(1, 0)
			p.Select(proc.All(c, c))
		},
		"it has units already": func(s *wait.Station, _ *proc.Process) { s.NewUnits(1); s.NewServer() },
		"a line with no Name already": func(s *wait.Station, _ *proc.Process) {
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{})
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{})
		},
		"the key function is nil": func(s *wait.Station, _ *proc.Process) {
			wait.NewLine(s, wait.Rules{Order: wait.ByKey}, wait.Desk[int]{})
		},
		"the order 9": func(s *wait.Station, _ *proc.Process) { wait.NewLine(s, wait.Rules{Order: 9}, wait.Desk[int]{}) },
		"a desk must not wait": func(s *wait.Station, p *proc.Process) {
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{Can: yes, Give: func(request) { p.Advance(1) }}).Wait(p, 1, 0)
		},
		"a desk must not kill": func(s *wait.Station, p *proc.Process) {
			wait.NewLine(s, wait.Rules{}, wait.Desk[int]{Can: yes, Give: func(request) { p.Kill() }}).Wait(p, 1, 0)
		},
	} {
		t.Run(text, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				sim.Spawn("guest", func(p *proc.Process) { call(wait.NewStation(sim, "desk", "desk"), p) })
				simtest.WantError(t, sim.Run(), proc.ErrMisuse, "line_test.go:", text)
			})
		})
	}
}
