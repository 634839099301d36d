package stats_test

import (
	"testing"

	"github.com/tocher-sim/tocher/internal/guard"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

func TestCounterResetAndFreeze(t *testing.T) {
	var c stats.Counter
	c.Add(5)
	c.Reset()
	c.Add(3)
	c.Add(-1)
	(*summary.Counter)(&c).SetGuard(&guard.Guard{Closed: true})
	c.Add(1)
	c.Reset()
	wantValues(t, c.Values(), "count=2")
}
