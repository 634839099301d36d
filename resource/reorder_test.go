package resource_test

import (
	"testing"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// Urgency grows with the wait: that of a from time 1 at rate 1, and that of b from 4 at rate 3.
func TestKeysThatChangeAreReadAgain(t *testing.T) {
	urgency := func(p *proc.Process) float64 { return -float64(p.Priority()) * (p.Now() - p.Born()) }
	for how, want := range map[string][]string{
		"not": {"a in@10", "b in@11"}, "Reorder": {"b in@10", "a in@11"}, "SetPriority": {"b in@10", "a in@11"},
	} {
		t.Run(how, func(t *testing.T) {
			onOne(t, everyKind, func(t *testing.T, s stage, r *server) {
				s.enter("first", 0, 0, s.use(r, 1, 10))
				a, b := s.enter("a", 1, 1, s.visit(r, 1, 1)), s.enter("b", 4, 3, s.visit(r, 1, 1))
				s.At(9, func() {
					switch how {
					case "Reorder":
						r.Reorder()
					case "SetPriority":
						a.SetPriority(a.Priority())
						b.SetPriority(b.Priority())
					}
				})
				s.log.Run(t, want...)
			}, resource.OrderBy(urgency))
		})
	}
}

func TestReorderServesANewHeadThatFits(t *testing.T) {
	forKinds(t, sized, func(t *testing.T, s stage, kind string) {
		keys := map[string]float64{"small": 1}
		r := newServer(s.Sim, kind, "r", 2, resource.OrderBy(func(p *proc.Process) float64 { return keys[p.Name()] }))
		s.enter("first", 0, 0, s.use(r, 1, 10))
		s.enter("large", 1, 0, s.visit(r, 2, 1))
		s.enter("small", 2, 0, s.visit(r, 1, 1))
		s.At(5, func() { keys["large"] = 2; r.Reorder() })
		s.log.Run(t, "small in@5", "large in@10")
	})
}

func TestReorderAtAGate(t *testing.T) {
	inEveryStyle(t, func(t *testing.T, s stage) {
		sign := 1.0
		gate := resource.NewGate(s.Sim, "gate", resource.OrderBy(func(p *proc.Process) float64 { return sign * p.Born() }))
		gate.Close()
		s.enter("a", 0, 0, s.wait(gate.Passing(), gate.Pass), s.say("in"))
		s.enter("b", 1, 0, s.wait(gate.Passing(), gate.Pass), s.say("in"))
		s.At(2, func() { sign = -1; gate.Reorder(); gate.Admit(1) })
		s.log.Run(t, "b in@2")
	})
}

// jockey waits at one till, and moves to the other whenever fewer would be ahead of it there.
func (s stage) jockey(here, there *server, walk act) act {
	return func(p *proc.Process, next func()) {
		shorter := func() bool { return there.Ahead(p)+1-there.Available() < here.Ahead(p)+1 }
		s.choose(p, func(chosen int) {
			if chosen == 0 {
				all(s.say("in"), s.work(1), s.give(here, 1))(p, next)
			} else {
				all(s.say("moves"), walk, s.jockey(there, here, walk))(p, next)
			}
		}, here.taking(1), proc.ChangeLines(shorter, here, there))
	}
}

func TestACustomerMovesToAShorterLine(t *testing.T) {
	for walk, served := range map[float64]string{0: "c in@5", 4: "c in@7"} {
		forKinds(t, everyKind, func(t *testing.T, s stage, kind string) {
			slow, quick := newServer(s.Sim, kind, "slow", 1), newServer(s.Sim, kind, "quick", 1)
			s.enter("a", 0, 0, s.use(slow, 1, 20))
			s.enter("b", 0, 0, s.use(slow, 1, 1))
			s.enter("x", 0, 0, s.use(quick, 1, 3))
			s.enter("y", 0, 0, s.use(quick, 1, 2))
			s.enter("c", 1, 0, s.jockey(slow, quick, s.work(walk)))
			s.log.Run(t, "c moves@3", served)
			// Its one wait counts from 1, at the till that served it.
			figures(t, exact, quick.stats().MaxWait, max(5, 3+walk)-1, float64(quick.stats().Entries), 3,
				float64(slow.stats().Entries), 2, float64(slow.stats().Abandoned), 0)
		})
	}
}

func TestAWaitOutlivesASecondChangeOfMindButIsCountedOnce(t *testing.T) {
	forKinds(t, everyKind, func(t *testing.T, s stage, kind string) {
		shut, open := newServer(s.Sim, kind, "shut", 1), newServer(s.Sim, kind, "open", 1)
		leave := func(p *proc.Process, next func()) {
			s.choose(p, func(int) { next() }, shut.taking(1), proc.ChangeLines(func() bool { return s.Now() >= 3 }))
		}
		s.enter("a", 0, 0, s.use(shut, 1, 20))
		s.At(3, func() {})
		s.enter("c", 1, 0, leave, leave, s.use(open, 1, 1), s.use(open, 1, 1))
		s.log.Run(t)
		figures(t, exact, open.stats().MeanWait, 1, open.stats().MaxWait, 2)
	})
}

func TestAWaitCountsFromAnEarlierArrival(t *testing.T) {
	onOne(t, everyKind, func(t *testing.T, s stage, r *server) {
		s.enter("first", 0, 1, s.use(r, 1, 2))
		for _, at := range []float64{-10, -30} {
			opts := []proc.EntityOption{proc.ArrivedAt(at)}
			if s.style == "stepped" {
				opts = append(opts, proc.Stepped())
			}
			s.Spawn("patient", func(p *proc.Process) {
				all(s.use(r, 1, 1), do(func(*proc.Process) { s.log.Add("%v", p.Born()) }))(p, func() {})
			}, opts...)
		}
		s.At(1, s.ResetStats)
		s.log.Run(t, "-30@3", "-10@4")
		figures(t, exact, r.stats().MaxWait, 32, r.stats().MeanWait, (32+13)/2., r.stats().MeanQueue, 1)
	})
}
