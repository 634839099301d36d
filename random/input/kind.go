package input

import (
	"math"
	"slices"
	"time"
)

// A Kind is what a column holds.
type Kind string

// The kinds of column.
const (
	Durations  Kind = "durations"
	Timestamps Kind = "timestamps"
	Counts     Kind = "counts"
	// WholeNumbers have no unit, and a heading that does not say whether they are
	// durations or counts.
	WholeNumbers Kind = "whole numbers"
)

// Kind says what the column holds, for a program that does not know. That is [Options.As]
// if it is set. Values that could as well be timestamps as durations are an [Error].
func (c *Column) Kind() (Kind, error) {
	if c.options.As != "" {
		return c.options.As, nil
	} else if c.Dated() || c.options.DateColumn != "" {
		return Timestamps, nil
	}
	if kind, err := c.kindOfClock(); kind != "" || err != nil {
		return kind, err
	}
	values, err := c.amounts()
	if err == nil {
		err = c.refuseCounted(values, "As")
	}
	if err != nil {
		return "", err
	}
	// Independent values rise half the time. A few rows may be out of order.
	if rises, falls := steps(values); max(rises, falls) >= 9+5*min(rises, falls) {
		return "", c.askKind("runs steadily up or down, like times of arrival")
	}
	switch {
	case c.options.NumbersIn != 0 || !c.all(isNumber) || slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) }):
	case c.heading.saysCount() || c.heading.has("queue line") && c.heading.has("length"):
		return Counts, nil
	case !c.heading.saysDuration() && !c.heading.has("time*"):
		return WholeNumbers, nil
	}
	return Durations, nil
}

// kindOfClock judges values that could be times of day. It returns "" for others, and for
// those that are mostly under an hour, since few logs are of the hour after midnight.
func (c *Column) kindOfClock() (Kind, error) {
	possibly, surely := c.likeClock()
	if !possibly && !hasColon(c.cells[0].text) || c.options.Clock == MinutesSeconds {
		return "", nil
	}
	clock, err := c.timesOfDay()
	if err != nil {
		return "", nil
	}
	slices.Sort(clock)
	switch named := c.namesMoment(); {
	case clock[len(clock)/2] < time.Hour:
	case named && (surely || c.dates != nil || !possibly && c.heading.saysMoment()):
		return Timestamps, nil
	case named || surely && c.options.Clock == "" || (!possibly || c.heading.clock() != "") && !c.heading.saysDuration() && clock[0] >= 5*time.Hour:
		return "", c.askKind("could be times of day")
	}
	return "", nil
}

func (s *source) askKind(why string) error {
	return s.faultAt(0, "column %q %s", s.name, why).settledBy("As", "timestamps or durations")
}
