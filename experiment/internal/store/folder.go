package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
)

const (
	studyPrefix  = "study-"
	manifestName = "study.json"
	programDir   = "program"
	outcomeDir   = "replications"
)

var studyName = regexp.MustCompile(`^` + studyPrefix + `[0-9a-f]{16}$`)

// Folder is the place of one study.
type Folder struct {
	dir, id  string
	part     string // a folder within dir that the outcomes and the warm-up are in, or ""
	version  int    // of the format; only a folder that is read can have an earlier one
	readOnly bool
	files    *Files // that the model reads
	notice   func(string)
}

func folderOf(out, id string, notice func(string)) *Folder {
	return &Folder{dir: filepath.Join(out, studyPrefix+id), id: id, version: version, notice: notice}
}

// Open begins a study in out, or goes on with it. It refuses a folder that has another
// study, or this one from another build. Damaged files are told to notice.
func Open(out string, study Facts, files *Files, notice func(string)) (*Folder, error) {
	program, err := thisProgram()
	if err != nil {
		return nil, fmt.Errorf("reading this program, to know its build: %w", err)
	}
	ours := manifest{version, files.addTo(study), program.facts()}
	f := folderOf(out, Digest(ours.bytes()), notice)
	f.files = files
	alone := func() error {
		ids, err := studiesIn(out)
		if i := slices.IndexFunc(ids, func(id string) bool { return id != f.id }); i >= 0 {
			return folderOf(out, ids[i], notice).refusal(study, files, ours.Program)
		}
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return nil, f.unsaved(err)
	}
	if err := alone(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return nil, f.unsaved(err)
	}
	// Of two studies that begin at once, at least one now sees the other.
	if err := alone(); err != nil {
		_ = os.Remove(f.dir) // only if it is empty
		return nil, err
	}
	if err := f.keep(filepath.Join(f.dir, manifestName), f.id, func() ([]byte, error) { return ours.bytes(), nil }, 0o666); err != nil {
		return nil, err
	}
	// NFS remembers that a name was absent, so this is made before anyone looks for it.
	if err := os.MkdirAll(f.outcomes(), 0o777); err != nil {
		return nil, f.unsaved(err)
	}
	return f, f.keep(f.Program(), program.digest, program.bytes, 0o777)
}

// OpenToRead opens the study in out whichever build made it, and changes nothing.
func OpenToRead(out string, study Facts, files *Files, notice func(string)) (*Folder, error) {
	ids, err := studiesIn(out)
	if err != nil {
		return nil, err
	}
	if len(ids) != 1 {
		return nil, fmt.Errorf("%s holds %d saved studies, and must hold one", out, len(ids))
	}
	f := folderOf(out, ids[0], notice)
	f.readOnly = true
	saved, err := f.readManifest()
	if err != nil {
		return nil, err
	}
	f.version = saved.Version
	noted, unnoted := files.notedIn(saved)
	if differences(saved.Study, noted.addTo(study)) != "" {
		return nil, f.refusal(study, files, saved.Program)
	}
	if len(unnoted) > 0 {
		notice(fmt.Sprintf("the build that saved %s took no note of %s, so it may have had other data", out, table.Printable(unnoted[0])))
	}
	return f, nil
}

func studiesIn(out string) (ids []string, err error) {
	entries, err := os.ReadDir(out)
	for _, entry := range entries {
		if studyName.MatchString(entry.Name()) {
			ids = append(ids, strings.TrimPrefix(entry.Name(), studyPrefix))
		}
	}
	return ids, err
}

// Vacate gives the folder up, unless anything has been saved in it.
func (f *Folder) Vacate() {
	if f.readOnly {
		return
	}
	if searched, _ := fs.Glob(os.DirFS(f.dir), path.Join(searchDir, outcomeDir, "done-*")); searched != nil {
		return
	}
	if err := os.Remove(f.outcomes()); err == nil || errors.Is(err, fs.ErrNotExist) {
		_ = os.RemoveAll(f.dir) // what stays is named when the next study is refused
	}
}

// CheckFiles returns an [ErrChanged] if the data that the model reads is not as it was.
func (f *Folder) CheckFiles() error { return f.files.Check() }

// Dir returns the study's own folder.
func (f *Folder) Dir() string { return f.dir }

func (f *Folder) outcomes() string { return filepath.Join(f.dir, f.part, outcomeDir) }

// Program returns the path of the folder's copy of this program. It keeps the name
// that the program was called by, since a model may take its own from that.
func (f *Folder) Program() string {
	return filepath.Join(f.dir, programDir, filepath.Base(os.Args[0]))
}

func (f *Folder) unsaved(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot save in %s: %w\nWhat was saved before is kept, and the same command goes on from there", filepath.Dir(f.dir), err)
}

// Warmup is what a study's pilot runs found.
type Warmup struct {
	Time     float64
	Warnings []string
}

var warmupName = regexp.MustCompile(`^warmup-[0-9a-f]{16}\.bin$`)

// SaveWarmup spares later runs the pilots.
func (f *Folder) SaveWarmup(w Warmup) error {
	e := newEncoder(f.id)
	e.float(w.Time)
	putList(e, w.Warnings, (*encoder).text)
	return f.put(filepath.Join(f.dir, f.part, "warmup"), e.data)
}

// Warmup returns the saved warm-up, if there is one.
func (f *Folder) Warmup() (w Warmup, found bool, err error) {
	entries, err := os.ReadDir(filepath.Join(f.dir, f.part))
	for _, entry := range entries {
		if err == nil && !found && warmupName.MatchString(entry.Name()) {
			found, err = f.get(filepath.Join(f.dir, f.part, entry.Name()), func(d *decoder) {
				w = Warmup{d.float(), getList(d, (*decoder).text)}
			})
		}
	}
	return w, found, err
}
