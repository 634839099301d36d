package fit

import "math"

// exact is a sorted sample of positive values that were not rounded.
type exact []float64

func (s exact) size() int                   { return len(s) }
func (s exact) estimate(f family) []float64 { return f.estimate(s) }

func (s exact) logLikelihood(l law) float64 {
	sum := 0.0
	for _, x := range s {
		sum += l.LogProb(x)
	}
	return sum
}

func (s exact) misfit(l law) (statistic, distance float64) {
	n := float64(len(s))
	for i, x := range s {
		u, below := l.CDF(x), float64(i)
		distance = max(distance, u-below/n, (below+1)/n-u)
		// A bound that is fitted to the least or greatest value puts it at 0 or 1,
		// where the statistic would be infinite whatever the other values are.
		if u == 0 && x == s[0] || u == 1 && x == s[len(s)-1] && math.IsInf(l.LogProb(x*(1+1e-9)), -1) {
			u = (below + 0.5) / n
		}
		u = min(max(u, 1e-300), 1-1e-16)
		statistic -= 1 + ((2*below+1)*math.Log(u)+(2*(n-below)-1)*math.Log1p(-u))/n
	}
	return statistic, distance
}
