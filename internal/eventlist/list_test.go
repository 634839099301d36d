package eventlist

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Patterns of delay that are hard on a calendar.
var delays = map[string]func(*rand.Rand, int) float64{
	"exponential": func(r *rand.Rand, _ int) float64 { return r.ExpFloat64() },
	"ties":        func(r *rand.Rand, _ int) float64 { return float64(1 + r.IntN(3)) },
	"two scales":  func(r *rand.Rand, _ int) float64 { return r.ExpFloat64() * math.Pow(1e6, float64(r.IntN(2))) },
	"heavy tail":  func(r *rand.Rand, _ int) float64 { return math.Pow(1-r.Float64(), -3) },
	"new pace":    func(r *rand.Rand, step int) float64 { return r.ExpFloat64() * math.Pow(1e3, float64(step/3000%3-1)) },
	"extremes":    func(r *rand.Rand, _ int) float64 { return math.Pow10(r.IntN(600) - 300) },
}

func TestEventListPopsInOrder(t *testing.T) {
	for name, delay := range delays {
		for _, size := range []int{2, 40, 3000} {
			dice := rand.New(rand.NewPCG(1, uint64(size)))
			var (
				list    List[int]
				pending Heap[int] // copies of the events, which are recycled
				now     float64
			)
			list.Init()
			dropped := map[uint64]bool{}
			for step := 0; step < 30_000; step++ {
				if len(pending) < size || dice.IntN(2) == 0 && len(pending) < 2*size {
					ev := list.Get()
					ev.Key, ev.Seq, ev.Kind = TimeKey(now+delay(dice, step)), uint64(step), 1
					pending.Push(&Event[int]{Key: ev.Key, Seq: ev.Seq, Next: ev})
					list.Push(ev)
					continue
				}
				if victim := pending[dice.IntN(len(pending))].ev; dice.IntN(2) == 0 && !dropped[victim.Seq] {
					dropped[victim.Seq] = true
					list.Cancel(victim.Next, now)
				}
				want := pending.Pop()
				if dropped[want.Seq] {
					continue
				}
				got := list.PopLone(Never)
				lone := got != nil
				if !lone {
					got = list.Pop(Never)
				}
				if got == nil || got.Seq != want.Seq {
					t.Fatalf("%s, %d events, step %d: got %+v, want %+v", name, size, step, got, want)
				}
				if len(pending) > 0 && pending[0].Key == want.Key && !dropped[pending[0].ev.Seq] && (lone || !list.Holds(want.Key)) {
					t.Fatalf("%s, %d events, step %d: a tie was missed", name, size, step)
				}
				now = got.Time()
				if list.Put(got); !lone {
					list.Tick(now)
				}
			}
		}
	}
}

func TestHeapSorts(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var h Heap[int]
	for range 1000 {
		h.Push(&Event[int]{Key: dice.Uint64N(50), Seq: dice.Uint64()})
	}
	for last := h.Pop(); len(h) > 0; {
		next := h.Pop()
		if !last.before(next) {
			t.Fatalf("%+v came before %+v", last, next)
		}
		last = next
	}
}
