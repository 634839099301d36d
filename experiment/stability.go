package experiment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tocher-sim/tocher/experiment/internal/store"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

const (
	falseAlarms = 0.001 // for a line at load 1; lighter loads have far fewer
	leastGain   = 5     // entities, over a run
)

type backlogs = store.Backlogs

// place is where things can pile up: a line of a component, or all the entities of a
// name, among which are those that wait for a condition or in a line that has no name.
type place struct {
	kind, name, line string
	subject          stats.Subject
}

func placeOf(rec stats.Record, v stats.Value) place {
	return place{rec.Kind, rec.Name, v.Line, rec.Subject}
}

func (p place) String() string {
	switch {
	case p.subject == stats.Entities:
		return "the number of " + p.name + " present"
	case p.line != "":
		return "the " + p.line + " line at " + p.kind + " " + p.name
	}
	return "the line at " + p.kind + " " + p.name
}

func (p place) growing(rate float64) Growth { return Growth{p.kind, p.name, rate, p.line, p.subject} }

// sharpest drops the counts of entities if there is a line to name, as they hold its waiters too.
func sharpest[T any](found []T, subject func(T) stats.Subject) []T {
	if lines := only(found, func(x T) bool { return subject(x) != stats.Entities }); len(lines) > 0 {
		return lines
	}
	return found
}

// excerpt returns the figures that are wanted, in records that have any.
func excerpt(records []stats.Record, wanted func(stats.Value) bool) (parts []stats.Record) {
	for _, rec := range records {
		part := stats.Record{Kind: rec.Kind, Name: rec.Name, Subject: rec.Subject}
		for _, v := range rec.Values {
			if v.Number > 0 && isNumber(v.Number) && wanted(v) {
				part.Values = append(part.Values, v)
			}
		}
		if part.Values != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// look notes the backlogs that are not empty.
func look(b *backlogs, records []stats.Record) {
	b.Looks = append(b.Looks, excerpt(records, func(v stats.Value) bool { return v.Role == stats.Backlog }))
}

// watch runs to the horizon, and looks at the lines on the way. It returns
// nothing for a model that stops itself.
func (r *runner) watch(run *run) backlogs {
	const steps = 16
	b := backlogs{Step: (r.Until - r.Warmup) / steps}
	for i := range steps + 1 {
		if !run.reach(max(r.Warmup, r.Until-float64(steps-i)*b.Step)) {
			return backlogs{}
		}
		look(&b, withBacklogs(run.sim))
	}
	return b
}

// withBacklogs returns records that have all the backlogs, and may lack any other figure.
// Whole ones, at each look, would take most of the time of a short run or a wide model.
func withBacklogs(sim *proc.Sim) (records []stats.Record) {
	core := (*kernel.Sim)(sim)
	for _, kind := range core.Kinds() {
		present := stats.Figure("in_progress", stats.Backlog, int(kind.Present.Value()))
		records = append(records, stats.Record{Kind: "entity", Name: kind.Name(), Subject: stats.Entities, Values: []stats.Value{present}})
	}
	whole := 0
	for _, c := range census.Components(core) {
		var record stats.Record
		ok := false
		if lines, is := c.(interface{ Backlogs() (stats.Record, bool) }); is {
			record, ok = lines.Backlogs()
		}
		if !ok {
			if record = c.Record(); record.Subject != stats.Statistic {
				whole++
			}
		}
		if whole > 4 {
			return sim.Records() // each whole record goes through all entities, unless they are made together
		}
		if record.Values != nil {
			records = append(records, record)
		}
	}
	return records
}

// trend gathers the backlogs of a scenario's opening replications.
type trend struct {
	runs, steps int
	step        float64
	lines       []place
	changes     map[place]*changes
	ends        endings
}

// changes sums how one line's length changed from look to look.
type changes struct {
	byQuarter [4]float64
	squares   float64
	byLook    []stats.Sample // of the length itself, in the runs that have had the line
}

func (t *trend) add(b backlogs, from float64) {
	t.ends.add(b, from)
	if len(b.Looks) == 0 {
		return
	}
	if t.changes == nil {
		t.changes = map[place]*changes{}
	}
	t.runs, t.steps, t.step = t.runs+1, len(b.Looks)-1, b.Step
	lengths := map[place][]float64{}
	for i, look := range b.Looks {
		for _, rec := range look {
			for _, v := range rec.Values {
				line := placeOf(rec, v)
				if t.changes[line] == nil {
					t.lines, t.changes[line] = append(t.lines, line), new(changes)
				}
				if lengths[line] == nil {
					lengths[line] = make([]float64, len(b.Looks))
				}
				lengths[line][i] = v.Number
			}
		}
	}
	for line, series := range lengths {
		c := t.changes[line]
		if c.byLook == nil {
			c.byLook = make([]stats.Sample, len(series))
		}
		for i, length := range series {
			c.byLook[i].Add(length)
		}
		for i := range t.steps {
			change := series[i+1] - series[i]
			c.byQuarter[4*i/t.steps] += change
			c.squares += change * change
		}
	}
}

// endsItself reports whether most runs ended before they could be watched to the horizon.
func (t *trend) endsItself() bool { return t.ends.runs > t.runs }

// unstable returns the places at which the backlog grows without bound.
func (t *trend) unstable() []Growth {
	found := t.growing
	if t.endsItself() {
		found = t.ends.growing
	}
	return sharpest(found(), func(g Growth) stats.Subject { return g.Subject })
}

// growing judges the runs that were watched.
//
// A stable line that starts empty grows too, so growth alone proves nothing. But it
// grows no faster than a random walk with no drift that is kept above 0, which is a
// line at load 1. That gains less than one of its own standard deviations, however
// long it runs. A line is unstable if it gains significantly more, and does so in
// every quarter of the run, which a rush hour or a line that fills up does not.
func (t *trend) growing() (found []Growth) {
	runs, n := float64(t.runs), float64(t.runs*t.steps)
	for _, line := range t.lines {
		c := t.changes[line]
		total := c.byQuarter[0] + c.byQuarter[1] + c.byQuarter[2] + c.byQuarter[3]
		gain := total / runs
		if gain < leastGain || slices.Min(c.byQuarter[:]) < total/16 {
			continue
		}
		variance := max(0, c.squares-total*total/n) / (n - 1)
		walk := math.Sqrt(variance * float64(t.steps))
		doubt := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1-falseAlarms) / math.Sqrt(runs)
		// Entities with long lives fill a model ever more slowly, though none of them waits.
		second, last := c.byQuarter[1], c.byQuarter[3]
		filling := line.subject == stats.Entities && last < 0.85*second && second-last > 2*math.Sqrt(variance*n/2)
		if gain > walk*(1+doubt) && !filling {
			found = append(found, line.growing(total/n/t.step))
		}
	}
	return found
}
