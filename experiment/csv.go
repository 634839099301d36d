package experiment

import (
	"encoding/csv"
	"io"
	"strconv"
	"time"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// WriteCSV writes one row for each statistic of each scenario, in full precision.
// Rows with a scenario under "against" are paired differences. Rows of the kind
// "study" come first, and tell what the text tells in words. A name that a
// spreadsheet would take for a formula gets an apostrophe.
func (r *Result) WriteCSV(w io.Writer) error {
	rows := [][]string{{"scenario", "against", "kind", "name", "statistic", "value", "half_width", "low", "high", "n"}}
	text, number := table.CSVText, table.CSVNumber
	fact := func(scenario, name, value string) {
		rows = append(rows, []string{text(scenario), "", "study", text(r.Name), name, value, "", "", "", ""})
	}
	estimate := func(scenario, against string, s Statistic, i stats.Interval) {
		rows = append(rows, []string{text(scenario), text(against), text(s.Kind), text(s.Name), text(s.Figure),
			number(i.Mean), number(i.HalfWidth), number(i.Low()), number(i.High()), strconv.Itoa(i.N)})
	}

	fact("", "version", strconv.Itoa(formatVersion))
	fact("", "seed", strconv.FormatUint(r.Seed, 10))
	fact("", "warmup", number(r.Warmup))
	fact("", "from", number(r.From))
	fact("", "latest_from", number(r.LatestFrom))
	fact("", "to", number(r.To))
	fact("", "latest_to", number(r.LatestTo))
	fact("", "until", number(r.Until))
	fact("", "confidence", number(r.Confidence))
	fact("", "partial", strconv.FormatBool(r.Partial))
	if !r.Epoch.IsZero() {
		fact("", "epoch", r.Epoch.Format(time.RFC3339Nano))
	}
	if r.TimeUnit > 0 {
		fact("", "time_unit_seconds", number(r.TimeUnit.Seconds()))
	}
	if r.BranchAt != nil {
		fact("", "branch_at", number(*r.BranchAt))
	}
	if r.Batches > 0 {
		fact("", "batches", strconv.Itoa(r.Batches))
	}
	if r.Precision != nil {
		fact("", "precision", number(r.Precision.Target))
		fact("", "precision_reached", strconv.FormatBool(r.Precision.Reached))
	}
	if sel := r.Selection; sel != nil {
		fact("", "indifference", number(sel.Indifference))
		fact("", "verdict", string(sel.Verdict))
		for i, s := range sel.Contenders {
			fact(r.Scenarios[s].Name, map[bool]string{true: "best", false: "contender"}[sel.Decided && i == 0], "true")
		}
		for _, s := range sel.Tied {
			fact(r.Scenarios[s].Name, "tied", "true")
		}
		for _, s := range sel.Borderline {
			fact(r.Scenarios[s].Name, "borderline", "true")
		}
		for _, a := range sel.Absent {
			fact(r.Scenarios[a.Scenario].Name, "absent", string(a.Reason))
		}
		if sel.CountsUnfinished {
			fact("", "counts_unfinished", "true")
		}
	}
	if s := r.Search; s != nil {
		fact("", "search_size", number(s.Size))
		fact("", "search_tried", strconv.Itoa(s.tried()))
		fact("", "search_runs", strconv.Itoa(s.Runs))
		fact("", "search_failed", strconv.Itoa(s.failed()))
	}
	for _, c := range r.Limits {
		for s, check := range c.Checks {
			fact(r.Scenarios[s].Name, "limit_"+string(check.Finding), text(c.String()))
		}
	}
	for _, warning := range r.Warnings {
		fact("", "warning", text(warning))
	}
	for _, cell := range r.PassedOver {
		fact(cell.Scenario, "passed_over", text(cell.Reason))
	}
	for _, s := range r.Scenarios {
		fact(s.Name, "parameters", text(spell(s.Settings)))
		fact(s.Name, "replications", strconv.Itoa(s.Reps))
		for _, replication := range s.Failed {
			fact(s.Name, "failed_replication", strconv.Itoa(replication))
		}
		for _, g := range s.Unstable {
			fact(s.Name, "unstable", text(g.Name))
		}
	}
	for _, f := range r.Failures {
		fact(r.Scenarios[f.Scenario].Name, "failure", text(f.Message))
		if f.Command != "" {
			fact(r.Scenarios[f.Scenario].Name, "command", text(f.Command))
		}
	}

	for _, s := range r.Scenarios {
		for _, e := range s.Estimates {
			estimate(s.Name, "", e.Statistic, e.Interval)
		}
	}
	for _, d := range r.Differences {
		estimate(r.Scenarios[d.Scenario].Name, r.Scenarios[d.Against].Name, d.Measure.Statistic, d.Interval)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
