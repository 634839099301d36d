package report

import (
	"cmp"
	"math"
	"slices"
)

// Verdict is what a model's waits lead back to. At most one of its fields is set, and
// neither is if nothing holds entities up to speak of.
type Verdict struct {
	Bottleneck *Cause  `json:"bottleneck,omitempty"`   // the one thing that stands out
	Close      []Cause `json:"close_causes,omitempty"` // or else those that the evidence cannot tell apart
}

// Cause is a component, or the entities of one name, that waits lead back to.
type Cause struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Servers names the records that serve it, if it is a line that has several.
	Servers []string `json:"servers,omitempty"`
	// Working is the share of its capacity that worked. It is 0 for a supply, which has none.
	Working float64 `json:"working"`
	// Waiter names the entities, or the resource whose holders,
	// spent the greatest share of their time in one of its
	// lines, and Waited is that share.
	Waiter string  `json:"waiter,omitempty"`
	Waited float64 `json:"waited"`
	// Through names the components whose waits lead to it, the most waiting first.
	Through []string `json:"through,omitempty"`
}

// What it takes to be named. TestBottlenecksByExperiment holds these to the truth.
const (
	lead            = 2.5  // times the blame of any other
	heavy           = 0.6  // the share of its capacity that works
	saturated       = 0.95 // from here on its line grows until something else limits the flow
	nearlySaturated = 0.9
	noticeable      = 0.1 // the share of someone's time that is spent waiting for it
	many            = 20  // requests served, from which a pattern is more than chance
	mostNamed       = 3
)

// Verdict follows the report's waits to their cause.
func (r *Report) Verdict() Verdict {
	var e Evidence
	e.Add(r.Records)
	return e.Verdict()
}

// Verdict follows the waits of the runs so far to their cause.
func (e *Evidence) Verdict() (v Verdict) {
	q := e.byDay().inquire()
	if len(q.suspects) == 0 {
		return v
	}
	top := q.suspects[0]
	if !q.pressing(top) || top.blame < lead*q.unexplained {
		return v
	}
	v.Close = []Cause{q.cause(top)}
	heldUp := map[*suspect]bool{}
	for _, l := range q.leadingTo(top) {
		heldUp[l.suspect] = true
	}
	for _, other := range q.suspects[1:] {
		if len(v.Close) < mostNamed && (rivals(top, other, heldUp[other]) || q.rivalsByDay(top, other)) {
			v.Close = append(v.Close, q.cause(other))
		}
	}
	if len(v.Close) == 1 {
		return Verdict{Bottleneck: &v.Close[0]}
	}
	return v
}

// load returns the share of the suspect's capacity that worked. What has none is always short.
func (s *suspect) load() float64 {
	if s.units == 0 {
		return 1
	}
	return min(1, s.working/s.units)
}

// addLine counts l among the suspect's lines. Those of one component, which come one after
// another, count the same things served.
func (s *suspect) addLine(l *line) {
	before := 0
	for i := len(s.lines) - 1; i >= 0 && s.lines[i].of == l.of; i-- {
		before = max(before, s.lines[i].Served)
	}
	s.demand.Waiting += l.Waiting
	s.demand.Delayed += l.Delayed
	s.demand.Served += max(0, l.Served-before)
	l.suspect, s.lines = s, append(s.lines, l)
}

func (s *suspect) exposure() exposure {
	return slices.MaxFunc(s.lines, func(a, b *line) int { return cmp.Compare(a.exposure.share, b.exposure.share) }).exposure
}

// noise returns about the standard error of the suspect's load.
func (s *suspect) noise() float64 {
	return s.load() * math.Sqrt(1.5/float64(max(1, s.demand.Served)))
}

// pressing reports whether s would be worth relieving, even if nothing else made anyone wait.
func (q *inquiry) pressing(s *suspect) bool {
	const often = 0.25
	d, noticed := s.demand, s.exposure().share >= noticeable
	switch {
	case s.blame == 0:
		return false
	case s.supply:
		return noticed && s.load() >= often &&
			(d.Waiting >= often*float64(q.runs) || float64(d.Delayed) >= often*float64(max(10, d.Served)))
	case s.blame < often*s.working:
		return false
	case s.isHeldOvernight():
		return s.load() >= nearlySaturated // its load by day is only an estimate
	case s.load() >= min(heavy+s.noise(), saturated):
		return true
	}
	// A rush hour or a breakdown makes long waits at what is idle on the whole. What has no
	// shifts, in a plant that has, is idle all night and yet keeps nearly everyone waiting.
	const nearlyAll = 0.95
	for _, l := range s.lines {
		if l.isStage() {
			d.Waiting, d.Delayed = d.Waiting-l.Waiting, d.Delayed-l.Delayed
		}
	}
	return noticed && d.Served >= many && (d.Waiting >= 4*s.busy || float64(d.Delayed) >= nearlyAll*float64(d.Served))
}

func (q *inquiry) cause(s *suspect) Cause {
	c := Cause{Kind: s.members[0].Kind, Name: s.members[0].Name}
	if most := s.exposure(); most.of != nil {
		c.Waiter, c.Waited = most.of.Name, most.share
	}
	if !s.supply && s.units > 0 {
		c.Working = s.loadWithNights()
		// A load counts repairs as time in service, and the sentence must agree with the table.
		if shown := &s.members[0].shown; len(s.members) == 1 && shown.Count() > 0 {
			c.Working = shown.Mean()
		}
	}
	if len(s.members) > 1 {
		of := slices.MaxFunc(s.lines, func(a, b *line) int { return cmp.Compare(a.passed, b.passed) }).of
		c.Kind, c.Name = of.Kind, of.Name
		for _, p := range s.members {
			c.Servers = append(c.Servers, p.Name)
		}
	}
	for _, l := range q.leadingTo(s) {
		if name := l.of.Name; name != c.Name && name != "" && len(c.Through) < mostNamed && !slices.Contains(c.Through, name) {
			c.Through = append(c.Through, name)
		}
	}
	return c
}

// leadingTo returns the lines that passed most of their blame on towards s, the most blame first.
func (q *inquiry) leadingTo(s *suspect) []*line {
	feeders := map[*line][]*line{}
	for _, l := range q.lines {
		if len(l.onward) > 0 && l.suspect != s {
			if most := slices.MaxFunc(l.onward, func(a, b step) int { return cmp.Compare(a.weight, b.weight) }); most.weight > l.own {
				feeders[most.to] = append(feeders[most.to], l)
			}
		}
	}
	found := slices.Clone(s.lines)
	for i := 0; i < len(found); i++ {
		found = append(found, feeders[found[i]]...)
	}
	found = slices.DeleteFunc(found, func(l *line) bool { return 20*l.passed < s.blame })
	slices.SortStableFunc(found, func(a, b *line) int { return cmp.Compare(b.Waiting, a.Waiting) })
	return found
}
