package line

import (
	"math/rand/v2"
	"testing"
)

func TestARingKeepsItsOrderAsItWrapsAndGrows(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var r Ring[int]
	pushed, popped := 0, 0
	for range 10_000 {
		if pushed == popped || dice.IntN(100) < 52 {
			if r.Full() {
				r.Grow()
			}
			r.Push(pushed)
			pushed++
		} else if got := r.Pop(); got != popped {
			t.Fatalf("got %d, want %d", got, popped)
		} else {
			popped++
		}
		if r.Len() != pushed-popped {
			t.Fatalf("the length is %d, want %d", r.Len(), pushed-popped)
		}
	}
}
