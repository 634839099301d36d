package html

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/stats"
)

// A station's place is its index plus 1.
const (
	outside   = 0              // where entities come from and go to
	elsewhere = math.MaxUint16 // any station that the diagram does not tell apart
)

const (
	maxArrows = 1 << 12 // after so many, a new one counts as coming from elsewhere
	maxBoxes  = 20      // stations in the diagram; of more, it has the fewBoxes most crowded
	fewBoxes  = 6
)

// flow counts how often entities of each name were served at one station and
// next at another. Its table is open-addressed, since a lookup in a map would
// cost as much as the grant.
type flow struct {
	slots []arrow // a power of two of them, at most half in use
	used  int
	lost  bool
	names map[uint16]string // of entities, by the index of their kind
}

type arrow struct {
	route uint64 // 0 in a free slot
	count int
}

func newFlow() flow { return flow{slots: make([]arrow, 64), names: map[uint16]string{}} }

// toServe is the bit of a route that ends in a line of servers.
const toServe = 1 << 49

func routeOf(kind, from uint16, to entrance) uint64 {
	route := 1<<48 | uint64(kind)<<32 | uint64(from)<<16 | uint64(to.place)
	if to.idle {
		route |= toServe
	}
	return route
}

func kindOf(e *kernel.Entity) uint16 { return uint16(min(e.Kind().Index(), maxKinds)) }

func (f *flow) move(e *kernel.Entity, to entrance) {
	kind := kindOf(e)
	place := e.Tag()
	route := routeOf(kind, *place, to)
	a := f.slot(route)
	if a.route == 0 && f.used >= maxArrows && *place != outside {
		route, f.lost = routeOf(kind, elsewhere, to), true
		a = f.slot(route)
	}
	*place = to.place
	if a.count++; a.route == 0 {
		a.route, f.names[kind] = route, e.Process().Name()
		if f.used++; 2*f.used > len(f.slots) {
			f.grow()
		}
	}
}

// slot returns the route's arrow, or the free slot where that belongs.
func (f *flow) slot(route uint64) *arrow {
	for i := int(route * 0x9e3779b97f4a7c15 >> 40); ; i++ {
		if a := &f.slots[i&(len(f.slots)-1)]; a.route == route || a.route == 0 {
			return a
		}
	}
}

func (f *flow) grow() {
	old := f.slots
	f.slots = make([]arrow, 2*len(old))
	for _, a := range old {
		if a.route != 0 {
			*f.slot(a.route) = a
		}
	}
}

// reset keeps the arrows, or entities that began in the warm-up would come from nowhere.
func (f *flow) reset() {
	for i := range f.slots {
		f.slots[i].count = 0
	}
}

type flowData struct {
	Names  map[uint16]string `json:"names"` // by an arrow's Kind
	Arrows []arrowData       `json:"arrows"`
	Lost   bool              `json:"lost"` // some who left a station are counted as coming from elsewhere
}

type arrowData struct {
	Kind   uint16 `json:"kind"`
	From   uint16 `json:"from"`
	To     uint16 `json:"to"`
	Count  int    `json:"count"`
	Serves bool   `json:"serves,omitzero"` // they come to serve, or to take an item
}

func (f *flow) data(stations []*station) flowData {
	drawn := f.boxes(stations)
	place := func(p uint16) uint16 {
		if p == outside || slices.Contains(drawn, p) {
			return p
		}
		return elsewhere
	}
	counts := map[uint64]int{}
	for _, a := range f.slots {
		if a.route != 0 {
			counts[routeOf(uint16(a.route>>32), place(uint16(a.route>>16)), entrance{place: place(uint16(a.route)), idle: a.route&toServe != 0})] += a.count
		}
	}
	d := flowData{Names: maps.Clone(f.names), Arrows: []arrowData{}, Lost: f.lost}
	d.Names[maxKinds] = "others"
	for _, route := range slices.Sorted(maps.Keys(counts)) {
		d.Arrows = append(d.Arrows, arrowData{uint16(route >> 32), uint16(route >> 16), uint16(route), counts[route], route&toServe != 0})
	}
	slices.SortStableFunc(d.Arrows, func(a, b arrowData) int { return cmp.Compare(b.Count, a.Count) })
	return d
}

// boxes returns the places that the diagram tells apart.
func (f *flow) boxes(stations []*station) []uint16 {
	visited := map[uint16]bool{}
	for _, a := range f.slots {
		if to := uint16(a.route); to != outside {
			visited[to] = true
		}
	}
	places := slices.Sorted(maps.Keys(visited))
	if len(places) <= maxBoxes {
		return places
	}
	none := new(stats.Tally)
	slices.SortStableFunc(places, func(a, b uint16) int {
		x, y := cmp.Or(stations[a-1].Tally, none), cmp.Or(stations[b-1].Tally, none)
		return cmp.Or(cmp.Compare(y.Sum(), x.Sum()), cmp.Compare(y.Count(), x.Count()))
	})
	return places[:fewBoxes]
}
