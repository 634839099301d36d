package experiment

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/stats"
)

// WriteText writes the answer in words, and then the measures of each scenario and
// their differences. For a single scenario it writes every statistic.
func (r *Result) WriteText(w io.Writer) error { return r.passages().writeText(w) }

func (r *Result) passages() (out passages) {
	r.writeHeader(&out)
	r.writeFindings(&out)
	r.writeFailures(&out)
	r.writeMeasures(&out)
	r.writeLimits(&out)
	r.writeDifferences(&out)
	if len(r.Scenarios) == 1 {
		r.writeStatistics(&out)
	}
	return out
}

// WriteStatistics writes every statistic of every scenario, as text.
func (r *Result) WriteStatistics(w io.Writer) error {
	var out passages
	r.writeStatistics(&out)
	return out.writeText(w)
}

func (r *Result) writeHeader(out *passages) {
	period := r.period()
	if unit := table.TimeUnit(r.TimeUnit); unit != "" {
		period += ", in " + unit
	}
	title := fmt.Sprintf("%s: %s, seed %d", table.Printable(cmp.Or(r.Name, "Study")), period, r.Seed)
	out.add(passage{Passage: html.Passage{Text: title}, follows: true, oneLine: true})
	if run := (proc.Identity{TimeUnit: r.TimeUnit, Epoch: r.Epoch}); !r.Epoch.IsZero() && r.LatestTo > 0 {
		out.add(passage{Passage: html.Passage{Text: table.Period(run.Date(r.From), run.Date(r.LatestTo))}, follows: true, oneLine: true})
	}
	if len(r.Scenarios) > 0 {
		shared := only(r.Scenarios[0].Settings, func(setting Setting) bool {
			return !slices.ContainsFunc(r.Scenarios, func(s Summary) bool { return !slices.Contains(s.Settings, setting) })
		})
		if len(shared) > 0 {
			out.add(passage{Passage: html.Passage{Text: spell(shared)}, follows: true})
		}
		r.writeNamed(out, shared)
	}
}

// period says what part of a run the figures cover.
func (r *Result) period() string {
	start, end := "time "+plain(r.From), plain(r.Until)
	if r.To != r.Until {
		end = rounded(r.To)
	}
	if r.LatestFrom > r.From {
		start, end = "the model's own reset", "time "+end
	}
	switch {
	case r.LatestTo == 0:
		return "each run to its end"
	case r.endsVary():
		return start + " to the end of each run"
	}
	return start + " to " + end
}

func (r *Result) endsVary() bool { return rounded(r.To) != rounded(r.LatestTo) }

func rounded(time float64) string { return table.Figure(stats.Value{Number: time, Unit: stats.Count}) }

// writeMeasures gives each scenario a row, in as many tables as the measures need.
func (r *Result) writeMeasures(out *passages) {
	shown := r.shownMeasures()
	if len(r.Scenarios) == 1 && len(shown) > 0 {
		var rows [][]string
		for _, m := range shown {
			rows = append(rows, r.row(m.Label, r.Scenarios[0], m.estimates[0]))
		}
		out.table([]string{"measure", "mean", "low", "high"}, rows)
		return
	}
	const perTable = 4
	for measures := range slices.Chunk(shown, perTable) {
		head := []string{"scenario"}
		for _, m := range measures {
			head = append(head, m.Label)
		}
		var rows [][]string
		for i, s := range r.Scenarios {
			row := []string{s.Name}
			for _, m := range measures {
				row = append(row, r.cell(s, m.estimates[i]))
			}
			rows = append(rows, append(row, strconv.Itoa(s.Reps-len(s.Failed))))
		}
		out.table(append(head, "runs"), rows)
	}
}

func (r *Result) writeDifferences(out *passages) {
	if len(r.Differences) == 0 {
		return
	}
	text := fmt.Sprintf("Compared with %s, on the same random numbers.", r.Scenarios[r.Differences[0].Against].Name)
	if r.Comparisons > 1 {
		text += fmt.Sprintf(" The intervals of a measure are widened to hold together with %s confidence over %d comparisons.",
			percent(r.Confidence), r.Comparisons)
	}
	if sel := r.Selection; sel != nil && sel.Looks > 1 {
		text += fmt.Sprintf(" The intervals of %s allow for up to %d looks at the results.", r.Differences[0].label(), sel.Looks)
	}
	out.paragraph(detail, text)
	var rows [][]string
	for i, d := range r.Differences {
		rows = append(rows, []string{r.Scenarios[d.Scenario].Name, table.Signed(d.Interval, d.Measure.Unit), d.inWords(), strconv.Itoa(d.N)})
		if i+1 == len(r.Differences) || r.Differences[i+1].Measure != d.Measure {
			out.table([]string{d.label(), "difference", "verdict", "pairs"}, rows)
			rows = nil
		}
	}
}

func (r *Result) writeStatistics(out *passages) {
	for _, s := range r.Scenarios {
		if s.Name != "" {
			out.add(passage{Passage: html.Passage{Text: "With " + table.Printable(s.Name) + ":"}, oneLine: true})
		}
		type component struct{ kind, name string }
		var order []component
		rows := map[component][][]string{}
		for _, e := range s.Estimates {
			if e.N == 0 || e.Detail {
				continue
			}
			c := component{e.Statistic.Kind, e.Statistic.Name}
			if rows[c] == nil {
				order = append(order, c)
			}
			rows[c] = append(rows[c], r.row(inWords(e.Statistic.Figure), s, e))
		}
		for _, c := range order {
			out.table([]string{c.kind + " " + c.name, "mean", "low", "high"}, rows[c])
		}
	}
}

func (r *Result) row(label string, s Summary, e Estimate) []string {
	figure := func(x float64) string { return table.Figure(stats.Value{Number: x, Unit: e.Unit}) }
	return []string{label, r.cell(s, e), figure(e.Low()), figure(e.High())}
}

// cell writes an estimate, and how many runs or batches gave it if not all did.
func (r *Result) cell(s Summary, e Estimate) string {
	text := table.PlusMinus(e.Interval, e.Unit)
	if e.N > 0 && len(s.Unstable) > 0 {
		text += " (unstable)"
	}
	if all := (s.Reps - len(s.Failed)) * max(1, r.Batches); e.N > 0 && e.N < all {
		text += fmt.Sprintf(" (in %d of %d)", e.N, all)
	}
	return text
}

func plain(x float64) string { return table.CSVNumber(x) }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'g', 10, 64) + "%" }

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return strconv.Itoa(n) + " " + thing + "s"
}
