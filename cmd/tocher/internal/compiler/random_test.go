package compiler_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/compiler"
	"github.com/tocher-sim/tocher/cmd/tocher/internal/gotool"
)

var (
	bodies    = flag.Int("bodies", 10, "how many random bodies to try")
	firstSeed = flag.Int("seed", 0, "the seed of the first")
	gcflags   = flag.String("gcflags", "-dwarf=false", "flags for Go's compiler, which is twice as quick with -N -l")
	keep      = flag.String("keep", "", "a folder in which to leave the last program and its compiled form")
)

const perProgram = 100

func TestRandomBodiesRunAlikeWhenCompiled(t *testing.T) {
	for from, end := *firstSeed, *firstSeed+*bodies; from < end; from += perProgram {
		t.Run(fmt.Sprint("seed ", from), func(t *testing.T) { compareBodies(t, from, min(from+perProgram, end)) })
	}
}

func compareBodies(t *testing.T, from, to int) {
	source := `package main
import ("slices"; "github.com/tocher-sim/tocher/chain"; "github.com/tocher-sim/tocher/proc")
var _, _ = slices.Values[[]int], chain.Split
`
	for seed := from; seed < to; seed++ {
		source += randomBody(seed)
	}
	dir := *keep
	if dir == "" {
		dir = t.TempDir()
	}
	path, err := filepath.Abs("testdata/random/bodies.go")
	must(t, err)
	written, err := gotool.Overlay{}.With(map[string]string{path: source}, t.TempDir())
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "bodies.txt"), []byte(source), 0o600))

	result := compile(t, dir, "-overlay", written, "-gcflags="+*gcflags, "./testdata/random")
	for _, f := range result.Fallbacks {
		if strings.Contains(f.Reason, "compiler failed") || strings.Contains(f.Reason, "cannot be named") {
			t.Errorf("%v: %s: %s", f.Place, f.What, f.Reason)
		}
	}
	plain, compiled := runProgram(t, written, "./testdata/random"), runProgram(t, result.Overlay, "./testdata/random")
	if len(plain) != to-from || len(compiled) != len(plain) {
		t.Fatalf("%d bodies printed %d lines plain and %d compiled", to-from, len(plain), len(compiled))
	}
	for i := range plain {
		if plain[i] != compiled[i] {
			t.Errorf("the runs differ:\nplain:    %s\ncompiled: %s", plain[i], compiled[i])
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile fails the test unless there is generated code, and all of it builds.
func compile(t *testing.T, dir string, args ...string) compiler.Result {
	t.Helper()
	result, err := compiler.Compile(gotool.Parse("build", args), dir)
	must(t, err)
	for _, pkg := range result.Broken {
		t.Fatal(pkg.Error.Err)
	}
	if len(result.Failures) > 0 || result.Overlay == "" {
		t.Fatal("it was not compiled: ", result.Failures)
	}
	return result
}

// runProgram returns the lines that a program prints.
func runProgram(t *testing.T, overlay, pkg string, args ...string) []string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	if out, err := exec.Command("go", "build", "-overlay="+overlay, "-ldflags=-s", "-gcflags="+*gcflags, "-o", program, pkg).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-4000):])
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}
