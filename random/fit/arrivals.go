package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/random/internal/opening"
)

// A Pattern describes a log of arrivals as a rate that follows the clock.
type Pattern struct {
	N        int
	Closures int           // the gaps that span a night or another time when the log was closed
	Step     time.Duration // what the timestamps were rounded to

	// ByHour and ByWeekday say whether the rate differs by more than chance while open.
	ByHour, ByWeekday bool
	// Weekly says that the weekdays differ, if only because some are closed.
	Weekly bool
	// Periods cover a day from midnight or, if Weekly, a week from Monday.
	Periods []Period
	// Hourly covers a day by the hour, whether or not the rate varies.
	Hourly []Period

	// P is the chance of arrivals so unevenly or so evenly spread within the periods, if
	// they are Poisson. It is NaN if they are too few or too coarsely rounded to tell.
	P float64
	// Burstiness is the variance of the gaps within the periods, over that of Poisson gaps.
	Burstiness float64
	// DayToDay is the variance of the days' totals, over that of Poisson totals. It is 0
	// unless they differ by more than chance.
	DayToDay float64
}

// A Period is a part of a day or a week with one rate.
type Period struct {
	Start, Length time.Duration
	PerHour       float64 // 0 if it was closed, or if the log does not cover it
}

// Arrivals finds the pattern of at least 10 arrivals. Each is placed by its own clock.
func Arrivals(times []time.Time) (Pattern, error) {
	if len(times) < minValues {
		return Pattern{}, fmt.Errorf("a pattern needs at least %d arrivals", minValues)
	}
	times = slices.Clone(times)
	slices.SortFunc(times, time.Time.Compare)
	if span := times[len(times)-1].Sub(times[0]); span == 0 {
		return Pattern{}, errors.New("all the arrivals are at one time")
	} else if span == math.MaxInt64 {
		return Pattern{}, errors.New("the arrivals are over the limit of 292 years apart")
	}
	l := newLog(times)
	p := Pattern{N: len(times), Closures: len(l.Closed) - len(l.Gaps), Step: l.step, P: math.NaN()}
	p.ByHour, p.ByWeekday, p.DayToDay = l.variation()
	if p.Weekly = p.ByWeekday; p.Weekly && l.closeDaysOff() {
		p.ByHour, p.ByWeekday, p.DayToDay = l.variation()
	}
	rates := l.rates(p.ByWeekday, p.ByHour)
	p.Periods, p.Hourly = l.periods(rates, p.Weekly), l.periods(l.rates(false, true), false)
	if gaps := l.standardGaps(p.ByHour); len(gaps) >= minValues && l.step < time.Hour {
		p.P, p.Burstiness = testExponential(gaps), variance(gaps)
	}
	return p, nil
}

// periods joins neighbours that have the same rate.
func (l *log) periods(rates grid, weekly bool) (periods []Period) {
	days := rates[:]
	if !weekly {
		days = rates[l.openDay():][:1]
	}
	for day := range days {
		for i, rate := range days[day] {
			length := time.Duration(l.edges[i+1]-l.edges[i]) * time.Minute
			if last := len(periods) - 1; last >= 0 && periods[last].PerHour == 60*rate {
				periods[last].Length += length
			} else {
				periods = append(periods, Period{time.Duration(day*opening.Day+l.edges[i]) * time.Minute, length, 60 * rate})
			}
		}
	}
	return periods
}

func (p Pattern) cycle() time.Duration {
	last := p.Periods[len(p.Periods)-1]
	return last.Start + last.Length
}

// Arrivals returns Poisson arrivals at the pattern's rates, for a model with the given
// unit of time. Its time 0 is midnight, and on a Monday if the pattern is weekly.
func (p Pattern) Arrivals(unit time.Duration) random.Arrivals {
	var starts, rates []float64
	for _, period := range p.Periods {
		starts, rates = append(starts, float64(period.Start)/float64(unit)), append(rates, period.PerHour)
	}
	return random.CyclicRates(float64(p.cycle())/float64(unit), starts, rates).Per(float64(time.Hour) / float64(unit))
}

// Expression returns Go source for [Pattern.Arrivals], with rates to four digits.
func (p Pattern) Expression(unit time.Duration) string {
	in := func(d time.Duration) string { return fmt.Sprintf("%.10g", float64(d)/float64(unit)) }
	var starts, rates []string
	for _, period := range p.Periods {
		starts, rates = append(starts, in(period.Start)), append(rates, literal(period.PerHour, period.PerHour))
	}
	return fmt.Sprintf("random.CyclicRates(%s,\n\t%s,\n\t%s,\n).Per(%s)", in(p.cycle()), listOf(starts), listOf(rates), in(time.Hour))
}

func listOf(numbers []string) string {
	var lines []string
	for line := range slices.Chunk(numbers, 12) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return "[]float64{" + strings.Join(lines, ",\n\t\t") + "}"
}
