package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/experiment/internal/bytime"
	"github.com/tocher-sim/tocher/stats"
)

// headings are a study's measures and limits, as they were found in the model.
type headings struct {
	measures []Heading // those of limits come last
	limited  []Heading // one for each limit
}

// findMeasures looks the study's statistics up among those seen so far. With an error it
// still returns the measures that it found.
func (s *Study) findMeasures(ledgers []*ledger) (found headings, err error) {
	var all []Heading
	seen, usual := map[Statistic]bool{}, map[Statistic]bool{}
	for _, l := range ledgers {
		for _, c := range l.columns {
			if c.isUsualMeasure() {
				usual[c.Statistic] = true
			}
			if !seen[c.Statistic] {
				seen[c.Statistic] = true
				all = append(all, Heading{c.Statistic, c.label(), c.figure.Unit, c.figure.Role})
			}
		}
	}
	if len(all) == 0 {
		return found, nil
	}
	find := func(name string) (Heading, bool) {
		heading, unknown := findMeasure(name, all)
		if err == nil || unknown != nil && mayBeRare(err) && !mayBeRare(unknown) {
			err = unknown
		}
		return heading, unknown == nil
	}
	if len(s.Measures) == 0 {
		found.measures = only(all, func(h Heading) bool { return usual[h.Statistic] })
	}
	for _, m := range s.Measures {
		if heading, ok := find(m.Statistic); ok {
			heading.Label = cmp.Or(m.Label, heading.Label)
			found.measures = append(found.measures, heading)
		}
	}
	for _, limit := range s.SubjectTo {
		heading, ok := find(limit.Statistic)
		found.limited = append(found.limited, heading)
		if ok && !slices.ContainsFunc(found.measures, func(h Heading) bool { return h.Statistic == heading.Statistic }) {
			found.measures = append(found.measures, heading)
		}
	}
	return found, err
}

func (h headings) statistics() map[Statistic]bool {
	set := map[Statistic]bool{}
	for _, m := range h.measures {
		set[m.Statistic] = true
	}
	return set
}

// unseenComponent is the error of a measure whose component no run has made so far.
type unseenComponent struct{ error }

func mayBeRare(err error) bool { return errors.As(err, new(unseenComponent)) }

func (s *Study) noticeUnseen(err error) {
	if s.Notice != nil {
		s.Notice(fmt.Sprintf("so far %v. It may be rare, so the study goes on", err))
	}
}

func neverSeen(err error, runs int) error {
	return fmt.Errorf("%w. If it is made on first use, and was in none of %s, make it at the start of the run", err, counted(runs, "run"))
}

// awaitRareMeasures goes on replicating while a measure may be of something that the model
// makes on first use, and seldom. It reports whether all its rounds were complete.
func (a *analysis) awaitRareMeasures(ctx context.Context) bool {
	if len(a.Measures)+len(a.SubjectTo) == 0 {
		return true
	}
	first := a.ledgers[0].reps
	for _, end := range a.looks() {
		made := a.ledgers[0].reps
		found, err := a.findMeasures(a.ledgers)
		if !mayBeRare(err) || made >= patience {
			break
		}
		if end == a.Reps {
			end = min(end, patience)
		}
		if end == made {
			continue
		}
		if made == first {
			a.noticeUnseen(err)
		}
		// The rows are paired once all measures are known.
		for _, l := range a.ledgers {
			l.keep = math.MaxInt
			l.keepWhole(found.statistics())
		}
		if !a.play(ctx, round{a.everyScenario(), made, end}) {
			return false
		}
	}
	return true
}

func (c *column) label() string {
	if c.figure.Role == stats.Derived {
		return c.Name
	}
	return c.Name + " " + inWords(c.Figure)
}

// figuresByTime returns those of the measures and limits that the runs must be told of.
func (s Study) figuresByTime() []bytime.Request {
	var names []string
	for _, m := range s.Measures {
		names = append(names, m.Statistic)
	}
	for _, limit := range s.SubjectTo {
		names = append(names, limit.Statistic)
	}
	return bytime.Parse(names)
}

// isUsualMeasure reports whether scenarios are compared by the column if no measure is named.
func (c *column) isUsualMeasure() bool {
	switch c.figure.Role {
	case stats.MeanWait:
		return c.figure.Line == ""
	case stats.MeanStay:
		return c.sample.Count() > 0 // servers live for ever
	}
	return c.figure.Role == stats.TimeMean || c.figure.Role == stats.ObservedMean || c.figure.Role == stats.Derived
}

// suggested are the roles of the statistics that are offered in place of an unknown one.
var suggested = []stats.Role{stats.Derived, stats.MeanWait, stats.MeanStay, stats.TimeMean, stats.ObservedMean, stats.Utilization, stats.Total}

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
	near := only(all, func(h Heading) bool {
		name := strings.ToLower(name) + "."
		return strings.HasPrefix(name, strings.ToLower(h.Name+".")) || strings.HasPrefix(name, strings.ToLower(h.Kind+"."+h.Name+"."))
	})
	unseen := len(near) == 0
	if unseen {
		near = only(all, func(h Heading) bool { return slices.Contains(suggested, h.Role) })
	}
	err := fmt.Errorf("the replications had no statistic %q; they had %s", name, list(near, Heading.String))
	if unseen && strings.Contains(name, ".") {
		err = unseenComponent{err}
	}
	return Heading{}, err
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
