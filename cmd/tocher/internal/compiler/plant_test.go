package compiler_test

import (
	"strings"
	"testing"
)

func TestJourneysAndTanksRunAlikeWithNoGoroutines(t *testing.T) {
	t.Parallel()
	const plant = "./testdata/plant"
	result := compile(t, t.TempDir(), "-gcflags="+*gcflags, plant)
	plain, compiled := strings.Join(runProgram(t, "", plant), "\n"), strings.Join(runProgram(t, result.Overlay, plant), "\n")
	if want := strings.Replace(plain, "goroutines: true", "goroutines: false", 1); compiled != want || want == plain {
		t.Errorf("plain:\n%s\n\ncompiled:\n%s", plain, compiled)
	}
}
