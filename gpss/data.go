package gpss

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/folder"
	"github.com/tocher-sim/tocher/internal/kernel"
)

func (p *Program) dataFolder(given string) string {
	return cmp.Or(given, filepath.Dir(p.compiled.Files[0].Name))
}

// DataFiles returns the existing files that the program's text names for its data streams,
// in a folder or, for "", in its own. If it computes a name, they include each file that
// starts with one of its strings and ends with one.
func (p *Program) DataFiles(dir string) (paths []string) {
	dir = p.dataFolder(dir)
	for _, job := range p.compiled.Jobs {
		names := job.FileNames
		if job.ComputesFileNames {
			names = slices.Concat(job.Texts, spelledFrom(dir, job.Texts))
		}
		for _, spelt := range names {
			if name, exists, _ := folder.Find(dir, strings.TrimSpace(spelt)); exists {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func spelledFrom(dir string, parts []string) (names []string) {
	entries, _ := os.ReadDir(dir) // opening a file there will report the error
	for _, entry := range entries {
		has := func(at func(name, part string) bool) bool {
			return slices.ContainsFunc(parts, func(part string) bool { return part != "" && at(strings.ToLower(entry.Name()), strings.ToLower(part)) })
		}
		if has(strings.HasPrefix) && has(strings.HasSuffix) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (p *Program) folder(settings Settings, run kernel.Config) *folder.Folder {
	dir := p.dataFolder(settings.Folder)
	f := &folder.Folder{Path: dir, Output: dir, Encoding: p.encoding}
	if settings.Independent || run.Replication != 0 {
		program := filepath.Base(p.compiled.Files[0].Name)
		f.Output = filepath.Join(dir, strings.TrimSuffix(program, filepath.Ext(program))+".runs",
			scenarioFolder(settings.Set, run.Parameters), fmt.Sprintf("seed-%d-replication-%d", run.Seed, run.Replication))
	}
	if settings.Inputs != nil {
		f.MayRead = func(path string) error {
			if !slices.ContainsFunc(settings.Inputs, func(input string) bool { return isWithin(path, input) }) {
				return errors.New("the saved study does not know it as an input: name it with --input")
			}
			return nil
		}
	}
	return f
}

func isWithin(path, outer string) bool {
	path, err := filepath.Abs(path)
	outer, err2 := filepath.Abs(outer)
	inner, err3 := filepath.Rel(outer, path)
	return cmp.Or(err, err2, err3) == nil && filepath.IsLocal(inner)
}

// scenarioFolder names a scenario by its settings, or else by the simulation's parameters.
func scenarioFolder(set map[string]float64, parameters string) string {
	const longest = 100
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(set)) {
		parts = append(parts, fmt.Sprint(strings.ToUpper(name), "=", set[name]))
	}
	name := url.PathEscape(cmp.Or(strings.Join(parts, "+"), parameters))
	if len(name) > longest || strings.HasPrefix(name, ".") || strings.Contains(name, ":") {
		return fmt.Sprintf("%.12x", sha256.Sum256([]byte(name)))
	}
	return name
}
