package line

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The line grows well past longWalk and empties again, so the index comes and goes.
func TestLineAgreesWithASortedSlice(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var l Line[struct{}]
	var want []*Node[struct{}]
	indexed := 0
	for step := range 20_000 {
		growing := step/500%2 == 0
		switch i, roll := dice.IntN(len(want)+1), dice.IntN(10); {
		case i == len(want) && growing, roll < 6 && growing:
			n := &Node[struct{}]{Key: dice.Uint64N(20), Seq: int64(step), Size: dice.IntN(100)}
			l.Insert(n)
			want = append(want, n)
		case i == len(want):
		case roll < 8:
			l.Remove(want[i])
			want = slices.Delete(want, i, i+1)
		case roll < 9:
			l.Rekey(want[i], dice.Uint64N(20))
		default:
			size := dice.IntN(10)
			var fit *Node[struct{}]
			if j := slices.IndexFunc(want[i+1:], func(n *Node[struct{}]) bool { return n.Size <= size }); j >= 0 {
				fit = want[i+1+j]
			}
			if got := l.NextAtMost(want[i], size); got != fit {
				t.Fatalf("step %d: first fit is %v, want %v", step, got, fit)
			}
		}
		slices.SortFunc(want, func(a, b *Node[struct{}]) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Seq, b.Seq)) })
		if l.Len() != len(want) || !slices.Equal(l.Nodes(), want) {
			t.Fatalf("step %d: the line is out of order", step)
		}
		if l.index.root != nil {
			indexed++
		}
	}
	if indexed == 0 || indexed > 19_900 {
		t.Errorf("the index was in use for %d steps, so one of the two ways went untested", indexed)
	}
}

// Newcomers go to either end of their rank. Up to mostRanks, that needs no treap.
func TestRanksAgreeWithASortedSlice(t *testing.T) {
	for _, keys := range []uint64{1, 3, mostRanks, mostRanks + 1} {
		dice := rand.New(rand.NewPCG(1, keys))
		var l Line[struct{}]
		var want []*Node[struct{}]
		ranked, treap := false, false
		for step := range 8000 {
			if growing := step/1000%2 == 0; growing && dice.IntN(3) > 0 {
				n := &Node[struct{}]{Key: dice.Uint64N(keys), Seq: int64(step * (1 - 2*dice.IntN(2)))}
				l.Insert(n)
				i := 0
				for i < len(want) && want[i].Before(n) {
					i++
				}
				want = slices.Insert(want, i, n)
			} else if len(want) > 0 {
				i := dice.IntN(len(want))
				if l.Remove(want[i]); want[i].Next() != nil || want[i].Previous() != nil {
					t.Fatal("a removed node keeps its neighbours alive")
				}
				want = slices.Delete(want, i, i+1)
			}
			if !slices.Equal(l.Nodes(), want) {
				t.Fatalf("%d keys, step %d: the line is out of order", keys, step)
			}
			ranked, treap = ranked || len(l.ranks) > 0, treap || l.index.root != nil
		}
		if keys > 1 && keys <= mostRanks && !ranked || treap != (keys > mostRanks) || l.Indexed() {
			t.Errorf("%d keys: ranks were used: %v, and a treap: %v; an index is left: %v", keys, ranked, treap, l.Indexed())
		}
	}
}

func TestKeysKeepTheOrderOfTheirNumbers(t *testing.T) {
	ints := []int{math.MinInt, -1, 0, 1, math.MaxInt}
	for i := range ints[1:] {
		if a, b := ints[i], ints[i+1]; Ascending(a) >= Ascending(b) || Descending(a) <= Descending(b) {
			t.Errorf("%d and %d are out of order", a, b)
		}
	}
	reals := []float64{math.Inf(-1), -2, -1e-300, 0, 1e-300, 2, math.Inf(1)}
	for i := range reals[1:] {
		if a, b := reals[i], reals[i+1]; Real(a) >= Real(b) {
			t.Errorf("%v and %v are out of order", a, b)
		}
	}
	if Real(math.Copysign(0, -1)) != Real(0) {
		t.Error("the two zeros have different keys")
	}
}
