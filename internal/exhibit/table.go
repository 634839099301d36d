package exhibit

import "reflect"

// TableKind is the kind of a table's record.
const TableKind = "table"

// Table is a model's own rows, as the writer of a study's records sees them.
type Table struct {
	Name string
	Row  reflect.Value // the struct that holds the latest row
	Take func()        // is called for each row, if it is set
}

// Tabulator is a kernel.Component that is a table.
type Tabulator interface{ Table() *Table }
