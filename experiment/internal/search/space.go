package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Dimension is a parameter with two values or more, which are numbered from 0.
type Dimension struct {
	Size  int
	Named bool // its values have no order, so none is nearer to one than to another
}

// Point has the number of a value for each dimension.
type Point []int

// Space is what there is to search.
type Space struct {
	Dimensions []Dimension
	Allowed    func(Point) bool // asked once at most about each point
}

// space is a Space that remembers what is allowed.
type space struct {
	Space
	rng   *rand.Rand
	known map[string]bool
}

func (s *space) allows(p Point) bool {
	key := fmt.Sprint(p)
	allowed, known := s.known[key]
	if !known {
		allowed = s.Allowed(p)
		s.known[key] = allowed
	}
	return allowed
}

func has(points []Point, p Point) bool {
	return slices.ContainsFunc(points, func(q Point) bool { return slices.Equal(p, q) })
}

// mostTries is how many points are drawn in looking for some that are allowed.
const mostTries = 5000

// spread returns up to n allowed points from Latin hypercubes, which cover each
// dimension evenly.
func (s *space) spread(n int) (points []Point) {
	for tries := 0; len(points) < n && tries < mostTries; tries += n {
		cube := make([]Point, n)
		for _, d := range s.Dimensions {
			for i, slice := range s.rng.Perm(n) {
				cube[i] = append(cube[i], int((float64(slice)+s.rng.Float64())/float64(n)*float64(d.Size)))
			}
		}
		for _, p := range cube {
			if len(points) < n && !has(points, p) && s.allows(p) {
				points = append(points, p)
			}
		}
	}
	return points
}

// A box has the least and the greatest value of each dimension that is not named.
type box struct{ low, high Point }

func whole(dimensions []Dimension) box {
	b := box{make(Point, len(dimensions)), nil}
	for _, d := range dimensions {
		b.high = append(b.high, d.Size-1)
	}
	return b
}

// hull returns the box around some points, with room to leave it on every side.
func (s *space) hull(points []Point) box {
	b := box{slices.Clone(points[0]), slices.Clone(points[0])}
	for i, d := range s.Dimensions {
		for _, p := range points {
			b.low[i], b.high[i] = min(b.low[i], p[i]), max(b.high[i], p[i])
		}
		room := (b.high[i]-b.low[i])/4 + 1
		b.low[i], b.high[i] = max(0, b.low[i]-room), min(d.Size-1, b.high[i]+room)
	}
	return b
}

func (b box) holds(p Point) bool {
	for i, x := range p {
		if x < b.low[i] || x > b.high[i] {
			return false
		}
	}
	return true
}

// around returns the part of b that is within a share of its width from p.
func (b box) around(p Point, share float64) (part box) {
	for i, x := range p {
		reach := int(math.Ceil(share * float64(b.high[i]-b.low[i])))
		part.low, part.high = append(part.low, min(x, max(b.low[i], x-reach))), append(part.high, max(x, min(b.high[i], x+reach)))
	}
	return part
}

// step returns a point near p in b. It changes few dimensions or many, by little or much.
func (s *space) step(p Point, b box) Point {
	q, size := slices.Clone(p), math.Pow(0.01, s.rng.Float64())/2
	changes := 1 + s.rng.IntN(min(len(p), 2))
	if s.rng.IntN(3) == 0 {
		changes = 1 + s.rng.IntN(len(p))
	}
	for _, i := range s.rng.Perm(len(p))[:changes] {
		if d := s.Dimensions[i]; d.Named {
			q[i] = s.rng.IntN(d.Size)
		} else {
			by := s.rng.NormFloat64() * size * float64(b.high[i]-b.low[i])
			q[i] = min(max(p[i]+int(math.Copysign(math.Ceil(math.Abs(by)), by)), b.low[i]), b.high[i])
		}
	}
	return q
}

// merit orders points: by how far they are from meeting the limits, and then by cost.
type merit struct{ excess, cost float64 }

func (m merit) beats(other merit) bool {
	return m.excess < other.excess || m.excess == other.excess && m.cost < other.cost
}

func (m merit) with(penalty float64) float64 { return m.cost + penalty*m.excess*m.excess }

// climb returns the best allowed point that some random steps from start find, other than
// those taken. It returns nil if it finds none.
func (s *space) climb(start Point, b box, steps int, taken []Point, judge func(Point) merit) Point {
	// To ask whether a point is allowed takes far longer than to judge it, so the first
	// attempt asks only at its end.
	for _, careful := range []bool{false, true} {
		at, best := start, merit{math.Inf(1), 0}
		if !has(taken, start) {
			best = judge(start)
		}
		for i := range steps {
			// A limit is soft at first, since few steps along a hard one would be of any gain.
			penalty := math.Pow(1e4, float64(i)/float64(steps))
			p := s.step(at, b)
			if m := judge(p); m.with(penalty) < best.with(penalty) && !has(taken, p) && (!careful || s.allows(p)) {
				at, best = p, m
			}
		}
		if !has(taken, at) && s.allows(at) {
			return at
		}
	}
	return nil
}
