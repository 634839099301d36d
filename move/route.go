package move

import (
	"math"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/tocher-sim/tocher/wait"
)

// A network finds shortest routes. Those to one place are found together, when first needed.
type network struct {
	into     [][]*arc                      // for each place
	reversed *simple.WeightedDirectedGraph // so that a search from a place finds the routes to it
	known    []*routes                     // for each place, or nil
	goals    []int                         // the places whose routes are known, the oldest first
}

// An arc is one direction of a path.
type arc struct {
	from, to *Place
	length   float64
	lane     *lane // or nil if there is no limit
}

// routes are the shortest from every place to one goal.
type routes struct{ from []route }

// A route is the way from one place. It has the first limited arc as well as the first, so
// that a vehicle can cover all that lies before it in one step.
type route struct {
	distance       float64
	first, limited *arc
}

// mostRoutes bounds the memory for known routes, to 400 MB. It is enough for all those among 4,096 places.
const mostRoutes = 1 << 24

func newNetwork() network {
	return network{reversed: simple.NewWeightedDirectedGraph(0, math.Inf(1))}
}

func (n *network) addPlace() (index int) {
	index, n.into, n.known = len(n.into), append(n.into, nil), append(n.known, nil)
	n.reversed.AddNode(simple.Node(index))
	return index
}

func (n *network) addArc(a arc) {
	from, to := simple.Node(a.from.index), simple.Node(a.to.index)
	if shortest, _ := n.reversed.Weight(to.ID(), from.ID()); a.length < shortest {
		n.reversed.SetWeightedEdge(simple.WeightedEdge{F: to, T: from, W: a.length})
	}
	n.into[to] = append(n.into[to], &a)
	n.keepOnly(0)
}

// keepOnly forgets the oldest routes. That makes no difference to a run, since they are found again the same.
func (n *network) keepOnly(goals int) {
	for ; len(n.goals) > goals; n.goals = n.goals[1:] {
		n.known[n.goals[0]] = nil
	}
}

func (n *network) toward(goal *Place) *routes {
	if n.known[goal.index] == nil {
		n.known[goal.index], n.goals = n.search(goal), append(n.goals, goal.index)
		n.keepOnly(max(1, mostRoutes/len(n.into)))
	}
	return n.known[goal.index]
}

// search takes only the distances from gonum, whose choice among equal routes differs from
// run to run. Of those it picks the one with the fewest paths.
func (n *network) search(goal *Place) *routes {
	shortest := path.DijkstraFrom(simple.Node(goal.index), n.reversed)
	distance := func(p *Place) float64 { return shortest.WeightTo(int64(p.index)) }
	from := make([]route, len(n.into))
	for i := range from {
		from[i].distance = math.Inf(1)
	}
	from[goal.index].distance = 0
	for reached := []*Place{goal}; len(reached) > 0; reached = reached[1:] {
		rest, left := from[reached[0].index], distance(reached[0])
		for _, a := range n.into[reached[0].index] {
			if r := &from[a.from.index]; math.IsInf(r.distance, 1) && left+a.length == distance(a.from) {
				*r = route{wait.Later(rest.distance, a.length), a, rest.limited}
				if a.lane != nil {
					r.limited = a
				}
				reached = append(reached, a.from)
			}
		}
	}
	return &routes{from}
}

func (r *routes) distanceFrom(p *Place) float64 {
	if p.index >= len(r.from) { // it is newer than the search, and so has no paths
		return math.Inf(1)
	}
	return r.from[p.index].distance
}

func (r *routes) leadFrom(p *Place) bool { return !math.IsInf(r.distanceFrom(p), 1) }

// A leg is a stretch of a route, covered at one speed.
type leg struct {
	routes       *routes
	from, to     *Place
	start, speed float64
}

func (g *leg) timeTo(p *Place) float64 {
	return wait.Between(g.routes.distanceFrom(p), g.routes.distanceFrom(g.from)) / g.speed
}

// way returns what is left of the leg at a time.
func (g *leg) way(now float64) []wait.Waypoint {
	way := []wait.Waypoint{{Point: g.from.point, Time: g.start}}
	for p := g.from; p != g.to; {
		p = g.routes.from[p.index].first.to
		way = append(way, wait.Waypoint{Point: p.point, Time: g.start + g.timeTo(p)})
	}
	for len(way) > 1 && way[1].Time <= now {
		way = way[1:]
	}
	if here := &way[0]; len(way) > 1 {
		here.Point = partWay(here.Point, way[1].Point, (now-here.Time)/(way[1].Time-here.Time))
	}
	way[0].Time = now
	return way
}

func partWay(a, b wait.Point, share float64) wait.Point {
	return wait.Point{X: a.X + (b.X-a.X)*share, Y: a.Y + (b.Y-a.Y)*share}
}
