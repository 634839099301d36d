package pool

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/decimal"
	"github.com/tocher-sim/tocher/internal/kernel"
)

// Work wears a pool out, and being held by one who is blocked does not. Nothing tells a pool
// when its holder becomes blocked, only when that ends. So it looks at its wear at the
// earliest time that a failure could be due, and then fails, or plans another look.

// wear is a pool's unit-time of work, which no reset of the figures touches.
type wear struct {
	pool         *Pool
	since, total float64 // total is the unit-time held up to since, less the blocked time that has ended
	limits       []wearLimit
	pace         int // the units that the planned look takes to be working
	look         float64
	rhythm       *rhythm
	onLook       func()
}

// A wearLimit is a failure that is due at so much work.
type wearLimit struct {
	total float64
	fail  func()
}

// wearOut has fail called when the pool has worked for so much more.
func (p *Pool) wearOut(work float64, fail func()) {
	w := p.wear
	w.limits = append(w.limits, wearLimit{w.worked() + work, fail})
	w.hasten()
}

func (p *Pool) watchWear() {
	if p.wear != nil {
		return
	}
	w := &wear{pool: p, since: p.sim.Now(), rhythm: p.newRhythm("wear of")}
	p.wear, w.onLook = w, w.lookNow
	w.total = w.blocked() // holders who are blocked already will have all that time taken off
	booking.WatchHoldUps(p.sim, heldUp)
	p.watched = true
}

// atMost is the work so far, if no holder is blocked now.
func (w *wear) atMost() float64 { return w.total + float64(w.pool.held)*(w.pool.sim.Now()-w.since) }

func (w *wear) worked() float64 { return w.atMost() - w.blocked() }

// blocked returns the unit-time of the hold-ups that have not ended.
func (w *wear) blocked() (unitTime float64) {
	for h := w.pool.store.first(); h != nil; h = h.Next() {
		if since, is := booking.HeldUp(h.Value.Owner); is {
			unitTime += float64(h.Size) * (w.pool.sim.Now() - since)
		}
	}
	return unitTime
}

// heldUp takes the time for which e has been held up off the wear of all that it holds.
func heldUp(e *kernel.Entity, since float64) {
	for h := range e.Holdings() {
		if p := h.Value.Store.Keeper.(*Pool); p.wear != nil && h.Value.Claim == nil {
			p.wear.total -= float64(h.Size) * (p.sim.Now() - since)
			p.wear.stir()
		}
	}
}

// stir is for anything that may set more units to work.
func (w *wear) stir() {
	if w.pace < w.pool.capacity || w.pace < w.pool.held {
		w.hasten()
	}
}

func (w *wear) hasten() { w.plan(w.atMost(), max(w.pool.capacity, w.pool.held)) }

// plan schedules a look for when the first limit is reached, if so many units work from now on.
func (w *wear) plan(worked float64, pace int) {
	if w.pace = pace; pace == 0 {
		return
	}
	now, left := w.pool.sim.Now(), math.Inf(1)
	for _, limit := range w.limits {
		left = min(left, limit.total-worked)
	}
	// A look that is planned for earlier will do, since it plans the next.
	if at := decimal.Snap(now + max(0, left)/float64(pace)); w.look <= now || at < w.look {
		w.look = max(at, now)
		w.rhythm.at(w.look, w.onLook)
	}
}

func (w *wear) lookNow() {
	p := w.pool
	if p.sim.Now() != w.look {
		return // an earlier look has taken its place
	}
	// What is left of a limit after rounding must not wait for the next job.
	worked, slack := w.worked(), float64(1+p.held)*p.sim.Now()*0x1p-42
	for !p.Down() {
		i := slices.IndexFunc(w.limits, func(limit wearLimit) bool { return limit.total <= worked+slack })
		if i < 0 {
			break
		}
		fail := w.limits[i].fail
		w.limits = slices.Delete(w.limits, i, i+1)
		fail()
	}
	pace := 0
	for h := p.store.first(); h != nil && !p.Down(); h = h.Next() {
		if _, is := booking.HeldUp(h.Value.Owner); !is {
			pace += h.Size
		}
	}
	w.plan(worked, pace)
}
