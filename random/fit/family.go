package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/random"
)

// A law is a distribution's mathematics, which package random does not expose.
type law interface {
	CDF(x float64) float64
	LogProb(x float64) float64
}

// A family is a constructor of package random. Parameters are always that
// constructor's arguments, in its order.
type family struct {
	name      string
	shifted   bool // whether a floor follows those parameters
	construct func(p []float64) random.Distribution
	law       func(p []float64) law
	// start estimates the parameters from sorted positive values.
	start func(x []float64) []float64
	// refine, if start is only near the maximum of the likelihood, returns the
	// function to search.
	refine func(x []float64) func(p []float64) float64
	// spread, if the likelihood has many peaks, returns more points to search from.
	spread func(x []float64) [][]float64
	// move shifts p by z, in units in which 1 is a large change.
	move func(p, z []float64) []float64
	// sizes returns a large change in each parameter, which sets the digits to print.
	sizes func(p []float64) []float64
}

func families() []family {
	return []family{{
		name:      "Exponential",
		construct: func(p []float64) random.Distribution { return random.Exponential(p[0]) },
		law:       func(p []float64) law { return distuv.Exponential{Rate: 1 / p[0]} },
		start:     func(x []float64) []float64 { return []float64{stat.Mean(x, nil)} },
		move:      func(p, z []float64) []float64 { return []float64{p[0] * math.Exp(z[0])} },
		sizes:     slices.Clone[[]float64],
	}, {
		name:      "Gamma",
		construct: func(p []float64) random.Distribution { return random.Gamma(p[0], p[1]) },
		law:       func(p []float64) law { return distuv.Gamma{Alpha: p[0], Beta: 1 / p[1]} },
		start:     estimateGamma,
		move: func(p, z []float64) []float64 {
			return []float64{p[0] * math.Exp(z[0]), p[1] * math.Exp(z[1]/math.Sqrt(p[0])-z[0])}
		},
		sizes: func(p []float64) []float64 {
			narrow := max(1, math.Sqrt(p[0]))
			return []float64{p[0] / narrow, p[1] / narrow}
		},
	}, {
		name:      "Weibull",
		construct: func(p []float64) random.Distribution { return random.Weibull(p[0], p[1]) },
		law:       func(p []float64) law { return distuv.Weibull{K: p[0], Lambda: p[1]} },
		start:     estimateWeibull,
		move:      moveShapeAndScale,
		sizes:     sizeShapeAndScale,
	}, {
		name:      "LogNormal",
		construct: func(p []float64) random.Distribution { return random.LogNormal(p[0], p[1]) },
		law: func(p []float64) law {
			mu, sigma := logMoments(p)
			return distuv.LogNormal{Mu: mu, Sigma: sigma}
		},
		start: func(x []float64) []float64 { return valueMoments(stat.PopMeanStdDev(logs(x), nil)) },
		move: func(p, z []float64) []float64 {
			mu, sigma := logMoments(p)
			return valueMoments(mu+sigma*z[0], sigma*math.Exp(z[1]))
		},
		sizes: func(p []float64) []float64 { return []float64{min(p[0], p[1]), p[1]} },
	}, {
		name:      "NonNegativeNormal",
		construct: func(p []float64) random.Distribution { return random.NonNegativeNormal(p[0], p[1]) },
		law:       func(p []float64) law { return newCutNormal(p) },
		start: func(x []float64) []float64 {
			mean, sd := stat.PopMeanStdDev(x, nil)
			return []float64{mean, sd}
		},
		refine: cutNormalLikelihood,
		// A mean below 0 would only imitate the exponential, with no maximum.
		move:  func(p, z []float64) []float64 { return []float64{math.Abs(p[0] + p[1]*z[0]), p[1] * math.Exp(z[1])} },
		sizes: func(p []float64) []float64 { return []float64{p[1], p[1]} },
	}, {
		name:      "Uniform",
		construct: func(p []float64) random.Distribution { return random.Uniform(p[0], p[1]) },
		law:       func(p []float64) law { return distuv.Uniform{Min: p[0], Max: p[1]} },
		start:     func(x []float64) []float64 { return []float64{x[0], x[len(x)-1]} },
		move:      moveEnds,
		sizes:     sizeRange,
	}, {
		name:      "Triangular",
		construct: func(p []float64) random.Distribution { return random.Triangular(p[0], p[1], p[2]) },
		law:       func(p []float64) law { return distuv.NewTriangle(p[0], p[2], p[1], nil) },
		start:     estimateTriangular,
		spread:    triangularStarts,
		move: func(p, z []float64) []float64 {
			ends := moveEnds([]float64{p[0], p[2]}, z)
			return []float64{ends[0], min(max(p[1]+(p[2]-p[0])*z[2], ends[0]), ends[1]), ends[1]}
		},
		sizes: sizeRange,
	}, {
		name:      "Pareto",
		construct: func(p []float64) random.Distribution { return random.Pareto(p[0], p[1]) },
		law:       func(p []float64) law { return distuv.Pareto{Alpha: p[0], Xm: p[1]} },
		start: func(x []float64) []float64 {
			return []float64{1 / (stat.Mean(logs(x), nil) - math.Log(x[0])), x[0]}
		},
		move:  moveShapeAndScale,
		sizes: sizeShapeAndScale,
	}}
}

// familyNamed panics if there is no such family.
func familyNamed(name string) family {
	for _, f := range append(families(), countFamilies()...) {
		if f.name == name {
			return f
		}
	}
	panic("fit: there is no family " + name)
}

func moveShapeAndScale(p, z []float64) []float64 {
	return []float64{p[0] * math.Exp(z[0]), p[1] * math.Exp(-z[1]/p[0])}
}

func sizeShapeAndScale(p []float64) []float64 { return []float64{p[0], p[1] / max(1, p[0])} }

func sizeRange(p []float64) []float64 { return slices.Repeat([]float64{p[len(p)-1] - p[0]}, len(p)) }

// moveEnds widens a range, but never below 0.
func moveEnds(p, z []float64) []float64 {
	width := p[1] - p[0]
	return []float64{math.Abs(p[0] - width*z[0]), p[1] + width*z[1]}
}

// admits reports whether p describes a distribution with some spread.
func (f family) admits(p []float64) bool {
	return slices.Min(f.sizes(p)) > 0 && random.Check(f.construct(p)) == nil
}

// estimate returns the maximum-likelihood parameters for sorted positive values.
func (f family) estimate(x []float64) []float64 {
	if f.refine == nil {
		return f.start(x)
	}
	return f.maximize(f.start(x), f.refine(x))
}

// maximize searches without derivatives, which a fitted bound does not have.
func (f family) maximize(start []float64, logLikelihood func(p []float64) float64) []float64 {
	if !f.admits(start) {
		return start
	}
	problem := optimize.Problem{Func: func(z []float64) float64 {
		if p := f.move(start, z); f.admits(p) {
			if l := logLikelihood(p); !math.IsNaN(l) {
				return -l
			}
		}
		return math.Inf(1)
	}}
	settings := &optimize.Settings{
		Converger:       &optimize.FunctionConverge{Absolute: 1e-4, Iterations: 8 * len(start)},
		FuncEvaluations: 2000,
	}
	best, err := optimize.Minimize(problem, make([]float64, len(start)), settings, &optimize.NelderMead{SimplexSize: 0.05})
	if err != nil {
		return start // its likelihood is 0, which the caller will find
	}
	return f.move(start, best.X)
}
