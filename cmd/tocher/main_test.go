package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tocher": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: shareGoSettings,
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// shareGoSettings lets a script build against this copy of the module, from the same caches.
func shareGoSettings(env *testscript.Env) error {
	out, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOMOD").Output()
	if err != nil {
		return err
	}
	settings := strings.Split(string(out), "\n")
	env.Setenv("GOCACHE", settings[0])
	env.Setenv("GOMODCACHE", settings[1])
	env.Setenv("TOCHER", filepath.Dir(settings[2]))
	return nil
}

// status is exec for a command that must exit with the status that comes before it.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status code command [args...]")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", code, args[0])
	}
}
