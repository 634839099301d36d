// Package records writes a study's tidy CSV files. Each replication puts its rows in spools
// of its own, and the study appends those in order, so the workers make no difference.
package records

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/wholefile"
)

// The files that are not a model's own.
const (
	Replications = "replications.csv"
	visitsFile   = "visits.csv"
	manifestFile = "records.json"
)

// Manifest is records.json. It says what the files are of, and which of them a later study may replace.
type Manifest struct {
	Version  int      `json:"version"`
	Model    string   `json:"model,omitempty"`
	Seed     uint64   `json:"seed"`
	TimeUnit string   `json:"time_unit,omitempty"`
	Partial  bool     `json:"partial"`
	Files    []string `json:"files"`
}

const version = 1

// Folder is where the records go. They are drafts in a folder within it until Publish,
// so a study that fails leaves the files of the one before as they were.
type Folder struct {
	dir, drafts string
	earlier     []string // the files of the study before
	files       map[string]*draft
}

type draft struct {
	*bufio.Writer
	file   *os.File
	header string
}

// Open makes the folder if need be. Call Discard when done with it.
func Open(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	var before Manifest
	path := filepath.Join(dir, manifestFile)
	if data, err := os.ReadFile(path); err == nil {
		if json.Unmarshal(data, &before) != nil || before.Version < 1 {
			return nil, fmt.Errorf("%s was not written by a study: use another folder", path)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &Folder{dir: dir, earlier: before.Files, files: map[string]*draft{}}
	for _, name := range []string{Replications, visitsFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not an ordinary file", filepath.Join(dir, name))
		}
	}
	var err error
	f.drafts, err = os.MkdirTemp(dir, ".unfinished-")
	return f, err
}

// Create begins a file, and returns its writer. A failed write shows in every later one, and in Publish.
func (f *Folder) Create(name string) (*bufio.Writer, error) {
	// A model's table may have the name of its input.
	if _, err := os.Lstat(filepath.Join(f.dir, name)); err == nil && name != Replications && name != visitsFile && !slices.Contains(f.earlier, name) {
		return nil, fmt.Errorf("%s was not written by a study, and the model has a table of that name: use another folder", filepath.Join(f.dir, name))
	}
	file, err := os.OpenFile(filepath.Join(f.drafts, name), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	f.files[name] = &draft{Writer: bufio.NewWriterSize(file, spoolSize), file: file}
	_, err = file.Seek(0, io.SeekEnd)
	return f.files[name].Writer, err
}

// Append adds the rows of a sealed run to the files.
func (f *Folder) Append(r *Run) error {
	for _, s := range r.sheets {
		if err := f.appendSheet(s); err != nil {
			return err
		}
	}
	return nil
}

// appendSheet makes the first spool the file itself, so the rows of one long run are written once.
func (f *Folder) appendSheet(s *sheet) error {
	d, skip := f.files[s.file], len(s.header)
	if d == nil {
		if err := s.moveTo(filepath.Join(f.drafts, s.file)); err != nil {
			return err
		}
		if _, err := f.Create(s.file); err != nil {
			return err
		}
		d, skip = f.files[s.file], 0
		d.header = s.header
	}
	if d.header != s.header {
		return fmt.Errorf("%s has the columns %s in one run and %s in another", s.file, strings.TrimSpace(d.header), strings.TrimSpace(s.header))
	}
	return s.Drain(func(rows io.Reader) error {
		if _, err := io.CopyN(io.Discard, rows, int64(skip)); err != nil {
			return err
		}
		_, err := io.Copy(d.Writer, rows)
		return err
	})
}

// Publish gives the drafts their names, and removes what is left of the study before.
func (f *Folder) Publish(m Manifest) error {
	m.Version, m.Files = version, slices.Sorted(maps.Keys(f.files))
	for _, d := range f.files {
		if err := errors.Join(d.Flush(), d.file.Close()); err != nil {
			return err
		}
	}
	for _, name := range m.Files {
		if err := os.Rename(filepath.Join(f.drafts, name), filepath.Join(f.dir, name)); err != nil {
			return err
		}
	}
	for _, name := range f.earlier {
		if f.files[name] == nil && name == filepath.Base(name) && filepath.Ext(name) == ".csv" {
			if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	data, _ := json.MarshalIndent(m, "", "  ") // plain fields always encode
	return wholefile.Write(filepath.Join(f.dir, manifestFile), append(data, '\n'), 0o666)
}

// Discard removes the drafts and the spools that are left.
func (f *Folder) Discard() {
	for _, d := range f.files {
		_ = d.file.Close() // Publish may have closed it
	}
	_ = os.RemoveAll(f.drafts)
}
