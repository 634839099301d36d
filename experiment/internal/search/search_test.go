// The package has one goroutine, and its arithmetic is slow under the race detector.
//go:build !race

package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// drive spends some runs on a function with normal noise, whose second result must be at most 0.
func drive(t *testing.T, space Space, runs int, noise float64, f func(Point) (cost, excess float64)) *Search {
	s, rng, first := New(space, 1), rand.New(rand.NewPCG(1, 1)), 0
	for r := s.Next(runs, 0); r.Runs() > 0; r = s.Next(runs, first) {
		var outcomes []Outcome
		for i, p := range r.Points {
			if !space.Allowed(p) || has(r.Points[:i], p) {
				t.Fatalf("%v is not allowed, or is in its round twice", p)
			}
			cost, excess := f(p)
			cost += noise * rng.NormFloat64() / math.Sqrt(float64(r.End-r.First))
			outcomes = append(outcomes, Outcome{cost, []float64{excess}, math.IsNaN(cost)})
		}
		s.Tell(r, outcomes)
		if runs, first = runs-r.Runs(), r.End; runs < 0 {
			t.Fatalf("%d runs too many", -runs)
		}
	}
	return s
}

func anything(Point) bool { return true }

func TestFindsTheBestPoint(t *testing.T) {
	plane := []Dimension{{Size: 101}, {Size: 101}}
	bowl := func(p Point) float64 { return math.Pow(float64(p[0]-70), 2) + math.Pow(float64(p[1]-20), 2) }
	for name, c := range map[string]struct {
		space Space
		f     func(Point) (float64, float64)
		want  Point
	}{
		"a bowl":       {Space{plane, anything}, func(p Point) (float64, float64) { return bowl(p), -1 }, Point{70, 20}},
		"a limit":      {Space{plane, anything}, func(p Point) (float64, float64) { return bowl(p), float64(p[0]-p[1]) - 10.5 }, Point{50, 40}},
		"few allowed":  {Space{plane, func(p Point) bool { return p[0]+p[1] == 50 }}, func(p Point) (float64, float64) { return bowl(p), -1 }, Point{50, 0}},
		"half useless": {Space{plane, anything}, func(p Point) (float64, float64) { return bowl(p) + 0*math.Sqrt(float64(p[0]-55)), -1 }, Point{70, 20}},
		"tiny":         {Space{[]Dimension{{Size: 2}, {Size: 2}}, anything}, func(p Point) (float64, float64) { return bowl(p), -1 }, Point{1, 1}},
		"named": {Space{[]Dimension{{Size: 101}, {Size: 5, Named: true}}, anything}, func(p Point) (float64, float64) {
			return 100*math.Abs(float64(p[0]-20*p[1])) + []float64{300, 500, 400, 0, 600}[p[1]], -1
		}, Point{60, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			finalists := drive(t, c.space, 150, 0.1, c.f).Finalists(4)
			if len(finalists) != 4 || !has(finalists, c.want) {
				t.Errorf("the finalists are %v, want 4 with %v", finalists, c.want)
			}
		})
	}
}

func TestFindsASpeckOfAWideRange(t *testing.T) {
	s := drive(t, Space{[]Dimension{{Size: 100_000}, {Size: 100_000}}, anything}, 500, 0.1, func(p Point) (float64, float64) {
		return math.Hypot(float64(p[0]-250), float64(p[1]-61_000)), -1
	})
	if p, _, _ := s.Leader(); math.Hypot(float64(p[0]-250), float64(p[1]-61_000)) > 10 {
		t.Errorf("the leader is %v", p)
	}
}

func TestAFlatCostIsNoTrouble(t *testing.T) {
	s := drive(t, Space{[]Dimension{{Size: 5000}}, anything}, 80, 0, func(Point) (float64, float64) { return 7, 0 })
	if _, cost, meets := s.Leader(); cost != 7 || !meets {
		t.Errorf("the leader costs %v, and meets the limit: %v", cost, meets)
	}
}

var mixed = []Dimension{{Size: 11}, {Size: 3, Named: true}}

func TestWavesHaveTheKernelsCovariance(t *testing.T) {
	s, rng := newSurface(mixed), rand.New(rand.NewPCG(1, 2))
	const draws = 4000
	for _, q := range []Point{{2, 0}, {6, 0}, {2, 1}} {
		p, sum := Point{2, 0}, 0.0
		for range draws {
			waves := s.waves(rng)
			sum += waves(p) * waves(q)
		}
		if got, want := sum/draws, s.covariance(p, q)-1; math.Abs(got-want) > 0.07 {
			t.Errorf("at %v the covariance is %v, want %v", q, got, want)
		}
	}
}

func TestGradientIsThatOfTheDensity(t *testing.T) {
	s, rng := newSurface(mixed), rand.New(rand.NewPCG(1, 3))
	var data []datum
	for i := range 20 {
		data = append(data, datum{Point{rng.IntN(11), rng.IntN(3)}, i / 5, 1 + i/5, rng.Float64()})
	}
	s.fit(data, whole(mixed), 0.5, 2)
	density := func(i int, by float64) float64 {
		logs := slices.Clone(s.logs)
		defer func() { s.logs = logs }()
		s.logs[i] += by
		s.factorize()
		s.solve()
		mean, deviation := s.prior(i)
		return -(float64(len(data))*math.Log(s.amplitude) + s.factor.LogDet() + math.Pow((s.logs[i]-mean)/deviation, 2)) / 2
	}
	for i, got := range s.gradient() {
		if want := (density(i, 1e-4) - density(i, -1e-4)) / 2e-4; math.Abs(got-want) > 1e-4 {
			t.Errorf("slope %d is %v, want %v", i, got, want)
		}
	}
}
