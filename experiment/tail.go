package experiment

import (
	"math"

	"github.com/tocher-sim/tocher/stats"
)

// fewestForLongTail is how many replications it takes for a long tail to show in their skew.
const fewestForLongTail = 200

// A tail is the evidence on whether a figure has rare and large values that are yet to come.
type tail struct {
	sample *stats.Sample
	peaks  *stats.Sample // each run's greatest observation, if the figure is their mean; or nil
}

// tails returns a function that gives the tail of any of the ledger's columns.
func (l *ledger) tails() func(*column) tail {
	// Of the other summaries of a model's own observations, the greatest is their maximum.
	peaks := map[place]*stats.Sample{}
	for _, c := range l.columns {
		if role := c.figure.Role; (role == stats.LongestWait || role == stats.Spread) && c.sample.Mean() > 0 {
			if most := peaks[c.place()]; most == nil || c.sample.Mean() > most.Mean() {
				peaks[c.place()] = &c.sample
			}
		}
	}
	return func(c *column) tail {
		switch c.figure.Role {
		case stats.MeanWait, stats.WorkingWait, stats.MeanStay, stats.MeanBacklog, stats.ObservedMean:
			return tail{&c.sample, peaks[c.place()]}
		}
		return tail{sample: &c.sample}
	}
}

// isRough reports whether the interval is only a guide: a few replications carry most of the
// variance, or there are too few for a long tail. In a small sample a few always carry it,
// which counts only if the kurtosis is far above the normal 3.
func (t tail) isRough(interval stats.Interval) bool {
	const few, kurtosis = 6, 8
	return t.sample.Carriers() < min(few, float64(t.sample.Count())/kurtosis) && interval.HalfWidth > 0.001*math.Abs(interval.Mean) ||
		t.isLong(interval) && t.isUndersampled() && math.Abs(t.sample.Skewness()) > 1
}

// isUndersampled reports whether the sample is too small for its skew γ. Cochran asks for 25γ²
// observations. A study may look many times, and would sooner or later see a sample that has
// missed the tail, so it asks for more.
func (t tail) isUndersampled() bool {
	skew := t.sample.Skewness()
	return float64(t.sample.Count()) < 100*skew*skew
}

// isLong reports whether the tail may fall off as slowly as a power, and the interval is wide
// enough for that to matter.
//
// A few dozen means that have missed such a tail look like any others, but the greatest
// observations of their runs do not. With an exponential tail those vary by under 30%, or else
// the runs are so short that the means vary as much. In a large sample the means themselves show
// it, by a skew that is far above their variation: for a rare event the two are about equal.
// The bounds were set by simulating queues with Pareto, lognormal and exponential service.
func (t tail) isLong(interval stats.Interval) bool {
	if !(interval.HalfWidth > 0.01*math.Abs(interval.Mean)) {
		return false
	}
	means := variation(t.sample)
	if skew := math.Abs(t.sample.Skewness()); skew > 5 && skew > 8*means {
		return true
	}
	if t.peaks == nil {
		return false
	}
	peaks := variation(t.peaks)
	return peaks > max(0.3, means) && peaks*peaks > 0.45*means
}

func variation(s *stats.Sample) float64 { return s.StdDev() / math.Abs(s.Mean()) }
