package search

import (
	"math"
)

// margins has for each limit so many standard deviations of a run, and so many standard
// errors of the fit at the leader.
func (s *Search) margins(noises, doubts float64) (margins []float64) {
	for _, limit := range s.limits {
		margins = append(margins, noises*limit.noise()+doubts*limit.doubt(s.leader))
	}
	return margins
}

func (s *Search) estimate() (cost float64, meets bool) {
	m := s.expected(nil)(s.leader)
	return s.cost.warp.from(m.cost), m.excess == 0
}

// Leader returns the tried point that seems best, its fitted cost, and whether it seems to
// meet the limits. The point is nil while none has been of use.
func (s *Search) Leader() (p Point, cost float64, meets bool) {
	if s.leader == nil {
		return nil, math.NaN(), false
	}
	cost, meets = s.estimate()
	return s.leader, cost, meets
}

// Finalists returns up to n points that deserve more runs.
//
// The best point under a limit often lies on it, where no number of runs could show that it
// meets it. So the finalists keep ever wider margins from the limits.
func (s *Search) Finalists(n int) (points []Point) {
	if s.leader == nil {
		return s.spread(n) // they will show what is wrong with all
	}
	points = append(points, s.leader)
	for _, margin := range []struct{ noises, doubts float64 }{{0.15, 1}, {0.8, 3}, {0.35, 2}, {2, 4}} {
		judge := s.expected(s.margins(margin.noises, margin.doubts))
		points = add(points, s.climb(s.nearby[best(s.nearby, judge)], s.region(len(s.nearby)), 10*s.steps(), nil, judge))
		if len(s.limits) == 0 {
			break
		}
	}
	// The rest are the tried points that might be best, if the fit is wrong.
	for range 10 * n {
		if len(points) < n {
			points = add(points, s.nearby[best(s.nearby, s.imagined(2))])
		}
	}
	for _, p := range s.nearby[:min(n, len(s.nearby))] {
		points = add(points, p)
	}
	return points[:min(n, len(points))]
}
