package gpss

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/gpss/internal/source"
	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// Options say how to read a program. The zero Options suit GPSS World.
type Options struct {
	// Classic selects the integer clock and arithmetic of GPSS/360 and GPSS V, and
	// serves ties in the order scheduled.
	Classic bool
	// Exact keeps the flaws of GPSS World, and so its digits. Above all, streams whose seeds
	// are in a small ratio are correlated, and a blank after a comma is an empty operand.
	Exact bool
	// Encoding, such as "windows-1251", is for plain text whose names are not UTF-8.
	Encoding string
	// Commands follow the program, as if typed to its simulation: "START 100,NP", say.
	Commands []string
}

// Program is a compiled program. It never changes, so runs may share it.
type Program struct {
	compiled *compile.Program
	encoding encoding.Encoding // of data streams
}

// Load reads the program in a file. The error lists every fault in it, each with
// its file, line and column.
func Load(path string, options Options) (*Program, error) {
	data, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, options)
}

// Parse is [Load] for a file's contents. INCLUDE reads files beside the one named.
func Parse(name string, data []byte, options Options) (*Program, error) {
	enc, err := source.Encoding(options.Encoding)
	if err != nil {
		return nil, err
	}
	compiled, err := compile.Compile(name, data, options.Commands, enc, syntax.Options{Classic: options.Classic, Exact: options.Exact})
	if err != nil {
		return nil, err
	}
	if options.Encoding == "" {
		enc = encoding.Nop // so that a file which is added to keeps its bytes
	}
	return &Program{compiled, enc}, nil
}

// File is the text of a program, or of a file that it includes.
type File struct{ Name, Text string }

// Files returns the program's text, and then that of the files that it includes.
func (p *Program) Files() (files []File) {
	for _, f := range p.compiled.Files {
		files = append(files, File(f))
	}
	return files
}

// Parameters returns the names that [Settings] can set, in capitals and in order.
func (p *Program) Parameters() (names []string) {
	for _, job := range p.compiled.Jobs {
		for _, cmd := range job.Commands {
			if cmd.Verb == "EQU" || cmd.Verb == "STORAGE" {
				names = append(names, cmd.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Warning returns one line that says why GPSS World would read the program otherwise,
// or "". That of a [Result] includes it.
func (p *Program) Warning() string { return p.warning() }

func (p *Program) warning(ofRun ...string) string {
	var causes []string
	if gap := p.compiled.Gap; gap != nil && !p.compiled.Jobs[0].Exact {
		causes = append(causes, fmt.Sprintf("it takes a blank after a comma for an empty operand (first at %s:%d)", filepath.Base(gap.File), gap.Line))
	}
	causes = append(causes, slices.DeleteFunc(ofRun, func(cause string) bool { return cause == "" })...)
	if len(causes) == 0 {
		return ""
	}
	return "GPSS World would differ: " + strings.Join(causes, "; ") + ". Give --exact for its behaviour."
}
