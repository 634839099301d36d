package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/compiler"
	"github.com/tocher-sim/tocher/cmd/tocher/internal/gotool"
)

type goCmd struct {
	Args []string `arg:"" passthrough:"partial" name:"verb" help:"run, build or test, and then the go command's own arguments. Or waits, which takes those of build and lists the waits that still take a goroutine."`
}

func (c *goCmd) Run() error {
	verb, args := c.Args[0], c.Args[1:]
	if verb != "run" && verb != "build" && verb != "test" && verb != "waits" {
		return fmt.Errorf("go %s: the verb must be run, build, test or waits", verb)
	}
	signals := catchSignals()
	dir, err := os.MkdirTemp("", "tocher-go")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	command, done := gotool.Parse(strings.Replace(verb, "waits", "build", 1), args), make(chan struct{})
	go func() {
		defer close(done)
		if command.Inherit(); verb == "waits" {
			err = listWaits(command, dir)
		} else {
			command = withCompiled(command, dir)
		}
	}()
	select {
	case s := <-signals:
		os.RemoveAll(dir)
		dieOf(s.(syscall.Signal))
	case <-done:
	}
	if verb == "waits" {
		return err
	}

	state, err := command.Run(signals)
	if err != nil {
		return err
	}
	os.RemoveAll(dir)
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		dieOf(status.Signal())
	}
	os.Exit(state.ExitCode())
	return nil
}

// catchSignals returns the signals that would have ended this process.
func catchSignals() <-chan os.Signal {
	const hangUp = syscall.Signal(1) // not every platform names it
	signals := make(chan os.Signal, 8)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, hangUp} {
		// One that is ignored, as under nohup, must stay so for the model.
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	return signals
}

// dieOf ends this process by a signal. A shell stops a loop only for a command that ends so.
func dieOf(s syscall.Signal) {
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(128 + int(s))
}

// withCompiled returns the command with compiled files in place of the user's. If there
// can be none, the command still runs as it is.
func withCompiled(command gotool.Command, dir string) gotool.Command {
	if command.Covered {
		warn(errors.New("nothing is compiled, since coverage is measured on the source as it is written"))
		return command
	}
	result, err := compiler.Compile(command, dir)
	warn(result.Failures...)
	switch {
	case errors.As(err, new(gotool.Refused)): // the go command will say so itself
	case err != nil:
		warn(fmt.Errorf("nothing is compiled: %w", err))
	case result.Overlay != "":
		command.Overlay = result.Overlay
	}
	return command
}

func warn(errs ...error) {
	for _, err := range errs {
		fmt.Fprintln(os.Stderr, "tocher:", err)
	}
}

func listWaits(command gotool.Command, dir string) error {
	result, err := compiler.Compile(command, dir)
	if err != nil {
		return err
	}
	if len(result.Broken) > 0 {
		return errors.New(strings.TrimSpace(result.Broken[0].Error.Err))
	}
	warn(result.Failures...)
	here, _ := os.Getwd() // without it the paths stay whole
	for _, f := range result.Fallbacks {
		path := f.Place.Filename
		if short, err := filepath.Rel(here, path); err == nil && len(short) < len(path) {
			path = short
		}
		fmt.Printf("%s:%d: %s: %s\n", path, f.Place.Line, f.What, f.Reason)
	}
	if len(result.Fallbacks) == 0 {
		fmt.Fprintln(os.Stderr, "No wait takes a goroutine.")
	}
	return nil
}
