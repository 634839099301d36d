package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tocher-sim/tocher/internal/shell"
	"github.com/tocher-sim/tocher/internal/table"
)

const version = 2

// Facts name everything that decides a study's outcomes. They must be valid UTF-8.
type Facts map[string]string

// AddInput notes an input: by its text if that is short, and otherwise by a digest.
func (f Facts) AddInput(name, text string) { f.addInput(name, describe(text)) }

func (f Facts) addInput(name, value string) {
	name = inputFact(name)
	f[name] = strings.TrimPrefix(f[name]+","+value, ",")
}

func inputFact(name string) string { return "input " + Legible(name) }

const longestText = 40

func describe(text string) string {
	if len(text) > longestText {
		return sizeAndDigest(int64(len(text)), Digest([]byte(text)))
	}
	return Legible(text)
}

func sizeAndDigest(size int64, digest string) string {
	return fmt.Sprintf("%d bytes with digest %s", size, digest)
}

// Legible quotes what would be ambiguous in a list, or would not survive JSON.
func Legible(s string) string {
	if s == "" || !utf8.ValidString(s) || strings.ContainsAny(s, `,"`) || strings.ContainsFunc(s, unicode.IsControl) {
		return strconv.Quote(s)
	}
	return s
}

// manifest is study.json.
type manifest struct {
	Version int   `json:"version"`
	Study   Facts `json:"study"`
	Program Facts `json:"program"`
}

func (m manifest) bytes() []byte {
	data, _ := json.MarshalIndent(m, "", "  ") // strings always encode
	return append(data, '\n')
}

// Digest returns the first 16 hexadecimal digits of the SHA-256.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}

// digestOfFile is the [Digest] of a file, which is not held in memory.
func digestOfFile(path string) (string, error) {
	if err := vetFile(path); err != nil {
		return "", err
	}
	return digestOfAnyFile(path)
}

func digestOfAnyFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)[:8]), err
}

// program is an executable. Its bytes are what tells one build from another:
// "go run", -buildvcs=false and uncommitted edits leave no other trace.
type program struct{ path, digest string }

// thisProgram looks only once, since a later build may take over the path.
var thisProgram = sync.OnceValues(func() (p program, err error) {
	if p.path, err = os.Executable(); err == nil {
		p.digest, err = digestOfFile(p.path)
	}
	return p, err
})

func (p program) bytes() ([]byte, error) {
	data, err := os.ReadFile(p.path)
	if err == nil && Digest(data) != p.digest {
		err = fmt.Errorf("%s was built again while it ran: run it again", p.path)
	}
	return data, err
}

// notesFolders is a fact of every build that notes all of a study's [Files]. The first
// release passed over folders, and files whose names are numbers.
const notesFolders = "notes folders"

func (p program) facts() Facts {
	return Facts{
		"build":      p.digest,
		"Go release": runtime.Version(),
		"platform":   runtime.GOOS + "/" + runtime.GOARCH,
		"arithmetic": arithmetic(),
		notesFolders: "yes",
	}
}

// arithmetic tells apart processors on which one binary rounds differently, as
// math.Exp does on amd64 with and without fused multiply-add.
func arithmetic() string {
	var e encoder
	for i := 1.0; i <= 1000; i++ {
		e.float(math.Exp(i / 37))
		e.float(math.Log(i / 37))
	}
	return Digest(e.data)
}

// differences has a line for each fact that is not the same in both.
func differences(saved, ours Facts) string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(saved)), maps.Keys(ours))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return saved[name] == ours[name] })
	const most = 20
	var lines strings.Builder
	for _, name := range names[:min(most, len(names))] {
		lines.WriteString("\n  " + table.Printable(fmt.Sprintf("%s: the folder has %s, this run has %s",
			name, cmp.Or(saved[name], "none"), cmp.Or(ours[name], "none"))))
	}
	if len(names) > most {
		fmt.Fprintf(&lines, "\n  and %d more", len(names)-most)
	}
	return lines.String()
}

// readManifest reads the description of the study in the folder.
func (f *Folder) readManifest() (m manifest, err error) {
	path := filepath.Join(f.dir, manifestName)
	data, err := readFile(path)
	if err != nil {
		return m, err
	}
	// Whatever else a later version changes, it keeps this field.
	err = json.Unmarshal(data, &m)
	switch {
	case m.Version > version:
		return m, fmt.Errorf("%s is in version %d of the format, and this program reads version %d", path, m.Version, version)
	case err != nil || Digest(m.bytes()) != f.id:
		return m, fmt.Errorf("%s is damaged, or was edited", path)
	}
	return m, nil
}

// refusal says how the study in the folder differs from ours.
func (f *Folder) refusal(study Facts, files *Files, program Facts) error {
	const advice = "\nNothing in it was changed. Use another folder"
	out := filepath.Dir(f.dir)
	saved, err := f.readManifest()
	if err != nil {
		return fmt.Errorf("%s holds another study: %w"+advice, out, err)
	}
	noted, _ := files.notedIn(saved)
	if study := differences(saved.Study, noted.addTo(study)); study != "" || f.readOnly {
		return fmt.Errorf("%s holds another study:%s%s"+advice, out, study, differences(saved.Program, program))
	}
	way := ", or print what it holds with --read-only"
	if kept, _ := os.ReadDir(filepath.Join(f.dir, programDir)); len(kept) > 0 && saved.Program["build"] != program["build"] {
		way += ", or go on with the build that began it: " + shell.Join(filepath.Join(f.dir, programDir, kept[len(kept)-1].Name()))
	}
	return fmt.Errorf("%s holds results of another build or machine:%s"+advice+"%s", out, differences(saved.Program, program), way)
}
