package fit

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/random/internal/opening"
)

// variationLevel is the p-value below which rates are taken to differ. It is strict, as
// there are several tests and each false alarm costs many parameters.
const variationLevel = 0.005

// A pearson sums a chi-square statistic.
type pearson struct{ statistic, terms float64 }

func (p *pearson) add(count, expected float64) {
	if expected > 0 {
		// The floor keeps one arrival in a sliver of time from deciding the test.
		p.statistic += (count - expected) * (count - expected) / max(expected, 1)
		p.terms++
	}
}

// exceeds tests it with some parameters fitted, for counts of the given dispersion.
func (p pearson) exceeds(fitted float64, d dispersion) bool {
	free := p.terms - fitted
	return free > 0 && distuv.F{D1: free, D2: d.freedom}.Survival(p.statistic/free/d.ratio) < variationLevel
}

// A dispersion is an estimate of counts' variance over their mean, with its degrees of freedom.
type dispersion struct{ ratio, freedom float64 }

func (p pearson) dispersion(fitted float64) dispersion {
	return dispersion{p.statistic / (p.terms - fitted), p.terms - fitted}
}

// variation tests whether the rate differs between slots and between weekdays. The tests
// allow for bursts and for busy days, which make counts uneven at a steady rate.
func (l *log) variation() (byHour, byWeekday bool, dayToDay float64) {
	bursts := dispersion{1, 1e5}
	if gaps := l.standardGaps(true); len(gaps) >= minValues && l.step < time.Hour {
		bursts.ratio = max(1, variance(gaps))
	}
	if slots, fitted := l.slotsByDate(); slots.terms >= fitted+15 && slots.dispersion(fitted).ratio > bursts.ratio {
		bursts = slots.dispersion(fitted)
	}
	var hours, days, cells pearson
	flat, count, observed := l.rates(false, false), l.pool(l.count, false, true), l.pool(l.observed, false, true)
	for slot := range l.shut {
		day := l.openDay()
		hours.add(count[day][slot], flat[day][slot]*observed[day][slot])
	}
	timed := l.step < 24*time.Hour
	byHour = timed && hours.exceeds(1, bursts)

	var dates pearson
	l.eachDate(l.rates(l.weekly, byHour), func(count, expected []float64) { dates.add(floats.Sum(count), floats.Sum(expected)) })
	open := 1.0 // weekdays with arrivals
	if l.weekly {
		open = 0
		expected := l.rates(false, timed)
		l.cells(func(day, slot int) { expected[day][slot] *= l.observed[day][slot] })
		total, due, slot := l.pool(l.count, true, false), l.pool(expected, true, false), slices.Index(l.shut, false)
		for day := range total {
			days.add(total[day][slot], due[day][slot])
			open += min(total[day][slot], 1)
		}
		l.cells(func(day, slot int) {
			cells.add(l.count[day][slot], expected[day][slot]*total[day][slot]/due[day][slot])
		})
		byWeekday = days.exceeds(1, bursts)
	}
	if dates.exceeds(open, bursts) {
		dayToDay = dates.dispersion(open).ratio
		byWeekday = byWeekday && (open < days.terms || days.exceeds(1, dates.dispersion(open)))
	}
	// Weekdays may also differ in shape, as when Saturday ends at noon.
	if timed && cells.exceeds(hours.terms+open-1, bursts) {
		byHour, byWeekday = true, true
	}
	return byHour, byWeekday, dayToDay
}

// slotsByDate compares each slot's count on each date with its usual one, and says how many
// usual ones there are.
func (l *log) slotsByDate() (slots pearson, fitted float64) {
	rates := l.rates(l.weekly, true)
	l.eachDate(rates, func(count, expected []float64) {
		for slot := range count {
			slots.add(count[slot], expected[slot])
		}
	})
	l.cells(func(day, slot int) {
		if (l.weekly || day == 0) && rates[day][slot] > 0 {
			fitted++
		}
	})
	return slots, fitted
}

// eachDate visits the dates in turn, with each slot's count and what the rates expect of it.
func (l *log) eachDate(rates grid, visit func(count, expected []float64)) {
	clock, spells := l.clock, l.spells
	for len(spells) > 0 {
		today := date(spells[0].from)
		count, expected := make([]float64, len(l.shut)), make([]float64, len(l.shut))
		for ; len(spells) > 0 && date(spells[0].from) <= today; spells = spells[1:] {
			l.overlaps(spells[0], func(day, slot int, minutes float64) { expected[slot] += minutes * rates[day][slot] })
		}
		for ; len(clock) > 0 && date(clock[0]) <= today; clock = clock[1:] {
			count[l.slot(clock[0])]++
		}
		visit(count, expected)
	}
}

// standardGaps returns values that are independent and exponential with mean 1 if the
// arrivals are Poisson within each slot of each date, or else within each date, whatever
// the rates. Given their number, such arrivals are spread uniformly, and these are the
// scaled logarithms of the shares of the remaining time that each leaves.
func (l *log) standardGaps(bySlot bool) (gaps []float64) {
	// Rounded times are spread over their step again, or ties would look like bursts.
	var stream random.Stream
	stream.Seed(uint64(len(l.clock)), 1)
	for first := 0; first < len(l.clock); {
		from, to := date(l.clock[first])*opening.Day, (date(l.clock[first])+1)*opening.Day
		if slot := l.slot(l.clock[first]); bySlot {
			from, to = from+float64(l.edges[slot]), from+float64(l.edges[slot+1])
		}
		end := first + 1
		for end < len(l.clock) && l.clock[end] < to && !l.broken[end-1] {
			end++
		}
		var times []float64
		for _, t := range l.clock[first:end] {
			times = append(times, t-from+l.step.Minutes()*stream.Float64())
		}
		slices.Sort(times)
		// Next to a closure, only an arrival shows how far the open time reaches.
		previous, length := 0.0, to-from
		if first == 0 || l.broken[first-1] {
			previous, times = times[0], times[1:]
		}
		if n := len(times); n > 0 && (end == len(l.clock) || l.broken[end-1] || times[n-1] >= length) {
			length, times = times[n-1], times[:n-1]
		}
		for i, t := range times {
			gaps = append(gaps, float64(len(times)-i)*math.Log((length-previous)/max(length-t, 1e-12)))
			previous = t
		}
		first = end
	}
	return gaps
}

// variance is relative to the square of the mean.
func variance(gaps []float64) float64 {
	mean, v := stat.MeanVariance(gaps, nil)
	return v / (mean * mean)
}

// testExponential returns the p-value of the Anderson-Darling test for a mean of 1. Nothing
// was fitted, so the statistic has its standard distribution: that of the sum over j of a
// chi-square with one degree of freedom, divided by j(j+1).
func testExponential(gaps []float64) float64 {
	slices.Sort(gaps)
	statistic, _ := exact(gaps).misfit(distuv.Exponential{Rate: 1})
	return andersonDarlingTail(statistic)
}

// andersonDarlingTail draws the first terms of that sum, and takes the rest at their mean.
// The largest term is not drawn but integrated, which makes small chances accurate too.
func andersonDarlingTail(statistic float64) float64 {
	const draws, terms = 4000, 15
	var stream random.Stream
	normal, sum := random.Normal(0, 1), 0.0
	for range draws {
		rest := 1.0 / (terms + 1)
		for j := 2.0; j <= terms; j++ {
			z := normal.Sample(&stream)
			rest += z * z / (j * (j + 1))
		}
		sum += math.Erfc(math.Sqrt(max(statistic-rest, 0)))
	}
	return sum / draws
}
