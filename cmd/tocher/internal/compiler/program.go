package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/gotool"
)

const (
	module      = "github.com/tocher-sim/tocher/"
	procPath    = module + "proc"
	runtimePath = module + "compiled"
)

// A Result is a compiled program.
type Result struct {
	Overlay   string            // the file to give the go command, or "" if nothing has changed
	Fallbacks []Fallback        // in the order of the source
	Broken    []*gotool.Package // the packages whose own source does not build
	Failures  []error           // why others were left alone, which is never the user's fault
}

// A Fallback is a wait that still takes a goroutine.
type Fallback struct {
	Place  token.Position
	What   string
	Reason string
}

// A program is the packages of one go command.
type program struct {
	fset      *token.FileSet
	overlay   gotool.Overlay
	packages  map[string]*gotool.Package // by the full name of the variant
	importers map[string]types.Importer  // by variant
	declared  map[*gotool.Package]map[string]declaration
	units     []*unit // each after those that it imports

	// These are made afresh by each attempt at the whole program.
	waiting map[string]*function // by key
	texts   map[string]string    // by path
}

// Compile compiles the packages of c, and writes what the go command needs into dir.
func Compile(c gotool.Command, dir string) (result Result, err error) {
	defer func() {
		// A fault in the compiler must not stop a program from building.
		if r := recover(); r != nil {
			err = fmt.Errorf("the compiler failed: %v", r)
		}
	}()
	p, err := load(c, &result)
	for again := err == nil; again; {
		p.generate()
		if len(p.texts) == 0 {
			result.Overlay = ""
			break
		}
		if result.Overlay, err = p.overlay.With(p.texts, dir); err != nil {
			break
		}
		c.Overlay = result.Overlay
		again, err = p.verify(c, &result)
	}
	if err == nil {
		result.Fallbacks = p.fallbacks()
	}
	return result, err
}

func load(c gotool.Command, result *Result) (*program, error) {
	overlay, err := c.ReadOverlay()
	if err != nil {
		return nil, err
	}
	listed, err := c.List()
	p := &program{
		fset: token.NewFileSet(), overlay: overlay, packages: map[string]*gotool.Package{},
		importers: map[string]types.Importer{}, declared: map[*gotool.Package]map[string]declaration{},
	}
	for _, pkg := range listed {
		p.packages[pkg.ImportPath] = pkg
	}
	simulates := map[string]bool{} // it is proc, or imports it however indirectly
	for _, pkg := range listed {
		path, _ := pkg.Path()
		simulates[pkg.ImportPath] = path == procPath || slices.ContainsFunc(pkg.Imports, func(i string) bool { return simulates[i] })
		if pkg.Error != nil {
			result.Broken = append(result.Broken, pkg)
		}
		if !simulates[pkg.ImportPath] || pkg.Export == "" {
			continue
		}
		if files := p.filesToCompile(pkg); len(files) > 0 {
			if u, err := p.check(pkg, files); err != nil {
				result.Failures = append(result.Failures, fmt.Errorf("%s is not compiled: %w", path, err))
			} else {
				p.units = append(p.units, u)
			}
		}
	}
	return p, err
}

// filesToCompile returns those of a package's files that are not another variant's to
// compile, or the library's own.
func (p *program) filesToCompile(pkg *gotool.Package) []string {
	path, _ := pkg.Path()
	files := slices.Concat(pkg.GoFiles, pkg.CgoFiles)
	switch {
	case path == procPath, path == runtimePath: // they cannot import the package that generated code calls
		return nil
	case pkg.Downloaded() && strings.HasPrefix(path, module), strings.HasSuffix(path, ".test"):
		return nil
	case pkg.ForTest != "" && p.packages[path] != nil || p.declaresVerbs(pkg):
		return slices.DeleteFunc(files, func(name string) bool { return !isTest(name) })
	case slices.ContainsFunc(p.units, func(u *unit) bool { return u.types.Path() == path }):
		return nil
	}
	return files
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// check finds the types in a package, from the export data of those that it imports.
func (p *program) check(pkg *gotool.Package, compiled []string) (*unit, error) {
	u := &unit{program: p, listed: pkg, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}}
	var all []*ast.File
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		path := filepath.Join(pkg.Dir, name)
		text, err := p.overlay.Read(path)
		if err != nil {
			return nil, err
		}
		tree, err := parser.ParseFile(p.fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if all = append(all, tree); slices.Contains(compiled, name) {
			u.files = append(u.files, &file{unit: u, path: path, source: string(text), tree: tree, number: len(all)})
		}
	}
	path, variant := pkg.Path()
	config := types.Config{Importer: p.importer(variant), FakeImportC: true}
	if pkg.Module != nil && pkg.Module.GoVersion != "" {
		config.GoVersion = "go" + pkg.Module.GoVersion
	}
	var err error
	if u.types, err = config.Check(path, p.fset, all, u.info); err == nil {
		u.survey()
	}
	return u, err
}

// lookUp returns the package that a variant means by an import path.
func (p *program) lookUp(path, variant string) *gotool.Package {
	return cmp.Or(p.packages[path+" "+variant], p.packages[path])
}

func (p *program) importer(variant string) types.Importer {
	if p.importers[variant] == nil {
		p.importers[variant] = importer.ForCompiler(p.fset, "gc", func(path string) (io.ReadCloser, error) {
			pkg := p.lookUp(path, variant)
			if pkg == nil {
				return nil, errors.New("go list does not give it")
			}
			return os.Open(pkg.Export)
		})
	}
	return p.importers[variant]
}

func (p *program) generate() {
	p.waiting, p.texts = map[string]*function{}, map[string]string{}
	for _, u := range p.units {
		// Only printing a function shows whether all of its types can be named. If not,
		// its callers must be printed again.
		for u.stale = true; u.stale; {
			u.stale = false
			u.findWaiting()
			for _, f := range u.files {
				if text, changed := f.print(); changed {
					p.texts[f.path] = text
				} else {
					delete(p.texts, f.path)
				}
			}
		}
	}
}

// verify builds the generated code, which the go command then finds in its cache. It
// leaves alone any package that fails, and reports whether there was one.
func (p *program) verify(c gotool.Command, result *Result) (failed bool, err error) {
	listed, err := c.List()
	for _, pkg := range listed {
		if pkg.Error == nil || p.packages[pkg.ImportPath] != nil && p.packages[pkg.ImportPath].Error != nil {
			continue
		}
		cause := strings.TrimSpace(pkg.Error.Err)
		i := slices.IndexFunc(p.units, func(u *unit) bool { return u.listed.ImportPath == pkg.ImportPath })
		if i < 0 || p.units[i].failed {
			return false, errors.New(cause)
		}
		result.Failures = append(result.Failures, fmt.Errorf("%s is not compiled, since the generated code does not build:\n%s", pkg.ImportPath, cause))
		p.units[i].failed = true
		return true, nil
	}
	return false, err
}

func (p *program) fallbacks() []Fallback {
	var all []Fallback
	for _, u := range p.units {
		if !u.listed.Downloaded() {
			u.noteInterfaceCalls()
			all = slices.AppendSeq(all, maps.Values(u.fallbacks))
		}
	}
	slices.SortFunc(all, func(a, b Fallback) int {
		return cmp.Or(cmp.Compare(a.Place.Filename, b.Place.Filename), a.Place.Offset-b.Place.Offset)
	})
	return all
}
