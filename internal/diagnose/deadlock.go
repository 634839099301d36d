package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/serve"
	"github.com/tocher-sim/tocher/internal/trigger"
)

// A knot finds deadlocks by reduction. It starts from all who wait only for units
// or for each other, assumes that everyone else will finish and give back what
// they hold, and frees whoever could then be served. Those left are deadlocked.
type knot struct {
	exhausted bool
	stuck     map[*kernel.Entity]bool
	locked    map[*kernel.Store]int    // units that the stuck hold
	clear     map[*kernel.Request]bool // the stuck do not stand in its way
	// In a line that nobody overtakes, the first that is still in the way.
	cursors map[*kernel.Line]*kernel.Request
	waiters map[*kernel.Entity][]*kernel.Request // who waits on each entity's progress
	lines   []*kernel.Line                       // still to review
	queued  map[*kernel.Line]bool
	freed   []*kernel.Entity // whose holdings are still to be given back
}

// needs is what an entity waits for that only other entities can bring about. To go on it
// needs all of its claims, after evictions or on repairs, and any one of its cases.
type needs struct{ claims, cases []*kernel.Request }

func needsOf(e *kernel.Entity) (n needs) {
	if e.Paused() {
		for h := range e.Holdings() {
			if r := h.Value.Claim; r != nil {
				n.claims = append(n.claims, r)
			} else if h.Value.Frozen {
				for _, repair := range lenderOf(h.Value.Store).Repairs() {
					wait := new(kernel.Request) // as if e had asked for the repair's end
					wait.Value.Owner, wait.Value.Status, wait.Value.Arg = e, kernel.OnTrigger, (*trigger.End)(repair)
					n.claims = append(n.claims, wait)
				}
			}
		}
	}
	if casesNeedOthers(e) {
		n.cases = slices.Collect(e.Requests())
	}
	return n
}

func (n needs) all() []*kernel.Request { return append(n.claims, n.cases...) }

// casesNeedOthers reports whether e is waiting, and none of its cases can happen without another entity.
func casesNeedOthers(e *kernel.Entity) bool {
	if _, due := e.Due(); due || e.Working() {
		return false
	}
	waits := false
	for r := range e.Requests() {
		if !needsOthers(r) && (!r.Value.Joint || serve.Parts(r, func(part *kernel.Request) bool { return !needsOthers(part) })) {
			return false
		}
		waits = true
	}
	return waits
}

func needsOthers(r *kernel.Request) bool {
	return partnerOf(r) != nil || r.Value.Status == kernel.InLine && len(r.Value.Line.Stores()) > 0
}

// partnerOf returns the entity whose end or whose meeting r waits for, or nil.
func partnerOf(r *kernel.Request) *kernel.Entity {
	if p := trigger.Partner(r); p != nil {
		return p.Entity()
	}
	return nil
}

// Deadlock is the full search. It returns an error that lists the deadlocked, if there are any.
func Deadlock(s *kernel.Sim, exhausted bool) error {
	k := knot{
		exhausted: exhausted, stuck: map[*kernel.Entity]bool{}, locked: map[*kernel.Store]int{},
		clear: map[*kernel.Request]bool{}, cursors: map[*kernel.Line]*kernel.Request{},
		waiters: map[*kernel.Entity][]*kernel.Request{}, queued: map[*kernel.Line]bool{},
	}
	var members []*kernel.Entity
	for e := range s.Entities() {
		if requests := needsOf(e).all(); requests != nil {
			members = append(members, e)
			k.add(e, requests)
		}
	}
	for _, e := range members {
		k.reconsider(e)
	}
	if s.Catch(k.reduce); s.Err() != nil {
		return s.Err()
	}
	members = slices.DeleteFunc(members, func(e *kernel.Entity) bool { return !k.stuck[e] })
	if len(members) == 0 {
		return nil
	}
	return s.Fault("deadlock", fault.ErrDeadlock, "", k.describe(members))
}

func (k *knot) add(e *kernel.Entity, requests []*kernel.Request) {
	k.stuck[e] = true
	for h := range e.Holdings() {
		if h.Value.Claim == nil {
			k.locked[h.Value.Store] += h.Size
		}
	}
	for _, r := range requests {
		if partner := partnerOf(r); partner != nil {
			k.waiters[partner] = append(k.waiters[partner], r)
		} else if needsOthers(r) {
			k.review(r.Value.Line)
		}
	}
}

func (k *knot) review(w *kernel.Line) {
	if !k.queued[w] {
		k.queued[w] = true
		k.lines = append(k.lines, w)
	}
}

func (k *knot) reduce() {
	for len(k.freed)+len(k.lines) > 0 {
		if n := len(k.freed); n > 0 {
			e := k.freed[n-1]
			k.freed = k.freed[:n-1]
			k.giveBack(e)
			continue
		}
		w := k.lines[0]
		k.lines, k.queued[w] = k.lines[1:], false
		k.walk(w)
	}
}

// walk marks the requests in w that the stuck do not stand in the way of.
func (k *knot) walk(w *kernel.Line) {
	r, resumed := k.cursors[w]
	if !resumed {
		r = w.Head()
	}
	inOrder := !w.Rules.FirstFit
	strict := resumed || inOrder && !w.Rules.Overtake && !hasExceptions(w)
	var blockers []*kernel.Entity // those ahead that are in the way
	for ; r != nil; r = r.Next() {
		e := r.Value.Owner
		if k.stuck[e] {
			for _, own := range needsOf(e).all() {
				if own.Value.Line == w && (blockers == nil || mayOvertake(own) || evictsPast(own, blockers)) && k.couldServe(own) {
					k.clear[own] = true
				}
			}
			k.reconsider(e)
		}
		// A claim that is clear leaves the line, whatever else its owner is stuck on.
		inTheWay := inOrder && k.stuck[e] && !kernel.PassedOver(r) && !(r.Value.Again && k.clear[r])
		if inTheWay && strict {
			break
		}
		if inTheWay {
			blockers = append(blockers, e)
		}
	}
	if strict {
		k.cursors[w] = r
	}
}

func mayOvertake(r *kernel.Request) bool { return r.Value.Joint && !serve.InStep(r) }

// evictsPast reports whether r outranks all the blockers. It starts with the nearest, which is the likeliest not to be outranked.
func evictsPast(r *kernel.Request, blockers []*kernel.Entity) bool {
	w := r.Value.Line
	if !w.Rules.Overtake {
		return false
	}
	for _, blocker := range slices.Backward(blockers) {
		if !ownLender(w).Outranks(r.Value.Owner, blocker) {
			return false
		}
	}
	return true
}

// hasExceptions reports whether w holds a request that may overtake, or be overtaken.
func hasExceptions(w *kernel.Line) bool {
	for r := w.Head(); r != nil; r = r.Next() {
		if mayOvertake(r) || kernel.PassedOver(r) {
			return true
		}
	}
	return false
}

func (k *knot) couldServe(r *kernel.Request) bool {
	if desk, ok := r.Value.Line.Desk().(interface{ Coming(*kernel.Request) bool }); ok && desk.Coming(r) {
		return true
	}
	return slices.ContainsFunc(r.Value.Line.Stores(), func(t *kernel.Store) bool {
		return lenderOf(t).CouldServe(r, k.locked[t], k.exhausted, func(e *kernel.Entity) bool { return k.stuck[e] })
	})
}

func (k *knot) passes(r *kernel.Request) bool {
	if partner := partnerOf(r); partner != nil {
		return !k.stuck[partner]
	}
	return k.clear[r] || !needsOthers(r)
}

// reconsider frees e if nothing that it needs is held up by the stuck any more.
func (k *knot) reconsider(e *kernel.Entity) {
	if !k.stuck[e] {
		return
	}
	n := needsOf(e)
	claimsPass := !slices.ContainsFunc(n.claims, func(r *kernel.Request) bool { return !k.passes(r) })
	casePasses := n.cases == nil || slices.ContainsFunc(n.cases, func(r *kernel.Request) bool { return serve.Parts(r, k.passes) })
	if claimsPass && casePasses {
		k.stuck[e] = false
		k.freed = append(k.freed, e)
	}
}

func (k *knot) giveBack(e *kernel.Entity) {
	for h := range e.Holdings() {
		if h.Value.Claim == nil {
			k.locked[h.Value.Store] -= h.Size
		}
		for _, w := range h.Value.Store.Lines {
			k.review(w)
		}
	}
	for r := range e.Requests() {
		if r.Value.Status == kernel.InLine && needsOthers(r) {
			k.review(r.Value.Line)
		}
	}
	for _, r := range k.waiters[e] {
		k.reconsider(r.Value.Owner)
	}
}

// describe lists those who hold something first, since they make the cycle.
func (k *knot) describe(members []*kernel.Entity) string {
	const listed = 12
	inCycle := func(e *kernel.Entity) int {
		if e.Holds() || k.waiters[e] != nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(members, func(a, b *kernel.Entity) int { return inCycle(a) - inCycle(b) })
	var text strings.Builder
	text.WriteString("these can never go on:")
	for _, e := range members[:min(listed, len(members))] {
		fmt.Fprintf(&text, "\n\t%v", StatusOf(e))
	}
	if len(members) > listed {
		fmt.Fprintf(&text, "\n\tand %d more", len(members)-listed)
	}
	return text.String()
}
