// Package search looks for the point of least mean cost among more than can be tried, when
// each run gives the cost with noise. Limits may rule points out.
//
// It works in rounds. The points of a round get the same replications, and every round gets
// new ones. After each, a smooth surface is fitted to the cost and to each limit, near the
// best point so far. The next round has the best point of that fit, and the best points of
// random surfaces that also agree with the data, which is Thompson sampling.
//
// It knows nothing of simulation. What it proposes depends only on its seed and on what it
// has been told, and the runs that are left only shorten its last rounds.
//
// Its constants were set on an inventory model, a project network and made-up functions. The
// calibration suite's other problems are for judging them, and must not be used to set them.
package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Round is the replications from First up to but not including End, at some points.
type Round struct {
	Points     []Point
	First, End int
}

// Runs is how many the round takes.
func (r Round) Runs() int { return len(r.Points) * (r.End - r.First) }

// Outcome is the means of a round's runs at one point.
type Outcome struct {
	Cost     float64
	Excesses []float64 // by how much it is on the wrong side of each limit
	Useless  bool      // it could not be chosen, whatever its figures; they may be NaN
}

// Search is the state of one search.
type Search struct {
	space
	rounds int
	spent  int
	trials []trial

	cost   *surface
	limits []*surface // and one more for being of use, once some point was not
	nearby []Point    // the useful points that they are fitted to, from the best
	leader Point      // nil until a point has been of use
}

type trial struct {
	point       Point
	round, runs int
	Outcome
}

// New begins a search.
func New(s Space, seed uint64) *Search {
	return &Search{space: space{s, rand.New(rand.NewPCG(seed, 0x5ea7c4)), map[string]bool{}}, cost: newSurface(s.Dimensions)}
}

// Next returns a round of at most so many runs, with the replications from first on. It has no
// points if the runs are too few to be of use, or if no point is allowed.
func (s *Search) Next(runs, first int) Round {
	width := min(8+len(s.Dimensions), 32)
	switch {
	case s.leader == nil:
		return Round{s.spread(min(3*width, runs)), first, first + 1}
	case 2*runs < width:
		return Round{nil, first, first}
	}
	// Later rounds must tell smaller differences, and so have more replications: about a tenth of
	// all the runs so far.
	reps := min(int(math.Round(float64(s.spent)/10/float64(width))), runs/width)
	return Round{s.promising(min(width, runs)), first, first + max(1, reps)}
}

// promising returns up to n different points to try next.
func (s *Search) promising(n int) (points []Point) {
	points = add(points, s.climb(s.leader, s.region(20), 4*s.steps(), nil, s.expected(nil)))
	// A long stride widens a region that has shrunk while still on a slope.
	points = add(points, s.climb(s.leader, s.window(), 4*s.steps(), nil, s.expected(nil)))
	for i := len(points); i < n; i++ {
		var start Point
		var within box
		var judge func(Point) merit
		if i%4 == 0 {
			judge = s.elsewhere(s.imagined(2.5))
			start, within = s.trials[best(s.trials, func(t trial) merit { return judge(t.point) })].point, whole(s.Dimensions)
		} else {
			// A fit to noisy data needs points well away from the best. Many dimensions give those unasked.
			judge = s.imagined(1 + 2/float64(len(s.Dimensions)))
			start, within = s.leader, s.region(int(6*math.Pow(5, s.rng.Float64())))
		}
		points = add(points, s.climb(start, within, s.steps(), points, judge))
	}
	return points[:min(n, len(points))]
}

// region is where the n best points are. It is narrow in the dimensions that matter most.
func (s *Search) region(n int) box { return s.hull(s.nearby[:min(n, len(s.nearby))]) }

// elsewhere rules out what is near the leader, since there may be a better valley than its own.
func (s *Search) elsewhere(judge func(Point) merit) func(Point) merit {
	near := whole(s.Dimensions).around(s.leader, 0.35*(0.5+s.rng.Float64()))
	return func(p Point) merit {
		for i, d := range s.Dimensions {
			if d.Named && p[i] != s.leader[i] || p[i] < near.low[i] || p[i] > near.high[i] {
				return judge(p)
			}
		}
		return merit{excess: math.Inf(1)}
	}
}

func add(points []Point, p Point) []Point {
	if p == nil || has(points, p) {
		return points
	}
	return append(points, p)
}

// steps is the length of an ordinary climb.
func (s *Search) steps() int { return 40 + 15*min(len(s.Dimensions), 20) }

// expected judges by the fitted surfaces. Each limit is tightened by its margin, if any.
func (s *Search) expected(margins []float64) func(Point) merit {
	return func(p Point) merit {
		m := merit{cost: s.cost.mean(p)}
		for i, limit := range s.limits {
			excess := limit.mean(p)
			if margins != nil {
				excess += margins[i]
			}
			m.excess += max(0, excess)
		}
		return m
	}
}

// imagined judges by random surfaces.
func (s *Search) imagined(boldness float64) func(Point) merit {
	cost, limits := s.cost.draw(s.rng, boldness), []func(Point) float64{}
	for _, limit := range s.limits {
		limits = append(limits, limit.draw(s.rng, 1))
	}
	return func(p Point) merit {
		m := merit{cost: cost(p)}
		for _, limit := range limits {
			m.excess += max(0, limit(p))
		}
		return m
	}
}

// Tell gives the outcome at each point of a round.
func (s *Search) Tell(r Round, outcomes []Outcome) {
	for i, outcome := range outcomes {
		s.trials = append(s.trials, trial{r.Points[i], s.rounds, r.End - r.First, outcome})
	}
	s.rounds, s.spent = s.rounds+1, s.spent+r.Runs()
	useful := slices.DeleteFunc(slices.Clone(s.trials), func(t trial) bool { return t.Useless })
	if len(useful) == 0 {
		return
	}
	steps, centre := 3, 0.0
	if s.leader == nil {
		first := useful[best(useful, trial.merit)]
		s.leader, centre, steps = first.point, first.Cost, 3*steps
	} else {
		centre, _ = s.estimate()
	}
	for len(s.limits) < len(useful[0].Excesses) || len(s.limits) == len(useful[0].Excesses) && len(useful) < len(s.trials) {
		s.limits = append(s.limits, newSurface(s.Dimensions))
	}

	window := s.window()
	useful = s.nearest(useful, window)
	s.cost.fit(s.data(useful, func(t trial) float64 { return t.Cost }), window, centre, steps)
	for i, limit := range s.limits {
		if i < len(useful[0].Excesses) {
			limit.fit(s.data(useful, func(t trial) float64 { return t.Excesses[i] }), window, 0, steps)
		} else {
			limit.fit(s.data(s.nearest(slices.Clone(s.trials), window), trial.uselessness), window, 0, steps)
		}
	}
	s.nearby = nil
	for _, t := range useful {
		s.nearby = add(s.nearby, t.point)
	}
	sortBy(s.nearby, s.expected(s.margins(0, 1)))
	s.leader = s.nearby[0]
}

func (t trial) merit() merit {
	m := merit{cost: t.Cost}
	for _, excess := range t.Excesses {
		m.excess += max(0, excess)
	}
	return m
}

// uselessness is the excess over the limit of being of use.
func (t trial) uselessness() float64 {
	if t.Useless {
		return 1
	}
	return -1
}

// best returns the index of the best of some things.
func best[T any](all []T, judge func(T) merit) (index int) {
	leading := judge(all[0])
	for i, x := range all {
		if m := judge(x); m.beats(leading) {
			index, leading = i, m
		}
	}
	return index
}

// window is what the surfaces are fitted to: all the space, until the best points have drawn
// into a speck of it. One surface cannot show both a wide range and such detail.
func (s *Search) window() box {
	window := whole(s.Dimensions)
	if len(s.nearby) == 0 {
		return window
	}
	best := s.region(30)
	for i, d := range s.Dimensions {
		if room := 10 * (best.high[i] - best.low[i]); !d.Named {
			window.low[i], window.high[i] = max(0, best.low[i]-room), min(d.Size-1, best.high[i]+room)
		}
	}
	return window
}

// nearest keeps the trials nearest to the leader, since a fit takes time in the cube of their
// number. Distance is by the surface that changes most.
func (s *Search) nearest(trials []trial, window box) []trial {
	trials = slices.DeleteFunc(trials, func(t trial) bool { return !window.holds(t.point) })
	distance := func(t trial) float64 {
		d := s.cost.distance(t.point, s.leader)
		for _, limit := range s.limits {
			d = max(d, limit.distance(t.point, s.leader))
		}
		return d
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), b.round-a.round) })
	return trials[:min(len(trials), 144+24*len(s.Dimensions), 500)]
}

func (s *Search) data(trials []trial, value func(trial) float64) (data []datum) {
	for _, t := range trials {
		data = append(data, datum{t.point, t.round, t.runs, value(t)})
	}
	return data
}

// sortBy puts the best points first.
func sortBy(points []Point, judge func(Point) merit) {
	type judged struct {
		Point
		merit
	}
	all := make([]judged, len(points))
	for i, p := range points {
		all[i] = judged{p, judge(p)}
	}
	slices.SortStableFunc(all, func(a, b judged) int { return cmp.Or(cmp.Compare(a.excess, b.excess), cmp.Compare(a.cost, b.cost)) })
	for i := range all {
		points[i] = all[i].Point
	}
}
