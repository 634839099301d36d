package reference

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// A figure is one named statistic.
type figure struct {
	of, name string
	value    float64
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 || math.IsNaN(a) && math.IsNaN(b) }

func lineFigures(of string, l stats.Line) []figure {
	return []figure{
		{of, "entries", float64(l.Entries)}, {of, "zero waits", float64(l.ZeroWaits)},
		{of, "abandoned", float64(l.Abandoned)}, {of, "turned away", float64(l.TurnedAway)},
		{of, "waiting", float64(l.Waiting)}, {of, "mean queue", l.MeanQueue},
		{of, "mean wait", l.MeanWait}, {of, "max wait", l.MaxWait},
	}
}

func nameOf(kind string, i int) string { return fmt.Sprint(kind, i) }

// The naive statistics are sums over ticks.
type (
	lineCounts struct {
		waits                       []int
		abandoned, turnedAway, area int
	}
	poolCounts struct{ busy, idle, downtime, evictions, breakdowns int }
)

func (n *naive) countTick() {
	n.counted++
	for _, l := range n.lines {
		l.area += len(l.waiters)
	}
	for _, q := range n.queues {
		q.area += len(q.items)
	}
	for _, p := range n.pools {
		if p.down > 0 {
			p.downtime++
		} else {
			p.busy, p.idle = p.busy+p.busyUnits(), p.idle+max(0, p.Units-p.busyUnits())
		}
	}
}

func (n *naive) resetFigures() {
	n.counted = 0
	for _, l := range n.lines {
		l.lineCounts = lineCounts{}
	}
	for _, q := range n.queues {
		q.lineCounts, q.removed = lineCounts{}, 0
	}
	for _, p := range n.pools {
		p.poolCounts = poolCounts{}
	}
}

func ratio(a, b int) float64 { return float64(a) / float64(b) }

func (n *naive) summary(c lineCounts, waiting int) stats.Line {
	l := stats.Line{
		Entries: len(c.waits), Abandoned: c.abandoned, TurnedAway: c.turnedAway,
		Waiting: waiting, MeanQueue: ratio(c.area, n.counted), MaxWait: math.NaN(),
	}
	for _, wait := range c.waits {
		if l.MeanWait += n.time(wait); wait == 0 {
			l.ZeroWaits++
		}
		l.MaxWait = n.time(slices.Max(c.waits))
	}
	l.MeanWait /= float64(l.Entries)
	return l
}

func (n *naive) figures() (all []figure) {
	add := func(of string, l *line) {
		all = append(all, lineFigures(of, n.summary(l.lineCounts, len(l.waiters)))...)
	}
	for i, p := range n.pools {
		of := nameOf("pool", i)
		if p.Kind == "member" {
			all = append(all, figure{of, "utilization", ratio(p.busy, p.busy+p.idle)})
			continue
		}
		if add(of, p.line); p.Kind == "stock" {
			if p.Room > 0 {
				add(of+"'s deliveries", p.desks[0])
			}
			all = append(all, figure{of, "mean level", ratio(p.idle, n.counted)})
			continue
		}
		all = append(all, figure{of, "utilization", ratio(p.busy, p.busy+p.idle)},
			figure{of, "mean busy", ratio(p.busy, n.counted)}, figure{of, "downtime", ratio(p.downtime, n.counted)},
			figure{of, "evictions", float64(p.evictions)}, figure{of, "breakdowns", float64(p.breakdowns)})
	}
	for i, q := range n.queues {
		q.abandoned = q.removed + q.getters.abandoned + q.putters.abandoned
		all = append(all, lineFigures(nameOf("queue", i), n.summary(q.lineCounts, len(q.items)))...)
		add(nameOf("getters", i), q.getters)
		add(nameOf("putters", i), q.putters)
	}
	for i, l := range n.skills {
		if l.sources != nil {
			add(nameOf("skill", i), l)
		}
	}
	add("gate", n.gate)
	add("attendees", n.attendees)
	add("leaders", n.leaders)
	return all
}

func (w *tocher) figures() (all []figure) {
	add := func(of string, l stats.Line) { all = append(all, lineFigures(of, l)...) }
	for i, p := range w.pools {
		of := nameOf("pool", i)
		if p.member != nil {
			all = append(all, figure{of, "utilization", p.member.Utilization()})
			continue
		}
		if p.stock != nil {
			s := p.stock.Stats()
			if add(of, s.Line); w.Pools[i].Room > 0 {
				add(of+"'s deliveries", s.Deliveries)
			}
			all = append(all, figure{of, "mean level", s.MeanLevel})
			continue
		}
		s := p.service.Stats()
		add(of, s.Line)
		all = append(all, figure{of, "utilization", s.Utilization},
			figure{of, "mean busy", s.MeanBusy}, figure{of, "downtime", s.Downtime},
			figure{of, "evictions", float64(s.Evictions)}, figure{of, "breakdowns", float64(s.Breakdowns)})
	}
	for i, q := range w.queues {
		s := q.Stats()
		add(nameOf("queue", i), s.Line)
		add(nameOf("getters", i), s.Getters)
		add(nameOf("putters", i), s.Putters)
	}
	for _, k := range w.skills {
		if k != nil {
			add(k.Name(), k.Stats())
		}
	}
	add("gate", w.gate.Stats().Line)
	add("attendees", w.meeting.Stats().Line)
	add("leaders", w.meeting.Stats().Leaders)
	return all
}
