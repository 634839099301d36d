package pool

import (
	"math"

	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// usage is a pool's figures since the last reset.
type usage struct {
	times               unitTime
	charted             bool // someone reads its laps
	watched             bool // it is charted, or has wear
	start               float64
	evictions, failures int
	lap                 Lap
}

// unitTime is a pool's unit-time up to since. Units held above the capacity are
// busy, not idle.
type unitTime struct{ since, busy, idle, down float64 }

func (t *unitTime) catchUp(p *Pool) {
	if now := p.sim.Now(); p.Down() {
		t.down, t.since = t.down+(now-t.since), now
	} else {
		t.serve(p)
	}
}

// serve is catchUp for a pool that has been in service.
func (t *unitTime) serve(p *Pool) {
	now := p.sim.Now()
	dt := now - t.since
	t.busy += dt * float64(p.held)
	t.idle += dt * float64(max(0, p.capacity-p.held))
	t.since = now
}

// account brings the pool's unit-time up to now. It comes before a change,
// after which there may be units again.
func (p *Pool) account() {
	p.line.Exhausted = false
	p.tellWatchers()
	p.times.catchUp(p)
}

// tellWatchers brings charts and wear up to now, before a change.
func (p *Pool) tellWatchers() {
	if p.watched {
		p.accountMore()
	}
}

//go:noinline
func (p *Pool) accountMore() {
	if p.charted && p.sim.Now() > p.times.since {
		p.markExtremes()
	}
	if p.wear != nil {
		// While the pool is down its holders are blocked, which is taken off later.
		w := p.wear
		w.total, w.since = w.atMost(), p.sim.Now()
		w.stir()
	}
}

// Usage is a pool's figures since the last reset.
type Usage struct {
	Utilization         float64
	MeanHeld, MeanFree  float64
	Downtime            float64 // a share of the time
	Evictions, Failures int
}

// Usage returns the pool's figures up to now, and changes nothing.
func (p *Pool) Usage() Usage {
	p.sim.Guard().Read()
	t := p.times
	t.catchUp(p)
	span := t.since - p.start
	return Usage{
		Utilization: integral.Ratio(t.busy, t.busy+t.idle),
		MeanHeld:    integral.Ratio(t.busy, span),
		MeanFree:    integral.Ratio(t.idle, span),
		Downtime:    integral.Ratio(t.down, span),
		Evictions:   p.evictions,
		Failures:    p.failures,
	}
}

// Load returns how much of the pool was held, and what blocked the holders. It has no lines.
func (p *Pool) Load() stats.Load {
	t, ledger := p.times, booking.Ledger(p.sim)
	t.catchUp(p)
	return stats.Load{Units: ledger.MeanOf(t.busy + t.idle), Held: ledger.MeanOf(t.busy), Blocked: ledger.Blockages(p.line.Account())}
}

// ResetStats starts the figures of the pool and its line afresh.
func (p *Pool) ResetStats() {
	p.line.ResetStats()
	p.restartUsage()
}

func (p *Pool) restartUsage() {
	p.start, p.evictions, p.failures = p.sim.Now(), 0, 0
	p.times, p.staffing = unitTime{since: p.start}, staffing{resized: p.start, least: math.MaxInt}
	if p.following != nil {
		p.following.waited = 0
	}
	if p.tasks != nil {
		for _, s := range p.tasks.states {
			s.since, s.area = p.start, 0
		}
	}
}

// Lap is a pool's unit-time since the last reset, and its extremes since the last Lap.
type Lap struct {
	Busy, Idle                    float64
	MostHeld, LeastFree, MostFree int
}

// Lap is for charts. Until it is first called, no extremes are kept.
func (p *Pool) Lap() Lap {
	if !p.charted {
		p.watched, p.charted, p.lap.LeastFree = true, true, math.MaxInt
	}
	p.markExtremes()
	lap, t := p.lap, p.times
	t.catchUp(p)
	lap.Busy, lap.Idle = t.busy, t.idle
	p.lap = Lap{LeastFree: math.MaxInt}
	return lap
}

func (p *Pool) markExtremes() {
	free, lap := p.Available(), &p.lap
	lap.MostHeld, lap.LeastFree, lap.MostFree = max(lap.MostHeld, p.held), min(lap.LeastFree, free), max(lap.MostFree, free)
}
