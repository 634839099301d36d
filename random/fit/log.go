package fit

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/tocher-sim/tocher/random/internal/opening"
)

// A log is arrivals on a grid of weekdays and slots. A slot is an hour of the day, or the
// part of one that is open. Times are readings of the clock, in minutes.
type log struct {
	opening.Hours
	clock  []float64
	broken []bool // for the gap after each arrival, whether it is closed or the clocks changed
	step   time.Duration
	weekly bool // whether it spans every weekday, and is more than a few visits

	edges           []int  // of the slots, from 0 to a day
	shut            []bool // for each slot
	dayOff          [7]bool
	spells          []spell
	count, observed grid
}

// A grid has a number for each slot of each weekday.
type grid [7][]float64

// A spell is a part of one date that the log covers.
type spell struct {
	from, to float64
	closed   bool // it lies in a gap with a closure
}

func newLog(times []time.Time) *log {
	l := &log{Hours: opening.Find(times), step: stepOf(times)}
	if l.step >= 24*time.Hour {
		l.Daily = nil // with dates alone, every arrival seems to be at midnight
	}
	dates := 0
	for i, t := range times {
		if l.clock = append(l.clock, opening.Minutes(t)); i == 0 || date(l.clock[i]) > date(l.clock[i-1]) {
			dates++
		}
	}
	l.weekly = dates >= 5 && date(l.clock[len(times)-1])-date(l.clock[0]) >= 6
	l.cutSlots()
	l.count = l.newGrid()
	for _, t := range l.clock {
		l.count[weekday(t)][l.slot(t)]++
	}

	from := l.clock[0]
	l.broken = slices.Clone(l.Closed)
	for i := range l.broken {
		gap := times[i+1].Sub(times[i]).Minutes()
		if l.broken[i] = l.Closed[i] || math.Abs(l.clock[i+1]-l.clock[i]-gap) > 1; l.broken[i] {
			l.cover(from, l.clock[i], false)
			l.cover(l.clock[i], l.clock[i]+gap, l.Closed[i])
			from = l.clock[i+1]
		}
	}
	l.cover(from, l.clock[len(times)-1]+l.step.Minutes(), false)
	l.dropUnobserved()
	return l
}

func date(t float64) float64 { return math.Floor(t / opening.Day) }
func weekday(t float64) int  { return opening.Phase(t, opening.Week) / opening.Day }

func (l *log) slot(t float64) int {
	return sort.SearchInts(l.edges, opening.Phase(t, opening.Day)+1) - 1
}

func (l *log) newGrid() (g grid) {
	for day := range g {
		g[day] = make([]float64, len(l.shut))
	}
	return g
}

// stepOf returns the coarsest usual step on which nearly all the times lie.
func stepOf(times []time.Time) time.Duration {
	const s, m = time.Second, time.Minute
	for _, step := range []time.Duration{24 * time.Hour, time.Hour, 30 * m, 15 * m, 10 * m, 5 * m, m, 30 * s, 10 * s, 5 * s, s, s / 10, s / 100, s / 1000} {
		off := 0
		for i := 0; i < len(times) && off <= len(times)/20; i++ {
			_, offset := times[i].Zone()
			if t := times[i].Add(time.Duration(offset) * s); !t.Truncate(step).Equal(t) {
				off++
			}
		}
		if off <= len(times)/20 {
			return step
		}
	}
	return time.Microsecond
}

// cutSlots divides the day at each hour, and where it opens and closes.
func (l *log) cutSlots() {
	open := opening.Day
	for _, s := range l.Daily {
		open -= s.Length
	}
	// The doors open before the first arrival: at the roundest time that leaves about five
	// arrivals' worth of time empty, at most.
	slack := 5 * float64(open) / float64(len(l.clock))
	round := func(minute, direction int) int {
		for _, unit := range []int{60, 30, 15, 10, 5} {
			empty := ((-direction*minute)%unit + unit) % unit
			if float64(empty) <= slack || float64(unit) <= l.step.Minutes() {
				return minute + direction*empty
			}
		}
		return minute
	}
	var shut [opening.Day]bool
	for _, s := range l.Daily {
		for minute := round(s.Start, 1); minute < round(s.Start+s.Length, -1); minute++ {
			shut[minute%opening.Day] = true
		}
	}
	const sliver = 10 // minutes, too few to have a rate of their own
	for minute := range shut {
		near := shut[max(minute-sliver, 0):min(minute+sliver, opening.Day)]
		if minute == 0 || shut[minute] != shut[minute-1] || minute%60 == 0 && !slices.Contains(near, true) {
			l.edges, l.shut = append(l.edges, minute), append(l.shut, shut[minute])
		}
	}
	l.edges = append(l.edges, opening.Day)
}

// cover adds the spells from one time to another.
func (l *log) cover(from, to float64, closed bool) {
	for from < to {
		end := min(to, (date(from)+1)*opening.Day)
		l.spells = append(l.spells, spell{from, end, closed})
		from = end
	}
}

// overlaps visits the open slots, with the minutes of each that are in the spell.
func (l *log) overlaps(s spell, visit func(day, slot int, minutes float64)) {
	midnight := date(s.from) * opening.Day
	for i, shut := range l.shut {
		if minutes := min(s.to-midnight, float64(l.edges[i+1])) - max(s.from-midnight, float64(l.edges[i])); minutes > 0 && !shut && !l.dayOff[weekday(s.from)] {
			visit(weekday(s.from), i, minutes)
		}
	}
}

func (l *log) expected(s spell, rates grid) (arrivals float64) {
	l.overlaps(s, func(day, slot int, minutes float64) { arrivals += minutes * rates[day][slot] })
	return arrivals
}

// dropUnobserved removes holidays and times when nobody kept the log, which would dilute
// the rates. They are the closed spells in which many arrivals were due, and a quarter or
// more of that day's. A quiet evening is not one. Each that goes raises the rates, so this
// is repeated.
func (l *log) dropUnobserved() {
	for before := -1; len(l.spells) != before; {
		before, l.observed = len(l.spells), l.newGrid()
		for _, s := range l.spells {
			l.overlaps(s, func(day, slot int, minutes float64) { l.observed[day][slot] += minutes })
		}
		rates := l.rates(l.weekly, true)
		l.spells = slices.DeleteFunc(l.spells, func(s spell) bool {
			midnight := date(s.from) * opening.Day
			return s.closed && l.expected(s, rates) > max(8, l.expected(spell{from: midnight, to: midnight + opening.Day}, rates)/4)
		})
	}
}

// closeDaysOff closes the weekdays that have no arrivals, and reports whether there are any.
func (l *log) closeDaysOff() bool {
	for day, counts := range l.count {
		l.dayOff[day] = slices.Max(counts) == 0
	}
	return slices.Contains(l.dayOff[:], true)
}

// openDay returns a weekday that is not closed.
func (l *log) openDay() int { return slices.Index(l.dayOff[:], false) }

// pool sums a grid over the weekdays unless byDay, and over the slots unless bySlot. Each
// cell of the result has the sum that it is part of.
func (l *log) pool(g grid, byDay, bySlot bool) grid {
	sums := l.newGrid()
	sumOf := func(day, slot int) *float64 {
		if !byDay {
			day = 0
		}
		if !bySlot {
			slot = 0
		}
		return &sums[day][slot]
	}
	pooled := l.newGrid()
	l.cells(func(day, slot int) { *sumOf(day, slot) += g[day][slot] })
	l.cells(func(day, slot int) { pooled[day][slot] = *sumOf(day, slot) })
	return pooled
}

// cells visits the open slots of each weekday.
func (l *log) cells(visit func(day, slot int)) {
	for day := range 7 {
		for slot, shut := range l.shut {
			if !shut && !l.dayOff[day] {
				visit(day, slot)
			}
		}
	}
}

// rates returns arrivals for each minute observed, pooled as by pool.
func (l *log) rates(byDay, bySlot bool) grid {
	rates, observed := l.pool(l.count, byDay, bySlot), l.pool(l.observed, byDay, bySlot)
	l.cells(func(day, slot int) {
		// The log's first or last arrival may be a moment inside a slot, and is no rate.
		rates[day][slot] /= max(observed[day][slot], min(10, l.clock[len(l.clock)-1]-l.clock[0]), 1e-9)
	})
	return rates
}
