package resource_test

import (
	"fmt"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// likeNamed calls test with two servers that nothing but their order of making tells apart.
func likeNamed(t *testing.T, test func(t *testing.T, sim *proc.Sim, a, b *server), opts ...any) {
	for _, pair := range [][3]string{
		{"facility", "facility", "pump"}, {"facility", "facility", ""}, {"team", "team", ""}, {"facility", "storage", "pump"},
	} {
		t.Run(fmt.Sprint(pair), func(t *testing.T) {
			sim := proc.New(proc.Coroutines())
			defer sim.Close()
			test(t, sim, newServer(sim, pair[0], pair[2], 1, opts...), newServer(sim, pair[1], pair[2], 1, opts...))
		})
	}
}

func TestLikeNamedResourcesBreakDownIndependently(t *testing.T) {
	likeNamed(t, func(t *testing.T, sim *proc.Sim, a, b *server) {
		a.Breakdowns(random.Exponential(90), random.Exponential(10))
		b.Breakdowns(random.Exponential(90), random.Exponential(10))
		const looks = 20_000
		both := 0.0
		for range looks {
			if runUntil(t, sim, sim.Now()+50); a.Down() && b.Down() {
				both++
			}
		}
		// Each is down a tenth of the time. The standard error is 7% of the share.
		figures(t, 0.25, both/looks, 0.01)
	})
}

func TestLikeNamedRandomLinesHaveOrdersOfTheirOwn(t *testing.T) {
	likeNamed(t, func(t *testing.T, sim *proc.Sim, a, b *server) {
		var orders [2]string
		for line, r := range []*server{a, b} {
			for i := range 20 {
				sim.Spawn("job", func(p *proc.Process) {
					r.use(p, 1, 1)
					orders[line] += fmt.Sprint(i, " ")
				})
			}
		}
		if runUntil(t, sim, 20); orders[0] == orders[1] {
			t.Errorf("both serve in the order %s", orders[0])
		}
	}, resource.Random())
}
