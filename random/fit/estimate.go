package fit

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func logs(x []float64) []float64 {
	y := make([]float64, len(x))
	for i := range x {
		y[i] = math.Log(x[i])
	}
	return y
}

// estimateGamma solves log(shape) - ψ(shape) = log(mean) - mean(log). The left
// side is nearly in inverse proportion to the shape, so rescaling converges.
func estimateGamma(x []float64) []float64 {
	mean := stat.Mean(x, nil)
	target := 0.0
	for _, v := range x {
		// The first two terms sum to 0, and keep narrow data from cancelling.
		target += (v/mean - 1 - math.Log(v/mean)) / float64(len(x))
	}
	shape := 0.5 / target
	for i := 0; i < 15 && shape < 1e4; i++ {
		shape *= (math.Log(shape) - mathext.Digamma(shape)) / target
	}
	return []float64{shape, mean / shape}
}

// estimateWeibull finds the shape by Newton's method on the profile likelihood.
func estimateWeibull(x []float64) []float64 {
	y := logs(x)
	mean, sd := stat.PopMeanStdDev(y, nil)
	top := y[len(y)-1] // powers are taken relative to it, so none overflows
	shape, scale := math.Pi/math.Sqrt(6)/sd, 0.0
	for range 100 {
		var s0, s1, s2 float64
		for _, v := range y {
			w := math.Exp(shape * (v - top))
			s0, s1, s2 = s0+w, s1+w*(v-mean), s2+w*(v-mean)*(v-mean)
		}
		scale = math.Exp(top + math.Log(s0/float64(len(y)))/shape)
		tilt := s1 / s0
		change := (1/shape - tilt) / (s2/s0 - tilt*tilt + 1/(shape*shape))
		if !(math.Abs(change) > 1e-8*shape) {
			break
		}
		shape = max(shape+change, shape/2)
	}
	return []float64{shape, scale}
}

// logMoments converts a lognormal's mean and standard deviation to its logarithm's.
func logMoments(p []float64) (mu, sigma float64) {
	variance := math.Log1p(p[1] / p[0] * p[1] / p[0])
	return math.Log(p[0]) - variance/2, math.Sqrt(variance)
}

// valueMoments is the inverse of logMoments.
func valueMoments(mu, sigma float64) []float64 {
	mean := math.Exp(mu + sigma*sigma/2)
	return []float64{mean, mean * math.Sqrt(math.Expm1(sigma*sigma))}
}

// A cutNormal is a normal distribution given that it is not negative.
type cutNormal struct {
	whole distuv.Normal
	cut   float64 // the probability that was below 0
}

func newCutNormal(p []float64) cutNormal {
	whole := distuv.Normal{Mu: p[0], Sigma: p[1]}
	return cutNormal{whole, whole.CDF(0)}
}

func (d cutNormal) CDF(x float64) float64     { return (d.whole.CDF(x) - d.cut) / (1 - d.cut) }
func (d cutNormal) LogProb(x float64) float64 { return d.whole.LogProb(x) - math.Log1p(-d.cut) }

// cutNormalLikelihood depends on the data only through their mean and variance.
func cutNormalLikelihood(x []float64) func(p []float64) float64 {
	mean, variance := stat.PopMeanVariance(x, nil)
	return func(p []float64) float64 {
		return float64(len(x)) * (newCutNormal(p).LogProb(mean) - variance/(2*p[1]*p[1]))
	}
}
