package proc_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// seizeBoth spawns a process that takes first, works 1, and waits for what then gives.
func seizeBoth(sim *proc.Sim, name string, first proc.Case, then ...proc.Case) *proc.Process {
	return sim.Spawn(name, func(p *proc.Process) {
		p.Select(first)
		p.Advance(1)
		p.Select(then...)
		p.Advance(1)
	})
}

var secondWait = lineAt(-5)

func TestOppositeOrdersDeadlock(t *testing.T) {
	for _, busy := range []bool{false, true} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			x, y := resource.NewFacility(sim, "X"), resource.NewFacility(sim, "Y")
			a := seizeBoth(sim, "a", x.Seizing(), y.Seizing())
			b := seizeBoth(sim, "b", y.Seizing(), x.Seizing())
			run, when := sim.Run, 1.0
			if busy {
				sim.Source("guest", random.Every(random.Constant(3)), endAtOnce)
				run, when = func() error { return sim.RunUntil(50) }, 50
			}
			err := run()
			simtest.WantError(t, err, proc.ErrDeadlock, fmt.Sprintf("deadlock at t=%v:", when))
			lines := strings.Split(err.Error(), "\n")[1:]
			wantEqual(t, "lines", len(lines), 2)
			for i, parts := range [][]string{{"a#1", `"Y"`, "held by b#1"}, {"b#1", `"X"`, "held by a#1"}} {
				for _, part := range append(parts, secondWait) {
					if !strings.Contains(lines[i], part) {
						t.Errorf("%q is not in %q", part, lines[i])
					}
				}
			}
			noError(t, sim.Err())
			a.Kill()
			noError(t, sim.RunUntil(when+1))
			wantEqual(t, "b alive", b.Alive(), false)
		})
	}
}

func TestWhatIsADeadlock(t *testing.T) {
	type site struct {
		*proc.Sim
		x, y, z proc.Case
		pool    *resource.Storage
	}
	// cross makes a take x and then wait, while b takes y and wants x.
	cross := func(s site, then ...proc.Case) { seizeBoth(s.Sim, "a", s.x, then...); seizeBoth(s.Sim, "b", s.y, s.x) }
	for name, c := range map[string]struct {
		model func(s site)
		stuck string // the names in the error; none if there is no deadlock
	}{
		"a ring of three":           {func(s site) { cross(s, s.z); seizeBoth(s.Sim, "c", s.z, s.y) }, "abc"},
		"one behind the ring":       {func(s site) { cross(s, s.y); seizeBoth(s.Sim, "c", s.z, s.x) }, "abc"},
		"a bystander":               {func(s site) { cross(s, s.y); seizeBoth(s.Sim, "c", s.z) }, "ab"},
		"infinite patience":         {func(s site) { cross(s, s.y, proc.Timeout(math.Inf(1))) }, "ab"},
		"a joint request":           {func(s site) { cross(s, proc.All(s.y, s.z)) }, "ab"},
		"either of two, both stuck": {func(s site) { cross(s, s.y, s.z); seizeBoth(s.Sim, "c", s.z, s.x) }, "abc"},
		"more of its own pool":      {func(s site) { seizeBoth(s.Sim, "a", s.pool.Entering(3), s.pool.Entering(2)) }, "a"},
		"halves of a pool": {func(s site) {
			seizeBoth(s.Sim, "a", s.pool.Entering(2), s.pool.Entering(1))
			seizeBoth(s.Sim, "b", s.pool.Entering(2), s.pool.Entering(1))
		}, "ab"},
		"behind the head of a line": {func(s site) {
			seizeBoth(s.Sim, "a", s.x, s.pool.Entering(4))
			seizeBoth(s.Sim, "b", s.pool.Entering(1), s.pool.Entering(1))
		}, "ab"},
		"the end of one who waits for it": {func(s site) {
			seizeBoth(s.Sim, "a", s.x, seizeBoth(s.Sim, "b", s.y, s.x).Done())
		}, "ab"},
		"each other's end": {func(s site) {
			var b *proc.Process
			a := s.Spawn("a", func(p *proc.Process) { p.Select(b.Done()) })
			b = s.Spawn("b", func(p *proc.Process) { p.Select(a.Done()) })
		}, "ab"},
		"resources with no name": {func(s site) {
			s.x, s.y = resource.NewFacility(s.Sim, "").Seizing(), resource.NewFacility(s.Sim, "").Seizing()
			cross(s, s.y)
		}, "ab"},
		"behind a joint request, for what is free": {func(s site) {
			s.Spawn("a", func(p *proc.Process) { p.Select(s.x); p.Advance(2); p.Select(s.y) })
			s.Spawn("b", func(p *proc.Process) { p.Select(proc.All(s.x, s.y)) })
		}, "ab"},
		"stepped": {func(s site) {
			cross(s, s.z)
			s.Spawn("c", func(p *proc.Process) {
				p.Then(func(p *proc.Process) { p.Then(endAtOnce, s.x) }, s.z)
			}, proc.Stepped())
		}, "abc"},
		"one of them held up by a breakdown": {func(s site) {
			lathe := resource.NewFacility(s.Sim, "lathe")
			lathe.Breakdowns(random.Constant(8), random.Constant(5))
			s.x = lathe.Seizing()
			cross(s, s.y)
		}, "ab"},
		"by hand-overs, after others have queued": {func(s site) {
			x, y := resource.NewFacility(s.Sim, "x"), resource.NewFacility(s.Sim, "y")
			var a, b *proc.Process
			s.Spawn("boss", func(p *proc.Process) {
				p.Select(proc.All(x.Seizing(), y.Seizing()))
				p.Advance(5)
				x.HandOver(p, a)
				y.HandOver(p, b)
			})
			a, b = s.Spawn("a", y.Seize), s.Spawn("b", x.Seize)
		}, "ab"},
		"for a doctor and a room": {func(s site) {
			doctors := resource.NewTeam(s.Sim, "doctors")
			doctors.Add("ann", "medicine")
			s.x = doctors.For("medicine").Seizing(nil)
			cross(s, s.y)
		}, "ab"},

		"a timeout to come":                {func(s site) { cross(s, s.y, proc.Timeout(99)) }, ""},
		"work to finish":                   {func(s site) { cross(s, s.y, proc.Work(99)) }, ""},
		"open to an interrupt":             {func(s site) { cross(s, s.y, proc.Interrupted(nil)) }, ""},
		"a holder that is idle on a queue": {func(s site) { cross(s, chain.NewQueue[int](s.Sim, "q").Getting(new(int))) }, ""},
		"a holder on a condition":          {func(s site) { cross(s, proc.When(neverTrue)) }, ""},
		"an empty stock":                   {func(s site) { cross(s, resource.NewStock(s.Sim, "s", 0).Attaching(1)) }, ""},
		"either of two, one to be freed":   {func(s site) { cross(s, s.y, s.z); seizeBoth(s.Sim, "c", s.z, proc.Work(99)) }, ""},
		"a third holder at work": {func(s site) {
			seizeBoth(s.Sim, "a", s.pool.Entering(1), s.pool.Entering(1))
			seizeBoth(s.Sim, "b", s.pool.Entering(2), s.pool.Entering(1))
			seizeBoth(s.Sim, "c", s.pool.Entering(1), proc.Work(99))
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				facility := func(name string) proc.Case { return resource.NewFacility(sim, name).Seizing() }
				c.model(site{sim, facility("X"), facility("Y"), facility("Z"), resource.NewStorage(sim, "pool", 4)})
				err := sim.RunUntil(10)
				if c.stuck == "" {
					noError(t, err)
					noError(t, sim.Run())
					return
				}
				simtest.WantError(t, err, proc.ErrDeadlock)
				var stuck []string
				for _, m := range regexp.MustCompile(`(?m)^\t(?:\S+: )?(\w)#1`).FindAllStringSubmatch(err.Error(), -1) {
					stuck = append(stuck, m[1])
				}
				slices.Sort(stuck)
				wantEqual(t, err.Error(), strings.Join(stuck, ""), c.stuck)
			})
		})
	}
}

func TestARequestAboveTheCapacityWaitsForALargerOne(t *testing.T) {
	for _, sleeper := range []float64{8, math.Inf(1)} {
		scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
			bays := resource.NewStorage(sim, "bays", 2)
			sim.Spawn("barge", func(p *proc.Process) { bays.Enter(p, 3); log.Add("in") })
			at := lineAt(-1)
			sim.Spawn("sleeper", func(p *proc.Process) { p.Advance(8); p.Advance(sleeper - 8) })
			noError(t, sim.RunUntil(5))
			wantMessage(t, sim.Run(), proc.ErrStalled,
				at+`: barge#1 at t=8: waits for 3 of "bays", whose capacity is 2, and no event is left that could raise it`)
			bays.SetCapacity(3)
			log.Run(t, "in@8")
		})
	}
}

func TestOppositeOrdersDeadlockOnStocksOnceNothingCanSupplyThem(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		x, y := resource.NewStock(sim, "X", 1), resource.NewStock(sim, "Y", 1)
		seizeBoth(sim, "a", x.Attaching(1), y.Attaching(1))
		seizeBoth(sim, "b", y.Attaching(1), x.Attaching(1))
		sim.At(9, doNothing) // for all that the kernel knows, a supply
		noError(t, sim.RunUntil(5))
		simtest.WantError(t, sim.Run(), proc.ErrDeadlock, "a#1", "b#1", `"X"`, `"Y"`)
	})
}
