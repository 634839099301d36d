package move

import (
	"iter"
	"slices"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

type conveyorFigures struct {
	items     *wait.Gauge
	still     *wait.Gauge // 1 or 0
	overnight *wait.Gauge // the items, while the belt is off shift
	rides     stats.Tally
}

func (c *Conveyor) describe() {
	c.items, c.still, c.overnight = c.station.NewGauge(), c.station.NewGauge(), c.station.NewGauge()
	c.station.Describe(wait.Description{
		Values: c.values, Load: c.load, Reset: c.rides.Reset, Retell: c.retell,
		Busy: c.items, Label: "on the belt", Capacity: c.belt.capacity,
	})
}

// ConveyorStats is the figures of a Conveyor. Its Line is the wait for room.
type ConveyorStats struct {
	stats.Line
	// Utilization is the share of its time in service for which the far end was taken: by an
	// item that stood there, or by one moving up through the last spacing. At 1 no more can pass.
	Utilization float64
	MeanItems   float64
	Rides       int     // items that have reached the end
	MeanRide    float64 // from getting on until then
	Stopped     float64 // the share of the time that the belt stood still, for any reason
	Breakdowns  int
	Downtime    float64 // the share of the time that it was broken down
}

// Stats returns the figures up to now.
func (c *Conveyor) Stats() ConveyorStats {
	end := c.end.Usage()
	return ConveyorStats{
		Line: c.entry.Stats(), Utilization: min(1, (end.MeanBusy+c.movingUp())/(end.MeanBusy+end.MeanFree)),
		MeanItems: c.items.Mean(), Rides: c.rides.Count(), MeanRide: c.rides.Mean(),
		Stopped: c.still.Mean(), Breakdowns: end.Breakdowns, Downtime: end.Downtime,
	}
}

// movingUp returns the share of the time that items have taken to cover the last spacing.
func (c *Conveyor) movingUp() float64 {
	span := c.station.Now() - c.station.Sim().StatsSince()
	if span == 0 {
		return 0
	}
	return float64(c.rides.Count()) * min(c.belt.gap, c.belt.trip) / span
}

func (c *Conveyor) values() []stats.Value {
	s := c.Stats()
	return slices.Concat([]stats.Value{
		stats.Figure("utilization", stats.Utilization, s.Utilization),
		stats.Figure("mean_items", stats.MeanBusy, s.MeanItems),
		stats.Figure("rides", stats.Total, s.Rides),
		stats.Figure("mean_ride", stats.MeanHold, s.MeanRide),
		stats.Figure("stopped", stats.Share, s.Stopped),
	}, c.entry.Values(), c.end.Usage().Faults())
}

// load takes the belt for one server, its far end. Whatever the item there waits for blocks it.
// Items that stand on it while it is closed are no jam, since a longer belt would only have more.
func (c *Conveyor) load() stats.Load {
	load := c.station.Load()
	load.Held = min(load.Units, load.Held+c.movingUp())
	for i, line := range load.Lines {
		if line.Name != "" {
			load.Lines[i].Waiting = max(0, line.Waiting-c.overnight.Mean())
		}
	}
	return load
}

// delay returns the share of a ride's time for which the item stood still.
func (c *Conveyor) delay() float64 {
	if c.rides.Count() == 0 {
		return 0
	}
	return max(0, 1-c.belt.trip/c.rides.Mean())
}

// Items yields the entities on the belt, the furthest first, each with its distance from
// the entry. The loop must not change the belt.
func (c *Conveyor) Items() iter.Seq2[*proc.Process, float64] {
	return func(yield func(*proc.Process, float64) bool) {
		now := c.station.Sim().Now()
		clock := c.belt.clock(now)
		for t, start := range c.belt.starts(now) {
			if !yield(t.entity, min(max(0, wait.Between(start, clock)), c.belt.trip)*c.speed) {
				return
			}
		}
	}
}

func (c *Conveyor) watched() bool { return c.placed && c.station.Watched() }

// retell tells of every item. An accumulating belt's go as far as the queue at the end.
func (c *Conveyor) retell() {
	if !c.watched() {
		return
	}
	ahead := 0
	for p, distance := range c.Items() {
		c.tell(p, distance/c.speed, ahead)
		ahead++
	}
}

// tellOf tells of an item that has just got on.
func (c *Conveyor) tellOf(t *traveller) {
	if c.watched() {
		c.tell(t.entity, 0, c.belt.count-1)
	}
}

func (c *Conveyor) tell(p *proc.Process, at float64, ahead int) {
	b, now := &c.belt, c.station.Now()
	way := []wait.Waypoint{{Point: partWay(c.from.point, c.to.point, at/b.trip), Time: now}}
	stop := b.trip
	if c.accumulating {
		stop = max(0, stop-float64(ahead)*b.gap)
	}
	if b.running && stop > at {
		way = append(way, wait.Waypoint{Point: partWay(c.from.point, c.to.point, stop/b.trip), Time: now + stop - at})
	}
	c.station.Tell(wait.Motion{Entity: p, Way: way})
}

func (c *Conveyor) tellGone(t *traveller) {
	if c.watched() {
		c.station.Tell(wait.Motion{Entity: t.entity})
	}
	if c.accumulating {
		c.retell()
	}
}
