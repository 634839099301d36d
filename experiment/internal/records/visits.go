package records

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// An outcome is how a visit ended, or how it stands.
type outcome string

const (
	served     outcome = "served"
	abandoned  outcome = "abandoned"
	turnedAway outcome = "turned_away"
	killed     outcome = "killed"
	evicted    outcome = "evicted"
	waiting    outcome = "waiting"
	holding    outcome = "holding"
)

// A visit lasts from an entity's request until it has given all the units back.
type visit struct {
	who                    *kernel.Process // nil if an event asked
	line                   *kernel.Line
	next                   *visit // the entity's next later one, or the next spare
	number                 int    // in the order of requests
	state                  outcome
	units, held            int
	priority, evictions    int
	arrived, started, wait float64 // the last two are NaN until it is served
	uncounted              bool    // its wait is in no figure, so it gets no row
}

// visits turns a run's notes into a row for each visit, written as it ends.
type visits struct {
	visitRows
	open     map[*kernel.Process]*visit // the earliest of each entity
	spare    *visit
	count    int
	fromLine bool // the next grant is of a request, and is no handing over or return
}

func newVisits(r *Run) *visits {
	return &visits{visitRows: newVisitRows(r), open: map[*kernel.Process]*visit{}}
}

func (vs *visits) hear(n *kernel.Note) {
	if n.Line == nil {
		if n.Action == note.End || n.Action == note.Killed {
			vs.leave(n.Process)
		}
		return
	}
	switch n.Action {
	case note.Wait:
		vs.join(n)
	case note.Visit:
		vs.fromLine = true
	case note.Grant:
		vs.grant(n)
	case note.Release:
		vs.release(n)
	case note.Depart:
		if v := vs.open[n.Process]; v != nil {
			vs.finishAll(n, holding, unlessKilled(v, served))
		}
	case note.Abandon:
		if v := vs.request(n); v != nil {
			vs.finish(v, unlessKilled(v, abandoned))
		} else {
			vs.finishAll(n, evicted, evicted)
		}
	case note.Unpause:
		vs.restore(n)
	case note.TurnAway:
		vs.finish(vs.begin(n, n.Time), turnedAway)
	case note.Evict:
		for v := vs.open[n.Process]; v != nil; v = v.next {
			if v.state == holding && v.drawsOn(n.Line) {
				v.state = evicted
				v.evictions++
			}
		}
	}
}

// drawsOn reports whether the visit's units are those that notes of w tell of.
func (v *visit) drawsOn(w *kernel.Line) bool {
	return v.line == w || len(w.Stores()) > 0 && slices.Contains(w.Stores()[0].Lines, v.line)
}

func unlessKilled(v *visit, o outcome) outcome {
	if v.who != nil && v.who.Entity().Victim() {
		return killed
	}
	return o
}

func (vs *visits) begin(n *kernel.Note, arrived float64) *visit {
	v := vs.spare
	if v == nil {
		v = new(visit)
	}
	vs.spare = v.next
	vs.count++
	*v = visit{who: n.Process, line: n.Line, number: vs.count, state: waiting, units: n.Units, arrived: arrived, started: math.NaN(), wait: math.NaN()}
	if v.who != nil {
		v.priority = v.who.Entity().Priority()
	}
	last := vs.open[v.who]
	if last == nil {
		vs.open[v.who] = v
		return v
	}
	for last.next != nil {
		last = last.next
	}
	last.next = v
	return v
}

// join passes over a return to the line after an eviction, which is no new request.
func (vs *visits) join(n *kernel.Note) {
	var latest *kernel.Request
	for r := range n.Process.Entity().Requests() {
		if r.Value.Line == n.Line {
			latest = r
		}
	}
	if latest != nil && !latest.Value.Again && !vs.claims(n) {
		vs.begin(n, latest.Value.Since)
	}
}

// claims reports whether the entity has been evicted from the line's units, and waits to have them back.
func (vs *visits) claims(n *kernel.Note) bool {
	for h := range n.Process.Entity().Holdings() {
		if h.Value.Claim != nil && h.Value.Claim.Value.Line == n.Line {
			return true
		}
	}
	return false
}

// request returns the waiting visit that a note is about, or nil. An entity may have several in one line.
func (vs *visits) request(n *kernel.Note) (found *visit) {
	for v := vs.open[n.Process]; v != nil; v = v.next {
		if v.state == waiting && v.line == n.Line && (found == nil || found.units != n.Units && v.units == n.Units) {
			found = v
		}
	}
	return found
}

func (vs *visits) grant(n *kernel.Note) {
	counted := vs.fromLine || n.Process == nil
	vs.fromLine = false
	place := vs.placeOf(n.Line)
	if place.unowned != nil {
		vs.letGo(n, place.unowned.Held())
	}
	var v *visit
	switch {
	case counted:
		if v = vs.request(n); v != nil {
			v.wait = n.Time - v.arrived
		} else {
			wait := vs.run.sim.HeadStart()
			v = vs.begin(n, n.Time-wait)
			v.wait = wait
		}
	case vs.claims(n) && vs.restore(n) || !place.lends || place.unlisted:
		return
	case resumes(n):
		if v = vs.request(n); v != nil {
			v.uncounted = true
			vs.finish(v, served)
		}
		return
	default:
		v = vs.begin(n, n.Time) // it was handed the units, and so has no wait
	}
	v.state, v.started, v.units, v.held = holding, n.Time, n.Units, n.Units
	if v.who == nil || v.held == 0 || !place.lends {
		vs.finish(v, served)
	}
}

// resumes reports whether a grant is of a request that goes on with an earlier visit, as Carry does after Board.
func resumes(n *kernel.Note) bool {
	for r := range n.Process.Entity().Requests() {
		if r.Value.Line == n.Line && r.Value.Again {
			return true
		}
	}
	return false
}

// restore gives back what an eviction took, and reports whether there was any.
func (vs *visits) restore(n *kernel.Note) (restored bool) {
	for v := vs.open[n.Process]; v != nil; v = v.next {
		if v.state == evicted && v.drawsOn(n.Line) {
			v.state, restored = holding, true
		}
	}
	return restored
}

// release takes the units from the entity's earliest visits first.
func (vs *visits) release(n *kernel.Note) {
	if vs.placeOf(n.Line).unlisted {
		return
	}
	for v, left := vs.open[n.Process], n.Units; v != nil && left > 0; {
		next := v.next
		if v.state == holding && v.drawsOn(n.Line) {
			back := min(left, v.held)
			left -= back
			if v.held -= back; v.held == 0 {
				vs.finish(v, unlessKilled(v, served))
			}
		}
		v = next
	}
}

// finishAll ends the entity's visits to a line that are in the given state.
func (vs *visits) finishAll(n *kernel.Note, state, how outcome) {
	for v := vs.open[n.Process]; v != nil; {
		next := v.next
		if v.state == state && v.drawsOn(n.Line) {
			vs.finish(v, how)
		}
		v = next
	}
}

// leave ends what is left of an entity's visits. A GPSS transaction may end with units that others give back.
func (vs *visits) leave(p *kernel.Process) {
	for v := vs.open[p]; v != nil; v = vs.open[p] {
		vs.finish(v, v.state)
	}
}

// letGo ends the earliest visits of a GPSS transaction that has taken more than is in use.
// Others have given those units back, and the visits would pile up.
func (vs *visits) letGo(n *kernel.Note, inUse int) {
	excess := -inUse
	for v := vs.open[n.Process]; v != nil; v = v.next {
		if v.line == n.Line {
			excess += v.held
		}
	}
	for v := vs.open[n.Process]; v != nil && excess > 0; {
		next := v.next
		if v.line == n.Line && v.state == holding {
			excess -= v.held
			vs.finish(v, holding)
		}
		v = next
	}
}

func (vs *visits) finish(v *visit, how outcome) {
	vs.write(v, how, how != holding)
	if first := vs.open[v.who]; first != v {
		for first.next != v {
			first = first.next
		}
		first.next = v.next
	} else if v.next != nil {
		vs.open[v.who] = v.next
	} else {
		delete(vs.open, v.who)
	}
	v.who, v.next, vs.spare = nil, vs.spare, v
}

// unfinished returns the visits that go on, in the order of their requests.
func (vs *visits) unfinished() (all []*visit) {
	for v := range maps.Values(vs.open) {
		for ; v != nil; v = v.next {
			all = append(all, v)
		}
	}
	slices.SortFunc(all, func(a, b *visit) int { return cmp.Compare(a.number, b.number) })
	return all
}

func (vs *visits) reset() {
	for _, v := range vs.unfinished() {
		v.uncounted = v.state != waiting
	}
}

func (vs *visits) close() {
	for _, v := range vs.unfinished() {
		vs.write(v, v.state, false)
	}
}
