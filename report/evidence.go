package report

import (
	"slices"

	"github.com/tocher-sim/tocher/stats"
)

// Evidence gathers the loads in the records of one run, or of several runs of one
// scenario, to find the bottleneck from. The zero Evidence is empty.
type Evidence struct {
	runs  int
	parts []*part
	index map[stats.Ref]*part
}

// A part is one record's load. Its means are summed over the runs, as its counts are.
type part struct {
	stats.Ref
	stats.Load
	entities bool
	finished int // lives, if it is of entities
	blockers map[blocker]int
	hours
	shown  stats.Sample // the share that worked, as its table gives it
	closed float64      // the units that byDay took out
}

type blocker struct {
	lineID
	either bool
}

type lineID struct {
	stats.Ref
	line string
}

// Add takes in the records of one more run.
func (e *Evidence) Add(records []stats.Record) {
	if e.runs++; e.index == nil {
		e.index = map[stats.Ref]*part{}
	}
	for _, rec := range records {
		if rec.Load.IsZero() {
			continue
		}
		ref := stats.Ref{Kind: rec.Kind, Name: rec.Name}
		p := e.index[ref]
		if p == nil {
			p = &part{Ref: ref, entities: rec.Subject == stats.Entities, blockers: map[blocker]int{}}
			e.parts, e.index[ref] = append(e.parts, p), p
		}
		if v, ok := rec.Find(stats.Served, ""); ok && p.entities {
			p.finished += int(v.Number)
		}
		p.add(rec.Load)
		p.hours.add(rec)
		if v, ok := rec.Find(stats.Working, ""); ok && finite(v.Number) != nil {
			p.shown.Add(v.Number)
		}
	}
}

// amount reads what a user's component may have left NaN or negative as 0.
func amount(x float64) float64 {
	if finite(x) == nil {
		return 0
	}
	return max(0, x)
}

func (p *part) add(load stats.Load) {
	p.Units += amount(load.Units)
	p.Held += amount(load.Held)
	for _, b := range load.Blocked {
		b.Mean = amount(b.Mean)
		key := blocker{lineID{b.By, b.Line}, b.Either}
		if i, ok := p.blockers[key]; ok {
			p.Blocked[i].Mean += b.Mean
		} else {
			p.blockers[key], p.Blocked = len(p.Blocked), append(p.Blocked, b)
		}
	}
	for _, d := range load.Lines {
		i := slices.IndexFunc(p.Lines, func(sum stats.Demand) bool { return sum.Name == d.Name })
		if i < 0 {
			i, p.Lines = len(p.Lines), append(p.Lines, stats.Demand{Name: d.Name})
		}
		addDemand(&p.Lines[i], d)
	}
}

func addDemand(sum *stats.Demand, d stats.Demand) {
	// A run in which little happened may not show what the line is for.
	if sum.Served == 0 || d.Served > 0 && d.Need == sum.Need {
		sum.Need, sum.Slack = d.Need, d.Slack
	}
	sum.Waiting += amount(d.Waiting)
	sum.Served, sum.Delayed, sum.Lost = sum.Served+d.Served, sum.Delayed+d.Delayed, sum.Lost+d.Lost
	if !slices.Equal(sum.ServedBy, d.ServedBy) {
		known := map[stats.Ref]bool{}
		sum.ServedBy = slices.DeleteFunc(slices.Concat(sum.ServedBy, d.ServedBy), func(ref stats.Ref) bool {
			repeated := known[ref]
			known[ref] = true
			return repeated
		})
	}
}
