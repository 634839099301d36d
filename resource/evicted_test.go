package resource_test

import (
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// workUnless works for d. If it is told of an eviction first, it goes on with what rest makes of the work left.
func (s stage) workUnless(evicted proc.Case, d float64, rest func(left float64) act) act {
	return func(p *proc.Process, next func()) {
		s.choose(p, func(chosen int) {
			if chosen == 0 {
				next()
			} else {
				all(s.say("evicted"), rest(p.WorkLeft()))(p, next)
			}
		}, proc.Work(d), evicted)
	}
}

func TestAPatientWhoLosesABedMovesToAnotherWard(t *testing.T) {
	for _, policy := range []resource.Policy{resource.Resume, resource.Restart, resource.Drop} {
		inEveryStyle(t, func(t *testing.T, s stage) {
			icu, ward := resource.NewFacility(s.Sim, "icu", resource.Preemptive(policy)), newServer(s.Sim, "storage", "ward", 1)
			s.enter("patient", 0, 0, s.wait(icu.Seizing(), nil),
				s.workUnless(icu.Evicted(), 10, func(left float64) act { return s.visit(ward, 1, left) }), s.say("leaves"))
			s.enter("urgent", 4, 1, s.wait(icu.Seizing(), nil), s.work(1))
			runUntil(t, s.Sim, 4)
			figures(t, 0, float64(icu.Waiting()), 0, float64(icu.Stats().Evictions), 1)
			s.log.Run(t, "patient evicted@4", "patient in@4", "patient leaves@10")
			figures(t, exact, icu.Stats().Utilization, 0.5, float64(icu.Stats().Abandoned), 0)
		})
	}
}

func TestAnEvictedJobIsSetUpAgain(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		lathe := resource.NewFacility(s.Sim, "lathe", resource.Preemptive(resource.Resume))
		seize := s.wait(lathe.Seizing(), lathe.Seize)
		s.enter("job", 0, 0, seize,
			s.workUnless(lathe.Evicted(), 5, func(left float64) act { return all(seize, s.work(4+left)) }), s.say("ends"))
		s.enter("rush", 2, 1, seize, s.work(9))
		s.log.Run(t, "job evicted@2", "job ends@18")
	})
}

func TestTheEndOfAShiftIsToldEvenDuringABreakdown(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "nurses")
		day, night := team.Add("day", "care"), team.Add("night", "care")
		day.NoOvertime()
		shifts(day, 0, 1, 4, 0)
		s.At(3, day.Break)
		seize := s.wait(team.For("care").Seizing(nil), nil)
		s.enter("patient", 0, 0, seize,
			s.workUnless(day.Evicted(), 10, func(left float64) act { return all(seize, s.work(left)) }), s.say("ends"))
		s.log.Run(t, "patient evicted@4", "patient ends@11")
		figures(t, exact, night.Utilization(), 7./11)
	})
}

func TestOnlyTheEvictionThatIsSelectedOnIsTold(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		a := resource.NewFacility(s.Sim, "a", resource.Preemptive(resource.Resume))
		b := resource.NewFacility(s.Sim, "b", resource.Preemptive(resource.Resume))
		s.enter("job", 0, 0, s.wait(proc.All(a.Seizing(), b.Seizing()), nil), s.workUnless(a.Evicted(), 5, s.work), s.say("ends"))
		s.enter("x", 1, 1, s.wait(b.Seizing(), nil), s.work(3))
		s.enter("y", 2, 1, s.wait(a.Seizing(), nil), s.work(9))
		// It hears of losing a once it has b again.
		s.log.Run(t, "job evicted@4", "job ends@8")
	})
}

func TestARunGoesOnToTheShiftEndThatAHolderAwaits(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		desks := resource.NewStorage(s.Sim, "desks", 2, resource.NoOvertime())
		desks.Schedule(24, resource.Shift{From: 0, Capacity: 2}, resource.Shift{From: 8, Capacity: 1})
		for _, name := range []string{"a", "b"} {
			s.enter(name, 0, 0, s.wait(desks.Entering(1), nil), s.wait(desks.Evicted(), nil), s.say("goes home"))
		}
		s.log.Run(t, "b goes home@8")
		figures(t, 0, s.Now(), 8)
	})
}

func TestAnEvictedJobAtTheHeadStopsNoEviction(t *testing.T) {
	byPriority := func(a, b *proc.Process) bool { return a.Priority() > b.Priority() }
	for _, preemptive := range []any{resource.Preemptive(resource.Resume), resource.PreemptiveIf(resource.Resume, byPriority)} {
		for _, order := range []resource.LineOption{resource.FIFO(), resource.LIFO()} {
			for _, joint := range []bool{false, true} {
				onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
					tools := resource.NewStorage(s.Sim, "tools", 3, order)
					for i, name := range []string{"a", "b", "c"} {
						if joint {
							s.enter(name, float64(i), i, s.wait(proc.All(r.taking(1), tools.Entering(1)), nil), s.work(10), s.say("ends"))
						} else {
							s.job(name, float64(i), i, r, 1, 10)
						}
					}
					s.log.Run(t, "c ends@12", "b ends@21", "a ends@30")
				}, preemptive, order)
			}
		}
	}
}

func TestWorkLeftIsLive(t *testing.T) {
	for policy, want := range map[resource.Policy][]string{
		resource.Resume:  {"9@1", "8@3", "7@6", "6@8", "0@20"},
		resource.Restart: {"9@1", "10@3", "9@6", "8@8", "0@20"},
	} {
		onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
			p := s.enter("job", 0, 0, s.use(r, 1, 10))
			s.enter("rush", 2, 1, s.use(r, 1, 3))
			s.At(7, r.Break)
			s.At(9, r.Repair)
			for _, at := range []float64{1, 3, 6, 8, 20} {
				s.At(at, func() { s.log.Add("%v", p.WorkLeft()) })
			}
			s.log.Run(t, want...)
		}, resource.Preemptive(policy))
	}
}
