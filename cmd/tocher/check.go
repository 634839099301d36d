package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/tocher-sim/tocher/gpss"
)

// programFlags say how to read a GPSS program.
type programFlags struct {
	Dialect  string   `group:"Program" placeholder:"world|classic" enum:"world,classic" default:"world" help:"GPSS World, or the integer clock and arithmetic of GPSS/360 and GPSS V."`
	Exact    bool     `group:"Program" help:"GPSS World's behaviour, flaws included, such as correlated streams, and a blank after a comma as an empty operand."`
	Command  []string `group:"Program" placeholder:"TEXT" sep:"none" help:"A command to follow the program, such as 'START 100,NP' or 'CONDUCT Trial(3)'. May be repeated."`
	Encoding string   `group:"Program" placeholder:"NAME" help:"Encoding of a plain file whose names are not UTF-8, such as windows-1251."`
}

// load prints the faults in a program's text itself, so that each starts a line
// with its place, as editors expect.
func (f programFlags) load(path string) (*gpss.Program, error) {
	program, err := gpss.Load(path, gpss.Options{Classic: f.Dialect == "classic", Exact: f.Exact, Encoding: f.Encoding, Commands: f.Command})
	if _, isList := err.(interface{ Unwrap() []error }); isList {
		fmt.Fprintln(os.Stderr, err)
		return nil, fmt.Errorf("%s has errors", path)
	}
	return program, err
}

func printNote(warning string) {
	if warning != "" {
		fmt.Fprintln(os.Stderr, "tocher: note:", warning)
	}
}

type checkCmd struct {
	Files   []string     `arg:"" name:"file" help:"GPSS programs, as text or as GPSS World saves them."`
	Program programFlags `embed:""`
}

func (c *checkCmd) Run() error {
	var errs []error
	for _, path := range c.Files {
		program, err := c.Program.load(path)
		if err == nil {
			printNote(program.Warning())
		}
		switch {
		case err != nil:
			errs = append(errs, err)
		case errors.Is(program.Check(gpss.Settings{}), gpss.ErrNoStart):
			fmt.Printf("%s: no errors, but no START: run it with --start N or --until T\n", path)
		default:
			fmt.Printf("%s: no errors\n", path)
		}
	}
	return errors.Join(errs...)
}
