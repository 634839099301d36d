// Package folder gives a run's data streams their files, and keeps them inside one folder.
package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tocher-sim/tocher/internal/wholefile"
)

// MaxSize limits what a run reads, and again what it writes, in bytes.
const MaxSize = 256 << 20

// LineOverhead is what a line counts for against MaxSize, besides its text.
const LineOverhead = 16

const maxNames = 10_000

// File is the lines of a file. Those who change them set Changed.
type File struct {
	Lines   []string
	Changed bool
	name    string // within the folder
}

// Folder reads each file once, and writes those that have changed when the run is over.
// A program may open and close its file for every line, at no cost.
type Folder struct {
	Path     string
	Output   string // where changed files go
	Encoding encoding.Encoding
	// MayRead, if set, is asked about each file that exists.
	MayRead func(path string) error

	byName map[string]*File // as the program spells it
	files  []*File
	size   int
}

// Open returns a file, which has no lines if it does not exist.
func (f *Folder) Open(spelt string) (*File, error) {
	if file := f.byName[spelt]; file != nil {
		return file, nil
	}
	if len(f.byName) >= maxNames {
		return nil, fmt.Errorf("the run has opened more than %d files", maxNames)
	}
	name, exists, err := Find(f.Path, spelt)
	if err != nil {
		return nil, err
	}
	file := f.known(name, exists)
	if file == nil {
		if file = (&File{name: name}); exists {
			if file.Lines, err = f.read(name); err != nil {
				return nil, err
			}
		}
		f.files = append(f.files, file)
	}
	if f.byName == nil {
		f.byName = map[string]*File{}
	}
	f.byName[spelt] = file
	return file, nil
}

func (f *Folder) known(name string, exists bool) *File {
	for _, file := range f.files {
		if file.name == name || !exists && strings.EqualFold(file.name, name) {
			return file
		}
	}
	return nil
}

// Find returns the path within dir of the file that a program names. As on Windows, a
// backslash separates folders, and the case of letters does not matter.
func Find(dir, spelt string) (name string, exists bool, err error) {
	name = filepath.Clean(filepath.FromSlash(strings.ReplaceAll(spelt, `\`, "/")))
	if whole, err := filepath.Abs(dir); err == nil && filepath.IsAbs(name) {
		name, _ = filepath.Rel(whole, name)
	}
	if !filepath.IsLocal(name) || strings.Index(name, ":") == 1 {
		return "", false, fmt.Errorf("it is outside the folder %s: name a file inside it, or give another folder with --data", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", false, err
	}
	defer root.Close()
	name = respell(root, name)
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return name, false, nil
	case err == nil && !info.Mode().IsRegular():
		err = errors.New("it is not a plain file")
	}
	return name, err == nil, err
}

// respell gives each part of a path the case that it has on the disk.
func respell(root *os.Root, name string) (path string) {
	path = "."
	for part := range strings.SplitSeq(name, string(filepath.Separator)) {
		if _, err := root.Lstat(filepath.Join(path, part)); err != nil {
			entries, _ := fs.ReadDir(root.FS(), filepath.ToSlash(path))
			for _, entry := range entries {
				if strings.EqualFold(entry.Name(), part) {
					part = entry.Name()
					break
				}
			}
		}
		path = filepath.Join(path, part)
	}
	return path
}

func (f *Folder) read(name string) ([]string, error) {
	if f.MayRead != nil {
		if err := f.MayRead(filepath.Join(f.Path, name)); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenInRoot(f.Path, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("the files that are read would take more than %d MiB", MaxSize>>20)
	if info, err := file.Stat(); err == nil && info.Size() > int64(MaxSize-f.size) {
		return nil, tooLarge
	}
	var decoded strings.Builder
	if _, err := io.Copy(&decoded, io.LimitReader(transform.NewReader(file, unicode.BOMOverride(f.Encoding.NewDecoder())), MaxSize+1)); err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(decoded.String(), "\x1a"))
	if f.size += len(text) + LineOverhead*strings.Count(text, "\n"); f.size > MaxSize {
		return nil, tooLarge
	}
	if text == "" {
		return nil, nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), nil
}

// Save writes the files that have changed, with GPSS World's line ends.
func (f *Folder) Save() error {
	var errs []error
	for _, file := range f.files {
		if !file.Changed {
			continue
		}
		path := filepath.Join(f.Output, file.name)
		data, err := f.Encoding.NewEncoder().Bytes([]byte(strings.Join(file.Lines, "\r\n") + "\r\n"))
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o777)
		}
		if err == nil {
			err = wholefile.Write(path, data, 0o666)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot write %s: %w", path, err))
		}
	}
	return errors.Join(errs...)
}
