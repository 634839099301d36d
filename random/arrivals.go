package random

import (
	"cmp"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/calendar"
)

// Arrivals describes when entities arrive, and how many at a time. Make one
// with [Every], [Times], [Rates] or [CyclicRates]. The methods that refine it
// return a changed copy, and may be called in any order; a second call of the
// same method replaces the first. A bad parameter is reported when a source
// starts.
type Arrivals struct {
	// At most one of these three is set.
	gap   Distribution
	times []float64
	rates *rateProfile

	hours              *calendar.Calendar
	batch, afterEffect Distribution
	limit              int
	per                float64 // the time that the rates count over
	from, until        float64

	hasLimit, hasFrom, hasUntil bool

	bad *refusal // the first bad parameter
}

// Every brings arrivals separated by gaps drawn from gap. The first comes after
// one gap, unless [Arrivals.From] gives its time. An infinite gap ends them.
func Every(gap Distribution) Arrivals {
	return Arrivals{gap: gap, bad: vetDistribution("Every", "gap", gap)}
}

// Times brings one arrival at each of the given times, which may repeat and be
// in any order.
func Times(times ...float64) Arrivals {
	sorted := append([]float64{}, times...) // not nil, even if empty
	slices.Sort(sorted)
	return Arrivals{times: sorted, bad: vetEach("Times", "times", times, finite)}
}

// Per says that the rates of [Rates] or [CyclicRates] count arrivals in d units of
// time, and not in one. Hourly rates in a model that counts minutes are Per(60).
func (a Arrivals) Per(d float64) Arrivals {
	const call = "Arrivals.Per"
	a.per = d
	a.bad = cmp.Or(a.bad, vet(call, positive("d", d)))
	if a.bad == nil && a.rates == nil {
		a.bad = refuse(call, "only Rates and CyclicRates have rates")
	}
	return a
}

// Limit ends the arrivals after n entities, cutting the last batch to fit.
func (a Arrivals) Limit(n int) Arrivals {
	a.limit, a.hasLimit = n, true
	a.bad = cmp.Or(a.bad, vet("Arrivals.Limit", param{"n", float64(n), n >= 0, "at least 0"}))
	return a
}

// From lets nothing arrive before time t. With [Every], the first arrival is at
// t itself.
func (a Arrivals) From(t float64) Arrivals {
	a.from, a.hasFrom = t, true
	a.bad = cmp.Or(a.bad, vet("Arrivals.From", finite("t", t)))
	return a
}

// Until lets nothing arrive after time t. An arrival at t itself still comes.
func (a Arrivals) Until(t float64) Arrivals {
	a.until, a.hasUntil = t, true
	a.bad = cmp.Or(a.bad, vet("Arrivals.Until", param{"t", t, t > math.Inf(-1), "finite or +Inf"}))
	return a
}

// Batch makes each arrival bring a number of entities drawn from size, which
// must give whole numbers from 0 to 1e9.
func (a Arrivals) Batch(size Distribution) Arrivals {
	a.batch = size
	a.bad = cmp.Or(a.bad, vetDistribution("Arrivals.Batch", "size", size))
	return a
}

// AfterEffect blocks the source after each arrival, for a time drawn from
// blocked. With [Every], the next gap starts when the block ends. With the other
// kinds, arrivals that fall within the block are lost.
func (a Arrivals) AfterEffect(blocked Distribution) Arrivals {
	a.afterEffect = blocked
	a.bad = cmp.Or(a.bad, vetDistribution("Arrivals.AfterEffect", "blocked", blocked))
	return a
}
