package resource_test

import (
	"testing"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

func (s stage) deliver(to *resource.Stock, n int) act {
	return all(s.wait(to.Delivering(n), func(p *proc.Process) { to.Deliver(p, n) }), s.say("delivers"))
}

func TestADeliveryWaitsForRoom(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		silo := resource.NewStock(s.Sim, "silo", 8, resource.MaxLevel(10))
		s.enter("large", 0, 0, s.deliver(silo, 5))
		s.enter("small", 1, 0, s.deliver(silo, 1))
		s.enter("watcher", 0, 0, s.wait(proc.When(func() bool { return silo.Room() == 0 }, silo), nil), s.say("sees it full"))
		s.enter("mill", 2, 0, s.wait(silo.Attaching(2), nil), s.work(2), s.wait(silo.Attaching(1), nil), s.work(2), s.wait(silo.Attaching(4), nil))
		s.log.Run(t, "large delivers@4", "watcher sees it full@4", "small delivers@6")
		got := silo.Stats()
		figures(t, exact, float64(silo.Room()), 3, got.MeanLevel, 8, got.Deliveries.MeanWait, 4.5)
	})
}

func TestDeliveriesAndTakersServeEachOther(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		bin := resource.NewStock(s.Sim, "bin", 0, resource.MaxLevel(2))
		for range 2 {
			s.enter("taker", 0, 0, s.wait(bin.Attaching(2), nil), s.say("takes"))
		}
		s.enter("van", 1, 0, s.deliver(bin, 2), s.deliver(bin, 2), s.deliver(bin, 2), s.deliver(bin, 2))
		s.log.Run(t, "van delivers@1", "van delivers@1", "van delivers@1", "taker takes@1", "taker takes@1")
	})
}

func TestADeliveryThatGivesUpOrDiesLeavesNothing(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		log, bin := simtest.NewLog(sim), resource.NewStock(sim, "bin", 3, resource.MaxLevel(4))
		sim.Spawn("hasty", func(p *proc.Process) { log.Add("%v", bin.DeliverWithin(p, 2, 3)) })
		sim.At(5, sim.Spawn("doomed", func(p *proc.Process) { bin.Deliver(p, 2) }).Kill)
		sim.Spawn("small", func(p *proc.Process) { log.Add("%v %d", bin.DeliverWithin(p, 1, 5), bin.Available()) })
		log.Run(t, "false@3", "true 4@5")
		figures(t, 0, float64(bin.Stats().Deliveries.Abandoned), 2)
	})
}

func TestADeliveryCanWaitForRoomAndADockTogether(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		bin, dock := resource.NewStock(s.Sim, "bin", 4, resource.MaxLevel(4)), newServer(s.Sim, "facility", "dock", 1)
		s.enter("van", 0, 0, s.wait(proc.All(dock.taking(1), bin.Delivering(2)), nil), s.say("delivers"))
		s.enter("other", 1, 1, s.visit(dock, 1, 4))
		s.enter("taker", 2, 0, s.wait(bin.Attaching(3), nil))
		s.log.Run(t, "other in@1", "van delivers@5")
		figures(t, 0, float64(bin.Available()), 3)
	})
}

func TestMoreThanAStockCanHoldIsMisuse(t *testing.T) {
	for text, call := range map[string]func(*resource.Stock, *proc.Process){
		"room for 1, not 2":                       func(s *resource.Stock, _ *proc.Process) { s.Supply(2) },
		"of 5 is more than its MaxLevel of 4":     func(s *resource.Stock, p *proc.Process) { s.Deliver(p, 5) },
		"-1 is negative":                          func(s *resource.Stock, p *proc.Process) { s.Deliver(p, -1) },
		"2, which is more than its MaxLevel of 1": func(_ *resource.Stock, p *proc.Process) { resource.NewStock(p.Sim(), "", 2, resource.MaxLevel(1)) },
	} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			bin := resource.NewStock(sim, "bin", 3, resource.MaxLevel(4))
			sim.Spawn("van", func(p *proc.Process) { call(bin, p) })
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, "delivery_test.go:", text)
		})
	}
}
