package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A surface estimates the mean of one figure at every point, by Gaussian process
// regression (Rasmussen and Williams, 2006, chapters 2 and 5). An observation is that mean,
// plus noise that its round shares through common random numbers, plus noise of its own.
type surface struct {
	dimensions []Dimension
	window     box // that the data are in; lengths are shares of its sides
	// logs are the logarithms of what is learnt: the length over which each dimension
	// matters, and then the variances of a run's shared and own noise, over the amplitude.
	logs []float64

	data      []datum
	warp      warp
	weights   []float64 // of each dimension's squared difference
	amplitude float64   // the variance of the surface itself
	factor    mat.Cholesky
	alpha     []float64 // the data, divided by their covariance
}

// A datum is the mean of some runs at one point.
type datum struct {
	point       Point
	round, runs int
	value       float64
}

func newSurface(dimensions []Dimension) *surface {
	s := &surface{dimensions: dimensions, window: whole(dimensions)}
	for i := range len(dimensions) + 2 {
		mean, _ := s.prior(i)
		s.logs = append(s.logs, mean)
	}
	s.setWeights()
	return s
}

// prior is the normal distribution that keeps one of logs sane while there are few data.
func (s *surface) prior(i int) (mean, deviation float64) {
	if i < len(s.dimensions) {
		return math.Log(0.3 * math.Sqrt(float64(len(s.dimensions)))), 1
	}
	return math.Log(0.003), 3
}

func (s *surface) noises() (shared, own float64) {
	n := len(s.dimensions)
	return math.Exp(s.logs[n]), math.Exp(s.logs[n+1])
}

func (s *surface) setWeights() {
	s.weights = s.weights[:0]
	for i, d := range s.dimensions {
		length := math.Exp(s.logs[i])
		if !d.Named {
			length *= float64(s.window.high[i] - s.window.low[i])
		}
		s.weights = append(s.weights, 1/(length*length))
	}
}

// gap is the part of the squared distance between two points that lies in one dimension.
func (s *surface) gap(p, q Point, i int) float64 {
	difference := float64(p[i] - q[i])
	if difference != 0 && s.dimensions[i].Named {
		return s.weights[i]
	}
	return s.weights[i] * difference * difference
}

func (s *surface) distance(p, q Point) (squared float64) {
	for i := range p {
		squared += s.gap(p, q, i)
	}
	return squared
}

// closeness squared is the rational quadratic kernel of order 2, which has features of
// many sizes and needs no exponential.
func (s *surface) closeness(p, q Point) float64 { return 1 / (1 + s.distance(p, q)/4) }

// covariance is that of the surface at two points. The 1 is for its unknown level.
func (s *surface) covariance(p, q Point) float64 {
	c := s.closeness(p, q)
	return 1 + c*c
}

// fit takes new data, and adapts logs to them by some steps of resilient backpropagation,
// which goes by the signs of the gradient alone.
func (s *surface) fit(data []datum, window box, centre float64, steps int) {
	s.data, s.window = data, window
	s.factorize()
	s.chooseWarp(centre)
	sizes, previous := slices.Repeat([]float64{0.25}, len(s.logs)), make([]float64, len(s.logs))
	for range steps {
		for i, slope := range s.gradient() {
			if slope*previous[i] > 0 {
				sizes[i] *= 1.3
			} else if slope*previous[i] < 0 {
				sizes[i] /= 2
			}
			mean, deviation := s.prior(i)
			s.logs[i] = min(max(s.logs[i]+math.Copysign(sizes[i], slope), mean-4*deviation), mean+4*deviation)
			previous[i] = slope
		}
		s.factorize()
		s.solve()
	}
}

// chooseWarp takes the one under which the data are likeliest.
func (s *surface) chooseWarp(centre float64) {
	likeliest, most := warp{}, math.Inf(-1)
	for _, s.warp = range warps(centre, s.data) {
		s.solve()
		likelihood := -float64(len(s.data)) * math.Log(s.amplitude) / 2
		for _, d := range s.data {
			likelihood += math.Log(s.warp.slope(d.value))
		}
		if !(likelihood <= most) {
			likeliest, most = s.warp, likelihood
		}
	}
	s.warp = likeliest
	s.solve()
}

func (s *surface) factorize() {
	s.setWeights()
	n := len(s.data)
	shared, own := s.noises()
	covariance := mat.NewSymDense(n, nil)
	for i, a := range s.data {
		for j, b := range s.data[:i+1] {
			c := s.covariance(a.point, b.point)
			if a.round == b.round {
				c += shared / float64(a.runs)
			}
			if i == j {
				c += own/float64(a.runs) + jitter
			}
			covariance.SetSym(j, i, c)
		}
	}
	s.factor.Factorize(covariance)
}

func (s *surface) solve() {
	values := make([]float64, len(s.data))
	for i, d := range s.data {
		values[i] = s.warp.to(d.value)
	}
	s.alpha = s.divide(values)
	s.amplitude = max(floats.Dot(values, s.alpha)/float64(len(values)), jitter)
}

// jitter is far above rounding errors, so the covariance is always positive definite.
const jitter = 1e-8

func (s *surface) divide(values []float64) []float64 {
	var quotient mat.VecDense
	_ = s.factor.SolveVecTo(&quotient, mat.NewVecDense(len(values), values)) // jitter bounds the condition
	return quotient.RawVector().Data
}

// gradient is that of the logarithm of the posterior density of logs.
func (s *surface) gradient() []float64 {
	var inverse mat.SymDense
	_ = s.factor.InverseTo(&inverse) // as in divide
	slopes, n := make([]float64, len(s.logs)), len(s.dimensions)
	shared, own := s.noises()
	for i, a := range s.data {
		for j, b := range s.data[:i+1] {
			weight := s.alpha[i]*s.alpha[j]/s.amplitude - inverse.At(j, i)
			if i == j {
				weight /= 2
				slopes[n+1] += weight * own / float64(a.runs)
			}
			if a.round == b.round {
				slopes[n] += weight * shared / float64(a.runs)
			}
			c := s.closeness(a.point, b.point)
			for k := range n {
				slopes[k] += weight * c * c * c * s.gap(a.point, b.point, k)
			}
		}
	}
	for i := range slopes {
		mean, deviation := s.prior(i)
		slopes[i] -= (s.logs[i] - mean) / (deviation * deviation)
	}
	return slopes
}

func (s *surface) weigh(p Point, alpha []float64) (sum float64) {
	for i, d := range s.data {
		sum += alpha[i] * s.covariance(p, d.point)
	}
	return sum
}

// mean is the estimate at a point. It is warped, as are doubt, noise and draws.
func (s *surface) mean(p Point) float64 { return s.weigh(p, s.alpha) }

// doubt is the standard error of mean.
func (s *surface) doubt(p Point) float64 {
	covariances := make([]float64, len(s.data))
	for i, d := range s.data {
		covariances[i] = s.covariance(p, d.point)
	}
	return math.Sqrt(s.amplitude * max(0, s.covariance(p, p)-floats.Dot(covariances, s.divide(covariances))))
}

// noise is the standard deviation of one run.
func (s *surface) noise() float64 {
	shared, own := s.noises()
	return math.Sqrt(s.amplitude * (shared + own))
}
