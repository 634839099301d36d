// Tocher runs GPSS programs, fits distributions to data, compares traces, and compiles
// the processes of Go models.
package main

import (
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

type commands struct {
	Run   runCmd   `cmd:"" help:"Run a GPSS program and print its report."`
	Check checkCmd `cmd:"" help:"Report every error in a GPSS program without running it."`
	Fit   fitCmd   `cmd:"" help:"Fit distributions or arrival rates to a column of a CSV file or a workbook."`
	Diff  diffCmd  `cmd:"" help:"Show the first difference between two traces."`
	Go    goCmd    `cmd:"" help:"Run, build or test a Go model with its processes compiled to state machines."`

	Version kong.VersionFlag `help:"Print the version."`
}

// version returns the module's version, as the go command recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func main() {
	parser := kong.Must(&commands{}, kong.Name("tocher"), kong.Vars{"version": "tocher " + version()},
		kong.Description("Process-oriented discrete-event simulation."))
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run())
}
