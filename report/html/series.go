package html

import "math"

// A chart has up to maxBuckets, or fewer if all series together would have more
// than bucketBudget. Each doubling of the time fills half of them anew, which would
// dwarf the start of a large model's run, so while the window is open the budget is less.
const (
	maxBuckets   = 512
	minBuckets   = 16
	bucketBudget = 100_000
	earlyBudget  = 20_000
)

// A chart cuts model time into buckets of one width, for every series. When the
// run outgrows them, neighbours merge and the width doubles.
type chart struct {
	series  []*series
	rows    [][]bucket // by time and then by series, the order in which they are filled; a row may be short
	spare   [][]bucket // emptied rows
	values  []float64  // for advance: of each series, or NaN for observations
	grown   bool       // it has the whole budget
	width   float64    // a power of two, so that edges are exact; 0 until time has passed
	edge    float64    // the end of the bucket that the clock is in
	rewound bool       // the clock is about to go back to 0, and the totals with it
}

type series struct {
	gauge
	index   int     // in the rows
	last    reading // the totals that are in the buckets already
	at      float64 // and up to when
	changes changes
}

// A bucket's weight is a length of time, or a number of observations.
type bucket struct{ sum, weight, low, high float64 }

func (b *bucket) merge(other bucket) {
	if other.weight == 0 && other.low == 0 && other.high == 0 {
		return
	}
	if b.weight == 0 && b.low == 0 && b.high == 0 {
		*b = other
		return
	}
	b.sum, b.weight = b.sum+other.sum, b.weight+other.weight
	// The built-in min and max pay for a care of NaN that is not needed here.
	if other.low < b.low {
		b.low = other.low
	}
	if other.high > b.high {
		b.high = other.high
	}
}

// mean stays within the extremes, though the sum is a difference of large totals.
func (b bucket) mean() float64 {
	if b.weight == 0 {
		return math.NaN()
	}
	return min(max(b.sum/b.weight, b.low), b.high)
}

func (c *chart) add(all []*series, now float64) {
	for _, s := range all {
		s.last, s.at, s.index = s.read(), now, len(c.series)
		c.series = append(c.series, s)
	}
}

func (c *chart) index(t float64) int {
	if c.width == 0 {
		return 0
	}
	return int(t / c.width)
}

// row returns the buckets of all series at an index.
func (c *chart) row(i int) []bucket {
	for len(c.rows) <= i {
		var row []bucket
		if n := len(c.spare); n > 0 {
			row, c.spare = c.spare[n-1], c.spare[:n-1]
		}
		c.rows = append(c.rows, row)
	}
	if lack := len(c.series) - len(c.rows[i]); lack > 0 {
		c.rows[i] = append(c.rows[i], make([]bucket, lack)...)
	}
	return c.rows[i]
}

// fit widens the buckets until they reach past t.
func (c *chart) fit(t float64) {
	budget := earlyBudget
	if c.grown {
		budget = bucketBudget
	}
	limit := min(maxBuckets, max(minBuckets, budget/max(1, len(c.series))))
	if c.width == 0 && t > 0 {
		_, exponent := math.Frexp(t / maxBuckets)
		c.width = max(math.Ldexp(1, exponent-1), math.SmallestNonzeroFloat64)
	}
	for t/c.width >= float64(limit) {
		c.width *= 2
		for i, row := range c.rows {
			if i%2 == 0 {
				c.rows[i/2] = row
				continue
			}
			into := c.row(i / 2)
			for j, b := range row {
				into[j].merge(b)
			}
			c.spare = append(c.spare, row[:0])
		}
		c.rows = c.rows[:(len(c.rows)+1)/2]
	}
}

// collect files what has happened since the last reading, all of it in one bucket.
func (c *chart) collect(now float64) {
	c.fit(now)
	row := c.row(c.index(now))
	for i, s := range c.series {
		r := s.read()
		weight := now - s.at
		if s.value == nil {
			weight = float64(r.count - s.last.count)
		}
		if weight < 0 { // the model has reset this tally by itself
			weight, s.last = float64(r.count), reading{}
		}
		row[i].merge(bucket{r.total - s.last.total, weight, r.low, r.high})
		s.last, s.at = r, now
	}
}

// advance follows the clock from now to a time before which nothing changes.
func (c *chart) advance(now, to float64) {
	c.collect(now)
	if c.fit(to); c.width == 0 {
		return
	}
	c.values = c.values[:0]
	for _, s := range c.series {
		v := math.NaN()
		if s.at = to; s.ramp != nil {
			c.slide(s, now, to)
		} else if s.value != nil {
			v = s.value()
			s.last.total += v * (to - now)
		}
		c.values = append(c.values, v)
	}
	for t, i := now, c.index(now); t < to; i++ {
		end, row := min(to, float64(i+1)*c.width), c.row(i)
		for j, v := range c.values {
			if !math.IsNaN(v) {
				row[j].merge(bucket{v * (end - t), end - t, v, v})
			}
		}
		t = end
	}
	c.edge = float64(c.index(to)+1) * c.width
}

// slide is advance for a series that goes on changing.
func (c *chart) slide(s *series, now, to float64) {
	for t, i := now, c.index(now); t < to; i++ {
		end := min(to, float64(i+1)*c.width)
		low, high := s.ramp.Lap(end)
		_, area := s.ramp.At(end)
		c.row(i)[s.index].merge(bucket{area - s.last.total, end - t, low, high})
		t, s.last.total = end, area
	}
}

// reset comes just before the totals go back to 0.
func (c *chart) reset(now float64) {
	if !c.rewound {
		c.collect(now)
	}
	c.rewound = false
	for _, s := range c.series {
		s.last = reading{}
	}
}

type seriesData struct {
	Role   role    `json:"role"`
	Mean   numbers `json:"mean"`
	Low    numbers `json:"low,omitzero"`
	High   numbers `json:"high,omitzero"`
	Counts numbers `json:"counts,omitzero"` // of observations
	Times  numbers `json:"times"`           // with Values, every change in the window
	Values numbers `json:"values"`
	Rates  numbers `json:"rates,omitzero"` // at which it goes on from each, between 0 and Most
	Most   float64 `json:"most,omitzero"`
}

// data returns the buckets that begin before end. One that begins at end joins the last.
func (c *chart) data(s *series, end float64, timeDigits int) seriesData {
	n := 0
	if c.width > 0 {
		n = int(math.Ceil(end / c.width))
	}
	buckets := make([]bucket, n)
	for i, row := range c.rows {
		if n > 0 && s.index < len(row) {
			buckets[min(i, n-1)].merge(row[s.index])
		}
	}
	figures := func(digits int, of func(bucket) float64) numbers {
		xs := make([]float64, n)
		for i, b := range buckets {
			if xs[i] = of(b); b.weight == 0 {
				xs[i] = math.NaN()
			}
		}
		return numbers{xs, digits}
	}
	digits := valueDigits
	if s.role == levelRole || s.role == observedRole {
		digits = digitsFor(buckets)
	}
	d := seriesData{Role: s.role, Times: numbers{s.changes.times, timeDigits}, Values: numbers{s.changes.values, digits}}
	if s.ramp != nil {
		d.Rates, d.Most = numbers{s.changes.rates, valueDigits}, min(s.ramp.Most, math.MaxFloat64)
	}
	d.Mean = figures(digits, bucket.mean)
	if s.role != capacityRole {
		d.High = figures(digits, func(b bucket) float64 { return b.high })
	}
	if s.role == observedRole {
		d.Counts = figures(allDigits, func(b bucket) float64 { return b.weight })
	}
	switch s.role {
	case levelRole, observedRole:
		d.Low = figures(digits, func(b bucket) float64 { return b.low })
	case busyRole, waitingRole:
		d.Mean.digits = 4
	}
	return d
}

// digitsFor returns more than valueDigits for values that vary little for their
// size, which would otherwise be rounded to a flat line.
func digitsFor(buckets []bucket) int {
	var all bucket
	for _, b := range buckets {
		all.merge(b)
	}
	if ratio := max(-all.low, all.high) / (all.high - all.low); ratio > 1e3 {
		return int(min(15, 5+math.Log10(ratio)))
	}
	return valueDigits
}
