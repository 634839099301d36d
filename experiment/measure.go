package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/stats"
)

// findMeasures looks the measures up among the statistics seen so far.
func findMeasures(measures []Measure, ledgers []*ledger) ([]Heading, error) {
	var all []Heading
	seen, usual := map[Statistic]bool{}, map[Statistic]bool{}
	for _, l := range ledgers {
		for _, c := range l.columns {
			usual[c.Statistic] = usual[c.Statistic] || c.isUsualMeasure()
			if !seen[c.Statistic] {
				seen[c.Statistic] = true
				all = append(all, Heading{c.Statistic, c.label(), c.figure.Unit, c.figure.Role})
			}
		}
	}
	if len(measures) == 0 || len(all) == 0 {
		return only(all, func(h Heading) bool { return usual[h.Statistic] }), nil
	}
	var found []Heading
	for _, m := range measures {
		heading, err := findMeasure(m.Statistic, all)
		if err != nil {
			return nil, err
		}
		heading.Label = cmp.Or(m.Label, heading.Label)
		found = append(found, heading)
	}
	return found, nil
}

func (c *column) label() string { return c.Name + " " + inWords(c.Figure) }

// isUsualMeasure reports whether scenarios are compared by the column if no measure is named.
func (c *column) isUsualMeasure() bool {
	switch c.figure.Role {
	case stats.MeanWait:
		return c.figure.Line == ""
	case stats.MeanStay:
		return c.sample.Count() > 0 // servers live for ever
	}
	return c.figure.Role == stats.TimeMean || c.figure.Role == stats.ObservedMean
}

// suggested are the roles of the statistics that are offered in place of an unknown one.
var suggested = []stats.Role{stats.MeanWait, stats.MeanStay, stats.TimeMean, stats.ObservedMean, stats.Utilization, stats.Total}

func findMeasure(name string, all []Heading) (Heading, error) {
	matches := only(all, func(h Heading) bool { return name == h.String() || name == h.inFull() })
	if len(matches) == 0 {
		matches = only(all, func(h Heading) bool {
			return strings.EqualFold(name, h.String()) || strings.EqualFold(name, h.inFull())
		})
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	if len(matches) > 1 {
		return Heading{}, fmt.Errorf("the measure %q could be any of %s", name, list(matches, Heading.inFull))
	}
	near := only(all, func(h Heading) bool { return strings.HasPrefix(name+".", h.Name+".") })
	if len(near) == 0 {
		near = only(all, func(h Heading) bool { return slices.Contains(suggested, h.Role) })
	}
	return Heading{}, fmt.Errorf("the first replications had no statistic %q; they had %s. "+
		"If it is made on first use, and seldom, make it at the start of the run", name, list(near, Heading.String))
}

func only[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

// list names the first few items, and counts the rest.
func list[T any](items []T, name func(T) string) string {
	const most = 20
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, name(item))
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(items)-most)
	}
	return strings.Join(names, ", ")
}

func inWords(figure string) string { return strings.ReplaceAll(figure, "_", " ") }
