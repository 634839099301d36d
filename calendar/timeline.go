package calendar

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/tocher-sim/tocher/internal/decimal"
)

// Timeline is a [Calendar] on an axis of numbers. It works out its changes as they are
// needed, and keeps them, so an answer takes O(log n) time. It is for one goroutine.
type Timeline struct {
	rules *rules
	plain bool
	epoch time.Time
	unit  float64 // in nanoseconds

	marks       []mark
	first, next day // the days that the marks cover
	changed     day // the last of them that had a mark
	recent      int // the mark that was last found
}

// A mark is a change of level. Its totals are in seconds, which add up exactly.
type mark struct {
	at, level      float64
	unix           int64
	open, weighted float64 // before it: the open time, and that times the level
}

// Reach is how far from a time, in years, a [Timeline] looks. What lies beyond is never reached.
const Reach = 1000

// Levels returns the levels that the calendar's text gives to its hours, the lowest first.
func (l *Timeline) Levels() []float64 {
	if l.plain {
		return []float64{1}
	}
	return slices.Clone(l.rules.levels)
}

// At returns the level at time t, which is 0 if it is closed, and when that next changes, or +Inf.
func (l *Timeline) At(t float64) (level, until float64) {
	i := l.find(t)
	return l.marks[i].level, l.end(i)
}

// NextOpen returns t if it is open then, and else the next opening, or +Inf.
func (l *Timeline) NextOpen(t float64) float64 {
	if math.IsInf(t, 1) {
		return t
	}
	if level, until := l.At(t); level == 0 {
		return until
	}
	return t
}

// NextClosed returns t if it is closed then, and else the next closing, or +Inf.
func (l *Timeline) NextClosed(t float64) float64 {
	limit := t + l.reach()
	for t < limit {
		level, until := l.At(t)
		if level == 0 {
			return t
		}
		t = until
	}
	return math.Inf(1)
}

// Between returns how much of the time from one moment to a later one is open.
func (l *Timeline) Between(from, to float64) float64 {
	if !(from < to) {
		return 0
	}
	i, j := l.find(from), l.find(to)
	part := func(i int, from, to float64) float64 {
		if l.marks[i].level == 0 {
			return 0
		}
		return decimal.Sub(to, from)
	}
	if i == j {
		return part(i, from, to)
	}
	second, last := &l.marks[i+1], &l.marks[j]
	return part(i, from, second.at) + l.units(last.open-second.open) + part(j, last.at, to)
}

// After returns the first time by which it has been open for d since t, or +Inf.
func (l *Timeline) After(t, d float64) float64 { return l.after(t, d, false) }

// AfterAtLevel is After with time counted as many times over as the level says.
func (l *Timeline) AfterAtLevel(t, d float64) float64 { return l.after(t, d, true) }

func (l *Timeline) after(t, d float64, weighted bool) float64 {
	if d <= 0 {
		return t
	}
	pace := func(i int) float64 {
		if level := l.marks[i].level; weighted || level == 0 {
			return level
		}
		return 1
	}
	total := func(i int) float64 {
		if weighted {
			return l.marks[i].weighted
		}
		return l.marks[i].open
	}
	// Work that ends at closing time but for rounding must not run on into the next day.
	slack := (math.Abs(t) + d) * 0x1p-44
	i, limit := l.find(t), t+l.reach()
	if !(d <= l.reach()*max(1, l.rules.levels[len(l.rules.levels)-1])) {
		return math.Inf(1)
	}
	if end := l.end(i); end < math.Inf(1) && (pace(i) == 0 || (end-t)*pace(i) < d-slack) {
		d -= decimal.Sub(end, t) * pace(i)
		start := i + 1
		done := func(j int) float64 { return l.units(total(j) - total(start)) }
		enough := func(j int) bool { return done(j) > 0 && done(j) >= d-slack }
		for last := len(l.marks) - 1; !enough(last) && l.end(last) < math.Inf(1); last = len(l.marks) - 1 {
			if l.marks[last].at > limit {
				return math.Inf(1)
			}
		}
		i = start + sort.Search(len(l.marks)-start, func(n int) bool { return enough(start + n) }) - 1
		t, d = l.marks[i].at, d-done(i)
	}
	if pace(i) == 0 {
		return math.Inf(1)
	}
	if end := l.end(i); (end-t)*pace(i) <= d+slack {
		return end
	}
	return decimal.Add(t, d/pace(i))
}

func (l *Timeline) units(seconds float64) float64 {
	if l.unit < 1e9 {
		return seconds * (1e9 / l.unit)
	}
	return seconds / (l.unit / 1e9)
}

func (l *Timeline) reach() float64 { return l.units(Reach * 366 * daySeconds) }

// find returns the index of the last mark that is not after t. It may move the marks.
func (l *Timeline) find(t float64) int {
	if i := l.recent; i+1 < len(l.marks) && l.marks[i].at <= t && t < l.marks[i+1].at {
		return i
	}
	if l.marks == nil || t < l.marks[0].at {
		// Going twice as far back as before keeps the restarts few.
		today := dayOf(l.epoch)
		back := day(-max(min(t, 0), -l.reach()) / l.units(daySeconds))
		if first := today - 2*back - 2; l.marks == nil || first < l.first {
			l.first, l.next, l.changed, l.marks = first, first, today, nil
			l.addDay()
		}
	}
	limit := l.marks[len(l.marks)-1].at + l.reach()
	for l.marks[len(l.marks)-1].at <= min(t, limit) && l.end(len(l.marks)-1) < math.Inf(1) {
	}
	l.recent = max(0, sort.Search(len(l.marks), func(i int) bool { return l.marks[i].at > t })-1)
	return l.recent
}

// end returns the time of the mark after the given one, or +Inf if there will be none.
func (l *Timeline) end(i int) float64 {
	// A mark can still be replaced by the next day's first, if the clocks skip midnight.
	for i+1 == len(l.marks) || i+2 == len(l.marks) && l.next <= l.changed+1 {
		if l.next > max(l.changed, l.rules.lastDate)+l.rules.cycle() {
			return math.Inf(1)
		}
		l.addDay()
	}
	return l.marks[i+1].at
}

func (l *Timeline) addDay() {
	spans := l.rules.spansOn(l.next)
	for _, at := range edges(spans, 0, daySeconds) {
		level := levelAt(spans, at)
		if l.plain && level > 0 {
			level = 1
		}
		if l.marks == nil || level != l.marks[len(l.marks)-1].level {
			l.addMark(instant(int64(l.next)*daySeconds+int64(at), l.epoch.Location()), level)
			l.changed = max(l.changed, l.next)
		}
	}
	l.next++
}

func (l *Timeline) addMark(unix int64, level float64) {
	m := mark{at: l.units(float64(unix-l.epoch.Unix())) - float64(l.epoch.Nanosecond())/l.unit, level: level, unix: unix}
	if n := len(l.marks); n > 1 && l.marks[n-1].unix == unix {
		l.marks = l.marks[:n-1] // the clocks have skipped all of it
	}
	if n := len(l.marks); n > 0 {
		last := l.marks[n-1]
		if last.level == level {
			return
		}
		seconds := float64(unix - last.unix)
		if m.open, m.weighted = last.open, last.weighted+seconds*last.level; last.level > 0 {
			m.open += seconds
		}
	}
	l.marks = append(l.marks, m)
}
