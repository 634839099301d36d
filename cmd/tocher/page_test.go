package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/report/html"
)

func TestAPageListsEachCopyOfAFileAndNamesTheEncoding(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.gps": "; \xcf\xf0\xe8\nGENERATE 5\nINCLUDE \"part.txt\"\nINCLUDE \"part.txt\"\nTERMINATE 1\nSTART 1\n",
		"part.txt": "ADVANCE 12\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program, err := gpss.Load(filepath.Join(dir, "main.gps"), gpss.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim, last, page := proc.New(), new(lastRun), new(html.Page)
	defer sim.Close()
	result, err := program.Run(sim, gpss.Settings{Output: last})
	if err != nil {
		t.Fatal(err)
	}
	last.blocks = result.Blocks
	last.amend(page, program)
	// The run ends at 29. Five have entered the first copy by then, and three the second.
	if first, second := page.Source[1], page.Source[2]; len(first.Blocks) != 1 || first.Blocks[0].Entries != 5 || second.Blocks[0].Entries != 3 {
		t.Errorf("the copies are %+v and %+v", first, second)
	}
	if len(page.Warnings) != 1 || !strings.Contains(page.Warnings[0], "--encoding") || !strings.Contains(page.Output, "ENTRY COUNT") {
		t.Errorf("the warnings are %q, and the output %q", page.Warnings, page.Output)
	}
}
