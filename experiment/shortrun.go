package experiment

import (
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/stats"
)

func names(lines []place) string {
	return list(sharpest(lines, func(p place) stats.Subject { return p.subject }), place.String)
}

// shortRun returns a warning if a scenario's figures are likely to differ from those
// of a steady state that the study is after, or else "".
func (a *analysis) shortRun(l *ledger) string {
	switch {
	case len(l.tooShort) > 0:
		return fmt.Sprintf("the run is too short for %s, so no figure gets an interval: make it longer, or use replications", names(l.tooShort))
	case a.Terminating || !l.usable():
	case a.Batches > 0:
		if lines := l.looseLines(); len(lines) > 0 {
			return fmt.Sprintf("for %s, one run gives the mean wait or stay to no better than %s, so the intervals may cover the steady state "+
				"less often than stated: a longer run is safer", names(lines), percent(loosest))
		}
	case l.from.earliest > 0:
		if lines := l.unsettledLines(a.Until); len(lines) > 0 {
			return fmt.Sprintf("the runs are too short for a steady state of %s, so the intervals hold for this period alone: "+
				"lengthen both the warm-up and the run", names(lines))
		}
	}
	return ""
}

func (l *ledger) unsettledLines(until float64) []place {
	if t := &l.trend; !t.endsItself() {
		length := until - l.from.earliest
		return only(t.lines, func(line place) bool { return l.unsettled(line, t.variance(line, length), length) })
	}
	ends := &l.trend.ends
	return only(l.placesWith(stats.MeanBacklog), func(line place) bool {
		// One look at each run often finds too little variance, which would be a false
		// alarm. So it is taken to be at least about that of M/M/1, q(q+1+2ρ).
		q := l.figure(line, stats.MeanBacklog).sample.Mean()
		return l.unsettled(line, max(q*(q+2), ends.variance(line)), ends.time/float64(ends.runs))
	})
}

// unsettled reports whether a line remembers too much for replications of this length.
//
// If its length has the variance V and forgets its past at the rate 1/τ, its mean over
// a long time T has the variance 2Vτ/T, which gives τ. A run of few τ has a skewed
// mean. And the mean of n runs is biased: by about √(nτ/8T)·exp(−w/τ) standard errors
// for the start, a time w earlier, and by about √(n/4N) because each run's mean wait
// is a ratio to its own N entries. Half a standard error costs 3 points of coverage.
func (l *ledger) unsettled(line place, variance, length float64) bool {
	const fewestSwings, mostBias = 25, 0.5
	warmup, mean := l.from.earliest, &l.figure(line, stats.MeanBacklog).sample
	// A line that varies by less than one entity is too short to matter.
	if !(variance > 1) {
		return false
	}
	swings := 2 * variance / (mean.StdDev() * mean.StdDev()) // T/τ
	n := float64(mean.Count())
	bias := math.Sqrt(n/(8*swings)) * math.Exp(-warmup/length*swings)
	if entries := l.figure(line, stats.Served).sample.Mean(); entries > 0 {
		bias += math.Sqrt(n / (4 * entries))
	}
	return swings < fewestSwings || bias > mostBias
}

// variance is that of a line's length in the given time before the horizon. It is taken
// across runs, which leaves out what they have in common, such as a daily rhythm.
func (t *trend) variance(line place, last float64) float64 {
	looks := t.changes[line].byLook
	looks = looks[max(0, t.steps-int(math.Round(last/t.step))):]
	runs, squares := float64(t.runs), 0.0
	for _, look := range looks {
		// In the runs that the sample lacks, the line was always empty.
		n := float64(look.Count())
		if squares += look.Mean() * look.Mean() * n * (runs - n) / runs; n > 1 {
			squares += look.StdDev() * look.StdDev() * (n - 1)
		}
	}
	return squares / (runs - 1) / float64(len(looks))
}

const loosest = 0.15

// looseLines returns those whose mean wait the batches give only roughly. One run that
// happened on no long queue looks tame by any test of its batches. But even its
// interval for a wait is wide, unless the run is long enough.
func (l *ledger) looseLines() (lines []place) {
	for _, c := range l.columns {
		if role := c.figure.Role; (role == stats.MeanWait || role == stats.MeanStay) && c.sample.Mean() > 0 {
			// The allowance for skew is left out: it varies too much from run to run to judge by.
			wait := c.interval(true, 0.95)
			if plain := 2.1 * c.sample.StdDev() / math.Sqrt(float64(wait.N)); !(min(plain, wait.HalfWidth) <= loosest*wait.Mean) {
				lines = append(lines, c.place())
			}
		}
	}
	return lines
}

// tooShortForBatches returns the loose lines that are so because they are slow, and
// not because waits are rare. One with a mean length q takes about 3q(q+1) entries to
// forget its past, and batch means cover too seldom in a run of under 130 such times.
func (l *ledger) tooShortForBatches() []place {
	return only(l.looseLines(), func(line place) bool {
		q, entries := l.figure(line, stats.MeanBacklog).sample.Mean(), &l.figure(line, stats.Served).sample
		return entries.Mean()*float64(entries.Count()) < 400*q*(q+1)
	})
}
