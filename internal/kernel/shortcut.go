package kernel

import "github.com/tocher-sim/tocher/internal/line"

// Most requests are for a pool that nothing complicates, by one who has none of it.
// These shortcuts serve them in one frame, where the general paths take a dozen. A
// traced run takes none, so the tests that compare traced runs, untraced ones and the
// naive scheduler hold the two ways together.

// simple reports whether only the pool and its line need hear of a change.
func (p *Pool) simple() bool {
	w := &p.line
	return p.plain && p.breakdowns == 0 && !w.sim.observed && len(w.subject.sleepers) == 0
}

// ask gives the running entity n units, or else puts it in line.
func (p *Pool) ask(e *Entity, n int) verdict {
	w, s := &p.line, e.sim
	switch {
	case n <= 0 || !p.simple() || e.holds != nil && p.holdingOf(e) != nil:
	case n > p.capacity-p.held && !s.requests.Empty():
		r := s.requests.Pop()
		v := &r.Value
		v.Owner, v.line, v.sibling, e.waits = e, w, nil, r
		r.Key, r.Seq, r.Size = line.Descending(e.priority), s.Ticket(), n
		v.since, v.index, v.status, v.again = s.now, 0, inLine, false
		if e.state = waiting; e.awaitable() {
			w.entangle()
		}
		w.length.Set(s.now, float64(w.Len()+1))
		if !w.waiters.Append(r) {
			w.waiters.Insert(r)
		}
		return mustWait
	case n <= p.capacity-p.held && w.Len() == 0 && !s.holdings.Empty():
		h := s.holdings.Pop()
		h.Value.pool = p
		e.own(h)
		h.Key, h.Seq, h.Size = 0, s.Ticket(), n
		p.holders.Append(h)
		w.waits.Add(0)
		w.stamp(n)
		if s.recorder != nil {
			p.record(e)
		}
		p.times.serve(p, s.now)
		p.held += n
		return metAtOnce
	}
	return p.askGenerally(e, n)
}

// record tells the recorder of a grant to e.
func (p *Pool) record(e *Entity) {
	p.account()
	e.sim.recorder.Granted(e, &p.line)
}

// Release gives back n of proc's units. Anyone may call it. The shortcut is for a
// whole holding, if the line is empty or its head takes the holding over as it is.
func (p *Pool) Release(proc *Process, n int) {
	w, s := &p.line, p.line.sim
	if proc == nil || proc.e.holds == nil || proc.e != s.current || !s.mutable || s.strict || !p.simple() {
		p.releaseGenerally(proc, n)
		return
	}
	h := proc.e.holds
	if h.Value.pool != p && proc.e.sim == s {
		h = p.holdingOf(proc.e)
	}
	switch r := w.Head(); {
	case h == nil || h.Value.pool != p || h.Size != n:
	case r == nil:
		p.holders.Unlink(h)
		discard(h)
		if s.recorder != nil {
			p.account()
		}
		p.times.serve(p, s.now)
		p.held -= n
		return
	case r.Size == n && p.held == p.capacity && p.kind != Consumable && onlyWaits(r) &&
		(r.Value.Owner.holds == nil || p.holdingOf(r.Value.Owner) == nil):
		heir := r.Value.Owner
		heir.endWait(r)
		if w.waiters.Indexed() {
			w.waiters.Remove(r)
		} else {
			w.waiters.Unlink(r)
		}
		w.length.Set(s.now, float64(w.Len()))
		w.stamp(n)
		if h.Next() != nil {
			p.holders.Unlink(h)
			h.Seq = s.Ticket()
			p.holders.Append(h)
		}
		disown(h)
		heir.own(h)
		heir.waits = nil
		s.requests.Put(r)
		heir.chosen = r.Value.index
		if s.recorder != nil {
			p.record(heir)
		}
		p.times.serve(p, s.now)
		w.waits.Add(s.now - r.Value.since)
		heir.ready()
		return
	}
	p.releaseGenerally(proc, n)
}

// onlyWaits reports whether r is all that its owner waits for.
func onlyWaits(r *Request) bool {
	e := r.Value.Owner
	return e.wake == nil && !e.Paused() && e.waits == r && r.Value.sibling == nil && r.Value.Arg == nil
}
