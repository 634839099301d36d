package move

import (
	"errors"
	"math"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/wait"
)

// Conveyor carries entities in single file, at one speed and at least a spacing apart. They
// get on by priority and then by arrival. While one stands at the far end, a plain belt
// stops, and on an [Accumulating] one the others close up behind it.
type Conveyor struct {
	observable
	conveyorConfig
	station *wait.Station
	end     *wait.Units // held by the item that stands there; it also has the belt's breakdowns
	entry   *wait.Line[stage]
	riding  *wait.Line[stage]
	resumed *wait.Request[stage] // in the entry's line, though its entity is on the belt already

	belt    belt
	speed   float64
	stopped bool // by the model
	timer   proc.Timer
	due     float64 // of the timer
	wake    func()
	conveyorFigures
}

// A stage is how far a request wants to go.
type stage bool

const (
	aboard    stage = false
	allTheWay stage = true
)

// NewConveyor returns an empty belt that is running. It holds length/spacing items, rounded
// up, or with a spacing of 0 any number.
func NewConveyor(sim *proc.Sim, name string, length, speed, spacing float64, opts ...ConveyorOption) *Conveyor {
	s := wait.NewStation(sim, "conveyor", name)
	c := &Conveyor{observable: s, station: s, end: s.NewServer(), belt: newBelt(length, speed, spacing), speed: speed, due: math.Inf(1)}
	configure(&c.conveyorConfig, opts)
	c.wake = func() {
		c.due = math.Inf(1)
		c.arrive()
		c.entry.Changed()
	}
	c.entry = wait.NewLine(s, wait.Rules{}, wait.Desk[stage]{
		Purpose: "get on", Check: c.check, Try: c.try, Serve: c.serve, Joined: c.joined, Deliver: markDelivered,
		Left: func(wait.Request[stage]) { c.replan() },
		// Those who wait only for the belt to move on do not need the item at the end to leave.
		Coming: func(wait.Request[stage]) bool { return c.accumulating && c.belt.count < c.belt.capacity },
	})
	c.riding = wait.NewLine(s, wait.Rules{Order: wait.FIFO}, wait.Desk[stage]{
		Name: "ride", Purpose: "reach its end", Check: c.check, Try: c.tryRest, Deliver: markDelivered, Delay: c.delay,
		Joined: func(r wait.Request[stage]) {
			t := find(r.Process())
			t.ride, t.riding = r, true
		},
		Left: func(r wait.Request[stage]) { find(r.Process()).riding = false },
	})
	c.riding.DrawOn(c.end)
	c.end.SpareHolders()
	c.end.Unlisted()
	c.describe()
	c.end.Watch(func(holder *proc.Process) {
		if holder == nil { // a breakdown, a repair or a shift
			c.replan()
		}
	})
	switch {
	case !positive(length) || !positive(speed):
		s.Misuse("the length is %v and the speed %v, and both must be finite and more than 0", length, speed)
	case !isLength(spacing):
		s.Misuse("the spacing is %v, and must be finite and at least 0", spacing)
	case c.placed && (c.from == nil || c.to == nil):
		s.Misuse("a place that it is Between is nil")
	case c.placed:
		s.Draw(wait.Shape{Form: wait.Belt, From: c.from.point, To: c.to.point})
	}
	return c
}

// Ride waits for room, unless p is on the belt already, and then until p reaches the far
// end. It stands there until it leaves.
//
//tocher:waits
func (c *Conveyor) Ride(p *proc.Process) {
	line := c.entry
	if p != nil && c.Has(p) {
		line = c.riding
	}
	line.Wait(p, 1, allTheWay)
}

// Riding is Ride as a case. The other cases lapse once the entity is on the belt, so a
// timeout limits the wait for room.
func (c *Conveyor) Riding() proc.Case { return c.entry.Case(1, allTheWay) }

// Board waits for room, and returns as soon as p is on the belt. It moves from then on,
// whatever p does meanwhile, and Ride waits for the rest.
//
//tocher:waits
func (c *Conveyor) Board(p *proc.Process) { c.entry.Wait(p, 1, aboard) }

// Boarding is Board as a case.
func (c *Conveyor) Boarding() proc.Case { return c.entry.Case(1, aboard) }

// Leave takes p off the belt, at the end or before it. It does nothing if p has just
// left this belt by getting on something else.
func (c *Conveyor) Leave(p *proc.Process) {
	if !c.station.MayChange() || !c.station.Owns(p) {
		return
	}
	switch t := find(p); {
	case t != nil && t.on == carrier(c) && t.riding:
		c.station.Misuse("%v is still in its Ride", p)
	case t != nil && t.on == carrier(c):
		t.getOff()
		t.handed = nil
	case t != nil && t.handed == carrier(c):
		t.handed = nil
	case !wait.Ending(p):
		c.station.Misuse("%v is not on it", p)
	}
}

// Name returns the conveyor's name.
func (c *Conveyor) Name() string { return c.station.Name() }

// Has reports whether p is on the belt.
func (c *Conveyor) Has(p *proc.Process) bool { return carrierOf(p) == carrier(c) }

// Len returns the number of items on the belt.
func (c *Conveyor) Len() int { return int(c.items.Value()) }

// Waiting returns the number of entities that wait for room.
func (c *Conveyor) Waiting() int { return c.entry.Len() }

// AtEnd returns the entity that stands at the far end, or nil.
func (c *Conveyor) AtEnd() *proc.Process {
	if c.station.Read(); !c.belt.arrived {
		return nil
	}
	return c.belt.head.entity
}

// Stop halts the belt until Start. Items may still get on if there is room, and leave.
func (c *Conveyor) Stop() { c.setStopped(true) }

// Start undoes Stop.
func (c *Conveyor) Start() { c.setStopped(false) }

func (c *Conveyor) setStopped(stopped bool) {
	if c.station.MayChange() {
		c.stopped = stopped
		c.replan()
	}
}

// Break is a Stop that counts as a breakdown, until Repair. Breakdowns may overlap: each needs its own Repair.
func (c *Conveyor) Break() { c.end.Break() }

// Repair ends one breakdown.
func (c *Conveyor) Repair() { c.end.Repair() }

// Down reports whether the belt has broken down.
func (c *Conveyor) Down() bool { return c.end.Down() }

// Breakdowns has the belt work for a time drawn from up, loaded or not, then break for a
// time drawn from down, and so on. Up may be resource.Jobs, and down resource.RepairedBy.
func (c *Conveyor) Breakdowns(up, down random.Distribution) { c.end.Breakdowns(up, down) }

// Follow has the belt run only in the hours of a calendar.
func (c *Conveyor) Follow(hours calendar.Calendar) { c.end.Follow(hours) }

func (c *Conveyor) check(r wait.Request[stage]) error {
	switch t := find(r.Process()); {
	case t == nil || t.on != carrier(c):
	case *r.Arg() == aboard:
		return errors.New("it is on the belt already")
	case t.delivered:
		return errors.New("it stands at the end already, and must Leave before it rides again")
	}
	return nil
}

func (c *Conveyor) try(r wait.Request[stage]) wait.Outcome {
	p, now := r.Process(), c.station.Now()
	if c.Has(p) {
		if c.tryRest(r) == wait.Met {
			return wait.Met
		}
		return wait.Engaged
	}
	if first, ok := c.entry.First(); c.belt.nextRoom(now) > now || ok && !r.Before(first) {
		return wait.NotNow
	}
	if *r.Arg() == allTheWay {
		return wait.Engaged
	}
	c.entry.Pass(p, 1)
	c.board(p)
	return wait.Met
}

// tryRest is for an entity that is on the belt already.
func (c *Conveyor) tryRest(r wait.Request[stage]) wait.Outcome {
	if c.AtEnd() != r.Process() {
		return wait.NotNow
	}
	c.riding.Pass(r.Process(), 1)
	return wait.Met
}

func markDelivered(r wait.Request[stage]) { find(r.Process()).delivered = *r.Arg() == allTheWay }

func (c *Conveyor) joined(r wait.Request[stage]) {
	if c.Has(r.Process()) {
		resumed := r
		resumed.Uncount()
		c.resumed = &resumed
	}
	c.replan()
}

func (c *Conveyor) serve() {
	if r := c.resumed; r != nil {
		c.resumed = nil
		r.Forward(c.riding)
	}
	now := c.station.Now()
	for r, ok := c.entry.First(); ok && c.belt.nextRoom(now) <= now; r, ok = c.entry.First() {
		if c.board(r.Process()); *r.Arg() == allTheWay {
			r.Forward(c.riding)
		} else {
			c.entry.Grant(r)
		}
	}
	c.replan()
}

func (c *Conveyor) board(p *proc.Process) {
	t := travellerOf(p)
	t.getOff()
	t.on = c
	c.belt.add(t, c.station.Now())
	c.items.Set(float64(c.belt.count))
	c.tellOf(t)
	c.replan()
}

// arrive lets the head reach the end if its time has come, even as the belt stops or breaks.
func (c *Conveyor) arrive() {
	t, now := c.belt.head, c.station.Now()
	if c.belt.nextArrival(now) <= now {
		c.belt.arrived = true
		c.rides.Add(wait.Between(t.boarded, now))
	}
	if c.endUnclaimed() {
		c.end.Take(t.entity, 1)
	}
	c.replan()
	if c.belt.arrived && t.riding {
		c.riding.Grant(t.ride)
	}
}

// endUnclaimed reports whether the item at the end has yet to hold it. It cannot while the belt is out of service.
func (c *Conveyor) endUnclaimed() bool { return c.belt.arrived && c.end.Available() > 0 }

func (c *Conveyor) drop(t *traveller) {
	atEnd := c.belt.arrived && t == c.belt.head
	c.belt.remove(t, c.accumulating, c.station.Now())
	c.items.Set(float64(c.belt.count))
	c.tellGone(t)
	c.end.Depart(t.entity)
	c.replan()
	if atEnd && c.end.InUse() > 0 { // an entity that has ended has given it back already
		c.end.Release(t.entity, 1)
	}
	c.entry.Changed()
}

// replan starts or stops the belt as need be, and sets the timer for the next arrival or room.
func (c *Conveyor) replan() {
	b, now := &c.belt, c.station.Now()
	if running := !c.stopped && !c.end.Down() && c.end.Capacity() > 0 && (c.accumulating || !b.arrived); running != b.running {
		b.run(running, now)
		c.still.Set(1 - c.still.Value())
		c.retell()
	}
	if c.end.Capacity() == 0 {
		c.overnight.Set(float64(b.count))
	} else if c.overnight.Value() > 0 {
		c.overnight.Set(0)
	}
	due := b.nextArrival(now)
	if _, waiting := c.entry.First(); waiting {
		due = min(due, b.nextRoom(now))
	}
	if c.endUnclaimed() {
		due = now
	}
	if due == c.due {
		return
	}
	c.timer.Stop()
	if c.due = due; due <= math.MaxFloat64 {
		c.timer = c.station.At(due, c.wake)
	}
}
