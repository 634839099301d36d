package report

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Table is rows of the model's own, which a study with Records writes to NAME.csv.
// Otherwise they are only counted. Like all figures, they start afresh at a reset.
//
// Row is a struct. Each exported field is a column, named in snake case or by a csv tag,
// after the scenario, the replication and the time.
type Table[Row any] struct {
	table exhibit.Table
	sim   *kernel.Sim
	row   Row
	rows  int
}

var fileName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_. -]{0,99}$`)

// NewTable returns the simulation's table with the given name, made on first use.
func NewTable[Row any](sim *proc.Sim, name string) *Table[Row] {
	core, key := (*kernel.Sim)(sim), strings.ToLower(name) // as some file systems see it
	other := census.Lookup(core, exhibit.TableKind, key)
	if same, ok := other.(*tableComponent[Row]); ok && same.table.Name == name {
		return (*Table[Row])(same)
	}
	t := &Table[Row]{sim: core}
	t.table = exhibit.Table{Name: name, Row: reflect.ValueOf(&t.row).Elem()}
	switch {
	case other != nil:
		core.Misuse(name, "there is a table of that name with another type of row, or in other letter case")
	case t.table.Row.Kind() != reflect.Struct:
		core.Misuse(name, "its rows are of type %v, and must be structs", t.table.Row.Type())
	case key == "replications" || key == "visits":
		core.Misuse(name, "a study has a file of that name already")
	case !fileName.MatchString(name):
		core.Misuse(name, "its name is that of a file: use up to 100 letters, digits, spaces, dots, hyphens and underscores")
	default:
		census.RegisterAs(core, exhibit.TableKind, key, (*tableComponent[Row])(t))
	}
	return t
}

// Add adds a row, at the present time.
func (t *Table[Row]) Add(row Row) {
	if !t.sim.Guard().Allows("Add") {
		return
	}
	t.rows++
	if t.table.Take != nil {
		t.row = row
		t.table.Take()
	}
}

// tableComponent is a Table with the methods that reports and studies call.
type tableComponent[Row any] Table[Row]

func (t *tableComponent[Row]) Table() *exhibit.Table { return &t.table }

func (t *tableComponent[Row]) ResetStats() { t.rows = 0 }

func (t *tableComponent[Row]) Record() stats.Record {
	return stats.Record{Kind: exhibit.TableKind, Name: t.table.Name, Subject: stats.Statistic, Values: []stats.Value{stats.Figure("rows", stats.Total, t.rows)}}
}
