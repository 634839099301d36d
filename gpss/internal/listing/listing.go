// Package listing lays out a snapshot as GPSS World's standard report.
package listing

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/machine"
	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

type page struct{ *bufio.Writer }

func (p page) line(format string, args ...any) { fmt.Fprintln(p, sprintf(format, args...)) }

// sprintf rounds an exact half away from 0, as GPSS World does, where Go rounds it to even.
// At two or three decimals, such a number is a whole number of sixteenths.
func sprintf(format string, args ...any) string {
	for i, arg := range args {
		if v, ok := arg.(float64); ok && math.Abs(v) < 1e11 && math.Mod(v*16, 1) == 0 {
			args[i] = math.Nextafter(v, 2*v)
		}
	}
	return fmt.Sprintf(format, args...)
}

func section[R any](p page, heading string, rows []R, write func(R)) {
	if len(rows) > 0 {
		p.line("\n\n%s", heading)
	}
	for _, row := range rows {
		write(row)
	}
}

// value fits a datum to a width.
func value(d machine.Datum, width int) string {
	if d.Text != nil {
		return fmt.Sprintf("%*s", width, table.Printable(*d.Text))
	}
	return sprintf("%*.3f", width, d.Number+0)
}

// Write writes the report under a title that names the model.
func Write(w io.Writer, model string, s *machine.Snapshot) error {
	p := page{bufio.NewWriter(w)}
	if s.Excerpt {
		p.line("\nPRINT at %.3f", s.To)
	} else {
		p.line("\n              Tocher Simulation Report - %s\n\n", table.Printable(model))
		p.line("           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES")
		p.line("%21.3f %18.3f %5d %8d %10d", s.From, s.To, len(s.Blocks), len(s.Facilities), len(s.Storages))
	}
	section(p, "              NAME                       VALUE  ", s.Names, func(d machine.Datum) {
		if d.Unset {
			p.line("          %-25s   UNSPECIFIED", d.Name)
		} else {
			p.line("          %-25s %s", d.Name, value(d, 11))
		}
	})
	section(p, " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY", s.Blocks, func(b machine.BlockRow) {
		p.line("%-16s %4d    %-10s %11d %13d %7d", b.Label, b.Number, b.Verb, b.Entries, b.Current, b.Retry)
	})
	p.resources(s)
	p.values(s)
	section(p, "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE", s.CurrentEvents, p.transaction)
	section(p, "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE", s.FutureEvents, p.transaction)
	return p.Flush()
}

func (p page) resources(s *machine.Snapshot) {
	section(p, "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY", s.Facilities, func(f machine.FacilityRow) {
		p.line(" %-15s %6d %8.3f %11.3f %2d %8d %4d %4d %5d %6d",
			f.Name, f.Entries, f.Mean, f.Time, f.Available, f.Owner, f.Pending, f.Interrupted, f.Retry, f.Delayed)
	})
	section(p, "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY", s.Queues, func(q machine.QueueRow) {
		p.line(" %-15s %5d %4d %6d %6d %9.3f %10.3f %10.3f %3d",
			q.Name, q.Max, q.Content, q.Entries, q.ZeroWaits, q.Mean, q.Time, q.NonzeroTime, q.Retry)
	})
	section(p, "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY", s.Storages, func(r machine.StorageRow) {
		p.line(" %-15s %5d %4d %3d %5d %8d %3d %8.3f %6.3f %4d %4d",
			r.Name, r.Capacity, r.Free, r.Min, r.Max, r.Entries, r.Available, r.Mean, r.Utilization, r.Retry, r.Delayed)
	})
	section(p, "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%", s.Tables, p.table)
	section(p, "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME", s.Chains, func(c machine.QueueRow) {
		p.line(" %-15s %6d %4d %10.3f %8d %5d %12.3f", c.Name, c.Content, c.Retry, c.Mean, c.Entries, c.Max, c.Time)
	})
}

func (p page) table(t machine.TableRow) {
	p.line(" %-14s %8.3f %8.3f %27d", t.Name, t.Mean, t.Deviation, t.Retry)
	first := slices.IndexFunc(t.Bins, func(b stats.Bin) bool { return b.Count > 0 })
	for i, sum := first, 0; sum < t.Count; i++ {
		b := t.Bins[i]
		low, high := sprintf("%40.3f", b.Low), sprintf("%12.3f", b.High)
		if math.IsInf(b.Low, 0) {
			low = fmt.Sprintf("%40s", "_")
		}
		if math.IsInf(b.High, 0) {
			high = fmt.Sprintf("%-12s", " _")
		}
		sum += b.Count
		p.line("%s  - %s %13d %8.2f", low, high, b.Count, 100*float64(sum)/float64(t.Count))
	}
}

func (p page) values(s *machine.Snapshot) {
	whole := func(r machine.ValueRow) { p.line(" %-16s %10.0f %10d", r.Name, r.Value.Number, r.Retry) }
	section(p, "XACT GROUP           GROUP SIZE      RETRY", s.Groups, whole)
	section(p, "NUMERIC GROUP        GROUP SIZE      RETRY", s.Numerics, whole)
	section(p, "LOGICSWITCH               VALUE      RETRY", s.Switches, whole)
	section(p, "SAVEVALUE               RETRY       VALUE", s.Savevalues, func(r machine.ValueRow) {
		text := value(r.Value, 14)
		if r.Value.Text == nil && r.Value.Number == 0 {
			text = "0"
		}
		p.line(" %-16s %9d %14s%28s", r.Name, r.Retry, text, "")
	})
	section(p, "MATRIX                  RETRY    INDICES          VALUE", s.Matrices, func(m machine.MatrixRow) {
		p.line(" %-16s %9d", m.Name, m.Retry)
		for _, cell := range m.Cells {
			p.line("%40s %s", cell.Name, value(cell, 14))
		}
	})
}

func (p page) transaction(x machine.TransactionRow) {
	text := sprintf("%6d %4d %15.3f   %4d %6d %6d", x.Number, x.Priority, x.Time, x.Assembly, x.Current, x.Next)
	for i, d := range x.Parameters {
		numbered := strings.Trim(d.Name, "0123456789") == ""
		if i > 0 || !numbered {
			p.line("%s", text)
			text = fmt.Sprintf("%49s", "")
		}
		if numbered {
			text += fmt.Sprintf("%8s%s", d.Name, value(d, 15))
		} else {
			text += fmt.Sprintf("   %-10s%s", d.Name, value(d, 10))
		}
	}
	p.line("%s", text)
}
