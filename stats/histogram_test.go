package stats_test

import (
	"fmt"
	"testing"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

func TestBinsIncludeTheirUpperLimit(t *testing.T) {
	limits := []float64{0, 5}
	h := stats.NewHistogram(limits...)
	limits[1] = 99 // the histogram has its own copy
	h.Add(1)
	h.Reset()
	for _, x := range []float64{-3, 0, 0.001, 5, 5, 5.001} {
		h.Add(x)
	}
	(*summary.Tally)(&h.Tally).SetGuard(&guard.Guard{Closed: true})
	h.Add(1)
	h.Reset()
	if got, want := fmt.Sprint(h.Count(), h.Bins()), "6 [{-Inf 0 2} {0 5 3} {5 +Inf 1}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
