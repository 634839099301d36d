package gpss

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/listing"
	"github.com/tocher-sim/tocher/gpss/internal/machine"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// ErrNoStart is the error for a program that has no START, when the settings do
// not say how long to run either.
var ErrNoStart = errors.New("the program has no START")

// Settings are what a run takes from outside the program.
type Settings struct {
	// Start, if above 0, is the termination count of the last START, which is added
	// if the program has none.
	Start int
	// Until, if above 0, is the time at which every run ends at the latest.
	Until float64
	// Set overrides the values of EQUs and the sizes of storages, by name.
	Set map[string]float64
	// Output takes the standard reports and what SHOW, PRINT and TRACE write. It may be nil.
	Output io.Writer
	// Folder holds the files of data streams, which cannot leave it. It is the program's
	// by default. A run of a study writes to a folder of its own inside it.
	Folder string
	// Inputs, if not nil, are the only existing files and folders that data streams may
	// open. A saved study gives its Files, which begin with [Program.DataFiles].
	Inputs []string
	// Matrices adds the matrices to the standard reports.
	Matrices bool
	// Independent replaces GPSS World's generator with the simulation's.
	// Set it for every replication of a study. It is implied unless
	// the simulation is replication 0 of seed 1, and does not branch.
	Independent bool
}

// Check returns the error, if any, that [Program.Run] would refuse the settings with.
func (p *Program) Check(settings Settings) error {
	if settings.Start < 0 || !(settings.Until >= 0) {
		return fmt.Errorf("the count to start with is %d and the time to run until is %v, and neither may be negative", settings.Start, settings.Until)
	}
	known, seen := p.Parameters(), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(settings.Set)) {
		switch v, upper := settings.Set[name], strings.ToUpper(name); {
		case !slices.Contains(known, upper):
			return fmt.Errorf("cannot set %s, which is neither an EQU nor a storage: the program has %s", name, cmp.Or(strings.Join(known, ", "), "none"))
		case math.IsNaN(v) || math.IsInf(v, 0):
			return fmt.Errorf("cannot set %s to %v", name, v)
		case seen[upper]:
			return fmt.Errorf("%s is set twice", upper)
		default:
			seen[upper] = true
		}
	}
	for _, job := range p.compiled.Jobs {
		if settings.Start > 0 && machine.OnlyConducts(job) {
			return errors.New("the program has no START to give a count to, since its experiment starts the runs")
		}
		if settings.Start == 0 && (settings.Until == 0 || math.IsInf(settings.Until, 1)) && !machine.CanRun(job) {
			return ErrNoStart
		}
	}
	return nil
}

// Result is how a program stood at the end of its last run, whatever commands follow.
type Result struct {
	// Records are the simulation's records. A table's has its classes as bins.
	Records []stats.Record
	Blocks  []Block
	// Interrupted tells that the simulation was stopped from outside the program.
	Interrupted bool
	// Warning, if not empty, is one line that says why GPSS World would give other figures,
	// or that data may have a decimal comma.
	Warning string

	title   string
	machine *machine.Machine
	stop    error
}

// Block is a block's place in the text, and its counts.
type Block struct {
	Number           int
	Label, Verb      string
	File             string
	Line             int // from 1
	Entries, Current int
}

// WriteReport writes the standard report of the model as it is now, which after a
// run-time error is as it was then. It lists the event chains, unless they ran away.
func (r *Result) WriteReport(w io.Writer) error {
	return listing.Write(w, r.title, r.machine.Snapshot(!errors.Is(r.stop, proc.ErrOverloaded)))
}

// Run obeys the program's commands in sim, which should be new. It returns early,
// with no error, if sim is stopped. A run-time error names the block, its line, the
// transaction and the time, and comes with the result so far. It is a
// [proc.ErrStalled] if the model cannot get on, a [proc.ErrOverloaded] if it has too
// many transactions, and else a [proc.ErrMisuse].
func (p *Program) Run(sim *proc.Sim, settings Settings) (*Result, error) {
	if err := p.Check(settings); err != nil {
		return nil, err
	}
	r := &run{sim: sim, output: settings.Output, Result: Result{title: filepath.Base(p.compiled.Files[0].Name)}}
	config := machine.Settings{Start: settings.Start, Until: cmp.Or(settings.Until, math.Inf(1)), Set: map[string]float64{}, Ran: r.record, Matrices: settings.Matrices}
	id := (*kernel.Sim)(sim).Config()
	config.Independent = settings.Independent || id.Seed != 1 || id.Replication != 0 || id.Branches
	config.Folder = p.folder(settings, id)
	for name, v := range settings.Set {
		config.Set[strings.ToUpper(name)] = v
	}
	if r.output != nil {
		config.Output = r
	}
	var err error
	var differences machine.Differences
	var doubt string
	for i, goOn := 0, true; goOn && err == nil && i < len(p.compiled.Jobs); i++ {
		if r.machine != nil {
			err = r.machine.Retire()
		}
		if err == nil {
			r.machine = machine.New((*kernel.Sim)(sim), p.compiled.Jobs[i], config)
			goOn, err = r.machine.Run()
			for kind, text := range r.machine.Differences {
				differences[kind] = cmp.Or(differences[kind], text)
			}
			doubt = cmp.Or(doubt, r.machine.Doubt)
		}
	}
	if r.Records == nil {
		r.record()
	}
	r.Interrupted, r.Warning, r.stop = r.machine.Interrupted, strings.TrimSpace(p.warning(differences[:]...)+" "+doubt), err
	if unsaved := config.Folder.Save(); unsaved != nil {
		err = errors.Join(err, unsaved)
	}
	return &r.Result, cmp.Or(err, r.err)
}

type run struct {
	Result
	sim    *proc.Sim
	output io.Writer
	err    error // the first of writing
}

func (r *run) record() {
	r.Records, r.Blocks = r.sim.Records(), nil
	(*kernel.Sim)(r.sim).Tell(note.Milestones, kernel.Note{Action: note.Concluded})
	for _, b := range r.machine.BlockRows() {
		r.Blocks = append(r.Blocks, Block{b.Number, b.Label, b.Verb.String(), b.File, b.Line, b.Entries, b.Current})
	}
}

func (r *run) Report(s *machine.Snapshot) { r.wrote(listing.Write(r.output, r.title, s)) }

func (r *run) Print(line string) {
	_, err := fmt.Fprintln(r.output, table.Printable(line))
	r.wrote(err)
}

// wrote ends a run whose output is being lost.
func (r *run) wrote(err error) {
	if r.err = cmp.Or(r.err, err); err != nil {
		r.sim.Stop()
	}
}
