package chain_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
)

// spoiling puts in doses 1, 2 and so on at the given times, and removes each that is still there after life.
func spoiling(m model, q *chain.Queue[int], life float64, times ...float64) {
	for i, at := range times {
		m.At(at, func() { q.TryPut(i + 1) })
		m.At(at+life, func() { q.RemoveIf(func(dose int) bool { return dose == i+1 }) })
	}
}

func TestDosesSpoilWhileABatchFills(t *testing.T) {
	bothWays(t, func(m model) {
		fridge := chain.NewQueue[int](m.Sim, "fridge")
		spoiling(m, fridge, 5, 0, 6, 7, 8)
		var doses []int
		m.start("clinic", 0, func(p *proc.Process) {
			m.on(p, func(int) { m.Add("%v", doses) }, fridge.GettingBatch(&doses, 3, math.Inf(1)))
		})
		m.expect("[2 3 4]@8")
		s := fridge.Stats()
		m.shows("1 3 1", float64(s.Abandoned), float64(s.Entries), s.MeanWait)
		m.ResetStats()
		m.shows("0", float64(fridge.Stats().Abandoned))
	})
}

func TestABatchsLimitCountsFromTheOldestThatIsLeft(t *testing.T) {
	for _, order := range []chain.Order{chain.FIFO(), chain.LIFO()} {
		bothWays(t, func(m model) {
			fridge := chain.NewQueue[int](m.Sim, "fridge", order)
			spoiling(m, fridge, 5, 0)
			m.At(3, func() { fridge.TryPut(9) })
			m.waiter("clinic", 0, fridge.GettingBatch(nil, 3, 6))
			m.expect("clinic:0@9")
		})
	}
}

func TestRemovingMakesRoom(t *testing.T) {
	bothWays(t, func(m model) {
		shelf := chain.NewQueue[int](m.Sim, "shelf", chain.Capacity(3))
		for v := range 5 {
			m.waiter("put", 0, shelf.Putting(v))
		}
		m.waiter("picky", 0, shelf.GettingIf(nil, func(v int) bool { return v == 4 }))
		// The filter does not see those that come in to take the room.
		m.At(2, func() { m.Add("%d %d", shelf.RemoveIf(func(v int) bool { return v%2 == 0 }), shelf.Len()) })
		m.expect("put:0@0", "put:0@0", "put:0@0", "2 2@2", "put:0@2", "put:0@2", "picky:0@2")
	})
}

func TestRemovingWithABadFilterIsMisuse(t *testing.T) {
	for _, text := range []string{"the filter is nil", "must not change"} {
		asProcesses(t, func(m model) {
			q := chain.NewQueue[int](m.Sim, "q")
			q.TryPut(1)
			m.At(1, func() { q.RemoveIf(map[string]func(int) bool{"must not change": q.TryPut}[text]) })
			simtest.WantError(m.t, m.Sim.Run(), proc.ErrMisuse, "remove_test.go:", "RemoveIf", text)
		})
	}
}

func TestReorderReadsTheKeysOfAttendeesAndOfTheLinked(t *testing.T) {
	bothWays(t, func(m model) {
		sign := 1.0
		order := chain.OrderBy(func(p *proc.Process) float64 { return sign * p.Born() })
		hold, desk := chain.NewUserChain(m.Sim, "hold", order), chain.NewMeeting[int](m.Sim, "desk", order)
		for at, name := range []string{"early", "late"} {
			m.waiter(name, float64(at), hold.Linking())
			m.waiter(name, float64(at), desk.Attending(0))
		}
		m.At(2, func() { sign = -1; hold.Reorder(); desk.Reorder(); hold.Unlink(1) })
		m.waiter("clerk", 3, desk.Leading(func(int) {}))
		m.expect("late:0@2", "clerk:0@3", "late:0@3")
	})
}
