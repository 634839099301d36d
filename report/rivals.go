package report

import (
	"math"
	"slices"
)

// This file says when the suspect with the most blame does not stand out enough to be named.

// rivals reports whether other, which has less blame than top, keeps top from being named.
// It is held up if its own waits mostly lead to top.
func rivals(top, other *suspect, heldUp bool) bool {
	switch {
	case lead*other.blame > top.blame:
		return true
	case top.supply || other.supply || top.units == 0 || other.units == 0:
		return false
	case slices.ContainsFunc(other.members, func(p *part) bool { return slices.Contains(top.members, p) }):
		return false
	}
	if top.leansOn(other) || other.outlasts(top) || !heldUp && other.isSwampedLike(top) {
		return true
	}
	// Lines differ a great deal by chance, and loads much less. Chance plays no part in the
	// load of what nobody waits for, or of what keeps top from ever being idle.
	const alike, neverIdle = 0.03, 0.98
	gap, margin := top.load()-other.load(), alike
	switch {
	case other.blame == 0:
		margin += 2 / float64(max(10, top.demand.Served)) // it may have been idle until the first came
	case !heldUp || top.load() < neverIdle:
		margin = max(alike, 2*math.Hypot(top.noise(), other.noise()))
	}
	// The other may be shielded now, but get top's line as soon as top is relieved. Short of
	// saturation that takes as great a load, on no more units.
	overflows := top.busy >= saturated*top.units && gap < margin
	moves := gap < alike && (other.blame > 0 || gap > -alike) && other.units < 1.5*top.units
	if (overflows || moves) && other.limits(top) {
		return true
	}
	return 20*other.blame > top.blame && math.Abs(gap) < margin
}

// leansOn reports whether a helper, such as an operator, may account for more of the time that s
// is held than s does itself. Work that is done with both counts for both, so the helper's part
// is taken to be as great as the part of its line that holds s. Relieving the helper also
// shortens those waits, and several times as fast as its work.
func (s *suspect) leansOn(helper *suspect) bool {
	const often, faster = 0.1, 4
	waited := 0.0
	for _, step := range s.lines[0].onward {
		if step.to.suspect == helper {
			waited += step.mean
		}
	}
	together := helper.working * min(1, ratio(waited, helper.demand.Waiting))
	return waited > often*s.working && together+faster*waited > s.working-together
}

// outlasts reports whether more time is spent at work in s than in top and its line together.
// Short of top's saturation, it may then help more to speed s up, though nobody waits for it.
func (s *suspect) outlasts(top *suspect) bool {
	const inUse = 0.3
	return !s.members[0].entities && s.load() > inUse && top.load() < nearlySaturated && s.working > top.working+top.demand.Waiting
}

// isSwampedLike reports whether s and top are both hardly ever free, and s has a long line too.
func (s *suspect) isSwampedLike(top *suspect) bool {
	return min(s.busy/s.units, top.busy/top.units) >= nearlySaturated && s.demand.Waiting > max(4*s.units, top.demand.Waiting/10)
}

// limits reports whether s, by being as busy as top, is a further limit on the flow.
func (s *suspect) limits(top *suspect) bool {
	d := s.demand
	if s.members[0].entities {
		return 2*s.members[0].finished <= d.Served // customers are never idle, and are no capacity
	}
	return d.Waiting > 0 || !top.members[0].entities // what nobody waits for may be top's own tool
}
