package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/tocher-sim/tocher/stats"
)

// Outcome is all that a study keeps of one replication of one scenario.
type Outcome struct {
	Failure string
	From    float64          // when the first period began
	Periods [][]stats.Record // one, or one for each batch
	Backlogs
}

// Backlogs is the length of each waiting line of one run, at even steps of time. A
// run that ends itself cannot be cut into steps: its whole period is one Step, and it
// has only endings.
type Backlogs struct {
	Step    float64
	Looks   [][]stats.Record
	Endings []stats.Record
}

// header begins every binary file.
func header(version int, study string) string { return fmt.Sprintf("tocher %d %s\n", version, study) }

// encoder builds one file.
type encoder struct {
	data  []byte
	known map[string]int
}

func newEncoder(study string) *encoder {
	return &encoder{data: []byte(header(version, study)), known: map[string]int{}}
}

func (e *encoder) int(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) float(x float64) {
	e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(x))
}

// text spells a string out the first time, and gives only its number after that.
func (e *encoder) text(s string) {
	n, ok := e.known[s]
	if e.int(n); !ok {
		e.known[s] = len(e.known) + 1
		e.int(len(s))
		e.data = append(e.data, s...)
	}
}

func putList[T any](e *encoder, items []T, put func(*encoder, T)) {
	e.int(len(items))
	for _, item := range items {
		put(e, item)
	}
}

func (e *encoder) records(records []stats.Record) {
	putList(e, records, func(e *encoder, r stats.Record) {
		e.text(r.Kind)
		e.text(r.Name)
		putList(e, r.Values, (*encoder).value)
		putList(e, r.Bins, func(e *encoder, b stats.Bin) { e.float(b.Low); e.float(b.High); e.int(b.Count) })
		e.int(int(r.Subject))
		e.load(r.Load)
	})
}

// These bits say what more there is to a value. Most have none.
const (
	isDetail = 1 << iota
	hasLine
	hasAbsent
	hasUnfinished
)

func bitIf(set bool, bit int) int {
	if set {
		return bit
	}
	return 0
}

func (e *encoder) value(v stats.Value) {
	e.text(v.Name)
	e.float(v.Number)
	e.int(int(v.Unit))
	e.int(int(v.Role))
	more := bitIf(v.Detail, isDetail) | bitIf(v.Line != "", hasLine) |
		bitIf(v.Absent != 0, hasAbsent) | bitIf(v.Unfinished.Count != 0, hasUnfinished)
	e.int(more)
	if more&hasLine != 0 {
		e.text(v.Line)
	}
	if more&hasAbsent != 0 {
		e.float(v.Absent)
	}
	if more&hasUnfinished != 0 {
		e.int(v.Unfinished.Count)
		e.float(v.Unfinished.Number)
	}
}

func (e *encoder) outcome(o Outcome) {
	e.text(o.Failure)
	e.float(o.From)
	putList(e, o.Periods, (*encoder).records)
	e.float(o.Step)
	putList(e, o.Looks, (*encoder).records)
	e.records(o.Endings)
}

var errMalformed = errors.New("its contents do not follow the format")

// decoder reads what an encoder wrote. After an error it gives zeros.
type decoder struct {
	version int
	data    []byte
	known   []string
	err     error
}

func (d *decoder) fail() { d.data, d.err = nil, errMalformed }

func (d *decoder) int() int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// length reads a count of items, each of which takes at least a byte.
func (d *decoder) length() int {
	n := d.int()
	if n < 0 || n > len(d.data) {
		d.fail()
		return 0
	}
	return n
}

func (d *decoder) float() float64 {
	if len(d.data) < 8 {
		d.fail()
		return 0
	}
	bits := binary.LittleEndian.Uint64(d.data)
	d.data = d.data[8:]
	return math.Float64frombits(bits)
}

func (d *decoder) text() string {
	n := d.int()
	if n < 0 || n > len(d.known) {
		d.fail()
		return ""
	}
	if n == 0 {
		size := d.length()
		d.known, d.data = append(d.known, string(d.data[:size])), d.data[size:]
		n = len(d.known)
	}
	return d.known[n-1]
}

func getList[T any](d *decoder, get func(*decoder) T) []T {
	n := d.length()
	if n == 0 {
		return nil
	}
	items := make([]T, 0, min(n, 1024))
	for len(items) < n && d.err == nil {
		items = append(items, get(d))
	}
	return items
}

func (d *decoder) records() []stats.Record {
	return getList(d, func(d *decoder) stats.Record {
		r := stats.Record{
			Kind: d.text(), Name: d.text(), Values: getList(d, (*decoder).value),
			Bins: getList(d, func(d *decoder) stats.Bin { return stats.Bin{Low: d.float(), High: d.float(), Count: d.int()} }),
		}
		if d.version == 1 {
			return withRoles(r)
		}
		r.Subject, r.Load = stats.Subject(d.int()), d.load()
		return r
	})
}

func (d *decoder) value() stats.Value {
	v := stats.Value{Name: d.text(), Number: d.float(), Unit: stats.Unit(d.int())}
	if d.version == 1 {
		return v
	}
	v.Role = stats.Role(d.int())
	more := d.int()
	v.Detail = more&isDetail != 0
	if more&hasLine != 0 {
		v.Line = d.text()
	}
	if more&hasAbsent != 0 {
		v.Absent = d.float()
	}
	if more&hasUnfinished != 0 {
		v.Unfinished = stats.Unfinished{Count: d.int(), Number: d.float()}
	}
	return v
}

func (d *decoder) outcome() Outcome {
	return Outcome{
		Failure: d.text(), From: d.float(), Periods: getList(d, (*decoder).records),
		Backlogs: Backlogs{Step: d.float(), Looks: getList(d, (*decoder).records), Endings: d.records()},
	}
}
