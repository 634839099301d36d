package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/internal/command"
	"github.com/tocher-sim/tocher/internal/scenariofile"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/report/html"
	"github.com/tocher-sim/tocher/stats"
)

type runCmd struct {
	File     string        `arg:"" help:"A GPSS program, as text or as GPSS World saves it."`
	Program  programFlags  `embed:""`
	Start    *int          `group:"Program" placeholder:"N" help:"Termination count, for a program with no START or in place of its last."`
	Set      []string      `group:"Program" placeholder:"NAME=VALUE" sep:"none" help:"Override an EQU or a storage's size. A list such as 1,2,5 or 1..6 makes a sweep."`
	Data     string        `group:"Program" placeholder:"DIR" type:"existingdir" help:"Folder for the files of data streams, in place of the program's."`
	Input    []string      `group:"Program" placeholder:"PATH" sep:"none" help:"A file or folder that a saved study reads, if the program's text does not name it."`
	Matrices bool          `group:"Program" help:"List the matrices in the standard report."`
	Flags    command.Flags `embed:""`

	until float64 // 0 for no horizon
}

func (c *runCmd) Run() error {
	program, err := c.Program.load(c.File)
	if err != nil {
		return err
	}
	f, alone := &c.Flags, false
	// The reports of a single run appear as it goes, so one is left to write only if it is cut short.
	writeRest := func(io.Writer) error { return nil }
	var warning atomic.Pointer[string]
	warning.Store(new(program.Warning()))
	var latest atomic.Pointer[lastRun]
	study := experiment.Study{Name: filepath.Base(c.File), Seed: 1, Inputs: c.inputs(program)}
	if f.Out != nil {
		study.Files = append(append([]string{}, program.DataFiles(c.Data)...), c.Input...)
	}
	study.Drive = func(sim *proc.Sim, scenario experiment.Scenario) ([]stats.Record, error) {
		settings, _ := c.settings(scenario)
		settings.Folder, settings.Inputs = c.Data, study.Files
		// --replication repeats a run of a study, so it draws as the study does.
		settings.Independent = !alone || f.Replication != nil
		if alone && f.Format == "text" {
			settings.Output = os.Stdout
		}
		last := new(lastRun)
		if alone && f.HTML != "" {
			settings.Output = io.MultiWriter(last, cmp.Or(settings.Output, io.Discard))
		}
		result, err := program.Run(sim, settings)
		if result == nil {
			return nil, err
		}
		if last.warning = result.Warning; last.warning != program.Warning() {
			warning.Store(&last.warning)
		}
		if f.HTML != "" {
			last.blocks = result.Blocks
			latest.Store(last)
		}
		if alone && (err != nil || result.Interrupted) {
			writeRest = result.WriteReport
		}
		return result.Records, err
	}
	if study.Sweep, err = c.axes(); err != nil {
		return err
	}
	if f.Scenarios != "" {
		if study.Named, err = namedScenarios(f.Scenarios, program, study.Sweep); err != nil {
			return err
		}
	}
	if study.Named, err = f.Choose(study.Named); err != nil {
		return err
	}
	if f.Until != nil {
		if c.until, err = f.Until.In(0); err != nil {
			return fmt.Errorf("--until: %w", err)
		}
		if math.IsInf(c.until, 1) {
			f.Until = nil // a program stops itself anyway
		}
	}
	scenarios, err := c.scenarios(program, study)
	if err != nil {
		return err
	}
	if scenarios == 1 && f.Reps == nil && f.Precision == nil && f.Best == nil && f.SubjectTo == nil && f.MaxReps == nil && f.BranchAt == nil && f.Batches == nil {
		f.Reps = new(1)
	}
	alone = scenarios == 1 && f.Single()

	ctx, stop := command.UntilInterrupted()
	defer stop()
	defer func() { printNote(*warning.Load()) }()
	return f.Execute(ctx, study, command.Console{
		Stdout: os.Stdout, Stderr: os.Stderr, Args: c.args,
		Amend:     func(page *html.Page) { cmp.Or(latest.Load(), new(lastRun)).amend(page, program) },
		WriteText: func(w io.Writer, _ *report.Report) error { return writeRest(w) },
	})
}

// inputs returns all else that decides a run, so that saved results are not mixed up.
func (c *runCmd) inputs(program *gpss.Program) []experiment.Setting {
	inputs := []experiment.Setting{{Name: "dialect", Value: c.Program.Dialect}}
	if c.Program.Exact {
		inputs = append(inputs, experiment.Setting{Name: "exact", Value: "true"})
	}
	if c.Start != nil {
		inputs = append(inputs, experiment.Setting{Name: "start", Value: strconv.Itoa(*c.Start)})
	}
	for _, file := range program.Files() {
		inputs = append(inputs, experiment.Setting{Name: filepath.Base(file.Name), Value: file.Text})
	}
	return inputs
}

func (c *runCmd) axes() (axes []experiment.Axis, err error) {
	for _, setting := range c.Set {
		name, list, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: expected NAME=VALUE", setting)
		}
		axis, err := command.ParseAxis(strings.ToUpper(strings.TrimSpace(name)), list)
		if err != nil {
			return nil, fmt.Errorf("--set: %w", err)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

// namedScenarios reads a file whose columns are the program's EQUs and storages.
func namedScenarios(path string, program *gpss.Program, set []experiment.Axis) ([]experiment.Scenario, error) {
	var parameters []scenariofile.Parameter
	for _, name := range program.Parameters() {
		parameters = append(parameters, scenariofile.Parameter{Name: name, Kind: scenariofile.Real})
	}
	named, err := command.LoadScenarios(path, parameters)
	for _, axis := range set {
		err = cmp.Or(err, command.Overridden(axis.Name, named))
	}
	return named, err
}

// scenarios counts the study's scenarios, and refuses any that cannot run.
func (c *runCmd) scenarios(program *gpss.Program, study experiment.Study) (int, error) {
	if c.Start != nil && *c.Start < 1 {
		return 0, fmt.Errorf("--start is %d, and must be at least 1", *c.Start)
	}
	searched := study
	searched.Goal = experiment.Minimize
	if c.Flags.Best != nil && searched.Searches() {
		study = ends(study)
	}
	scenarios, err := study.Scenarios()
	for _, scenario := range scenarios {
		var settings gpss.Settings
		if settings, err = c.settings(scenario); err == nil {
			err = program.Check(settings)
		}
		if errors.Is(err, gpss.ErrNoStart) {
			return 0, fmt.Errorf("%s: %w: give --start N to run until N terminations, or --until T to run until time T,"+
				" or --command to CONDUCT an experiment (a number after SIMULATE limits computer time, not model time)", c.File, err)
		}
		if err != nil {
			break
		}
	}
	return len(scenarios), err
}

// ends returns a study of two scenarios that stand for those of a search: the first and the last.
func ends(search experiment.Study) experiment.Study {
	named := []experiment.Scenario{{Name: "first"}, {Name: "last"}}
	for _, axis := range search.Sweep {
		for i, value := range []string{axis.Values[0], axis.Values[len(axis.Values)-1]} {
			named[i].Settings = append(named[i].Settings, experiment.Setting{Name: axis.Name, Value: value})
		}
	}
	return experiment.Study{Named: named}
}

func (c *runCmd) settings(scenario experiment.Scenario) (settings gpss.Settings, err error) {
	if c.Start != nil {
		settings.Start = *c.Start
	}
	settings.Until, settings.Matrices = c.until, c.Matrices
	settings.Set = map[string]float64{}
	for _, s := range scenario.Settings {
		if settings.Set[s.Name], err = strconv.ParseFloat(s.Value, 64); err != nil {
			return settings, fmt.Errorf("--set %s: %q is not a number", s.Name, s.Value)
		}
	}
	return settings, nil
}

// args returns the command line that selects a scenario.
func (c *runCmd) args(scenario experiment.Scenario) []string {
	args := []string{"run", c.File, "--dialect=" + c.Program.Dialect}
	if c.Program.Exact {
		args = append(args, "--exact")
	}
	for _, command := range c.Program.Command {
		args = append(args, "--command="+command)
	}
	if c.Data != "" {
		args = append(args, "--data="+c.Data)
	}
	if c.Program.Encoding != "" {
		args = append(args, "--encoding="+c.Program.Encoding)
	}
	if c.Start != nil {
		args = append(args, "--start="+strconv.Itoa(*c.Start))
	}
	for _, s := range scenario.Settings {
		args = append(args, "--set="+s.Name+"="+s.Value)
	}
	return args
}
