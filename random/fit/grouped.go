package fit

import "math"

// Classes bound the cost of a likelihood, however many values there are.
const (
	coarseClasses = 48
	fineClasses   = 500
)

// grouped is a rounded sample, as counts of values in intervals.
type grouped struct {
	recording
	classes []class
	n       int
	middles []float64 // a few values, kept off 0, from which to start a search
}

// A class holds the values that round to lo or above, but below hi. Both are in steps.
type class struct{ lo, hi, count float64 }

// group covers the values with adjoining classes. It joins neighbours where there
// would be too many, but least in the tails, which say most about a family.
func group(sorted []float64, r recording, classes float64) grouped {
	n := len(sorted)
	g := grouped{recording: r, n: n}
	band := -1.0
	for i := 0; i < n; {
		k, first := math.Round(sorted[i]/r.step), i
		for i < n && sorted[i]/r.step < k+0.5 {
			i++
		}
		i = max(i, first+1) // beyond 2⁵³ steps, k+0.5 is k
		count := float64(i - first)
		middle := math.Floor(classes * math.Acos(1-float64(first+i)/float64(n)) / math.Pi)
		if last := len(g.classes) - 1; middle == band && last > 0 && i < n {
			g.classes[last].hi = k + 1
			g.classes[last].count += count
		} else {
			g.classes = append(g.classes, class{k, k + 1, count})
		}
		band = middle
	}
	// Between joined classes an empty stretch is chance, and leaving it out would
	// tell the likelihood that the values keep away from the borders.
	for i := 1; i < len(g.classes)-2; i++ {
		if a, b := &g.classes[i], &g.classes[i+1]; a.hi-a.lo > 1 || b.hi-b.lo > 1 {
			a.hi = math.Floor((a.hi + b.lo) / 2)
			b.lo = a.hi
		}
	}
	// The zeros go last, so that the other classes are the same with them and without.
	if r.positive && g.classes[0].lo == 0 {
		sorted, g.classes = sorted[int(g.classes[0].count):], g.classes[1:]
		n = len(sorted)
		g.n = n
	}
	for i, m := 0, min(n, 100); i < m; i++ {
		g.middles = append(g.middles, max(sorted[i*(n-1)/(m-1)], r.step/4))
	}
	return g
}

func (g grouped) size() int { return g.n }

func (g grouped) estimate(f family) []float64 {
	return g.search(f, f.start(g.middles))
}

func (g grouped) search(f family, start []float64) []float64 {
	return f.maximize(start, func(p []float64) float64 { return g.logLikelihood(f.law(p)) })
}

// thorough is tested on the same classes as the bootstrap's samples, but fitted on finer
// ones and from more starts.
type thorough struct {
	grouped
	fine grouped
}

func (t thorough) logLikelihood(l law) float64 { return t.fine.logLikelihood(l) }

func (t thorough) estimate(f family) []float64 {
	best := t.fine.search(f, t.grouped.estimate(f))
	if f.spread != nil {
		for _, start := range f.spread(t.middles) {
			if p := t.fine.search(f, start); f.admits(p) && !(f.admits(best) && t.logLikelihood(f.law(p)) <= t.logLikelihood(f.law(best))) {
				best = p
			}
		}
	}
	return best
}

// gauss integrates from 0 to 1 by the three-point Gauss-Legendre rule.
func gauss(f func(float64) float64) float64 {
	const offset = 0.3872983346207417 // √0.15
	return (5*f(0.5-offset) + 8*f(0.5) + 5*f(0.5+offset)) / 18
}

// leftOut returns the chance of a value that the sample would not have.
func (g grouped) leftOut(l law) float64 {
	if !g.positive {
		return 0
	}
	return g.roundedToZero(l)
}

// walk visits each class with the chances of a value of the sample below its two ends.
func (g grouped) walk(l law, visit func(c class, from, to float64)) {
	out := g.leftOut(l)
	below := func(k float64) float64 { return max(g.below(l, k)-out, 0) / max(1-out, 1e-6) }
	edge, to := 0.0, 0.0
	for _, c := range g.classes {
		from := to
		if c.lo != edge {
			from = below(c.lo)
		}
		edge, to = c.hi, below(c.hi)
		visit(c, from, to)
	}
}

func (g grouped) logLikelihood(l law) float64 {
	sum := 0.0
	g.walk(l, func(c class, from, to float64) {
		if to-from > 1e-11 {
			sum += c.count * math.Log(to-from)
		} else {
			// Far in a tail the difference has no digits left, but the density has.
			middle := max((c.lo+c.hi-1)/2, 0.25) * g.step
			sum += c.count * (l.LogProb(middle) + math.Log((c.hi-c.lo)*g.step))
		}
	})
	return sum
}

// misfit is the Anderson-Darling statistic with the values of each class spread evenly over
// its probability. An outlier then weighs what it would unrounded: as the logarithm of its
// chance. Summing over the borders, as is usual for discrete data, divides by that chance.
func (g grouped) misfit(l law) (statistic, distance float64) {
	n := float64(g.n)
	seen, previous := 0.0, 0.0 // the observed and the fitted probability so far
	inside := func(u float64) float64 { return min(max(u, 1e-300), 1-1e-16) }
	// With no values from a to b, the integral of (seen-u)²/(u(1-u)) has a closed form.
	empty := func(a, b float64) float64 {
		a, b = inside(a), inside(b)
		return max(seen*seen*math.Log(b/a)+(1-seen)*(1-seen)*(math.Log1p(-a)-math.Log1p(-b))-(b-a), 0)
	}
	g.walk(l, func(c class, from, to float64) {
		statistic += empty(previous, from) + (to-from)*gauss(func(t float64) float64 {
			u := inside(from + t*(to-from))
			d := seen + t*c.count/n - u
			return d * d / (u * (1 - u))
		})
		distance = max(distance, math.Abs(seen-from), math.Abs(seen+c.count/n-to))
		seen, previous = seen+c.count/n, to
	})
	seen = 1
	return n * (statistic + empty(previous, 1)), distance
}
