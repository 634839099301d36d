package search

import (
	"math"
	"math/rand/v2"
)

// draw returns a random surface that agrees with the data: a sum of random waves, corrected
// by the regression of what it leaves unexplained (Wilson and others, 2020). With a boldness
// above 1 it strays from the mean by more than the data leave in doubt.
func (s *surface) draw(rng *rand.Rand, boldness float64) func(Point) float64 {
	deviation := boldness * math.Sqrt(s.amplitude)
	waves, level := s.waves(rng), rng.NormFloat64()
	guess := func(p Point) float64 { return deviation * (level + waves(p)) }

	shared, own := s.noises()
	ofRound, rest := map[int]float64{}, make([]float64, len(s.data))
	for i, d := range s.data {
		if _, drawn := ofRound[d.round]; !drawn {
			ofRound[d.round] = rng.NormFloat64()
		}
		noise := (math.Sqrt(shared)*ofRound[d.round] + math.Sqrt(own)*rng.NormFloat64()) / math.Sqrt(float64(d.runs))
		rest[i] = s.warp.to(d.value) - guess(d.point) - deviation*noise
	}
	alpha := s.divide(rest)
	return func(p Point) float64 { return guess(p) + s.weigh(p, alpha) }
}

// waves returns a random function whose covariance is the kernel's.
func (s *surface) waves(rng *rand.Rand) func(Point) float64 {
	const count = 48
	// A wave has a frequency in each ordered dimension, and a phase for each named value.
	type wave struct {
		height, phase float64
		terms         [][]float64
	}
	waves := make([]wave, count)
	for w := range waves {
		waves[w] = wave{height: rng.NormFloat64() * math.Sqrt(2.0/count), phase: 2 * math.Pi * rng.Float64()}
		precision := (rng.ExpFloat64() + rng.ExpFloat64()) / 2 // the kernel mixes Gaussian ones by this gamma
		for i, d := range s.dimensions {
			terms, variance := make([]float64, 1), precision*s.weights[i]
			if d.Named {
				terms, variance = make([]float64, d.Size), variance/2
			}
			for t := range terms {
				terms[t] = rng.NormFloat64() * math.Sqrt(variance)
			}
			waves[w].terms = append(waves[w].terms, terms)
		}
	}
	return func(p Point) (sum float64) {
		for _, w := range waves {
			angle := w.phase
			for i, terms := range w.terms {
				if len(terms) > 1 {
					angle += terms[p[i]]
				} else {
					angle += terms[0] * float64(p[i])
				}
			}
			sum += w.height * math.Cos(angle)
		}
		return sum
	}
}
