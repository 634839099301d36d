package resource_test

import (
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

func TestAllInOppositeOrdersNeverHoldsJustOne(t *testing.T) {
	for _, opts := range [][]any{nil, {resource.FIFO()}, {resource.LIFO()}, {resource.Random()}} {
		forKinds(t, everyKind, func(t *testing.T, s stage, kind string) {
			x, y := newServer(s.Sim, kind, "x", 1, opts...), newServer(s.Sim, kind, "y", 1, opts...)
			s.enter("holder", 0, 0, s.use(x, 1, 2))
			both := func(a, b *server) act {
				return all(s.wait(proc.All(a.taking(1), b.taking(1)), nil), s.say("in"), s.work(3), s.give(a, 1), s.give(b, 1))
			}
			s.enter("pair", 1, 0, both(x, y))
			s.enter("pair", 1, 0, both(y, x))
			s.At(1.5, func() { s.log.Add("%d free", y.Available()) })
			s.log.Run(t, "1 free@1.5", "pair in@2", "pair in@5")
		})
	}
}

func TestAllThatIsGivenUpOrKilledTakesNothing(t *testing.T) {
	forKinds(t, everyKind, func(t *testing.T, s stage, kind string) {
		x, y := newServer(s.Sim, kind, "x", 1), newServer(s.Sim, kind, "y", 1)
		both := proc.All(x.taking(1), y.taking(1))
		s.enter("impatient", 1, 0, func(p *proc.Process, _ func()) {
			s.choose(p, func(i int) { s.log.Add("case %d", i) }, both, proc.Timeout(2))
		})
		s.enter("behind", 2, 0, s.visit(y, 1, 1))
		victim := s.enter("victim", 5, 0, s.wait(both, nil), s.say("in"))
		s.enter("holder", 0, 0, s.use(x, 1, 9), do(func(*proc.Process) { victim.Kill() }))
		s.log.Run(t, "case 1@3", "behind in@3")
		figures(t, 0, float64(x.Available()), 1, float64(y.Available()), 1)
	})
}

func TestHandOverPassesTheLine(t *testing.T) {
	onOne(t, everyKind, func(t *testing.T, s stage, r *server) {
		heir := s.enter("heir", 0, 0, s.work(7), s.give(r, 1))
		s.enter("A", 0, 0, s.take(r, 1), s.work(2), do(func(p *proc.Process) { r.handOver(p, heir, 1) }))
		s.enter("B", 1, 9, s.visit(r, 1, 1))
		s.log.Run(t, "A in@0", "B in@7")
	})
}

func TestHandOverToTheDeadReleases(t *testing.T) {
	onOne(t, everyKind, func(t *testing.T, s stage, r *server) {
		gone := s.enter("gone", 0, 0)
		s.enter("A", 0, 0, s.take(r, 1), s.work(2), do(func(p *proc.Process) { r.handOver(p, gone, 1) }), s.work(9))
		s.enter("B", 1, 0, s.visit(r, 1, 1))
		s.log.Run(t, "A in@0", "B in@2")
	})
}
