package diagnose

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/hint"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
)

// mayDeadlock is the quick search, which spares most runs the full one. It reports false
// only if there is no cycle of waits.
func mayDeadlock(s *kernel.Sim) bool {
	lines, needsFullSearch := hint.Lines(s)
	if !needsFullSearch {
		c := cycleSearch{map[*kernel.Line]bool{}, map[*kernel.Entity]bool{}}
		return slices.ContainsFunc(lines, c.fromLine)
	}
	for e := range s.Entities() {
		if e.Paused() || casesNeedOthers(e) && (e.Holds() || !waitsInOneLine(e)) {
			return true
		}
	}
	return false
}

func waitsInOneLine(e *kernel.Entity) bool {
	for r := range e.Requests() {
		return r.Value.Status == kernel.InLine && r.Value.Sibling == nil
	}
	return false
}

// A cycleSearch goes from lines to the holders of their units, and on to what those wait
// for. It visits no mere waiter, so it does not pay for long lines. In its maps, a key is
// true while it is being visited, and then false.
type cycleSearch struct {
	groups   map[*kernel.Line]bool
	partners map[*kernel.Entity]bool
}

// visit reports whether key is on the present path, or else whether search finds a cycle from it.
func visit[K comparable](seen map[K]bool, key K, search func() bool) bool {
	if onPath, ok := seen[key]; ok {
		return onPath
	}
	seen[key] = true
	found := search()
	seen[key] = false
	return found
}

// fromLine reports whether a cycle can be reached from w. A group counts as one line, since
// a joint request may head one of its lines while it waits for the holders of another.
func (c cycleSearch) fromLine(w *kernel.Line) bool {
	leader := serve.Leader(w)
	return visit(c.groups, leader, func() bool {
		return c.fromHolders(leader) || slices.ContainsFunc(leader.Group.Followers, c.fromHolders)
	})
}

func (c cycleSearch) fromHolders(w *kernel.Line) bool {
	return w.Len() > 0 && slices.ContainsFunc(w.Stores(), func(t *kernel.Store) bool {
		for h := lenderOf(t).AnyHolding(); h != nil; h = h.Next() {
			if c.fromEntity(h.Value.Owner) {
				return true
			}
		}
		return false
	})
}

func (c cycleSearch) fromEntity(e *kernel.Entity) bool {
	return slices.ContainsFunc(needsOf(e).all(), func(r *kernel.Request) bool {
		if partner := partnerOf(r); partner != nil {
			return visit(c.partners, partner, func() bool { return c.fromEntity(partner) })
		}
		return c.fromLine(r.Value.Line)
	})
}
