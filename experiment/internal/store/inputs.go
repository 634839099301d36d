package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tocher-sim/tocher/internal/table"
)

// ErrChanged is a file of the model's data that was changed while the study ran.
var ErrChanged = errors.New("changed while the study ran")

const (
	// maxEntries bounds the files and folders that a study's data may have.
	maxEntries = 100_000
	// coarsestClock is the step of the times that FAT keeps. Two edits within one step
	// leave a file with the same time.
	coarsestClock = 2 * time.Second

	notData = "If the model does not read it, give the parameter that names it the tag input:\"no\""
)

// Files are the data that a model reads, as it was when a run began. A nil *Files has none.
type Files struct {
	paths []string

	mu      sync.Mutex
	noted   []input
	changed error
}

// input is one file of the data.
type input struct {
	name, path string // as the user spells it, and as the system does
	inFolder   bool
	stamp      stamp
	contents   string // described for the manifest
	recent     bool   // it was read so soon after an edit that another might leave no trace
}

// stamp is what changes when a file is edited or replaced, even if that is then undone.
type stamp struct {
	size              int64
	modified, touched int64
}

// NoteFiles reads the files at the paths, and those in the folders there. A path that
// leads to nothing is no error, but must stay that way.
func NoteFiles(paths []string) (*Files, error) {
	noted, err := list(paths)
	for i := 0; i < len(noted) && err == nil; i++ {
		noted[i].contents, err = noted[i].read()
	}
	return &Files{paths: paths, noted: noted}, err
}

// read describes the file's contents. Those of a folder's files are never spelt out,
// since the user did not name them.
func (in *input) read() (string, error) {
	in.recent = time.Since(time.Unix(0, in.stamp.modified)).Abs() < coarsestClock
	if in.stamp.size <= longestText && !in.inFolder {
		text, err := os.ReadFile(in.path)
		return describe(string(text)), err
	}
	digest, err := digestOfAnyFile(in.path)
	if in.inFolder && errors.Is(err, fs.ErrPermission) {
		return "no permission", nil // then the model has none either
	}
	return sizeAndDigest(in.stamp.size, digest), err
}

// Check returns an [ErrChanged] if any file has been edited, added or removed since it
// was noted. It then always does.
func (f *Files) Check() error {
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed != nil {
		return f.changed
	}
	now, err := list(f.paths)
	if err != nil {
		f.changed = fmt.Errorf("the data %w: %w", ErrChanged, err)
	} else if name := f.firstChange(now); name != "" {
		f.changed = fmt.Errorf("%s %w, so there is no result.\nOnly what was made before the change is saved. "+
			"Put the data back to go on, or use another folder.\n%s", table.Printable(name), ErrChanged, notData)
	}
	return f.changed
}

func (f *Files) firstChange(now []input) (name string) {
	added := map[string]stamp{}
	for _, in := range now {
		added[in.name] = in.stamp
	}
	for i := range f.noted {
		in := &f.noted[i]
		if added[in.name] != in.stamp {
			return in.name
		}
		if in.recent {
			if contents, err := in.read(); err != nil || contents != in.contents {
				return in.name
			}
		}
	}
	for _, in := range f.noted {
		delete(added, in.name)
	}
	if len(added) > 0 {
		return slices.Min(slices.Collect(maps.Keys(added)))
	}
	return ""
}

// addTo returns the facts with those of the files.
func (f *Files) addTo(facts Facts) Facts {
	if f == nil {
		return facts
	}
	facts = maps.Clone(facts)
	for _, in := range f.noted {
		facts.addInput(in.name, in.contents)
	}
	return facts
}

// notedIn returns the files that a saved study can vouch for, and the names of the others.
func (f *Files) notedIn(saved manifest) (known *Files, others []string) {
	if f == nil || saved.Program[notesFolders] != "" {
		return f, nil
	}
	known = new(Files)
	for _, in := range f.noted {
		if saved.Study[inputFact(in.name)] != "" && !in.inFolder {
			known.noted = append(known.noted, in)
		} else {
			others = append(others, in.name)
		}
	}
	return known, others
}

// A walk finds the plain files at some paths. It follows links, as a model would.
type walk struct {
	found   []input
	entries int
	above   []fs.FileInfo // the folders that it is in
}

func list(paths []string) ([]input, error) {
	var w walk
	for _, name := range paths {
		path := name
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
			path = filepath.Join(home, name[2:]) // as kong does for a path
		}
		if w.visit(name, path); w.entries > maxEntries {
			return nil, fmt.Errorf("with %s, the study's data has more than %d files.\n%s", table.Printable(name), maxEntries, notData)
		}
	}
	return w.found, nil
}

func (w *walk) visit(name, path string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	w.entries++
	if info.Mode().IsRegular() {
		w.found = append(w.found, input{name: name, path: path, inFolder: len(w.above) > 0,
			stamp: stamp{info.Size(), info.ModTime().UnixNano(), touched(path)}})
	}
	if !info.IsDir() || slices.ContainsFunc(w.above, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }) {
		return
	}
	w.above = append(w.above, info)
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if w.entries <= maxEntries && !isBookkeeping(entry.Name()) {
			w.visit(filepath.ToSlash(filepath.Join(name, entry.Name())), path+string(filepath.Separator)+entry.Name())
		}
	}
	w.above = w.above[:len(w.above)-1]
}

// isBookkeeping is true of what tools keep beside data, and change of their own accord.
func isBookkeeping(name string) bool {
	return name == ".git" || name == ".DS_Store" || studyName.MatchString(name)
}
