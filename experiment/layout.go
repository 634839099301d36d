package experiment

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/experiment/internal/records"
)

// layout is the columns of replications.csv.
type layout struct {
	names               []string
	batched, withFailed bool
	statistics          int
	scenarios           []scenarioLayout
}

type scenarioLayout struct {
	name, settings []byte // as cells
	columns        []*column
	places         []int // of those among the file's statistics
}

func (r *runner) layOut(ledgers []*ledger) *layout {
	l := &layout{names: []string{"scenario", "replication"}, batched: r.Batches > 0, withFailed: r.recorder.anyFailed}
	if l.batched {
		l.names = append(l.names, "batch")
	}
	var parameters []string
	for _, scenario := range r.scenarios {
		for _, s := range scenario.Settings {
			if !slices.Contains(parameters, s.Name) {
				parameters = append(parameters, s.Name)
			}
		}
	}
	var statistics []Statistic
	places, namesakes := map[Statistic]int{}, map[string]int{}
	for s, ledger := range ledgers {
		own := scenarioLayout{name: records.Text(nil, recordName(r.scenarios[s])), settings: settingCells(r.scenarios[s], parameters), columns: ledger.columns}
		for _, c := range ledger.columns {
			if _, seen := places[c.Statistic]; !seen {
				places[c.Statistic], statistics = len(statistics), append(statistics, c.Statistic)
				namesakes[c.String()]++
			}
			own.places = append(own.places, places[c.Statistic])
		}
		l.scenarios = append(l.scenarios, own)
	}
	l.names, l.statistics = append(l.names, parameters...), len(statistics)
	for _, s := range statistics {
		if namesakes[s.String()] > 1 {
			l.names = append(l.names, s.inFull())
		} else {
			l.names = append(l.names, s.String())
		}
	}
	if l.withFailed {
		l.names = append(l.names, "failed")
	}
	return l
}

// settingCells leaves a negative number as it is, where text would get an apostrophe.
func settingCells(scenario Scenario, parameters []string) (cells []byte) {
	for _, name := range parameters {
		value := ""
		if i := scenario.find(name); i >= 0 {
			value = scenario.Settings[i].Value
		}
		if x, err := strconv.ParseFloat(value, 64); err == nil && (value[0] == '-' || value[0] == '+') {
			cells = records.Number(cells, x)
		} else {
			cells = records.Text(cells, value)
		}
	}
	return cells
}

func (l *layout) write(w io.Writer, rows io.Reader) error {
	if _, err := io.WriteString(w, records.Header(l.names...)); err != nil {
		return err
	}
	var row, bits []byte
	values := make([]float64, l.statistics)
	for {
		var head rowHead
		if err := binary.Read(rows, binary.LittleEndian, &head); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		bits = slices.Grow(bits[:0], 8*int(head.Figures))[:8*head.Figures]
		if _, err := io.ReadFull(rows, bits); err != nil {
			return err
		}
		own := l.scenarios[head.Scenario]
		for i := range values {
			values[i] = math.NaN()
		}
		for i, c := range own.columns {
			if i < int(head.Figures) {
				values[own.places[i]] = math.Float64frombits(binary.LittleEndian.Uint64(bits[8*i:]))
			} else if !head.Failed {
				values[own.places[i]] = c.figure.WhenAbsent() // as the ledger took it
			}
		}
		row = records.Int(append(row[:0], own.name...), int(head.Replication))
		if l.batched {
			row = records.Int(row, int(head.Batch))
		}
		row = append(row, own.settings...)
		for _, x := range values {
			row = records.Number(row, x)
		}
		if l.withFailed {
			row = records.Bool(row, head.Failed)
		}
		if _, err := w.Write(records.EndRow(row)); err != nil {
			return err
		}
	}
}
