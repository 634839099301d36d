package move_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
)

// A beltLine is a random row of belts. Its times are whole ticks, in each of which an item
// moves one cell.
type beltLine struct {
	belts []beltPlan
	parts []partPlan
}

type beltPlan struct {
	length, spacing int
	accumulating    bool
	halted          []bool // in each tick
}

type partPlan struct {
	born, killed int
	stands       []int // at the end of each belt
}

const ticks = 300

func randomLine(rng *rand.Rand) (l beltLine) {
	for range 1 + rng.IntN(3) {
		b := beltPlan{1 + rng.IntN(14), rng.IntN(5), rng.IntN(2) == 0, make([]bool, ticks+1)}
		for range rng.IntN(8) {
			for from, n := rng.IntN(ticks), rng.IntN(12); n > 0 && from+n < ticks; n-- {
				b.halted[from+n] = true
			}
		}
		l.belts = append(l.belts, b)
	}
	for born, pace := 0, 1+rng.IntN(9); born < ticks*2/3; born += rng.IntN(pace + 1) {
		p := partPlan{born: born, killed: -1}
		if rng.IntN(4) == 0 {
			p.killed = born + 1 + rng.IntN(60)
		}
		for range l.belts {
			p.stands = append(p.stands, rng.IntN(2)*rng.IntN(9))
		}
		l.parts = append(l.parts, p)
	}
	return l
}

// A spot is where a part is: on which belt, and in which cell.
type spot struct{ part, belt, cell int }

// naive returns the spots at the end of each tick. It moves every item in every tick.
func (l beltLine) naive() (film [][]spot) {
	type item struct{ part, cell, leaves int } // leaves is -1 until it has reached the end
	on, waiting := make([][]item, len(l.belts)), []int(nil)
	hasRoom := func(i int) bool {
		b, n := l.belts[i], len(on[i])
		return n == 0 || on[i][n-1].cell >= b.spacing && n*b.spacing < b.length
	}
	// settle lets items arrive, leave and get on, until none can.
	settle := func(now int) {
		for changed := true; changed; {
			changed = false
			for i, b := range l.belts {
				if len(on[i]) == 0 || on[i][0].cell < b.length {
					continue
				}
				head := &on[i][0]
				if head.leaves < 0 {
					head.leaves = now + l.parts[head.part].stands[i]
				}
				if last := i == len(on)-1; head.leaves <= now && (last || hasRoom(i+1)) {
					if !last {
						on[i+1] = append(on[i+1], item{head.part, 0, -1})
					}
					on[i], changed = on[i][1:], true
				}
			}
			if len(waiting) > 0 && hasRoom(0) {
				on[0], waiting, changed = append(on[0], item{waiting[0], 0, -1}), waiting[1:], true
			}
		}
	}
	for now := range ticks {
		for n, p := range l.parts {
			if p.born == now {
				waiting = append(waiting, n)
			}
		}
		for n, p := range l.parts {
			if p.killed == now {
				waiting = slices.DeleteFunc(waiting, func(part int) bool { return part == n })
				for i := range on {
					on[i] = slices.DeleteFunc(on[i], func(it item) bool { return it.part == n })
				}
			}
		}
		settle(now)
		var frame []spot
		for i, b := range l.belts {
			moves := !b.halted[now] && (b.accumulating || len(on[i]) == 0 || on[i][0].cell < b.length)
			limit := b.length
			for k := range on[i] {
				it := &on[i][k]
				if frame = append(frame, spot{it.part, i, it.cell}); moves {
					it.cell = min(it.cell+1, limit)
				}
				limit = it.cell - b.spacing
			}
		}
		film = append(film, frame)
	}
	return film
}

// build makes the model, with the given lengths of a tick and of a cell.
func (l beltLine) build(sim *proc.Sim, tick, cell float64) (belts []*move.Conveyor) {
	floor := move.NewLayout(sim)
	for i, b := range l.belts {
		length := float64(b.length) * cell
		opts := []move.ConveyorOption{move.Between(floor.Place("", 0, float64(i)), floor.Place("", length, float64(i)))}
		if b.accumulating {
			opts = append(opts, move.Accumulating())
		}
		belt := move.NewConveyor(sim, fmt.Sprint(i), length, cell/tick, float64(b.spacing)*cell, opts...)
		for now, halted := range b.halted {
			halt, resume := belt.Stop, belt.Start
			if i%2 == 1 {
				halt, resume = belt.Break, belt.Repair
			}
			if was := now > 0 && b.halted[now-1]; halted && !was {
				sim.At(float64(now)*tick, halt)
			} else if was && !halted {
				sim.At(float64(now)*tick, resume)
			}
		}
		belts = append(belts, belt)
	}
	for _, plan := range l.parts {
		p := sim.Spawn("part", func(p *proc.Process) {
			for i, belt := range belts {
				belt.Ride(p)
				p.Advance(float64(plan.stands[i]) * tick)
			}
			belts[len(belts)-1].Leave(p)
		}, proc.StartAt(float64(plan.born)*tick))
		if plan.killed >= 0 {
			sim.At(float64(plan.killed)*tick, p.Kill, 1)
		}
	}
	return belts
}

func TestConveyorsAgreeWithTimeSteps(t *testing.T) {
	for seed := range 90 * *more {
		line := randomLine(rand.New(rand.NewPCG(seed, 16)))
		tick, cell := []float64{1, 0.1, 0.3}[seed%3], []float64{1, 0.7}[seed%2]
		sim := proc.New(proc.Coroutines())
		belts, scene := line.build(sim, tick, cell), newScene(sim)
		for now, want := range line.naive() {
			// A thousandth of a tick lets all that is due happen, and moves nothing far.
			runUntil(t, sim, (float64(now)+0.001)*tick)
			var got []spot
			for i, belt := range belts {
				ahead := math.Inf(1)
				for p, distance := range belt.Items() {
					if ahead-distance < float64(line.belts[i].spacing)*cell-1e-9 {
						t.Fatalf("seed %d, tick %d: %v overlaps the one ahead", seed, now, p)
					}
					if drawn := scene.entity(p); math.Abs(drawn.X-distance) > 1e-9 || drawn.Y != float64(i) {
						t.Fatalf("seed %d, tick %d: %v is at %v on belt %d, but drawn at %v", seed, now, p, distance, i, drawn)
					}
					got, ahead = append(got, spot{p.Ordinal() - 1, i, int(math.Round(distance / cell))}), distance
				}
			}
			if !slices.Equal(got, want) || len(scene.entities) != len(want) {
				t.Fatalf("seed %d, tick %d: %d are drawn\n got %v\nwant %v", seed, now, len(scene.entities), got, want)
			}
		}
		sim.Close()
	}
}
