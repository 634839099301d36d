package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// WriteText writes a headline, and an aligned table for each kind of component.
// The model's own tallies come first. A mean of nothing is a dash. Columns that
// say nothing, such as counts that are all 0, are left out, and a table that is
// wider than 110 characters goes on in a second one.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	r.writeHeader(&out)
	var kinds []string
	byKind := map[string][]stats.Record{}
	for _, rec := range r.Records {
		if byKind[rec.Kind] == nil {
			kinds = append(kinds, rec.Kind)
		}
		byKind[rec.Kind] = append(byKind[rec.Kind], rec)
	}
	// The model's own statistics are the answer that it was written for.
	slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(rank(byKind[a][0]), rank(byKind[b][0])) })
	for _, kind := range kinds {
		figures, states := splitStates(byKind[kind])
		out.WriteString("\n" + tabulate(kind, figures))
		if len(states) > 0 {
			out.WriteString("\n" + tabulate(kind+" time", states))
		}
		for _, rec := range byKind[kind] {
			if len(rec.Bins) > 0 {
				out.WriteString("\n" + tabulateBins(rec))
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// splitStates takes the shares of time in each state out of the records, for a table of their
// own. That has only the records that show them.
func splitStates(records []stats.Record) (figures, states []stats.Record) {
	for _, rec := range records {
		figure, state := rec, stats.Record{Name: rec.Name}
		figure.Values = nil
		for _, v := range rec.Values {
			if !v.Role.IsState() {
				figure.Values = append(figure.Values, v)
			} else if v.Name = strings.TrimPrefix(v.Name, "time_"); !v.Detail {
				state.Values = append(state.Values, v)
			}
		}
		if figures = append(figures, figure); state.Values != nil {
			states = append(states, state)
		}
	}
	return figures, states
}

// rank puts the model's derived figures first, then its observations, then its levels, then its counts, and then all else.
func rank(rec stats.Record) int {
	_, observed := rec.Find(stats.ObservedMean, "")
	_, isDerived := rec.Find(stats.Derived, "")
	_, timed := rec.Find(stats.TimeMean, "")
	switch {
	case rec.Subject != stats.Statistic:
		return 4
	case isDerived:
		return -1
	case observed && len(rec.Bins) == 0:
		return 0
	case observed:
		return 1
	case timed:
		return 2
	}
	return 3
}

func (r *Report) writeHeader(out *strings.Builder) {
	fmt.Fprintf(out, "%s: time %s to %s", table.Printable(cmp.Or(r.Run.Model, "Run")), brief(r.From), brief(r.To))
	if unit := table.TimeUnit(r.Run.TimeUnit); unit != "" {
		out.WriteString(", in " + unit)
	}
	fmt.Fprintf(out, ", seed %d", r.Run.Seed)
	if r.Run.Replication != 0 {
		fmt.Fprintf(out, ", replication %d", r.Run.Replication)
	}
	out.WriteString("\n")
	if !r.Run.Epoch.IsZero() {
		out.WriteString(table.Period(r.Run.Date(r.From), r.Run.Date(r.To)) + "\n")
	}
	if r.Run.Parameters != "" {
		out.WriteString(table.Printable(r.Run.Parameters) + "\n")
	}
	if sentences := r.Verdict().Sentences(); len(sentences) > 0 {
		out.WriteString(strings.Join(sentences, "\n  ") + "\n")
	}
	for _, line := range r.Highlights() {
		out.WriteString(line + "\n")
	}
}

// Highlights returns the lines that follow the verdict in text: the busiest resource,
// the longest wait, and the oldest that has not ended.
func (r *Report) Highlights() (lines []string) {
	unit := strings.TrimRight(" "+table.TimeUnit(r.Run.TimeUnit), " ")
	if rec, v := r.largest(stats.Utilization); v.Number >= busy {
		line := fmt.Sprintf("Busiest: %s, in use %s of the time", table.Printable(rec.Name), table.Figure(v))
		if blocked, _ := rec.Find(stats.Blocked, ""); blocked.Number >= 0.01 {
			line += ", but blocked " + table.Figure(blocked)
		}
		lines = append(lines, line)
	}
	if rec, v := r.largest(stats.MeanWait); v.Number > 0 {
		lines = append(lines, fmt.Sprintf("Longest wait: %s, %s%s on average", table.Printable(rec.Name), table.Figure(v), unit))
	}
	if rec, v := r.largest(stats.OldestWait); v.Number > 0 {
		lines = append(lines, fmt.Sprintf("Still waiting: %s, the oldest for %s%s", table.Printable(rec.Name), table.Figure(v), unit))
	}
	return lines
}

// busy is the utilization from which a resource is worth a mention.
const busy = 0.5

func (r *Report) largest(role stats.Role) (of stats.Record, most stats.Value) {
	for _, rec := range r.Records {
		for _, v := range rec.Values {
			if v.Role == role && v.Line == "" && v.Number > most.Number && telling(rec, v) {
				of, most = rec, v
			}
		}
	}
	return of, most
}

// brief writes a time with no needless zeros.
func brief(t float64) string {
	if t >= 1 && t < 1e15 {
		return strconv.FormatFloat(math.Round(t*1000)/1000, 'f', -1, 64)
	}
	return strconv.FormatFloat(t, 'g', 4, 64)
}

func tabulate(kind string, records []stats.Record) string {
	var columns []string
	for _, rec := range records {
		for _, v := range rec.Values {
			if !v.Detail && !slices.Contains(columns, v.Name) {
				columns = append(columns, v.Name)
			}
		}
	}
	figure := func(rec stats.Record, name string) stats.Value {
		if i := slices.IndexFunc(rec.Values, func(v stats.Value) bool { return v.Name == name }); i >= 0 {
			return rec.Values[i]
		}
		return stats.Value{Name: name, Number: math.NaN()}
	}
	head, rows := []string{kind}, make([][]string, len(records))
	for i, rec := range records {
		rows[i] = []string{rec.Name}
	}
	for c, name := range columns {
		if c > 0 && !slices.ContainsFunc(records, func(rec stats.Record) bool { return telling(rec, figure(rec, name)) }) {
			continue
		}
		head = append(head, strings.ReplaceAll(name, "_", " "))
		for i, rec := range records {
			rows[i] = append(rows[i], table.Figure(figure(rec, name)))
		}
	}
	return fold(head, rows)
}

// pageWidth is what a table may take, unless its names and one column need more.
const pageWidth = 110

// fold renders as many columns as fit the page, and the rest in further tables
// that repeat the names.
func fold(head []string, rows [][]string) string {
	render := func(from, to int) string {
		part := make([][]string, len(rows))
		for i, row := range rows {
			part[i] = slices.Concat(row[:1], row[from:to])
		}
		return table.Render(slices.Concat(head[:1], head[from:to]), part)
	}
	var parts []string
	for from := 1; from < len(head) || parts == nil; {
		to := min(from+1, len(head))
		for to < len(head) && text.LongestLineLen(render(from, to+1)) <= pageWidth {
			to++
		}
		parts, from = append(parts, render(from, to)), to
	}
	return strings.Join(parts, "\n")
}

// means are the figures that keep their column when they have no value.
var means = []stats.Role{
	stats.TimeMean, stats.ObservedMean, stats.Utilization, stats.MeanBusy, stats.MeanStock, stats.MeanHold,
	stats.MeanBacklog, stats.MeanWait, stats.MeanStay,
}

// telling reports whether v earns its column. That nothing was ever abandoned or
// broken down goes without saying, but a zero wait or use does not.
// A wait in progress is news if it is longer than all that have ended.
func telling(rec stats.Record, v stats.Value) bool {
	switch {
	case math.IsNaN(v.Number):
		return v.Line == "" && slices.Contains(means, v.Role)
	case v.Role == stats.OldestWait:
		longest, _ := rec.Find(stats.LongestWait, v.Line)
		return v.Number > 0 && !(v.Number <= longest.Number)
	case v.Role == stats.Working || v.Role == stats.Blocked:
		blocked, _ := rec.Find(stats.Blocked, v.Line)
		return blocked.Number > 0
	case v.Role == stats.Mishap, v.Role.IsState():
		return v.Number != 0
	case v.Unit == stats.Count:
		return v.Number != 0 || v.Role == stats.Served
	}
	return true
}

func tabulateBins(rec stats.Record) string {
	total, below := 0, 0
	for _, bin := range rec.Bins {
		total += bin.Count
	}
	share := func(n int) string {
		return table.Figure(stats.Value{Number: float64(n) / float64(total), Unit: stats.Fraction})
	}
	var rows [][]string
	for _, bin := range rec.Bins {
		below += bin.Count
		rows = append(rows, []string{binLabel(bin), strconv.Itoa(bin.Count), share(bin.Count), share(below)})
	}
	return table.Render([]string{rec.Name, "count", "share", "cumulative"}, rows)
}

func binLabel(bin stats.Bin) string {
	switch {
	case !math.IsInf(bin.High, 1):
		return fmt.Sprintf("up to %g", bin.High)
	case !math.IsInf(bin.Low, -1):
		return fmt.Sprintf("above %g", bin.Low)
	}
	return "all"
}
