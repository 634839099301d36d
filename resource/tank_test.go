package resource_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/wait"
)

// onLevel spawns an entity that waits for a case from a time, and then logs its name.
func onLevel(sim *proc.Sim, log *simtest.Log, name string, at float64, c proc.Case) *proc.Process {
	return sim.Spawn(name, func(p *proc.Process) {
		p.Then(func(*proc.Process) { log.Add("%s", name) }, c)
	}, proc.StartAt(at), proc.Stepped())
}

func wantAmount(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTankByHand(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		// It fills from 20 at 10 until t=8, spills until 10, drains at 20 until 15, and is dry until 20.
		tank, log := resource.NewTank(sim, "paint", 100, 20), simtest.NewLog(sim)
		tank.AddRate(10)
		sim.At(10, func() { tank.AddRate(-30) })
		onLevel(sim, log, "full", 0, tank.Above(100))
		onLevel(sim, log, "half", 0, tank.Above(50))
		onLevel(sim, log, "already", 1, tank.Below(30))
		onLevel(sim, log, "never", 0, tank.Above(101))
		onLevel(sim, log, "dry", 4, tank.Below(0))
		onLevel(sim, log, "low", 4, tank.Below(25))
		if err := sim.RunUntil(20); err != nil {
			t.Fatal(err)
		}
		log.Want(t, "already@1", "half@3", "full@8", "low@13.75", "dry@15")
		s := tank.Stats()
		got := []float64{s.MeanLevel, s.Spilled, s.Shortfall, s.Full, s.Empty, tank.Level(), tank.Rate()}
		if want := []float64{(60*8 + 200 + 250) / 20.0, 20, 100, 0.1, 0.25, 0, -20}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		sim.ResetStats()
		tank.Add(130)
		if err := sim.RunUntil(22); err != nil {
			t.Fatal(err)
		}
		if s := tank.Stats(); s.MeanLevel != 80 || s.Spilled != 30 || s.Shortfall != 0 {
			t.Errorf("after a reset: %+v", s)
		}
	})
}

func TestALevelThatIsTouchedForAnInstantCounts(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	tank, log := resource.NewTank(sim, "tank", 10, 0), simtest.NewLog(sim)
	sim.At(3, func() { tank.Add(-2) }, 5)
	tank.AddRate(0.7)
	onLevel(sim, log, "peak", 0, tank.Above(2.1))
	log.Run(t, "peak@3")
}

func TestTheLevelIsExactAtACrossing(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	tank := resource.NewTank(sim, "tank", 100, 50)
	sim.Spawn("pump", func(p *proc.Process) {
		for i := range 2000 {
			rate, mark, c := 0.1+p.Stream().Float64(), 50+50*p.Stream().Float64(), tank.Above
			if i%2 == 1 {
				rate, mark, c = -rate, 100-mark, tank.Below
			}
			tank.AddRate(rate)
			p.Select(c(mark))
			wantAmount(t, "the level", tank.Level(), mark, 0)
			tank.AddRate(-rate)
		}
	})
	if err := sim.Run(); err != nil {
		t.Fatal(err)
	}
}

func TestRatesThatCancelLeaveTheLevelStill(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	tank, log := resource.NewTank(sim, "tank", 10, 5), simtest.NewLog(sim)
	for _, r := range []float64{1000.1, 0.2, -1000, -0.3} {
		tank.AddRate(r)
	}
	onLevel(sim, log, "dry", 0, tank.Below(0))
	onLevel(sim, log, "full", 0, tank.Above(10))
	log.Run(t)
}

func TestTakersGoInTurnAndTheKilledTakeNothing(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		tank, log := resource.NewTank(sim, "tank", 10, 0), simtest.NewLog(sim)
		booth := resource.NewFacility(sim, "booth")
		tank.AddRate(1)
		sim.Spawn("big", func(p *proc.Process) {
			tank.Take(p, 4)
			log.Add("big")
		})
		onLevel(sim, log, "small", 0, tank.Taking(1))
		waiting := onLevel(sim, log, "waiting", 0, tank.Taking(9))
		granted := onLevel(sim, log, "granted", 0, tank.Taking(5))
		sim.At(6, waiting.Kill)
		sim.At(7, func() {
			tank.Add(3)
			granted.Kill()
			log.Add("level %v", tank.Level())
		})
		sim.Spawn("painter", func(p *proc.Process) { booth.Use(p, 12) })
		onLevel(sim, log, "both", 8, proc.All(booth.Seizing(), tank.Taking(8)))
		onLevel(sim, log, "gone", 0, tank.Above(11)).Kill()
		log.Run(t, "big@4", "small@5", "level 5@7", "both@12")
		wantAmount(t, "the level", tank.Level(), 2, 0)
	})
}

// The reference moves the level in small steps, and looks at every waiter after each.
func TestTankAgreesWithTimeSteps(t *testing.T) {
	const horizon, steps = 40, 1024 // steps in each unit of time
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 16))
		capacity := 5 + 20*rng.Float64()
		level, rate := capacity*rng.Float64(), 0.0
		sim := proc.New()
		tank := resource.NewTank(sim, "tank", capacity, level)
		type mark struct{ level, sign, got, want float64 }
		var rates, amounts [horizon]float64
		var marks [horizon]mark
		for i := range horizon {
			if rates[i] = 6*rng.Float64() - 3 - rate/2; rng.IntN(4) == 0 {
				rates[i], amounts[i] = -rate, 16*rng.Float64()-8
			}
			rate += rates[i]
			m, c := &marks[i], tank.Above
			*m = mark{min(max(capacity*(1.4*rng.Float64()-0.2), 0), capacity), 1, -1, -1}
			if rng.IntN(2) == 0 {
				m.sign, c = -1, tank.Below
			}
			sim.Spawn("flow", func(p *proc.Process) {
				tank.AddRate(rates[i])
				tank.Add(amounts[i])
				p.Select(c(m.level))
				m.got = p.Now()
			}, proc.StartAt(float64(i)))
		}
		if err := sim.RunUntil(horizon); err != nil {
			t.Fatal(err)
		}

		var area, spilled, short float64
		change := func(by, now float64, begun int) {
			level += by
			spilled, short = spilled+max(0, level-capacity), short+max(0, -level)
			level = min(max(level, 0), capacity)
			for i := range marks[:begun] {
				if m := &marks[i]; m.want < 0 && (level-m.level)*m.sign >= 0 {
					m.want = now
				}
			}
		}
		rate = 0
		for i := range horizon {
			rate += rates[i]
			change(amounts[i], float64(i), i+1)
			for step := range steps {
				area += level / steps / 2
				change(rate/steps, float64(i)+float64(step+1)/steps, i+1)
				area += level / steps / 2
			}
		}
		s := tank.Stats()
		wantAmount(t, "the level", tank.Level(), level, 1e-8)
		wantAmount(t, "the mean", s.MeanLevel, area/horizon, 1e-6)
		wantAmount(t, "the spill", s.Spilled, spilled, 1e-8)
		wantAmount(t, "the shortfall", s.Shortfall, short, 1e-8)
		for _, m := range marks {
			wantAmount(t, "a crossing", m.got, m.want, 1.0/steps)
		}
		if sim.Close(); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

func TestTankMisuse(t *testing.T) {
	nan := math.NaN()
	for text, misuse := range map[string]func(*proc.Process, *resource.Tank){
		"the capacity is 0":     func(p *proc.Process, _ *resource.Tank) { resource.NewTank(p.Sim(), "x", 0, 0) },
		"starts with 2":         func(p *proc.Process, _ *resource.Tank) { resource.NewTank(p.Sim(), "x", 1, 2) },
		"the rate NaN":          func(_ *proc.Process, k *resource.Tank) { k.AddRate(nan) },
		"the amount +Inf":       func(_ *proc.Process, k *resource.Tank) { k.Add(math.Inf(1)) },
		"to wait for is NaN":    func(p *proc.Process, k *resource.Tank) { p.Select(k.Below(nan)) },
		"and its capacity of 9": func(p *proc.Process, k *resource.Tank) { k.Take(p, 10) },
		"a condition must not": func(p *proc.Process, k *resource.Tank) {
			p.Await(func() bool { k.AddRate(1); return true })
		},
	} {
		sim := proc.New()
		tank := resource.NewTank(sim, "tank", 9, 0)
		sim.Spawn("user", func(p *proc.Process) { misuse(p, tank) })
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, text, "tank_test.go")
		sim.Close()
	}
}

func TestATankIsBlamedForThoseItStarvesButNotForItsController(t *testing.T) {
	for pump, want := range map[float64]string{0.7: "paint", 9: "booth"} {
		sim := proc.New()
		tank, booth := resource.NewTank(sim, "paint", 50, 50), resource.NewFacility(sim, "booth")
		sim.Spawn("pump", func(p *proc.Process) {
			for {
				p.Select(tank.Below(10))
				tank.AddRate(pump)
				p.Select(tank.Above(50))
				tank.AddRate(-pump)
			}
		})
		for range 5 {
			sim.Spawn("part", func(p *proc.Process) {
				for {
					booth.Seize(p)
					tank.Take(p, 2)
					p.Advance(0.5 + p.Stream().Float64())
					booth.Release(p)
				}
			})
		}
		if err := sim.RunUntil(2000); err != nil {
			t.Fatal(err)
		}
		if got := report.Of(sim).Verdict(); got.Bottleneck == nil || got.Bottleneck.Name != want {
			t.Errorf("with a pump of %v the verdict is %v, want %s", pump, got.Sentences(), want)
		}
		sim.Close()
	}
}

func TestATankThatRunsDryForGoodIsTheBottleneck(t *testing.T) {
	for name, draw := range map[string]func(*proc.Process, *resource.Tank){
		"amounts": func(p *proc.Process, tank *resource.Tank) { tank.Take(p, 2) },
		"levels": func(p *proc.Process, tank *resource.Tank) {
			p.Select(tank.Above(2))
			tank.Add(-2)
		},
		"a flow": func(p *proc.Process, tank *resource.Tank) {
			tank.AddRate(-20)
			dry := p.Select(proc.Timeout(0.1), tank.Below(0)) == 1
			if tank.AddRate(20); dry {
				p.Select(tank.Above(2))
			}
		},
	} {
		for _, stock := range []float64{10, 500, 1400} { // enough for 1%, 25% and 70% of the run
			for _, style := range []string{"in a booth", "alone", "by a worker"} {
				sim := proc.New()
				tank, booth := resource.NewTank(sim, "paint", stock, stock), resource.NewFacility(sim, "booth")
				paint := func(p *proc.Process) {
					if style == "in a booth" {
						booth.Seize(p)
						defer booth.Release(p)
					}
					draw(p, tank)
					p.Advance(0.5)
				}
				if style == "by a worker" {
					sim.Spawn("painter", func(p *proc.Process) {
						for ; ; p.Advance(0.5) {
							paint(p)
						}
					})
				} else {
					sim.Source("part", random.Every(random.Exponential(1)), paint)
				}
				if err := sim.RunUntil(1000); err != nil {
					t.Fatal(err)
				}
				if got := report.Of(sim).Verdict(); got.Bottleneck == nil || got.Bottleneck.Name != "paint" {
					t.Errorf("%v drawn by %s %s: the verdict is %v", stock, name, style, got.Sentences())
				}
				sim.Close()
			}
		}
	}
}

func TestAnAlarmThatNeverRingsDoesNotMakeATankTheBottleneck(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	tank := resource.NewTank(sim, "sump", 100, 5)
	tank.AddRate(-1)
	sim.Spawn("alarm", func(p *proc.Process) { p.Select(tank.Above(90)) })
	if err := sim.RunUntil(1000); err != nil {
		t.Fatal(err)
	}
	if got := report.Of(sim).Verdict().Sentences(); len(got) > 0 {
		t.Error(got)
	}
}

func TestATankTellsHowItFills(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	resource.NewTank(sim, "tank", 8, 2).AddRate(2)
	if err := sim.RunUntil(1); err != nil {
		t.Fatal(err)
	}
	var got []wait.Waypoint
	wait.WatchMotion(sim, func(m wait.Motion) { got = m.Way })
	if want := []wait.Waypoint{{Point: wait.Point{Y: 0.5}, Time: 1}, {Point: wait.Point{Y: 1}, Time: 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
