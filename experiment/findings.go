package experiment

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/report/html"
)

// Findings says in words what was found, and how far to trust it, a paragraph each.
func (r *Result) Findings() (paragraphs []string) {
	var out passages
	r.writeFindings(&out)
	for _, p := range out {
		paragraphs = append(paragraphs, p.Text)
	}
	return paragraphs
}

func (r *Result) writeFindings(out *passages) {
	say := func(text string) { out.paragraph(finding, text) }
	warn := func(text string) { out.paragraph(alert, text) }
	if r.Partial && r.Search != nil && len(r.Scenarios) == 0 {
		warn("PARTIAL: the search has not come to its finalists.")
	} else if r.Partial {
		made, _ := r.tally()
		warn("PARTIAL: the result has " + counted(made, "replication") + ", fewer than the study needs.")
	}
	if r.Selection != nil {
		say(strings.TrimSpace(r.Question + " " + r.choice() + r.absentees()))
	}
	say(r.whoMeets())
	say(r.extent())
	for _, s := range r.Scenarios {
		warn(r.instability(s))
	}
	say(r.passedOver())
	say(r.method())
	say(r.branching())
	for _, text := range r.bottlenecks() {
		say(text)
	}
	for _, warning := range r.Warnings {
		warn("Warning: " + warning + ".")
	}
	if made, failed := r.tally(); failed == made && made > 0 {
		warn(fmt.Sprintf("FAILED: %d of %d replications.", failed, made))
	} else if failed > 0 {
		warn(fmt.Sprintf("FAILED: %d of %d replications. The figures leave them out, and so may be biased.", failed, made))
	}
	if failed := r.Search.failed(); failed > 0 {
		warn(fmt.Sprintf("FAILED: %d of the search's %d runs. It kept away from scenarios in which all failed.", failed, r.Search.Runs))
	}
}

func (r *Result) instability(s Summary) string {
	if len(s.Unstable) == 0 {
		return ""
	}
	subject := "The model"
	if s.Name != "" {
		subject = "With " + s.Name + " the model"
	}
	growth := list(s.Unstable, func(g Growth) string {
		return fmt.Sprintf("%s grows by about %.2g per unit of time", place{g.Kind, g.Name, g.Line, g.Subject}, g.Rate)
	})
	return fmt.Sprintf("%s is unstable: %s. Its figures depend on the length of the run, and get no steady-state interval. "+
		"If this period alone is of interest, make the study terminating, with --terminating.", subject, growth)
}

func (r *Result) method() string {
	fewest, most := math.MaxInt, 0
	for _, s := range r.Scenarios {
		if n := s.Reps - len(s.Failed); n > 0 {
			fewest, most = min(fewest, n), max(most, n)
		}
	}
	if most == 0 {
		return ""
	}
	source := counted(most, "replication")
	if r.Batches > 0 {
		source = strconv.Itoa(r.Batches) + " batches of one run"
	} else if fewest < most {
		source = strconv.Itoa(fewest) + " to " + source
	}
	text := fmt.Sprintf("Figures are means over %s, with %s confidence intervals.", source, percent(r.Confidence))
	switch {
	case r.Batches > 0:
		text += " Counts and extremes are per batch. A figure has no interval if its batches are too short to be independent."
	case most == 1:
		text = "Figures are from one replication, which gives no intervals."
	}
	switch p := r.Precision; {
	case p != nil && p.Reached:
		text += fmt.Sprintf(" The precision of %s was reached.", percent(p.Target))
	case p != nil:
		text += fmt.Sprintf(" The precision of %s was NOT reached.", percent(p.Target))
	}
	return text + r.scope()
}

// scope says what the figures are estimates of. Replications always give the mean of
// their period, and no test of them can prove that to be a steady state.
func (r *Result) scope() (text string) {
	if r.WarmupFound {
		text = " The warm-up was found by MSER-5."
	}
	if r.endsVary() {
		text += fmt.Sprintf(" The runs end between time %s and %s.", rounded(r.To), rounded(r.LatestTo))
	}
	switch {
	case r.LatestFrom > r.From:
		text += fmt.Sprintf(" The figures count from the last reset of the statistics, which comes between time %s and %s.", rounded(r.From), rounded(r.LatestFrom))
	case r.From > r.Warmup:
		text += fmt.Sprintf(" The model resets its own statistics at time %s.", plain(r.From))
	case r.From == 0 && r.LatestTo > 0:
		text += " There is no warm-up: the figures describe this period from its start, not a steady state."
	}
	if r.From > 0 && r.Batches == 0 && r.BranchAt == nil {
		text += " The figures describe this period, which is a steady state only if the model has settled."
	}
	return text
}

func (r *Result) writeFailures(out *passages) {
	if s := r.Search; s != nil && s.Failure != nil {
		writeFailure(out, *s.Failure, s.Tried[s.Failure.Scenario].Name)
	}
	// A message is given once for a scenario. Its repeats join the list at the end.
	said, described := map[Failure]bool{}, map[job]bool{}
	for _, f := range r.Failures {
		gist := Failure{Scenario: f.Scenario, Message: f.Message}
		if said[gist] {
			continue
		}
		said[gist], described[job{f.Scenario, f.Replication}] = true, true
		writeFailure(out, f, r.Scenarios[f.Scenario].Name)
	}
	for s, summary := range r.Scenarios {
		if rest := only(summary.Failed, func(n int) bool { return !described[job{s, n}] }); len(rest) > 0 {
			out.paragraph(alert, fmt.Sprintf("These replications%s failed too: %s.", of(summary.Name), list(rest, strconv.Itoa)))
		}
	}
}

func of(scenario string) string {
	if scenario == "" {
		return ""
	}
	return " of " + table.Printable(scenario)
}

func writeFailure(out *passages, f Failure, scenario string) {
	text := fmt.Sprintf("Replication %d%s failed:", f.Replication, of(scenario))
	out.add(passage{Passage: html.Passage{Text: text, Message: strings.TrimSpace(f.Message), Command: f.Command}, weight: alert, oneLine: true})
}
