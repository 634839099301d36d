package fit

import (
	"math"
	"slices"

	"github.com/tocher-sim/tocher/random"
)

// shifted returns the family with a floor, which is its last parameter.
func shifted(f family, estimateShift func(f family, x []float64) float64) family {
	base := func(p []float64) []float64 { return p[: len(p)-1 : len(p)-1] }
	shift := func(p []float64) float64 { return p[len(p)-1] }
	// The last parameter of each family with a floor measures its spread.
	spread := func(p []float64) float64 { return shift(f.sizes(base(p))) }
	return family{
		name:      f.name,
		shifted:   true,
		construct: func(p []float64) random.Distribution { return random.Shifted(shift(p), f.construct(base(p))) },
		law:       func(p []float64) law { return shiftedLaw{f.law(base(p)), shift(p)} },
		start: func(x []float64) []float64 {
			by := estimateShift(f, x)
			return append(f.start(less(x, by)), by)
		},
		move: func(p, z []float64) []float64 {
			return append(f.move(base(p), z), math.Abs(shift(p)+spread(p)*shift(z)))
		},
		sizes: func(p []float64) []float64 { return append(f.sizes(base(p)), spread(p)) },
	}
}

func shiftedFamilies() (all []family) {
	for _, name := range []string{"Exponential", "Gamma", "Weibull", "LogNormal"} {
		all = append(all, shifted(familyNamed(name), estimateFloor))
	}
	return all
}

type shiftedLaw struct {
	law
	by float64
}

func (l shiftedLaw) CDF(x float64) float64 {
	if x <= l.by {
		return 0
	}
	return l.law.CDF(x - l.by)
}

func (l shiftedLaw) LogProb(x float64) float64 {
	if x < l.by {
		return math.Inf(-1)
	}
	return l.law.LogProb(x - l.by)
}

func less(x []float64, by float64) []float64 {
	y := slices.Clone(x)
	for i := range y {
		y[i] -= by
	}
	return y
}

// estimateFloor maximizes the profile likelihood. That grows without bound as the floor
// nears the least value, so it stays a tenth of the values' spacing there below it.
func estimateFloor(f family, x []float64) float64 {
	least := x[0]
	if f.name == "Exponential" {
		return least
	}
	next, _ := slices.BinarySearch(x, math.Nextafter(least, math.Inf(1)))
	nearest := min((x[min(next, len(x)-1)]-least)/10, least)
	x = quantiles(x, 10_000)
	logDistance := peak(math.Log(nearest), math.Log(least), 0.003, func(logDistance float64) float64 {
		y := less(x, least-math.Exp(logDistance))
		return exact(y).logLikelihood(f.law(f.start(y)))
	})
	return max(least-math.Exp(logDistance), 0)
}

// quantiles thins sorted values evenly, to at most count.
func quantiles(sorted []float64, count int) []float64 {
	if len(sorted) <= count {
		return sorted
	}
	thinned := make([]float64, count)
	for i := range thinned {
		thinned[i] = sorted[int((float64(i)+0.5)/float64(count)*float64(len(sorted)))]
	}
	return thinned
}

// peak finds the maximum of a function with one peak, by golden sections.
func peak(lo, hi, tolerance float64, f func(float64) float64) float64 {
	a, b := hi-(hi-lo)/math.Phi, lo+(hi-lo)/math.Phi
	fa, fb := f(a), f(b)
	for hi-lo > tolerance {
		if fa > fb {
			hi, b, fb = b, a, fa
			a = hi - (hi-lo)/math.Phi
			fa = f(a)
		} else {
			lo, a, fa = a, b, fb
			b = lo + (hi-lo)/math.Phi
			fb = f(b)
		}
	}
	return (lo + hi) / 2
}
