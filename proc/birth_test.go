package proc_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

func TestThoseWhoArrivedEarlierStartFirst(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		life := func(p *proc.Process) { log.Add("%s", p.Name()); p.Advance(1) }
		sim.At(5, func() {
			sim.Spawn("new", life)
			sim.Spawn("recent", life, proc.ArrivedAt(4))
			sim.Spawn("gone", life, proc.ArrivedAt(-9)).Kill()
			sim.Spawn("old", life, proc.ArrivedAt(-3))
			sim.Spawn("twin", life, proc.ArrivedAt(-3), proc.Priority(0))
			sim.Spawn("urgent", life, proc.Priority(1))
		})
		log.Run(t, "urgent@5", "old@5", "twin@5", "recent@5", "new@5")
		wantEqual(t, "life", entityFigure(t, sim, "old", "mean_time"), 9)
	})
}

func TestWhichWaitCountsFromAnEarlierArrival(t *testing.T) {
	for name, c := range map[string]struct {
		first func(*proc.Process)
		wait  float64
	}{
		"the first":              {endAtOnce, 30},
		"one after a condition":  {func(p *proc.Process) { p.Await(func() bool { return p.Now() >= 2 }) }, 32},
		"one after giving way":   {func(p *proc.Process) { p.Advance(0) }, 30},
		"not one after its work": {func(p *proc.Process) { p.Advance(2) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				notes, desk := chain.NewQueue[int](sim, "notes"), resource.NewFacility(sim, "desk")
				notes.TryPut(1)
				sim.At(2, doNothing)
				sim.Spawn("patient", func(p *proc.Process) { c.first(p); notes.Get(p); desk.Seize(p) }, proc.ArrivedAt(-30))
				noError(t, sim.Run())
				wantEqual(t, "first wait", notes.Stats().Getters.MeanWait, c.wait)
				wantEqual(t, "second wait", desk.Stats().MeanWait, 0)
			})
		})
	}
}

func TestABirthThatMakesNoSense(t *testing.T) {
	for text, opts := range map[string][]proc.EntityOption{
		"cannot have arrived at 1":    {proc.ArrivedAt(1)},
		"cannot have arrived at NaN":  {proc.ArrivedAt(math.NaN())},
		"cannot have arrived at -Inf": {proc.ArrivedAt(math.Inf(-1))},
		"cannot have StartAt too":     {proc.ArrivedAt(-1), proc.StartAt(1)},
		"the process is nil":          {proc.ChildOf(nil)},
	} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			sim.Spawn("guest", endAtOnce, opts...)
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, "birth_test.go:", text)
		})
	}
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		sim.Source("guest", random.Times(1), endAtOnce, proc.ArrivedAt(-1))
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, "use Spawn")
	})
}

// descendants returns what the children and grandchildren of some orders draw. The others have none.
func descendants(t *testing.T, splits func(order int) bool, opts ...proc.Option) map[[3]int]float64 {
	sim, drawn := proc.New(opts...), map[[3]int]float64{}
	defer sim.Close()
	sim.Source("order", random.Every(random.Exponential(1)).Limit(20), func(p *proc.Process) {
		if !splits(p.Ordinal()) {
			return
		}
		if !splits(p.Ordinal() + 1) {
			p.Chance(0.5) // what the parent has drawn makes no difference
		}
		for round := range 2 {
			chain.Split(p, "item", 2, func(item *proc.Process, i int) {
				drawn[[3]int{p.Ordinal(), 2*round + i}] = item.Stream().Float64()
				sim.Spawn("item", func(part *proc.Process) {
					drawn[[3]int{p.Ordinal(), 2*round + i, 1}] = part.Draw(random.Uniform(0, 1))
				}, proc.ChildOf(item))
			})
		}
	})
	noError(t, sim.Run())
	return drawn
}

func TestAChildsStreamFollowsFromItsParent(t *testing.T) {
	every, odd := func(int) bool { return true }, func(order int) bool { return order%2 == 1 }
	all, some := descendants(t, every), descendants(t, odd)
	wantEqual(t, "descendants", len(some), 10*8)
	for who, x := range some {
		wantEqual(t, "draw", x, all[who])
	}
	distinct := map[float64]bool{}
	for _, run := range []map[[3]int]float64{all, descendants(t, every, proc.Replication(1)), descendants(t, every, proc.Seed(2))} {
		for _, x := range run {
			distinct[x] = true
		}
	}
	wantEqual(t, "different draws", len(distinct), 3*20*8)
}

func TestAChildIsLikeItsParent(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		var age proc.Attribute[int]
		child := func(p *proc.Process) {
			age.Set(p, age.Get(p)+1)
			p.Then(func(p *proc.Process) { log.Add("%d %d", p.Priority(), age.Get(p)) }, proc.Work(1))
		}
		sim.Spawn("parent", func(p *proc.Process) {
			age.Set(p, 40)
			sim.Spawn("child", child, proc.ChildOf(p))
			sim.Spawn("child", child, proc.ChildOf(p), proc.Priority(7), proc.StartAt(2))
		}, proc.Priority(3), proc.Stepped())
		log.Run(t, "3 41@1", "7 41@3")
	})
}
