package input

import (
	"slices"
	"time"
)

// localize puts each stamp in the zone. One that is not zoned comes as a reading of the
// clock, written as if it were UTC.
func (s *source) localize(stamps []time.Time, zoned []bool) error {
	zone := s.options.Zone
	if zone == nil {
		if i := slices.Index(zoned, !zoned[0]); i >= 0 {
			return s.fault(s.cells[i], "and line %d differ in having an offset from UTC", s.cells[0].line).
				settledBy("Zone", "the zone of those without one")
		} else if i := repeatedHour(stamps); i >= 0 && !zoned[0] {
			return s.fault(s.cells[i], "seems to start an hour again, as when the clocks go back").
				settledBy("Zone", "where it was taken, or UTC if they did not")
		}
		return nil
	}
	newestFirst := stamps[0].After(stamps[len(stamps)-1])
	for i := 0; i < len(stamps); i++ {
		if zoned[i] {
			stamps[i] = stamps[i].In(zone)
			continue
		}
		early, late, ok := readings(stamps[i], zone)
		if !ok {
			return s.fault(s.cells[i], "never happened in %s, where the clocks went forward", zone)
		} else if early.Equal(late) {
			stamps[i] = early
			continue
		}
		n := settleRepeatedHour(stamps[i:], zoned[i:], zone, newestFirst)
		if n == 0 {
			return s.fault(s.cells[i], "happened twice in %s, where the clocks went back, and the order of the rows does not say which; add its offset from UTC", zone)
		}
		i += n - 1
	}
	return nil
}

// readings returns the first and the last moment at which the zone's clocks read as wall
// does in UTC. They differ only in the hour that is repeated.
func readings(wall time.Time, zone *time.Location) (early, late time.Time, ok bool) {
	for _, nearby := range []time.Duration{-day, day} {
		_, offset := wall.Add(nearby).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := t.Zone(); actual == offset {
			if late = t; !ok {
				early, ok = t, true
			}
		}
	}
	return early, late, ok
}

// settleRepeatedHour localizes the leading stamps that happened twice, and returns how
// many they are. It returns 0 unless they turn back exactly once, which is the change.
func settleRepeatedHour(stamps []time.Time, zoned []bool, zone *time.Location, newestFirst bool) int {
	var settled []time.Time
	turns := 0
	for i, wall := range stamps {
		early, late, _ := readings(wall, zone)
		if zoned[i] || early.Equal(late) || wall.Sub(stamps[0]).Abs() > day {
			break
		}
		if i > 0 && !wall.Equal(stamps[i-1]) && wall.After(stamps[i-1]) == newestFirst {
			turns++
		}
		if (turns > 0) == newestFirst {
			late = early
		}
		settled = append(settled, late)
	}
	if turns != 1 {
		return 0
	}
	return copy(stamps, settled)
}

// repeatedHour returns the index at which a log that is otherwise in order turns back
// within one of the small hours of a Sunday in either hemisphere's autumn, or -1.
func repeatedHour(stamps []time.Time) int {
	newestFirst := stamps[0].After(stamps[len(stamps)-1])
	found, strays := -1, 0
	for i := 1; i < len(stamps); i++ {
		t, before := stamps[i], stamps[i-1]
		if t.Equal(before) || t.After(before) != newestFirst {
			continue
		}
		autumn := slices.Contains([]time.Month{time.March, time.April, time.October, time.November}, t.Month())
		if autumn && t.Weekday() == time.Sunday && t.Hour() < 4 && t.Truncate(time.Hour).Equal(before.Truncate(time.Hour)) {
			found = i
		} else {
			strays++
		}
	}
	if strays > len(stamps)/100 {
		return -1
	}
	return found
}
