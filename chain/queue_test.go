package chain_test

import (
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
)

func (m model) putAt(q *chain.Queue[int], at float64, items ...int) {
	m.At(at, func() {
		for _, v := range items {
			q.TryPut(v)
		}
	})
}

// get logs what an entity gets. A nil filter takes any item.
func (m model) get(q *chain.Queue[int], match func(int) bool) func(*proc.Process) {
	return func(p *proc.Process) {
		var v int
		got := func(int) { m.Add("%s=%d", p.Name(), v) }
		switch {
		case m.stepped && match == nil:
			m.on(p, got, q.Getting(&v))
		case m.stepped:
			m.on(p, got, q.GettingIf(&v, match))
		case match == nil:
			m.Add("%s=%d", p.Name(), q.Get(p))
		default:
			m.Add("%s=%d", p.Name(), q.GetIf(p, match))
		}
	}
}

func even(v int) bool { return v%2 == 0 }

func TestItemOrders(t *testing.T) {
	for want, build := range map[[4]int]func(*proc.Sim) *chain.Queue[int]{
		{21, 13, 42, 34}: func(sim *proc.Sim) *chain.Queue[int] { return chain.NewQueue[int](sim, "q") },
		{34, 42, 13, 21}: func(sim *proc.Sim) *chain.Queue[int] { return chain.NewQueue[int](sim, "q", chain.LIFO()) },
		{34, 13, 42, 21}: func(sim *proc.Sim) *chain.Queue[int] { return chain.NewQueue[int](sim, "q", chain.ByPriority()) },
		{13, 21, 34, 42}: func(sim *proc.Sim) *chain.Queue[int] {
			q := chain.NewQueue[int](sim, "q", chain.LIFO())
			sim.At(2.5, func() { q.OrderByValue(func(v int) float64 { return float64(v) }) })
			return q
		},
	} {
		asProcesses(t, func(m model) {
			q := build(m.Sim)
			for i, v := range []int{21, 13, 42, 34} {
				m.Spawn("putter", func(p *proc.Process) { q.Put(p, v) }, proc.StartAt(float64(i)), proc.Priority(v%10))
			}
			m.expect()
			listed := slices.Collect(q.All())
			for i := range want {
				if v, _ := q.TryGet(); v != want[i] || listed[i] != v {
					m.t.Fatalf("got %d from %v, want %v", v, listed, want)
				}
			}
		})
	}
}

func TestFullQueueBlocksPuttersInOrder(t *testing.T) {
	asProcesses(t, func(m model) {
		q := chain.NewQueue[int](m.Sim, "q", chain.Capacity(1))
		for v, priority := range []int{0, 0, 1, 0} {
			putter := m.Spawn("putter", func(p *proc.Process) {
				q.Put(p, v)
				m.Add("put %d", v)
			}, proc.StartAt(float64(v)), proc.Priority(priority))
			if v == 1 {
				m.At(5, putter.Kill)
			}
		}
		m.putAt(q, 3, 99)
		for _, at := range []float64{4, 6, 8} {
			m.start("G", at, m.get(q, nil))
		}
		m.until(10)
		m.Want(m.t, "put 0@0", "G=0@4", "put 2@4", "G=2@6", "put 3@6", "G=3@8")
		got := q.Stats()
		m.shows("3 1 1 0.8 2.66666667 1.66666667 0", float64(got.Entries), float64(got.Abandoned), float64(got.TurnedAway),
			got.MeanQueue, got.MeanWait, got.Putters.MeanWait, got.Getters.MeanWait)
	})
}

func TestFilterHoldsUpNobody(t *testing.T) {
	bothWays(t, func(m model) {
		q := chain.NewQueue[int](m.Sim, "q")
		m.start("even", 0, m.get(q, even))
		m.start("any", 1, m.get(q, nil))
		m.putAt(q, 2, 1, 3, 5)
		m.start("five", 3, m.get(q, func(v int) bool { return v == 5 }))
		m.putAt(q, 4, 6, 8)
		m.start("even", 5, m.get(q, even))
		m.expect("any=1@2", "five=5@3", "even=6@4", "even=8@5")
	})
}

func TestItemOfAKilledGetterGoesBackToItsPlace(t *testing.T) {
	for _, match := range []func(int) bool{nil, even} {
		bothWays(t, func(m model) {
			q := chain.NewQueue[int](m.Sim, "q")
			a, b := m.start("A", 0, m.get(q, match)), m.start("B", 0, m.get(q, match))
			m.At(1, func() {
				q.TryPut(2)
				a.Kill()
				q.TryPut(4)
				b.Kill()
			})
			m.start("C", 3, m.get(q, match))
			m.expect("C=2@3")
			m.shows("1 1", float64(q.Len()), float64(q.Stats().Entries))
		})
	}
}

func TestPausedFilterSeesWhatCameMeanwhile(t *testing.T) {
	bothWays(t, func(m model) {
		q := chain.NewQueue[int](m.Sim, "q")
		m.paused("A", 1, 9, m.get(q, even))
		m.start("B", 1, m.get(q, even))
		m.putAt(q, 2, 1, 2, 4, 5)
		m.waiter("quitter", 3, q.GettingIf(nil, func(int) bool { return false }), proc.Timeout(1))
		m.expect("B=2@2", "quitter:1@4", "A=4@9")
	})
}

func TestSelectTakesFromOneQueueOnly(t *testing.T) {
	bothWays(t, func(m model) {
		x, y := chain.NewQueue[int](m.Sim, "x"), chain.NewQueue[int](m.Sim, "y")
		var fromX, fromY int
		m.waiter("A", 0, x.Getting(&fromX), y.Getting(&fromY))
		m.At(1, func() {
			y.TryPut(7)
			x.TryPut(8)
		})
		m.waiter("B", 2, y.Getting(&fromY), proc.Default())
		m.expect("A:1@1", "B:1@2")
		m.shows("0 7 1", float64(fromX), float64(fromY), float64(x.Len()))
	})
}

func TestKilledProcessCanPutItsItemBack(t *testing.T) {
	asProcesses(t, func(m model) {
		q := chain.NewQueue[int](m.Sim, "tools")
		q.TryPut(7)
		m.At(2, m.start("A", 0, func(p *proc.Process) {
			defer q.Put(p, q.Get(p))
			p.Advance(9)
		}).Kill)
		m.start("B", 1, m.get(q, nil))
		m.expect("B=7@2")
	})
}

func TestPassingItemsAllocatesNothing(t *testing.T) {
	asProcesses(t, func(m model) {
		q := chain.NewQueue[int](m.Sim, "q", chain.Capacity(2))
		m.start("putter", 0, func(p *proc.Process) {
			for v := 1000; ; v++ {
				q.Put(p, v)
				q.PutWithin(p, v, 5)
			}
		})
		m.start("getter", 0, func(p *proc.Process) {
			for q.Get(p) > 0 {
				p.Advance(1)
			}
		})
		m.until(100)
		if n := testing.AllocsPerRun(5, func() { m.until(m.Now() + 1000) }); n > 10 {
			m.t.Errorf("%v allocations for 1000 items", n)
		}
	})
}

func TestAConditionSeesTheItemOfAKilledGetterComeBack(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		log, q := simtest.NewLog(sim), chain.NewQueue[int](sim, "queue")
		getter := sim.Spawn("getter", func(p *proc.Process) { q.Get(p) })
		sim.Spawn("watcher", func(p *proc.Process) {
			p.Advance(1)
			q.Put(p, 7)
			sim.After(0, getter.Kill, proc.Priority(9))
			p.Await(func() bool { return q.Len() > 0 }, q)
			log.Add("back")
		})
		log.Run(t, "back@1")
	})
}
