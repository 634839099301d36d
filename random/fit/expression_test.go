package fit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/random"
)

// The parameters of truths are short enough to be printed exactly.
func TestExpressionsCompileAndDrawTheSame(t *testing.T) {
	var program, want strings.Builder
	program.WriteString("package main\nimport (\"fmt\"; \"github.com/tocher-sim/tocher/random\")\nfunc main() {\nvar s random.Stream\n")
	for _, f := range slices.Concat(truths, shapes, counts) {
		fmt.Fprintf(&program, "s.Seed(1, 1)\nfmt.Println(%s.Sample(&s))\n", f.Expression())
		fmt.Fprintln(&want, draw(f.Distribution(), 1, 1)[0])
	}
	pattern := Pattern{Periods: []Period{{0, 9 * time.Hour, 0}, {9 * time.Hour, 15 * time.Hour, 2.5}}}
	fmt.Fprintf(&program, "s.Seed(0, 0)\nc, _ := %s.Start(&s, 0)\nfmt.Println(c.Next(0))\n", pattern.Expression(time.Minute))
	cursor, err := pattern.Arrivals(time.Minute).Start(new(random.Stream), 0)
	if err != nil {
		t.Fatal(err)
	}
	want.WriteString(fmt.Sprintln(cursor.Next(0)))
	if len(truths) != len(families()) {
		t.Error("truths lacks a family")
	}
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program.String()+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command("go", "run", path).CombinedOutput()
	if err != nil || string(got) != want.String() {
		t.Errorf("%v\n%s\nwant\n%s", err, got, &want)
	}
}
