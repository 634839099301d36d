package html

import (
	"math"

	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/internal/summary"
	"github.com/tocher-sim/tocher/stats"
)

// A role says what a series measures. The scripts choose labels and colours by it.
type role string

const (
	waitingRole  role = "waiting"
	busyRole     role = "busy"
	capacityRole role = "capacity"
	levelRole    role = "level"
	observedRole role = "observed"
)

// A reading is a running total, and the extremes since the reading before.
type reading struct {
	total     float64 // the area under a level, or the sum of observations
	count     int     // of observations
	low, high float64
}

// A gauge reads figures that a component keeps anyway, so that a change in them
// costs nothing more.
type gauge struct {
	role  role
	read  func() reading
	value func() float64 // nil for observations, which do not last
	ramp  *integral.Ramp // for a value that changes between events too
}

func seriesOf(x exhibit.Exhibit, now func() float64) (all []*series) {
	add := func(gauges ...gauge) {
		for _, g := range gauges {
			all = append(all, &series{gauge: g})
		}
	}
	switch {
	case x.Ramp != nil:
		add(rampGauge(x.Ramp, now))
	case x.Busy != nil:
		add(stepGauge(busyRole, x.Busy, now))
	case x.Pool != nil:
		add(poolGauges(x.Pool)...)
	case x.Level != nil && x.Subject == stats.Statistic:
		add(levelGauge(levelRole, x.Level))
	case x.Level != nil:
		add(levelGauge(waitingRole, x.Level))
	case x.Length == nil && x.Tally != nil:
		add(tallyGauge(x.Tally))
	}
	if x.Length != nil {
		add(stepGauge(waitingRole, x.Length, now))
	}
	return all
}

func stepGauge(r role, step *integral.Step, now func() float64) gauge {
	return gauge{role: r, read: func() reading {
		area, peak := step.Lap(now())
		return reading{total: area, high: peak}
	}, value: step.Value}
}

func levelGauge(r role, level *stats.Level) gauge {
	return gauge{role: r, read: func() (r reading) {
		r.total, r.low, r.high = (*summary.Level)(level).Lap()
		return r
	}, value: level.Value}
}

func rampGauge(ramp *integral.Ramp, now func() float64) gauge {
	return gauge{role: levelRole, ramp: ramp, read: func() (r reading) {
		_, r.total = ramp.At(now())
		r.low, r.high = ramp.Lap(now())
		return r
	}, value: func() float64 {
		v, _ := ramp.At(now())
		return v
	}}
}

func tallyGauge(tally *stats.Tally) gauge {
	return gauge{role: observedRole, read: func() reading {
		low, high := (*summary.Tally)(tally).Lap()
		return reading{tally.Sum(), tally.Count(), low, high}
	}}
}

func poolGauges(p *pool.Pool) []gauge {
	p.Lap() // which starts the keeping of extremes
	if p.Kind() == pool.Consumable {
		return []gauge{{role: levelRole, read: func() reading {
			lap := p.Lap()
			return reading{total: lap.Idle, low: float64(lap.LeastFree), high: float64(lap.MostFree)}
		}, value: func() float64 { return float64(p.Available()) }}}
	}
	busy := func() float64 {
		if p.Down() {
			return 0
		}
		return float64(p.Held())
	}
	var lap pool.Lap // the second gauge is always read just after the first
	return []gauge{
		{role: busyRole, read: func() reading {
			lap = p.Lap()
			return reading{total: lap.Busy, high: float64(lap.MostHeld)}
		}, value: busy},
		{role: capacityRole, read: func() reading {
			return reading{total: lap.Busy + lap.Idle, high: math.Inf(1)}
		}, value: func() float64 { return busy() + float64(p.Available()) }},
	}
}
