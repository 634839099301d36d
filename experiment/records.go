package experiment

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/tocher-sim/tocher/experiment/internal/records"
	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

// recorder writes a study's Records. A nil recorder writes nothing.
type recorder struct {
	folder *records.Folder
	visits bool
	alone  bool     // it is of one run
	runs   sync.Map // of *records.Run by job, from its start until it is folded in
	// The columns are known only at the end, since a model may make a statistic in
	// its last run. Until then the figures wait here, each row after a rowHead.
	figures   *records.Spool
	anyFailed bool
	unwritten string // a table of a run that was made elsewhere
}

type rowHead struct {
	Scenario, Replication, Batch, Figures int64
	Failed                                bool
}

func (s Study) checkRecords() error {
	switch {
	case s.Visits && s.Records == "":
		return errors.New("visits need a folder to be written in: give --records DIR")
	case s.Visits && (s.ReadOnly || s.Cluster != nil):
		return errors.New("saved runs have only their figures, so visits need the runs made here: leave out --read-only and --slurm")
	}
	return nil
}

func recordsError(err error) error {
	if err == nil {
		return nil
	}
	return obstacle{fmt.Errorf("the records were not written: %w", err)}
}

// openRecords returns what to call when the study is over.
func (r *runner) openRecords(alone bool) (discard func(), err error) {
	if r.Records == "" {
		return func() {}, nil
	}
	folder, err := records.Open(r.Records)
	if err != nil {
		return nil, recordsError(err)
	}
	r.recorder = &recorder{folder: folder, visits: r.Visits, alone: alone, figures: folder.NewSpool()}
	return folder.Discard, nil
}

// recordName gives the lone scenario of a study with no sweep a name, since pandas
// would leave rows with none out of its groups.
func recordName(s Scenario) string { return cmp.Or(s.Name, "base") }

// follow has the rows of a job recorded. It returns nil for a pilot run, or one that a search explores by.
func (w *recorder) follow(sim *kernel.Sim, j job, scenario Scenario) *records.Run {
	if w == nil || j.replication < 0 || j.replication >= exploring && !w.alone {
		return nil
	}
	run := w.folder.Follow(sim, recordName(scenario), w.visits)
	w.runs.Store(j, run)
	return run
}

// tableOf names one of the tables that a run had, or is "".
func tableOf(out outcome) string {
	for _, period := range out.Periods {
		if i := slices.IndexFunc(period, func(rec stats.Record) bool { return rec.Kind == exhibit.TableKind }); i >= 0 {
			return period[i].Name
		}
	}
	return ""
}

// needsRows reports whether a saved job must be made again, as only its figures are saved.
func (w *recorder) needsRows(j job, out outcome) bool {
	return w != nil && j.replication < exploring && out.Failure == "" && (w.visits || tableOf(out) != "")
}

// add takes a job that its ledger has just been given. Like the figures, the files
// leave out the rows of one that failed.
func (w *recorder) add(j job, out outcome, l *ledger) error {
	if w == nil {
		return nil
	}
	failed := out.Failure != ""
	w.anyFailed = w.anyFailed || failed
	rows := max(1, len(out.Periods))
	for batch := range rows {
		head := rowHead{int64(j.scenario), int64(j.replication), int64(batch), int64(len(l.columns)), failed}
		w.figures.Tail, _ = binary.Append(w.figures.Tail, binary.LittleEndian, head) // its size is fixed
		for _, c := range l.columns {
			w.figures.Tail = binary.LittleEndian.AppendUint64(w.figures.Tail, math.Float64bits(c.at(l.rows-rows+batch)))
		}
	}
	err := w.figures.Spill()
	if run, ok := w.runs.LoadAndDelete(j); !ok {
		w.unwritten = cmp.Or(w.unwritten, tableOf(out))
	} else if err == nil {
		if failed {
			run.(*records.Run).Drop()
		}
		err = w.folder.Append(run.(*records.Run))
	}
	return recordsError(err)
}

// finishRecords writes the records of a study that has a result.
func (a *analysis) finishRecords(result *Result) error {
	if w := a.recorder; w != nil && w.unwritten != "" {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the records lack the table %s, since saved runs have only their figures: "+
			"run the study again with the same --out, and without --slurm or --read-only", w.unwritten))
	}
	return a.publishRecords(a.ledgers, result.Partial)
}

// recordAlone writes the records of a single run. They keep the rows of one that failed, to find the cause by.
func (r *runner) recordAlone(j job, snapshot *report.Report, failed bool) error {
	if r.recorder == nil || snapshot == nil {
		return nil
	}
	out := outcome{Periods: [][]stats.Record{snapshot.Records}}
	ledgers := make([]*ledger, len(r.scenarios))
	for s := range ledgers {
		ledgers[s] = newLedger(1)
	}
	ledgers[j.scenario].add(opening, out, snapshot.To)
	if err := r.recorder.add(j, out, ledgers[j.scenario]); err != nil {
		return err
	}
	return r.publishRecords(ledgers, failed)
}

// publishRecords writes replications.csv, and puts all the files in place.
func (r *runner) publishRecords(ledgers []*ledger, partial bool) error {
	w := r.recorder
	if w == nil {
		return nil
	}
	layout := r.layOut(ledgers)
	file, err := w.folder.Create(records.Replications)
	if err == nil {
		err = w.figures.Drain(func(rows io.Reader) error { return layout.write(file, bufio.NewReader(rows)) })
	}
	if err == nil {
		manifest := records.Manifest{Model: r.Name, Seed: r.Seed, Partial: partial}
		if r.TimeUnit > 0 {
			manifest.TimeUnit = r.TimeUnit.String()
		}
		err = w.folder.Publish(manifest)
	}
	return recordsError(err)
}
