package report_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func loadOf(t *testing.T, records []stats.Record, name string) stats.Load {
	t.Helper()
	for _, rec := range records {
		if rec.Name == name {
			return rec.Load
		}
	}
	t.Fatalf("%q has no record", name)
	return stats.Load{}
}

// wantBlocked checks the unit-time for which the holders of a record waited, by cause.
func wantBlocked(t *testing.T, r *report.Report, name string, want map[string]float64) {
	t.Helper()
	got := map[string]float64{}
	for _, b := range loadOf(t, r.Records, name).Blocked {
		got[b.By.Name] += math.Round(b.Mean*(r.To-r.From)*1e6) / 1e6
	}
	if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Errorf("%s was blocked by %v, want %v", name, got, want)
	}
}

// occupy has another entity keep f from one time to another, with a high priority.
func occupy(sim *proc.Sim, f *resource.Facility, from, to float64) {
	sim.Spawn("other", func(p *proc.Process) { f.Use(p, to-from) }, proc.StartAt(from), proc.Priority(1))
}

// In each case a job takes two units of "held" at time 1 and lives the given life. The run ends at 20.
func TestHeldTimeIsSplit(t *testing.T) {
	type life = func(*proc.Process)
	type times = map[string]float64
	busyUntil := func(sim *proc.Sim, name string, until float64) *resource.Facility {
		f := resource.NewFacility(sim, name)
		occupy(sim, f, 0, until)
		return f
	}
	for name, c := range map[string]struct {
		build func(*proc.Sim, *resource.Storage) life
		want  times // unit-time
	}{
		"work": {func(*proc.Sim, *resource.Storage) life { return func(p *proc.Process) { p.Advance(5) } }, nil},
		"a line": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := busyUntil(sim, "f", 4)
			return func(p *proc.Process) { f.Use(p, 5) }
		}, times{"f": 6}},
		"a wait that goes on": {func(sim *proc.Sim, _ *resource.Storage) life { return busyUntil(sim, "f", 99).Seize }, times{"f": 38}},
		"a wait that is given up": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := busyUntil(sim, "f", 99)
			return func(p *proc.Process) { f.SeizeWithin(p, 3) }
		}, times{"f": 6}},
		"a kill": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := busyUntil(sim, "f", 99)
			return func(p *proc.Process) { sim.After(4, p.Kill); f.Seize(p) }
		}, times{"f": 8}},
		"a reset": {func(sim *proc.Sim, _ *resource.Storage) life {
			sim.After(3, sim.ResetStats)
			return busyUntil(sim, "f", 7).Seize
		}, times{"f": 8}},
		"work beside a line": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := busyUntil(sim, "f", 4)
			return func(p *proc.Process) { p.Select(proc.Work(9), f.Seizing()) }
		}, nil},
		"a timeout beside an interrupt": {func(*proc.Sim, *resource.Storage) life {
			return func(p *proc.Process) { p.Select(proc.Timeout(9), proc.Interrupted(nil)) }
		}, nil},
		"the last part of All": {func(sim *proc.Sim, _ *resource.Storage) life {
			f, g := busyUntil(sim, "f", 3), busyUntil(sim, "g", 6)
			return func(p *proc.Process) { p.Select(proc.All(f.Seizing(), g.Seizing())) }
		}, times{"g": 10}},
		"either of two, so far": {func(sim *proc.Sim, _ *resource.Storage) life {
			f, g := busyUntil(sim, "f", 99), busyUntil(sim, "g", 99)
			return func(p *proc.Process) { p.Select(f.Seizing(), g.Seizing()) }
		}, times{"f": 19, "g": 19}},
		"a condition": {func(sim *proc.Sim, _ *resource.Storage) life {
			sim.After(5, func() {})
			return func(p *proc.Process) { p.Await(func() bool { return sim.Now() >= 5 }) }
		}, times{"": 8}},
		"a line with no name": {func(sim *proc.Sim, _ *resource.Storage) life { return busyUntil(sim, "", 4).Seize }, times{"": 6}},
		"another's end": {func(sim *proc.Sim, _ *resource.Storage) life {
			return func(p *proc.Process) { p.Select(sim.Spawn("child", func(p *proc.Process) { p.Advance(3) }).Done()) }
		}, times{"child": 6}},
		"a unit given back meanwhile": {func(sim *proc.Sim, held *resource.Storage) life {
			f := busyUntil(sim, "f", 6)
			return func(p *proc.Process) { sim.After(2, func() { held.Leave(p, 1) }); f.Seize(p) }
		}, times{"f": 2*2 + 3}},
		"all given back meanwhile": {func(sim *proc.Sim, held *resource.Storage) life {
			f := busyUntil(sim, "f", 6)
			return func(p *proc.Process) { sim.After(2, func() { held.Leave(p, 2) }); f.Seize(p) }
		}, times{"f": 4}},
		"a unit handed over meanwhile": {func(sim *proc.Sim, held *resource.Storage) life {
			f := busyUntil(sim, "f", 6)
			return func(p *proc.Process) {
				sim.Spawn("giver", func(q *proc.Process) { held.Enter(q, 1); q.Advance(2); held.HandOver(q, p, 1) })
				f.Seize(p)
			}
		}, times{"f": 2*2 + 3*3}},
		"an eviction": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := resource.NewFacility(sim, "f", resource.Preemptive(resource.Resume))
			occupy(sim, f, 3, 7)
			return func(p *proc.Process) { f.Use(p, 5) }
		}, times{"f": 8}},
		"a breakdown of something else": {func(sim *proc.Sim, _ *resource.Storage) life {
			f := resource.NewFacility(sim, "f")
			sim.After(2, f.Break)
			sim.After(5, f.Repair)
			return func(p *proc.Process) { f.Use(p, 5) }
		}, times{"f": 6}},
		"its own breakdown, in a line": {func(sim *proc.Sim, held *resource.Storage) life {
			sim.After(2, held.Break)
			sim.After(5, held.Repair)
			return busyUntil(sim, "f", 7).Seize
		}, times{"f": 2 * (1 + 2)}},
		"a shared processor": {func(sim *proc.Sim, _ *resource.Storage) life {
			cpu := resource.NewProcessor(sim, "cpu", 1)
			sim.Spawn("other", func(p *proc.Process) { cpu.Use(p, 3) }, proc.StartAt(1))
			return func(p *proc.Process) { cpu.Use(p, 3) }
		}, times{"cpu": 6}},
		"a meeting whose leader is late, and then blocked": {func(sim *proc.Sim, _ *resource.Storage) life {
			m, f := chain.NewMeeting[int](sim, "m"), busyUntil(sim, "f", 7)
			sim.Spawn("leader", func(p *proc.Process) { m.Lead(p, func(int) { p.Advance(1); f.Use(p, 5) }) }, proc.StartAt(3))
			return func(p *proc.Process) { m.Attend(p, 0) }
		}, times{"m": 4, "f": 6}},
	} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				held := resource.NewStorage(sim, "held", 4)
				live := c.build(sim, held)
				sim.Spawn("job", func(p *proc.Process) { held.Enter(p, 2); live(p) }, proc.StartAt(1))
				if err := sim.RunUntil(20); err != nil {
					t.Fatal(err)
				}
				wantBlocked(t, report.Of(sim), "held", c.want)
				sim.Close()
				r := report.Of(sim)
				wantBlocked(t, r, "held", c.want)
				figure := func(name string) float64 { x, _ := r.Number("storage", "held", name); return x }
				if sum := figure("working") + figure("blocked"); math.Abs(sum-figure("utilization")) > 1e-12 || (figure("blocked") > 0) != (c.want != nil) {
					t.Errorf("working %v and blocked %v, with a utilization of %v", figure("working"), figure("blocked"), figure("utilization"))
				}
			})
		})
	}
}

// With no buffer, a part keeps A for as long as it waits for B. So A's blocked time is B's
// mean line, whichever way the entities run and however often the report is read.
func TestBlockedTimeIsTheLineItCauses(t *testing.T) {
	run := func(stepped bool, interval float64) (last *report.Report) {
		sim := proc.New()
		defer sim.Close()
		a, b := resource.NewFacility(sim, "A"), resource.NewFacility(sim, "B")
		work, arrivals := random.Exponential(1), random.Every(random.Exponential(2))
		if stepped {
			finish := func(p *proc.Process) { a.Release(p); p.Then(b.Release, proc.Work(p.Draw(work))) }
			move := func(p *proc.Process) { p.Then(finish, b.Seizing()) }
			start := func(p *proc.Process) { p.Then(move, proc.Work(p.Draw(work))) }
			sim.Source("part", arrivals, func(p *proc.Process) { p.Then(start, a.Seizing()) }, proc.Stepped())
		} else {
			sim.Source("part", arrivals, func(p *proc.Process) {
				a.Seize(p)
				p.Advance(p.Draw(work))
				b.Seize(p)
				a.Release(p)
				p.Advance(p.Draw(work))
				b.Release(p)
			})
		}
		for r, err := range report.Every(sim, interval, 1000) {
			if last = r; err != nil {
				t.Fatal(err)
			}
		}
		return last
	}
	r := run(false, 1000)
	blocked, _ := r.Number("facility", "A", "blocked")
	inLine, _ := r.Number("facility", "B", "mean_queue")
	if waiting := loadOf(t, r.Records, "B").Lines[0].Waiting; blocked < 0.1 || math.Abs(blocked-inLine) > 1e-9 || math.Abs(waiting-inLine) > 1e-9 {
		t.Errorf("A is blocked %v of the time, and B has %v in line, or %v by its load", blocked, inLine, waiting)
	}
	for _, other := range []*report.Report{run(true, 1000), run(false, 7)} {
		for _, name := range []string{"part", "A", "B"} {
			if got, want := loadOf(t, other.Records, name), loadOf(t, r.Records, name); !reflect.DeepEqual(got, want) {
				t.Errorf("%s has the load %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestLinesSayWhoServesThem(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	q, m := chain.NewQueue[int](sim, "q", chain.Capacity(1)), chain.NewMeeting[int](sim, "m")
	staff, stock := resource.NewTeam(sim, "staff"), resource.NewStock(sim, "stock", 0)
	staff.Add("ann", "cut")
	staff.Add("bob", "cut", "sew")
	repeat := func(name string, turn func(*proc.Process)) {
		sim.Spawn(name, func(p *proc.Process) {
			for {
				p.Advance(1)
				turn(p)
			}
		})
	}
	repeat("maker", func(p *proc.Process) { q.Put(p, 0); m.Attend(p, 0) })
	repeat("taker", func(p *proc.Process) { q.Get(p); stock.Supply(1) })
	repeat("leader", func(p *proc.Process) { m.Lead(p, func(int) {}) })
	if err := sim.RunUntil(10); err != nil {
		t.Fatal(err)
	}
	for _, when := range []string{"before", "after"} {
		got := map[string][]string{}
		for _, rec := range sim.Records() {
			for _, line := range rec.Load.Lines {
				for _, by := range line.ServedBy {
					got[rec.Name+"."+line.Name] = append(got[rec.Name+"."+line.Name], by.Name)
				}
			}
		}
		want := map[string][]string{
			"q.": {"taker"}, "q.put": {"taker"}, "q.get": {"maker"}, "m.": {"leader"}, "stock.": {"taker"},
			"staff/cut.": {"staff/ann", "staff/bob"}, "staff/sew.": {"staff/bob"},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s a reset, the lines are served by %v, want %v", when, got, want)
		}
		sim.ResetStats()
	}
}
