package command

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/shell"
)

// repeatCommand returns the shell command that makes a failed replication alone.
func repeatCommand(args func(experiment.Scenario) []string, until float64, result *experiment.Result, f experiment.Failure) string {
	return repeatRun(args, result.Scenarios[f.Scenario].Scenario, result, until, result.Warmup, f.Replication)
}

func repeatRun(args func(experiment.Scenario) []string, scenario experiment.Scenario, result *experiment.Result, until, warmup float64, replication int) string {
	words := program()
	if args != nil {
		words = append(words, args(scenario)...)
	}
	words = append(words, fmt.Sprint("--seed=", result.Seed))
	if until > 0 {
		words = append(words, fmt.Sprint("--until=", until))
	}
	if result.BranchAt != nil {
		words = append(words, fmt.Sprint("--branch-at=", *result.BranchAt))
	}
	words = append(words, fmt.Sprint("--warmup=", warmup), fmt.Sprint("--replication=", replication))
	return shell.Join(words...)
}

// program returns how to start this program again. The binary that "go run" makes
// is gone by then, so it names the package.
func program() []string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok || !strings.Contains(os.Args[0], "go-build"):
		return []string{os.Args[0]}
	case info.Path == "command-line-arguments":
		return []string{"go", "run", mainSource()}
	}
	return []string{"go", "run", info.Path}
}

// mainSource names a program that "go run" was given as files: by this folder if it is
// here, and otherwise by the file with its main function.
func mainSource() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	here, _ := os.Getwd()
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		path, err := filepath.Rel(here, frame.File)
		if frame.Function == "main.main" && err == nil && filepath.Dir(path) != "." {
			return path
		}
	}
	return "."
}
