// Package gotool reads the go command's arguments, asks it about packages, and runs it.
package gotool

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Command is a use of go run, go build or go test.
type Command struct {
	Verb     string
	Dir      string   // as given by -C
	Overlay  string   // the file given by -overlay
	Covered  bool     // coverage is asked for
	Patterns []string // the packages or files
	building []string // the flags that decide what is built, and how
	rest     []string // every argument but the verb, -C and -overlay
}

type flag struct {
	valued bool // takes a value
	builds bool // go list needs it too
}

// flags has those of "go help build", "go help test" and "go help testflag".
var flags = func() map[string]flag {
	all := map[string]flag{}
	for kind, names := range map[flag]string{
		{}:             "a n v x c work json cover artifacts benchmem failfast fullpath short",
		{builds: true}: "race msan asan trimpath linkshared buildvcs modcacherw",
		{builds: true, valued: true}: "p asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags " +
			"mod modfile pgo pkgdir tags toolexec",
		{valued: true}: "C overlay o exec vet covermode coverpkg coverprofile bench benchtime blockprofile " +
			"blockprofilerate count cpu cpuprofile fuzz fuzzminimizetime fuzztime list memprofile memprofilerate " +
			"mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = kind
		}
	}
	return all
}()

// Parse reads the arguments that follow a verb. What is wrong with them is left for
// the go command to say.
func Parse(verb string, args []string) Command {
	c := Command{Verb: verb}
	listed := false // the list of packages has ended
	for len(args) > 0 {
		arg, n := args[0], 1
		switch isFlag := strings.HasPrefix(arg, "-"); {
		case listed && verb != "test", arg == "-args", arg == "--args", arg == "--" && verb == "test":
			n = len(args)
		case isFlag && len(c.Patterns) > 0 && !listed:
			listed = true
			continue
		case isFlag:
			var ours bool
			if n, ours = c.readFlag(args); ours {
				args = args[n:]
				continue
			}
			// A flag that go test does not know is the test's own, and no package follows it.
			_, known := flags[flagName(arg)]
			listed = listed || !known && verb == "test"
		case listed:
		case verb == "run" && len(c.Patterns) > 0 && !(isFile(c.Patterns[0]) && isFile(arg)):
			listed = true
			continue
		default:
			c.Patterns = append(c.Patterns, arg)
		}
		c.rest, args = append(c.rest, args[:n]...), args[n:]
	}
	return c
}

func isFile(pattern string) bool { return strings.HasSuffix(pattern, ".go") }

func flagName(arg string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.TrimPrefix(name, "test.")
}

// readFlag returns how many arguments the first flag takes up, and whether it is one
// that Command passes on by itself.
func (c *Command) readFlag(args []string) (n int, ours bool) {
	name := flagName(args[0])
	_, value, joined := strings.Cut(args[0], "=")
	if n = 1; flags[name].valued && !joined && len(args) > 1 {
		n, value = 2, args[1]
	}
	switch {
	case name == "C" && value != "":
		c.Dir, ours = value, true
	case name == "overlay" && value != "":
		c.Overlay, ours = value, true
	case strings.HasPrefix(name, "cover"):
		c.Covered = c.Covered || value != "false"
	case flags[name].builds:
		c.building = append(c.building, args[:n]...)
	}
	return n, ours
}

// Inherit adds what the GOFLAGS setting says about overlays and coverage.
func (c *Command) Inherit() {
	setting, _ := exec.Command("go", "env", "GOFLAGS").Output() // the go command will report a failure itself
	inherited := Parse("build", strings.Fields(string(setting)))
	c.Covered = c.Covered || inherited.Covered
	if c.Overlay == "" {
		c.Overlay = inherited.Overlay
	}
}

func (c Command) command(verb string, args ...string) *exec.Cmd {
	first := []string{verb}
	if c.Dir != "" {
		first = append(first, "-C", c.Dir)
	}
	if c.Overlay != "" {
		first = append(first, "-overlay", c.Overlay)
	}
	return exec.Command("go", slices.Concat(first, args)...)
}

// Run runs the go command on this process's streams, passes it the signals, and
// returns how it ended.
func (c Command) Run(signals <-chan os.Signal) (*os.ProcessState, error) {
	cmd := c.command(c.Verb, c.rest...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		for s := range signals {
			cmd.Process.Signal(s)
		}
	}()
	if err := cmd.Wait(); !errors.As(err, new(*exec.ExitError)) {
		return cmd.ProcessState, err
	}
	return cmd.ProcessState, nil
}
