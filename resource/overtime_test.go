package resource_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

var never = math.Inf(1)

// job uses n units for d, and logs its end.
func (s stage) job(name string, at float64, priority int, r *server, n int, d float64) *proc.Process {
	return s.enter(name, at, priority, s.use(r, n, d), s.say("ends"))
}

// shifts gives the capacity from each time on, as pairs.
func shifts(r service, pairs ...int) {
	var all []resource.Shift
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, resource.Shift{From: float64(pairs[i]), Capacity: pairs[i+1]})
	}
	r.Schedule(never, all...)
}

func TestWorkStopsAtTheEndOfAShift(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		staff := newServer(s.Sim, "storage", "staff", 2, resource.NoOvertime())
		shifts(staff, 0, 2, 4, 1)
		s.job("a", 0, 0, staff, 1, 10)
		s.job("b", 0, 0, staff, 1, 10)
		s.job("c", 1, 0, staff, 1, 3)
		runUntil(t, s.Sim, 40)
		s.log.Want(t, "a ends@10", "b ends@16", "c ends@19")
		got := staff.usage()
		figures(t, exact, got.Utilization, 23./44, float64(got.Evictions), 1, float64(got.Entries), 3, got.MaxWait, 15)
	})
}

func TestThoseStoppedTogetherGoOnInTheOrderThatTheyCame(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		servers := newServer(s.Sim, "storage", "servers", 3, resource.NoOvertime())
		shifts(servers, 0, 3, 4, 0, 10, 1)
		for _, name := range []string{"a", "b", "c"} {
			s.job(name, 0, 0, servers, 1, 6)
		}
		s.log.Run(t, "a ends@12", "b ends@14", "c ends@16")
	})
}

func TestNoOvertimeFollowsThePolicy(t *testing.T) {
	for policy, want := range map[resource.Policy][]string{
		resource.Resume: {"a ends@12", "b ends@13"}, resource.Restart: {"a ends@16", "b ends@17"}, resource.Drop: {"b ends@11"},
	} {
		onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
			shifts(r, 0, 1, 4, 0, 10, 1)
			s.job("a", 0, 0, r, 1, 6)
			s.job("b", 1, 0, r, 1, 1)
			s.log.Run(t, want...)
		}, resource.NoOvertime(), resource.Preemptive(policy))
	}
}

func TestWorkThatEndsWithTheShiftIsDone(t *testing.T) {
	onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
		shifts(r, 0, 1, 4, 0, 10, 1)
		s.job("a", 0, 0, r, 1, 4)
		s.enter("b", 10, 0, s.take(r, 1), s.work(4), s.say("half"), s.work(4), s.say("ends"))
		s.At(11, func() { figures(t, 0, float64(r.usage().Evictions), 0) })
		s.log.Run(t, "a ends@4", "b in@10", "b half@14", "b ends@18")
	}, resource.NoOvertime(), resource.Preemptive(resource.Drop))

	onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
		shifts(r, 0, 1, 4, 0, 10, 1)
		s.enter("a", 0, 0, s.take(r, 1), s.work(4), s.say("half"), s.work(4), s.say("ends"))
		s.log.Run(t, "a in@0", "a half@4", "a ends@14")
	}, resource.NoOvertime())
}

func TestALowerCapacityEvictsTheLowestAndNoMoreThanItMust(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		beds := resource.NewStorage(s.Sim, "beds", 4, resource.NoOvertime())
		stay := func(name string, priority, n int) {
			s.enter(name, 0, priority, s.wait(beds.Entering(n), nil), s.work(10), s.say("ends"))
		}
		stay("high", 2, 1)
		stay("pair", 1, 2)
		stay("low", 0, 1)
		s.At(3, func() { beds.SetCapacity(2) })
		s.log.Run(t, "high ends@10", "low ends@10", "pair ends@17")
	})
}

func TestAShiftEndsDuringABreakdown(t *testing.T) {
	onOne(t, preemptible, func(t *testing.T, s stage, r *server) {
		shifts(r, 0, 1, 4, 0, 10, 1)
		s.job("a", 0, 0, r, 1, 6)
		s.At(3, r.Break)
		s.At(6, r.Repair)
		s.At(9, r.Break)
		s.At(11, r.Repair)
		s.At(12, s.ResetStats)
		s.log.Run(t, "a ends@14")
		figures(t, exact, r.usage().Utilization, 1, float64(r.usage().Evictions), 0)
	}, resource.NoOvertime())
}

func TestAMemberWithNoOvertimeGoesBackToItsJobFirst(t *testing.T) {
	for _, killed := range []bool{false, true} {
		inEveryStyle(t, func(t *testing.T, s stage) {
			team := resource.NewTeam(s.Sim, "fitters")
			ann := team.Add("ann", "weld")
			ann.NoOvertime()
			ann.Schedule(10, resource.Shift{From: 0, Capacity: 1}, resource.Shift{From: 4})
			weld := func(d float64) act {
				return all(s.wait(team.For("weld").Seizing(nil), nil), s.work(d), s.say("ends"))
			}
			a := s.enter("a", 0, 0, weld(9))
			s.enter("urgent", 5, 9, weld(1))
			if killed {
				s.At(7, a.Kill)
				s.log.Run(t, "urgent ends@11")
			} else {
				s.log.Run(t, "a ends@21", "urgent ends@22")
			}
			figures(t, exact, ann.Utilization(), 1)
		})
	}
}
