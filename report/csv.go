package report

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/tocher-sim/tocher/internal/table"
)

// WriteCSV writes one row for each figure, in full precision: kind, name,
// statistic and value. A mean of nothing is empty. Rows of the kind "run" come
// first. A name that a spreadsheet would take for a formula gets an apostrophe.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{"kind", "name", "statistic", "value"}}
	add := func(kind, name, statistic, value string) {
		rows = append(rows, []string{table.CSVText(kind), table.CSVText(name), table.CSVText(statistic), value})
	}
	add("run", r.Run.Model, "version", strconv.Itoa(formatVersion))
	add("run", r.Run.Model, "seed", strconv.FormatUint(r.Run.Seed, 10))
	add("run", r.Run.Model, "replication", strconv.Itoa(r.Run.Replication))
	add("run", r.Run.Model, "from", table.CSVNumber(r.From))
	add("run", r.Run.Model, "to", table.CSVNumber(r.To))
	if r.Run.TimeUnit > 0 {
		add("run", r.Run.Model, "time_unit_seconds", table.CSVNumber(r.Run.TimeUnit.Seconds()))
	}
	if !r.Run.Epoch.IsZero() {
		add("run", r.Run.Model, "epoch", r.date(0))
		add("run", r.Run.Model, "from_date", r.date(r.From))
		add("run", r.Run.Model, "to_date", r.date(r.To))
	}
	for _, rec := range r.Records {
		for _, v := range rec.Values {
			add(rec.Kind, rec.Name, v.Name, table.CSVNumber(v.Number))
		}
		for _, bin := range rec.Bins {
			add(rec.Kind, rec.Name, binLabel(bin), strconv.Itoa(bin.Count))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
