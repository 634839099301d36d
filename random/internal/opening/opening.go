// Package opening finds when a log of arrivals was closed, so that a night is not taken
// for one long gap.
package opening

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// The minutes in each cycle of the clock.
const (
	Day  = 24 * 60
	Week = 7 * Day
)

// shortest is the least time that counts as a closure, in minutes.
const shortest = 30

// Hours are what a log shows of when it was open.
type Hours struct {
	Daily  []Stretch       // the times of day at which it was always closed
	Closed []bool          // for the gap after each arrival but the last, whether it has a closure in it
	Gaps   []time.Duration // the other gaps
}

// A Stretch is a part of a cycle, in minutes. It may run on past the cycle's end.
type Stretch struct{ Start, Length int }

// Minutes returns what the clock read at t, as minutes since the midnight that began
// Monday, 5 January 1970.
func Minutes(t time.Time) float64 {
	_, offset := t.Zone()
	return (float64(t.Unix()+int64(offset)-4*Day*60) + float64(t.Nanosecond())/1e9) / 60
}

// Phase returns the whole minute of a cycle in which a reading of the clock falls.
func Phase(minutes float64, cycle int) int {
	return (int(int64(math.Floor(minutes))%int64(cycle)) + cycle) % cycle
}

// Find takes arrivals, earliest first. A gap has a closure in it if it spans a time of
// day or of the week at which nobody ever came, or if it stands far above all the others.
func Find(times []time.Time) Hours {
	if len(times) < 2 {
		return Hours{}
	}
	h := Hours{Closed: make([]bool, len(times)-1)}
	clock, gaps := make([]float64, len(times)), make([]time.Duration, len(times)-1)
	for i, t := range times {
		if clock[i] = Minutes(t); i > 0 {
			gaps[i-1] = t.Sub(times[i-1])
		}
	}
	// Seen once, a short empty stretch may be only the longest of a skewed lot of gaps.
	var once []Stretch
	for _, s := range emptyStretches(clock, Day, shortest) {
		if across := gapsAcross(clock, s, Day); len(across) == 1 && s.Length < 6*60 {
			once = append(once, s)
		} else {
			h.Daily = append(h.Daily, s)
			h.close(across)
		}
	}
	for _, s := range emptyStretches(clock, Week, Day) {
		h.close(gapsAcross(clock, s, Week))
	}
	h.close(outstanding(gaps, h.Closed))
	for _, s := range once {
		if h.Closed[gapsAcross(clock, s, Day)[0]] {
			h.Daily = append(h.Daily, s)
		}
	}
	h.Gaps = gaps[:0]
	for i, gap := range gaps {
		if !h.Closed[i] {
			h.Gaps = append(h.Gaps, gap)
		}
	}
	return h
}

func (h Hours) close(gaps []int) {
	for _, i := range gaps {
		h.Closed[i] = true
	}
}

// emptyStretches lays all cycles on top of each other, and returns the stretches with no
// arrival that chance would leave empty less than once in a thousand logs. Arrivals in one
// minute count once, as they may be one group.
func emptyStretches(clock []float64, cycle, least int) []Stretch {
	used := make([]bool, cycle)
	n := 0.0
	for i, t := range clock {
		used[Phase(t, cycle)] = true
		if i == 0 || math.Floor(t) != math.Floor(clock[i-1]) {
			n++
		}
	}
	var minutes []int
	for minute := range used {
		if used[minute] {
			minutes = append(minutes, minute)
		}
	}
	var empty []Stretch
	for i, minute := range minutes {
		next := minutes[(i+1)%len(minutes)]
		empty = append(empty, Stretch{(minute + 1) % cycle, (next - minute - 1 + cycle) % cycle})
	}
	slices.SortStableFunc(empty, func(a, b Stretch) int { return cmp.Compare(b.Length, a.Length) })
	open, found := cycle, 0
	for i, s := range empty[:len(empty)-1] {
		if s.Length < least || n*math.Pow(1-float64(s.Length)/float64(open), n-1) > 1e-3 {
			break
		}
		// Skewed gaps and timetables leave long stretches too, but none that stands apart.
		if open -= s.Length; s.Length >= 3*empty[i+1].Length {
			found = i + 1
		}
	}
	return empty[:found]
}

// gapsAcross returns the gaps that contain the middle of the stretch, in any cycle.
func gapsAcross(clock []float64, s Stretch, cycle int) (gaps []int) {
	turn := func(t float64) float64 { return math.Floor((t - float64(s.Start+s.Length/2)) / float64(cycle)) }
	for i := 1; i < len(clock); i++ {
		if turn(clock[i]) > turn(clock[i-1]) {
			gaps = append(gaps, i-1)
		}
	}
	return gaps
}

// outstanding returns those of the gaps not yet closed that are each at least 4 times as
// long as any of the rest, and 20 times their mean. They are at most one gap in five.
func outstanding(gaps []time.Duration, closed []bool) (found []int) {
	var open []time.Duration
	var sum time.Duration
	for i, gap := range gaps {
		// Ties do not count, or any gap would stand out among batches.
		if !closed[i] && gap > 0 {
			open, sum = append(open, gap), sum+gap
		}
	}
	slices.Sort(open)
	var least time.Duration
	for rest := len(open) - 1; 5*rest >= 4*len(open) && rest > 0 && open[rest] >= shortest*time.Minute; rest-- {
		if sum -= open[rest]; open[rest]/4 >= open[rest-1] && open[rest]/20 >= sum/time.Duration(rest) {
			least = open[rest]
		}
	}
	for i, gap := range gaps {
		if least > 0 && gap >= least {
			found = append(found, i)
		}
	}
	return found
}
