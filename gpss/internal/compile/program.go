package compile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tocher-sim/tocher/gpss/internal/source"
	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

const (
	maxIncludeDepth = 5
	maxIncludes     = 1000
)

// File is the text of a program, or of a file that it includes.
type File struct{ Name, Text string }

// Program is all that one file says.
type Program struct {
	Files []File
	Jobs  []*Model
	Gap   *syntax.Pos // the first blank after a comma, if there is one
}

type loader struct {
	options    syntax.Options
	encoding   encoding.Encoding
	files      []File
	open       []string
	size       int
	statements []*syntax.Statement
	errors     []*syntax.Error
}

// Compile returns the program in data, which is the file with the given name, or
// all the errors in it. The commands follow it, as if typed to its simulation.
func Compile(name string, data []byte, commands []string, enc encoding.Encoding, options syntax.Options) (*Program, error) {
	l := &loader{options: options, encoding: enc}
	if err := l.load(name, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if own := len(l.statements); len(commands) > 0 {
		// The mark says that this text is UTF-8, whatever the files are.
		if err := l.load(filepath.Join(filepath.Dir(name), "(commands)"), []byte("\ufeff"+strings.Join(commands, "\n"))); err != nil {
			return nil, err
		}
		for _, st := range l.statements[own:] {
			st.Interactive = true
		}
	}
	program, spanned := &Program{Files: l.files}, new(int)
	for _, st := range l.statements {
		program.Gap = cmp.Or(program.Gap, st.Gap)
	}
	for rest := l.statements; len(rest) > 0; {
		n := 1 + slices.IndexFunc(rest, func(st *syntax.Statement) bool { return st.Verb == "JOB" })
		n = cmp.Or(n, len(rest))
		c := newCompiler(options, spanned)
		if c.job(rest[:n]); len(c.Blocks)+len(c.Commands) > 0 {
			program.Jobs = append(program.Jobs, c.Model)
		}
		l.errors, rest = append(l.errors, c.errors...), rest[n:]
	}
	if len(l.errors) > 0 {
		return nil, l.failure()
	}
	if len(program.Jobs) == 0 {
		return nil, fmt.Errorf("%s: the file has no GPSS statements", name)
	}
	return program, nil
}

// failure joins the errors, in the order of the text.
func (l *loader) failure() error {
	order := map[string]int{}
	for i, f := range slices.Backward(l.files) {
		order[f.Name] = i
	}
	slices.SortStableFunc(l.errors, func(a, b *syntax.Error) int {
		return cmp.Or(cmp.Compare(order[a.File], order[b.File]), cmp.Compare(a.Line, b.Line))
	})
	var errs []error
	for _, err := range l.errors[:min(len(l.errors), syntax.MaxErrors)] {
		errs = append(errs, err)
	}
	if len(errs) == syntax.MaxErrors {
		errs = append(errs, fmt.Errorf("stopped after %d errors", syntax.MaxErrors))
	}
	return errors.Join(errs...)
}

func (l *loader) load(name string, data []byte) error {
	text, err := source.Text(data, l.encoding)
	if err != nil {
		return err
	}
	l.size += len(data)
	l.files, l.open = append(l.files, File{name, text}), append(l.open, filepath.Clean(name))
	statements, errs := syntax.Parse(name, text, l.options)
	l.errors = append(l.errors, errs...)
	for _, st := range statements {
		if st.Verb != "INCLUDE" {
			l.statements = append(l.statements, st)
		} else if st.Broken || len(l.errors) >= syntax.MaxErrors {
			continue
		} else if err := l.include(name, st.Operands[0].Name); err != nil {
			l.errors = append(l.errors, st.Operands[0].Errorf("INCLUDE: %v", err))
		}
	}
	l.open = l.open[:len(l.open)-1]
	return nil
}

func (l *loader) include(from, name string) error {
	path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	switch i := slices.Index(l.open, path); {
	case i >= 0:
		return fmt.Errorf("the files form a cycle: %s includes %s", strings.Join(l.open[i:], " includes "), path)
	case len(l.open) > maxIncludeDepth:
		return fmt.Errorf("files are nested more than %d deep", maxIncludeDepth)
	case len(l.files) > maxIncludes || l.size > source.MaxSize:
		return fmt.Errorf("the program is above the limit of %d files or %d MiB", maxIncludes, source.MaxSize>>20)
	}
	data, err := source.Read(path)
	if err != nil {
		return err
	}
	return l.load(path, data)
}
