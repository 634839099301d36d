package compiler_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const awkward = "./testdata/awkward"

var (
	fallbackLife = regexp.MustCompile(`(?m)^\t\{"([a-z ]+)", `)
	wantedReason = regexp.MustCompile(`\) // (.+)`)
)

func TestAwkwardLives(t *testing.T) {
	t.Parallel()
	result := compile(t, t.TempDir(), "-gcflags="+*gcflags, awkward)
	source, err := os.ReadFile(awkward + "/fallback.go")
	must(t, err)

	t.Run("are listed", func(t *testing.T) {
		wanted := map[int]string{}
		for i, line := range strings.Split(string(source), "\n") {
			if match := wantedReason.FindStringSubmatch(line); match != nil {
				wanted[i+1] = strings.TrimSpace(match[1])
			}
		}
		for _, f := range result.Fallbacks {
			reason, ok := wanted[f.Place.Line]
			if !ok || filepath.Base(f.Place.Filename) != "fallback.go" || !strings.Contains(f.Reason, reason) {
				t.Errorf("%v: %s is listed, since %s", f.Place, f.What, f.Reason)
			}
			delete(wanted, f.Place.Line)
		}
		if len(wanted) > 0 {
			t.Error("these lines are not listed:", wanted)
		}
	})

	t.Run("run alike, and take goroutines only if listed", func(t *testing.T) {
		plain, blocking := runProgram(t, "", awkward), map[string]bool{}
		compiled := slices.DeleteFunc(runProgram(t, result.Overlay, awkward, "count"), func(line string) bool {
			name, ok := strings.CutSuffix(line, " takes goroutines")
			if ok {
				blocking[name] = true
			}
			return ok
		})
		if !slices.Equal(plain, compiled) {
			t.Errorf("plain:\n%s\n\ncompiled:\n%s", strings.Join(plain, "\n"), strings.Join(compiled, "\n"))
		}
		if last := compiled[len(compiled)-1]; last != "allocations in a steady run: 0" {
			t.Error(last)
		}
		var wanted []string
		for _, match := range fallbackLife.FindAllStringSubmatch(string(source), -1) {
			wanted = append(wanted, match[1])
		}
		if slices.Sort(wanted); !slices.Equal(slices.Sorted(maps.Keys(blocking)), wanted) {
			t.Errorf("%q take goroutines, want %q", slices.Sorted(maps.Keys(blocking)), wanted)
		}
	})
}

func TestNoWaitInAnExampleTakesAGoroutine(t *testing.T) {
	t.Parallel()
	for _, f := range compile(t, t.TempDir(), "-C", "../../../..", "-gcflags=-N -l -dwarf=false", "./examples/...").Fallbacks {
		t.Errorf("%v: %s: %s", f.Place, f.What, f.Reason)
	}
}
