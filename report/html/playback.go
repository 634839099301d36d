package html

// playback keeps every series' value at the end of each instant of the window.
type playback struct{ changes, polls int }

type changes struct{ times, values []float64 }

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

// poolState is all that the series of a pool's station follow from.
type poolState struct {
	held, available int
	length          float64
	down, known     bool
}

// changed is a quick test that spares a large model most of its polls.
func (s *station) changed() bool {
	if s.Pool == nil {
		return true
	}
	state := poolState{held: s.Pool.Held(), available: s.Pool.Available(), down: s.Pool.Down(), known: true}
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
		at.polled = poolState{}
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
		for _, s := range at.series {
			if s.value != nil && s.changes.add(now, s.value()) {
				p.changes++
			}
		}
	}
}
