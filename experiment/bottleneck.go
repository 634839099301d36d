package experiment

import (
	"fmt"

	"github.com/tocher-sim/tocher/stats"
)

// neverBlocked reports whether c is a part of a utilization that was all work, and so says nothing new.
func (l *ledger) neverBlocked(c *column) bool {
	role := c.figure.Role
	return (role == stats.Working || role == stats.Blocked) && !(l.figure(c.place(), stats.Blocked).sample.Mean() > 0)
}

// bottlenecks returns a paragraph for each thing that is the bottleneck of some scenarios.
func (r *Result) bottlenecks() (paragraphs []string) {
	if len(r.Scenarios) == 1 {
		if text := r.Scenarios[0].Verdict.String(); text != "" {
			return []string{text}
		}
		return nil
	}
	var order []stats.Ref
	scenarios := map[stats.Ref][]string{}
	for _, s := range r.Scenarios {
		if c := s.Verdict.Bottleneck; c != nil {
			ref := stats.Ref{Kind: c.Kind, Name: c.Name}
			if scenarios[ref] == nil {
				order = append(order, ref)
			}
			scenarios[ref] = append(scenarios[ref], s.Name)
		}
	}
	for _, ref := range order {
		where := "in every scenario"
		if len(scenarios[ref]) < len(r.Scenarios) {
			where = "with " + list(scenarios[ref], func(name string) string { return name })
		}
		paragraphs = append(paragraphs, fmt.Sprintf("Bottleneck: %s, %s.", ref.Name, where))
	}
	return paragraphs
}
