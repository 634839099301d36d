// These runs are long, and would show the race detector nothing new.

//go:build !race

package move_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

var stations = []string{"press", "belt", "oven", "trucks", "a-b"}

// A plant is a closed line. Each station needs so much time for a part, when nothing blocks it.
type plant struct {
	needs  [5]float64
	belt   []move.ConveyorOption
	shifts int // a bit for each of the first four stations that closes at night
}

func (m plant) run(t *testing.T, seed uint64) (made int, verdict report.Verdict) {
	sim := proc.New(proc.Seed(seed), proc.Coroutines(), proc.TimeUnit(5*time.Minute), proc.Epoch(time.Date(2027, 1, 4, 8, 0, 0, 0, time.UTC)))
	defer sim.Close()
	press, oven := resource.NewFacility(sim, "press"), resource.NewFacility(sim, "oven")
	belt := move.NewConveyor(sim, "belt", 8, 1/m.needs[1], 1, m.belt...)
	floor := move.NewLayout(sim)
	a, b, c := floor.Place("a", 0, 0), floor.Place("b", 1, 0), floor.Place("c", 1, 1)
	floor.Path(a, b, move.OneWay(), move.Length(m.needs[4]), move.Limit(1))
	floor.Path(b, c, move.OneWay(), move.Length(max(0, 4*m.needs[3]-m.needs[4])))
	floor.Path(c, a, move.OneWay(), move.Length(0))
	trucks := move.NewFleet(floor, "trucks", 4, 1, a)
	for i, follow := range []func(calendar.Calendar){press.Follow, belt.Follow, oven.Follow, trucks.Follow} {
		if m.shifts>>i&1 == 1 {
			follow(calendar.Hours("Mon-Sun 08:00-16:00"))
		}
	}
	for range 40 {
		sim.Spawn("part", func(p *proc.Process) {
			for ; ; made++ {
				press.Seize(p)
				p.Advance(m.needs[0] * p.Draw(random.Uniform(0.7, 1.3)))
				belt.Board(p)
				press.Release(p)
				belt.Ride(p)
				oven.Seize(p)
				belt.Leave(p)
				p.Advance(m.needs[2] * p.Draw(random.Uniform(0.7, 1.3)))
				trucks.Board(p, a)
				oven.Release(p)
				trucks.Carry(p, a, c)
			}
		})
	}
	runUntil(t, sim, 1440)
	return made, report.Of(sim).Verdict()
}

// In each random plant one station is the slowest by far. Making it faster must help most, and it must be named.
func TestTheBottleneckIsTheStationWhoseReliefHelpsMost(t *testing.T) {
	t.Run("always open", func(t *testing.T) { checkPlants(t, 0.9, func(uint64) int { return 0 }) })
	// A path has no shifts, so it is idle all night and goes unnamed. So does all that follows a closed press.
	t.Run("all close at night", func(t *testing.T) { checkPlants(t, 0.75, func(uint64) int { return 15 }) })
	t.Run("some close at night", func(t *testing.T) { checkPlants(t, 0.5, func(seed uint64) int { return 1 + int(seed*7/2%14) }) })
}

// checkPlants wants no wrong verdict, and a verdict in at least the given share of the plants.
func checkPlants(t *testing.T, share float64, shifts func(seed uint64) int) {
	named, plants := uint64(0), 5**more
	for seed := range plants {
		rng, m := rand.New(rand.NewPCG(seed, 16)), plant{belt: []move.ConveyorOption{move.Accumulating()}[:seed%2], shifts: shifts(seed)}
		for i := range m.needs {
			m.needs[i] = 0.3 + 0.4*rng.Float64()
		}
		m.needs[seed%5] = 1
		_, verdict := m.run(t, seed)
		best, most := "", 0
		for i, name := range stations {
			relieved := m
			relieved.needs[i] *= 0.85
			if made, _ := relieved.run(t, seed); made > most {
				best, most = name, made
			}
		}
		switch description := fmt.Sprintf("plant %d, %.2f, shifts %04b: %v", seed, m.needs, m.shifts, verdict.Sentences()); {
		case verdict.Bottleneck == nil:
			t.Log(best, description)
		case verdict.Bottleneck.Name != best:
			t.Errorf("relief of %s helps most in %s", best, description)
		default:
			named++
		}
	}
	if t.Logf("%d of %d are named", named, plants); float64(named) < share*float64(plants) {
		t.Error("too few are named")
	}
}

// A long ride or drive is a delay, but is no bottleneck.
func TestALightlyLoadedPlantHasNoBottleneck(t *testing.T) {
	for seed := range uint64(5) {
		sim := proc.New(proc.Seed(seed), proc.Coroutines())
		floor, at := row(sim, 3)
		belt, trucks := move.NewConveyor(sim, "belt", 200, 4, 1), move.NewFleet(floor, "trucks", 30, 4, at[0])
		sim.Source("part", random.Every(random.Exponential(1)), func(p *proc.Process) {
			floor.Walk(p, at[0], at[2], 1)
			belt.Ride(p)
			belt.Leave(p)
			trucks.Carry(p, at[0], at[2])
		})
		runUntil(t, sim, 1000)
		if said := report.Of(sim).Verdict().Sentences(); len(said) > 0 {
			t.Error(said)
		}
		sim.Close()
	}
}

// A part that is on the belt at a closing stays there all night, and nobody ever waits for room.
func TestABeltThatStopsAtNightIsNoBottleneck(t *testing.T) {
	sim := proc.New(monday...)
	defer sim.Close()
	hours, belt := calendar.Hours("Mon-Fri 08:00-16:00"), move.NewConveyor(sim, "belt", 10, 10, 0.1)
	belt.Follow(hours)
	sim.Source("part", random.Every(random.Constant(0.3)).Follow(hours), belt.Ride)
	runUntil(t, sim, 14*24)
	if said := report.Of(sim).Verdict().Sentences(); len(said) > 0 {
		t.Error(said)
	}
}

// The twenty parts that are on the belt at a closing stand there for longer than any wait for the press.
func TestPartsLeftOnABeltOvernightDoNotHideTheBottleneck(t *testing.T) {
	sim := proc.New(monday...)
	defer sim.Close()
	hours := calendar.Hours("Mon-Fri 08:00-16:00")
	belt, press := move.NewConveyor(sim, "belt", 100, 50, 1), resource.NewFacility(sim, "press")
	belt.Follow(hours)
	press.Follow(hours)
	sim.Source("part", random.Every(random.Exponential(0.1)).Follow(hours), func(p *proc.Process) {
		press.Use(p, p.Draw(random.Exponential(0.08)))
		belt.Ride(p)
	})
	runUntil(t, sim, 56*24)
	if v := report.Of(sim).Verdict(); v.Bottleneck == nil || v.Bottleneck.Name != "press" {
		t.Error(v.Sentences())
	}
}

// Every load waits for a vehicle to come, but there is always a free one.
func TestAFleetThatIsMostlyIdleIsNoBottleneck(t *testing.T) {
	sim := proc.New()
	defer sim.Close()
	floor, at := row(sim, 2)
	trucks := move.NewFleet(floor, "trucks", 3, 10, at[1])
	sim.Source("part", random.Every(random.Constant(10)), func(p *proc.Process) { trucks.Carry(p, at[0], at[1]) })
	runUntil(t, sim, 1000)
	if said := report.Of(sim).Verdict().Sentences(); len(said) > 0 {
		t.Error(said)
	}
}
