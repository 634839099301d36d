package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/shell"
	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/report/html"
)

// Console is the command that a study is run from.
type Console struct {
	Stdout, Stderr io.Writer
	// Args returns the arguments that select a scenario. A failed replication is
	// printed with the program's name, these, and the flags that single it out.
	Args func(experiment.Scenario) []string
	// WriteText, if set, replaces the usual text report of a single run.
	WriteText func(io.Writer, *report.Report) error
	// Amend, if set, adds to the page of --html what only the command knows of the latest run.
	Amend func(*html.Page)
	// CommandLine is the arguments that a Slurm task gets; os.Args[1:] by default.
	CommandLine []string
}

// Execute amends the study by the flags, carries it out and prints the result. If
// ctx is cancelled or replications fail, it prints what there is and returns an error.
func (f *Flags) Execute(ctx context.Context, study experiment.Study, console Console) error {
	study, err := f.apply(study)
	if err != nil {
		return err
	}
	bar := newProgressBar(console.Stderr)
	page, pageErr := f.newPage(study, console)
	err = f.applySaving(&study, console, func(notice string) {
		bar.say(study.Name + ": " + notice)
		page.notice(notice)
	})
	if err = cmp.Or(err, pageErr); err != nil {
		return err
	}
	// A process that loops for ever cannot be told beforehand, as an endless source can.
	dropHint := func() bool { return false }
	if study.Until == 0 && study.Build != nil && study.Cluster == nil {
		hint := study.Name + ": no run has ended yet. With no --until, a run lasts as long as it has events"
		dropHint = time.AfterFunc(5*time.Second, func() { bar.say(hint) }).Stop
	}
	defer dropHint()
	var scenarios []experiment.Scenario
	if !study.Searches() {
		scenarios, err = study.Scenarios()
	}
	switch {
	case study.Searches() && (f.Trace != "" || f.Replication != nil):
		return errors.New("--trace and --replication make one run, but this is a search: give each parameter one value")
	case err != nil:
		return err
	case f.Single() && len(scenarios) == 1 && f.saves():
		return errors.New("--out saves the replications of a study, but this is a single run: give --reps 2 or more, and no --trace or --replication")
	case f.Single() && len(scenarios) == 1:
		return f.runAlone(ctx, study, console, page)
	case (f.Trace != "" || f.Replication != nil) && len(study.Named) > 1:
		return fmt.Errorf("--trace and --replication make one run, but there are %d scenarios: choose one, such as %s",
			len(scenarios), shell.Join("--scenario", study.Named[0].Name))
	case f.Trace != "" || f.Replication != nil:
		return fmt.Errorf("--trace and --replication make one run, but there are %d scenarios: choose one, such as %s",
			len(scenarios), scenarios[0].Name)
	case f.Best != nil && study.Goal != "" && len(scenarios) == 1:
		return errors.New("--best needs scenarios to choose from: give a parameter a list of values")
	}

	own := study.Progress
	study.Progress = func(done, planned int) {
		if dropHint(); bar.isTerminal {
			bar.show(done, planned)
		}
		if own != nil {
			own(done, planned)
		}
	}
	if isPart, err := f.runPortion(ctx, study); isPart {
		bar.clear()
		return err
	}
	result, err := study.Run(ctx)
	bar.clear()
	if result == nil {
		return err
	}
	for i, failure := range result.Failures {
		result.Failures[i].Command = repeatCommand(console.Args, study.Until, result, failure)
	}
	if s := result.Search; s != nil && s.Failure != nil {
		s.Failure.Command = repeatRun(console.Args, s.Tried[s.Failure.Scenario].Scenario, result, study.Until, s.Warmup, s.Failure.Replication)
	}
	return errors.Join(err, f.write(console.Stdout, result, func(w io.Writer) error {
		if err := result.WriteText(w); err != nil || !f.All || len(result.Scenarios) == 1 {
			return err
		}
		return result.WriteStatistics(w)
	}), page.writeStudy(ctx, study, result, err))
}

func (f *Flags) runAlone(ctx context.Context, study experiment.Study, console Console, page *page) error {
	replication := 0
	set(&replication, f.Replication)
	var opts []proc.Option
	trace := &traceFile{path: f.Trace}
	if f.Trace != "" {
		if err := writable(f.Trace); err != nil {
			return fmt.Errorf("--trace: %w", err)
		}
		opts = append(opts, proc.TraceTo(trace))
	}
	page.record(&study)
	snapshot, err := study.Replicate(ctx, 0, replication, opts...)
	if errors.Is(err, context.Canceled) && snapshot != nil {
		err = fmt.Errorf("PARTIAL: the run was interrupted at t=%s%.0w", table.CSVNumber(snapshot.To), err)
	}
	if err = cmp.Or(err, trace.close()); snapshot == nil || trace.err != nil {
		return err
	}
	// A run that ends badly is still reported: its figures help to find the cause.
	return errors.Join(err, f.write(console.Stdout, snapshot, func(w io.Writer) error {
		if err != nil {
			fmt.Fprint(w, "PARTIAL: the run did not end as planned.\n\n")
		}
		if console.WriteText != nil {
			return console.WriteText(w, snapshot)
		}
		return snapshot.WriteText(w)
	}), page.writeRun(snapshot, err))
}

type document interface {
	WriteJSON(io.Writer) error
	WriteCSV(io.Writer) error
}

func (f *Flags) write(w io.Writer, doc document, writeText func(io.Writer) error) error {
	switch f.Format {
	case "json":
		return doc.WriteJSON(w)
	case "csv":
		return doc.WriteCSV(w)
	}
	return writeText(w)
}

// writable returns why a file could not be written, and leaves it as it was.
func writable(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // to open and close a pipe would end its reader's input
	}
	_, absent := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err = file.Close(); absent != nil {
		return errors.Join(err, os.Remove(path))
	}
	return err
}

// traceFile is made at the first write, so that a refused command leaves an
// existing file as it was.
type traceFile struct {
	path string
	file *os.File
	err  error
}

func (t *traceFile) Write(p []byte) (n int, err error) {
	if t.file == nil && t.err == nil {
		t.file, t.err = os.Create(t.path)
	}
	if t.err == nil {
		n, t.err = t.file.Write(p)
	}
	return n, t.err
}

func (t *traceFile) close() error {
	if t.file == nil {
		return nil
	}
	return t.file.Close()
}
