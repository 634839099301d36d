package wait_test

import (
	"math"
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/move"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// A turn is what each of four entities does again and again.
type turn = func(*proc.Process)

// halves gives the turn of the even entities to first, and that of the odd, who take time 1 over it, to second.
func halves(first, second turn) turn {
	return func(p *proc.Process) {
		if p.Ordinal()%2 == 0 {
			first(p)
		} else {
			p.Advance(1)
			second(p)
		}
	}
}

// holding waits on the cases, which are made once, and if the first happens keeps what it got for time 1.
func holding(release turn, cases ...proc.Case) turn {
	return func(p *proc.Process) {
		if p.Select(cases...) == 0 {
			p.Advance(1)
			release(p)
		}
	}
}

func newTeam(sim *proc.Sim) (skill, other *resource.Skill, release turn) {
	team := resource.NewTeam(sim, "team")
	members := []*resource.Member{team.Add("ann", "x", "y"), team.Add("bob", "x", "z")}
	return team.For("x"), team.For("y"), func(p *proc.Process) {
		for _, m := range members {
			if m.Holder() == p {
				m.Release(p)
			}
		}
	}
}

func isOdd(v int) bool { return v%2 == 1 }

// The verbs of Facility and Storage, and the plain ones of Queue, are in package proc's test.
var turns = map[string]func(*proc.Sim) turn{
	"a user's own": func(sim *proc.Sim) turn {
		q := NewQuay(sim, "quay", 1000)
		q.SetDepth(9)
		return func(p *proc.Process) { q.Moor(p, 400, 8.5); p.Advance(1); q.Sail(p) }
	},
	"Attach and Deliver": func(sim *proc.Sim) turn {
		s := resource.NewStock(sim, "stock", 0, resource.MaxLevel(2))
		return halves(func(p *proc.Process) { s.Deliver(p, 1); s.DeliverWithin(p, 1, 0.5) },
			func(p *proc.Process) { s.Attach(p, 1); s.AttachWithin(p, 1, 1) })
	},
	"Pass": func(sim *proc.Sim) turn {
		g := resource.NewGate(sim, "gate")
		return halves(func(p *proc.Process) { g.Close(); g.Pass(p); g.PassWithin(p, 0.5) }, func(*proc.Process) { g.Admit(1); g.Open() })
	},
	"a processor's Use": func(sim *proc.Sim) turn {
		cpu := resource.NewProcessor(sim, "cpu", 2)
		return func(p *proc.Process) { cpu.Use(p, 0.3*float64(p.Ordinal())) }
	},
	"a skill's Seize": func(sim *proc.Sim) turn {
		k, _, _ := newTeam(sim)
		return func(p *proc.Process) {
			k.Seize(p).Release(p)
			if m, ok := k.SeizeWithin(p, 0.5); ok {
				m.Release(p)
			}
			k.Use(p, 1)
		}
	},
	"All": func(sim *proc.Sim) turn {
		k, _, release := newTeam(sim)
		room := resource.NewFacility(sim, "room")
		return holding(func(p *proc.Process) { room.Release(p); release(p) }, proc.All(room.Seizing(), k.Seizing(nil)), proc.Timeout(2))
	},
	"All of two skills": func(sim *proc.Sim) turn {
		x, y, release := newTeam(sim)
		return holding(release, proc.All(x.Seizing(nil), y.Seizing(nil)))
	},
	"evictions": func(sim *proc.Sim) turn {
		f := resource.NewFacility(sim, "f", resource.FIFO(), resource.Preemptive(resource.Resume))
		return func(p *proc.Process) {
			p.SetPriority(p.Ordinal())
			p.Advance(float64(p.Ordinal()))
			f.Seize(p)
			if p.Select(proc.Work(0.7), f.Evicted()) == 0 {
				p.Advance(0.4)
				f.Release(p)
			}
		}
	},
	"a tank's level": func(sim *proc.Sim) turn {
		tank := resource.NewTank(sim, "tank", 1, 0)
		tank.AddRate(1)
		full, empty := tank.Above(0.9), tank.Below(0.1)
		return func(p *proc.Process) {
			if p.Ordinal() == 1 {
				p.Advance(1)
				tank.AddRate(-2 * tank.Rate())
			} else {
				p.Select(full)
				p.Select(empty)
			}
		}
	},
	"Ride": func(sim *proc.Sim) turn {
		belt := move.NewConveyor(sim, "belt", 3, 3, 1, move.Accumulating())
		return func(p *proc.Process) { belt.Ride(p); p.Advance(0.5); belt.Leave(p) }
	},
	"Carry": func(sim *proc.Sim) turn {
		floor := move.NewLayout(sim)
		a, b := floor.Place("a", 0, 0), floor.Place("b", 1, 0)
		floor.Path(a, b)
		fleet := move.NewFleet(floor, "fleet", 2, 4, a)
		return func(p *proc.Process) { fleet.Carry(p, a, b); fleet.Carry(p, b, a) }
	},
	"GetIf": func(sim *proc.Sim) turn {
		q := chain.NewQueue[int](sim, "queue")
		return halves(func(p *proc.Process) { q.GetIf(p, isOdd) }, func(p *proc.Process) { q.Put(p, 1001) })
	},
	"GetBatch": func(sim *proc.Sim) turn {
		q := chain.NewQueue[struct{}](sim, "queue") // whose slices take no room
		return halves(func(p *proc.Process) { q.GetBatch(p, 3, math.Inf(1)); q.GetBatch(p, 3, 0.5) }, func(p *proc.Process) { q.Put(p, struct{}{}) })
	},
	"Attend and Lead": func(sim *proc.Sim) turn {
		m, chat := chain.NewMeeting[int](sim, "meeting"), func(int) {}
		return halves(func(p *proc.Process) { m.Attend(p, 1001); m.AttendWithin(p, 1001, 0.5) },
			func(p *proc.Process) { m.Lead(p, chat); m.LeadWithin(p, 0.5, chat); m.LeadIf(p, isOdd, chat) })
	},
	"Listen": func(sim *proc.Sim) turn {
		s := chain.NewSignal[int](sim, "signal")
		return halves(func(p *proc.Process) { s.Listen(p); s.ListenWithin(p, 1.5) }, func(*proc.Process) { s.Broadcast(1001) })
	},
	"Link": func(sim *proc.Sim) turn {
		c, anyone := chain.NewUserChain(sim, "chain"), func(*proc.Process) bool { return true }
		return halves(func(p *proc.Process) { c.Link(p); c.LinkWithin(p, 1.5) }, func(*proc.Process) { c.Unlink(1); c.UnlinkIf(1, anyone) })
	},
	"Gather and Match": func(sim *proc.Sim) turn {
		j := chain.NewJunction(sim, "junction")
		return func(p *proc.Process) { p.Advance(1); j.Gather(p, 4); j.Match(p, p.Ordinal()%2 == 0); j.Assemble(p, 1) }
	},
}

func TestNoWaitAllocates(t *testing.T) {
	for name, build := range turns {
		t.Run(name, func(t *testing.T) {
			sim := proc.New(proc.Coroutines())
			defer sim.Close()
			turn, taken := build(sim), 0
			sim.Spawn("family", func(p *proc.Process) {
				chain.Split(p, "entity", 4, func(p *proc.Process, _ int) {
					for ; ; taken++ {
						turn(p)
					}
				})
			})
			runUntil(t, sim, 2000)
			taken = 0
			if allocations := testing.AllocsPerRun(10, func() { runUntil(t, sim, sim.Now()+200) }); allocations > 0 || taken < 1000 {
				t.Errorf("%v allocations in %d turns", allocations, taken/11)
			}
		})
	}
}

func runUntil(t *testing.T, sim *proc.Sim, until float64) {
	if err := sim.RunUntil(until); err != nil {
		t.Fatal(err)
	}
}
