package input

import (
	"cmp"
	"slices"
	"time"

	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/random/internal/opening"
)

// Times returns the column's timestamps as model times, earliest first. Dates
// count from [Options.Origin], times of day from midnight, and anything else is
// read as a duration since time 0.
func (c *Column) Times() ([]float64, error) {
	m, err := c.moments()
	times := own(c, m.times)
	slices.Sort(times)
	return times, err
}

// Timestamps returns the moments of [Column.Times], each on the clock where it was
// taken. Times with no date count from the zero [time.Time]. They need a unit.
func (c *Column) Timestamps() ([]time.Time, error) {
	m, err := c.moments()
	if err == nil && m.stamps == nil {
		err = c.fault(c.cells[0], "has no unit of time").settledBy("NumbersIn", "its unit")
	}
	stamps := own(c, m.stamps)
	slices.SortFunc(stamps, time.Time.Compare)
	return stamps, err
}

// Gaps returns the durations between successive [Column.Times]. It leaves out those
// across a night, a weekend or another time when the log was closed.
func (c *Column) Gaps() ([]float64, error) {
	m, err := c.moments()
	if err != nil {
		return nil, err
	}
	var gaps []float64
	if m.stamps == nil {
		times, _ := c.Times()
		for i := 1; i < len(times); i++ {
			gaps = append(gaps, times[i]-times[i-1])
		}
		return gaps, nil
	}
	stamps, _ := c.Timestamps()
	for _, gap := range opening.Find(stamps).Gaps {
		gaps = append(gaps, c.modelTime(gap))
	}
	return gaps, nil
}

// Arrivals returns one arrival at each of the [Column.Times].
func (c *Column) Arrivals() (random.Arrivals, error) {
	times, err := c.Times()
	if err != nil {
		return random.Arrivals{}, err
	}
	return random.Times(times...), nil
}

// HourlyRates returns Poisson arrivals. Each value is the number expected in one
// hour: the first from time 0, and the first again after the last.
func (c *Column) HourlyRates() (random.Arrivals, error) {
	rates, err := c.Numbers()
	if err = cmp.Or(err, c.needUnit()); err != nil {
		return random.Arrivals{}, err
	}
	if i := slices.IndexFunc(rates, func(rate float64) bool { return rate < 0 }); i >= 0 {
		return random.Arrivals{}, c.fault(own(c, c.cells)[i], "is negative")
	}
	if c.hole > 0 {
		return random.Arrivals{}, c.faultAt(c.hole, "an hour with no rate would shift the later ones; write 0, or delete the row")
	}
	hour := c.modelTime(time.Hour)
	for i := range rates {
		rates[i] /= hour
	}
	return random.CyclicRates(hour*float64(len(rates)), nil, rates), nil
}
