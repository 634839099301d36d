package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/report/html"
)

// maxOutput bounds the printed text that is kept. It is more than a page shows.
const maxOutput = 1 << 20

// lastRun is what a page shows of a program's run, beyond the recording.
type lastRun struct {
	blocks  []gpss.Block
	warning string
	output  []byte
}

func (r *lastRun) Write(text []byte) (int, error) {
	r.output = append(r.output, text[:min(len(text), maxOutput-len(r.output))]...)
	return len(text), nil
}

func (r *lastRun) amend(page *html.Page, program *gpss.Program) {
	page.Source, page.Output = listing(program, r.blocks), string(r.output)
	if r.warning != "" {
		page.Warnings = append(page.Warnings, "Warning: "+r.warning)
	}
	for _, file := range page.Source {
		if strings.ContainsRune(file.Text, utf8.RuneError) {
			page.Warnings = append(page.Warnings, fmt.Sprintf("Some text in %s could not be read, and is shown as %c. "+
				"Name the file's encoding, such as --encoding windows-1251.", file.Name, utf8.RuneError))
		}
	}
}

// listing returns the program's text with the counts of its blocks. A file that is
// included twice is listed twice, and the second block on a line is of the second copy.
func listing(program *gpss.Program, blocks []gpss.Block) (files []html.File) {
	copies := map[string][]int{}
	for i, f := range program.Files() {
		name := filepath.Base(f.Name)
		if copies[f.Name] = append(copies[f.Name], i); len(copies[f.Name]) > 1 {
			name += fmt.Sprintf(", copy %d", len(copies[f.Name]))
		}
		files = append(files, html.File{Name: name, Text: f.Text})
	}
	type place struct {
		file string
		line int
	}
	seen := map[place]int{}
	for _, b := range blocks {
		if all := copies[b.File]; len(all) > 0 {
			file := &files[all[min(seen[place{b.File, b.Line}], len(all)-1)]]
			file.Blocks = append(file.Blocks, html.Block{Line: b.Line, Entries: b.Entries, Current: b.Current})
			seen[place{b.File, b.Line}]++
		}
	}
	return files
}
