package chain

import (
	"slices"

	"github.com/tocher-sim/tocher/compiled"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

// founder leads to the head of an entity's family. The values live in the entities.
var founder proc.Attribute[*proc.Process]

// manyChildren bounds the room that Split makes before it knows that it may spawn so many.
const manyChildren = 1024

// Split spawns n children of p with the given name, and returns them. They are of p's
// family, have its priority and attributes, and take their streams from it: see
// [proc.ChildOf]. Each lives life with its own index, from 0.
func Split(p *proc.Process, name string, n int, life func(child *proc.Process, i int)) []*proc.Process {
	switch {
	case !p.Alive():
		return nil
	case life == nil:
		wait.Misuse(p.Sim(), name, "the function is nil")
		return nil
	case n < 0:
		wait.Misuse(p.Sim(), name, "the number of children %d is negative", n)
		return nil
	}
	// The children inherit the founder from p, and so can all share one list of attributes.
	if founder.Get(p) == nil {
		founder.Set(p, p)
	}
	children := slices.Grow([]*proc.Process(nil), min(n, manyChildren))
	for i := range n {
		child := p.Sim().Spawn(name, func(child *proc.Process) {
			compiled.Invite(child, life)
			life(child, i)
		}, proc.ChildOf(p))
		if !child.Alive() {
			break
		}
		children = append(children, child)
	}
	return children
}

// Founder returns the entity whose splitting began p's family, or p itself if it is of
// none. All the children that an entity has from its first Split on are of its family.
func Founder(p *proc.Process) *proc.Process {
	if head := founder.Get(p); head != nil {
		return head
	}
	return p
}
