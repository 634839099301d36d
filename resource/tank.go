package resource

import (
	"errors"
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Tank holds a level that changes at a rate, such as paint, fuel or charge. There are no time
// steps: it works out when the level will reach what entities wait for.
type Tank struct {
	observable
	station              *wait.Station
	takers, above, below *wait.Line[float64] // each request has an amount or a level

	flow    flow
	drawn   *wait.Ramp
	before  flowTotals // at the last reset
	timer   proc.Timer
	due     float64 // of the timer
	crossed func()
}

// NewTank returns a tank whose level stands still. The capacity may be infinite. The options
// apply to the line for [Tank.Take].
func NewTank(sim *proc.Sim, name string, capacity, initial float64, opts ...LineOption) *Tank {
	s := wait.NewStation(sim, "tank", name)
	t := &Tank{observable: s, station: s, flow: flow{capacity: capacity, level: initial, since: s.Now()}, due: math.Inf(1)}
	t.crossed = func() {
		t.due = math.Inf(1)
		s.Changed()
	}
	replan := func(wait.Request[float64]) { t.replan() }
	t.takers = wait.NewLine(s, Rules(opts...), wait.Desk[float64]{
		Check: t.checkAmount,
		Can:   func(r wait.Request[float64]) bool { return t.flow.reaches(*r.Arg(), +1, s.Now()) },
		Give:  func(r wait.Request[float64]) { t.Add(-min(*r.Arg(), t.Level())) },
		Undo:  func(r wait.Request[float64]) { t.Add(*r.Arg()) },
		Serve: t.serve, Joined: replan, Left: replan,
	})
	t.above, t.below = t.newMarks("above", "rise", +1), t.newMarks("below", "fall", -1)
	t.drawn = s.NewRamp(capacity)
	s.Describe(wait.Description{Values: t.values, Load: t.load, Retell: t.tell, Reset: func() { t.before = t.flow.at(s.Now()).flowTotals }})
	switch {
	case !(capacity > 0):
		s.Misuse("the capacity is %v, and must be more than 0", capacity)
	case !(initial >= 0 && initial <= min(capacity, math.MaxFloat64)):
		s.Misuse("it starts with %v, which is not between 0 and its capacity of %v", initial, capacity)
	}
	t.drawn.Set(t.flow.at(t.station.Now()).level, t.flow.rate.value())
	t.tell()
	return t
}

// newMarks returns the line of those who wait for the level to go up, if sign is +1, or else down.
func (t *Tank) newMarks(name, verb string, sign float64) (marks *wait.Line[float64]) {
	replan := func(wait.Request[float64]) { t.replan() }
	marks = wait.NewLine(t.station, wait.Rules{}, wait.Desk[float64]{
		Name: name, Purpose: verb, Serve: t.serve, Joined: replan, Left: replan,
		Check: func(r wait.Request[float64]) error {
			if math.IsNaN(*r.Arg()) {
				return errors.New("the level to wait for is NaN")
			}
			return nil
		},
		Try: func(r wait.Request[float64]) wait.Outcome {
			if !t.flow.reaches(*r.Arg(), sign, t.station.Now()) {
				return wait.NotNow
			}
			t.flow.pin(*r.Arg(), sign, t.station.Now())
			marks.Pass(r.Process(), 1)
			return wait.Met
		},
	})
	marks.OrderBy(func(r wait.Request[float64]) float64 { return sign * *r.Arg() })
	return marks
}

func (t *Tank) checkAmount(r wait.Request[float64]) error {
	if amount := *r.Arg(); !(amount >= 0 && amount <= min(t.flow.capacity, math.MaxFloat64)) {
		return fmt.Errorf("the amount %v is not between 0 and its capacity of %v", amount, t.flow.capacity)
	}
	return nil
}

// Name returns the tank's name.
func (t *Tank) Name() string { return t.station.Name() }

// Level returns what is in the tank now. A condition that reads it is tested only when
// something happens: to wait for a level, use Above or Below.
func (t *Tank) Level() float64 { return t.flow.at(t.station.Sim().Now()).level }

// Rate returns the sum of the rates, even if the tank is full or empty.
func (t *Tank) Rate() float64 {
	t.station.Read()
	return t.flow.rate.value()
}

// AddRate starts a flow of r in each unit of time, into the tank or, if r is negative, out of
// it. AddRate(-r) ends that flow. At full or empty the level stays, and the rest is counted
// as spilled or as a shortfall.
func (t *Tank) AddRate(r float64) {
	if t.catchUp("rate", r) {
		t.flow.rate.add(r)
		t.changed()
	}
}

// Add pours in an amount at once or, if it is negative, draws it off. What does not fit is
// spilled, and what is not there is a shortfall.
func (t *Tank) Add(amount float64) {
	if t.catchUp("amount", amount) {
		t.flow.add(amount)
		t.changed()
	}
}

// catchUp comes before a change by x, and reports whether that may be made.
func (t *Tank) catchUp(what string, x float64) bool {
	if !t.station.MayChange() {
		return false
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		t.station.Misuse("the %s %v is not a finite number", what, x)
		return false
	}
	// A level that is reached in this very instant counts, whichever event comes first.
	now := t.station.Now()
	if t.due <= now {
		t.serveMarks()
	}
	t.flow = t.flow.at(now)
	return true
}

func (t *Tank) changed() {
	t.drawn.Set(t.flow.at(t.station.Now()).level, t.flow.rate.value())
	t.tell()
	t.serveMarks()
	t.station.Changed()
}

// Above is the case of the level being x or more. It happens at once if that is so, and
// otherwise at the exact time that the level reaches x.
func (t *Tank) Above(x float64) proc.Case { return t.above.Case(1, x) }

// Below is the case of the level being x or less, in the same way.
func (t *Tank) Below(x float64) proc.Case { return t.below.Case(1, x) }

// Take waits until the tank holds the amount, and draws it off at once.
//
//tocher:waits
func (t *Tank) Take(p *proc.Process, amount float64) { t.takers.Wait(p, 1, amount) }

// Taking is Take as a case, which may be a part of [proc.All].
func (t *Tank) Taking(amount float64) proc.Case { return t.takers.Case(1, amount) }

func (t *Tank) serve() {
	t.serveMarks()
	for t.takers.ServeFirst() {
	}
	t.replan()
}

func (t *Tank) serveMarks() {
	t.grantReached(t.above, +1)
	t.grantReached(t.below, -1)
}

func (t *Tank) grantReached(marks *wait.Line[float64], sign float64) {
	for r, ok := marks.Head(); ok && t.flow.reaches(*r.Arg(), sign, t.station.Now()); r, ok = marks.Head() {
		t.flow.pin(*r.Arg(), sign, t.station.Now())
		marks.Grant(r)
	}
}

// replan sets the timer for the first time that the level will be one that is waited for.
func (t *Tank) replan() {
	due, now := math.Inf(1), t.station.Now()
	if r, ok := t.above.Head(); ok {
		due = t.flow.timeOf(*r.Arg(), +1)
	}
	if r, ok := t.below.Head(); ok {
		due = min(due, t.flow.timeOf(*r.Arg(), -1))
	}
	// A taker for whom there is enough already is a part of an All, and waits for something else.
	if r, ok := t.takers.First(); ok && (!r.Joint() || !t.flow.reaches(*r.Arg(), +1, now)) {
		due = min(due, t.flow.timeOf(*r.Arg(), +1))
	}
	if due == t.due {
		return
	}
	t.timer.Stop()
	if t.due = due; due <= math.MaxFloat64 {
		t.timer = t.station.At(due, t.crossed)
	}
}

func (t *Tank) tell() {
	if !t.station.Watched() {
		return
	}
	f := t.flow.at(t.station.Now())
	way := []wait.Waypoint{{Point: wait.Point{Y: f.level / f.capacity}, Time: f.since}}
	if limit, end := f.limit(); end > f.since && end <= math.MaxFloat64 {
		way = append(way, wait.Waypoint{Point: wait.Point{Y: limit / f.capacity}, Time: end})
	}
	t.station.Tell(wait.Motion{Way: way})
}

// TankStats is the figures of a Tank. Its Line is that of Take.
type TankStats struct {
	stats.Line
	MeanLevel          float64
	Full, Empty        float64 // shares of the time
	Spilled, Shortfall float64 // what came when it was full, and was wanted when it was empty
}

// Stats returns the figures up to now.
func (t *Tank) Stats() TankStats {
	now, then := t.flow.at(t.station.Now()), t.before
	span := now.span - then.span
	return TankStats{
		Line: t.takers.Stats(), MeanLevel: (now.area - then.area) / span,
		Full: (now.full - then.full) / span, Empty: (now.empty - then.empty) / span,
		Spilled: now.spilled - then.spilled, Shortfall: now.shortfall - then.shortfall,
	}
}

func (t *Tank) values() []stats.Value {
	s, takers := t.Stats(), t.takers.Values()
	for i := range takers {
		takers[i].Detail = s.Entries+s.Waiting+s.Abandoned+s.TurnedAway == 0 // many tanks have only flows
	}
	return append([]stats.Value{
		stats.Figure("capacity", stats.Setting, t.flow.capacity),
		stats.Figure("level", stats.State, t.Level()),
		stats.Figure("mean_level", stats.MeanStock, s.MeanLevel),
		stats.Figure("full", stats.Share, s.Full),
		stats.Figure("empty", stats.Share, s.Empty),
		stats.Figure("spilled", stats.Mishap, s.Spilled),
		stats.Figure("shortfall", stats.Mishap, s.Shortfall),
	}, takers...)
}

// load takes those who wait for a level to be controllers with nothing to do, unless they are
// starved. The tank is blamed for a controller's waits only if it holds what others wait for.
func (t *Tank) load() stats.Load {
	above, below := t.above.Demand(stats.Supply), t.below.Demand(stats.Supply)
	above.Slack, below.Slack = !t.starves(), true
	return stats.Load{Lines: []stats.Demand{t.takers.Demand(stats.Supply), above, below}}
}

// starves reports whether those who wait for the level to rise are in need of it: they are a
// crowd, or used to find it there at once, or have waited far longer than ever, since it ran dry.
func (t *Tank) starves() bool {
	const crowd, few = 20, 3
	s, now, from := t.above.Stats(), t.station.Now(), t.station.Sim().StatsSince()
	r, waits := t.above.Head()
	dry := waits && r.Since() > 0 && t.Level() == 0 && t.flow.rate.value() <= 0 && t.Stats().Empty*(now-from) >= 0.99*(now-max(from, r.Since()))
	return s.Waiting >= crowd || s.ZeroWaits >= max(few, s.Entries/2) || dry && !(2*s.MaxWait > now-r.Since())
}
