package chain_test

import (
	"testing"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// family splits a parent, which then ends, into children that come to a junction at the given times.
func (m model) family(name string, waitFor func(i int) proc.Case, times ...float64) {
	m.start(name, 0, func(p *proc.Process) {
		chain.Split(p, name+" part", len(times), func(child *proc.Process, i int) {
			m.on(child, func(int) { m.on(child, func(int) { m.Add("%s%d", name, i) }, waitFor(i)) }, proc.Work(times[i]))
		})
	})
}

func TestChildrenKeepWhatTheyAreHanded(t *testing.T) {
	bothWays(t, func(m model) {
		x, y := resource.NewFacility(m.Sim, "x"), resource.NewStorage(m.Sim, "y", 1)
		m.start("parent", 0, func(p *proc.Process) {
			m.on(p, func(int) {
				children := chain.Split(p, "child", 2, func(c *proc.Process, i int) { m.on(c, func(int) {}, proc.Work([]float64{7, 90}[i])) })
				x.HandOver(p, children[0])
				y.HandOver(p, children[1], 1)
			}, proc.All(x.Seizing(), y.Entering(1)))
		})
		m.waiter("x", 1, x.Seizing())
		m.waiter("y", 1, y.Entering(1))
		m.expect("x:0@7", "y:0@90")
	})
}

func TestDescendantsInheritAndShareAFounder(t *testing.T) {
	bothWays(t, func(m model) {
		var weight proc.Attribute[int]
		m.start("order", 0, func(p *proc.Process) {
			p.SetPriority(4)
			weight.Set(p, 10)
			chain.Split(p, "box", 2, func(box *proc.Process, i int) {
				weight.Set(box, weight.Get(box)+i+1)
				chain.Split(box, "item", 1, func(item *proc.Process, _ int) {
					m.Add("%v %d %d of %d", chain.Founder(item), item.Priority(), weight.Get(item), weight.Get(p))
				})
			})
		})
		m.expect("order#1 4 11 of 10@0", "order#1 4 12 of 10@0")
	})
}

func TestGatherKeepsFamiliesApart(t *testing.T) {
	bothWays(t, func(m model) {
		j := chain.NewJunction(m.Sim, "j")
		m.family("a", func(int) proc.Case { return j.Gathering(3) }, 1, 2, 6)
		m.family("b", func(int) proc.Case { return j.Gathering(2) }, 1, 3, 4, 8)
		m.expect("b1@3", "b0@3", "a2@6", "a0@6", "a1@6", "b3@8", "b2@8")
		m.shows("7 15", float64(j.Stats().Entries), 7*j.Stats().MeanWait)
	})
}

func TestAssembleLeavesTheFirst(t *testing.T) {
	bothWays(t, func(m model) {
		j := chain.NewJunction(m.Sim, "j")
		m.family("a", func(int) proc.Case { return j.Assembling(3) }, 5, 1, 2, 6, 7, 8)
		m.family("b", func(int) proc.Case { return j.Assembling(1) }, 3)
		m.expect("b0@3", "a1@5", "a3@8")
		for _, rec := range m.Records() {
			if finished, _ := rec.Number("finished"); rec.Name == "a part" && finished != 6 {
				m.t.Errorf("%v parts finished, want 6", finished)
			}
		}
	})
}

func TestMatchPairsOppositeSides(t *testing.T) {
	bothWays(t, func(m model) {
		j := chain.NewJunction(m.Sim, "j")
		m.family("a", func(i int) proc.Case { return j.Matching(i >= 2) }, 1, 2, 4, 5)
		m.family("b", func(int) proc.Case { return j.Matching(chain.Right) }, 3)
		m.expect("a2@4", "a0@4", "a3@5", "a1@5")
		m.shows("1", float64(j.Waiting()))
	})
}

func TestMemberThatLeavesIsNotCounted(t *testing.T) {
	for name, want := range map[string][]string{"gather": {"3@4", "2@4"}, "assemble": {"2@4"}, "match": {"3@4", "2@4"}} {
		asProcesses(t, func(m model) {
			j := chain.NewJunction(m.Sim, "j")
			m.start("parent", 0, func(p *proc.Process) {
				parts := chain.Split(p, "part", 4, func(c *proc.Process, i int) {
					c.Advance(float64(i + 1))
					switch {
					case i == 0:
						c.Select(j.Gathering(2), j.Assembling(2), j.Matching(chain.Right), proc.Timeout(0.5))
						return
					case name == "gather":
						j.Gather(c, 2)
					case name == "assemble":
						j.Assemble(c, 2)
					default:
						j.Match(c, i == 3)
					}
					m.Add("%d", i)
				})
				m.At(2.5, parts[1].Kill)
			})
			m.expect(want...)
		})
	}
}

func TestRelativesKeepTheirOwnAttributes(t *testing.T) {
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		var size proc.Attribute[int]
		log := simtest.NewLog(sim)
		sim.Spawn("order", func(p *proc.Process) {
			size.Set(p, 5)
			parts := chain.Split(p, "part", 3, func(part *proc.Process, i int) {
				if i == 2 {
					size.Set(part, 6)
				}
			})
			size.Set(p, 7)
			p.Advance(1)
			parts[0].Stream() // which makes the ghost that two of them share keep a stream
			log.Add("%d %d %d %d %v", size.Get(parts[0]), size.Get(parts[1]), size.Get(parts[2]), size.Get(p), chain.Founder(parts[1]))
		})
		log.Run(t, "5 5 6 7 order#1@1")
	})
}
