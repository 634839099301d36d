package move_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// randomFloor returns a ring of places with random short cuts, and the distances by Floyd's method.
func randomFloor(sim *proc.Sim, rng *rand.Rand, limits bool) (*move.Layout, []*move.Place, [][]float64) {
	floor, n := move.NewLayout(sim), 2+rng.IntN(12)
	places, distance := make([]*move.Place, n), make([][]float64, n)
	for i := range n {
		places[i] = floor.Place(fmt.Sprint(i), rng.Float64(), rng.Float64())
		for range n {
			distance[i] = append(distance[i], math.Inf(1))
		}
		distance[i][i] = 0
	}
	for k := range n + rng.IntN(2*n) {
		i, j, length := k%n, (k+1)%n, float64(rng.IntN(30))/10
		if k >= n {
			j = (i + 1 + rng.IntN(n-1)) % n
		}
		opts := []move.PathOption{move.Length(length)}
		if distance[i][j] = min(distance[i][j], length); rng.IntN(2) == 0 {
			opts = append(opts, move.OneWay())
		} else {
			distance[j][i] = min(distance[j][i], length)
		}
		if limits && rng.IntN(2) == 0 {
			opts = append(opts, move.Limit(1+rng.IntN(2)))
		}
		floor.Path(places[i], places[j], opts...)
	}
	for k := range n {
		for i := range n {
			for j := range n {
				distance[i][j] = min(distance[i][j], distance[i][k]+distance[k][j])
			}
		}
	}
	return floor, places, distance
}

// One vehicle is never blocked, so each delivery follows from the last and the distances.
func TestCarriesTakeTheShortestRoutes(t *testing.T) {
	for seed := range 100 * *more {
		sim, rng := proc.New(), rand.New(rand.NewPCG(seed, 16))
		floor, places, distance := randomFloor(sim, rng, true)
		fleet := move.NewFleet(floor, "truck", 1, 2, places[0])
		var got, want []float64
		at, free := 0, 0.0
		for i := range 30 {
			from, to := rng.IntN(len(places)), rng.IntN(len(places))
			at, free = to, max(free, float64(2*i))+(distance[at][from]+distance[from][to])/2
			want = append(want, free)
			sim.Spawn("load", func(p *proc.Process) {
				fleet.Carry(p, places[from], places[to])
				got = append(got, p.Now())
			}, proc.StartAt(float64(2*i)))
		}
		runUntil(t, sim, 1e4)
		wantFigures(t, fmt.Sprint("deliveries with seed ", seed), got, want...)
		sim.Close()
	}
}

// Loads that go from home round a loop make a fleet a queue with a constant time of service.
func TestAVehicleOnALoopIsAnMD1Queue(t *testing.T) {
	sim := proc.New(proc.Coroutines())
	defer sim.Close()
	floor, at := row(sim, 2)
	fleet := move.NewFleet(floor, "truck", 1, 20, at[0])
	belt := move.NewConveyor(sim, "belt", 30, 2, 2)
	sim.Source("box", random.Every(random.Exponential(2)), belt.Ride)
	sim.Source("load", random.Every(random.Exponential(2)), func(p *proc.Process) { fleet.Carry(p, at[0], at[1]) })
	runUntil(t, sim, 1e5)
	// Each takes 1 at a load ρ of 0.5, so Pollaczek and Khinchine's wait is ρ/(2(1-ρ)) = 0.5.
	for name, mean := range map[string]float64{"a vehicle": fleet.Stats().MeanWait, "room on a belt": belt.Stats().MeanWait} {
		if math.Abs(mean-0.5) > 0.025 {
			t.Errorf("the mean wait for %s is %v, want 0.5", name, mean)
		}
	}
}

// brawl has entities use every verb at random, while others are killed and things break.
func brawl(seed uint64) (sim *proc.Sim, leftOver func() string) {
	sim = proc.New(proc.Seed(seed), proc.Coroutines())
	rng := rand.New(rand.NewPCG(seed, 16))
	floor, places, _ := randomFloor(sim, rng, seed%2 == 0)
	belts := []*move.Conveyor{move.NewConveyor(sim, "plain", 5, 2, 1), move.NewConveyor(sim, "rollers", 9, 3, 1, move.Accumulating())}
	fleet := move.NewFleet(floor, "trucks", 3, 4, places[0], move.Loading(random.DiscreteUniform(0, 1)), move.Dispatch(move.Nearest))
	tank, tool := resource.NewTank(sim, "tank", 5, 0), resource.NewStorage(sim, "tools", 99)
	tank.AddRate(1)
	belts[seed%2].Breakdowns(random.Exponential(9), random.Constant(2))
	tool.Breakdowns(random.Exponential(9), random.Constant(2))
	life := func(p *proc.Process) {
		tool.Enter(p, rng.IntN(2))
		for range 6 {
			belt, from, to := belts[rng.IntN(2)], places[rng.IntN(len(places))], places[rng.IntN(len(places))]
			patience := proc.Timeout(float64(rng.IntN(4)))
			switch choice := rng.IntN(6); {
			case choice < 2 && belt.Has(p):
				belt.Leave(p)
			case choice < 2:
				if p.Select(belt.Boarding(), belt.Riding(), patience) == 0 && choice == 0 {
					p.Select(belt.Riding())
				}
			case choice == 2:
				p.Select(fleet.Carrying(from, to), tank.Taking(3), patience)
			case choice == 3 && p.Select(fleet.Boarding(from), patience) == 0:
				p.Advance(float64(rng.IntN(2)))
				fleet.Carry(p, from, to)
			default:
				p.Select(floor.Walking(from, to, 2), tank.Below(1), patience)
			}
		}
	}
	for range 60 {
		born := float64(rng.IntN(80))
		if p := sim.Spawn("entity", life, proc.StartAt(born), proc.Priority(rng.IntN(3))); rng.IntN(2) == 0 {
			sim.At(born+float64(rng.IntN(40))/4, p.Kill, proc.Priority(rng.IntN(5)-1))
		}
	}
	return sim, func() string {
		f := fleet.Stats()
		return fmt.Sprintf("%d on belts, %d free vehicles, %d entities, shares %.9f",
			belts[0].Len()+belts[1].Len(), fleet.Available(), len(sim.Statuses()), f.Empty+f.Loaded+f.Blocked+f.Idle)
	}
}

func TestNothingIsLostToKillsAtAnyMoment(t *testing.T) {
	deadlocks := 0
	for seed := range 100 * *more {
		whole, leftOver := brawl(seed)
		err := whole.Run()
		if errors.Is(err, proc.ErrDeadlock) && seed%2 == 0 {
			deadlocks++
		} else if want := "0 on belts, 3 free vehicles, 3 entities, shares 1.000000000"; err != nil || leftOver() != want {
			t.Fatalf("seed %d ends with %s: %v\n%v", seed, leftOver(), err, whole.Statuses())
		}
		// In pieces and watched it is the same run, and no deadlock is seen that is not one.
		pieces, _ := brawl(seed)
		newScene(pieces)
		for now := 0.0; now < whole.Now(); now += 0.7 {
			if early := pieces.RunUntil(now); early != nil && err == nil {
				t.Fatalf("seed %d: %v", seed, early)
			}
		}
		if _ = pieces.Run(); pieces.Fingerprint() != whole.Fingerprint() {
			t.Fatalf("seed %d runs differently in pieces", seed)
		}
		whole.Close()
		pieces.Close()
	}
	if deadlocks == 0 || deadlocks > 33*int(*more) {
		t.Errorf("%d floors jam, so the test shows too little of one sort", deadlocks)
	}
}
