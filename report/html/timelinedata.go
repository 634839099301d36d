package html

import "slices"

// timelineData has its lists by column, which takes half the room in the page.
type timelineData struct {
	Crowded  bool         `json:"crowded"`
	Lanes    []laneData   `json:"lanes"`
	Services servicesData `json:"services"`
	Hops     hopsData     `json:"hops"`
}

type laneData struct {
	Name     string  `json:"name"`
	Kind     uint16  `json:"kind"`
	Edges    numbers `json:"edges"` // one more than there are spans
	States   []state `json:"states,omitempty"`
	Stations []int   `json:"stations,omitempty"`
	Partners []int   `json:"partners,omitempty"` // only if it ever has one
}

type servicesData struct {
	From     numbers `json:"from"`
	To       numbers `json:"to"`
	Stations []int   `json:"stations"`
	Lanes    []int   `json:"lanes"`
	Partners []int   `json:"partners"`
}

type hopsData struct {
	Times  numbers  `json:"times"`
	Lanes  []int    `json:"lanes"`
	From   []uint16 `json:"from"`
	To     []uint16 `json:"to"`
	Serves []int    `json:"serves"` // 1 or 0
}

// column returns one field of each of some rows. It is never nil, which JSON would make null.
func column[Row, Field any](rows []Row, of func(Row) Field) []Field {
	fields := make([]Field, len(rows))
	for i, row := range rows {
		fields[i] = of(row)
	}
	return fields
}

func (t *timeline) data(window period) timelineData {
	digits := window.digits()
	services := slices.DeleteFunc(slices.Clone(t.services), func(s service) bool { return s.from >= min(s.to, window.To) })
	hops := slices.Clone(t.hops)
	for _, l := range t.lanes {
		// One who is still in a line has arrived, but has not been served.
		if n := len(l.spans); n > 0 && l.process != nil && l.spans[n-1].state == waiting && l.spans[n-1].station != nowhere {
			hops = append(hops, hop{l.spans[n-1].from, l, l.place, entrance{place: uint16(l.spans[n-1].station + 1)}})
		}
	}
	return timelineData{
		Crowded: t.crowded,
		Lanes:   column(t.lanes, func(l *lane) laneData { return l.data(window.To, digits) }),
		Services: servicesData{
			From:     numbers{column(services, func(s service) float64 { return s.from }), digits},
			To:       numbers{column(services, func(s service) float64 { return min(s.to, window.To) }), digits},
			Stations: column(services, func(s service) int { return s.station }),
			Lanes:    column(services, func(s service) int { return s.lane.index }),
			Partners: column(services, func(s service) int { return s.partner.number() }),
		},
		Hops: hopsData{
			Times:  numbers{column(hops, func(h hop) float64 { return h.time }), digits},
			Lanes:  column(hops, func(h hop) int { return h.lane.index }),
			From:   column(hops, func(h hop) uint16 { return h.from }),
			To:     column(hops, func(h hop) uint16 { return h.to.place }),
			Serves: column(hops, func(h hop) int { return map[bool]int{true: 1}[h.to.idle] }),
		},
	}
}

func (l *lane) data(end float64, digits int) laneData {
	if l.process == nil {
		end = l.end
	}
	spans := l.spans
	if n := len(spans); n > 0 && spans[n-1].from >= end {
		spans = spans[:n-1]
	}
	d := laneData{
		Name: l.name, Kind: l.kind, Edges: numbers{append(column(spans, func(s span) float64 { return s.from }), end), digits},
		States: column(spans, func(s span) state { return s.state }), Stations: column(spans, func(s span) int { return s.station }),
	}
	if slices.ContainsFunc(spans, func(s span) bool { return s.partner != nowhere }) {
		d.Partners = column(spans, func(s span) int { return s.partner })
	}
	return d
}
