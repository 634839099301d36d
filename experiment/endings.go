package experiment

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// endingOf notes how long the period of a run that ended itself was, and its backlogs.
func endingOf(sim *proc.Sim, records []stats.Record, withLines bool) backlogs {
	b := backlogs{Step: sim.Now() - sim.StatsSince()}
	if withLines {
		b.Endings = excerpt(records, func(v stats.Value) bool {
			return v.Role == stats.Backlog || v.Role == stats.MeanBacklog || v.Role == stats.PeakBacklog
		})
	}
	return b
}

// ending is the sums over runs of a backlog's final, mean and greatest size.
type ending struct {
	last, mean, peak float64
	lastSquared      float64
}

// endings gathers those of a scenario's opening replications.
type endings struct {
	runs       int
	from, time float64 // summed: when the periods began, and how long they were
	lines      []place
	sums       map[place]ending
}

func (e *endings) add(b backlogs, from float64) {
	if len(b.Looks) > 0 || b.Step == 0 {
		return
	}
	if e.sums == nil {
		e.sums = map[place]ending{}
	}
	e.runs, e.from, e.time = e.runs+1, e.from+from, e.time+b.Step
	for _, rec := range b.Endings {
		for _, mean := range rec.Values {
			if mean.Role != stats.MeanBacklog || !isNumber(mean.Number) {
				continue
			}
			line := placeOf(rec, mean)
			sum, known := e.sums[line]
			if !known {
				e.lines = append(e.lines, line)
			}
			last, _ := rec.Find(stats.Backlog, mean.Line)
			peak, _ := rec.Find(stats.PeakBacklog, mean.Line)
			e.sums[line] = ending{
				sum.last + last.Number, sum.mean + mean.Number, sum.peak + max(peak.Number, last.Number),
				sum.lastSquared + last.Number*last.Number,
			}
		}
	}
}

// growing puts the question of [trend.growing] to the final figures alone. A walk
// with drift μ and variance σ² ends μT/2 above its mean and σ²/2μ below its peak, and
// the ratio of the two is the square of its gain in standard deviations. Its mean is
// at least half its last length, which that of a late rush is not.
func (e *endings) growing() (found []Growth) {
	runs := float64(e.runs)
	doubt := distuv.UnitNormal.Quantile(1-falseAlarms) / math.Sqrt(runs)
	// What grows steadily from time 0 has this share of its last size on average.
	steady := (e.from + e.time/2) / (e.from + e.time)
	for _, line := range e.lines {
		sum := e.sums[line]
		rise, fall := sum.last-sum.mean, sum.peak-sum.last+runs
		filling := line.subject == stats.Entities && rise < 0.85*(1-steady)*sum.last
		if e.runs > 1 && 2*rise >= leastGain*runs && sum.mean > 0.4*sum.last && math.Sqrt(rise/fall) > 1+doubt && !filling {
			found = append(found, line.growing(2*rise/e.time))
		}
	}
	return found
}

// variance is that of a line's final length, across runs.
func (e *endings) variance(line place) float64 {
	sum, runs := e.sums[line], float64(e.runs)
	return (sum.lastSquared - sum.last*sum.last/runs) / (runs - 1)
}
