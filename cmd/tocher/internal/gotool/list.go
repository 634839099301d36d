package gotool

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"reflect"
	"slices"
	"strings"
)

// A Package is what go list says of one. See "go help list".
type Package struct {
	ImportPath string // with a suffix such as " [m.test]" if it is built again for a test
	Dir        string
	ForTest    string
	Export     string
	Standard   bool
	GoFiles    []string
	CgoFiles   []string
	Imports    []string
	Module     *Module
	Error      *struct{ Err string }
}

// A Module is what go list says of a package's module.
type Module struct {
	Version   string
	GoVersion string
	Replace   *Module
}

// Path returns the path by which the package is imported, and what marks its variant.
func (p *Package) Path() (path, variant string) {
	path, variant, _ = strings.Cut(p.ImportPath, " ")
	return path, variant
}

// Downloaded reports whether the package is in the module cache, or is a copy from there.
func (p *Package) Downloaded() bool {
	m := p.Module
	if m != nil && m.Replace != nil {
		m = m.Replace
	}
	return m != nil && m.Version != ""
}

// Refused is the go command's own message, when it will not go on with its arguments.
type Refused string

func (r Refused) Error() string { return string(r) }

// List builds the command's packages, and returns each after those that it imports.
// One that does not build has an Error.
func (c Command) List() ([]*Package, error) {
	var fields []string
	for field := range reflect.TypeFor[Package]().Fields() {
		fields = append(fields, field.Name)
	}
	args := []string{"-e", "-deps", "-export", "-json=" + strings.Join(fields, ",")}
	if c.Verb == "test" {
		args = append(args, "-test")
	}
	out, err := c.command("list", slices.Concat(args, c.building, []string{"-buildvcs=false"}, c.Patterns)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = Refused(bytes.TrimSpace(exit.Stderr))
	}
	var all []*Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		p := new(Package)
		err = decoder.Decode(p)
		all = append(all, p)
	}
	return all, err
}
