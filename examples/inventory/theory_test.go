package main

import "math"

// demandBy returns the chances of each total demand in some time, by Panjer's recursion.
func demandBy(time float64) []float64 {
	sizes, mean := []float64{0, 1.0 / 6, 2.0 / 6, 2.0 / 6, 1.0 / 6}, 10*time
	chances := []float64{math.Exp(-mean)}
	for n := 1; n < 100; n++ {
		sum := 0.0
		for size := 1; size <= min(n, 4); size++ {
			sum += float64(size) * sizes[size] * chances[n-size]
		}
		chances = append(chances, mean*sum/float64(n))
	}
	return chances
}

// exactCost is the expected cost of a month, over the first 120. An order always comes before
// the next review, so the stock at reviews is a Markov chain.
func exactCost(rule policy) (cost float64) {
	const lowest, steps = -100, 40
	highest := max(60, rule.UpTo)
	// A month's holding and backlog has a part before the delivery, which goes by the stock at
	// the review, and a part after it, which goes by that stock and the order together.
	before, after := make([]float64, highest-lowest+1), make([]float64, highest-lowest+1)
	for step := range steps {
		time := (float64(step) + 0.5) / steps
		delivered := max(0, 2*time-1)
		for demand, chance := range demandBy(time) {
			for i := range before {
				left := lowest + i - demand
				rate := chance * float64(holding*max(left, 0)+backlog*max(-left, 0)) / steps
				before[i], after[i] = before[i]+(1-delivered)*rate, after[i]+delivered*rate
			}
		}
	}
	stocks, monthly := make([]float64, len(before)), demandBy(1)
	stocks[60-lowest] = 1
	for range 120 {
		next := make([]float64, len(stocks))
		for i, chance := range stocks {
			ordered := i
			if lowest+i < rule.Reorder {
				ordered = rule.UpTo - lowest
				cost += chance * float64(perOrder+perUnit*(ordered-i))
			}
			cost += chance * (before[i] + after[ordered])
			for demand, p := range monthly {
				next[max(0, ordered-demand)] += chance * p
			}
		}
		stocks = next
	}
	return cost / 120
}
