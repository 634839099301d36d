package resource_test

import (
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

func (s stage) seize(f *resource.Facility) act { return s.wait(f.Seizing(), f.Seize) }

func (s stage) setUp(f *resource.Facility, job string, d float64) act {
	return s.wait(f.SettingUp(job, d), func(p *proc.Process) { f.SetUp(p, job, d) })
}

func (s stage) spend(f *resource.Facility, state string, d float64) act {
	return s.wait(f.Spending(state, d), func(p *proc.Process) { f.Spend(p, state, d) })
}

func (s stage) order(name string, at float64, f *resource.Facility, script ...act) *proc.Process {
	return s.enter(name, at, 0, s.seize(f), all(script...), s.say("done"), do(f.Release))
}

func runTo(t *testing.T, sim *proc.Sim, end float64) {
	t.Helper()
	if err := sim.RunUntil(end); err != nil {
		t.Fatal(err)
	}
}

// wantStates takes the time in each state, and all the time that they add up to.
func wantStates(t *testing.T, got resource.States, total float64, want resource.States) {
	t.Helper()
	list := func(s resource.States) []float64 {
		shares := []float64{s.Working, s.Setup, s.Blocked, s.Idle, s.Down, s.OffShift}
		for _, name := range slices.Sorted(maps.Keys(s.Named)) {
			shares = append(shares, s.Named[name])
		}
		return shares
	}
	if !slices.EqualFunc(list(got), list(want), func(share, time float64) bool { return math.Abs(share*total-time) < 1e-9 }) {
		t.Errorf("got the shares %+v, want %+v of %v", got, want, total)
	}
}

func TestEveryStateOfAMachine(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		lathe, door := resource.NewFacility(s.Sim, "lathe"), resource.NewGate(s.Sim, "door")
		lathe.Schedule(100, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 60, Capacity: 0})
		door.Close()
		s.At(30, door.Open)
		// The first breakdown cuts into the setup, and the second runs on after the shift.
		for _, down := range [][2]float64{{7, 10}, {55, 70}} {
			s.At(down[0], lathe.Break)
			s.At(down[1], lathe.Repair)
		}
		s.order("a", 5, lathe, s.setUp(lathe, "red", 4), s.work(11), s.wait(door.Passing(), door.Pass), s.spend(lathe, "cleaning", 2))
		runTo(t, s.Sim, 100)
		s.log.Want(t, "a done@32")
		wantStates(t, lathe.States(), 100, resource.States{
			Working: 11, Setup: 4, Blocked: 7, Idle: 28, Down: 8, OffShift: 40, Named: map[string]float64{"cleaning": 2},
		})
		if got, _ := report.Of(s.Sim).Number("facility", "lathe", "time_cleaning"); got != 0.02 {
			t.Errorf("time_cleaning is %v", got)
		}
	})
}

func TestStatesOfAStorageWithOvertimeAndAReset(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		crew := resource.NewStorage(sim, "crew", 9)
		crew.Schedule(20, resource.Shift{From: 0, Capacity: 3}, resource.Shift{From: 10, Capacity: 1})
		sim.Spawn("a", func(p *proc.Process) {
			crew.Enter(p, 2)
			crew.Spend(p, "travel", 6)
			p.Advance(8)
		})
		sim.At(4, sim.ResetStats)
		runTo(t, sim, 20)
		wantStates(t, crew.States(), 48, resource.States{Working: 16, Idle: 12, OffShift: 16, Named: map[string]float64{"travel": 4}})
	})
}

func TestOnlyAMachinesReportShowsItsStates(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	counter, press := resource.NewFacility(sim, "counter"), resource.NewFacility(sim, "press")
	text := func(until float64) string {
		var out strings.Builder
		runTo(t, sim, until)
		if err := report.Of(sim).WriteText(&out); err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(out.String()), " ")
	}
	sim.Spawn("a", func(p *proc.Process) {
		counter.Use(p, 2)
		press.Seize(p)
		press.SetUp(p, "lids", 1)
	})
	if got := text(1); strings.Contains(got, "idle") {
		t.Errorf("a plain model's report has states: %s", got)
	}
	if got := text(4); !strings.Contains(got, "facility time working setup idle ------------- ------- ----- ----- press 0.0% 25.0% 75.0%") {
		t.Errorf("got %s", got)
	}
}

func TestSetupsDependOnTheLastJob(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		booth := resource.NewFacility(s.Sim, "booth")
		changeover := map[[2]string]float64{{"", "white"}: 1, {"white", "black"}: 2, {"black", "white"}: 9, {"white", "white"}: 50}
		for _, colour := range []string{"white", "white", "black", "white"} {
			s.order(colour, 0, booth, func(p *proc.Process, next func()) {
				s.setUp(booth, colour, changeover[[2]string{booth.LastJob(), colour}])(p, next)
			}, s.work(10))
		}
		s.log.Run(t, "white done@11", "white done@21", "black done@33", "white done@52")
		wantStates(t, booth.States(), 52, resource.States{Working: 40, Setup: 12})
	})
}

func TestASetupThatIsCutShortMustBeDoneAgain(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		press := resource.NewFacility(s.Sim, "press")
		s.order("a", 0, press, s.setUp(press, "lids", 1))
		s.At(3, s.order("killed", 0, press, s.setUp(press, "cans", 5)).Kill)
		s.order("impatient", 0, press, func(p *proc.Process, next func()) {
			s.choose(p, func(i int) {
				s.log.Add("case %d with %v left, set for %q", i, p.WorkLeft(), press.LastJob())
				next()
			}, press.SettingUp("lids", 5), proc.Timeout(1))
		})
		s.order("b", 0, press, s.setUp(press, "lids", 5))
		s.log.Run(t, "a done@1", `case 1 with 4 left, set for ""@4`, "impatient done@4", "b done@9")
		wantStates(t, press.States(), 9, resource.States{Setup: 9})
	})
}

func TestFailuresByBusyTime(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		lathe, door := resource.NewFacility(s.Sim, "lathe"), resource.NewGate(s.Sim, "door")
		lathe.Breakdowns(resource.BusyTime(random.Constant(10)), random.Constant(3))
		door.Close()
		s.At(150, door.Open)
		s.order("a", 50, lathe, s.work(4))
		// It fails after 1 of b's last 5, and again just as c ends, which does not hold c up.
		s.order("b", 100, lathe, s.setUp(lathe, "x", 5), s.wait(door.Passing(), door.Pass), s.work(5))
		s.order("c", 100, lathe, s.work(6))
		s.order("d", 100, lathe, s.work(1))
		s.log.Run(t, "a done@54", "b done@158", "c done@164", "d done@168")
		if s.Now() != 168 || lathe.Stats().Breakdowns != 2 {
			t.Errorf("%d breakdowns by %v", lathe.Stats().Breakdowns, s.Now())
		}
	})
}

func TestFailuresByCountOfJobs(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		drill := resource.NewFacility(s.Sim, "drill")
		drill.Breakdowns(resource.Jobs(random.Constant(2)), random.Constant(10))
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			s.order(name, 0, drill, s.work(1))
		}
		s.log.Run(t, "a done@1", "b done@2", "c done@13", "d done@14", "e done@25")
	})
}

func TestARepairWaitsForItsMechanic(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		fitters := resource.NewTeam(s.Sim, "fitters")
		fitters.Add("Ann", "repair").Schedule(100, resource.Shift{From: 20, Capacity: 1}, resource.Shift{From: 90})
		for priority, name := range []string{"lathe", "press"} {
			m := resource.NewFacility(s.Sim, name)
			m.Breakdowns(resource.BusyTime(random.Constant(4+float64(priority))),
				resource.RepairedBy(fitters.For("repair").Seizing(nil), random.Constant(7), proc.Priority(priority)))
			s.order(name, 0, m, s.work(6))
		}
		s.log.Run(t, "press done@28", "lathe done@36")
	})
}

func TestARepairThatIsDroppedStartsAgain(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		lathe, mechanic := resource.NewFacility(s.Sim, "lathe"), resource.NewFacility(s.Sim, "mechanic", resource.Preemptive(resource.Drop))
		lathe.Breakdowns(resource.BusyTime(random.Constant(4)), resource.RepairedBy(mechanic.Seizing(), random.Constant(7)))
		s.order("a", 0, lathe, s.work(6))
		s.enter("fire", 5, 1, s.seize(mechanic), s.work(10))
		s.log.Run(t, "a done@24")
	})
}

func TestAJobThatHoldsItsMachinesMechanicIsADeadlock(t *testing.T) {
	for _, mayEvict := range []bool{false, true} {
		sim := proc.New()
		lathe, operator := resource.NewFacility(sim, "lathe"), resource.NewFacility(sim, "operator", resource.Preemptive(resource.Resume))
		priority := proc.Priority(0)
		if mayEvict {
			priority = 1
		}
		lathe.Breakdowns(resource.BusyTime(random.Constant(4)), resource.RepairedBy(operator.Seizing(), random.Constant(7), priority))
		sim.Spawn("job", func(p *proc.Process) {
			p.Select(proc.All(lathe.Seizing(), operator.Seizing()))
			p.Advance(6)
		})
		if !mayEvict {
			simtest.WantError(t, sim.RunUntil(100), proc.ErrDeadlock, `breakdown of "lathe"`, `lathe repair#1 waits for "operator", held by job#1`)
		} else if err := sim.Run(); err != nil || sim.Now() != 13 {
			t.Errorf("the job ends at %v, with the error %v", sim.Now(), err)
		}
		sim.Close()
	}
}

// A machine that is down is in no use, so only its repair leads from its line to the mechanic.
func TestTheBottleneckMayBeTheMechanic(t *testing.T) {
	run := func(mechanics int, speed float64) (report.Verdict, int) {
		sim := proc.New(proc.Coroutines())
		defer sim.Close()
		crew, done := resource.NewStorage(sim, "mechanics", mechanics), 0
		for range 6 {
			loom := resource.NewFacility(sim, "loom")
			loom.Breakdowns(resource.BusyTime(random.Exponential(20)), resource.RepairedBy(crew.Entering(1), random.Exponential(8)))
			for range 3 {
				sim.Spawn("weaver", func(p *proc.Process) {
					for ; ; done++ {
						loom.Use(p, 2/speed)
					}
				})
			}
		}
		runTo(t, sim, 5000)
		return report.Of(sim).Verdict(), done
	}
	verdict, _ := run(1, 1)
	_, withMechanic := run(2, 1)
	_, withSpeed := run(1, 1.3)
	if verdict.Bottleneck == nil || verdict.Bottleneck.Name != "mechanics" || withMechanic <= withSpeed {
		t.Errorf("%q, and %d jobs with another mechanic against %d with faster looms", verdict, withMechanic, withSpeed)
	}
}

// worn runs jobs that work, wait, meet, evict each other and are killed on a machine that fails after
// each 20 of work. It returns the work that the jobs themselves have counted.
func worn(t *testing.T, seed uint64, resetEvery float64, opts ...proc.Option) (sim *proc.Sim, machine *resource.Storage, work float64) {
	sim = proc.New(append(opts, proc.Seed(seed), proc.Coroutines())...)
	t.Cleanup(sim.Close)
	units := 1 + int(seed%3)
	var evicting []resource.StorageOption
	if seed%2 == 0 {
		evicting = append(evicting, resource.Preemptive(resource.Resume), resource.NoOvertime())
	}
	machine = resource.NewStorage(sim, "machine", units, evicting...)
	crane, mechanic := resource.NewFacility(sim, "crane"), resource.NewFacility(sim, "mechanic")
	check := chain.NewMeeting[int](sim, "check")
	machine.Breakdowns(resource.BusyTime(random.Constant(20)), resource.RepairedBy(mechanic.Seizing(), random.Exponential(2)))
	machine.Schedule(50, resource.Shift{From: 0, Capacity: units}, resource.Shift{From: 40, Capacity: units - 1})
	crane.Breakdowns(random.Exponential(9), random.Exponential(2))
	hook := resource.NewGate(sim, "hook")
	sim.Source("lorry", random.Every(random.Exponential(4)).Until(2000), func(p *proc.Process) {
		hook.Close()
		p.Advance(1)
		hook.Open()
	})
	sim.Spawn("inspector", func(p *proc.Process) {
		for {
			check.Lead(p, func(int) { hook.Pass(p) })
		}
	})
	sim.Source("job", random.Every(random.Exponential(9)).Until(2000), func(p *proc.Process) {
		p.SetPriority(int(p.Draw(random.DiscreteUniform(0, 2))))
		n, d := int(p.Draw(random.DiscreteUniform(1, units))), p.Draw(random.Exponential(2))
		machine.Enter(p, n)
		for _, task := range []proc.Case{proc.Work(d), machine.Spending("cleaning", d)} {
			p.Select(task, proc.Interrupted(nil))
			work += float64(n) * d
			switch p.Draw(random.DiscreteUniform(0, 3)) {
			case 0:
				sim.After(p.Draw(random.Exponential(1)), sim.Spawn("helper", func(q *proc.Process) { crane.Use(q, 1) }).Kill)
				p.Select(hook.Passing(), proc.Timeout(0.3))
			case 1:
				check.Attend(p, 0)
			case 2:
				p.Select(sim.Spawn("helper", func(q *proc.Process) { crane.Use(q, 0.5) }).Done())
			}
		}
	})
	for at := resetEvery; at < 4000; at += resetEvery {
		runTo(t, sim, at)
		sim.ResetStats()
	}
	runTo(t, sim, 4000)
	return sim, machine, work
}

func TestWearAndStatesAgreeWithTheWorkThatWasDone(t *testing.T) {
	for seed := range uint64(30) {
		sim, machine, work := worn(t, seed, 4000)
		s, total := machine.States(), 4000*float64(1+seed%3)
		if got := machine.Stats().Breakdowns; got != int(work/20) || machine.InUse()+machine.Waiting() > 0 {
			t.Errorf("seed %d: %d breakdowns in %v of work", seed, got, work)
		}
		if math.Abs(s.Working*total-work/2) > 1e-6 || math.Abs(s.Named["cleaning"]*total-work/2) > 1e-6 {
			t.Errorf("seed %d: %+v of %v, with %v of work", seed, s, total, work)
		}
		if reset, _, _ := worn(t, seed, 37, proc.TraceTo(io.Discard)); reset.Fingerprint() != sim.Fingerprint() {
			t.Errorf("seed %d: resets of the figures, or a trace, change the run", seed)
		}
	}
}

func TestMisuseOfAMachine(t *testing.T) {
	one := random.Constant(1)
	for want, misuse := range map[string]func(*proc.Process, *resource.Facility){
		"does not hold it": func(p *proc.Process, f *resource.Facility) {
			f.Release(p)
			f.SetUp(p, "x", 1)
		},
		"the job has no name":         func(p *proc.Process, f *resource.Facility) { f.SetUp(p, "", 1) },
		"the state has no name":       func(p *proc.Process, f *resource.Facility) { f.Spend(p, "", 1) },
		"is negative":                 func(p *proc.Process, f *resource.Facility) { f.Spend(p, "x", -1) },
		"a state that it has already": func(p *proc.Process, f *resource.Facility) { f.Spend(p, "Off-shift", 1) },
		"is for the first":            func(_ *proc.Process, f *resource.Facility) { f.Breakdowns(one, resource.Jobs(one)) },
		"distribution":                func(_ *proc.Process, f *resource.Facility) { f.Breakdowns(resource.BusyTime(nil), one) },
		"must be a request":           func(_ *proc.Process, f *resource.Facility) { f.Breakdowns(one, resource.RepairedBy(proc.Work(1), one)) },
		"jobs between failures is -1": func(_ *proc.Process, f *resource.Facility) { f.Breakdowns(resource.Jobs(random.Constant(-1)), one) },
		"turned away": func(p *proc.Process, f *resource.Facility) {
			f.Breakdowns(one, resource.RepairedBy(resource.NewStorage(p.Sim(), "crew", 0, resource.MaxWaiting(0)).Entering(1), one))
			p.Advance(2)
		},
	} {
		sim := proc.New()
		lathe := resource.NewFacility(sim, "lathe")
		sim.Spawn("a", func(p *proc.Process) {
			lathe.Seize(p)
			misuse(p, lathe)
		})
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, want)
		sim.Close()
	}
}

func TestAShiftThatStartsDoesNotOverlapOneThatEnds(t *testing.T) {
	for _, dayFirst := range []bool{true, false} {
		sim := proc.New()
		team, clerk := resource.NewTeam(sim, "team"), resource.NewFacility(sim, "clerk")
		day, night := team.Add("day", "day").Schedule, clerk.Schedule
		if !dayFirst {
			day, night = night, day
		}
		day(24, resource.Shift{From: 8, Capacity: 1}, resource.Shift{From: 20})
		night(24, resource.Shift{From: 20, Capacity: 1}, resource.Shift{From: 8})
		sim.Spawn("a", func(p *proc.Process) {
			p.Select(proc.All(team.For("day").Seizing(nil), clerk.Seizing()))
			t.Errorf("both were granted at %v", p.Now())
		})
		runTo(t, sim, 100)
		sim.Close()
	}
}
