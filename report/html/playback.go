package html

import (
	"math"

	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/stats"
)

// playback keeps every series' value at the end of each instant of the window.
type playback struct{ changes, polls int }

type changes struct{ times, values, rates []float64 }

// add reports whether v is a change. An instant may be looked at twice, and has one value.
func (c *changes) add(now, v float64) bool {
	last := len(c.values) - 1
	switch {
	case last >= 0 && c.values[last] == v:
		return false
	case last >= 0 && c.times[last] == now:
		c.values[last] = v
	default:
		c.times, c.values = append(c.times, now), append(c.values, v)
	}
	return true
}

// follow is add for a ramp, which has changed only if it has left its course.
func (c *changes) follow(now float64, ramp *integral.Ramp) bool {
	v, _ := ramp.At(now)
	if last := len(c.values) - 1; last >= 0 && c.rates[last] == ramp.Rate() {
		expected := min(max(c.values[last]+c.rates[last]*(now-c.times[last]), 0), ramp.Most)
		if math.Abs(v-expected) <= 1e-9*max(v, c.values[last]) {
			return false
		}
	}
	c.times, c.values, c.rates = append(c.times, now), append(c.values, v), append(c.rates, ramp.Rate())
	return true
}

// A condition is a state of a pool that its series do not tell: a breakdown, a setup and so on.
type condition struct {
	From float64 `json:"from"`
	Name string  `json:"name"` // "" for none
	Role string  `json:"role"`
}

func (s *station) noteCondition(now float64) bool {
	name, role := s.Pool.Task()
	if s.Pool.Capacity() == 0 && s.Pool.Held() == 0 && s.lends() {
		name, role = "off shift", stats.TimeOffShift
	} else if s.Pool.Down() {
		name, role = "down", stats.TimeDown
	}
	if n := len(s.conditions); n == 0 && name == "" || n > 0 && s.conditions[n-1].Name == name {
		return false
	}
	s.conditions = append(s.conditions, condition{now, name, roleWords[role]})
	return true
}

// poolState is all that the series of a pool's station follow from.
type poolState struct {
	held, available int
	length          float64
	down, known     bool
	capacity        int
	task            string
}

// changed is a quick test that spares a large model most of its polls.
func (s *station) changed() bool {
	if s.Pool == nil || s.Busy != nil || s.Ramp != nil {
		return true
	}
	state := poolState{held: s.Pool.Held(), available: s.Pool.Available(), down: s.Pool.Down(), known: true, capacity: s.Pool.Capacity()}
	state.task, _ = s.Pool.Task()
	if s.Length != nil {
		state.length = s.Length.Value()
	}
	if state == s.polled {
		return false
	}
	s.polled = state
	return true
}

func newPlayback(stations []*station) playback {
	for _, at := range stations {
		at.polled, at.conditions = poolState{}, nil
		for _, s := range at.series {
			s.changes = changes{}
		}
	}
	return playback{}
}

func (p *playback) poll(stations []*station, now float64) {
	p.polls++
	for _, at := range stations {
		if p.polls += len(at.series); !at.changed() {
			continue
		}
		if at.Pool != nil && at.noteCondition(now) {
			p.changes += 4
		}
		for _, s := range at.series {
			if s.ramp != nil && s.changes.follow(now, s.ramp) {
				p.changes += 2
			} else if s.ramp == nil && s.value != nil && s.changes.add(now, s.value()) {
				p.changes++
			}
		}
	}
}
