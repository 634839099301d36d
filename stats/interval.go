package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/internal/misuse"
	"github.com/tocher-sim/tocher/internal/summary"
)

// Interval is a confidence interval for a mean, from N observations. Mean is NaN
// if there were none, and HalfWidth is NaN if they support no interval.
type Interval struct {
	Mean, HalfWidth float64
	N               int
}

// Low returns the lower end.
func (i Interval) Low() float64 { return i.Mean - i.HalfWidth }

// High returns the upper end.
func (i Interval) High() float64 { return i.Mean + i.HalfWidth }

// Covers reports whether x lies in the interval.
func (i Interval) Covers(x float64) bool { return i.Low() <= x && x <= i.High() }

// Sample holds the mean, spread and shape of independent observations, such as one
// figure from each replication, in constant memory. The zero Sample is empty.
//
// Successive waits in one run are not independent, which is why a [Tally] has no
// interval. Use [BatchMeans] for those.
type Sample struct {
	n                       int
	mean                    float64
	squares, cubes, fourths float64 // sums of powers of the distances from the mean
}

// Add records one observation, by Welford's update and its extension to higher powers.
func (s *Sample) Add(x float64) {
	summary.MustBeFinite("Add", x)
	s.n++
	n, d := float64(s.n), x-s.mean
	shift := d / n
	s.mean += shift
	square := d * (x - s.mean)
	s.fourths += square*shift*shift*(n*n-3*n+3) + 6*shift*shift*s.squares - 4*shift*s.cubes
	s.cubes += square*shift*(n-2) - 3*shift*s.squares
	s.squares += square
}

// Count returns the number of observations.
func (s *Sample) Count() int { return s.n }

// Mean returns the mean, or NaN for an empty sample.
func (s *Sample) Mean() float64 {
	if s.n == 0 {
		return math.NaN()
	}
	return s.mean
}

// StdDev returns the sample standard deviation, or NaN below two observations.
func (s *Sample) StdDev() float64 {
	if s.n < 2 {
		return math.NaN()
	}
	return math.Sqrt(s.squares / float64(s.n-1))
}

// Skewness returns the third central moment over the cube of the standard deviation,
// both taken with n as the divisor. It is NaN if all observations are equal.
func (s *Sample) Skewness() float64 {
	return s.cubes / s.squares * math.Sqrt(float64(s.n)/s.squares)
}

// Carriers returns how many of the observations, in effect, carry the variance: their
// number over their kurtosis. That is a third of a normal sample, and about m if all
// but m observations are equal. It is NaN if all are equal.
func (s *Sample) Carriers() float64 { return s.squares / s.fourths * s.squares }

// Interval returns Student's t interval at a confidence such as 0.95, widened if the
// sample is skewed.
func (s *Sample) Interval(confidence float64) Interval {
	if !(confidence > 0 && confidence < 1) {
		panic(misuse.New("Interval", "the confidence is %v, not between 0 and 1", confidence))
	}
	halfWidth := s.StdDev()
	if halfWidth > 0 {
		t := distuv.StudentsT{Sigma: 1, Nu: float64(s.n - 1)}.Quantile((1 + confidence) / 2)
		halfWidth *= t * s.widening() / math.Sqrt(float64(s.n))
	}
	return Interval{s.Mean(), halfWidth, s.n}
}

// widening is the factor that allows for skew. A sample that has missed its long tail
// has both too low a mean and too little spread, so Student's interval covers too
// seldom, by an amount that goes with γ²/n for a skewness γ. Such a sample also shows
// only a part of γ, so the weight is well above that of the Edgeworth series: it was
// set by simulating queues with lognormal service.
func (s *Sample) widening() float64 {
	const weight, most = 12, 2.5
	n := float64(s.n)
	skew := s.Skewness()
	// A normal sample shows a γ² of about 6/n by chance.
	if excess := (skew*skew - 6/n) / n; excess > 0 {
		return min(1+weight*excess, most)
	}
	return 1
}

func sampleOf(values []float64) *Sample {
	s := new(Sample)
	for _, x := range values {
		s.Add(x)
	}
	return s
}
