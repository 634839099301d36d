// Package exampletest has the checks that the tests of the examples share.
package exampletest

import (
	"fmt"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/examples/internal/estimate"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/stats"
)

// Sim returns a simulation that is closed when the test ends.
func Sim(t *testing.T) *proc.Sim {
	sim := proc.New(proc.Coroutines())
	t.Cleanup(sim.Close)
	return sim
}

// RunUntil fails the test if the run fails.
func RunUntil(t *testing.T, sim *proc.Sim, end float64) {
	t.Helper()
	if err := sim.RunUntil(end); err != nil {
		t.Fatal(err)
	}
}

// Batches runs sim for the duration, scaled by Effort.
func Batches(t *testing.T, sim *proc.Sim, duration float64) estimate.Batches {
	t.Helper()
	batches, err := estimate.Run(sim, duration*Effort)
	if err != nil {
		t.Fatal(err)
	}
	return batches
}

// Covers fails the test unless the interval covers want, and its half-width is at
// most the given share of want. Shorter runs are allowed their wider intervals, which
// grow faster than the square root because such runs are also more skewed.
func Covers(t *testing.T, what string, got stats.Interval, want, share float64) {
	t.Helper()
	t.Logf("%s: %.5g ± %.2g, against %.5g", what, got.Mean, got.HalfWidth, want)
	if !got.Covers(want) {
		t.Errorf("%s: %+v does not cover %.5g", what, got, want)
	}
	if got.HalfWidth > share*want/math.Pow(Effort, 0.75) {
		t.Errorf("%s: %+v is too wide to confirm %.5g", what, got, want)
	}
}

// Figure returns one figure of sim's report.
func Figure(t *testing.T, sim *proc.Sim, kind, name, figure string) float64 {
	t.Helper()
	x, ok := report.Of(sim).Number(kind, name, figure)
	if !ok {
		t.Fatalf("the report has no %s for the %s %q", figure, kind, name)
	}
	return x
}

// Always fails the run if the claim is false once an instant has settled.
func Always(sim *proc.Sim, claim string, holds func() bool) {
	sim.Activity(claim,
		func() bool { return !holds() },
		func() { sim.Fail(fmt.Errorf("it is not true that %s", claim)) },
		proc.Priority(math.MinInt32))
}

// ServedInOrder fails the test if anyone leaves the line while another with a
// smaller key stays in it, or if the line is never long enough to tell.
func ServedInOrder(t *testing.T, sim *proc.Sim, line string, waiters func() iter.Seq[*proc.Process], key func(*proc.Process) float64) {
	var before []*proc.Process
	choices := 0
	Always(sim, line+" is served in order", func() bool {
		now := slices.Collect(waiters())
		served, stayed := math.Inf(-1), math.Inf(1)
		for _, p := range before {
			if slices.Contains(now, p) {
				stayed = min(stayed, key(p))
			} else {
				served = max(served, key(p))
			}
		}
		if !math.IsInf(stayed-served, 0) && served != stayed {
			choices++
		}
		before = now
		return served <= stayed
	})
	t.Cleanup(func() {
		if choices < 10 {
			t.Errorf("%s had a choice of whom to serve only %d times", line, choices)
		}
	})
}

// Prints runs a program's main, fails the test unless its output has every part,
// and returns the output.
func Prints(t *testing.T, main func(), parts ...string) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	defer func() { os.Stdout = stdout }()
	main()

	output, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(string(output), part) {
			t.Errorf("%q is not in:\n%s", part, output)
		}
	}
	return string(output)
}

// Shown fails the test unless a page of the manual has the output as a block of text.
func Shown(t *testing.T, page, output string) {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(strings.ReplaceAll(string(text), "\r\n", "\n"), "```text\n"+output+"```\n") {
		t.Errorf("%s does not show:\n%s", page, output)
	}
}
