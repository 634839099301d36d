package stats_test

import (
	"testing"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

func TestLevelIsWeightedByTimeUpToNow(t *testing.T) {
	now := 100.0
	l := stats.NewLevel(func() float64 { return now }, 2)
	wantValues(t, l.Values(), "mean=NaN min=2 max=2 now=2")
	now = 101
	l.Add(4)
	now = 104
	l.Set(-1)
	now = 110
	wantValues(t, l.Values(), "mean=1.4 min=-1 max=6 now=-1") // (2×1 + 6×3 - 1×6) / 10
	l.Reset()
	now = 111
	l.Set(3)
	now = 114
	(*summary.Level)(l).SetGuard(&guard.Guard{Closed: true})
	l.Add(50)
	l.Reset()
	if l.Mean() != 2 || l.Min() != -1 || l.Max() != 3 || l.Value() != 3 {
		t.Errorf("got %v", l.Values())
	}
}
